//! The open cells that touch a wall's convex corner, and which of them a cell leads straight to.
//!
//! Every jump point is such a cell, and a shortest route need turn nowhere else. These are the
//! simple subgoal graphs of Uras, Koenig and Hernández (2013).

use super::Cell;

const DIAGONALS: [Cell; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A corner's number, counted by rows.
pub(super) type Corner = u32;

/// The straight and the diagonal steps of a way across open ground.
pub(super) type Steps = [u16; 2];

pub(super) struct Corners {
    /// A bit for each wall and each corner, by rows and by columns, within a border of walls.
    stops: [Vec<u64>; 2],
    /// Bits from one row to the next, and from one column to the next.
    strides: [usize; 2],
    /// For each 32 positions by rows, which are corners, and how many corners come before them.
    ranks: Vec<[u32; 2]>,
}

impl Corners {
    /// The corners of a grid and their cells, unless there are more than `most`.
    pub fn new(
        size: Cell,
        is_open: impl Fn(Cell) -> bool,
        most: usize,
    ) -> Option<(Self, Vec<Cell>)> {
        let is_open = |[x, z]: Cell| {
            (0..size[0]).contains(&x) && (0..size[1]).contains(&z) && is_open([x, z])
        };
        let strides = size.map(|side| side as usize + 2);
        let words = (strides[0] * strides[1]).div_ceil(64);
        let stops = [vec![u64::MAX; words], vec![u64::MAX; words]];
        let (mut corners, mut cells) =
            (Self { stops, strides, ranks: vec![[0; 2]; 2 * words] }, Vec::new());
        for [x, z] in (0..size[1]).flat_map(|z| (0..size[0]).map(move |x| [x, z])) {
            if !is_open([x, z]) {
                continue;
            }
            let at = corners.positions([x, z]);
            let juts = |&[dx, dz]: &Cell| {
                !is_open([x + dx, z + dz]) && is_open([x + dx, z]) && is_open([x, z + dz])
            };
            if !DIAGONALS.iter().any(juts) {
                (0..2).for_each(|axis| corners.stops[axis][at[axis] / 64] ^= 1 << (at[axis] % 64));
            } else if cells.len() == most {
                return None;
            } else {
                corners.ranks[at[0] / 32][0] |= 1 << (at[0] % 32);
                cells.push([x, z]);
            }
        }
        let mut count = 0;
        for [bits, before] in &mut corners.ranks {
            (*before, count) = (count, count + bits.count_ones());
        }
        Some((corners, cells))
    }

    #[inline]
    fn positions(&self, cell: Cell) -> [usize; 2] {
        let [x, z] = cell.map(|index| (index + 1) as usize);
        [z * self.strides[0] + x, x * self.strides[1] + z]
    }

    /// The corner at a cell of the grid or its border.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<Corner> {
        let at = self.positions(cell)[0];
        let [bits, before] = self.ranks[at / 32];
        (bits >> (at % 32) & 1 != 0).then(|| before + (bits & ((1 << (at % 32)) - 1)).count_ones())
    }

    /// The steps from a position to the next stop along an axis, up or down it.
    #[inline]
    fn run(&self, axis: usize, at: usize, sign: i32) -> i32 {
        let words = &self.stops[axis];
        let mut index = at / 64;
        if sign > 0 {
            let mut word = words[index] & (u64::MAX << 1 << (at % 64));
            while word == 0 {
                index += 1;
                word = words[index];
            }
            (index * 64 + word.trailing_zeros() as usize - at) as i32
        } else {
            let mut word = words[index] & !(u64::MAX << (at % 64));
            while word == 0 {
                index -= 1;
                word = words[index];
            }
            (at - index * 64 - word.ilog2() as usize) as i32
        }
    }

    /// Visits each corner that an open cell reaches as if nothing were in the way, unless an equally
    /// short way there passes another corner.
    #[inline]
    pub fn around(&self, from: Cell, mut visit: impl FnMut(Corner, Steps)) {
        let mut offer = |mut cell: Cell, axis: usize, offset: i32, diagonals: u16| {
            cell[axis] += offset;
            let steps = [offset.unsigned_abs() as u16, diagonals];
            self.at(cell).map(|corner| visit(corner, steps)).is_some()
        };
        let at = self.positions(from);
        // For each axis and sign: the steps to the stop, and whether the next cell is open.
        let first = [0, 1].map(|axis| {
            [-1, 1].map(|sign| {
                let run = self.run(axis, at[axis], sign);
                (run, offer(from, axis, sign * run, 0) | (run > 1))
            })
        });
        for step in DIAGONALS {
            let [along_x, along_z] = [0, 1].map(|axis| first[axis][usize::from(step[axis] > 0)]);
            let (mut shortest, mut has_room) = ([along_x.0, along_z.0], along_x.1 & along_z.1);
            let (mut cell, mut diagonals) = (from, 0);
            while has_room {
                (cell, diagonals) = ([cell[0] + step[0], cell[1] + step[1]], diagonals + 1);
                let at = self.positions(cell);
                if self.stops[0][at[0] / 64] >> (at[0] % 64) & 1 != 0 {
                    offer(cell, 0, 0, diagonals);
                    break;
                }
                for axis in 0..2 {
                    let run = self.run(axis, at[axis], step[axis]);
                    if run < shortest[axis] {
                        shortest[axis] = run;
                        offer(cell, axis, step[axis] * run, diagonals);
                    }
                    if run == 1 {
                        let mut beside = cell;
                        beside[axis] += step[axis];
                        has_room &= self.at(beside).is_some();
                    }
                }
            }
        }
    }
}
