//! Cones of sight that spread from polygon to polygon, and the corners that cast them.
//!
//! A cone is bounded by the directions of two vertices, not by points on an edge, so from a corner
//! every test of a side is exact.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

use super::place::{Place, between};
use super::surface::{Surface, WALL, cross};

/// A vertex at which a wall juts into the ground, so that a shortest route may turn there.
#[derive(Clone, Copy)]
pub(super) struct Jut {
    /// The vertices before and after it along the wall.
    before: [f64; 2],
    after: [f64; 2],
}

/// The way in which a route bends round a corner. Left is from +X towards +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Turn {
    #[default]
    Right,
    Left,
}

/// By vertex.
pub(super) fn juts(surface: &Surface) -> Vec<Option<Jut>> {
    let mut juts = vec![None; surface.vertices.len()];
    for (edge, index) in surface.edges.iter().zip(0..).filter(|(edge, _)| edge.twin == WALL) {
        let [before, corner] = surface.ends(index);
        let (before, at, after) = (before.at, corner.at, surface.ends(corner.edge)[1].at);
        let turn = cross(before, at, after);
        if turn < 0.0 || turn == 0.0 && doubles_back(before, at, after) {
            juts[surface.edges[edge.next as usize].vertex as usize] = Some(Jut { before, after });
        }
    }
    juts
}

/// Whether a way through three places bends by more than a right angle.
#[inline]
pub(super) fn doubles_back(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> bool {
    (a[0] - b[0]) * (c[0] - b[0]) + (a[1] - b[1]) * (c[1] - b[1]) > 0.0
}

impl Jut {
    /// How a route from a place is pulled tight round the corner, if it can be. `edge` begins at
    /// the corner, in the polygon that the route comes through.
    #[inline]
    pub fn turn(&self, surface: &Surface, from: [f64; 2], edge: u32) -> Option<Turn> {
        let corner = surface.vertices[surface.edges[edge as usize].vertex as usize];
        match (cross(from, corner.at, self.before), cross(from, corner.at, self.after)) {
            (..=0.0, ..0.0) => Some(Turn::Right),
            (before, 0.0..) if before > 0.0 => Some(Turn::Left),
            // Along a wall with no thickness, only the polygon tells which face the route is on.
            (0.0, 0.0) if doubles_back(from, corner.at, self.after) => {
                Some(if edge == corner.edge { Turn::Left } else { Turn::Right })
            }
            _ => None,
        }
    }

    /// What the corner hides from a place: from the wall round to straight on.
    #[inline]
    pub fn shadow(&self, from: [f64; 2], corner: [f64; 2], turn: Turn) -> Cone {
        let onward = between(from, corner, 2.0);
        match turn {
            Turn::Right => Cone { from: corner, right: self.after, left: onward },
            Turn::Left => Cone { from: corner, right: onward, left: self.before },
        }
    }

    /// Every way in which a route can leave after a turn.
    pub fn widest_shadow(&self, corner: [f64; 2], turn: Turn) -> Cone {
        self.shadow(if turn == Turn::Right { self.before } else { self.after }, corner, turn)
    }
}

/// What is seen from a place, from the direction of `right` round to that of `left`: 180° at most.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    pub from: [f64; 2],
    pub right: [f64; 2],
    pub left: [f64; 2],
}

impl Cone {
    #[inline]
    fn sides(&self, at: [f64; 2]) -> (f64, f64) {
        (cross(self.from, self.right, at), cross(self.from, self.left, at))
    }

    #[inline]
    pub fn holds(&self, at: [f64; 2]) -> bool {
        let (of_right, of_left) = self.sides(at);
        (of_right >= 0.0) & (of_left <= 0.0)
    }

