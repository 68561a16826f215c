//! From two points to a route: snapping, reachability, the search.

use super::place::SnapLimits;
use super::{NavMesh, Shortest};
use crate::{End, Outcome, Route, RouteOptions};

impl NavMesh {
    pub(super) fn route(
        &self,
        from: [f32; 3],
        to: [f32; 3],
        options: &RouteOptions,
        search: &mut Shortest,
        route: &mut Route,
    ) -> Outcome {
        route.reset(self.revision);
        let (surface, limit) = (&*self.surface, options.snap_limit.unwrap_or(self.limits.sideways));
        let Some(start) = self.place(from, limit) else { return Outcome::OffLevel(End::Start) };
        let goal = self.place(to, limit);
        (route.start_snapped, route.goal_snapped) =
            (start.snapped, goal.is_some_and(|goal| goal.snapped));

        let island = |polygon: u32| surface.polygons[polygon as usize].island;
        let is_reachable = |polygon| island(polygon) == island(start.polygon);
        let anywhere =
            SnapLimits { sideways: f32::INFINITY, up: f32::INFINITY, down: f32::INFINITY };
        let (goal, outcome) = match goal {
            Some(goal) if is_reachable(goal.polygon) => (goal, Outcome::Complete),
            _ if options.partial => match self.nearest_within(to, anywhere, is_reachable) {
                Some(nearest) => (nearest, Outcome::Partial),
                None => return Outcome::OffLevel(End::Goal),
            },
            Some(_) => return Outcome::Unreachable,
            None => return Outcome::OffLevel(End::Goal),
        };
        let Some(nodes) = search.run(surface, &self.juts, start, goal) else {
            return Outcome::Unreachable;
        };
        let turns = search.turns.iter().map(|&turn| &surface.vertices[turn as usize]);
        route.points.push(start.point);
        route.points.extend(turns.map(|turn| surface.to_world(turn.at, turn.height)));
        route.points.push(goal.point);
        route.points.dedup();
        route.measure();
        (route.nodes, route.cost) = (nodes, route.length);
        outcome
    }
}
