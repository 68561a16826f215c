//! Lays a route's straight legs on the ground.

use super::NavMesh;
use super::place::{Place, between, distance};
use super::ray::Entry;
use super::surface::{Surface, cross};
use crate::Route;

/// The share of the tolerance that samples may use up. The rest is for the ground between them.
const AT_SAMPLES: f64 = 0.75;

/// A stretch whose middle is off its chord by more than this share of the tolerance is halved. It
/// is half of what is left, since a jump at the end of a stretch shows only by half in the middle.
const AT_MIDDLES: f64 = (1.0 - AT_SAMPLES) / 2.0;
/// The most halvings, which narrow a jump down to a thousandth of a cell.
const HALVINGS: u8 = 10;

/// Working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drape {
    /// That of the last query, which may yet be resumed.
    pub(super) tolerance: Option<f32>,
    turns: Vec<[f32; 3]>,
    entries: Vec<Entry>,
    /// A leg's profile: shares of its length, in rising order, and the heights there.
    samples: Vec<[f64; 2]>,
    /// The samples that are kept but not yet written, from the last.
    waiting: Vec<usize>,
}

impl NavMesh {
    /// Adds points to a route, until it is nowhere more than the tolerance from the ground's height.
    pub(super) fn drape(&self, route: &mut Route, drape: &mut Drape) {
        let Some(tolerance) = drape.tolerance.map(|it| if it > 0.01 { it } else { 0.01 }) else {
            return;
        };
        if self.bounds.max[1] - self.bounds.min[1] <= tolerance || route.points.len() < 2 {
            return;
        }
        drape.turns.clear();
        drape.turns.append(&mut route.points);
        route.points.push(drape.turns[0]);
        let (mut place, mut links) = (None, route.links.iter_mut().peekable());
        for leg in 1..drape.turns.len() {
            let (a, b) = (drape.turns[leg - 1], drape.turns[leg]);
            if let Some(link) = links.next_if(|link| link.point as usize == leg - 1) {
                (link.point, place) = (route.points.len() as u32 - 1, None);
            } else {
                let start = place.or_else(|| self.locate(a));
                place = start.and_then(|start| {
                    self.profile(start, [a, b], f64::from(tolerance) * AT_MIDDLES, drape)
                });
            }
            if place.is_some() {
                drape.simplify([a, b], f64::from(tolerance) * AT_SAMPLES, &mut route.points);
            }
            route.points.push(b);
        }
    }

    /// Samples the ground under a leg, and gives its end. `None` when it cannot be walked.
    fn profile(
        &self,
        start: Place,
        [a, b]: [[f32; 3]; 2],
        bulge: f64,
        drape: &mut Drape,
    ) -> Option<Place> {
        let (Drape { entries, samples, .. }, to) = (drape, self.in_units(b)?);
        let length = Some(distance(start.at, to)).filter(|length| *length > 0.0)?;
        entries.clear();
        entries.push(Entry { polygon: start.polygon, from: 0, along: 0.0 });
        let (end, None) = self.trace_with(start, to, |entry| entries.push(entry)) else {
            return None;
        };
        // From the end backwards, since each polygon knows only the one before it.
        samples.clear();
        samples.push([1.0, b[1].into()]);
        let (mut index, mut far) = (entries.iter().position(|it| it.polygon == end.polygon)?, 1.0);
        loop {
            let Entry { polygon, from, along } = entries[index];
            let near = (along / length).clamp(0.0, far);
            if near < far {
                self.surface.sample(polygon, [start.at, to], [near, far], bulge, samples);
            }
            if index == 0 {
                break;
            }
            (index, far) = (from as usize, near);
        }
        samples.push([0.0, a[1].into()]);
        samples.reverse();
        Some(end)
    }
}

