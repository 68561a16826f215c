//! Checks that the graph's nodes form trees.

use wits_core::Problem;

use super::graph::{Graph, GraphNode, Work};
use crate::Host;
use crate::limits::MAX_DEPTH;
use crate::tree::Spec;

#[derive(Clone, Copy, PartialEq)]
enum Parent {
    Unseen,
    Root,
    Node(usize),
}

/// Reports cycles, second parents and nodes that no root reaches. Each bad edge is led to a
/// stand-in, so that later checks see a forest.
pub(super) fn make_forest<H: Host>(graph: &mut Graph<H>, problems: &mut Vec<Problem>) {
    let stand_in = graph.nodes.len();
    graph.nodes.push(GraphNode { spec: Spec::stand_in(""), children: Vec::new() });
    let mut roots: Vec<usize> = graph.trees.iter().map(|tree| tree.root).collect();
    for state in &graph.states {
        roots.extend(state.entry.iter().chain(&state.exit));
        if let Some(Work::Node(node)) = state.work {
            roots.push(node);
        }
    }
    let mut parents = vec![Parent::Unseen; graph.nodes.len()];
    for &root in roots.iter().chain([&stand_in]) {
        parents[root] = Parent::Root;
    }
    walk(graph, roots, stand_in, &mut parents, problems);

    // Of nodes that hang together out of reach, only the topmost is reported.
    let mut is_child = vec![false; graph.nodes.len()];
    graph.nodes.iter().flat_map(|node| &node.children).for_each(|&child| is_child[child] = true);
    let mut strays: Vec<usize> = (0..graph.nodes.len()).collect();
    strays.sort_by_key(|&node| is_child[node]);
    for node in strays {
        if parents[node] == Parent::Unseen {
            let spec = &graph.nodes[node].spec;
            let message = format!(
                "{} cannot be reached from its tree's root; connect it or delete it",
                title(spec)
            );
            if !spec.options.is_stand_in && !graph.excused.contains(&node) {
                problems.push(Problem::new(message).at(&spec.place));
            }
            parents[node] = Parent::Root;
            walk(graph, vec![node], stand_in, &mut parents, problems);
        }
    }
}

fn walk<H: Host>(
    graph: &mut Graph<H>,
    mut open: Vec<usize>,
    stand_in: usize,
    parents: &mut [Parent],
    problems: &mut Vec<Problem>,
) {
    while let Some(node) = open.pop() {
        for index in 0..graph.nodes[node].children.len() {
            let child = graph.nodes[node].children[index];
            if parents[child] == Parent::Unseen {
                parents[child] = Parent::Node(node);
                open.push(child);
                continue;
            }
            let up = |&node: &usize| {
                if let Parent::Node(parent) = parents[node] { Some(parent) } else { None }
            };
            let is_cycle =
                std::iter::successors(Some(node), up).take(MAX_DEPTH).any(|above| above == child);
            let title = title(&graph.nodes[child].spec);
            let message = match is_cycle {
                true => format!("a cycle: {title} is beneath itself; use a repeat node to loop"),
                false => format!("{title} has two parents; make it a subtree to use it twice"),
            };
            problems.push(Problem::new(message).at(&graph.nodes[node].spec.place));
            graph.nodes[node].children[index] = stand_in;
        }
    }
}

fn title<H: Host>(spec: &Spec<H>) -> String {
    spec.id.as_ref().map_or_else(
        || format!("this {} node", spec.kind.row().name),
        |id| format!("the node {id:?}"),
    )
}
