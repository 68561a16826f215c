//! The cells of one cluster, and the cheapest ways among them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Cell;
use crate::{Directions, Grid};

/// The length of a straight step and of a diagonal one: √2 to within 0.03%.
pub(super) const LENGTHS: [u32; 2] = [29, 41];

/// The straight steps, and then the diagonal ones. Flipping the lowest bit of an index turns back.
pub(super) const STEPS: [Cell; 8] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

/// The cost to a cell that nothing leads to.
pub(super) const NO_WAY: u32 = u32::MAX;

/// In a tree, its root and the cells that it does not reach.
pub(super) const NO_STEP: u8 = 8;

/// All that a cluster is made from.
///
/// Neighbours share the line of cells between them, so every step on the grid, with the corners
/// that it passes, lies within some window.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Window {
    /// The cells along a side: one more than the cluster size.
    pub side: usize,
    /// Row by row. Cells past the grid's edges are blocked.
    pub costs: Box<[u8]>,
    /// Whether a cluster lies to the left, and above.
    pub has_neighbour: [bool; 2],
    pub has_diagonals: bool,
}

impl Window {
    pub fn new(grid: &Grid, corner: Cell, cluster_size: usize) -> Self {
        let [left, top] = corner.map(|along| along as usize);
        let side = cluster_size + 1;
        let mut costs = vec![0; side * side].into_boxed_slice();
        for (row, z) in costs.chunks_mut(side).zip(top..) {
            for (cost, x) in row.iter_mut().zip(left..) {
                *cost = grid.cost(x, z);
            }
        }
        let has_diagonals = grid.directions() == Directions::Eight;
        Self { side, costs, has_neighbour: [left > 0, top > 0], has_diagonals }
    }

    /// The index of a cell, which is counted from the window's corner.
    #[inline]
    pub fn index(&self, [x, z]: Cell) -> usize {
        z as usize * self.side + x as usize
    }

    /// The cell that a legal step leads to, and the step's cost.
    #[inline]
    pub fn step(&self, from: usize, step: usize) -> (usize, u32) {
        let [dx, dz] = STEPS[step];
        let to = from.wrapping_add_signed((dz * self.side as i32 + dx) as isize);
        (to, (u32::from(self.costs[from]) + u32::from(self.costs[to])) * LENGTHS[step / 4])
    }

    /// For each cell, a bit for each step that may be taken from it.
    pub fn legal_steps(&self) -> Vec<u8> {
        let side = self.side as i32;
        let is_inside = |along| (0..side).contains(&along);
        let is_open = |x, z| is_inside(x) && is_inside(z) && self.costs[self.index([x, z])] > 0;
        let steps = &STEPS[..if self.has_diagonals { 8 } else { 4 }];
        let legal = |x, z| {
            steps.iter().rev().fold(0, |bits, [dx, dz]| {
                let is_legal = is_open(x + dx, z + dz) && is_open(x + dx, z) && is_open(x, z + dz);
                bits << 1 | u8::from(is_legal)
            })
        };
        (0..side).flat_map(|z| (0..side).map(move |x| legal(x, z))).collect()
    }
}

/// The cheapest ways from all of a window's cells to one of them, by Dijkstra's algorithm.
#[derive(Default)]
pub(super) struct Tree {
    pub costs: Vec<u32>,
    /// Each cell's first step, as an index into [`STEPS`].
    pub steps: Vec<u8>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Tree {
    pub fn grow(&mut self, window: &Window, legal_steps: &[u8], root: usize) {
        self.costs.clear();
        self.costs.resize(legal_steps.len(), NO_WAY);
        self.steps.clear();
        self.steps.resize(legal_steps.len(), NO_STEP);
        self.costs[root] = 0;
        self.queue.push(Reverse(root as u64));
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (cost, cell) = ((entry >> 32) as u32, entry as u32 as usize);
            if cost > self.costs[cell] {
                continue;
            }
            for step in crate::grid::tile::set_bits(legal_steps[cell].into()) {
                let (next, toll) = window.step(cell, step);
                if cost + toll < self.costs[next] {
                    (self.costs[next], self.steps[next]) = (cost + toll, step as u8 ^ 1);
                    self.queue.push(Reverse(u64::from(cost + toll) << 32 | next as u64));
                }
            }
        }
    }
}
