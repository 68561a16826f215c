//! The exactly shortest route: Polyanya (Cui, Harabor and Grastien, 2017), with one change.
//!
//! A corner that a cone sees is queued as a node itself and turned round once, as in a search of
//! the visibility graph, so no cone ever has its root on its own edge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NavMesh;
use super::cone::{Cone, Spot, Turn, doubles_back};
use super::index::Lookup;
use super::place::{Place, between, distance, distance_squared};
use super::surface::{Surface, WALL, cross};

/// In place of a vertex: the start.
const START: u32 = u32::MAX;

/// Measures legs so that equally short routes differ, and every search picks the same one.
///
/// Ground weighs up to a ten-millionth more across the level. The rise is linear, so a leg weighs
/// the same both ways and however it is split, and never less than its length.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scales {
    origin: [f64; 2],
    tilt: [f64; 2],
}

impl Scales {
    #[inline]
    pub fn new(mesh: &NavMesh) -> Self {
        let [low, high] = mesh.buckets.bounds;
        let rise = 0.5e-7 / (high[0] - low[0] + high[1] - low[1] + 1.0);
        // No line between two vertices is level on a slope in an irrational direction.
        Self { origin: low.map(|low| 2.0 * low), tilt: [rise, rise * std::f64::consts::LN_2] }
    }

    #[inline]
    pub fn weigh(&self, a: [f64; 2], b: [f64; 2]) -> f64 {
        let [x, z] = [0, 1].map(|axis| (a[axis] + b[axis] - self.origin[axis]) * self.tilt[axis]);
        distance(a, b) * (1.0 + (x + z))
    }
}

/// Where a cone comes from: a vertex or [`START`], and the weight of the route to there.
#[derive(Clone, Copy, Debug, Default)]
struct Root {
    vertex: u32,
    so_far: f64,
}

#[derive(Clone, Copy, Debug)]
enum Node {
    /// With the edge through which it enters that edge's polygon.
    Cone(Root, Cone, u32),
    Corner(Root, Turn),
}

#[derive(Clone, Copy, Debug, Default)]
struct Reached {
    search: u32,
    parent: u32,
    so_far: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Query {
    start: Spot,
    goal: Spot,
    scales: Scales,
    /// The last root of the best route so far, with that whole route's weight.
    best: Root,
}

/// The search's working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shortest {
    query: Query,
    /// A lower bound's bits, which sort as it does, and a node.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    nodes: Vec<Node>,
    reached: Vec<Reached>,
    search: u32,
    /// The cones that the last one spread into.
    cones: Vec<(Root, Cone, u32)>,
    lookup: Lookup,
    /// The vertices at which the route turns, from the start on.
    pub(super) turns: Vec<u32>,
}

impl Shortest {
    /// Fills `turns` and gives the nodes visited; `None` when nothing joins the two.
    pub(super) fn run(&mut self, mesh: &NavMesh, start: Place, goal: Place) -> Option<u32> {
        self.turns.clear();
        let [from, to] = mesh.surface.spots(start, goal);
        let visited = if mesh.surface.is_in_sight(from, to) {
            0
        } else if let Some(index) = &mesh.index {
            index.route(from, to, &mut self.lookup, &mut self.turns).map(|()| 0)?
        } else {
            self.begin(mesh, from, to);
            self.search(mesh)?
        };
        self.straighten(mesh, start, goal);
        Some(visited)
    }

    /// Drops the corners that the route only grazes, which one search may list and another not.
    #[inline]
    fn straighten(&mut self, mesh: &NavMesh, start: Place, goal: Place) {
        let at = |&vertex: &u32| mesh.surface.vertices[vertex as usize].at;
        let (mut last, mut kept, graze) = (start.at, 0, mesh.slack / 8.0);
        for index in 0..self.turns.len() {
            let (here, next) =
                (at(&self.turns[index]), self.turns.get(index + 1).map_or(goal.at, at));
            let bend = cross(last, here, next);
            if bend * bend > graze * graze * distance_squared(last, next)
                || doubles_back(last, here, next)
            {
                self.turns[kept] = self.turns[index];
                (last, kept) = (here, kept + 1);
            }
        }
        self.turns.truncate(kept);
    }

