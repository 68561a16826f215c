//! The level as the player draws it.

use serde::Serialize;
use wits_nav::{Grid, Ground};

/// A level, reduced to what can be drawn. The player has a painter for each `kind`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Picture {
    Grid {
        /// The lower corner of the first cell.
        origin: [f32; 3],
        columns: usize,
        rows: usize,
        /// A cell's side, in metres.
        cell: f32,
        /// Lengths of blocked and walkable stretches in turn, blocked first, row after row.
        runs: Vec<u64>,
    },
}

impl Picture {
    pub fn grid(grid: &Grid) -> Self {
        let (columns, rows) = (grid.columns(), grid.rows());
        let (mut runs, mut length) = (Vec::new(), 0);
        for row in 0..rows {
            for column in 0..columns {
                if grid.is_open(column, row) != (runs.len() % 2 == 1) {
                    runs.push(std::mem::take(&mut length));
                }
                length += 1;
            }
        }
        runs.push(length);
        Self::Grid { origin: grid.bounds().min, columns, rows, cell: grid.cell_size(), runs }
    }
}
