//! A* from gate to gate, and the refinement of its answer into cells.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::Arc;

use super::cluster::{BOTTOM, Gate, LEFT, RIGHT, TOP};
use super::graph::Graph;
use super::window::{LENGTHS, NO_WAY};
use crate::grid::Cell;
use crate::grid::weighted::Stop;

/// A queue entry holds a gate's number in these low bits, under its estimated total. A cluster has
/// at most 10 gates of its own for 64 cells, so the largest grid's numbers fit.
const GATE_BITS: u32 = 24;

/// The parent of the gates that the start leads to.
const START: u32 = u32::MAX;

/// The best way found so far to a gate.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// One over the cost; 0 once the gate is expanded, so that nothing improves on it.
    bound: u64,
    parent: u32,
    /// The cluster that the way came through, and the gate's index there.
    cluster: u32,
    gate: u16,
}

const UNREACHED: Node = Node { bound: u64::MAX, parent: START, cluster: 0, gate: 0 };

/// The memory of a search on a hierarchy.
#[derive(Clone, Debug, Default)]
pub(in crate::grid) struct GateSearch {
    /// How many gates it has visited.
    pub nodes: u32,
    /// Held from the search's beginning to its end.
    graph: Option<Arc<Graph>>,
    ends: [Cell; 2],
    /// The cost of the best route so far, and its last gate.
    best: (u64, u32),
    /// By the gates' numbers.
    ways: Vec<Node>,
    reached: Vec<(u32, Cell)>,
    queue: BinaryHeap<Reverse<u64>>,
    /// The last route, from its goal back: every cell at first, and then only the turns.
    cells: Vec<Cell>,
    /// The way through one cluster.
    leg: Vec<Cell>,
}

impl GateSearch {
    /// Forgets the last search.
    pub fn clear(&mut self) {
        for (gate, _) in self.reached.drain(..) {
            self.ways[gate as usize] = UNREACHED;
        }
        self.queue.clear();
        (self.nodes, self.graph) = (0, None);
    }

    /// Sets up a cleared search between cells of different clusters.
    pub(super) fn begin(&mut self, graph: &Arc<Graph>, start: Cell, goal: Cell) {
        self.ways.resize(self.ways.len().max(graph.gates()), UNREACHED);
        (self.graph, self.ends, self.best) =
            (Some(Arc::clone(graph)), [start, goal], (u64::MAX, START));
        let (first, from) = graph.locate(start);
        let cluster = &graph.clusters[first];
        let walk = |gate| cluster.walk(from, gate, |_| ()).unwrap_or(NO_WAY);
        self.offer(graph, first, (0..cluster.gates.len()).map(walk), (START, 0), goal);
    }

    pub fn is_under_way(&self) -> bool {
        self.graph.is_some()
    }

    /// Goes on until it ends, or has visited `most` gates since it began.
    pub fn run(&mut self, most: u32) -> Stop {
        let Some(graph) = self.graph.take() else { return Stop::Exhausted };
        let [start, goal] = self.ends;
        let (last, to) = graph.locate(goal);
        while let Some(&Reverse(entry)) = self.queue.peek()
            && entry >> GATE_BITS < self.best.0
        {
            if self.nodes >= most {
                self.graph = Some(graph);
                return Stop::Paused;
            }
            self.queue.pop();
            let number = entry as u32 & ((1 << GATE_BITS) - 1);
            let node = &mut self.ways[number as usize];
            let Some(cost) = std::mem::take(&mut node.bound).checked_sub(1) else { continue };
            self.nodes += 1;
            // The parent has already offered the best ways through the cluster behind the gate.
            let (index, gate) = beyond(&graph, node);
            let cluster = &graph.clusters[index];
            if index == last
                && let Some(rest) = cluster.walk(to, gate, |_| ())
            {
                self.best = self.best.min((cost + u64::from(rest), number));
            }
            self.offer(
                &graph,
                index,
                cluster.crossings(gate).iter().copied(),
                (number, cost),
                goal,
            );
        }
        if self.best.1 == START {
            return Stop::Exhausted;
        }
        self.refine(&graph, self.best.1, start, goal);
        Stop::Arrived(0)
    }

    /// The cells of the gates that were reached, once each: gates may share a cluster's corner.
    pub fn reached(&self) -> impl Iterator<Item = Cell> {
        self.reached.iter().map(|&(_, cell)| cell).collect::<BTreeSet<_>>().into_iter()
    }

    /// The last route's first cell, each cell where it turns, and its last.
    pub fn turns(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().rev().copied()
    }

