// What Recast made of a level, kept so that Detour can be given it.
#pragma once

#include <Recast.h>

// In metres and degrees.
struct Settings {
    float radius, height, climb, slope, cell, cell_height;
};

struct Baked {
    Settings settings;
    rcConfig config;
    rcPolyMesh* polygons = rcAllocPolyMesh();
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();

    ~Baked() {
        rcFreePolyMesh(polygons);
        rcFreePolyMeshDetail(detail);
    }
};
