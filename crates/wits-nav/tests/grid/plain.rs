//! Seeded levels, and the slow answers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use wits_core::Rng;
use wits_core::math::{max, min};
use wits_nav::{Grid, Ground, Outcome, Route, RouteOptions, Scratch};

pub type Point = [f32; 3];

/// Noise, boxes or both, with sides on either side of a word's and a tile's.
pub fn level(rng: &mut Rng) -> Grid {
    const SIDES: [usize; 12] = [1, 2, 7, 13, 20, 33, 56, 63, 64, 65, 128, 150];
    let [columns, rows] = [(); 2].map(|()| SIDES[rng.below(SIDES.len())]);
    let noise = [0.0, 0.002, 0.02, 0.1, 0.25, 0.4][rng.below(6)];
    let mut open: Vec<_> = (0..columns * rows).map(|_| !rng.chance(noise)).collect();
    for _ in 0..rng.below(1 + columns * rows / 150) {
        let (left, top) = (rng.below(columns), rng.below(rows));
        let [width, depth] = [[1, 30], [30, 1], [8, 8]][rng.below(3)].map(|n| 1 + rng.below(n));
        for z in top..rows.min(top + depth) {
            open[z * columns..][left..columns.min(left + width)].fill(false);
        }
    }
    open[rng.below(columns * rows)] = true;
    Grid::from_fn(columns, rows, |x, z| open[z * columns + x]).unwrap()
}

/// The same, at times with awkward cells, or as far out as is allowed.
pub fn placed_level(rng: &mut Rng) -> Grid {
    let placements = [([0.0; 3], 1.0), ([-7.3, 2.0, 0.1], 0.3), ([32_600.0, -1.0, -32_768.0], 1.0)];
    let (origin, cell_size) = placements[rng.below(3)];
    level(rng).placed(origin, cell_size).unwrap()
}

/// A point within `beyond` cells of the grid, often on a cell's edge, corner or centre.
pub fn point(grid: &Grid, beyond: usize, rng: &mut Rng) -> Point {
    let [x, z] = [grid.columns(), grid.rows()].map(|cells| {
        let within = [0.0, 0.5, rng.unit(), rng.unit()][rng.below(4)] as f32;
        (rng.below(cells + 2 * beyond) as f32 - beyond as f32 + within) * grid.cell_size()
    });
    let origin = grid.bounds().min;
    [origin[0] + x, origin[1], origin[2] + z]
}

pub fn walkable_point(grid: &Grid, rng: &mut Rng) -> Point {
    std::iter::repeat_with(|| point(grid, 0, rng)).find(|&point| grid.is_walkable(point)).unwrap()
}

pub fn route(grid: &Grid, from: Point, to: Point, options: RouteOptions) -> (Outcome, Route) {
    let mut route = Route::default();
    (grid.find_route(from, to, &options, &mut Scratch::default(), &mut route), route)
}

pub fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[2] - b[2]) * (a[2] - b[2])).sqrt()
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = [usize; 2]> {
    (0..grid.rows()).flat_map(|z| (0..grid.columns()).map(move |x| [x, z]))
}

/// The cell that one legal step leads to.
pub fn step(grid: &Grid, [x, z]: [usize; 2], [dx, dz]: [isize; 2]) -> Option<[usize; 2]> {
    let (to_x, to_z) = (x.wrapping_add_signed(dx), z.wrapping_add_signed(dz));
    (grid.is_open(to_x, to_z) && grid.is_open(x, to_z) && grid.is_open(to_x, z))
        .then_some([to_x, to_z])
}

/// Dijkstra's lengths in cells from a point's cell, by row and column; infinite where unreachable.
pub fn lengths(grid: &Grid, from: Point) -> Vec<Vec<f64>> {
    let mut lengths = vec![vec![f64::INFINITY; grid.columns()]; grid.rows()];
    // The bits of positive floats sort as the floats do.
    let mut queue = BinaryHeap::from([Reverse((0, grid.cell_at(from).unwrap()))]);
    while let Some(Reverse((bits, [x, z]))) = queue.pop() {
        if lengths[z][x].is_infinite() {
            lengths[z][x] = f64::from_bits(bits);
            for [dx, dz] in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]] {
                let length = lengths[z][x] + if dx * dz == 0 { 1.0 } else { SQRT_2 };
                let next = step(grid, [x, z], [dx, dz]);
                queue.extend(next.map(|next| Reverse((length.to_bits(), next))));
            }
        }
    }
    lengths
}

/// Whether a line meets a blocked cell that is grown by `margin` cells on every side.
pub fn meets_wall(grid: &Grid, a: Point, b: Point, margin: f64) -> bool {
    let origin = grid.bounds().min;
    let [a, b] = [a, b].map(|p| [0, 2].map(|i| f64::from((p[i] - origin[i]) / grid.cell_size())));
    cells(grid).filter(|&[x, z]| !grid.is_open(x, z)).any(|cell| {
        let (mut enters, mut leaves) = (0.0, 1.0);
        for axis in 0..2 {
            let edges = [cell[axis] as f64 - margin, cell[axis] as f64 + 1.0 + margin];
            if a[axis] != b[axis] {
                let [s, t] = edges.map(|edge| (edge - a[axis]) / (b[axis] - a[axis]));
                (enters, leaves) = (max(enters, min(s, t)), min(leaves, max(s, t)));
            } else if a[axis] < edges[0] || a[axis] > edges[1] {
                return false;
            }
        }
        enters <= leaves
    })
}

/// The distance in metres from a point to the nearest cell that passes a test.
pub fn gap(grid: &Grid, point: Point, counts: impl Fn([usize; 2]) -> bool) -> f32 {
    let half = grid.cell_size() / 2.0;
    let gaps = cells(grid).filter(|&cell| counts(cell)).map(|[x, z]| {
        let centre = grid.centre(x, z);
        distance(point, [0, 1, 2].map(|i| point[i].clamp(centre[i] - half, centre[i] + half)))
    });
    gaps.fold(f32::INFINITY, min)
}
