//! The spatial index: which polygons may lie over each square of the ground plane.

use wits_core::math::{max, min};

use super::surface::Surface;

pub(super) struct Buckets {
    /// The least and the greatest x and z, in units.
    pub bounds: [[f64; 2]; 2],
    per_unit: f64,
    size: [usize; 2],
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// Each polygon's box: its least and greatest x and z in units, and y in metres.
    pub boxes: Vec<([[f64; 2]; 2], [f32; 2])>,
}

impl Buckets {
    pub fn new(surface: &Surface) -> Self {
        let both = |[a, b]: [[f64; 2]; 2], [c, d]: [[f64; 2]; 2]| {
            [[min(a[0], c[0]), min(a[1], c[1])], [max(b[0], d[0]), max(b[1], d[1])]]
        };
        let boxes = surface.polygons.iter().zip(0..).map(|(polygon, index)| {
            let corners = || polygon.edges.clone().map(|edge| surface.ends(edge)[0]);
            let of_corners = || {
                corners().fold([f32::MAX, f32::MIN], |[low, high], it| {
                    [min(low, it.height), max(high, it.height)]
                })
            };
            let heights = surface.floor(index).map_or_else(of_corners, |floor| floor.range);
            (corners().map(|corner| [corner.at; 2]).reduce(both).unwrap_or_default(), heights)
        });
        let boxes: Vec<_> = boxes.collect();
        let bounds @ [low, high] =
            boxes.iter().map(|(plan, _)| *plan).reduce(both).unwrap_or_default();
        let extent = [0, 1].map(|axis| high[axis] - low[axis] + 1.0);

        // About four squares a polygon, or fewer where long slivers would fill too many of them.
        let squares = 4.0 * boxes.len().max(1) as f64;
        let per_unit =
            min((squares / (extent[0] * extent[1])).sqrt(), squares / max(extent[0], extent[1]));
        let mut buckets = Self {
            bounds,
            per_unit: per_unit * 2.0,
            size: [1; 2],
            starts: Vec::new(),
            entries: Vec::new(),
            boxes,
        };
        loop {
            buckets.per_unit /= 2.0;
            buckets.size = extent.map(|side| (side * buckets.per_unit) as usize + 1);
            let count = |(plan, _): &([[f64; 2]; 2], _)| {
                buckets.rows(*plan).map(|row| row.len() as u64).sum::<u64>()
            };
            if buckets.boxes.iter().map(count).sum::<u64>() <= 64 * buckets.boxes.len() as u64 {
                break;
            }
        }
        buckets.fill();
        buckets
    }

    fn fill(&mut self) {
        let mut starts = vec![0; self.size[0] * self.size[1] + 2];
        for (plan, _) in &self.boxes {
            self.rows(*plan).flatten().for_each(|square| starts[square + 2] += 1);
        }
        (1..starts.len()).for_each(|square| starts[square] += starts[square - 1]);
        let mut entries = vec![0; starts[starts.len() - 1] as usize];
        for ((plan, _), polygon) in self.boxes.iter().zip(0..) {
            for square in self.rows(*plan).flatten() {
                entries[starts[square + 1] as usize] = polygon;
                starts[square + 1] += 1;
            }
        }
        (self.starts, self.entries) = (starts, entries);
    }

    #[inline]
    fn rows(&self, plan: [[f64; 2]; 2]) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let square = |at: [f64; 2]| {
            [0, 1].map(|axis| {
                (((at[axis] - self.bounds[0][axis]) * self.per_unit) as usize)
                    .min(self.size[axis] - 1)
            })
        };
        let ([low, high], width) = (plan.map(square), self.size[0]);
        (low[1]..high[1] + 1).map(move |row| row * width + low[0]..row * width + high[0] + 1)
    }

    /// The polygons whose boxes come within `reach` units of a place, and between two heights.
    /// One may come up more than once.
    #[inline]
    pub fn near(
        &self,
        at: [f64; 2],
        reach: f64,
        [lowest, highest]: [f32; 2],
    ) -> impl Iterator<Item = u32> {
        let plan @ [from, to] = [-reach, reach].map(|offset| at.map(|along| along + offset));
        let entries = self.rows(plan).flat_map(|row| {
            &self.entries[self.starts[row.start] as usize..self.starts[row.end] as usize]
        });
        entries.copied().filter(move |&polygon| {
            let ([low, high], [bottom, top]) = self.boxes[polygon as usize];
            (low[0] <= to[0])
                & (low[1] <= to[1])
                & (high[0] >= from[0])
                & (high[1] >= from[1])
                & (bottom <= highest)
                & (top >= lowest)
        })
    }
}