    /// Looks across the polygon of `first`: an edge that the cone enters by, or one that begins at
    /// its root. `see` gets each edge that begins at a vertex newly in sight, and `leave` each
    /// narrowed cone with the edge by which it enters the next polygon.
    #[inline]
    pub fn spread(
        &self,
        surface: &Surface,
        first: u32,
        mut see: impl FnMut(u32),
        mut leave: impl FnMut(Cone, u32),
    ) {
        let mut index = surface.edges[first as usize].next;
        let mut edge = &surface.edges[index as usize];
        let mut a = surface.vertices[edge.vertex as usize].at;
        let mut of_a = self.sides(a);
        // A cone that enters by an edge has seen that edge's ends already.
        let mut is_new =
            surface.vertices[surface.edges[first as usize].vertex as usize].at == self.from;
        loop {
            if is_new && of_a.0 >= 0.0 && of_a.1 <= 0.0 {
                see(index);
            }
            let next = &surface.edges[edge.next as usize];
            let b = surface.vertices[next.vertex as usize].at;
            let of_b = self.sides(b);
            // Round a corner an edge may span nearly 180°, so each end is held to both bounds.
            let (a_is_in, b_is_in) = (of_a.0 >= 0.0 && of_a.1 < 0.0, of_b.0 > 0.0 && of_b.1 <= 0.0);
            if edge.twin != WALL
                && (a_is_in || of_a.0 <= 0.0 && of_b.0 > 0.0)
                && cross(self.from, a, b) > 0.0
            {
                let (right, left) =
                    (if a_is_in { a } else { self.right }, if b_is_in { b } else { self.left });
                leave(Cone { from: self.from, right, left }, edge.twin);
            }
            if edge.next == first {
                return;
            }
            (index, edge, a, of_a, is_new) = (edge.next, next, b, of_b, true);
        }
    }
}

/// One end of a route, a hair inside its polygon, so that it lies on no edge and no vertex.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub polygon: u32,
    pub at: [f64; 2],
}

impl Surface {
    /// The start and the goal. They move by unlike shares in lopsided directions: in line with a
    /// corner, rounding could lose the goal between the cone that passes it and its shadow.
    #[inline]
    pub(super) fn spots(&self, start: Place, goal: Place) -> [Spot; 2] {
        [(start, 1e-6), (goal, 1e-6 * FRAC_1_SQRT_2)].map(|(Place { polygon, at, .. }, hair)| {
            let edges = &self.polygons[polygon as usize].edges;
            let (mut sum, mut total, mut weight) = ([0.0; 2], 0.0, 1.0);
            for edge in &self.edges[edges.start as usize..edges.end as usize] {
                let [x, z] = self.vertices[edge.vertex as usize].at;
                (sum, total) = ([sum[0] + x * weight, sum[1] + z * weight], total + weight);
                weight += LN_2;
            }
            Spot { polygon, at: between(at, sum.map(|sum| sum / total), hair) }
        })
    }

    /// The edges that begin at a vertex on a wall.
    #[inline]
    pub(super) fn fan(&self, vertex: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.vertices[vertex as usize].edge), |&edge| {
            let edges = &self.polygons[self.edges[edge as usize].polygon as usize].edges;
            let previous = if edge == edges.start { edges.end } else { edge } - 1;
            Some(self.edges[previous as usize].twin).filter(|&twin| twin != WALL)
        })
    }

    /// Whether a straight line joins two spots. One that grazes a corner may count as blocked.
    #[inline]
    pub(super) fn is_in_sight(&self, start: Spot, goal: Spot) -> bool {
        let is_left =
            |vertex: u32| cross(start.at, goal.at, self.vertices[vertex as usize].at) > 0.0;
        let mut polygon = start.polygon;
        // A line meets no polygon twice; the count only guards against rounding.
        for _ in 0..self.polygons.len() {
            if polygon == goal.polygon {
                return true;
            }
            let edges = &self.polygons[polygon as usize].edges;
            let edges = &self.edges[edges.start as usize..edges.end as usize];
            let (mut exit, mut b_is_left) = (WALL, is_left(edges[0].vertex));
            for edge in edges.iter().rev() {
                let a_is_left = is_left(edge.vertex);
                exit = if b_is_left & !a_is_left { edge.twin } else { exit };
                b_is_left = a_is_left;
            }
            let Some(entry) = self.edges.get(exit as usize) else { break };
            polygon = entry.polygon;
        }
        false
    }
}
