//! The best route over polygons: the search, its budget, and the route that it leaves.

use wits_core::math::min;

use super::NavMesh;
use super::corridor::Corridor;
use super::funnel::Taut;
use super::place::{Place, distance};
use super::routing::Plan;
use crate::{Outcome, Route, RouteLink, SearchKind};

/// The working memory of a search over polygons.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cheapest {
    corridor: Corridor,
    /// Pulled tight, and pinned where the cost changes.
    tauts: [Taut; 2],
    /// The search that ran out of budget.
    pub(super) paused: Option<Plan>,
}

impl Cheapest {
    pub(super) fn begin(&mut self, mesh: &NavMesh, plan: &Plan) {
        self.corridor.begin(mesh, plan.start, plan.goal);
    }

    /// Searches on. A route that is there already stays, unless the new one is cheaper.
    pub(super) fn run(
        &mut self,
        mesh: &NavMesh,
        plan: Plan,
        budget: Option<u32>,
        route: &mut Route,
    ) -> Outcome {
        let budget = budget.map_or(u32::MAX, |nodes| nodes.max(1));
        let ending = self.corridor.run(mesh, plan.goal, budget);
        route.nodes += self.corridor.visited;
        route.search = SearchKind::Polygons;
        self.paused = (ending == Outcome::OutOfBudget).then_some(plan);
        if ending != Outcome::Complete {
            return ending;
        }
        let ([tight, pinned], ends) = (&mut self.tauts, [plan.start, plan.goal]);
        tight.pull(mesh, ends, &self.corridor.passages, false);
        let cost_at = |(place, _): &(Place, _)| mesh.cost_of(place.polygon);
        let is_even = tight.places.iter().all(|it| cost_at(it) == cost_at(&tight.places[0]));
        if !is_even {
            pinned.pull(mesh, ends, &self.corridor.passages, true);
        }
        let best = if is_even || tight.cost <= pinned.cost { tight } else { pinned };
        let cost = (best.cost * mesh.surface.unit) as f32;
        if route.points.is_empty() || cost < route.cost {
            route.points.clear();
            for (place, link) in &best.places {
                let point = route.points.len().saturating_sub(1) as u32;
                route.links.extend(link.map(|link| RouteLink { point, ..link }));
                if link.is_some() || route.points.last() != Some(&place.point) {
                    route.points.push(place.point);
                }
            }
            route.measure();
            route.cost = cost;
        }
        plan.outcome
    }
}

impl NavMesh {
    /// The least that a route which takes a link could cost, in metres.
    pub(super) fn least_by_links(&self, start: Place, goal: Place) -> f64 {
        let Some(access) = &self.access else { return f64::INFINITY };
        let walk = |a: Place, b: Place| access.least_cost * distance(a.at, b.at);
        let (mut one, mut first, mut last) = (f64::INFINITY, f64::INFINITY, f64::INFINITY);
        for hop in self.hops() {
            if self.reaches(start.polygon, hop.from.polygon)
                && self.reaches(hop.to.polygon, goal.polygon)
            {
                let (before, after) = (walk(start, hop.from), walk(hop.to, goal));
                one = min(one, before + hop.cost + after);
                (first, last) = (min(first, before + hop.cost), min(last, hop.cost + after));
            }
        }
        min(one, first + last) * self.surface.unit
    }
}
