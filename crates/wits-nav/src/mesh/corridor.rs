//! A* over polygons and links, for routes on which costs or links matter.
//!
//! A node is an edge by which a polygon is left, or a hop. So a route may leave dear ground and
//! come back to the same polygon. An edge is crossed where the way on to the goal is shortest, which
//! measures long edges better than their middles do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wits_core::math::min;

use super::NavMesh;
use super::place::{Place, between, distance, nearest_on};
use super::surface::cross;
use crate::Outcome;

/// In place of a node.
const START: u32 = u32::MAX;

/// How a route passes from one polygon to the next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Passage {
    /// Out by an edge, and the place on it that the search measured from.
    Edge(u32, [f64; 2]),
    /// By the hop of this index.
    Hop(usize),
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    search: u32,
    parent: u32,
    is_closed: bool,
    at: [f64; 2],
    so_far: f64,
    rank: f64,
}

/// The search's working memory. Costs are in units.
#[derive(Clone, Debug, Default)]
pub(super) struct Corridor {
    /// An estimate's bits, which sort as it does, and a node.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// The edges, and then the hops.
    nodes: Vec<Node>,
    search: u32,
    least_cost: f64,
    /// The least that the rest of a route can cost once it takes a hop that beats walking.
    by_shortcut: f64,
    /// The cheapest route so far: its cost and its last node.
    best: (f64, u32),
    pub visited: u32,
    /// From the start on, once the search is complete.
    pub passages: Vec<Passage>,
}

impl Corridor {
    pub fn begin(&mut self, mesh: &NavMesh, start: Place, goal: Place) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        let count = mesh.surface.edges.len() + mesh.hops().len();
        self.nodes.resize(self.nodes.len().max(count), Node::default());
        self.open.clear();
        let least_cost = mesh.access.as_ref().map_or(1.0, |access| access.least_cost);
        self.by_shortcut = (mesh.hops().iter())
            .filter(|hop| hop.cost < least_cost * distance(hop.from.at, hop.to.at))
            .map(|hop| hop.cost + least_cost * distance(hop.to.at, goal.at))
            .fold(f64::INFINITY, min);
        (self.search, self.least_cost) = (self.search + 1, least_cost);
        (self.best, self.visited) = ((f64::INFINITY, START), 0);
        self.expand(mesh, goal, START, start.polygon, start.at, 0.0);
    }

    /// Visits up to `budget` more nodes.
    pub fn run(&mut self, mesh: &NavMesh, goal: Place, mut budget: u32) -> Outcome {
        while let Some(&Reverse((estimate, index))) = self.open.peek()
            && f64::from_bits(estimate) < self.best.0
        {
            let Node { is_closed, at, so_far, .. } = self.nodes[index as usize];
            if !is_closed && budget == 0 {
                return Outcome::OutOfBudget;
            }
            self.open.pop();
            if !is_closed {
                self.nodes[index as usize].is_closed = true;
                (self.visited, budget) = (self.visited + 1, budget - 1);
                let polygon = match self.passage(mesh, index) {
                    Passage::Edge(edge, _) => {
                        mesh.surface.edges[mesh.surface.edges[edge as usize].twin as usize].polygon
                    }
                    Passage::Hop(hop) => mesh.hops()[hop].to.polygon,
                };
                self.expand(mesh, goal, index, polygon, at, so_far);
            }
        }
        self.passages.clear();
        let mut index = self.best.1;
        while index != START {
            self.passages.push(self.passage(mesh, index));
            index = self.nodes[index as usize].parent;
        }
        self.passages.reverse();
        if self.best.0.is_finite() { Outcome::Complete } else { Outcome::Unreachable }
    }

    #[inline]
    fn passage(&self, mesh: &NavMesh, node: u32) -> Passage {
        let hop = (node as usize).checked_sub(mesh.surface.edges.len());
        hop.map_or(Passage::Edge(node, self.nodes[node as usize].at), Passage::Hop)
    }

    /// Looks at every way out of a polygon, from the place at which a node entered it.
    #[inline]
    fn expand(
        &mut self,
        mesh: &NavMesh,
        goal: Place,
        parent: u32,
        polygon: u32,
        from: [f64; 2],
        so_far: f64,
    ) {
        let surface = &*mesh.surface;
        let cost = mesh.cost_of(polygon).map_or(f64::INFINITY, f64::from);
        let walk_to = |at| so_far + cost * distance(from, at);
        if polygon == goal.polygon && walk_to(goal.at) < self.best.0 {
            self.best = (walk_to(goal.at), parent);
        }
        for edge in surface.polygons[polygon as usize].edges.clone() {
            let Some(next_cost) = mesh.open_beyond(edge).and_then(|it| mesh.cost_of(it)) else {
                continue;
            };
            let is_cheaper = f64::from(next_cost) < cost;
            if surface.edges[edge as usize].twin != parent {
                let [a, b] = surface.ends(edge).map(|end| end.at);
                // Dear ground is left by the shortest way.
                let at =
                    if is_cheaper { nearest_on(a, b, from) } else { towards(a, b, from, goal.at) };
                self.offer(edge, parent, at, walk_to(at), goal);
            }
        }
        for index in mesh.hops_from(polygon) {
            let hop = &mesh.hops()[index];
            if mesh.reaches(hop.to.polygon, goal.polygon) {
                let node = (surface.edges.len() + index) as u32;
                self.offer(node, parent, hop.to.at, walk_to(hop.from.at) + hop.cost, goal);
            }
        }
    }

    #[inline]
    fn offer(&mut self, index: u32, parent: u32, at: [f64; 2], so_far: f64, goal: Place) {
        let rest = distance(at, goal.at);
        // Two ways onto one edge meet it at different places. The estimate cannot rank them, since
        // a road or a teleport anywhere makes it nearly the same all along the edge.
        let (node, rank) = (&mut self.nodes[index as usize], so_far + rest);
        if node.search != self.search || !node.is_closed && rank < node.rank {
            *node = Node { search: self.search, parent, is_closed: false, at, so_far, rank };
            let estimate = so_far + min(self.least_cost * rest, self.by_shortcut);
            self.open.push(Reverse((estimate.to_bits(), index)));
        }
    }
}

/// The place on the segment from `a` to `b` through which the way between two places is shortest.
#[inline]
pub(super) fn towards(a: [f64; 2], b: [f64; 2], from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
    let (near, far) = (cross(a, b, from).abs(), cross(a, b, to).abs());
    nearest_on(a, b, if near > 0.0 { between(from, to, near / (near + far)) } else { from })
}