impl Surface {
    /// Adds the heights along a part of a leg in one polygon, from the far end: at both ends, and
    /// wherever the slope can change.
    fn sample(
        &self,
        polygon: u32,
        [a, b]: [[f64; 2]; 2],
        [near, far]: [f64; 2],
        bulge: f64,
        samples: &mut Vec<[f64; 2]>,
    ) {
        let sample = |share| [share, self.height(polygon, between(a, b, share)).into()];
        samples.push(sample(far));
        match self.floor(polygon) {
            Some(floor) if floor.heights.is_empty() => {}
            // Heights are blended between the cells' centres, so they bend on the lines through
            // those, and can bulge between two lines.
            Some(floor) => {
                let sample = |share| [share, floor.height(between(a, b, share)).into()];
                let (end, mut last) = (between(a, b, far), far);
                let steps = [0, 1].map(|axis| 1.0 / (b[axis] - a[axis]).abs());
                let mut lines = [0, 1].map(|axis| {
                    let past = (end[axis] - 0.5) * (b[axis] - a[axis]).signum();
                    far - (past - past.ceil() + 1.0) * steps[axis]
                });
                while last > near {
                    let axis = usize::from(lines[1] > lines[0]);
                    let share = wits_core::math::max(lines[axis], near);
                    refine(sample(share), &sample, bulge, HALVINGS, samples);
                    (last, lines[axis]) = (share, share - steps[axis]);
                }
                return;
            }
            // The polygon is a fan of flat triangles round its first corner.
            None => {
                let (edges, first) = (self.polygons[polygon as usize].edges.clone(), samples.len());
                let apex = self.ends(edges.start)[0].at;
                let crossings = edges.skip(2).map(|edge| {
                    let [at_a, at_b] = [a, b].map(|end| cross(apex, self.ends(edge)[0].at, end));
                    at_a / (at_a - at_b)
                });
                samples.extend(crossings.filter(|share| (near..far).contains(share)).map(sample));
                samples[first..].sort_unstable_by(|a, b| b[0].total_cmp(&a[0]));
            }
        }
        samples.push(sample(near));
    }
}

/// Adds a sample, and before it those that the ground needs since the last one.
fn refine(
    next: [f64; 2],
    sample: &impl Fn(f64) -> [f64; 2],
    bulge: f64,
    halvings: u8,
    samples: &mut Vec<[f64; 2]>,
) {
    let chord = between(samples[samples.len() - 1], next, 0.5);
    let middle = sample(chord[0]);
    if halvings > 0 && (middle[1] - chord[1]).abs() > bulge {
        refine(middle, sample, bulge, halvings - 1, samples);
        refine(next, sample, bulge, halvings - 1, samples);
    } else {
        samples.push(next);
    }
}

impl Drape {
    /// Douglas and Peucker's simplification, by height. Writes the points between a leg's ends.
    fn simplify(&mut self, [a, b]: [[f32; 3]; 2], tolerance: f64, points: &mut Vec<[f32; 3]>) {
        let mut first = 0;
        self.waiting.push(self.samples.len() - 1);
        while let Some(&last) = self.waiting.last() {
            let (from, to) = (self.samples[first], self.samples[last]);
            let slope = if to[0] > from[0] { (to[1] - from[1]) / (to[0] - from[0]) } else { 0.0 };
            let mut worst = (tolerance, None);
            for (index, [share, height]) in (first + 1..).zip(&self.samples[first + 1..last]) {
                let error = (from[1] + slope * (share - from[0]) - height).abs();
                if error > worst.0 {
                    worst = (error, Some(index));
                }
            }
            if let (_, Some(index)) = worst {
                self.waiting.push(index);
                continue;
            }
            self.waiting.pop();
            first = last;
            let [x, z] = between([a[0], a[2]].map(f64::from), [b[0], b[2]].map(f64::from), to[0]);
            let point = [x, to[1], z].map(|along| along as f32);
            if !self.waiting.is_empty() && point != b && points.last() != Some(&point) {
                points.push(point);
            }
        }
    }
}
