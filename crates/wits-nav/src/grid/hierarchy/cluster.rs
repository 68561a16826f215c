//! A square of cells, its gates, and the way from each cell to each gate.
//!
//! A cluster follows from its [`Window`] alone and does not know where it lies. So a repair makes
//! just what a fresh build would, and equal windows can share one cluster.

use super::window::{NO_STEP, STEPS, Tree, Window};
use crate::grid::Cell;

/// The most cells of a border that one gate serves. Fewer make better routes and a larger graph.
const GATE_SPACING: usize = 9;

/// The borders, in the order that their gates are listed.
pub(super) const LEFT: usize = 0;
pub(super) const TOP: usize = 1;
pub(super) const RIGHT: usize = 2;
pub(super) const BOTTOM: usize = 3;

/// A cell on a border, by which routes pass to the next cluster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gate {
    /// Counted from the cluster's corner.
    pub cell: [u8; 2],
    pub border: u8,
    /// Its place among the border's gates, on which both clusters agree.
    pub rank: u8,
}

#[derive(PartialEq, Eq)]
pub(super) struct Cluster {
    pub window: Window,
    pub gates: Box<[Gate]>,
    /// For each border, and once more at the end, how many gates the borders before it have.
    pub first_gate: [u16; 5],
    /// The lowest cost of an open cell.
    pub cheapest: u8,
    /// The costs between gates, a row for each.
    crossings: Box<[u32]>,
    /// For each gate, every cell's first step towards it, two to a byte.
    trees: Box<[u8]>,
}

impl Cluster {
    pub fn new(window: Window, tree: &mut Tree) -> Self {
        let (mut gates, mut first_gate) = (Vec::new(), [0; 5]);
        for border in [LEFT, TOP, RIGHT, BOTTOM] {
            if window.has_neighbour.get(border) != Some(&false) {
                place_gates(&window, border, &mut gates);
            }
            first_gate[border + 1] = gates.len() as u16;
        }
        let legal_steps = window.legal_steps();
        let roots = || gates.iter().map(|gate| window.index(gate.cell.map(i32::from)));
        let (mut crossings, mut trees) = (Vec::new(), Vec::new());
        for root in roots() {
            tree.grow(&window, &legal_steps, root);
            crossings.extend(roots().map(|other| tree.costs[other]));
            trees.extend(tree.steps.chunks(2).map(|pair| pair[0] | pair[pair.len() - 1] << 4));
        }
        Self {
            cheapest: window
                .costs
                .iter()
                .copied()
                .filter(|&cost| cost > 0)
                .min()
                .unwrap_or(u8::MAX),
            window,
            gates: gates.into(),
            first_gate,
            crossings: crossings.into(),
            trees: trees.into(),
        }
    }

    /// The costs from a gate to every gate.
    #[inline]
    pub fn crossings(&self, gate: usize) -> &[u32] {
        &self.crossings[gate * self.gates.len()..][..self.gates.len()]
    }

    /// Shows each step of the cheapest way from a cell to a gate, and returns its cost, if there is
    /// such a way within the cluster.
    #[inline]
    pub fn walk(&self, from: Cell, gate: usize, mut take: impl FnMut(Cell)) -> Option<u32> {
        let tree = &self.trees[gate * self.window.costs.len().div_ceil(2)..];
        let (mut at, mut cost) = (self.window.index(from), 0);
        loop {
            let step = tree[at / 2] >> (at % 2 * 4) & 15;
            if step == NO_STEP {
                let root = self.window.index(self.gates[gate].cell.map(i32::from));
                return (at == root).then_some(cost);
            }
            take(STEPS[usize::from(step)]);
            let (next, toll) = self.window.step(at, step.into());
            (at, cost) = (next, cost + toll);
        }
    }
}

/// Gives every run of open cells on a border a gate at least, which is why no route is lost. A long
/// run is cut into even parts, and each has its gate on the cheapest cell, nearest its middle.
fn place_gates(window: &Window, border: usize, gates: &mut Vec<Gate>) {
    let edge = if border < RIGHT { 0 } else { window.side as u8 - 1 };
    let cell = |along| if matches!(border, LEFT | RIGHT) { [edge, along] } else { [along, edge] };
    let cost = |along: u8| window.costs[window.index(cell(along).map(i32::from))];
    let line: Vec<u8> = (0..window.side as u8).collect();
    let first = gates.len();
    for run in line.split(|&along| cost(along) == 0) {
        let parts = run.len().div_ceil(GATE_SPACING);
        for part in 0..parts {
            let part = &run[part * run.len() / parts..(part + 1) * run.len() / parts];
            let middle = part[part.len() / 2];
            let best = part.iter().min_by_key(|&&along| (cost(along), along.abs_diff(middle)));
            let (border, rank) = (border as u8, (gates.len() - first) as u8);
            gates.extend(best.map(|&along| Gate { cell: cell(along), border, rank }));
        }
    }
}
