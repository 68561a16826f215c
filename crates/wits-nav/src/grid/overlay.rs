//! A grid's costs as one query sees them.

use super::query::CostFn;
use super::{Cell, Directions, Grid};

/// It can close cells but never open one, so what the grid's regions keep apart stays apart.
pub(super) struct Overlay<'a> {
    pub grid: &'a Grid,
    /// Each a row and then a column, sorted.
    pub blockers: &'a [[i32; 2]],
    pub cost: Option<CostFn<'a>>,
    /// The cell that nothing closes.
    pub start: Cell,
}

impl Overlay<'_> {
    /// Whether the query sees the grid as it is.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.blockers.is_empty() && self.cost.is_none()
    }

    /// The cost of every open cell, where that is known to be one and routes have eight directions.
    #[inline]
    pub fn even_cost(&self) -> Option<u8> {
        let is_simple = self.is_bare() && self.grid.directions() == Directions::Eight;
        self.grid.uniform_cost().filter(|_| is_simple)
    }

    /// No open cell costs less.
    pub fn least_cost(&self) -> u8 {
        if self.cost.is_some() { 1 } else { self.grid.cells.least_cost() }
    }

    /// The cost of any cell, even beyond the grid.
    #[inline]
    pub fn cost(&self, cell @ [x, z]: Cell) -> u8 {
        let own = self.grid.cost(x as usize, z as usize);
        if own == 0 || self.is_bare() {
            return own;
        }
        let cost = self.cost.map_or(own, |cost| cost(x as usize, z as usize, own));
        match (cost > 0, cell == self.start) {
            (false, true) => own,
            (true, false) if self.blockers.binary_search(&[z, x]).is_ok() => 0,
            _ => cost,
        }
    }

    /// The costs of a row of cells, from a first one that is at most a cell before the grid.
    #[inline]
    pub fn read_row<const N: usize>(&self, first @ [left, z]: Cell, row: &mut [u8; N]) {
        let [columns, rows] = self.grid.cells.tiles.size;
        match &self.grid.cells.costs {
            Some(costs) if self.is_bare() && z <= rows && left + N as i32 <= columns + 1 => {
                row.copy_from_slice(&costs.bytes[costs.position(first)..][..N]);
            }
            _ => *row = std::array::from_fn(|x| self.cost([left + x as i32, z])),
        }
    }
}
