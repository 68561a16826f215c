//! What every machine here shares: which state is which, and the order of a change.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Current,
    Global,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Change<S> {
    To(S),
    Revert,
    Global(Option<S>),
    /// Like `To`, where an edge must allow it when its turn comes.
    Along(S),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Core<S> {
    pub current: Option<S>,
    pub previous: Option<S>,
    pub global: Option<S>,
    /// Changes that were asked for, and wait their turn.
    pub waiting: VecDeque<Change<S>>,
}

impl<S> Default for Core<S> {
    fn default() -> Self {
        Self { current: None, previous: None, global: None, waiting: VecDeque::new() }
    }
}

impl<S: Clone> Core<S> {
    pub fn state(&self, role: Role) -> Option<S> {
        match role {
            Role::Current => self.current.clone(),
            Role::Global => self.global.clone(),
        }
    }

    /// The same machine with its states known by other names.
    pub fn rename<T, E>(&self, name: impl Fn(&S, Role) -> Result<T, E>) -> Result<Core<T>, E> {
        let maybe =
            |state: &Option<S>, role| state.as_ref().map(|state| name(state, role)).transpose();
        let waiting = self.waiting.iter().map(|change| match change {
            Change::To(state) => name(state, Role::Current).map(Change::To),
            Change::Along(state) => name(state, Role::Current).map(Change::Along),
            Change::Revert => Ok(Change::Revert),
            Change::Global(state) => maybe(state, Role::Global).map(Change::Global),
        });
        Ok(Core {
            current: maybe(&self.current, Role::Current)?,
            previous: maybe(&self.previous, Role::Current)?,
            global: maybe(&self.global, Role::Global)?,
            waiting: waiting.collect::<Result<_, _>>()?,
        })
    }
}

/// What one style of machine does when a state is left or entered.
pub(crate) trait Hooks<S: Clone> {
    fn core(&mut self) -> &mut Core<S>;
    fn exit(&mut self, state: S, role: Role);
    fn enter(&mut self, state: S, role: Role);

    /// Leaves the old state while it is still the current one, and then enters the new.
    fn apply(&mut self, change: Change<S>) {
        let (role, next) = match change {
            Change::To(state) | Change::Along(state) => (Role::Current, Some(state)),
            Change::Revert if self.core().previous.is_none() => return,
            Change::Revert => (Role::Current, self.core().previous.clone()),
            Change::Global(state) => (Role::Global, state),
        };
        if let Some(old) = self.core().state(role) {
            self.exit(old, role);
        }
        let core = self.core();
        match role {
            Role::Current => core.previous = std::mem::replace(&mut core.current, next.clone()),
            Role::Global => core.global = next.clone(),
        }
        if let Some(next) = next {
            self.enter(next, role);
        }
    }
}
