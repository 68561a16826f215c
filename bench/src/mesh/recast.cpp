// Recast on one tile, with watershed regions and a detail mesh.
#include "recast.h"

#include <cmath>
#include <memory>
#include <vector>

namespace {

template <class T> std::unique_ptr<T, void (*)(T*)> owned(T* value, void (*free)(T*)) {
    return {value, free};
}

// What the settings leave open is as in Recast's own demo.
rcConfig configure(const Settings& s, const float* vertices, int count) {
    rcConfig c = {};
    c.cs = s.cell;
    c.ch = s.cell_height;
    c.walkableSlopeAngle = s.slope;
    c.walkableHeight = int(std::ceil(s.height / c.ch));
    c.walkableClimb = int(std::floor(s.climb / c.ch));
    c.walkableRadius = int(std::ceil(s.radius / c.cs));
    c.maxEdgeLen = int(12 / c.cs);
    c.maxSimplificationError = 1.3f;
    c.minRegionArea = 8 * 8;
    c.mergeRegionArea = 20 * 20;
    c.maxVertsPerPoly = 6;
    c.detailSampleDist = 6 * c.cs;
    c.detailSampleMaxError = c.ch;
    rcCalcBounds(vertices, count, c.bmin, c.bmax);
    rcCalcGridSize(c.bmin, c.bmax, c.cs, &c.width, &c.height);
    return c;
}

}  // namespace

// Null when a stage fails.
extern "C" Baked* recast_bake(const Settings* settings, const float* vertices, int vertex_count,
                              const int* triangles, int count) {
    auto baked = std::make_unique<Baked>();
    baked->settings = *settings;
    const rcConfig& c = baked->config = configure(*settings, vertices, vertex_count);
    rcContext quiet(false);
    rcContext* x = &quiet;
    auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto contours = owned(rcAllocContourSet(), rcFreeContourSet);

    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(x, c.walkableSlopeAngle, vertices, vertex_count, triangles, count, areas.data());
    if (!rcCreateHeightfield(x, *solid, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch) ||
        !rcRasterizeTriangles(x, vertices, vertex_count, triangles, areas.data(), count, *solid, c.walkableClimb))
        return nullptr;
    rcFilterLowHangingWalkableObstacles(x, c.walkableClimb, *solid);
    rcFilterLedgeSpans(x, c.walkableHeight, c.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(x, c.walkableHeight, *solid);
    bool is_done =
        rcBuildCompactHeightfield(x, c.walkableHeight, c.walkableClimb, *solid, *open) &&
        rcErodeWalkableArea(x, c.walkableRadius, *open) &&
        rcBuildDistanceField(x, *open) &&
        rcBuildRegions(x, *open, 0, c.minRegionArea, c.mergeRegionArea) &&
        rcBuildContours(x, *open, c.maxSimplificationError, c.maxEdgeLen, *contours) &&
        rcBuildPolyMesh(x, *contours, c.maxVertsPerPoly, *baked->polygons) &&
        rcBuildPolyMeshDetail(x, *baked->polygons, *open, c.detailSampleDist, c.detailSampleMaxError, *baked->detail);
    return is_done ? baked.release() : nullptr;
}

extern "C" void recast_free(Baked* baked) { delete baked; }

struct Summary {
    int polygons;
    // In square metres on the ground plane.
    double area, largest_island;
};

extern "C" Summary recast_summary(const Baked* baked) {
    const rcPolyMesh& mesh = *baked->polygons;
    Summary summary = {mesh.npolys, 0, 0};
    std::vector<bool> is_seen(mesh.npolys);
    for (int seed = 0; seed < mesh.npolys; seed++) {
        double island = 0;
        for (std::vector<int> open = {seed}; !open.empty();) {
            int index = open.back();
            open.pop_back();
            if (is_seen[index]) continue;
            is_seen[index] = true;
            const unsigned short *corners = mesh.polys + index * 2 * mesh.nvp, *beyond = corners + mesh.nvp;
            auto offset = [&](int corner, int axis) {
                return double(mesh.cs) * (mesh.verts[3 * corners[corner] + axis] - mesh.verts[3 * corners[0] + axis]);
            };
            for (int i = 0; i < mesh.nvp && corners[i] != RC_MESH_NULL_IDX; i++) {
                if (beyond[i] < mesh.npolys) open.push_back(beyond[i]);
                if (i >= 2) island += std::abs(offset(i - 1, 0) * offset(i, 2) - offset(i - 1, 2) * offset(i, 0)) / 2;
            }
        }
        summary.area += island;
        summary.largest_island = rcMax(summary.largest_island, island);
    }
    return summary;
}
