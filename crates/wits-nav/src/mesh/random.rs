//! A random reachable place.

use smallvec::SmallVec;
use wits_core::Rng;

use super::NavMesh;
use super::place::{Place, between};
use super::surface::cross;

/// Throws into the ground near the centre before it gives up and gives the centre.
const THROWS: usize = 256;
/// A throw aims at one of this many floors, so that ground over other ground gets its full share.
const FLOORS: usize = 4;

impl NavMesh {
    /// Evenly over the ground that the centre leads to and that is within `radius` metres of it.
    pub(super) fn random_near(&self, centre: Place, radius: f32, rng: &mut Rng) -> [f32; 3] {
        let surface = &*self.surface;
        let (reach, y) = (f64::from(radius) / surface.unit, centre.point[1]);
        let island = surface.polygons[centre.polygon as usize].island;
        let is_near = |point: &[f32; 3]| {
            (0..3).map(|axis| point[axis] - centre.point[axis]).map(|d| d * d).sum::<f32>()
                <= radius * radius
        };
        let nearby = |at, reach| {
            let polygons = self.buckets.near(at, reach, [y - radius, y + radius]);
            polygons.filter(|&polygon| self.reaches(centre.polygon, polygon))
        };
        // Throwing into the circle is quick where the ground fills a fair part of it.
        let is_local =
            4.0 * f64::from(radius) * f64::from(radius) < 8.0 * surface.islands[island as usize];
        for _ in 0..if is_local { THROWS } else { 0 } {
            let at = centre.at.map(|along| along + reach * (2.0 * rng.unit() - 1.0));
            let under =
                nearby(at, 0.0).filter(|&polygon| surface.nearest_in(polygon, at, 0.0).is_some());
            let points = under.map(|polygon| self.place_in(polygon, at).point).filter(is_near);
            let points = SmallVec::<[_; FLOORS]>::from_iter(points);
            if let Some(&point) = points.get(rng.below(points.len().max(FLOORS))) {
                return point;
            }
        }
        let mut polygons: Vec<u32> = nearby(centre.at, reach).collect();
        polygons.sort_unstable();
        polygons.dedup();
        let mut total = 0.0;
        let fans = polygons.iter().flat_map(|&polygon| {
            let edges = surface.polygons[polygon as usize].edges.clone();
            let apex = surface.ends(edges.start)[0].at;
            edges.map(move |edge| {
                (polygon, [apex, surface.ends(edge)[0].at, surface.ends(edge)[1].at])
            })
        });
        let triangles: Vec<_> = fans
            .map(|(polygon, [a, b, c])| {
                total += cross(a, b, c);
                (total, polygon, [a, b, c])
            })
            .collect();
        let throw = |_| {
            let share = rng.unit() * total;
            let &(_, polygon, [a, b, c]) =
                triangles.get(triangles.partition_point(|(so_far, ..)| *so_far <= share))?;
            Some(
                self.place_in(polygon, between(a, between(b, c, rng.unit()), rng.unit().sqrt()))
                    .point,
            )
        };
        (0..THROWS).filter_map(throw).find(is_near).unwrap_or(centre.point)
    }
}
