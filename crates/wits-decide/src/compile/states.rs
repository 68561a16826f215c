//! States and their transitions.

use std::collections::{BTreeMap, BTreeSet};

use wits_core::{Ticks, suggest};

use super::expand::{Use, key_place};
use super::graph::{GraphState, GraphTransition, Named, Trigger, Work};
use super::names::Path;
use super::{Compiler, StateDef, States, Test, TransitionDef, Watch};
use crate::Host;
use crate::limits::{MAX_ENTRY_ACTIONS, MAX_STATES, MAX_TRANSITIONS};

impl<'a, H: Host> Compiler<'a, H> {
    pub(super) fn states(&mut self) -> Option<States<H>> {
        let graph = self.graph;
        if graph.states.len() > MAX_STATES || graph.transitions.len() > MAX_TRANSITIONS {
            self.problem(
                "",
                format!(
                    "a brain has at most {MAX_STATES} states and {MAX_TRANSITIONS} transitions"
                ),
            );
            return None;
        }
        if graph.root.is_some() || graph.restarts {
            let place = graph.root.as_ref().map_or("", |root| &root.place);
            self.problem(
                place,
                r#"a brain with states takes no "root" and no "restart": its states run its trees"#,
            );
        }
        let mut by_name = BTreeMap::new();
        let mut shared_trees = BTreeMap::new();
        let mut states = Vec::new();
        for (state, index) in graph.states.iter().zip(0..) {
            let Named { name, place } = &state.name;
            self.under_twin = *by_name.entry(name.as_str()).or_insert(index) != index;
            if self.under_twin {
                self.problem(place, format!("two states are named {name:?}"));
            }
            states.push(self.state(state, &mut shared_trees));
        }

        self.under_twin = false;

        // A wrong name is reported, and the state that it cuts off is no second problem.
        let mut names_are_right = !graph.lacks_a_state && by_name.len() == states.len();
        let mut transitions = Vec::new();
        for transition in &graph.transitions {
            let from: BTreeSet<_> =
                transition.from.iter().map(|name| self.find_state(&by_name, name, false)).collect();
            let to = self.find_state(&by_name, &transition.to, false);
            names_are_right &= to.is_some() && !from.contains(&None);
            let compiled = self.transition(transition, to.unwrap_or(0));
            for (state, index) in states.iter_mut().zip(0..) {
                let leaves = if from.is_empty() {
                    !state.is_global && to != Some(index)
                } else {
                    from.contains(&Some(index))
                };
                if leaves {
                    state.add(transitions.len() as u16, &compiled);
                }
            }
            transitions.push(compiled);
        }

        let first_global = graph.states.iter().find(|state| state.is_global).map(|it| &it.name);
        let global = graph.global.as_ref().or(first_global);
        let global = global.and_then(|name| self.find_state(&by_name, name, true));
        let first = graph.states.iter().find(|state| !state.is_global).unwrap_or(&graph.states[0]);
        let initial =
            self.find_state(&by_name, graph.initial.as_ref().unwrap_or(&first.name), false)?;
        let states = States { states, transitions, initial, global };
        if names_are_right {
            self.check_reach(&states);
        }
        Some(states)
    }

    fn find_state(
        &mut self,
        by_name: &BTreeMap<&str, u16>,
        Named { name, place }: &Named,
        global: bool,
    ) -> Option<u16> {
        let message = match by_name.get(name.as_str()) {
            Some(&index) if self.graph.states[usize::from(index)].is_global == global => {
                return Some(index);
            }
            Some(_) if global => format!("the state {name:?} is not marked as global"),
            Some(_) => format!("{name:?} is a global state, so it is never the current one"),
            None if self.graph.lacks_a_state => return None,
            None if self.has_seen_enough() || name.is_empty() && place.starts_with('/') => {
                return None;
            }
            None => format!("no state {name:?}{}", suggest(name, by_name.keys().copied())),
        };
        self.problem(place, message);
        None
    }

