//! Hub labels over the corners: pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
//!
//! Each corner lists some hubs with its distance to them, so that any shortest route between two
//! corners passes a hub that both list. Only taut routes are followed, and a corner keeps a list
//! for each way round it, so a lookup reads half of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use wits_core::math::min;

use super::cone::Turn;
use super::surface::{Surface, cross};

const MAX_LABELS: usize = 1 << 24;
/// How many trees of routes are sampled to rank the corners.
const SAMPLES: usize = 96;
/// Two sums of the same legs differ by less than this factor.
const ROUNDING: f64 = 1.0 + 4e-15;

/// A corner, and the turn with which a route leaves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Exit(u32);

impl Exit {
    pub fn new(vertex: u32, turn: Turn) -> Self {
        Self(2 * vertex + turn as u32)
    }

    /// That of the same route, walked backwards.
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    fn vertex(self) -> u32 {
        self.0 / 2
    }
}

/// A straight way to a corner that a route can be pulled tight round.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub onward: Exit,
    pub weight: f64,
}

pub(super) struct Graph<'a> {
    pub surface: &'a Surface,
    pub corners: Vec<u32>,
    /// By exit.
    pub legs: Vec<Vec<Leg>>,
}

pub(super) struct Hubs {
    /// The vertex of each hub. The first lie on the most routes.
    vertices: Vec<u32>,
    /// Where each exit's labels begin. They are in order of hub.
    starts: Vec<u32>,
    hubs: Vec<u32>,
    weights: Vec<f64>,
    /// The next corner's exit towards the hub, and which of its labels is that hub's.
    onward: Vec<(Exit, u32)>,
}

#[derive(Clone, Copy)]
struct Label {
    hub: u32,
    weight: f64,
    onward: (Exit, u32),
}

/// By hub, the least weight from the start. Between lookups all are infinite.
#[derive(Clone, Debug, Default)]
pub(super) struct Meetings(Vec<f64>);

/// Where each list begins when they are laid end to end, and where the last one ends.
pub(super) fn starts<T>(lists: &[Vec<T>]) -> Vec<u32> {
    let mut starts = Vec::with_capacity(lists.len() + 1);
    starts.push(0);
    lists.iter().for_each(|list| starts.push(starts[starts.len() - 1] + list.len() as u32));
    starts
}

impl Hubs {
    pub fn new(graph: &Graph) -> Option<Self> {
        let mut tree = Tree::new(graph);
        let vertices = tree.ranking();
        let (mut labels, mut count) = (vec![Vec::<Label>::new(); graph.legs.len()], 0);
        let mut from_root = vec![f64::INFINITY; vertices.len()];
        let both = |vertex: u32| 2 * vertex as usize..2 * vertex as usize + 2;
        // Where each settled corner put its label for the hub in hand.
        let mut placed = vec![(Exit(0), 0); graph.surface.vertices.len()];
        for (&root, hub) in vertices.iter().zip(0..) {
            labels[both(root)]
                .iter()
                .flatten()
                .for_each(|it| from_root[it.hub as usize] = it.weight);
            tree.grow(root, |Branch { weight, parent, onward }| {
                let (vertex, limit) = (onward.vertex(), weight * ROUNDING);
                let covers = |it: &Label| from_root[it.hub as usize] + it.weight <= limit;
                if vertex != root && labels[both(vertex)].iter().any(|list| list.iter().any(covers))
                {
                    return false;
                }
                let (back, label) =
                    (onward.opposite(), Label { hub, weight, onward: placed[parent as usize] });
                placed[vertex as usize] = (back, labels[back.index()].len() as u32);
                labels[back.index()].push(label);
                labels[onward.index()].extend((vertex == root).then_some(label));
                count += 1;
                true
            });
            let own = labels[both(root)].iter().flatten();
            own.for_each(|it| from_root[it.hub as usize] = f64::INFINITY);
            if count > MAX_LABELS {
                return None;
            }
        }
        let count = count + vertices.len();
        let (mut hubs, mut weights, mut onward) =
            (Vec::with_capacity(count), Vec::with_capacity(count), Vec::with_capacity(count));
        for label in labels.iter().flatten() {
            hubs.push(label.hub);
            weights.push(label.weight);
            onward.push(label.onward);
        }
        Some(Self { vertices, starts: starts(&labels), hubs, weights, onward })
    }

