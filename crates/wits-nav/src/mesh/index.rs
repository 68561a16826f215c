//! The index of a static mesh, with which a route is looked up and not searched for.
//!
//! Each polygon lists the cones that corners cast into it, so a scan finds the corners that a route
//! from a place can turn at first. [Hub labels](super::hubs) give the way between any two corners.

use std::sync::Arc;

use super::NavMesh;
use super::cone::{Cone, Spot, Turn};
use super::hubs::{Exit, Graph, Hubs, Leg, Meetings};
use super::shortest::Scales;

/// The most cones and legs, together.
const MAX_SIGHTS: usize = 1 << 23;

pub(super) struct Index {
    scales: Scales,
    /// Where each polygon's views begin.
    starts: Vec<u32>,
    views: Vec<View>,
    hubs: Hubs,
}

/// A corner's cone, in whole units.
#[derive(Clone, Copy)]
struct View {
    corner: [i32; 2],
    /// Directions from the corner.
    right: [i32; 2],
    left: [i32; 2],
    /// The way on for a route that comes out of the cone.
    exit: Exit,
}

/// A lookup's working memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    in_sight: Vec<u32>,
    /// For each end, the corners in sight and their distances.
    exits: [Vec<(Exit, f64)>; 2],
    meetings: Meetings,
}

impl NavMesh {
    /// Prepares a mesh that seldom changes for faster routes, and returns
    /// [`is_indexed`](Self::is_indexed). Routes stay the same, and take no nodes.
    ///
    /// Clones share the index. It is no part of the revision or of the file, and a mesh that is
    /// baked again has none. It serves the exactly shortest routes only.
    ///
    /// Nothing is built where corners have over 2²³ views of polygons and of each other, or need
    /// over 2²⁴ labels. That keeps an index under 600 MB.
    pub fn build_index(&mut self) -> bool {
        if !self.is_indexed() {
            self.index = Index::new(self).map(Arc::new);
        }
        self.is_indexed()
    }

    /// Whether the mesh has an index.
    pub fn is_indexed(&self) -> bool {
        self.index.is_some()
    }
}

impl Index {
    fn new(mesh: &NavMesh) -> Option<Self> {
        let (surface, scales) = (&*mesh.surface, Scales::new(mesh));
        let (mut views, mut cones, mut sights) =
            (vec![Vec::new(); surface.polygons.len()], Vec::new(), 0);
        let corners = (0..).zip(&*mesh.juts).filter_map(|(vertex, jut)| Some((vertex, (*jut)?)));
        let mut graph = Graph {
            surface,
            corners: corners.clone().map(|(vertex, _)| vertex).collect(),
            legs: vec![Vec::new(); 2 * surface.vertices.len()],
        };
        for ((vertex, jut), turn) in corners.flat_map(|it| [(it, Turn::Right), (it, Turn::Left)]) {
            let (from, exit) = (surface.vertices[vertex as usize].at, Exit::new(vertex, turn));
            let legs = &mut graph.legs[exit.index()];
            cones.extend(surface.fan(vertex).map(|edge| (jut.widest_shadow(from, turn), edge)));
            while let Some((cone, edge)) = cones.pop() {
                let polygon = surface.edges[edge as usize].polygon;
                views[polygon as usize].push(View::new(&cone, exit.opposite()));
                sights += 1;
                let see = |edge: u32| {
                    let seen = surface.edges[edge as usize].vertex;
                    let jut = mesh.juts[seen as usize].as_ref();
                    if let Some(turn) = jut.and_then(|jut| jut.turn(surface, from, edge)) {
                        let weight = scales.weigh(from, surface.vertices[seen as usize].at);
                        legs.push(Leg { onward: Exit::new(seen, turn), weight });
                    }
                };
                cone.spread(surface, edge, see, |cone, edge| cones.push((cone, edge)));
            }
            sights += legs.len();
            if sights > MAX_SIGHTS {
                return None;
            }
        }
        let hubs = Hubs::new(&graph)?;
        Some(Self { scales, starts: super::hubs::starts(&views), views: views.concat(), hubs })
    }

    /// Fills `turns` with the route between two spots that are not in sight of each other.
    #[inline]
    pub fn route(
        &self,
        start: Spot,
        goal: Spot,
        Lookup { in_sight, exits, meetings }: &mut Lookup,
        turns: &mut Vec<u32>,
    ) -> Option<()> {
        for (Spot { polygon, at }, exits) in [start, goal].into_iter().zip(&mut *exits) {
            let [first, end] = [0, 1].map(|next| self.starts[polygon as usize + next] as usize);
            let (views, mut count) = (&self.views[first..end], 0);
            in_sight.resize(in_sight.len().max(views.len()), 0);
            // No branch, since no pattern tells which cones hold a place.
            for (view, index) in views.iter().zip(0..) {
                in_sight[count] = index;
                count += usize::from(view.holds(at));
            }
            let seen = in_sight[..count].iter().map(|&index| &views[index as usize]);
            exits.clear();
            exits.extend(seen.map(|it| (it.exit, self.scales.weigh(at, it.corner.map(f64::from)))));
        }
        self.hubs.route(exits, meetings, turns)
    }
}

impl View {
    fn new(cone: &Cone, exit: Exit) -> Self {
        let [right, left] = [cone.right, cone.left]
            .map(|to| [0, 1].map(|axis| (to[axis] - cone.from[axis]) as i32));
        Self { corner: cone.from.map(|along| along as i32), right, left, exit }
    }

    /// As [`Cone::holds`], to the bit.
    #[inline]
    fn holds(&self, at: [f64; 2]) -> bool {
        let [x, z] = [0, 1].map(|axis| at[axis] - f64::from(self.corner[axis]));
        let [right, left] = [self.right, self.left].map(|way| way.map(f64::from));
        (right[0] * z >= right[1] * x) & (left[0] * z <= left[1] * x)
    }
}