    /// Offers each gate of a cluster a way from `parent`, for the toll that is listed for it.
    #[inline]
    fn offer(
        &mut self,
        graph: &Graph,
        index: usize,
        tolls: impl Iterator<Item = u32>,
        (parent, cost): (u32, u64),
        goal: Cell,
    ) {
        let (cluster, corner) = (&graph.clusters[index], graph.corner(index));
        let first =
            |index: usize, border: usize| graph.first_gate.get(index).map_or(0, |f| f[border]);
        let firsts = [
            first(index, LEFT),
            first(index, TOP),
            first(index + 1, LEFT),
            first(index + graph.across, TOP),
        ];
        let [straight, diagonal] = LENGTHS.map(|length| 2 * length * u32::from(graph.cheapest));
        let aside = if cluster.window.has_diagonals { diagonal - straight } else { straight };
        for (gate, (&Gate { cell, border, rank }, toll)) in
            cluster.gates.iter().zip(tolls).enumerate()
        {
            let number = firsts[usize::from(border)] + u32::from(rank);
            let (node, cost) = (&mut self.ways[number as usize], cost + u64::from(toll));
            if (toll != NO_WAY) & (cost + 1 < node.bound) {
                let cell = [0, 1].map(|axis| corner[axis] + i32::from(cell[axis]));
                if node.bound == UNREACHED.bound {
                    self.reached.push((number, cell));
                }
                *node = Node { bound: cost + 1, parent, cluster: index as u32, gate: gate as u16 };
                let [dx, dz] = [0, 1].map(|i| cell[i].abs_diff(goal[i]));
                let total = cost + u64::from(dx.max(dz) * straight + dx.min(dz) * aside);
                let total = total.min(u64::MAX >> GATE_BITS);
                self.queue.push(Reverse(total << GATE_BITS | u64::from(number)));
            }
        }
    }

    /// Follows the clusters' trees from the goal back to the start, by the gate `last`.
    fn refine(&mut self, graph: &Graph, last: u32, start: Cell, goal: Cell) {
        self.cells.clear();
        self.cells.push(goal);
        let (mut at, mut number) = (goal, last);
        loop {
            let node = self.ways[number as usize];
            at = self.follow(graph, at, beyond(graph, &node));
            self.leg.iter().for_each(|&cell| extend(&mut self.cells, cell));
            if node.parent == START {
                self.follow(graph, start, (node.cluster as usize, node.gate.into()));
                self.leg.iter().rev().for_each(|&cell| extend(&mut self.cells, cell));
                break;
            }
            number = node.parent;
        }
        keep_turns(&mut self.cells);
    }

    /// Makes `leg` the cells from `from` to a cluster's gate, both included, and returns the last.
    fn follow(&mut self, graph: &Graph, from: Cell, (index, gate): (usize, usize)) -> Cell {
        let (corner, mut at) = (graph.corner(index), from);
        self.leg.clear();
        self.leg.push(from);
        graph.clusters[index].walk([at[0] - corner[0], at[1] - corner[1]], gate, |[dx, dz]| {
            at = [at[0] + dx, at[1] + dz];
            self.leg.push(at);
        });
        at
    }
}

/// The cluster on the far side of a node's gate, and the gate's index there.
#[inline]
fn beyond(graph: &Graph, node: &Node) -> (usize, usize) {
    let index = node.cluster as usize;
    let gate = graph.clusters[index].gates[usize::from(node.gate)];
    let (next, border) = match usize::from(gate.border) {
        LEFT => (index - 1, RIGHT),
        TOP => (index - graph.across, BOTTOM),
        RIGHT => (index + 1, LEFT),
        _ => (index + graph.across, TOP),
    };
    (next, usize::from(graph.clusters[next].first_gate[border]) + usize::from(gate.rank))
}

/// Adds a cell to a way. A step back undoes the last one: a gate may lie off the way through.
#[inline]
fn extend(cells: &mut Vec<Cell>, cell: Cell) {
    match cells[..] {
        [.., last] if last == cell => {}
        [.., before, _] if before == cell => drop(cells.pop()),
        _ => cells.push(cell),
    }
}

/// Drops the cells that a way goes straight through.
fn keep_turns(cells: &mut Vec<Cell>) {
    let (mut kept, mut heading) = (1, [0, 0]);
    for next in 1..cells.len() {
        let step = [0, 1].map(|axis| cells[next][axis] - cells[kept - 1][axis]);
        kept += usize::from(step != heading);
        (cells[kept - 1], heading) = (cells[next], step);
    }
    cells.truncate(kept);
}
