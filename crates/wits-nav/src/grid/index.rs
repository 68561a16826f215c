//! The optional index, which spares jump point search most of its work and leaves its routes alone.

use std::sync::Arc;

use super::cells::Cells;
use super::corners::Corners;
use super::fans::{Fans, Rib};
use super::jumps::Way;
use super::landmarks::{Distances, Landmarks};
use super::{Cell, Directions, Grid};

/// Holds the landmarks' distances to 64 MiB.
const MOST_CORNERS: usize = 1 << 20;

pub(super) struct Index {
    /// The hash of the cells that it holds for.
    cells: u64,
    corners: Corners,
    landmarks: Landmarks,
    fans: Fans,
}

impl Index {
    fn new(cells: &Cells) -> Option<Self> {
        let is_open = |cell| cells.open.get(cell);
        let (corners, places) = Corners::new(cells.tiles.size, is_open, MOST_CORNERS)?;
        let landmarks = Landmarks::new(&corners, &places)?;
        Some(Self { cells: cells.hash(), corners, landmarks, fans: Fans::new(cells, &places) })
    }

    /// An open cell's distances to the landmarks.
    pub fn locate(&self, cell: Cell) -> Distances {
        self.landmarks.locate(&self.corners, cell)
    }

    /// The least that a route can cost from a corner to a cell of its region. 0 from other cells.
    #[inline]
    pub fn bound(&self, from: Cell, to: &Distances) -> u64 {
        self.corners.at(from).map_or(0, |corner| self.landmarks.bound(corner, to))
    }

    /// The length and the ribs of a diagonal from a cell, if the index has them.
    #[inline]
    pub fn fan(&self, from: Cell, way: Way) -> Option<(i32, &[Rib])> {
        if self.fans.is_empty() { None } else { self.fans.get(self.corners.at(from)?, way) }
    }
}

impl Grid {
    /// Prepares a grid that seldom changes for faster searches, and returns
    /// [`is_indexed`](Self::is_indexed). Routes stay the very same, and take fewer nodes.
    ///
    /// Clones share the index, and it is no part of the revision. After an edit it lies unused,
    /// until the cells are as they were or it is built again. Each radius
    /// [added](Self::add_radius) so far gets an index of its own.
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
        self.index_layers();
        if !self.is_indexed() {
            self.index = None;
            if self.directions == Directions::Eight && self.uniform_cost().is_some() {
                self.index = Index::new(&self.cells).map(Arc::new);
            }
        }
        self.is_indexed()
    }

    /// Whether the grid has an index that fits it as it is now.
    pub fn is_indexed(&self) -> bool {
        self.index().is_some()
    }

    #[inline]
    pub(super) fn index(&self) -> Option<&Index> {
        (self.index.as_deref()).filter(|index| {
            index.cells == self.cells.hash() && self.directions == Directions::Eight
        })
    }
}
