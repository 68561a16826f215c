//! Finding where a grid has changed, with no help from whoever changed it.

use std::sync::Arc;

use crate::grid::cells::{Cells, Costs};
use crate::grid::tile::{SIDE, Tile};

/// A grid's cells at the last look. Holding the grid itself would make its next edit copy it all.
#[derive(Clone)]
pub(super) struct Seen {
    /// Opening or blocking a cell replaces its tile.
    tiles: Vec<Arc<Tile>>,
    costs: Option<Costs>,
}

impl Seen {
    pub fn new(cells: &Cells) -> Self {
        Self { tiles: cells.tiles.all.clone(), costs: cells.costs.clone() }
    }

    /// Looks at a grid of the same size, and lists the tiles where a cost may have changed.
    pub fn catch_up(&mut self, cells: &Cells) -> Vec<usize> {
        if self.costs.is_some() != cells.costs.is_some() {
            *self = Self::new(cells);
            return (0..self.tiles.len()).collect();
        }
        let mut changed = Vec::new();
        for (index, (seen, tile)) in self.tiles.iter_mut().zip(&cells.tiles.all).enumerate() {
            if !Arc::ptr_eq(seen, tile) {
                *seen = Arc::clone(tile);
                changed.push(index);
            }
        }
        if let (Some(seen), Some(costs)) = (&mut self.costs, &cells.costs) {
            let [columns, rows] = cells.tiles.size;
            for z in 0..rows {
                let row = costs.position([0, z])..costs.position([columns, z]);
                let (old, new) = (&mut seen.bytes[row.clone()], &costs.bytes[row]);
                if old != new {
                    let parts =
                        old.chunks(SIDE).zip(new.chunks(SIDE)).zip(cells.tiles.index([0, z])..);
                    changed
                        .extend(parts.filter(|((old, new), _)| old != new).map(|(_, tile)| tile));
                    old.copy_from_slice(new);
                }
            }
        }
        changed.sort_unstable();
        changed.dedup();
        changed
    }
}
