//! The exact search for any costs, four or eight directions, and any number of goals.
//!
//! It is A* with three savings. Most [`moves`] are never tried. A cell that leaves only one move,
//! straight on, is not queued: the search runs through it. And the queue is a ring of [`buckets`],
//! which does not sort the cells within one. A cell may therefore be expanded before its best way is
//! known; it is then queued again, and the search ends only when nothing queued could beat the goal.

mod buckets;
mod moves;
mod sheet;

use self::buckets::Buckets;
use self::moves::{DIAGONAL, MOVES, ONWARD_OF_EIGHT, ONWARD_OF_FOUR, Onward, STRAIGHT};
use self::sheet::{Label, Sheet};
use super::overlay::Overlay;
use super::{Cell, Directions};

/// The cost after which a run is queued. A run is ahead of its turn, so its work may be wasted.
const LONGEST_RUN: u64 = 12 * 2 * STRAIGHT;

/// Why a stretch of searching ended.
pub(super) enum Stop {
    /// The goal with this index is the cheapest to reach.
    Arrived(usize),
    /// Every cell within reach has its cheapest way, and no goal is among them.
    Exhausted,
    Paused,
}

/// The least that is left to pay: the way to the box around the goals, on the cheapest ground.
#[derive(Clone, Copy, Debug, Default)]
struct Estimate {
    least: Cell,
    most: Cell,
    /// What each cell of the longer and of the shorter gap adds.
    prices: [u64; 2],
}

impl Estimate {
    fn new(overlay: &Overlay, goals: &[Cell]) -> Self {
        let along = |axis: usize| goals.iter().map(move |goal| goal[axis]);
        let shorter = match overlay.grid.directions() {
            Directions::Four => STRAIGHT,
            Directions::Eight => DIAGONAL - STRAIGHT,
        };
        Self {
            least: [0, 1].map(|axis| along(axis).min().unwrap_or(0)),
            most: [0, 1].map(|axis| along(axis).max().unwrap_or(0)),
            prices: [STRAIGHT, shorter].map(|half| half * 2 * u64::from(overlay.least_cost())),
        }
    }

    #[inline(always)]
    fn from(&self, [x, z]: Cell) -> u64 {
        let dx = (self.least[0] - x).max(x - self.most[0]).max(0);
        let dz = (self.least[1] - z).max(z - self.most[1]).max(0);
        dx.max(dz) as u64 * self.prices[0] + dx.min(dz) as u64 * self.prices[1]
    }
}

/// The memory of a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Weighted {
    sheet: Sheet,
    buckets: Buckets,
    /// Cells taken from the queue, and yet to be expanded.
    batch: Vec<u32>,
    start: Cell,
    goals: Vec<Cell>,
    estimate: Estimate,
    /// The cells expanded since the search began.
    pub(super) nodes: u32,
}

impl Weighted {
    /// Forgets the last search.
    pub(super) fn clear(&mut self) {
        self.sheet.wipe();
        self.nodes = 0;
    }

    /// Sets up a search in cleared memory.
    pub(super) fn begin(
        &mut self,
        overlay: &Overlay,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
    ) {
        self.goals.clear();
        self.goals.extend(goals);
        (self.start, self.estimate) = (start, Estimate::new(overlay, &self.goals));
        self.batch.clear();
        self.buckets.restart(self.estimate.from(start));
        self.sheet.fit(overlay.grid.columns(), overlay.grid.rows());
        self.sheet.survey(overlay, start);
        let at = self.sheet.position(start);
        self.sheet.labels[at] = Label::new(0, 0, false).0;
        let onward = onward(overlay);
        // No move led to the start, so every move that follows any other is tried.
        let moves = onward.iter().fold(0, |moves, after| moves | after[0]);
        self.expand(onward, start, 0, self.sheet.shapes[at][0] & moves);
        self.nodes = 1;
    }

    /// Searches on until it has expanded `most` cells in all.
    pub(super) fn run(&mut self, overlay: &Overlay, most: u32) -> Stop {
        let onward = onward(overlay);
        loop {
            while let Some(&entry) = self.batch.last() {
                if self.nodes >= most {
                    return Stop::Paused;
                }
                self.batch.pop();
                let cell = [(entry & 0xffff) as i32, (entry >> 16) as i32];
                let at = self.sheet.position(cell);
                let label = Label(self.sheet.labels[at]);
                if !label.is_waiting() {
                    continue;
                }
                self.sheet.labels[at] = Label::new(label.cost(), label.way(), false).0;
                // A cell that was reached has at least the move back.
                if self.sheet.shapes[at][0] == 0 {
                    self.sheet.survey(overlay, cell);
                }
                let [legal, alike] = self.sheet.shapes[at];
                let moves = legal & onward[label.way()][usize::from(alike)];
                self.expand(onward, cell, label.cost(), moves);
                self.nodes += 1;
            }
            let floor = self.buckets.take(&mut self.batch);
            let costs = self.goals.iter().map(|&goal| self.sheet.label(goal).cost());
            match (costs.zip(0..).min(), floor) {
                (Some((cost, goal)), _) if cost <= floor.unwrap_or(Label(0).cost() - 1) => {
                    return Stop::Arrived(goal);
                }
                (_, None) => return Stop::Exhausted,
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, onward: &Onward, from: Cell, so_far: u64, moves: u8) {
        let (origin, stride) = (self.sheet.position(from), self.sheet.stride as isize);
        let labels = &mut self.sheet.labels[..];
        let (shapes, costs) =
            (&self.sheet.shapes[..labels.len()], &self.sheet.costs[..labels.len()]);
        let own = u64::from(costs[origin]);
        let mut moves = moves;
        while moves != 0 {
            let way = moves.trailing_zeros() as usize % 8;
            moves &= moves - 1;
            let [dx, dz] = MOVES[way];
            let offset = dx as isize + dz as isize * stride;
            let half = if way < 4 { STRAIGHT } else { DIAGONAL };
            let (mut at, mut cost, mut behind, mut steps) = (origin, so_far, own, 0);
            loop {
                at = at.wrapping_add_signed(offset);
                let here = u64::from(costs[at]);
                (cost, behind, steps) = (cost + (behind + here) * half, here, steps + 1);
                if cost >= Label(labels[at]).cost() {
                    break;
                }
                let [legal, alike] = shapes[at];
                let next = legal & onward[way][usize::from(alike)];
                if next == 1 << way && cost - so_far < LONGEST_RUN {
                    labels[at] = Label::new(cost, way, false).0;
                    continue;
                }
                labels[at] = Label::new(cost, way, true).0;
                let [x, z] = [from[0] + dx * steps, from[1] + dz * steps];
                self.buckets.push(cost + self.estimate.from([x, z]), (z << 16 | x) as u32);
                break;
            }
        }
    }

    /// The cells that the search has reached, but for some along its edge.
    pub(crate) fn reached(&self) -> impl Iterator<Item = Cell> {
        self.sheet.reached()
    }

    /// The way to a reached cell, backwards: that cell, each turn, and the start.
    pub(super) fn turns_back(&self, end: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(end), |&turn| {
            let (way, mut cell) = (self.sheet.label(turn).way(), turn);
            while cell != self.start && self.sheet.label(cell).way() == way {
                cell = [cell[0] - MOVES[way][0], cell[1] - MOVES[way][1]];
            }
            (turn != self.start).then_some(cell)
        })
    }
}

fn onward(overlay: &Overlay) -> &'static Onward {
    match overlay.grid.directions() {
        Directions::Four => &ONWARD_OF_FOUR,
        Directions::Eight => &ONWARD_OF_EIGHT,
    }
}
