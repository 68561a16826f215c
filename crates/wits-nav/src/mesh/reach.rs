//! Which polygons lead to which, under a filter and over links, answered without a search.

use std::sync::Arc;

use super::access::Hop;
use super::sets::Sets;
use super::surface::Surface;
use super::{Area, Filter};

/// The connected stretches of one area. A filter allows or forbids each as a whole, so a change of
/// filter need not look at polygons.
pub(super) struct Zones {
    of_polygon: Vec<u32>,
    /// Each one's area and island.
    pub kinds: Vec<(Area, u32)>,
    /// The pairs that touch.
    borders: Vec<[u32; 2]>,
}

impl Zones {
    pub fn new(surface: &Surface) -> Self {
        let (mut sets, mut borders) = (Sets::new(surface.polygons.len()), Vec::new());
        for (edge, index) in surface.edges.iter().zip(0..) {
            let Some(beyond) = surface.beyond(index).filter(|&it| it > edge.polygon) else {
                continue;
            };
            let area = |polygon: u32| surface.polygons[polygon as usize].area;
            if area(edge.polygon) == area(beyond) {
                sets.join(edge.polygon, beyond);
            } else {
                borders.push([edge.polygon, beyond]);
            }
        }
        let (mut of_polygon, mut kinds) = (Vec::new(), Vec::new());
        for (polygon, index) in surface.polygons.iter().zip(0..) {
            let known = of_polygon.get(sets.find(index) as usize).copied();
            of_polygon.push(known.unwrap_or(kinds.len() as u32));
            kinds.extend(known.is_none().then_some((Area(polygon.area), polygon.island)));
        }
        borders.iter_mut().flatten().for_each(|it| *it = of_polygon[*it as usize]);
        borders.sort_unstable();
        borders.dedup();
        Self { of_polygon, kinds, borders }
    }
}

/// A region is the zones that can be walked between.
pub(super) struct Reach {
    zones: Arc<Zones>,
    /// By zone. The regions that a hop touches come first.
    regions: Vec<u32>,
    /// How many regions a hop touches.
    linked: usize,
    /// For each of those, a row with a bit for each that it leads to.
    rows: Vec<u64>,
}

impl Reach {
    pub fn new(zones: Arc<Zones>, filter: &Filter, hops: &[Hop]) -> Self {
        let mut sets = Sets::new(zones.kinds.len());
        let is_open = |zone: &u32| filter.cost(zones.kinds[*zone as usize].0).is_some();
        for &[a, b] in zones.borders.iter().filter(|pair| pair.iter().all(is_open)) {
            sets.join(a, b);
        }
        let (mut numbers, mut count) = (vec![None; zones.kinds.len()], 0);
        let mut number = |zone: u32| {
            *numbers[sets.find(zone) as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        };
        let ends = |hop: &Hop| [hop.from, hop.to].map(|it| zones.of_polygon[it.polygon as usize]);
        let mut arcs: Vec<[u32; 2]> = hops.iter().map(|hop| ends(hop).map(&mut number)).collect();
        let regions = (0..zones.kinds.len() as u32).map(number).collect();
        arcs.sort_unstable();
        arcs.dedup();

        let linked = arcs.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let width = linked.div_ceil(64);
        let (mut rows, mut stack) = (vec![0u64; linked * width], Vec::new());
        for source in 0..linked {
            let (done, row) = rows.split_at_mut(source * width);
            stack.push(source);
            while let Some(region) = stack.pop() {
                if row[region / 64] >> (region % 64) & 1 == 1 {
                    continue;
                }
                row[region / 64] |= 1 << (region % 64);
                if region < source {
                    let known = &done[region * width..][..width];
                    row.iter_mut().zip(known).for_each(|(word, known)| *word |= known);
                } else {
                    let onward = &arcs[arcs.partition_point(|arc| (arc[0] as usize) < region)..];
                    let onward = onward.iter().take_while(|arc| arc[0] as usize == region);
                    stack.extend(onward.map(|arc| arc[1] as usize));
                }
            }
        }
        Self { zones, regions, linked, rows }
    }

    /// Whether a route leads from one polygon to another. A forbidden zone is a region alone.
    #[inline]
    pub fn leads(&self, from: u32, to: u32) -> bool {
        let [from, to] =
            [from, to].map(|it| self.regions[self.zones.of_polygon[it as usize] as usize] as usize);
        from == to
            || from.max(to) < self.linked
                && self.rows[from * self.linked.div_ceil(64) + to / 64] >> (to % 64) & 1 == 1
    }
}
