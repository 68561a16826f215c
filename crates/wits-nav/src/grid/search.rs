//! Jump point search (Harabor and Grastien, 2014), with no corner cutting.
//!
//! The nodes are the start, the goal and jump points. An edge runs diagonally and then straight, so
//! the cells of a diagonal are never queued.
//!
//! **The route does not depend on the estimate,** as long as that is consistent. Equal totals are
//! taken cheapest first, so all of a node's best parents are expanded before it is, and of those the
//! one with the lowest key wins. A sharper estimate therefore finds the very same route, even
//! if it takes over halfway.

use super::board::Board;
use super::fans::Rib;
use super::frontier::Frontier;
use super::index::Index;
use super::jumps::{Jumps, STEPS, Way};
use super::landmarks::Distances;
use super::tile::set_bits;
use super::visited::{Key, Visited};
use super::{Cell, Grid};

/// The costs of a step. Their ratio is a convergent of √2 whose denominator exceeds the cells of the
/// largest grid, so sums of them compare exactly as the true lengths do.
pub(super) const STRAIGHT: u64 = 93_222_358;
pub(super) const DIAGONAL: u64 = 131_836_323;

/// How far a diagonal goes past the goal's row or column, and past both, before the rest is queued.
/// Either adds about a dozen cells to the estimated total.
const STEPS_ASIDE: i32 = 14;
const STEPS_AWAY: i32 = 5;

/// The nodes visited before the index is asked. Placing the goal among the landmarks sweeps all the
/// ground in its sight, which a short search would not win back.
const NODES_UNGUIDED: u32 = 12;

/// Marks the arrival of a node that has been expanded, and so can change no more.
const EXPANDED: u32 = 1 << 31;

#[inline]
fn key([x, z]: Cell) -> Key {
    (z << 13 | x) as Key
}

#[inline]
fn cell_of(key: Key) -> Cell {
    [(key & 0x1fff) as i32, (key >> 13 & 0x1fff) as i32]
}

#[inline]
fn moved([x, z]: Cell, [dx, dz]: Cell, steps: i32) -> Cell {
    [x + dx * steps, z + dz * steps]
}

/// The cost between two cells on open ground.
#[inline]
fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dz) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
    u64::from(dx.max(dz)) * STRAIGHT + u64::from(dx.min(dz)) * (DIAGONAL - STRAIGHT)
}

/// A node to expand, or the rest of a diagonal that leaves it.
#[derive(Clone, Copy)]
struct Job {
    node: Key,
    /// The diagonal lies between this way and the next.
    way: Way,
    /// How far along the diagonal the search has come; 0 for the node itself.
    steps: i32,
}

impl Job {
    /// Sorts by total and then by cost. A step costs over 2²⁶, so the cost's high bits are enough
    /// to put a parent before its child.
    #[inline]
    fn pack(self, total: u64, cost: u64) -> u128 {
        let job = u64::from(self.node) | (self.way as u64) << 26 | (self.steps as u64) << 28;
        u128::from(total << 8 | cost >> 49) << 64 | u128::from(cost >> 26 << 41 | job)
    }

    /// The job and its total.
    #[inline]
    fn unpack(entry: u128) -> (Self, u64) {
        let (node, way) = (entry as Key & 0x3ff_ffff, (entry >> 26) as Way & 3);
        (Self { node, way, steps: (entry >> 28) as i32 & 0x1fff }, (entry >> 72) as u64)
    }
}

/// The memory of a search on a grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    visited: Visited,
    frontier: Frontier,
    /// The last route, from its goal back.
    turns: Vec<Cell>,
    /// The nodes visited since the search began.
    pub(super) nodes: u32,
    /// The goal's distances, while the frontier's totals come from landmarks.
    goal_distances: Option<Distances>,
}

impl Search {
    /// Forgets the last search.
    pub(super) fn clear(&mut self) {
        self.visited.clear();
        self.frontier.clear();
        self.nodes = 0;
        self.goal_distances = None;
    }

