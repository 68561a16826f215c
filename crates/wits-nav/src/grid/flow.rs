//! One search that serves any number of characters.

use wits_core::StateHash;

use super::flood::Flood;
use super::frame::Frame;
use super::{Cell, Grid, SNAP_CELLS};

/// For each cell, the next step towards the nearest goal, or away from threats.
///
/// It is a snapshot: after an edit its [`revision`](Self::revision) is no longer the grid's.
///
/// ```
/// use wits_nav::{FlowField, Grid};
///
/// let grid = Grid::from_rows([".#.", "..."])?;
/// let field = FlowField::towards(&grid, [grid.centre(2, 0)], f32::INFINITY);
/// assert_eq!(field.direction(grid.centre(0, 0)), Some([0.0, 0.0, 1.0]));
/// assert_eq!(field.cost(grid.centre(0, 0)), Some(4.0));
/// # Ok::<(), wits_nav::GridError>(())
/// ```
#[derive(Clone)]
pub struct FlowField {
    flood: Flood,
    frame: Frame,
    revision: StateHash,
}

impl FlowField {
    /// Leads along cheapest routes to the nearest goal, from wherever that costs at most `range`,
    /// which may be infinite. A blocked goal is snapped, and one off the level is left out.
    pub fn towards(
        grid: &Grid,
        goals: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        range: f32,
    ) -> Self {
        Self::spread(grid, &cells(grid, goals), range)
    }

    /// Leads away from threats, within a cost of `range` from them. It prefers a way out, even
    /// one that passes near a threat, to a shallow dead end; it never leads through a threat's cell.
    pub fn away_from(
        grid: &Grid,
        threats: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        range: f32,
    ) -> Self {
        let mut threats = cells(grid, threats);
        threats.sort_unstable();
        let mut field = Self::spread(grid, &threats, range);
        field.flood.invert();
        field.flood.run(f32::INFINITY, |cell| threats.binary_search(&cell).is_err());
        field
    }

    fn spread(grid: &Grid, sources: &[Cell], range: f32) -> Self {
        let mut flood = Flood::default();
        flood.reset(grid, sources, range, |_, _, cost| cost);
        sources.iter().for_each(|&source| flood.add_source(source));
        flood.run(range, |_| true);
        Self { flood, frame: grid.frame, revision: grid.revision }
    }

    /// The centre of the cell to go to next. The straight line there is walkable.
    ///
    /// `None` in a goal's cell or a refuge, and outside the field; [`cost`](Self::cost) tells which.
    #[inline]
    pub fn next(&self, point: impl Into<[f32; 3]>) -> Option<[f32; 3]> {
        Some(self.frame.centre(self.flood.homeward(self.frame.locate(point.into())?.cell())?))
    }

    /// The unit vector towards [`next`](Self::next), on the ground plane.
    #[inline]
    pub fn direction(&self, point: impl Into<[f32; 3]>) -> Option<[f32; 3]> {
        let point = point.into();
        let [x, _, z] = self.next(point)?;
        let (dx, dz) = (x - point[0], z - point[2]);
        let length = (dx * dx + dz * dz).sqrt();
        Some([dx / length, 0.0, dz / length])
    }

    /// The cost from the point's cell to the nearest goal, or when fleeing, a measure that falls
    /// along the way. `None` outside the field.
    pub fn cost(&self, point: impl Into<[f32; 3]>) -> Option<f32> {
        self.flood.cost(self.frame.locate(point.into())?.cell())
    }

    /// The revision of the grid that it was made on.
    pub fn revision(&self) -> StateHash {
        self.revision
    }
}

fn cells(grid: &Grid, points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Vec<Cell> {
    points
        .into_iter()
        .filter_map(|point| grid.place(point.into(), SNAP_CELLS))
        .map(|place| place.cell)
        .collect()
}

impl std::fmt::Debug for FlowField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "FlowField(revision {})", self.revision)
    }
}
