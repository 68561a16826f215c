//! Levels made of square cells.
//!
//! A grid's content is a table of shared [`tile`]s. The rest is derived from it, each part for one
//! kind of query: [`regions`] for reachability, [`board`]s for lines, [`jumps`] for the search.

mod board;
mod frame;
mod frontier;
mod jumps;
mod line;
mod nearest;
mod random;
mod regions;
mod routing;
mod search;
mod slide;
mod tile;
mod visited;

use std::fmt;
use std::sync::Arc;

use wits_core::{Rng, StateHash};

use self::board::Plane;
use self::frame::Frame;
use self::jumps::Jumps;
use self::regions::Regions;
pub(crate) use self::search::Search;
use self::tile::Tiles;
use crate::{Bounds, Ground, Outcome, Route, RouteOptions, Scratch};

/// A column and a row.
type Cell = [i32; 2];

/// The default snap limit, in cells.
const SNAP_CELLS: f32 = 3.0;

/// Why a grid could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The columns and rows asked for are none, or more than [`Grid::MAX_SIDE`].
    #[error("a grid has 1 to {max} cells a side, not {0} by {1}", max = Grid::MAX_SIDE)]
    Size(usize, usize),
    /// This row of text, counted from 0, is longer or shorter than the first.
    #[error("row {0} is not as long as the first")]
    Ragged(usize),
    /// A row of text holds this character.
    #[error("no cell is written {0:?}; use '.' for ground and '#' for a wall")]
    Character(char),
    /// The cell size is out of range.
    #[error("a cell is 0.001 to 1000 metres wide, not {0}")]
    CellSize(f32),
    /// The origin is not finite, or so far out that an `f32` is too coarse for the cells.
    #[error("a grid at {0:?} does not lie within {max} cells of zero", max = frame::MAX_REACH)]
    Origin([f32; 3]),
}

/// A level of square cells on the XZ plane, each open or blocked. A clone shares its storage.
///
/// Columns run along x and rows along z. A cell holds its lower edges, so with the default origin
/// and cell size, cell (2, 0) is `2.0..3.0` by `0.0..1.0`. Queries ignore a point's y, and return
/// points at the origin's height.
///
/// ```
/// use wits_nav::{Grid, Ground};
///
/// let grid = Grid::from_rows(["..#..", "....."])?;
/// let (left, right) = (grid.centre(0, 0), grid.centre(4, 0));
/// assert!(grid.is_reachable(left, right) && !grid.can_see(left, right));
/// # Ok::<(), wits_nav::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    frame: Frame,
    revision: StateHash,
    cells: Arc<Cells>,
}

/// All that does not depend on where the grid lies.
struct Cells {
    tiles: Tiles,
    regions: Regions,
    open: Plane,
    jumps: Jumps,
}

impl Grid {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: usize = 8192;

    /// A grid of 1 m cells with its corner at zero. `is_open(x, z)` is asked once for each cell, in
    /// no stated order.
    pub fn from_fn(
        columns: usize,
        rows: usize,
        is_open: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, GridError> {
        if ![columns, rows].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(GridError::Size(columns, rows));
        }
        let tiles = Tiles::new(columns, rows, is_open);
        let open = Plane::new(&tiles);
        let frame = Frame::new(tiles.size, [0.0; 3], 1.0)?;
        let cells = Cells { regions: Regions::new(&tiles), jumps: Jumps::new(&open), open, tiles };
        Ok(Self::framed(Arc::new(cells), frame))
    }