    #[inline]
    fn span(&self, exit: Exit) -> Range<usize> {
        self.starts[exit.index()] as usize..self.starts[exit.index() + 1] as usize
    }

    #[inline]
    fn labels(&self, exit: Exit) -> impl Iterator<Item = (usize, f64)> {
        let labels = self.hubs[self.span(exit)].iter().zip(&self.weights[self.span(exit)]);
        labels.map(|(&hub, &weight)| (hub as usize, weight))
    }

    /// Fills `turns` with the lightest route from one of the first exits to one of the second.
    #[inline]
    pub fn route(
        &self,
        [firsts, lasts]: &[Vec<(Exit, f64)>; 2],
        Meetings(least): &mut Meetings,
        turns: &mut Vec<u32>,
    ) -> Option<()> {
        least.resize(least.len().max(self.vertices.len()), f64::INFINITY);
        let (least, mut written) = (&mut least[..self.vertices.len()], 0);
        for &(exit, lead) in firsts {
            self.labels(exit).for_each(|(hub, weight)| least[hub] = min(least[hub], lead + weight));
            written += self.span(exit).len();
        }
        let mut best = (f64::INFINITY, None);
        for &(exit, lead) in lasts {
            let through = self.labels(exit).map(|(hub, weight)| least[hub] + weight);
            let rest = through.fold(f64::INFINITY, min);
            if lead + rest < best.0 {
                best = (lead + rest, Some((exit, rest)));
            }
        }
        let meeting = best.1.and_then(|(last, rest)| {
            let mut labels = self.labels(last).zip(0..);
            let ((hub, _), label) =
                labels.find(|((hub, weight), _)| least[*hub] + weight == rest)?;
            let first = firsts.iter().find_map(|&(exit, lead)| {
                let label = self.hubs[self.span(exit)].binary_search(&(hub as u32)).ok()?;
                let weight = lead + self.weights[self.span(exit).start + label];
                (weight == least[hub]).then_some((exit, label as u32))
            })?;
            Some((first, self.vertices[hub], (last, label)))
        });
        if least.len() <= 4 * written {
            least.fill(f64::INFINITY);
        } else {
            for &(exit, _) in firsts {
                self.labels(exit).for_each(|(hub, _)| least[hub] = f64::INFINITY);
            }
        }

        let (first, hub, last) = meeting?;
        self.follow(first, hub, turns);
        turns.push(hub);
        let half = turns.len();
        self.follow(last, hub, turns);
        turns[half..].reverse();
        Some(())
    }

    /// Adds the corners from one label's up to its hub, which is left out.
    #[inline]
    fn follow(&self, (mut exit, mut label): (Exit, u32), hub: u32, turns: &mut Vec<u32>) {
        while exit.vertex() != hub {
            turns.push(exit.vertex());
            (exit, label) = self.onward[(self.starts[exit.index()] + label) as usize];
        }
    }
}

/// How a tree of routes reaches a corner.
#[derive(Clone, Copy)]
struct Branch {
    weight: f64,
    parent: u32,
    onward: Exit,
}

