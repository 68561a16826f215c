//! Jump point search (Harabor and Grastien, 2014), with no corner cutting.
//!
//! The nodes are the start, the goal and jump points. An edge runs diagonally and then straight, so
//! the cells of a diagonal are never queued.
//!
//! **The route does not depend on the estimate,** as long as that is consistent. Equal totals are
//! taken cheapest first, so all of a node's best parents are expanded before it is, and of those the
//! one with the lowest key wins. A sharper estimate therefore finds the very same route.

use super::frontier::Frontier;
use super::jumps::{STEPS, Way};
use super::visited::{Key, Visited};
use super::{Cell, Cells};

/// The costs of a step. Their ratio is a convergent of √2 whose denominator exceeds the cells of the
/// largest grid, so sums of them compare exactly as the true lengths do.
const STRAIGHT: u64 = 93_222_358;
const DIAGONAL: u64 = 131_836_323;

/// How far a diagonal may raise the estimated total before the rest of it is put off. Without this,
/// even a short search would sweep all the open ground in sight.
const SLACK: u64 = 12 * STRAIGHT;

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
}

impl Search {
    /// Searches between two cells of one region, and returns the number of nodes visited.
    pub(super) fn run(&mut self, cells: &Cells, start: Cell, goal: Cell) -> u32 {
        self.visited.clear();
        self.frontier.clear();
        let mut query = Query {
            cells,
            visited: &mut self.visited,
            frontier: &mut self.frontier,
            goal,
            goal_in_lane: cells.jumps.lanes.map(|lane| lane.position(goal)),
            ground: STEPS.map(|[x, z]| x as isize + z as isize * cells.open.rows.stride as isize),
            horizon: 0,
        };
        let nodes = query.explore(start);
        self.trace(start, goal);
        nodes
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
    cells: &'a Cells,
    visited: &'a mut Visited,
    frontier: &'a mut Frontier,
    goal: Cell,
    goal_in_lane: [usize; 4],
    /// What a step each way adds to a position on the board of rows.
    ground: [isize; 4],
    /// The total beyond which diagonals are put off.
    horizon: u64,
}

/// A cell that the search passes through on its way from a node.
#[derive(Clone, Copy)]
struct Cursor {
    node: Key,
    cell: Cell,
    /// Its position on the board of rows.
    at: usize,
    cost: u64,
}

/// What a straight run found out about the cell that it left.
#[derive(Clone, Copy)]
struct Run {
    /// The next cell is open.
    has_room: bool,
    /// The run met a node from which the cell is cheaper to reach.
    is_beaten: bool,
}

impl Query<'_> {
    fn explore(&mut self, start: Cell) -> u32 {
        self.visited.entry(key(start)).cost = 0;
        self.horizon = octile(start, self.goal) + SLACK;
        let first = self.cursor(key(start), start, 0);
        let has_room = [0, 1, 2, 3].map(|way| self.straight(first, way).has_room);
        for way in (0..4).filter(|&way| has_room[way] && has_room[(way + 1) % 4]) {
            self.diagonal(first, way, 0);
        }
        let mut nodes = 1;
        while let Some((job, total)) = self.frontier.pop().map(Job::unpack) {
            self.horizon = total + SLACK;
            let (node, mut cell) = (self.visited.get(job.node), cell_of(job.node));
            if job.steps > 0 {
                cell = moved(cell, diagonal_step(job.way), job.steps);
                let cost = node.cost + job.steps as u64 * DIAGONAL;
                self.diagonal(self.cursor(job.node, cell, cost), job.way, job.steps);
            } else if cell == self.goal {
                break;
            } else if node.cost + octile(cell, self.goal) == total {
                self.expand(self.cursor(job.node, cell, node.cost), node.arrival as Way & 3);
            } else {
                // A cheaper way to the node was queued after this one.
                continue;
            }
            nodes += 1;
        }
        nodes
    }

    #[inline]
    fn cursor(&self, node: Key, cell: Cell, cost: u64) -> Cursor {
        Cursor { node, cell, at: self.cells.open.rows.position(cell[0], cell[1]), cost }
    }

    #[inline]
    fn is_open(&self, at: usize, offset: isize) -> bool {
        self.cells.open.rows.get(at.wrapping_add_signed(offset))
    }

    /// Goes on from a jump point: ahead, and around the end of each wall that it has just passed.
    #[inline]
    fn expand(&mut self, from: Cursor, way: Way) {
        let ahead = self.straight(from, way);
        for (side, between) in [((way + 1) % 4, way), ((way + 3) % 4, (way + 3) % 4)] {
            let beside = self.ground[side];
            if self.is_open(from.at, beside) & !self.is_open(from.at, beside - self.ground[way]) {
                self.straight(from, side);
                if ahead.has_room {
                    self.diagonal(from, between, 0);
                }
            }
        }
    }

    /// Walks the diagonal between `way` and the next way, and runs along both from each of its
    /// cells. Both cells beside the first step must be open.
    #[inline]
    fn diagonal(&mut self, mut here: Cursor, way: Way, mut steps: i32) {
        let (way, other) = (way % 4, (way + 1) % 4);
        let (step, offset) = (diagonal_step(way), self.ground[way] + self.ground[other]);
        while self.is_open(here.at, offset) {
            here.cell = moved(here.cell, step, 1);
            here.at = here.at.wrapping_add_signed(offset);
            here.cost += DIAGONAL;
            steps += 1;
            let (a, b) = (self.straight(here, way), self.straight(here, other));
            if a.is_beaten | b.is_beaten | !a.has_room | !b.has_room {
                return;
            }
            let total = here.cost + octile(here.cell, self.goal);
            if total > self.horizon {
                let rest = Job { node: here.node, way, steps };
                return self.frontier.push(rest.pack(total, here.cost));
            }
        }
    }

    /// Runs straight to the next stop, and reaches it if it is a jump point, or the goal if that
    /// comes first.
    #[inline(always)]
    fn straight(&mut self, from: Cursor, way: Way) -> Run {
        let position = self.cells.jumps.lanes[way].position(from.cell);
        let distance = self.cells.jumps.distance(position);
        let is_jump_point = self.is_open(from.at, distance as isize * self.ground[way]);
        // The goal is an open cell, so if it is the stop, that is no wall.
        let to_goal = self.goal_in_lane[way].wrapping_sub(position);
        let is_beaten = (is_jump_point | (to_goal <= distance))
            && self.reach(from, way, distance.min(to_goal) as i32);
        Run { has_room: is_jump_point | (distance > 1), is_beaten }
    }

    /// Offers a way to the node `steps` ahead. True if the way back from there beats `from`'s own.
    #[inline]
    fn reach(&mut self, from: Cursor, way: Way, steps: i32) -> bool {
        let (cell, run) = (moved(from.cell, STEPS[way], steps), steps as u64 * STRAIGHT);
        let (cost, arrival) = (from.cost + run, from.node << 2 | way as u32);
        let node = self.visited.entry(key(cell));
        if cost < node.cost {
            (node.cost, node.arrival) = (cost, arrival);
            let job = Job { node: key(cell), way: 0, steps: 0 };
            self.frontier.push(job.pack(cost + octile(cell, self.goal), cost));
            return false;
        }
        if cost == node.cost {
            node.arrival = node.arrival.min(arrival);
        }
        node.cost + run < from.cost
    }
}

#[inline]
fn diagonal_step(way: Way) -> Cell {
    moved(STEPS[way % 4], STEPS[(way + 1) % 4], 1)
}
