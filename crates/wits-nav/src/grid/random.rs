//! A random reachable place.

use std::ops::Range;

use wits_core::Rng;
use wits_core::math::{max, min};

use super::regions::Region;
use super::tile::SIDE;
use super::{Cell, Grid, SNAP_CELLS};

/// Blind throws before the cells are counted. Throws are quicker unless reachable ground is rare.
const THROWS: usize = 32;

pub(super) fn random_point(
    grid: &Grid,
    centre: [f32; 3],
    radius: f32,
    rng: &mut Rng,
) -> Option<[f32; 3]> {
    let centre = grid.place(centre, SNAP_CELLS).filter(|_| radius >= 0.0)?;
    let region = grid.region(centre.cell);
    let (middle, reach) = (grid.frame.to_cells(centre.point), radius / grid.cell_size());
    let low = middle.map(|along| max(along - reach, 0.0));
    let high = [0, 1].map(|axis| min(middle[axis] + reach, grid.frame.size[axis]));
    let is_near = |[x, _, z]: [f32; 3]| {
        let (dx, dz) = (x - centre.point[0], z - centre.point[2]);
        dx * dx + dz * dz <= radius * radius
    };
    for _ in 0..THROWS {
        let throw = [0, 1].map(|axis| rng.between(low[axis], high[axis]));
        let cell = throw.map(|along| along as i32);
        let point = grid.frame.inside(cell, throw);
        if is_near(point) && grid.cells.open.get(cell) && grid.region(cell) == region {
            return Some(point);
        }
    }
    let span = [0, 1]
        .map(|axis| low[axis] as usize..min(high[axis], grid.frame.size[axis] - 1.0) as usize + 1);
    let centres = || cells_of(grid, region, &span).map(|cell| grid.frame.centre(cell));
    let count = centres().filter(|&point| is_near(point)).count();
    Some(centres().filter(|&point| is_near(point)).nth(rng.below(count)).unwrap_or(centre.point))
}

/// A region's cells within some columns and rows.
fn cells_of(
    grid: &Grid,
    region: Region,
    [columns, rows]: &[Range<usize>; 2],
) -> impl Iterator<Item = Cell> {
    let (tiles, regions) = (&grid.cells.tiles, &grid.cells.regions);
    let in_tiles = |cells: &Range<usize>| cells.start / SIDE..cells.end.div_ceil(SIDE);
    in_tiles(rows)
        .flat_map(move |row| in_tiles(columns).map(move |column| row * tiles.across + column))
        .filter(move |&tile| regions.of_tile(tile).contains(&region))
        .flat_map(move |tile| {
            let [left, top] = tiles.corner(tile);
            (rows.start.max(top)..rows.end.min(top + SIDE)).flat_map(move |z| {
                (tiles.all[tile].runs(z - top))
                    .filter(move |(_, piece)| regions.of_tile(tile)[*piece] == region)
                    .flat_map(move |(run, _)| {
                        columns.start.max(left + run.start)..columns.end.min(left + run.end)
                    })
                    .map(move |x| [x as i32, z as i32])
            })
        })
}