/// Dijkstra's search over taut routes.
struct Tree<'a> {
    graph: &'a Graph<'a>,
    branches: Vec<Branch>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<'a> Tree<'a> {
    fn new(graph: &'a Graph) -> Self {
        let unreached = Branch { weight: f64::INFINITY, parent: 0, onward: Exit(0) };
        let branches = vec![unreached; graph.surface.vertices.len()];
        Self { graph, branches, touched: Vec::new(), open: BinaryHeap::new() }
    }

    /// Settles corners, the nearest first, and goes on from those that `settle` says yes to.
    fn grow(&mut self, root: u32, mut settle: impl FnMut(Branch) -> bool) {
        let Graph { surface, legs, .. } = self.graph;
        let at = |vertex: u32| surface.vertices[vertex as usize].at;
        self.touched.drain(..).for_each(|it| self.branches[it as usize].weight = f64::INFINITY);
        self.branches[root as usize] =
            Branch { weight: 0.0, parent: root, onward: Exit::new(root, Turn::Right) };
        self.touched.push(root);
        self.open.push(Reverse((0, root)));
        while let Some(Reverse((bits, vertex))) = self.open.pop() {
            let branch @ Branch { weight, parent, onward } = self.branches[vertex as usize];
            if bits != weight.to_bits() || !settle(branch) {
                continue;
            }
            let sign = if onward == Exit::new(vertex, Turn::Left) { 1.0 } else { -1.0 };
            let other = if vertex == root { &legs[onward.opposite().index()][..] } else { &[] };
            for leg in legs[onward.index()].iter().chain(other) {
                let (next, weight) = (leg.onward.vertex(), weight + leg.weight);
                let known = &mut self.branches[next as usize];
                if weight < known.weight && sign * cross(at(parent), at(vertex), at(next)) >= 0.0 {
                    *known = Branch { weight, parent: vertex, onward: leg.onward };
                    self.touched.push(next);
                    self.open.push(Reverse((weight.to_bits(), next)));
                }
            }
        }
    }

    /// Every corner, in an order that keeps labels few: each lies on the most sampled routes that
    /// pass none of those before it (Delling, Goldberg, Pajor and Werneck, 2014).
    fn ranking(&mut self) -> Vec<u32> {
        let (count, corners) = (self.branches.len(), &self.graph.corners);
        let mut forest = Forest { nodes: Vec::new(), of_vertex: vec![Vec::new(); count] };
        let samples = SAMPLES.min(MAX_LABELS / 4 / corners.len().max(1)).max(1);
        for &root in corners.iter().step_by(corners.len().div_ceil(samples).max(1)) {
            self.grow(root, |branch| {
                forest.add(branch.onward.vertex(), branch.parent);
                true
            });
        }
        forest.rank(corners)
    }
}

/// Sampled trees of routes. A parent comes before its children.
struct Forest {
    nodes: Vec<Node>,
    of_vertex: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct Node {
    parent: Option<u32>,
    child: Option<u32>,
    sibling: Option<u32>,
    /// The routes through here that pass no ranked corner.
    routes: u32,
}

impl Forest {
    /// A root is its own parent.
    fn add(&mut self, vertex: u32, parent: u32) {
        let index = self.nodes.len() as u32;
        let parent = self.of_vertex[parent as usize].last().copied().filter(|_| parent != vertex);
        let sibling = parent.and_then(|parent| self.nodes[parent as usize].child.replace(index));
        self.nodes.push(Node { parent, child: None, sibling, routes: 1 });
        self.of_vertex[vertex as usize].push(index);
    }

    fn rank(mut self, corners: &[u32]) -> Vec<u32> {
        for index in (0..self.nodes.len()).rev() {
            if let Node { parent: Some(parent), routes, .. } = self.nodes[index] {
                self.nodes[parent as usize].routes += routes;
            }
        }
        // Leaving out its best tree keeps a corner from gaining by being near one sampled root.
        let score = |forest: &Self, vertex: u32| {
            let trees = forest.of_vertex[vertex as usize].iter();
            let routes = trees.map(|&node| forest.nodes[node as usize].routes);
            routes.clone().sum::<u32>() - routes.max().unwrap_or(0)
        };
        let mut open: BinaryHeap<_> =
            corners.iter().map(|&it| (score(&self, it), score(&self, it), it)).collect();
        let (mut ranking, mut below) = (Vec::with_capacity(corners.len()), Vec::new());
        while let Some((known, at_first, vertex)) = open.pop() {
            let now = score(&self, vertex);
            if now < known {
                open.push((now, at_first, vertex));
                continue;
            }
            ranking.push(vertex);
            for &index in &self.of_vertex[vertex as usize] {
                let Node { mut parent, routes, .. } = self.nodes[index as usize];
                while let Some(above) = parent.filter(|_| routes > 0) {
                    self.nodes[above as usize].routes -= routes;
                    parent = self.nodes[above as usize].parent;
                }
                below.push(index);
                while let Some(index) = below.pop() {
                    if std::mem::take(&mut self.nodes[index as usize].routes) > 0 {
                        let next = |&it: &u32| self.nodes[it as usize].sibling;
                        below.extend(std::iter::successors(self.nodes[index as usize].child, next));
                    }
                }
            }
        }
        ranking
    }
}
