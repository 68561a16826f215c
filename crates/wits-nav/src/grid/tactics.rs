//! What a turn-based or tactical character asks: where can I get to, and what can I see?

use wits_core::math;

use super::flood::Flood;
use super::{Cell, Grid, SNAP_CELLS};
use crate::Ground;

/// The cells within a movement budget. Keep one and pass it to [`Grid::reach`]: its memory is reused.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    flood: Flood,
    cells: Vec<ReachedCell>,
}

/// A cell of a [`Reach`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReachedCell {
    /// Its column and row.
    pub cell: [usize; 2],
    /// Its centre.
    pub point: [f32; 3],
    /// The least that it costs to get there: metres times terrain cost.
    pub cost: f32,
}

impl Reach {
    /// Every cell, cheapest first, beginning with the start. None when the start is off the level.
    pub fn cells(&self) -> &[ReachedCell] {
        &self.cells
    }

    /// The cost of getting to a cell, if it is within the budget.
    pub fn cost(&self, x: usize, z: usize) -> Option<f32> {
        self.flood.cost(cell(x, z)?)
    }

    /// Each cell of the cheapest way from the start to a cell, both included.
    pub fn path(&self, x: usize, z: usize) -> Option<Vec<[usize; 2]>> {
        self.cost(x, z)?;
        let back = std::iter::successors(cell(x, z), |&cell| self.flood.homeward(cell));
        let mut path: Vec<_> = back.map(|cell| cell.map(|index| index as usize)).collect();
        path.reverse();
        Some(path)
    }

    /// The cell with the highest score; of equals, the cheapest to get to. A score of NaN or
    /// minus infinity rules a cell out.
    pub fn best(&self, mut score: impl FnMut(&ReachedCell) -> f32) -> Option<&ReachedCell> {
        let scored = self.cells.iter().map(|cell| (score(cell), Some(cell)));
        scored
            .fold((f32::NEG_INFINITY, None), |best, next| if next.0 > best.0 { next } else { best })
            .1
    }
}

fn cell(x: usize, z: usize) -> Option<Cell> {
    (x.max(z) < Grid::MAX_SIDE).then_some([x as i32, z as i32])
}

impl Grid {
    /// Finds every cell that can be reached for a cost of at most `budget`. A blocked start is snapped.
    ///
    /// ```
    /// use wits_nav::{Grid, Ground, Reach};
    ///
    /// let (grid, mut reach) = (Grid::from_rows(["...", ".#.", "..."])?, Reach::default());
    /// grid.reach(grid.centre(0, 0), 3.0, &mut reach);
    /// let sniper = grid.centre(0, 1);
    /// let cover = reach.best(|place| f32::from(!grid.can_see(sniper, place.point)));
    /// assert_eq!(cover.map(|place| place.cell), Some([1, 0]));
    /// # Ok::<(), wits_nav::GridError>(())
    /// ```
    pub fn reach(&self, from: impl Into<[f32; 3]>, budget: f32, reach: &mut Reach) {
        self.reach_with(from, budget, |_, _, cost| cost, reach);
    }

    /// Like [`reach`](Self::reach), with other costs for this query: `cost(x, z, own)` is asked
    /// once for each open cell nearby, and 0 blocks it. The start can always be left.
    pub fn reach_with(
        &self,
        from: impl Into<[f32; 3]>,
        budget: f32,
        cost: impl FnMut(usize, usize, u8) -> u8,
        reach: &mut Reach,
    ) {
        let start = self.place(from.into(), SNAP_CELLS).map(|place| place.cell);
        let Reach { flood, cells } = reach;
        flood.reset(self, start.as_slice(), budget, cost);
        start.into_iter().for_each(|start| flood.add_source(start));
        cells.clear();
        flood.run(budget, |cell| {
            cells.push(ReachedCell {
                cell: cell.map(|index| index as usize),
                point: self.frame.centre(cell),
                cost: 0.0,
            });
            true
        });
        for reached in cells {
            reached.cost = flood.cost(reached.cell.map(|index| index as i32)).unwrap_or_default();
        }
    }

    /// The cells that can be seen from a point, row by row: those whose centres are within `range`
    /// metres and [in sight](Ground::can_see), and the walls that face the viewer across one.
    pub fn field_of_view(
        &self,
        from: impl Into<[f32; 3]>,
        range: f32,
    ) -> impl Iterator<Item = [usize; 2]> {
        self.cone_of_view(from, range, 0.0, std::f32::consts::TAU)
    }

    /// The part of the [field of view](Self::field_of_view) that lies within a cone, `width`
    /// radians from edge to edge, around a heading. The viewer's own cell is always in it.
    pub fn cone_of_view(
        &self,
        from: impl Into<[f32; 3]>,
        range: f32,
        heading: f32,
        width: f32,
    ) -> impl Iterator<Item = [usize; 2]> {
        let eye = from.into();
        let own = self.cell_at(eye).filter(|_| range >= 0.0);
        let cells = ((range / self.cell_size()) as usize).saturating_add(1);
        let span = move |at: usize, side: usize| {
            at.saturating_sub(cells)..at.saturating_add(cells).min(side - 1) + 1
        };
        let ([ahead_x, ahead_z], edge) = (math::direction(heading), math::cos(width / 2.0));
        let is_in_cone = move |[x, z]: [usize; 2]| {
            let [x, _, z] = self.centre(x, z);
            let (dx, dz) = (x - eye[0], z - eye[2]);
            let distance = (dx * dx + dz * dz).sqrt();
            distance <= range
                && (width >= std::f32::consts::TAU
                    || dx * ahead_x + dz * ahead_z >= edge * distance)
        };
        let is_clear = move |x: usize, z: usize| self.can_see(eye, self.centre(x, z));
        own.into_iter().flat_map(move |own @ [own_x, own_z]| {
            let is_seen = move |[x, z]: [usize; 2]| {
                let nearer =
                    |at: usize, own: usize| at + usize::from(at < own) - usize::from(at > own);
                let (near_x, near_z) = (nearer(x, own_x), nearer(z, own_z));
                is_clear(x, z)
                    || self.blocks_sight(x, z)
                        && (is_clear(near_x, near_z) || is_clear(near_x, z) || is_clear(x, near_z))
            };
            let square = span(own_z, self.rows())
                .flat_map(move |z| span(own_x, self.columns()).map(move |x| [x, z]));
            square.filter(move |&cell| cell == own || is_in_cone(cell) && is_seen(cell))
        })
    }
}
