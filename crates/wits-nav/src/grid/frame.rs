//! Between metres and cells.

use wits_core::math::{max, min};

use super::{Cell, GridError};

/// How many cells from zero a grid may reach. There an `f32` still resolves 1/256 of a cell, which
/// [`SKIN`] and the margin of a smoothed line rely on.
pub(super) const MAX_REACH: f32 = 32_768.0;

/// How far, in cells, a point that a query makes up stays from a wall. It is more than the margin
/// of a smoothed line, so a route can leave such a point at any angle.
pub(super) const SKIN: f32 = 1.0 / 32.0;

/// A place over the grid, in cells with [`Spot::FRACTION`] bits after the point.
#[derive(Clone, Copy)]
pub(super) struct Spot(pub [i32; 2]);

impl Spot {
    pub const FRACTION: u32 = 16;

    #[inline]
    pub fn cell(self) -> Cell {
        self.0.map(|along| along >> Self::FRACTION)
    }
}

/// Where a grid lies in the world.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub origin: [f32; 3],
    pub cell_size: f32,
    /// Columns and rows.
    pub size: [f32; 2],
}

impl Frame {
    pub fn new(size: [i32; 2], origin: [f32; 3], cell_size: f32) -> Result<Self, GridError> {
        if !(0.001..=1000.0).contains(&cell_size) {
            return Err(GridError::CellSize(cell_size));
        }
        // Adding zero turns -0 into 0, which would otherwise hash as another level.
        let frame =
            Self { origin: origin.map(|v| v + 0.0), cell_size, size: size.map(|n| n as f32) };
        let is_near = |[x, _, z]: [f32; 3]| [x, z].iter().all(|v| v.abs() / cell_size <= MAX_REACH);
        if origin[1].is_finite() && is_near(origin) && is_near(frame.to_world(frame.size)) {
            Ok(frame)
        } else {
            Err(GridError::Origin(origin))
        }
    }

    /// Every query decides which cell holds a point by this one sum, so they all agree.
    #[inline]
    pub fn to_cells(self, [x, _, z]: [f32; 3]) -> [f32; 2] {
        [(x - self.origin[0]) / self.cell_size, (z - self.origin[2]) / self.cell_size]
    }

    #[inline]
    pub fn to_world(self, [x, z]: [f32; 2]) -> [f32; 3] {
        [self.origin[0] + x * self.cell_size, self.origin[1], self.origin[2] + z * self.cell_size]
    }

    /// The point, at the grid's height.
    #[inline]
    pub fn grounded(self, [x, _, z]: [f32; 3]) -> [f32; 3] {
        [x, self.origin[1], z]
    }

    /// `None` beyond the grid's edges, and for NaN.
    #[inline]
    pub fn locate(self, point: [f32; 3]) -> Option<Spot> {
        let [x, z] = self.to_cells(point);
        let is_inside = (x >= 0.0) & (x < self.size[0]) & (z >= 0.0) & (z < self.size[1]);
        is_inside.then(|| Spot([x, z].map(|along| (along * (1 << Spot::FRACTION) as f32) as i32)))
    }

    #[inline]
    pub fn centre(self, cell: Cell) -> [f32; 3] {
        self.to_world(cell.map(|index| index as f32 + 0.5))
    }

    /// The point nearest to `wanted`, given in cells, that is a skin's width inside the cell.
    pub fn inside(self, cell: Cell, wanted: [f32; 2]) -> [f32; 3] {
        self.to_world([0, 1].map(|axis| {
            let edge = cell[axis] as f32;
            min(max(wanted[axis], edge + SKIN), edge + 1.0 - SKIN)
        }))
    }
}
