use std::collections::{BTreeMap, VecDeque};

use super::{MachineError, StateId};
use crate::dot::{finish, quoted};

/// The states that a machine declares, each with the states that it may change to, in order.
#[derive(Clone)]
pub(super) struct Edges<S>(BTreeMap<S, Vec<S>>);

impl<S: StateId> Edges<S> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn add_state(&mut self, state: S) -> &mut Vec<S> {
        self.0.entry(state).or_default()
    }

    pub fn add(&mut self, from: S, to: S) {
        self.add_state(to.clone());
        let targets = self.add_state(from);
        if !targets.contains(&to) {
            targets.push(to);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn from(&self, state: &S) -> Result<&[S], MachineError<S>> {
        self.0.get(state).map(Vec::as_slice).ok_or_else(|| MachineError::Undeclared(state.clone()))
    }

    pub fn check(&self, from: &S, to: &S) -> Result<(), MachineError<S>> {
        let has_edge = self.0.get(from).is_some_and(|targets| targets.contains(to));
        has_edge
            .then_some(())
            .ok_or_else(|| MachineError::NoEdge { from: from.clone(), to: to.clone() })
    }

    /// The fewest edges, both ends included. Of equal paths, that of the edges declared first.
    pub fn path(&self, from: &S, to: &S) -> Result<Vec<S>, MachineError<S>> {
        self.from(to)?;
        let (mut came_from, mut open) = (BTreeMap::from([(from, None)]), VecDeque::from([from]));
        while let Some(state) = open.pop_front() {
            if state == to {
                let mut path: Vec<S> =
                    std::iter::successors(Some(state), |state| came_from[state]).cloned().collect();
                path.reverse();
                return Ok(path);
            }
            for next in self.from(state)? {
                came_from.entry(next).or_insert_with(|| {
                    open.push_back(next);
                    Some(state)
                });
            }
        }
        Err(MachineError::NoPath { from: from.clone(), to: to.clone() })
    }

    pub fn to_dot(&self) -> String {
        let numbers: BTreeMap<&S, usize> = self.0.keys().zip(0..).collect();
        let states = numbers
            .iter()
            .map(|(state, number)| format!("s{number} [label={}]", quoted(&format!("{state:?}"))));
        let edges =
            self.0.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)));
        finish(
            &states
                .chain(edges.map(|(from, to)| format!("s{} -> s{}", numbers[from], numbers[to])))
                .collect::<Vec<_>>(),
        )
    }
}
