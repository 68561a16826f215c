//! A navmesh as a scene.

use wits_core::math;
use wits_nav::{Bounds, Ground, MeshPolygon, NavMesh};

use super::{Colour, Point, Scene, blend};

/// The longer side of the mesh, and the space round it, in pixels.
const SIDE: f32 = 1160.0;
const MARGIN: f32 = 20.0;
/// The colours span at least this many metres, so that a bumpy floor keeps one colour.
const LEAST_RISE: f32 = 3.0;

const VOID: Colour = [52, 58, 72, 255];
/// From the lowest ground to the highest.
const HEIGHTS: [Colour; 4] =
    [[100, 140, 215, 255], [110, 195, 190, 255], [190, 220, 140, 255], [255, 235, 170, 255]];
const SEAM: Colour = [20, 24, 34, 36];
const EDGE: Colour = [20, 24, 34, 255];
const HIDDEN_EDGE: Colour = [20, 40, 110, 80];

impl Scene {
    /// The polygons from the lowest up, coloured by height. Edges show faintly through upper floors.
    pub fn of_mesh(mesh: &NavMesh) -> Self {
        let Bounds { min, max } = mesh.bounds();
        let scale = SIDE / math::max(math::max(max[0] - min[0], max[2] - min[2]), 0.001);
        let margin = MARGIN / scale;
        let frame = Bounds { min: min.map(|it| it - margin), max: max.map(|it| it + margin) };
        let mut scene = Self::new(frame, scale);
        let ([left, top], [right, bottom]) = (flat(frame.min), flat(frame.max));
        scene.area([[[left, top], [right, top], [right, bottom], [left, bottom]]], VOID);

        let mut polygons = Vec::from_iter(mesh.polygons().map(|it| (height(&it), it)));
        polygons.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut edges = Vec::new();
        for (height, polygon) in &polygons {
            let corners = Vec::from_iter(polygon.corners.iter().copied().map(flat));
            scene.area(
                [&corners],
                colour((height - min[1]) / math::max(max[1] - min[1], LEAST_RISE)),
            );
            for (at, neighbour) in polygon.neighbours.iter().enumerate() {
                let side = [corners[at], corners[(at + 1) % corners.len()]];
                if neighbour.is_some() {
                    scene.line(&side, 1.0, SEAM);
                } else {
                    scene.line(&side, 1.5, EDGE);
                    edges.push(side);
                }
            }
        }
        edges.iter().for_each(|side| scene.line(side, 1.0, HIDDEN_EDGE));
        scene
    }
}

fn flat([x, _, z]: [f32; 3]) -> Point {
    [x, z]
}

fn height(polygon: &MeshPolygon) -> f32 {
    polygon.corners.iter().map(|corner| corner[1]).sum::<f32>() / polygon.corners.len() as f32
}

/// `part` runs from 0, the lowest, to 1.
fn colour(part: f32) -> Colour {
    let along = part.clamp(0.0, 1.0) * (HEIGHTS.len() - 1) as f32;
    let below = (along as usize).min(HEIGHTS.len() - 2);
    blend(HEIGHTS[below], HEIGHTS[below + 1], along - below as f32)
}