    /// States that run the same tree share its nodes, and so its cooldowns.
    fn state(
        &mut self,
        state: &'a GraphState,
        shared_trees: &mut BTreeMap<(&'a str, bool), Option<u32>>,
    ) -> StateDef {
        let base = self.names.path(None, &state.name.name);
        let task = match &state.work {
            None => None,
            Some(Work::Tree(tree)) => {
                *shared_trees.entry((&tree.name, state.is_global)).or_insert_with(|| {
                    self.top_tree(tree, if state.is_global { "global:" } else { "" })
                })
            }
            Some(Work::Node(node)) => {
                let path = self.names.path(Some(base), "task");
                self.root(*node, path, &Use::bare(Some(base)))
            }
        };
        if state.entry.len() > MAX_ENTRY_ACTIONS {
            self.problem(
                &state.name.place,
                format!("a state has at most {MAX_ENTRY_ACTIONS} entry actions"),
            );
        }
        StateDef {
            name: state.name.name.as_str().into(),
            is_global: state.is_global,
            task,
            entry: self.actions(&state.entry, base, false),
            exit: self.actions(&state.exit, base, true),
            transitions: Vec::new(),
            watch: Watch::default(),
            timers: Vec::new(),
        }
    }

    fn actions(&mut self, sources: &[usize], base: Path, in_exit: bool) -> Vec<u32> {
        let list = self.names.path(Some(base), if in_exit { "exit" } else { "entry" });
        let mut seen = BTreeMap::new();
        let compile = |&source: &usize| {
            let path = self.sibling_path(list, &self.graph.nodes[source].spec, &mut seen);
            self.root(source, path, &Use { in_exit, ..Use::bare(Some(base)) })
        };
        sources.iter().filter_map(compile).collect()
    }

    fn transition(&mut self, transition: &GraphTransition<H>, to: u16) -> TransitionDef<H> {
        let (place, within) = (&transition.place, &Use::bare(None));
        let trigger = match &transition.trigger {
            Trigger::Completed => Trigger::Completed,
            Trigger::Failed => Trigger::Failed,
            Trigger::Event(name) => Trigger::Event(name.clone()),
            Trigger::Conditions => Trigger::Conditions,
            Trigger::Request => Trigger::Request,
            Trigger::After(seconds) => {
                Trigger::After(Ticks::from_secs(*seconds).unwrap_or_else(|error| {
                    self.problem(&key_place(place, "seconds"), error.to_string());
                    Ticks::ZERO
                }))
            }
        };
        if trigger == Trigger::Conditions && transition.conditions.is_empty() {
            self.problem(
                place,
                "this transition would always fire: give it conditions, or say what it fires on",
            );
        }
        if transition.store.is_some() && !matches!(trigger, Trigger::Event(_)) {
            self.problem(place, "only a transition on an event has a value to store");
        }
        self.details.clear();
        TransitionDef {
            from_any: transition.from.is_empty(),
            to,
            trigger,
            conditions: self.tests(&transition.conditions, within),
            store: transition
                .store
                .as_ref()
                .and_then(|arg| self.target(arg, within))
                .map(|(slot, _)| slot),
        }
    }

    fn check_reach(&mut self, states: &States<H>) {
        let mut reached = vec![false; states.states.len()];
        let mut open = vec![states.initial];
        while let Some(state) = open.pop() {
            if !std::mem::replace(&mut reached[usize::from(state)], true) {
                let leaving = states.states[usize::from(state)].transitions.iter();
                let targets = leaving.map(|&index| states.transitions[usize::from(index)].to);
                open.extend(targets.filter(|&to| !reached[usize::from(to)]));
            }
        }
        for (state, _) in self
            .graph
            .states
            .iter()
            .zip(reached)
            .filter(|(state, reached)| !reached && !state.is_global)
        {
            let Named { name, place } = &state.name;
            self.problem(
                place,
                format!(
                    "the state {name:?} cannot be reached; add a transition to it, or delete it"
                ),
            );
        }
    }
}

impl StateDef {
    fn add<H: Host>(&mut self, index: u16, transition: &TransitionDef<H>) {
        self.transitions.push(index);
        if !matches!(transition.trigger, Trigger::Event(_) | Trigger::Request) {
            self.watch = self.watch.and(Watch::all(transition.conditions.iter().map(Test::watch)));
        }
        if let Trigger::After(time) = transition.trigger
            && let Err(position) = self.timers.binary_search(&time)
        {
            self.timers.insert(position, time);
        }
    }
}
