//! The optional index, which sharpens jump point search's estimate and leaves its routes alone.

use std::sync::Arc;

use super::landmarks::Landmarks;
use super::{Directions, Grid};

/// Landmarks, and the hash of the cells that they hold for.
#[derive(Clone)]
pub(super) struct Index {
    cells: u64,
    landmarks: Arc<Landmarks>,
}

impl Grid {
    /// Prepares a grid that seldom changes for faster searches, and returns
    /// [`is_indexed`](Self::is_indexed). Routes stay the very same, and take fewer nodes.
    ///
    /// Clones share the index, and it is no part of the revision. After an edit it lies unused,
    /// until the cells are as they were or it is built again.
    ///
    /// Nothing is built for a grid with several costs or four directions, nor for one with over 2²⁰
    /// cells at the corners of walls, or 2²⁴ clear ways between those.
    ///
    /// ```
    /// let mut grid = wits_nav::Grid::from_rows(["..#..", "....."])?;
    /// assert!(grid.build_index());
    /// # Ok::<(), wits_nav::GridError>(())
    /// ```
    pub fn build_index(&mut self) -> bool {
        if !self.is_indexed() {
            self.index = None;
            if self.directions == Directions::Eight && self.uniform_cost().is_some() {
                let cells = self.cells.hash();
                self.index =
                    Landmarks::new(self.cells.tiles.size, |cell| self.cells.open.get(cell))
                        .map(|landmarks| Index { cells, landmarks: Arc::new(landmarks) });
            }
        }
        self.is_indexed()
    }

    /// Whether the grid has an index that fits it as it is now.
    pub fn is_indexed(&self) -> bool {
        self.landmarks().is_some()
    }

    #[inline]
    pub(super) fn landmarks(&self) -> Option<&Landmarks> {
        let index = self.index.as_ref()?;
        (index.cells == self.cells.hash() && self.directions == Directions::Eight)
            .then_some(&index.landmarks)
    }
}