    /// Searches between two cells of one region until it has visited `most` nodes in all, and
    /// returns whether it has arrived. If not, a call with the same cells goes on from there.
    pub(super) fn run(&mut self, grid: &Grid, start: Cell, goal: Cell, most: u32) -> bool {
        let (cells, index) = (&*grid.cells, grid.index());
        let mut query = Query {
            open: &cells.open.rows,
            jumps: &cells.jumps,
            visited: &mut self.visited,
            frontier: &mut self.frontier,
            goal,
            goal_in_lane: cells.jumps.lanes.map(|lane| lane.position(goal)),
            ground: STEPS.map(|[x, z]| x as isize + z as isize * cells.open.rows.stride as isize),
            index,
            guide: index.zip(self.goal_distances),
            total: 0,
        };
        if index.is_none() && self.goal_distances.take().is_some() {
            // The search began on an indexed copy of this grid.
            query.estimate_afresh();
        }
        let waiting = index.filter(|_| query.guide.is_none());
        let pause = waiting.map_or(most, |_| most.min(NODES_UNGUIDED));
        let mut has_arrived;
        (self.nodes, has_arrived) = query.explore(start, self.nodes, pause);
        if let Some(index) = waiting.filter(|_| !has_arrived && self.nodes < most) {
            self.goal_distances = Some(index.locate(goal));
            query.guide = waiting.zip(self.goal_distances);
            query.estimate_afresh();
            (self.nodes, has_arrived) = query.explore(start, self.nodes, most);
        }
        if has_arrived {
            self.trace(start, goal);
        }
        has_arrived
    }

    /// The nodes that the last search reached.
    pub(crate) fn reached(&self) -> impl Iterator<Item = Cell> {
        self.visited.keys().map(cell_of)
    }

    /// The last route's first cell, each cell where it turns, and its last.
    pub(super) fn turns(&self) -> impl Iterator<Item = Cell> {
        self.turns.iter().rev().copied()
    }

    fn trace(&mut self, start: Cell, goal: Cell) {
        self.turns.clear();
        let (mut cell, mut heading) = (goal, [0, 0]);
        while cell != start {
            let parent = cell_of(self.visited.get(key(cell)).arrival >> 2);
            let (dx, dz) = (cell[0] - parent[0], cell[1] - parent[1]);
            let bend = moved(parent, [dx.signum(), dz.signum()], dx.abs().min(dz.abs()));
            for (from, to) in [(bend, cell), (parent, bend)] {
                let leg = [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()];
                if from != to && leg != heading {
                    self.turns.push(to);
                    heading = leg;
                }
            }
            cell = parent;
        }
        self.turns.push(start);
    }
}

/// A search under way.
struct Query<'a> {
    open: &'a Board,
    jumps: &'a Jumps,
    visited: &'a mut Visited,
    frontier: &'a mut Frontier,
    goal: Cell,
    goal_in_lane: [usize; 4],
    /// What a step each way adds to a position on `open`.
    ground: [isize; 4],
    index: Option<&'a Index>,
    guide: Guide<'a>,
    /// The total of the job in hand. Nothing that it leads to can have less.
    total: u64,
}

/// The index and the goal's place in it, once they are in use.
type Guide<'a> = Option<(&'a Index, Distances)>;

/// The least that the way from a node to the goal can cost.
#[inline]
fn estimate(guide: &Guide, cell: Cell, goal: Cell) -> u64 {
    let bound = guide.as_ref().map_or(0, |(index, goal)| index.bound(cell, goal));
    bound.max(octile(cell, goal))
}

/// A cell that the search passes through on its way from a node.
#[derive(Clone, Copy)]
struct Cursor {
    node: Key,
    cell: Cell,
    /// Its position on the board of open cells.
    at: usize,
    cost: u64,
}

impl Cursor {
    /// Farther along a diagonal, but for `at`, which a scan keeps by itself.
    #[inline]
    fn after(self, step: Cell, steps: i32) -> Self {
        let cost = self.cost + steps as u64 * DIAGONAL;
        Self { cell: moved(self.cell, step, steps), cost, ..self }
    }
}

/// What lies straight ahead of a cell.
#[derive(Clone, Copy)]
struct Run {
    /// Steps to the goal, a jump point or a wall, whichever comes first.
    steps: usize,
    /// It is not a wall.
    ends_at_node: bool,
}

impl Run {
    /// Whether the next cell is open.
    #[inline]
    fn has_room(self) -> bool {
        self.ends_at_node | (self.steps > 1)
    }
}

