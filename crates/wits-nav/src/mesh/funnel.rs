//! Pulls a route tight through a corridor of polygons, and adds up its cost.

use super::NavMesh;
use super::corridor::{Passage, towards};
use super::place::{Place, distance, nearest_on};
use super::surface::{Surface, cross};
use crate::RouteLink;

/// A route's turns, the places where its cost changes, and the ends of its links.
#[derive(Clone, Debug, Default)]
pub(super) struct Taut {
    /// Each with the link that leads to it, if it is not walked to.
    pub places: Vec<(Place, Option<RouteLink>)>,
    /// In units.
    pub cost: f64,
}

impl Taut {
    /// With `is_pinned`, each change of cost stays where the search put it. That is longer, but
    /// may be cheaper: a tight route can cut through more of the dear ground.
    pub fn pull(
        &mut self,
        mesh: &NavMesh,
        [start, goal]: [Place; 2],
        mut passages: &[Passage],
        is_pinned: bool,
    ) {
        self.places.clear();
        self.places.push((start, None));
        self.cost = 0.0;
        let is_stop = |passage: &Passage| match *passage {
            Passage::Edge(edge, _) => is_pinned && changes_cost(mesh, edge),
            Passage::Hop(_) => true,
        };
        while let Some(stop) = passages.iter().position(is_stop) {
            match passages[stop] {
                Passage::Edge(edge, at) => {
                    let polygon = mesh.surface.edges[edge as usize].polygon;
                    self.walk(mesh, &passages[..stop], mesh.place_in(polygon, at));
                }
                Passage::Hop(hop) => {
                    let hop = &mesh.hops()[hop];
                    self.walk(mesh, &passages[..stop], hop.from);
                    self.places.push((hop.to, Some(hop.link)));
                    self.cost += hop.cost;
                }
            }
            passages = &passages[stop + 1..];
        }
        self.walk(mesh, passages, goal);
    }

    fn last(&self) -> [f64; 2] {
        self.places[self.places.len() - 1].0.at
    }

    /// Goes on to `end` through edges alone.
    fn walk(&mut self, mesh: &NavMesh, mut passages: &[Passage], end: Place) {
        loop {
            let from = self.last();
            let turn = first_turn(&mesh.surface, from, edges(passages), end.at);
            let (passed, to) = turn.unwrap_or((passages.len(), end.at));
            for (index, edge) in edges(passages).enumerate().take(passed + 1) {
                if index == passed || changes_cost(mesh, edge) {
                    let [a, b] = mesh.surface.ends(edge).map(|end| end.at);
                    let at = if index == passed { to } else { towards(a, b, self.last(), to) };
                    if distance(self.last(), at) > 1e-6 {
                        let polygon = mesh.surface.edges[edge as usize].polygon;
                        self.step(mesh, mesh.place_in(polygon, at));
                    }
                }
            }
            if turn.is_none() {
                return self.step(mesh, end);
            }
            passages = &passages[passed + 1..];
        }
    }

    /// A straight leg, all at the cost of the polygon in which it ends.
    fn step(&mut self, mesh: &NavMesh, to: Place) {
        let cost = mesh.cost_of(to.polygon).map_or(f64::INFINITY, f64::from);
        self.cost += cost * distance(self.last(), to.at);
        self.places.push((to, None));
    }
}

fn edges(passages: &[Passage]) -> impl Iterator<Item = u32> {
    passages.iter().map_while(|it| if let Passage::Edge(edge, _) = it { Some(*edge) } else { None })
}

fn changes_cost(mesh: &NavMesh, edge: u32) -> bool {
    mesh.cost_of(mesh.surface.edges[edge as usize].polygon)
        != mesh.surface.beyond(edge).and_then(|polygon| mesh.cost_of(polygon))
}

/// The funnel (Lee and Preparata, 1984): the first place at which the shortest way through the
/// edges turns, after the index of the edge that it is on. `None` when the way is straight.
fn first_turn(
    surface: &Surface,
    apex: [f64; 2],
    edges: impl Iterator<Item = u32>,
    end: [f64; 2],
) -> Option<(usize, [f64; 2])> {
    // A bound at the apex shuts nothing out.
    let (mut right, mut left) = ((0, apex), (0, apex));
    let gates = edges.map(|edge| surface.ends(edge).map(|end| end.at)).chain([[end; 2]]);
    for (index, [a, b]) in gates.enumerate() {
        if cross(apex, left.1, a) > 0.0 && cross(apex, left.1, b) >= 0.0 {
            return Some(left);
        }
        if cross(apex, right.1, b) < 0.0 && cross(apex, right.1, a) <= 0.0 {
            return Some(right);
        }
        // An edge in line with the apex leaves no funnel, so a new one begins on it.
        if a != b && cross(apex, a, b) <= 0.0 {
            return Some((index, nearest_on(a, b, apex)));
        }
        if cross(apex, right.1, a) >= 0.0 {
            right = (index, a);
        }
        if cross(apex, left.1, b) <= 0.0 {
            left = (index, b);
        }
    }
    None
}
