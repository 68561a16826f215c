//! From two points to a route: snapping, reachability, the search, smoothing.

use super::line::CLEARANCE;
use super::nearest::Place;
use super::{Grid, SNAP_CELLS, Search};
use crate::{End, Outcome, Route, RouteOptions};

impl Grid {
    pub(super) fn route(
        &self,
        from: [f32; 3],
        to: [f32; 3],
        options: &RouteOptions,
        search: &mut Search,
        route: &mut Route,
    ) -> Outcome {
        route.reset(self.revision);
        search.clear();
        let limit = options.snap_limit.map_or(SNAP_CELLS, |metres| metres / self.cell_size());
        let Some(start) = self.place(from, limit) else { return Outcome::OffLevel(End::Start) };
        let goal = self.place(to, limit);
        route.start_snapped = start.snapped;
        route.goal_snapped = goal.is_some_and(|goal| goal.snapped);

        let region = self.region(start.cell);
        let (goal, outcome) = match goal {
            Some(goal) if self.region(goal.cell) == region => (goal, Outcome::Complete),
            _ if options.partial => match self.nearest(to, f32::INFINITY, Some(region)) {
                Some(nearest) => (nearest, Outcome::Partial),
                None => return Outcome::OffLevel(End::Goal),
            },
            Some(_) => return Outcome::Unreachable,
            None => return Outcome::OffLevel(End::Goal),
        };
        self.join(start, goal, options.smooth, search, route);
        route.measure();
        route.cost = route.length;
        outcome
    }

    /// Writes the waypoints between two places in one region.
    fn join(
        &self,
        start: Place,
        goal: Place,
        smooth: bool,
        search: &mut Search,
        route: &mut Route,
    ) {
        let points = &mut route.points;
        points.push(start.point);
        let is_direct = start.cell == goal.cell
            || (smooth && self.is_clear(start.point, goal.point, CLEARANCE));
        if !is_direct {
            search.run(self, start.cell, goal.cell, u32::MAX);
            route.nodes = search.nodes;
            points.extend(search.turns().map(|cell| self.frame.centre(cell)));
        }
        points.push(goal.point);
        points.dedup();
        if smooth {
            self.smooth(points);
        }
    }

    /// Drops each waypoint whose neighbours a clear line joins, and moves the others along their
    /// next legs as far as the line to them stays clear. Both can only shorten the route.
    fn smooth(&self, points: &mut Vec<[f32; 3]>) {
        let mut kept = 1;
        for next in 1..points.len() {
            let (turn, end) = (kept - 1, points[next]);
            if turn > 0 && !self.is_clear(points[turn - 1], end, CLEARANCE) {
                points[turn] = self.farthest_in_line(points[turn - 1], points[turn], end);
                kept += 1;
            } else if turn == 0 {
                kept += 1;
            }
            points[kept - 1] = end;
            // Only a waypoint that has changed can have come into line with an earlier one.
            let mut changed = turn;
            while changed > 1 && self.is_clear(points[changed - 2], points[changed], CLEARANCE) {
                points.copy_within(changed..kept, changed - 1);
                (changed, kept) = (changed - 1, kept - 1);
            }
        }
        points.truncate(kept);
    }

    /// A cell's centre on the straight or diagonal leg from `turn` to `end` that is in line with
    /// `anchor`, where the next is not. `turn` is in line with it, and `end` is not.
    fn farthest_in_line(&self, anchor: [f32; 3], turn: [f32; 3], end: [f32; 3]) -> [f32; 3] {
        let Some((from, to)) = self.open_cell(turn).zip(self.open_cell(end)) else { return turn };
        let leg = [to[0] - from[0], to[1] - from[1]];
        let (mut best, mut clear, mut blocked) = (turn, 0_i32, leg[0].abs().max(leg[1].abs()));
        while blocked - clear > 1 {
            // Most turns already hug a corner, which the very first step shows.
            let steps = if clear == 0 { 1 } else { clear.midpoint(blocked) };
            let point = self.frame.centre([0, 1].map(|i| from[i] + leg[i].signum() * steps));
            if self.is_clear(anchor, point, CLEARANCE) {
                (best, clear) = (point, steps);
            } else {
                blocked = steps;
            }
        }
        best
    }
}