impl Query<'_> {
    fn leave(&mut self, start: Cell) {
        self.visited.entry(key(start)).cost = 0;
        let first = self.cursor(key(start), start, 0);
        let has_room = [0, 1, 2, 3].map(|way| self.straight(first, way));
        for way in (0..4).filter(|&way| has_room[way] && has_room[(way + 1) % 4]) {
            self.diagonal(first, way, 0);
        }
    }

    /// Returns the new count of nodes, and whether the goal was reached.
    fn explore(&mut self, start: Cell, mut nodes: u32, most: u32) -> (u32, bool) {
        if nodes == 0 {
            self.leave(start);
            nodes = 1;
        }
        while nodes < most
            && let Some((job, total)) = self.frontier.pop().map(Job::unpack)
        {
            let (entry, mut cell) = (self.visited.entry(job.node), cell_of(job.node));
            let node = *entry;
            self.total = total;
            if job.steps > 0 {
                cell = moved(cell, diagonal_step(job.way), job.steps);
                let cost = node.cost + job.steps as u64 * DIAGONAL;
                self.diagonal(self.cursor(job.node, cell, cost), job.way, job.steps);
            } else if cell == self.goal {
                return (nodes, true);
            } else if node.arrival & EXPANDED == 0 {
                entry.arrival |= EXPANDED;
                self.expand(self.cursor(job.node, cell, node.cost), node.arrival as Way & 3);
            } else {
                // A cheaper way to the node was queued after this one.
                continue;
            }
            nodes += 1;
        }
        (nodes, false)
    }

    /// Sorts the frontier by the estimate that is now in use.
    fn estimate_afresh(&mut self) {
        self.frontier.rewrite(|entry| {
            let (job, _) = Job::unpack(entry);
            let (cell, cost) = (cell_of(job.node), self.visited.get(job.node).cost);
            let end = moved(cell, diagonal_step(job.way), job.steps);
            let to_end = cost + job.steps as u64 * DIAGONAL;
            let total = cost + estimate(&self.guide, cell, self.goal);
            job.pack(total.max(to_end + octile(end, self.goal)), to_end)
        });
    }

    #[inline]
    fn cursor(&self, node: Key, cell: Cell, cost: u64) -> Cursor {
        Cursor { node, cell, at: self.open.position(cell[0], cell[1]), cost }
    }

    /// Goes on from a jump point: ahead, and around the end of each wall that it has just passed.
    #[inline]
    fn expand(&mut self, from: Cursor, way: Way) {
        let has_room = self.straight(from, way);
        let is_open = |offset| self.open.get(from.at.wrapping_add_signed(offset));
        let (beside, back) = (self.ground[(way + 1) % 4], -self.ground[way]);
        let [right, left] = [beside, -beside].map(|side| is_open(side) & !is_open(side + back));
        // A loop over the sides that turn, which spares a branch that is a coin toss.
        for quarters in set_bits(u64::from(right) << 1 | u64::from(left) << 3) {
            let side = (way + quarters) % 4;
            self.straight(from, side);
            if has_room {
                self.diagonal(from, if quarters == 1 { way } else { side }, 0);
            }
        }
    }

    /// Runs straight from a node, and returns whether the next cell is open.
    #[inline(always)]
    fn straight(&mut self, from: Cursor, way: Way) -> bool {
        let in_lane = self.jumps.lanes[way].position(from.cell);
        let run = self.look(way, in_lane, from.at);
        if run.ends_at_node {
            self.reach(from, way, run.steps);
        }
        run.has_room()
    }

    #[inline(always)]
    fn look(&self, way: Way, in_lane: usize, at: usize) -> Run {
        // The goal is an open cell, so once it is the nearer, the test for a wall passes it.
        let steps = self.jumps.distance(in_lane).min(self.goal_in_lane[way].wrapping_sub(in_lane));
        let end = at.wrapping_add_signed(steps as isize * self.ground[way]);
        Run { steps, ends_at_node: self.open.get(end) }
    }

    /// Walks the diagonal between `way` and the next way, and runs along both from each of its
    /// cells. Both cells beside the first step must be open.
    ///
    /// It stops a few steps after it has begun to lead away from the goal, and queues the rest.
    /// Otherwise even a short search would sweep all the open ground in sight.
    #[inline]
    fn diagonal(&mut self, from: Cursor, way: Way, steps_before: i32) {
        let ways = [way % 4, (way + 1) % 4];
        let (step, offset) = (diagonal_step(way), self.ground[ways[0]] + self.ground[ways[1]]);
        let ahead = [0, 1].map(|axis| (self.goal[axis] - from.cell[axis]) * step[axis]);
        let detour = if ahead[0].max(ahead[1]) > 0 { STEPS_ASIDE } else { STEPS_AWAY };
        let mut most = ahead[0].min(ahead[1]).max(0) + detour;
        if self.guide.is_some() {
            // A rest that cannot cost more than the job in hand would be taken up again at once.
            let slack = self.total.saturating_sub(from.cost + octile(from.cell, self.goal));
            most += (slack / (2 * DIAGONAL)).min(Grid::MAX_SIDE as u64) as i32;
        }
        let after = |steps| from.after(step, steps);
        if let Some((length, ribs)) = self.index.and_then(|i| i.fan(cell_of(from.node), way)) {
            // The index knows no goal, and only one cell of the diagonal is in line with it.
            let bend = ahead[0].min(ahead[1]);
            if (1..=length - steps_before).contains(&bend) {
                let at = from.at.wrapping_add_signed(bend as isize * offset);
                self.straight(
                    Cursor { at, ..after(bend) },
                    ways[usize::from(ahead[way % 2] == bend)],
                );
            }
            return self.follow(ribs, from, way, steps_before, most);
        }
        let strides = ways.map(|way| self.jumps.lanes[way].offset(step));
        let mut in_lanes = ways.map(|way| self.jumps.lanes[way].position(from.cell));
        let mut at = from.at;
        for steps in 1..most + 1 {
            at = at.wrapping_add_signed(offset);
            if !self.open.get(at) {
                return;
            }
            in_lanes = [0, 1].map(|i| in_lanes[i].wrapping_add_signed(strides[i]));
            let (a, b) = (self.look(ways[0], in_lanes[0], at), self.look(ways[1], in_lanes[1], at));
            // No shortest route goes on from a cell that has a cheaper way to it.
            if a.ends_at_node && self.reach(after(steps), ways[0], a.steps)
                || b.ends_at_node && self.reach(after(steps), ways[1], b.steps)
                || !(a.has_room() & b.has_room())
            {
                return;
            }
        }
        self.put_off(after(most), way, steps_before + most);
    }

    /// Takes the runs from a diagonal's next `most` cells out of the index, and queues the rest.
    #[inline]
    fn follow(&mut self, ribs: &[Rib], from: Cursor, way: Way, steps_before: i32, most: i32) {
        let after = |steps| from.after(diagonal_step(way), steps);
        for rib in ribs.iter().skip_while(|rib| i32::from(rib.along) <= steps_before) {
            let (along, (side, steps)) = (i32::from(rib.along) - steps_before, rib.run(way));
            if along > most {
                return self.put_off(after(along - 1), way, steps_before + along - 1);
            } else if self.reach(after(along), side, steps) {
                return;
            }
        }
    }

    /// Queues the rest of a diagonal.
    #[inline]
    fn put_off(&mut self, here: Cursor, way: Way, steps: i32) {
        let total = self.total.max(here.cost + octile(here.cell, self.goal));
        self.frontier.push(Job { node: here.node, way, steps }.pack(total, here.cost));
    }

    /// Offers a way to the node `steps` ahead. True if the way back from there beats `from`'s own.
    #[inline(always)]
    fn reach(&mut self, from: Cursor, way: Way, steps: usize) -> bool {
        let (cell, run) = (moved(from.cell, STEPS[way], steps as i32), steps as u64 * STRAIGHT);
        let (cost, arrival) = (from.cost + run, from.node << 2 | way as u32);
        let node = self.visited.entry(key(cell));
        if cost < node.cost {
            (node.cost, node.arrival) = (cost, arrival);
            let job = Job { node: key(cell), way: 0, steps: 0 };
            self.frontier.push(job.pack(cost + estimate(&self.guide, cell, self.goal), cost));
            return false;
        }
        node.arrival = if cost == node.cost { node.arrival.min(arrival) } else { node.arrival };
        node.cost + run < from.cost
    }
}

#[inline]
fn diagonal_step(way: Way) -> Cell {
    [[1, 1], [-1, 1], [-1, -1], [1, -1]][way % 4]
}
