//! The tops of solids that can be stood on, and the steps between them.

use super::Rules;
use super::raster::Solids;
use super::tile::Window;
use crate::mesh::patch::Lattice;

/// In the order in which an outline runs round a cell: its sides face these ways.
pub(super) const WAYS: [Lattice; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

const FAR: i32 = 1 << 28;

/// The open space above a solid, in steps of height.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub floor: i32,
    pub ceiling: i32,
}

/// The gaps of a window that are tall enough for the agent, column by column from the bottom up.
/// The first is a stand-in that cannot be walked on, so a link of 0 leads nowhere.
#[derive(Default)]
pub(super) struct Field {
    pub window: Window,
    pub climb: i32,
    /// Where each column's gaps begin, and then their count.
    starts: Vec<u32>,
    /// The bottom of each column's lowest solid, beneath which there is a drop.
    bottoms: Vec<i32>,
    pub gaps: Vec<Gap>,
    pub grounds: Vec<f32>,
    /// 0 where the agent cannot be, or else one more than the area.
    pub kinds: Vec<u8>,
    /// By [`WAYS`], the gap that is one step away. It may be of kind 0.
    pub links: Vec<[u32; 4]>,
    /// Erosion's working memory.
    pub(super) depths: Vec<u8>,
    pub(super) queue: Vec<u32>,
}

impl Field {
    /// The gaps of a cell, counted from the window's corner.
    #[inline]
    pub fn column(&self, [x, z]: Lattice) -> std::ops::Range<usize> {
        let column = (z * self.window.side + x) as usize;
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    pub fn open(&mut self, solids: &Solids, rules: &Rules) {
        self.climb = rules.climb;
        let Self { window, starts, bottoms, gaps, grounds, kinds, .. } = self;
        *window = solids.window;
        starts.clear();
        bottoms.clear();
        gaps.clear();
        grounds.clear();
        kinds.clear();
        gaps.push(Gap { floor: 0, ceiling: 0 });
        grounds.push(0.0);
        kinds.push(0);
        for mut column in solids.columns() {
            starts.push(gaps.len() as u32);
            let (mut next, mut below) = (column.next(), (0, 0));
            bottoms.push(next.map_or(FAR, |lowest| lowest.bottom));
            while let Some(solid) = next {
                next = column.next();
                // A kerb or a stair's edge is walked over, whatever its own slope.
                let is_kerb = solid.kind == 0 && solid.top - below.1 <= rules.climb;
                let ceiling = next.map_or(FAR, |above| above.bottom);
                if ceiling - solid.top >= rules.height {
                    gaps.push(Gap { floor: solid.top, ceiling });
                    grounds.push(solid.ground);
                    kinds.push(if is_kerb { below.0 } else { solid.kind });
                }
                below = (solid.kind, solid.top);
            }
        }
        starts.push(gaps.len() as u32);
    }

    /// Links the gaps, and rules out those beside a drop or between steps too far apart. Half a
    /// cell may hang over an edge, so a ledge is not solid ground.
    pub fn link(&mut self, rules: &Rules) {
        let Self { window, starts, bottoms, gaps, kinds, links, .. } = self;
        let side = window.side as usize;
        links.clear();
        links.resize(gaps.len(), [0; 4]);
        let range = |from: usize, to: usize| starts[from] as usize..starts[to] as usize;
        kinds[range(0, side)].fill(0);
        kinds[range(side * (side - 1), side * side)].fill(0);
        for row in (1..side - 1).map(|z| z * side) {
            kinds[range(row, row + 1)].fill(0);
            kinds[range(row + side - 1, row + side)].fill(0);
            for column in row + 1..row + side - 1 {
                for (rank, index) in range(column, column + 1).enumerate() {
                    if kinds[index] == 0 {
                        continue;
                    }
                    let Gap { floor, ceiling } = gaps[index];
                    let (mut lowest, mut highest) = (floor, floor);
                    // A step is lower than the agent, so at most one gap of a column is open to it.
                    let is_open = |other: &usize| {
                        let gap = gaps[*other];
                        (gap.floor - floor <= rules.climb)
                            & (gap.ceiling.min(ceiling) - gap.floor.max(floor) >= rules.height)
                    };
                    let mut step = |beside: usize| {
                        let mut others = range(beside, beside + 1);
                        let likely = others.clone().nth(rank).filter(is_open);
                        let Some(other) = likely.or_else(|| others.find(is_open)) else {
                            if bottoms[beside].min(ceiling) - floor >= rules.height {
                                lowest = -FAR;
                            }
                            return 0;
                        };
                        lowest = lowest.min(gaps[other].floor);
                        highest = highest.max(gaps[other].floor);
                        other as u32
                    };
                    for (link, beside) in links[index].iter_mut().zip([
                        column - side,
                        column + 1,
                        column + side,
                        column - 1,
                    ]) {
                        *link = step(beside);
                    }
                    if highest - lowest > rules.climb {
                        kinds[index] = 0;
                    }
                }
            }
        }
    }
}
