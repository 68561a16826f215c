//! The exactly shortest route: Polyanya (Cui, Harabor and Grastien, 2017), with two changes.
//!
//! A node is a cone of sight from a root through an edge. It is bounded by the directions of two
//! vertices, not by points on the edge, so from a corner every test of a side is exact. And a
//! corner that a cone sees is queued as a node itself and turned round once, as in a search of
//! the visibility graph, so no cone ever has its root on its own edge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::place::{Place, between, distance};
use super::surface::{Surface, WALL, cross};

/// In place of a vertex: the start.
const START: u32 = u32::MAX;

/// A vertex at which a wall juts into the ground, so that a shortest route may turn there.
#[derive(Clone, Copy)]
pub(super) struct Jut {
    /// The vertices before and after it along the wall.
    before: [f64; 2],
    after: [f64; 2],
}

/// By vertex.
pub(super) fn juts(surface: &Surface) -> Vec<Option<Jut>> {
    let mut juts = vec![None; surface.vertices.len()];
    for (edge, index) in surface.edges.iter().zip(0..).filter(|(edge, _)| edge.twin == WALL) {
        let [before, corner] = surface.ends(index);
        let (before, at, after) = (before.at, corner.at, surface.ends(corner.edge)[1].at);
        let is_tip = (before[0] - at[0]) * (after[0] - at[0])
            + (before[1] - at[1]) * (after[1] - at[1])
            > 0.0;
        let turn = cross(before, at, after);
        if turn < 0.0 || turn == 0.0 && is_tip {
            juts[surface.edges[edge.next as usize].vertex as usize] = Some(Jut { before, after });
        }
    }
    juts
}

/// What is seen from a root, from the direction of `right` round to that of `left`: under 180°.
#[derive(Clone, Copy, Debug)]
struct Cone {
    root: u32,
    from: [f64; 2],
    /// The length of the route to the root.
    so_far: f64,
    right: [f64; 2],
    left: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
enum Node {
    /// A cone, and the edge through which it enters that edge's polygon.
    Cone(Cone, u32),
    /// A vertex, and the length of the route to it.
    Corner(u32, f64),
}

#[derive(Clone, Copy, Debug, Default)]
struct Reached {
    search: u32,
    parent: u32,
    so_far: f64,
}

/// The search's working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shortest {
    /// A lower bound's bits, which sort as it does, and a node.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    nodes: Vec<Node>,
    reached: Vec<Reached>,
    search: u32,
    /// The cones that the last one spread into.
    cones: Vec<(Cone, u32)>,
    /// The vertices at which the route turns, from the start on.
    pub(super) turns: Vec<u32>,
}

struct Query<'a> {
    surface: &'a Surface,
    juts: &'a [Option<Jut>],
    start: [f64; 2],
    goal: [f64; 2],
    goal_polygon: u32,
    /// The shortest route so far: its length and its last root.
    best: (f64, u32),
}

impl Shortest {
    /// Fills `turns` and gives the nodes visited; `None` when nothing joins the two.
    pub(super) fn run(
        &mut self,
        surface: &Surface,
        juts: &[Option<Jut>],
        start: Place,
        goal: Place,
    ) -> Option<u32> {
        self.begin(surface);
        if start.polygon == goal.polygon {
            return Some(0);
        }
        let (from, to) = (within(surface, start), within(surface, goal));
        let mut query = Query {
            surface,
            juts,
            start: from,
            goal: to,
            goal_polygon: goal.polygon,
            best: (f64::INFINITY, START),
        };
        for edge in surface.polygons[start.polygon as usize].edges.clone() {
            let [right, left] = surface.ends(edge).map(|end| end.at);
            let cone = Cone { root: START, from, so_far: 0.0, right, left };
            self.see(&query, &cone, surface.edges[edge as usize].vertex);
            self.cones
                .extend(surface.beyond(edge).map(|_| (cone, surface.edges[edge as usize].twin)));
        }

        let mut visited = 0;
        loop {
            // A cone with one way on needs no place in the queue.
            while let [(cone, edge)] = self.cones[..] {
                self.cones.clear();
                self.spread(&mut query, &cone, edge, false);
                visited += 1;
            }
            while let Some((cone, edge)) = self.cones.pop() {
                self.push(query.bound(&cone, edge), Node::Cone(cone, edge));
            }
            let Some(Reverse((_, node))) =
                self.open.pop().filter(|Reverse((bound, _))| f64::from_bits(*bound) < query.best.0)
            else {
                break;
            };
            match self.nodes[node as usize] {
                Node::Cone(cone, edge) => self.cones.push((cone, edge)),
                Node::Corner(vertex, so_far) if so_far == self.reached[vertex as usize].so_far => {
                    self.turn_round(&mut query, vertex)
                }
                Node::Corner(..) => {}
            }
        }
        let back = std::iter::successors(Some(query.best.1), |&vertex| {
            Some(self.reached.get(vertex as usize)?.parent)
        });
        self.turns.extend(back.take_while(|&vertex| vertex != START));
        self.turns.reverse();
        query.best.0.is_finite().then_some(visited)
    }

