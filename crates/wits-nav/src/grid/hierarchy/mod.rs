//! Hierarchical search: HPA* (Botea, Müller and Schaeffer, 2004).
//!
//! The grid is cut into [`cluster`]s, with gates on their borders. The [`search`] goes from gate to
//! gate. Each cluster's [`window`] is searched ahead of time, once from each gate, so that joining a
//! route's ends to the graph and refining its legs only follow stored steps.

mod cluster;
mod graph;
mod search;
mod seen;
mod window;

use std::fmt;
use std::sync::Arc;

use wits_core::StateHash;

use self::graph::Graph;
pub(super) use self::search::GateSearch;
use self::seen::Seen;
use super::tile::SIDE;
use super::{Grid, GridError, RouteQuery};
use crate::{Directions, Outcome, Route, RouteOptions, Scratch};

/// Why a [`Hierarchy`] left a query to the grid's exact search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fallback {
    /// The ends are at most a cluster's size apart along both axes, where going by a gate would be
    /// a large part of the route.
    Near,
    /// The grid is not the one that the hierarchy was built from or last repaired for.
    Stale,
}

/// A graph over a grid's clusters of cells, which finds long routes quickly, at a little more than
/// the least cost. It reaches every goal that the exact search does.
///
/// ```
/// use wits_nav::{Grid, Hierarchy, Outcome, Route, RouteOptions, Scratch};
///
/// let grid = Grid::from_fn(200, 200, |x, z| x != 100 || z > 190)?;
/// let hierarchy = Hierarchy::new(&grid);
/// let (mut scratch, mut route) = (Scratch::default(), Route::default());
/// let (from, to, options) = (grid.centre(0, 0), grid.centre(199, 0), RouteOptions::default());
/// let (outcome, fallback) = hierarchy.find_route(&grid, from, to, &options, &mut scratch, &mut route);
/// assert_eq!((outcome, fallback), (Outcome::Complete, None));
/// # Ok::<(), wits_nav::GridError>(())
/// ```
#[derive(Clone)]
pub struct Hierarchy {
    /// Shared with a search that has run out of budget.
    graph: Arc<Graph>,
    seen: Seen,
    shape: Shape,
    revision: StateHash,
}

/// What every cluster depends on.
type Shape = ([usize; 2], Directions);

fn shape(grid: &Grid) -> Shape {
    ([grid.columns(), grid.rows()], grid.directions())
}

impl Hierarchy {
    /// The cells along a cluster's side, unless another size is asked for.
    pub const DEFAULT_CLUSTER_SIZE: usize = 16;

    /// Builds the graph with clusters of the default size.
    pub fn new(grid: &Grid) -> Self {
        Self::build(grid, Self::DEFAULT_CLUSTER_SIZE)
    }

    /// Builds the graph with clusters of 8 to 64 cells a side. Larger ones make long searches
    /// faster, and take more memory and longer to build and repair.
    pub fn with_cluster_size(grid: &Grid, cells: usize) -> Result<Self, GridError> {
        if !(8..=64).contains(&cells) {
            return Err(GridError::ClusterSize(cells));
        }
        Ok(Self::build(grid, cells))
    }

    fn build(grid: &Grid, cluster_size: usize) -> Self {
        let (graph, seen) = (Arc::new(Graph::new(grid, cluster_size)), Seen::new(&grid.cells));
        Self { graph, seen, shape: shape(grid), revision: grid.revision }
    }

    /// Catches up with a grid after any edits, and returns how many clusters it made anew: those
    /// that hold a changed cell, which is one for most cells and four at most. The result equals a
    /// fresh build. A grid of another size, or with other directions, takes all of them.
    pub fn repair(&mut self, grid: &Grid) -> usize {
        if self.shape != shape(grid) {
            *self = Self::build(grid, self.graph.cluster_size);
            return self.graph.clusters.len();
        }
        self.revision = grid.revision;
        let suspects = self.suspects(grid);
        Arc::make_mut(&mut self.graph).mend(grid, &suspects)
    }

    /// The clusters that overlap a tile which has changed since the last look.
    fn suspects(&mut self, grid: &Grid) -> Vec<usize> {
        let (size, across, mut suspects) = (self.graph.cluster_size, self.graph.across, Vec::new());
        for tile in self.seen.catch_up(&grid.cells) {
            let corner = grid.cells.tiles.corner(tile);
            let [columns, rows] = [0, 1].map(|axis| {
                let end = (corner[axis] + SIDE).min(self.shape.0[axis]);
                corner[axis].saturating_sub(1) / size..end.div_ceil(size)
            });
            suspects.extend(rows.flat_map(|z| columns.clone().map(move |x| z * across + x)));
        }
        suspects.sort_unstable();
        suspects.dedup();
        suspects
    }

    /// Whether the hierarchy fits the grid as it is now. If not, [`repair`](Self::repair) it.
    pub fn is_current(&self, grid: &Grid) -> bool {
        self.revision == grid.revision
    }

    /// The number of gates between clusters: the nodes of the graph.
    pub fn gates(&self) -> usize {
        self.graph.gates()
    }

    /// As [`Ground::find_route`](crate::Ground::find_route), but the route may cost a little more
    /// than the least, and [`Route::nodes`] counts gates. The second result says why the exact
    /// search answered instead, if it did. [`Grid::resume`] goes on after [`Outcome::OutOfBudget`].
    pub fn find_route(
        &self,
        grid: &Grid,
        from: [f32; 3],
        to: [f32; 3],
        options: &RouteOptions,
        scratch: &mut Scratch,
        route: &mut Route,
    ) -> (Outcome, Option<Fallback>) {
        let (goals, mut fallback) = ([to], None);
        let query = RouteQuery::new(from, &goals).with_options(*options);
        let outcome = grid.search_by_gates(&query, scratch, route, |gates, start, goal| {
            let apart = start[0].abs_diff(goal[0]).max(start[1].abs_diff(goal[1]));
            if !self.is_current(grid) {
                fallback = Some(Fallback::Stale);
            } else if apart as usize <= self.graph.cluster_size {
                fallback = Some(Fallback::Near);
            } else {
                gates.begin(&self.graph, start, goal);
            }
        });
        (outcome, fallback)
    }
}

/// Equal hierarchies give equal answers.
impl PartialEq for Hierarchy {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision && self.graph == other.graph
    }
}

impl fmt::Debug for Hierarchy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hierarchy({:?}, revision {})", self.graph, self.revision)
    }
}
