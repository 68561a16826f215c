//! What one search knows of each cell.
//!
//! The arrays span the grid, but a search fills in only the blocks that it enters, and the next wipes
//! only those. They start as zeros, so the system need not even back the rest with memory.

use std::array::from_fn;

use super::moves::MOVES;
use crate::grid::Cell;
use crate::grid::overlay::Overlay;

/// The columns and rows of a block. A row is worked out in a few vector instructions.
const WIDE: usize = 16;
const DEEP: usize = 16;

/// The best way so far to a cell. From the top: its cost, its last move, and whether the search has
/// yet to go on from it. The bits are inverted, so that zero is a cell not reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label(pub u64);

impl Label {
    #[inline]
    pub fn new(cost: u64, way: usize, is_waiting: bool) -> Self {
        Self(!(cost << 4 | (way as u64) << 1 | u64::from(is_waiting)))
    }

    /// More than any route's, if the cell is not reached.
    #[inline]
    pub fn cost(self) -> u64 {
        !self.0 >> 4
    }

    #[inline]
    pub fn way(self) -> usize {
        (!self.0 >> 1 & 7) as usize
    }

    #[inline]
    pub fn is_waiting(self) -> bool {
        self.0 & 1 == 0
    }
}

/// The cells row by row, within a border.
#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    pub stride: usize,
    pub labels: Vec<u64>,
    /// Each cell's legal moves, and those of them that lead to its own cost; zeros until surveyed.
    pub shapes: Vec<[u8; 2]>,
    /// Known in the surveyed blocks, and for one cell around them.
    pub costs: Vec<u8>,
    /// The first cell of each surveyed block.
    blocks: Vec<Cell>,
}

impl Sheet {
    pub fn wipe(&mut self) {
        while let Some(corner) = self.blocks.pop() {
            let first = self.position(corner);
            for row in 0..DEEP {
                self.shapes[first + row * self.stride..][..WIDE].fill([0; 2]);
            }
            for row in 0..DEEP + 2 {
                self.labels[first + row * self.stride - self.stride - 1..][..WIDE + 2].fill(0);
            }
        }
    }

    /// Makes a wiped sheet fit a grid.
    pub fn fit(&mut self, columns: usize, rows: usize) {
        // Eight spare columns, not two: rows then start alike within a line of the cache.
        self.stride = columns.next_multiple_of(WIDE) + 8;
        let cells = self.stride * (rows.next_multiple_of(DEEP) + 2);
        if cells > self.labels.len() {
            (self.labels, self.shapes) = (vec![0; cells], vec![[0; 2]; cells]);
            self.costs = vec![0; cells];
        }
    }

    #[inline]
    pub fn position(&self, [x, z]: Cell) -> usize {
        (z + 1) as usize * self.stride + (x + 1) as usize
    }

    #[inline]
    pub fn label(&self, cell: Cell) -> Label {
        Label(self.labels[self.position(cell)])
    }

    /// The cells of the surveyed blocks that have been reached.
    pub fn reached(&self) -> impl Iterator<Item = Cell> {
        let cells = self.blocks.iter().flat_map(|&[left, top]| {
            (0..WIDE * DEEP).map(move |i| [left + (i % WIDE) as i32, top + (i / WIDE) as i32])
        });
        cells.filter(|&cell| self.label(cell).0 != 0)
    }

    /// Works out the costs and shapes of the block that holds a cell.
    #[inline(never)]
    pub fn survey(&mut self, overlay: &Overlay, [x, z]: Cell) {
        let [left, top] = [x - x % WIDE as i32, z - z % DEEP as i32];
        self.blocks.push([left, top]);
        let mut costs = [[0; WIDE + 2]; DEEP + 2];
        for (z, row) in (top - 1..).zip(&mut costs) {
            overlay.read_row([left - 1, z], row);
            let first = self.position([left - 1, z]);
            self.costs[first..][..WIDE + 2].copy_from_slice(row);
        }
        for z in 0..DEEP {
            let first = self.position([left, top + z as i32]);
            let rows = [&costs[z], &costs[z + 1], &costs[z + 2]];
            self.shapes[first..][..WIDE].copy_from_slice(&shapes(rows));
        }
    }
}

/// The shapes of the middle row's cells.
#[inline]
fn shapes(rows: [&[u8; WIDE + 2]; 3]) -> [[u8; 2]; WIDE] {
    let (mut open, mut alike) = ([0_u8; WIDE], [0_u8; WIDE]);
    for (way, [dx, dz]) in MOVES.into_iter().enumerate() {
        let others = &rows[(dz + 1) as usize][(dx + 1) as usize..][..WIDE];
        for x in 0..WIDE {
            open[x] |= if others[x] != 0 { 1 << way } else { 0 };
            alike[x] |= if others[x] == rows[1][x + 1] { 1 << way } else { 0 };
        }
    }
    let legal = open.map(|open| open & (0x0f | open << 4 & (open << 3 & 0x70 | open << 7)));
    from_fn(|x| [legal[x], legal[x] & alike[x]])
}
