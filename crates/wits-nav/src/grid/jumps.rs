//! Where a straight run must stop: at a wall, or at a *jump point*, the cell just past the end of a
//! wall beside it. Only there can a shortest route need to turn.
//!
//! This is the block-based scan of Harabor and Grastien (2014), with its bit tests done ahead of
//! time. A cell's stop bits depend on its eight neighbours alone.

use super::Cell;
use super::board::{Board, Plane, WINDOW, set_bit, window};

/// +x, +z, -x or -z, as 0 to 3: adding one is a quarter turn.
pub(super) type Way = usize;

/// The move of one step each way.
pub(super) const STEPS: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// Where one way's stop bits are. Each way has its own, ordered so that a run reads upwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    first: isize,
    /// What a step along x and along z adds to a position.
    per_cell: [isize; 2],
}

impl Lane {
    /// What a move adds to a position.
    #[inline]
    pub fn offset(&self, [x, z]: Cell) -> isize {
        x as isize * self.per_cell[0] + z as isize * self.per_cell[1]
    }

    #[inline]
    pub fn position(&self, cell: Cell) -> usize {
        (self.first + self.offset(cell)) as usize
    }
}

/// The stop bits of all four ways.
#[derive(Clone)]
pub(super) struct Jumps {
    bytes: Vec<u8>,
    pub lanes: [Lane; 4],
}

impl Jumps {
    pub fn new(open: &Plane) -> Self {
        let mut bytes = Vec::with_capacity(2 * (open.rows.bytes.len() + open.columns.bytes.len()));
        let lanes = [0, 1, 2, 3].map(|way| {
            let board = if way % 2 == 0 { &open.rows } else { &open.columns };
            let mut words: Vec<u64> =
                board.bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
            let (mut first, mut per_cell) = (board.position(0, 0), [1, board.stride as isize]);
            if way % 2 == 1 {
                per_cell.reverse();
            }
            if way >= 2 {
                words = words.into_iter().rev().map(u64::reverse_bits).collect();
                (first, per_cell) = (words.len() * 64 - 1 - first, per_cell.map(|step| -step));
            }
            let lane = Lane { first: (bytes.len() * 8 + first) as isize, per_cell };
            bytes.extend(stops(&words, board).flat_map(u64::to_le_bytes));
            lane
        });
        Self { bytes, lanes }
    }

    /// Brings up to date the stop bits that depend on one cell: its own, and in each way those
    /// beside it and beside the cell ahead.
    pub fn mend(&mut self, open: &Plane, cell: Cell) {
        let middle = open.rows.position(cell[0], cell[1]);
        let offset = |[x, z]: Cell| x as isize + z as isize * open.rows.stride as isize;
        let is_open = |offset| open.rows.get(middle.wrapping_add_signed(offset));
        for (way, lane) in self.lanes.iter().enumerate() {
            let (ahead, aside) = (STEPS[way], STEPS[(way + 1) % 4]);
            let (back, side) = (-offset(ahead), offset(aside));
            let past_wall = |at| is_open(at) && !is_open(at + back);
            for [forwards, sideways] in [[0, 0], [0, 1], [0, -1], [1, 1], [1, -1]] {
                let step = [0, 1].map(|axis| ahead[axis] * forwards + aside[axis] * sideways);
                let at = offset(step);
                let stops = !is_open(at) || past_wall(at + side) || past_wall(at - side);
                let in_lane = lane.position(cell).wrapping_add_signed(lane.offset(step));
                set_bit(&mut self.bytes, in_lane, stops);
            }
        }
    }

    /// The number of steps from a position in a lane to the next stop: at least one.
    #[inline]
    pub fn distance(&self, from: usize) -> usize {
        let mut steps = 1;
        loop {
            let stops = window(&self.bytes, from + steps);
            if stops != 0 {
                return steps + stops.trailing_zeros() as usize;
            }
            steps += WINDOW;
        }
    }
}

/// The stop bits for runs towards higher bits of `open`, which has the shape of `board`.
fn stops(open: &[u64], board: &Board) -> impl Iterator<Item = u64> {
    let line = board.stride / 64;
    let word = |index: usize| open.get(index).copied().unwrap_or(0);
    let past_wall = move |i: usize| word(i) & !(word(i) << 1 | word(i.wrapping_sub(1)) >> 63);
    (0..open.len()).map(move |i| !open[i] | past_wall(i.wrapping_sub(line)) | past_wall(i + line))
}
