//! Cheapest routes on the same maps, with seeded patches of costlier ground.

use wits_core::Rng;
use wits_nav::Grid;

/// There is a patch for each so many cells of the map.
const CELLS_PER_PATCH: usize = 1024;
/// The least and the most cells along a patch's side.
const PATCH_SIDES: [usize; 2] = [8, 40];

/// The map's costs, row by row: 0 for a wall, and 1 for ground, over which rectangles of cost 1 to 4
/// are laid at random, the later over the earlier.
#[allow(dead_code)]
pub fn patched_costs(grid: &Grid) -> Vec<u8> {
    let (columns, rows) = (grid.columns(), grid.rows());
    let mut rng = Rng::new(1);
    let mut costs = vec![1; columns * rows];
    for _ in 0..columns * rows / CELLS_PER_PATCH {
        let (left, top, cost) = (rng.below(columns), rng.below(rows), 1 + rng.below(4) as u8);
        let [least, most] = PATCH_SIDES;
        let [width, depth] = [(); 2].map(|()| least + rng.below(most - least + 1));
        for z in top..rows.min(top + depth) {
            costs[z * columns..][left..columns.min(left + width)].fill(cost);
        }
    }
    for (index, cost) in costs.iter_mut().enumerate() {
        *cost *= u8::from(grid.is_open(index % columns, index / columns));
    }
    costs
}
