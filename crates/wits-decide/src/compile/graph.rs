//! The one flat form that the builder and the file reader both lower to.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::tree::{Arg, Node, Spec};
use crate::{Clock, Host, Memory, ParamInfo};

pub(crate) struct Graph<H: Host> {
    pub nodes: Vec<GraphNode<H>>,
    /// The nodes that misspelt ids seem to mean. If they hang loose, that is no second problem.
    pub excused: BTreeSet<usize>,
    pub trees: Vec<GraphTree>,
    pub states: Vec<GraphState>,
    /// A state could not be read, so a name that is not found may be its name.
    pub lacks_a_state: bool,
    pub transitions: Vec<GraphTransition<H>>,
    pub memory: Memory,
    /// The variables and parameters whose declarations are wrong. Their uses are not judged.
    pub unreadable: BTreeSet<String>,
    /// The tree that a brain without states runs.
    pub root: Option<Named>,
    pub initial: Option<Named>,
    pub global: Option<Named>,
    pub restarts: bool,
    pub clock: Clock,
}

pub(crate) struct GraphNode<H: Host> {
    pub spec: Spec<H>,
    pub children: Vec<usize>,
}

/// A name, and the JSON pointer at which it was given. In a file, one that cannot be read is empty.
#[derive(Clone, Default)]
pub(crate) struct Named {
    pub name: String,
    pub place: String,
}

pub(crate) struct GraphTree {
    pub name: Named,
    pub params: Vec<ParamInfo>,
    pub root: usize,
}

pub(crate) struct GraphState {
    pub name: Named,
    pub is_global: bool,
    pub work: Option<Work>,
    pub entry: Vec<usize>,
    pub exit: Vec<usize>,
}

pub(crate) enum Work {
    Tree(Named),
    Node(usize),
}

pub(crate) struct GraphTransition<H: Host> {
    pub place: String,
    /// Empty for any state.
    pub from: Vec<Named>,
    pub to: Named,
    pub trigger: Trigger<f64>,
    pub conditions: Vec<Spec<H>>,
    pub store: Option<Arg<H>>,
}

/// What makes a transition fire, with its time in seconds or in ticks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trigger<Time> {
    Completed,
    Failed,
    Event(Arc<str>),
    After(Time),
    Conditions,
    Request,
}

impl From<&str> for Named {
    fn from(name: &str) -> Self {
        Self { name: name.into(), place: String::new() }
    }
}

impl<H: Host> Graph<H> {
    pub fn new() -> Self {
        Self {
            nodes: Vec::new(),
            excused: BTreeSet::new(),
            trees: Vec::new(),
            states: Vec::new(),
            lacks_a_state: false,
            transitions: Vec::new(),
            memory: Memory::new(),
            unreadable: BTreeSet::new(),
            root: None,
            initial: None,
            global: None,
            restarts: false,
            clock: Clock::Simulation,
        }
    }

    pub fn add(&mut self, node: Node<H>) -> usize {
        let children = node.children.into_iter().map(|child| self.add(child)).collect();
        self.nodes.push(GraphNode { spec: *node.spec, children });
        self.nodes.len() - 1
    }
}
