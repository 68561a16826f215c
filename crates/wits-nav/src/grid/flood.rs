//! Dijkstra's search over a window of cells, from many sources and to no goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cell, Directions, Grid};

/// The straight moves come first. Each move's opposite has the index with the lowest bit flipped.
const MOVES: [Cell; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];
const NO_MOVE: u8 = u8::MAX;
const UNREACHED: u64 = u64::MAX;

/// Half the length of a straight and of a diagonal move, which each of its two cells pays for.
/// Whole numbers keep ties exact.
const HALVES: [u64; 2] = [1 << 20, 1_482_910];
const UNITS_PER_CELL: f64 = (2 * HALVES[0]) as f64;

/// The window has a blocked border, so a move from an open cell never leaves it.
#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    corner: Cell,
    size: Cell,
    moves: usize,
    cell_size: f32,
    terrain: Vec<u8>,
    totals: Vec<u64>,
    /// The move that leads one cell nearer to a source.
    homeward: Vec<u8>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Flood {
    /// Forgets the last flood, and takes in the cells that a budget could reach from `around`.
    pub fn reset(
        &mut self,
        grid: &Grid,
        around: &[Cell],
        budget: f32,
        mut cost: impl FnMut(usize, usize, u8) -> u8,
    ) {
        // No cell costs less than 1, so the budget bounds the distance.
        let reach = (budget / grid.cell_size()).clamp(0.0, Grid::MAX_SIDE as f32) as i32 + 1;
        let side = [grid.columns(), grid.rows()].map(|side| side as i32);
        let along = |axis: usize| around.iter().map(move |cell| cell[axis]);
        let low = [0, 1].map(|axis| along(axis).min().map_or(0, |least| (least - reach).max(0)));
        let high = [0, 1]
            .map(|axis| along(axis).max().map_or(0, |most| (most + reach + 1).min(side[axis])));
        (self.corner, self.size) =
            (low.map(|at| at - 1), [0, 1].map(|axis| high[axis] - low[axis] + 2));
        self.moves = if grid.directions() == Directions::Four { 4 } else { 8 };
        self.cell_size = grid.cell_size();

        let cells = self.size[0] as usize * self.size[1] as usize;
        refill(&mut self.terrain, cells, 0);
        refill(&mut self.totals, cells, UNREACHED);
        refill(&mut self.homeward, cells, NO_MOVE);
        self.open.clear();
        for (z, row) in
            (low[1]..high[1]).zip(self.terrain.chunks_mut(self.size[0] as usize).skip(1))
        {
            for (x, terrain) in (low[0]..high[0]).zip(&mut row[1..]) {
                let (x, z) = (x as usize, z as usize);
                *terrain =
                    Some(grid.cost(x, z)).filter(|&own| own > 0).map_or(0, |own| cost(x, z, own));
            }
        }
    }

    /// A source that the cost function blocked can still be left, at the plain cost.
    pub fn add_source(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell).filter(|&index| self.totals[index] != 0) {
            self.terrain[index] = self.terrain[index].max(1);
            self.totals[index] = 0;
            self.open.push(Reverse((0, index as u32)));
        }
    }

    /// Settles every cell within the budget, cheapest first. It spreads on from those that
    /// `settle` says yes to.
    pub fn run(&mut self, budget: f32, mut settle: impl FnMut(Cell) -> bool) {
        // A budget that was added up in floats may fall a rounding short of the cost it names.
        let budget = (f64::from(budget / self.cell_size) * (1.0 + 1e-6) * UNITS_PER_CELL) as u64;
        let width = self.size[0] as isize;
        while let Some(Reverse((total, index))) = self.open.pop() {
            let index = index as usize;
            if total != self.totals[index] || !settle(self.cell(index)) {
                continue;
            }
            let beside =
                |dx: i32, dz: i32| index.wrapping_add_signed(dx as isize + dz as isize * width);
            for (&[dx, dz], direction) in MOVES[..self.moves].iter().zip(0u8..) {
                let next = beside(dx, dz);
                if [next, beside(dx, 0), beside(0, dz)].iter().any(|&cell| self.terrain[cell] == 0)
                {
                    continue;
                }
                let both = u64::from(self.terrain[index]) + u64::from(self.terrain[next]);
                let total = total + both * HALVES[usize::from(direction / 4)];
                if total < self.totals[next] && total <= budget {
                    (self.totals[next], self.homeward[next]) = (total, direction ^ 1);
                    self.open.push(Reverse((total, next as u32)));
                }
            }
        }
    }

    /// Makes each reached cell a source, the better the farther it was, and leaves out the rest.
    /// Distance counts a fifth more than the way there costs, so a far refuge is worth a detour.
    pub fn invert(&mut self) {
        let farthest =
            self.totals.iter().copied().filter(|&total| total != UNREACHED).max().unwrap_or(0);
        self.homeward.fill(NO_MOVE);
        for ((total, terrain), index) in self.totals.iter_mut().zip(&mut self.terrain).zip(0..) {
            if *total == UNREACHED {
                *terrain = 0;
            } else {
                *total = (farthest - *total) + (farthest - *total) / 5;
                self.open.push(Reverse((*total, index)));
            }
        }
    }

    /// The cell's cost from the nearest source, in metres times terrain cost.
    pub fn cost(&self, cell: Cell) -> Option<f32> {
        let total = Some(self.totals[self.index(cell)?]).filter(|&total| total != UNREACHED)?;
        Some((total as f64 / UNITS_PER_CELL * f64::from(self.cell_size)) as f32)
    }

    /// The next cell on the cheapest way to a source; `None` at a source, and where none is reached.
    #[inline]
    pub fn homeward(&self, cell: Cell) -> Option<Cell> {
        let [dx, dz] = MOVES.get(usize::from(self.homeward[self.index(cell)?]))?;
        Some([cell[0] + dx, cell[1] + dz])
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let [x, z] = [0, 1].map(|axis| cell[axis] - self.corner[axis]);
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&z))
            .then(|| (z * self.size[0] + x) as usize)
    }

    fn cell(&self, index: usize) -> Cell {
        [index as i32 % self.size[0] + self.corner[0], index as i32 / self.size[0] + self.corner[1]]
    }
}

fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}
