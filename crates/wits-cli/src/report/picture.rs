//! The level as the player draws it.

use serde::Serialize;

/// A level, reduced to what can be drawn. The player has a painter for each `kind`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Picture {
    Grid {
        columns: u32,
        rows: u32,
        /// A cell's side, in metres.
        cell: f32,
        /// Lengths of blocked and walkable stretches in turn, blocked first, row after row.
        runs: Vec<u64>,
    },
}

impl Picture {
    /// A grid with a corner at the origin, from whether the cell at (column, row) is walkable.
    pub fn grid(columns: u32, rows: u32, cell: f32, walkable: impl Fn(u32, u32) -> bool) -> Self {
        let (mut runs, mut length) = (Vec::new(), 0);
        for row in 0..rows {
            for column in 0..columns {
                if walkable(column, row) != (runs.len() % 2 == 1) {
                    runs.push(std::mem::take(&mut length));
                }
                length += 1;
            }
        }
        runs.push(length);
        Self::Grid { columns, rows, cell, runs }
    }
}
