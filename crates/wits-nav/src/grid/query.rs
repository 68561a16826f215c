//! A request for a route that asks more than [`Ground::find_route`](crate::Ground::find_route) can.

use std::fmt;

use crate::RouteOptions;

/// From a cell's column, row and own cost, to its cost for one query.
pub(super) type CostFn<'a> = &'a dyn Fn(usize, usize, u8) -> u8;

/// What [`Grid::search`](crate::Grid::search) is to find.
#[derive(Clone, Copy)]
pub struct RouteQuery<'a> {
    pub(super) from: [f32; 3],
    pub(super) goals: &'a [[f32; 3]],
    pub(super) options: RouteOptions,
    pub(super) blockers: &'a [[usize; 2]],
    pub(super) cost: Option<CostFn<'a>>,
}

impl<'a> RouteQuery<'a> {
    /// A route to whichever of the goals is the cheapest to reach.
    pub fn new(from: [f32; 3], goals: &'a [[f32; 3]]) -> Self {
        Self { from, goals, options: RouteOptions::default(), blockers: &[], cost: None }
    }

    /// Sets the options.
    #[must_use]
    pub fn with_options(self, options: RouteOptions) -> Self {
        Self { options, ..self }
    }

    /// Blocks these cells, each a column and a row, for this query alone. The start's own cell stays
    /// open, so the list can hold every character's.
    #[must_use]
    pub fn with_blockers(self, blockers: &'a [[usize; 2]]) -> Self {
        Self { blockers, ..self }
    }

    /// Gives each open cell the cost `cost(x, z, own_cost)` for this query alone; 0 blocks any but
    /// the start's. It may be asked often about one cell, and must answer the same until the search
    /// has ended.
    #[must_use]
    pub fn with_cost(self, cost: &'a dyn Fn(usize, usize, u8) -> u8) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// What tells one query from another, but for the budget and the cost function's answers.
    pub(super) fn identity(&self) -> impl Iterator<Item = u64> {
        let RouteOptions { smooth, partial, snap_limit, budget: _, height_tolerance: _ } =
            self.options;
        let flags = [smooth, partial, snap_limit.is_some(), self.cost.is_some()].map(u64::from);
        let numbers = self.from.iter().chain(self.goals.as_flattened()).copied().chain(snap_limit);
        (flags.into_iter().chain([self.goals.len() as u64]))
            .chain(numbers.map(|number| number.to_bits().into()))
            .chain(self.blockers.as_flattened().iter().map(|&index| index as u64))
    }
}

impl fmt::Debug for RouteQuery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("RouteQuery").field("from", &self.from).field("goals", &self.goals))
            .field("options", &self.options)
            .field("blockers", &self.blockers)
            .finish_non_exhaustive()
    }
}

/// Why a search could not go on. Begin it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The search has ended, never began, or gave way to another query.
    #[error("the scratch holds no unfinished search for this query")]
    NotPaused,
    /// The grid was edited, or gained or lost its index, after the search began.
    #[error("the grid has changed since the search began")]
    GridChanged,
    /// The navmesh has other polygons, links or another filter than when the search began.
    #[error("the navmesh has changed since the search began")]
    MeshChanged,
}