    /// A grid of 1 m cells from rows of text, where `.` is ground and `#` is a wall.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, GridError> {
        let rows: Vec<_> = rows.into_iter().collect();
        let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
        let columns = rows.first().map_or(0, |row| row.len());
        if let Some(odd) = rows.iter().flat_map(|row| row.chars()).find(|c| !".#".contains(*c)) {
            return Err(GridError::Character(odd));
        }
        if let Some(row) = rows.iter().position(|row| row.len() != columns) {
            return Err(GridError::Ragged(row));
        }
        Self::from_fn(columns, rows.len(), |x, z| rows[z].as_bytes()[x] == b'.')
    }

    /// The same cells, with the lower corner of cell (0, 0) at `origin`, and `cell_size` metres
    /// wide (0.001 to 1000). The whole grid must lie within 32,768 cells of zero.
    pub fn placed(self, origin: impl Into<[f32; 3]>, cell_size: f32) -> Result<Self, GridError> {
        let frame = Frame::new(self.cells.tiles.size, origin.into(), cell_size)?;
        Ok(Self::framed(self.cells, frame))
    }

    fn framed(cells: Arc<Cells>, frame: Frame) -> Self {
        let placement = frame.origin.into_iter().chain([frame.cell_size]);
        let mut bytes: Vec<u8> = placement.flat_map(f32::to_le_bytes).collect();
        bytes.extend(cells.tiles.size.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(cells.tiles.hash.to_le_bytes());
        Self { frame, revision: StateHash::of_bytes(&bytes), cells }
    }

    /// The number of cells along x.
    pub fn columns(&self) -> usize {
        self.cells.tiles.size[0] as usize
    }

    /// The number of cells along z.
    pub fn rows(&self) -> usize {
        self.cells.tiles.size[1] as usize
    }

    /// The width of a cell, in metres.
    pub fn cell_size(&self) -> f32 {
        self.frame.cell_size
    }

    /// Whether the cell is on the grid and can be walked on.
    pub fn is_open(&self, x: usize, z: usize) -> bool {
        x < self.columns() && z < self.rows() && self.cells.open.get([x as i32, z as i32])
    }

    /// The middle of a cell.
    pub fn centre(&self, x: usize, z: usize) -> [f32; 3] {
        self.frame.to_world([x as f32 + 0.5, z as f32 + 0.5])
    }

    /// The column and row that hold a point, if it is over the grid.
    pub fn cell_at(&self, point: impl Into<[f32; 3]>) -> Option<[usize; 2]> {
        self.frame.locate(point.into()).map(|spot| spot.cell().map(|index| index as usize))
    }

    /// The open cell that holds a point.
    #[inline]
    fn open_cell(&self, point: [f32; 3]) -> Option<Cell> {
        self.frame.locate(point).map(frame::Spot::cell).filter(|&cell| self.cells.open.get(cell))
    }

    fn region(&self, open_cell: Cell) -> regions::Region {
        self.cells.regions.of_cell(&self.cells.tiles, open_cell)
    }

    #[inline]
    fn is_clear(&self, a: [f32; 3], b: [f32; 3], margin: i32) -> bool {
        let ends = self.frame.locate(a).zip(self.frame.locate(b));
        ends.is_some_and(|(a, b)| line::is_clear(&self.cells.open, a, b, margin))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} by {}, revision {})", self.columns(), self.rows(), self.revision)
    }
}

impl Ground for Grid {
    #[inline]
    fn revision(&self) -> StateHash {
        self.revision
    }

    fn bounds(&self) -> Bounds {
        Bounds { min: self.frame.origin, max: self.frame.to_world(self.frame.size) }
    }

    fn walkable_area(&self) -> f32 {
        self.cells.tiles.open_cells as f32 * self.cell_size() * self.cell_size()
    }

    #[inline]
    fn is_walkable(&self, point: [f32; 3]) -> bool {
        self.open_cell(point).is_some()
    }

    fn snap(&self, point: [f32; 3]) -> Option<[f32; 3]> {
        self.place(point, SNAP_CELLS).map(|place| place.point)
    }

    fn is_reachable(&self, a: [f32; 3], b: [f32; 3]) -> bool {
        let ends = self.open_cell(a).zip(self.open_cell(b));
        ends.is_some_and(|(a, b)| self.region(a) == self.region(b))
    }

    fn find_route(
        &self,
        from: [f32; 3],
        to: [f32; 3],
        options: &RouteOptions,
        scratch: &mut Scratch,
        route: &mut Route,
    ) -> Outcome {
        self.route(from, to, options, &mut scratch.grid, route)
    }

    #[inline]
    fn can_walk(&self, a: [f32; 3], b: [f32; 3]) -> bool {
        self.is_clear(a, b, line::TOUCH)
    }

    #[inline]
    fn can_see(&self, a: [f32; 3], b: [f32; 3]) -> bool {
        self.is_clear(a, b, line::TOUCH)
    }

    #[inline]
    fn slide(&self, from: [f32; 3], to: [f32; 3]) -> [f32; 3] {
        slide::slide(self, from, to)
    }

    fn random_point(&self, centre: [f32; 3], radius: f32, rng: &mut Rng) -> Option<[f32; 3]> {
        random::random_point(self, centre, radius, rng)
    }
}
