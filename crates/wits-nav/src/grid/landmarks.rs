//! Lower bounds on the length of a route, from each corner's distance to a few landmarks (Goldberg
//! and Harrelson, 2005).
//!
//! Distances are kept in 16 bits. Rounding them would make the bound inconsistent, so they are exact
//! for coarser step costs, which never exceed the search's own. Capping them does no such harm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Cell;
use super::corners::{Corner, Corners, Steps};
use super::search::{DIAGONAL, STRAIGHT};

/// Landmarks in each region: a corner's distances fill one cache line.
const COUNT: usize = 32;

/// Holds the links, which only the build needs, to 128 MiB.
const MOST_LINKS: usize = 1 << 24;

/// The costs of a straight and a diagonal step, finest first: convergents of √2.
const SCALES: [[u32; 2]; 5] = [[70, 99], [29, 41], [12, 17], [5, 7], [2, 3]];

/// A cell's distance to each landmark of its region.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Distances([u16; COUNT]);

pub(super) struct Landmarks {
    distances: Vec<Distances>,
    scale: [u32; 2],
    /// The most of the search's cost that a unit of distance is sure to stand for.
    unit: u64,
}

impl Landmarks {
    /// `None` if the grid has too many links between its corners.
    pub fn new(corners: &Corners, cells: &[Cell]) -> Option<Self> {
        let mut flood = Flood::new(corners, cells)?;
        let (rims, scale) = flood.survey();
        let mut distances = vec![Distances([0; COUNT]); cells.len()];
        let mut to_nearest = vec![u32::MAX; cells.len()];
        for mut landmark in rims {
            // Each landmark is the corner farthest from those before it.
            for slot in 0..COUNT {
                let mut farthest = (0, landmark);
                flood.run(landmark, scale, |corner, distance| {
                    let nearest = &mut to_nearest[corner as usize];
                    *nearest = distance.min(*nearest);
                    farthest = farthest.max((*nearest, corner));
                    distances[corner as usize].0[slot] = capped(distance);
                });
                landmark = farthest.1;
            }
        }
        let unit = (STRAIGHT / u64::from(scale[0])).min(DIAGONAL / u64::from(scale[1]));
        Some(Self { distances, scale, unit })
    }

    /// The distances of any open cell.
    pub fn locate(&self, corners: &Corners, cell: Cell) -> Distances {
        if let Some(corner) = corners.at(cell) {
            return self.distances[corner as usize];
        }
        let mut best = Distances([u16::MAX; COUNT]);
        corners.around(cell, |corner, steps| {
            let (way, rest) = (capped(cost(steps, self.scale)), &self.distances[corner as usize]);
            for (best, rest) in best.0.iter_mut().zip(rest.0) {
                *best = rest.saturating_add(way).min(*best);
            }
        });
        best
    }

    /// The least that a route can cost from a corner to a cell of its region.
    #[inline]
    pub fn bound(&self, corner: Corner, to: &Distances) -> u64 {
        let pairs = self.distances[corner as usize].0.iter().zip(&to.0);
        u64::from(pairs.fold(0, |most, (a, b)| a.abs_diff(*b).max(most))) * self.unit
    }
}

fn capped(distance: u32) -> u16 {
    distance.try_into().unwrap_or(u16::MAX)
}

#[inline]
fn cost([straight, diagonal]: Steps, scale: [u32; 2]) -> u32 {
    u32::from(straight) * scale[0] + u32::from(diagonal) * scale[1]
}

/// Dijkstra's search over the corners.
struct Flood {
    /// For each corner, and once more at the end, where its links begin.
    first_link: Vec<u32>,
    links: Vec<(Corner, Steps)>,
    /// `u32::MAX` between runs.
    best: Vec<u32>,
    reached: Vec<Corner>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Flood {
    fn new(corners: &Corners, cells: &[Cell]) -> Option<Self> {
        let (mut first_link, mut links) = (vec![0], Vec::new());
        for &cell in cells {
            corners.around(cell, |corner, steps| {
                if links.len() < MOST_LINKS {
                    links.push((corner, steps));
                }
            });
            if links.len() == MOST_LINKS {
                return None;
            }
            first_link.push(links.len() as u32);
        }
        let best = vec![u32::MAX; cells.len()];
        Some(Self { first_link, links, best, reached: Vec::new(), queue: BinaryHeap::new() })
    }

    /// A corner on the rim of each region, and the finest scale that spans the widest of them.
    fn survey(&mut self) -> (Vec<Corner>, [u32; 2]) {
        let (mut rims, mut widest, coarsest) = (Vec::new(), 0, SCALES[SCALES.len() - 1]);
        let mut is_seen = vec![false; self.best.len()];
        for seed in 0..is_seen.len() {
            if !is_seen[seed] {
                let mut rim = seed as Corner;
                self.run(rim, coarsest, |corner, _| {
                    (is_seen[corner as usize], rim) = (true, corner)
                });
                self.run(rim, coarsest, |_, distance| widest = distance.max(widest));
                rims.push(rim);
            }
        }
        let fits = |scale: &[u32; 2]| widest / coarsest[0] <= u32::from(u16::MAX) / scale[0];
        (rims, SCALES.into_iter().find(fits).unwrap_or(coarsest))
    }

    /// Visits each corner of a region with its distance from `source`, nearest first.
    fn run(&mut self, source: Corner, scale: [u32; 2], mut visit: impl FnMut(Corner, u32)) {
        self.best[source as usize] = 0;
        self.queue.push(Reverse(source.into()));
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (distance, corner) = ((entry >> 32) as u32, entry as Corner);
            if distance > self.best[corner as usize] {
                continue;
            }
            visit(corner, distance);
            self.reached.push(corner);
            let [first, end] = [0, 1].map(|i| self.first_link[corner as usize + i] as usize);
            for &(next, steps) in &self.links[first..end] {
                let farther = distance + cost(steps, scale);
                if farther < self.best[next as usize] {
                    self.best[next as usize] = farther;
                    self.queue.push(Reverse(u64::from(farther) << 32 | u64::from(next)));
                }
            }
        }
        for corner in self.reached.drain(..) {
            self.best[corner as usize] = u32::MAX;
        }
    }
}
