//! A grid as a scene.

use std::collections::BTreeMap;

use wits_nav::{CellRect, Grid, Ground, Terrain};

use super::{Colour, Point, Scene, blend};

/// The longer side is about this many pixels, or one for each cell if that is more.
const SIDE: usize = 1200;
const LARGEST_CELL: usize = 40;

const WALL: Colour = [52, 58, 72, 255];
const WATER: Colour = [140, 190, 235, 255];
const GROUND: Colour = [246, 244, 238, 255];
const THICKET: Colour = [150, 190, 140, 255];
const CHEAPEST: Colour = [236, 220, 180, 255];
const DEAREST: Colour = [176, 132, 72, 255];
const VISITED: Colour = [0, 170, 170, 110];
const OPEN_DOOR: Colour = [240, 140, 20, 110];
const SHUT_DOOR: Colour = [200, 100, 0, 255];

impl Scene {
    /// The cells by their terrain, with the doors, and a tint over those visited.
    pub fn of_grid(grid: &Grid, visited: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let (columns, rows) = (grid.columns(), grid.rows());
        let cell = (SIDE / columns.max(rows)).clamp(1, LARGEST_CELL);
        let mut scene = Self::new(grid.bounds(), cell as f32 / grid.cell_size());
        let outline = |rect| outline(grid, rect);
        let row = |z| (0..columns).map(move |x| grid.terrain(x, z));
        let dearest = (0..rows).flat_map(row).map(|terrain| terrain.cost).max().unwrap_or_default();

        let mut runs = BTreeMap::<Colour, Vec<_>>::new();
        for z in 0..rows {
            let mut x = 0;
            for run in Vec::from_iter(row(z)).chunk_by(|a, b| a == b) {
                let rect = CellRect::new(x, z, run.len(), 1);
                runs.entry(colour(run[0], dearest)).or_default().push(outline(rect));
                x += run.len();
            }
        }
        runs.remove(&WALL);
        scene.area([outline(CellRect::new(0, 0, columns, rows))], WALL);
        runs.into_iter().for_each(|(colour, rects)| scene.area(rects, colour));
        for (_, door) in grid.doors() {
            scene.area([outline(door.rect)], if door.is_open { OPEN_DOOR } else { SHUT_DOOR });
        }
        scene.area(visited.into_iter().map(|[x, z]| outline(CellRect::new(x, z, 1, 1))), VISITED);
        scene
    }
}

fn outline(grid: &Grid, CellRect { x, z, columns, rows }: CellRect) -> [Point; 4] {
    let ([left, _, top], size) = (grid.bounds().min, grid.cell_size());
    [[x, z], [x + columns, z], [x + columns, z + rows], [x, z + rows]]
        .map(|[x, z]| [left + x as f32 * size, top + z as f32 * size])
}

fn colour(Terrain { cost, blocks_sight }: Terrain, dearest: u8) -> Colour {
    match (cost, blocks_sight) {
        (0, true) => WALL,
        (0, false) => WATER,
        (_, true) => THICKET,
        (1, false) => GROUND,
        _ => blend(CHEAPEST, DEAREST, f32::from(cost - 1) / f32::from(dearest - 1)),
    }
}