    fn begin(&mut self, surface: &Surface) {
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.reached.clear();
            1
        });
        self.reached.resize(self.reached.len().max(surface.vertices.len()), Reached::default());
        self.open.clear();
        self.nodes.clear();
        self.turns.clear();
    }

    #[inline]
    fn push(&mut self, bound: f64, node: Node) {
        self.open.push(Reverse((bound.to_bits(), self.nodes.len() as u32)));
        self.nodes.push(node);
    }

    /// Looks across the polygon of an edge: one that the cone enters by, or one that begins at its root.
    #[inline]
    fn spread(&mut self, query: &mut Query, cone: &Cone, first: u32, is_at_root: bool) {
        let surface = query.surface;
        let sides =
            |at: [f64; 2]| (cross(cone.from, cone.right, at), cross(cone.from, cone.left, at));
        if surface.edges[first as usize].polygon == query.goal_polygon
            && let (0.0.., ..=0.0) = sides(query.goal)
            && cone.so_far + distance(cone.from, query.goal) < query.best.0
        {
            query.best = (cone.so_far + distance(cone.from, query.goal), cone.root);
        }
        let mut edge = &surface.edges[surface.edges[first as usize].next as usize];
        let mut a = surface.vertices[edge.vertex as usize].at;
        let mut of_a = sides(a);
        // A cone that enters by an edge has seen that edge's ends already.
        let mut is_new = is_at_root;
        loop {
            if is_new && of_a.0 >= 0.0 && of_a.1 <= 0.0 {
                self.see(query, cone, edge.vertex);
            }
            let next = &surface.edges[edge.next as usize];
            let b = surface.vertices[next.vertex as usize].at;
            let of_b = sides(b);
            // Round a corner an edge may span nearly 180°, so each end is held to both bounds.
            let (a_is_in, b_is_in) = (of_a.0 >= 0.0 && of_a.1 < 0.0, of_b.0 > 0.0 && of_b.1 <= 0.0);
            if edge.twin != WALL
                && (a_is_in || of_a.0 <= 0.0 && of_b.0 > 0.0)
                && cross(cone.from, a, b) > 0.0
            {
                let (right, left) =
                    (if a_is_in { a } else { cone.right }, if b_is_in { b } else { cone.left });
                self.cones.push((Cone { right, left, ..*cone }, edge.twin));
            }
            if edge.next == first {
                return;
            }
            (edge, a, of_a, is_new) = (next, b, of_b, true);
        }
    }

    /// Notes the way to a vertex in sight, and queues it if a route can be pulled tight round it.
    #[inline]
    fn see(&mut self, query: &Query, cone: &Cone, vertex: u32) {
        let Some(jut) = &query.juts[vertex as usize] else { return };
        let at = query.surface.vertices[vertex as usize].at;
        let (so_far, reached) =
            (cone.so_far + distance(cone.from, at), &mut self.reached[vertex as usize]);
        if reached.search != self.search || so_far < reached.so_far {
            *reached = Reached { search: self.search, parent: cone.root, so_far };
            if jut.shadow(cone.from, at).is_some() {
                self.push(so_far + distance(at, query.goal), Node::Corner(vertex, so_far));
            }
        }
    }

    fn turn_round(&mut self, query: &mut Query, vertex: u32) {
        let (surface, Reached { parent, so_far, .. }) =
            (query.surface, self.reached[vertex as usize]);
        let came_from =
            surface.vertices.get(parent as usize).map_or(query.start, |parent| parent.at);
        let corner = surface.vertices[vertex as usize];
        let Some([right, left]) =
            query.juts[vertex as usize].and_then(|jut| jut.shadow(came_from, corner.at))
        else {
            return;
        };
        let (cone, mut edge) =
            (Cone { root: vertex, from: corner.at, so_far, right, left }, corner.edge);
        while edge != WALL {
            self.spread(query, &cone, edge, true);
            let edges = &surface.polygons[surface.edges[edge as usize].polygon as usize].edges;
            edge = surface.edges
                [if edge == edges.start { edges.end - 1 } else { edge - 1 } as usize]
                .twin;
        }
    }
}

impl Jut {
    /// The right and left bounds of what the corner hides from a place: from the wall to straight on.
    #[inline]
    pub fn shadow(&self, from: [f64; 2], corner: [f64; 2]) -> Option<[[f64; 2]; 2]> {
        let onward = between(from, corner, 2.0);
        match (cross(from, corner, self.before), cross(from, corner, self.after)) {
            (..=0.0, ..0.0) => Some([self.after, onward]),
            (before, 0.0..) if before > 0.0 => Some([onward, self.before]),
            _ => None,
        }
    }
}

impl Query<'_> {
    /// The shortest that a route through the cone's part of an edge could be.
    #[inline]
    fn bound(&self, cone: &Cone, edge: u32) -> f64 {
        let [a, b] = self.surface.ends(edge).map(|end| end.at);
        let (beyond, mut goal) = (cross(a, b, self.goal), self.goal);
        if beyond < 0.0 {
            // The route must come back across the edge's line, so the goal's mirror image is as far.
            let shift = 2.0 * beyond / super::place::distance_squared(a, b);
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
        let rest = match (
            cross(cone.from, cone.right, goal) < 0.0,
            cross(cone.from, cone.left, goal) > 0.0,
        ) {
            (false, false) => distance(cone.from, goal),
            (true, false) => through(cone.right),
            (false, true) => through(cone.left),
            (true, true) => wits_core::math::min(through(cone.right), through(cone.left)),
        };
        cone.so_far + rest
    }
}

/// A hair inside the place's polygon, so that it lies on no edge and no vertex.
pub(super) fn within(surface: &Surface, place: Place) -> [f64; 2] {
    let edges = surface.polygons[place.polygon as usize].edges.clone();
    let count = edges.len() as f64;
    let sum = edges
        .map(|edge| surface.ends(edge)[0].at)
        .fold([0.0; 2], |sum, at| [sum[0] + at[0], sum[1] + at[1]]);
    between(place.at, sum.map(|sum| sum / count), 1e-6)
}