    fn begin(&mut self, mesh: &NavMesh, start: Spot, goal: Spot) {
        let surface = &*mesh.surface;
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.reached.clear();
            1
        });
        self.reached.resize(self.reached.len().max(surface.vertices.len()), Reached::default());
        self.open.clear();
        self.nodes.clear();
        self.cones.clear();
        let best = Root { vertex: START, so_far: f64::INFINITY };
        self.query = Query { start, goal, scales: Scales::new(mesh), best };
        let root = Root { vertex: START, so_far: 0.0 };
        for edge in surface.polygons[start.polygon as usize].edges.clone() {
            let [right, left] = surface.ends(edge).map(|end| end.at);
            self.see(mesh, root, start.at, edge);
            let twin = surface.edges[edge as usize].twin;
            if twin != WALL {
                self.cones.push((root, Cone { from: start.at, right, left }, twin));
            }
        }
    }

    fn search(&mut self, mesh: &NavMesh) -> Option<u32> {
        let mut visited = 0;
        loop {
            // A cone with one way on needs no place in the queue.
            while let [(root, cone, edge)] = self.cones[..] {
                self.cones.clear();
                self.spread(mesh, root, &cone, edge);
                visited += 1;
            }
            while let Some((root, cone, edge)) = self.cones.pop() {
                let rest = self.query.bound(&mesh.surface, &cone, edge);
                self.push(root.so_far + rest, Node::Cone(root, cone, edge));
            }
            let best = self.query.best.so_far;
            let Some(Reverse((_, node))) =
                self.open.pop().filter(|Reverse((bound, _))| f64::from_bits(*bound) < best)
            else {
                break;
            };
            match self.nodes[node as usize] {
                Node::Cone(root, cone, edge) => self.cones.push((root, cone, edge)),
                Node::Corner(root, turn) => self.turn_round(mesh, root, turn),
            }
        }
        let back = std::iter::successors(Some(self.query.best.vertex), |&vertex| {
            Some(self.reached.get(vertex as usize)?.parent)
        });
        self.turns.extend(back.take_while(|&vertex| vertex != START));
        self.turns.reverse();
        self.query.best.so_far.is_finite().then_some(visited)
    }

    #[inline]
    fn push(&mut self, bound: f64, node: Node) {
        self.open.push(Reverse((bound.to_bits(), self.nodes.len() as u32)));
        self.nodes.push(node);
    }

    #[inline]
    fn spread(&mut self, mesh: &NavMesh, root: Root, cone: &Cone, edge: u32) {
        let Query { goal, scales, best, .. } = &mut self.query;
        if mesh.surface.edges[edge as usize].polygon == goal.polygon && cone.holds(goal.at) {
            let so_far = root.so_far + scales.weigh(cone.from, goal.at);
            if so_far < best.so_far {
                *best = Root { so_far, ..root };
            }
        }
        let mut cones = std::mem::take(&mut self.cones);
        let see = |edge| self.see(mesh, root, cone.from, edge);
        cone.spread(&mesh.surface, edge, see, |cone, edge| cones.push((root, cone, edge)));
        self.cones = cones;
    }

    /// Notes the way to the vertex at which an edge begins, and queues it if a route can be pulled
    /// tight round it.
    #[inline]
    fn see(&mut self, mesh: &NavMesh, root: Root, from: [f64; 2], edge: u32) {
        let vertex = mesh.surface.edges[edge as usize].vertex;
        let Some(jut) = &mesh.juts[vertex as usize] else { return };
        let at = mesh.surface.vertices[vertex as usize].at;
        let so_far = root.so_far + self.query.scales.weigh(from, at);
        let reached = &mut self.reached[vertex as usize];
        if reached.search != self.search || so_far < reached.so_far {
            *reached = Reached { search: self.search, parent: root.vertex, so_far };
            if let Some(turn) = jut.turn(&mesh.surface, from, edge) {
                let corner = Node::Corner(Root { vertex, so_far }, turn);
                self.push(so_far + distance(at, self.query.goal.at), corner);
            }
        }
    }

    fn turn_round(&mut self, mesh: &NavMesh, root: Root, turn: Turn) {
        let (surface, vertex) = (&*mesh.surface, root.vertex as usize);
        let Reached { parent, so_far, .. } = self.reached[vertex];
        let Some(jut) = mesh.juts[vertex].filter(|_| so_far == root.so_far) else { return };
        let from = surface.vertices.get(parent as usize).map_or(self.query.start.at, |it| it.at);
        let cone = jut.shadow(from, surface.vertices[vertex].at, turn);
        surface.fan(root.vertex).for_each(|edge| self.spread(mesh, root, &cone, edge));
    }
}

impl Query {
    /// The shortest that the rest of a route through the cone's part of an edge could be.
    #[inline]
    fn bound(&self, surface: &Surface, cone: &Cone, edge: u32) -> f64 {
        let [a, b] = surface.ends(edge).map(|end| end.at);
        let (beyond, mut goal) = (cross(a, b, self.goal.at), self.goal.at);
        if beyond < 0.0 {
            // The route must come back across the edge's line, so the goal's mirror image is as far.
            let shift = 2.0 * beyond / distance_squared(a, b);
            goal = [goal[0] + shift * (b[1] - a[1]), goal[1] - shift * (b[0] - a[0])];
        }
        let through = |limit: [f64; 2]| {
            let (of_a, of_b) = (cross(cone.from, limit, a), cross(cone.from, limit, b));
            let at = if of_a == of_b {
                a
            } else {
                between(a, b, (of_a / (of_a - of_b)).clamp(0.0, 1.0))
            };
            distance(cone.from, at) + distance(at, goal)
        };
        match (cross(cone.from, cone.right, goal) < 0.0, cross(cone.from, cone.left, goal) > 0.0) {
            (false, false) => distance(cone.from, goal),
            (true, false) => through(cone.right),
            (false, true) => through(cone.left),
            (true, true) => wits_core::math::min(through(cone.right), through(cone.left)),
        }
    }
}
