//! A slow, obvious search of the visibility graph, which knows only [`NavMesh::polygons`].
//! The benchmark checks routes with it too.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wits_core::Rng;
use wits_core::math::{max, min};
use wits_nav::{MeshPolygon, NavMesh};

/// A point, and a polygon that holds it.
pub type Site = ([f32; 3], usize);

pub struct Brute {
    pub polygons: Vec<MeshPolygon>,
    /// Where a wall begins that does not bend towards the ground.
    corners: Vec<Site>,
    in_sight: Vec<OnceCell<Vec<usize>>>,
    /// In metres: more than the rounding of a corner.
    slack: f64,
}

fn offset(from: [f32; 3], to: [f32; 3]) -> [f64; 2] {
    [0, 2].map(|axis| f64::from(to[axis]) - f64::from(from[axis]))
}

fn length(from: [f32; 3], to: [f32; 3]) -> f64 {
    offset(from, to).iter().map(|along| along * along).sum::<f64>().sqrt()
}

/// Positive where a triangle turns from +X towards +Z.
pub fn area(a: [f32; 3], b: [f32; 3], c: [f32; 3]) -> f64 {
    let (u, v) = (offset(a, b), offset(a, c));
    (u[0] * v[1] - u[1] * v[0]) / 2.0
}

pub fn mix(a: [f32; 3], b: [f32; 3], share: f32) -> [f32; 3] {
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

impl Brute {
    pub fn new(mesh: &NavMesh) -> Self {
        let polygons: Vec<_> = mesh.polygons().collect();
        let mut corners = Vec::new();
        for (index, polygon) in polygons.iter().enumerate() {
            for side in (0..polygon.corners.len()).filter(|&it| polygon.neighbours[it].is_none()) {
                let (at, after) =
                    (polygon.corners[side], polygon.corners[(side + 1) % polygon.corners.len()]);
                let mut round = polygon;
                let before = loop {
                    let count = round.corners.len();
                    let here = round.corners.iter().position(|&it| it == at).expect("it is shared");
                    match round.neighbours[(here + count - 1) % count] {
                        Some(next) => round = &polygons[next],
                        None => break round.corners[(here + count - 1) % count],
                    }
                };
                corners.extend((area(before, at, after) < 1e-4).then_some((at, index)));
            }
        }
        let reach = polygons.iter().flat_map(|it| it.corners.as_flattened());
        let slack = 1e-6 + 3e-7 * f64::from(reach.map(|it| it.abs()).fold(0.0, max));
        Self { in_sight: vec![OnceCell::new(); corners.len()], polygons, corners, slack }
    }

    /// A point on the ground in a triangle of a polygon's fan.
    pub fn site(&self, mesh: &NavMesh, polygon: usize, triangle: usize, rng: &mut Rng) -> Site {
        let corners = &self.polygons[polygon].corners;
        let base = mix(corners[triangle + 1], corners[triangle + 2], rng.between(0.001, 0.999));
        let wanted = mix(corners[0], base, rng.between(0.001, 0.999).sqrt());
        // A polygon's corners do not tell the height of its middle, so walk there from one.
        let hit = mesh.cast(mix(corners[0], wanted, 0.005), wanted).expect("a polygon is ground");
        (hit.point, polygon)
    }

    /// Follows a segment forwards over every side that it touches.
    fn sees(&self, (from, first): Site, (to, last): Site) -> bool {
        let (whole, slack) = (length(from, to), self.slack);
        let way = if whole > 0.0 { offset(from, to).map(|it| it / whole) } else { [1.0, 0.0] };
        let mut met = vec![(first, 0.0)];
        for next in 0.. {
            let Some(&(polygon, so_far)) = met.get(next) else { break };
            if polygon == last {
                return true;
            }
            let MeshPolygon { corners, neighbours, .. } = &self.polygons[polygon];
            for (side, beyond) in neighbours.iter().enumerate() {
                let Some(beyond) = *beyond else { continue };
                let [(a, a_aside), (b, b_aside)] = [side, (side + 1) % corners.len()].map(|end| {
                    let [x, z] = offset(from, corners[end]);
                    (x * way[0] + z * way[1], z * way[0] - x * way[1])
                });
                let (near, far) = match (a_aside.abs() <= slack, b_aside.abs() <= slack) {
                    (true, true) => (min(a, b), max(a, b)),
                    _ if a_aside * b_aside < 0.0 => {
                        let crossing = a + (b - a) * a_aside / (a_aside - b_aside);
                        let ends = [(a, a_aside), (b, b_aside)].into_iter();
                        let touching = ends.filter(|(_, aside)| aside.abs() <= slack);
                        touching.fold((crossing, crossing), |(near, far), (end, _)| {
                            (min(near, end), max(far, end))
                        })
                    }
                    (true, false) => (a, a),
                    (false, true) => (b, b),
                    (false, false) => continue,
                };
                let (entry, play) = (max(near, so_far), 100.0 * slack);
                let is_known = met.iter().any(|&(it, known)| it == beyond && known <= entry);
                if far >= so_far - play && near <= whole + play && !is_known {
                    met.push((beyond, entry));
                }
            }
        }
        false
    }

    fn seen_from(&self, site: Site) -> Vec<usize> {
        let island = |(_, polygon): Site| self.polygons[polygon].island;
        let is_seen = |corner: Site| island(corner) == island(site) && self.sees(site, corner);
        (0..self.corners.len()).filter(|&it| is_seen(self.corners[it])).collect()
    }

    /// The length of the shortest route, by A*.
    pub fn shortest(&self, start: Site, goal: Site) -> Option<f64> {
        let (mut least, mut open) = (vec![f64::INFINITY; self.corners.len()], BinaryHeap::new());
        let (first, mut done) = (self.seen_from(start), vec![false; self.corners.len()]);
        let (mut site, mut so_far, mut seen) = (start, 0.0, &first);
        while !self.sees(site, goal) {
            for &next in seen {
                let total = so_far + length(site.0, self.corners[next].0);
                if total < least[next] {
                    least[next] = total;
                    let bound = total + length(self.corners[next].0, goal.0);
                    open.push(Reverse((bound.to_bits(), next)));
                }
            }
            let Reverse((_, corner)) = std::iter::from_fn(|| open.pop())
                .find(|&Reverse((_, corner))| !std::mem::replace(&mut done[corner], true))?;
            (site, so_far) = (self.corners[corner], least[corner]);
            seen = self.in_sight[corner].get_or_init(|| self.seen_from(site));
        }
        Some(so_far + length(site.0, goal.0))
    }
}
