//! A brain's states: their work, and the transitions between them.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wits_core::Ticks;

use super::{Alarm, Flow, Runner, Span};
use crate::compile::graph::Trigger;
use crate::compile::{StateDef, States, TransitionDef};
use crate::machine::core::{Change, Core, Hooks, Role};
use crate::{Diagnostic, Happening, Host, Interruption, Notice, Status};

/// One stay in a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub since: Ticks,
    /// False while the entry waits for the next step, because a round of states took no time.
    pub entered: bool,
    /// A bit for each entry action that is still running.
    #[serde(skip)]
    pub entry_running: u64,
    pub task: Status,
}

#[derive(Clone, Default)]
pub(crate) struct Visits {
    pub core: Core<u16>,
    /// By [`Role`].
    pub visits: [Visit; 2],
}

impl Visit {
    /// The roots of all that runs in the state.
    pub fn running(self, state: &StateDef) -> impl Iterator<Item = u32> {
        let entry = state
            .entry
            .iter()
            .enumerate()
            .filter(move |(index, _)| self.entry_running >> index & 1 != 0);
        entry.map(|(_, root)| *root).chain(state.task.filter(|_| self.task == Status::Running))
    }
}

impl Visits {
    /// The global state and then the current one, where they exist.
    pub fn active<'s, H: Host>(
        &self,
        states: &'s States<H>,
    ) -> impl Iterator<Item = (Role, &'s StateDef, Visit)> {
        let of = |role: Role| {
            Some((
                role,
                &states.states[usize::from(self.core.state(role)?)],
                self.visits[role as usize],
            ))
        };
        [Role::Global, Role::Current].into_iter().filter_map(of)
    }
}

/// Steps a brain that has states.
pub(crate) struct Director<'r, 'a, 'w, H: Host> {
    runner: &'r mut Runner<'a, 'w, H>,
    states: &'a States<H>,
    visits: &'r mut Visits,
    /// What is left of the step.
    span: Span,
    /// The states entered at this instant. A second entry waits for the next step.
    entered_now: SmallVec<[u16; 8]>,
    /// By role: the entry actions have just started, and have had no time yet.
    just_entered: [bool; 2],
}

impl<H: Host> Hooks<u16> for Director<'_, '_, '_, H> {
    fn core(&mut self) -> &mut Core<u16> {
        &mut self.visits.core
    }

    fn exit(&mut self, state: u16, role: Role) {
        let (state, at) = (&self.states.states[usize::from(state)], self.span.at);
        if !self.visits.visits[role as usize].entered {
            return;
        }
        self.cancel(role, state, &Interruption::StateLeft);
        for &root in &state.exit {
            if self.run_action(root, true, Span { at, until: at }) {
                self.runner.cancel(root, at, &Interruption::StateLeft);
            }
        }
        self.trace(state, Happening::Exited);
    }

    fn enter(&mut self, index: u16, role: Role) {
        self.runner.work += 1;
        let waits = self.entered_now.contains(&index) || self.runner.is_spent();
        self.visits.visits[role as usize] =
            Visit { since: self.span.at, entered: !waits, ..Visit::default() };
        if waits {
            return;
        }
        let state = &self.states.states[usize::from(index)];
        self.entered_now.push(index);
        self.just_entered[role as usize] = true;
        self.trace(state, Happening::Entered);
        self.runner.cx.notify(|| Notice::StateEntered(state.name.clone()));
        // They get no time yet: what they would do later must not decide a transition now.
        let span = Span { until: self.span.at, ..self.span };
        for (bit, &root) in state.entry.iter().enumerate() {
            self.visits.visits[role as usize].entry_running |=
                u64::from(self.run_action(root, true, span)) << bit;
        }
    }
}

impl<'r, 'a, 'w, H: Host> Director<'r, 'a, 'w, H> {
    pub fn new(
        runner: &'r mut Runner<'a, 'w, H>,
        states: &'a States<H>,
        visits: &'r mut Visits,
        span: Span,
    ) -> Self {
        Self {
            runner,
            states,
            visits,
            span,
            entered_now: SmallVec::new(),
            just_entered: [false; 2],
        }
    }

    /// Gives `Running`, or `Failed` when the brain has stopped itself.
    pub fn step(&mut self, is_first: bool) -> Status {
        // After a direct call of the one task, the step's beginning is past: nothing had changed.
        let at_beginning = self.runner.stepped.is_none();
        if at_beginning {
            self.begin(is_first);
        }
        if self.run_global(at_beginning) && self.run_current(at_beginning) {
            // Requests are left when the next state's entry waits, and none outlives its step.
            for wanted in std::mem::take(&mut self.runner.cx.rare().asked_states) {
                self.trace(&self.states.states[usize::from(wanted)], Happening::Refused);
            }
            return Status::Running;
        }
        self.stop();
        if let Some(diagnostic) = self.diagnostic() {
            self.runner.cx.notify(|| Notice::Stopped(diagnostic));
        }
        Status::Failed
    }

    /// Cancels all the work, and runs no exit action.
    pub fn stop(&mut self) {
        for role in [Role::Current, Role::Global] {
            if let Some(state) = self.state(role) {
                self.cancel(role, state, &Interruption::Stopped);
            }
        }
        self.runner.cx.rare().asked_states.clear();
    }

    /// Cancels all the work. The tasks that were running start again in the next step.
    pub fn interrupt(&mut self) {
        self.stop();
        for visit in self.visits.visits.iter_mut().filter(|visit| visit.task == Status::Cancelled) {
            visit.task = Status::NotStarted;
        }
    }

    /// Cancels the current state's task, which then starts again in the next step.
    pub fn restart_task(&mut self) {
        let (task, visit) = (
            self.state(Role::Current).and_then(|it| it.task),
            &mut self.visits.visits[Role::Current as usize],
        );
        if let (Some(task), Status::Running) = (task, std::mem::take(&mut visit.task)) {
            self.runner.cancel(task, self.span.at, &Interruption::Stopped);
        }
    }

    pub fn set_alarm(&self, alarm: &mut Alarm) {
        for (role, state, visit) in self.visits.active(self.states) {
            visit
                .running(state)
                .for_each(|root| alarm.add(self.runner.program, self.runner.cells, root));
            alarm.watch(state.watch);
            let mut timers = state.timers.iter().map(|&time| visit.since + time);
            alarm.wake_by(timers.find(|&due| due > self.span.until).unwrap_or(Ticks::NEVER));
            // A global task runs before transitions are judged, so it cannot be called directly.
            if !visit.entered || (role == Role::Global && alarm.task != super::NO_TASK) {
                alarm.every_step();
            }
        }
    }

    fn begin(&mut self, is_first: bool) {
        for role in [Role::Global, Role::Current] {
            if let Some(state) =
                self.visits.core.state(role).filter(|_| !self.visits.visits[role as usize].entered)
            {
                self.enter(state, role);
            }
        }
        if is_first {
            let waiting = &mut self.visits.core.waiting;
            if !waiting.iter().any(|change| matches!(change, Change::To(_))) {
                waiting.push_front(Change::To(self.states.initial));
            }
            if !waiting.iter().any(|change| matches!(change, Change::Global(_))) {
                waiting.push_front(Change::Global(self.states.global));
            }
        }
        while let Some(change) = self.visits.core.waiting.pop_front() {
            self.entered_now.clear();
            self.apply(change);
        }
    }

    /// Says whether the brain goes on.
    fn run_global(&mut self, at_beginning: bool) -> bool {
        let Some(state) = self.state(Role::Global) else { return true };
        if at_beginning {
            self.review(Role::Global, state);
        }
        let failed = matches!(self.run_work(Role::Global, state, self.span), Flow(Some(false), _));
        if !failed && self.runner.stepped.is_none() {
            self.take_request();
        }
        !failed
    }

    /// Says whether the brain goes on.
    fn run_current(&mut self, at_beginning: bool) -> bool {
        let (mut judges, mut reviews) = (at_beginning, at_beginning);
        while let Some(state) = self.state(Role::Current).filter(|_| self.visit().entered) {
            if (judges || self.just_entered[Role::Current as usize]) && self.take_transition(state)
            {
                continue;
            }
            if std::mem::take(&mut reviews) {
                self.review(Role::Current, state);
            }
            judges = false;
            let span = self.until_timer(state);
            self.runner.latest = span.at;
            let flow = self.run_work(Role::Current, state, span);

            if !self.runner.cx.rare().asked_states.is_empty() {
                self.move_to(self.runner.latest.min(span.until));
                if self.take_request() {
                    continue;
                }
            }
            if let Flow(Some(succeeded), at) = flow {
                self.move_to(at);
                if self.take_transition(state) {
                    continue;
                } else if !succeeded {
                    return false;
                } else if self.visit().entry_running != 0 && self.span.at < span.until {
                    self.runner.cx.rare().mail.drop_taken();
                    continue;
                }
            }
            let since = self.visit().since;
            if span.until == span.at || !state.timers.iter().any(|&time| since + time == span.until)
            {
                break;
            }
            self.move_to(span.until);
            if !self.take_transition(state) {
                if span.until == self.span.until {
                    break;
                }
                self.runner.cx.rare().mail.drop_taken();
            }
        }
        true
    }

    fn review(&mut self, role: Role, state: &StateDef) {
        if !self.just_entered[role as usize] {
            self.visits.visits[role as usize]
                .running(state)
                .for_each(|root| self.runner.review(root, self.span.at));
        }
    }

    /// Steps the task, whose flow it gives, and then the entry actions that still run.
    fn run_work(&mut self, role: Role, state: &StateDef, mut span: Span) -> Flow {
        let mut visit = self.visits.visits[role as usize];
        let mut flow = Flow::RUNNING;
        if visit.entered && matches!(visit.task, Status::NotStarted | Status::Running) {
            let fresh = visit.task == Status::NotStarted;
            flow = state.task.map_or(Flow(Some(true), span.at), |task| {
                self.runner.run_branch(task, fresh, span)
            });
            visit.task = flow.into();
        }
        // The state may be left as its task ends, and no entry action may have run past that.
        if let (Role::Current, Flow(Some(_), at)) = (role, flow) {
            span = span.cut_at(at);
        }
        let just_entered = std::mem::take(&mut self.just_entered[role as usize]);
        if visit.entry_running != 0 && !(just_entered && span.at == span.until) {
            if just_entered {
                self.runner.cx.rare().mail.drop_taken();
            }
            let cause = self.runner.cause.take();
            for (bit, &root) in state.entry.iter().enumerate() {
                if visit.entry_running >> bit & 1 != 0 && !self.run_action(root, false, span) {
                    visit.entry_running ^= 1 << bit;
                }
            }
            self.runner.cause = cause;
        }
        self.visits.visits[role as usize] = visit;
        flow
    }

    /// Steps an entry or exit action, and says whether it is still running.
    fn run_action(&mut self, root: u32, fresh: bool, span: Span) -> bool {
        let flow = self.runner.run_branch(root, fresh, span);
        if let Flow(Some(false), _) = flow
            && let Some(diagnostic) = self.diagnostic()
        {
            self.runner.cx.notify(|| Notice::ActionFailed(diagnostic));
        }
        flow == Flow::RUNNING
    }

    fn diagnostic(&self) -> Option<Diagnostic> {
        self.runner.cause.as_ref().map(|cause| self.runner.program.diagnostic(cause))
    }

    fn cancel(&mut self, role: Role, state: &StateDef, why: &Interruption) {
        let visit = &mut self.visits.visits[role as usize];
        let entry = Visit { task: Status::NotStarted, ..*visit };
        let task = state.task.filter(|_| visit.task == Status::Running);
        if task.is_some() {
            visit.task = Status::Cancelled;
        }
        visit.entry_running = 0;
        task.into_iter()
            .chain(entry.running(state))
            .for_each(|root| self.runner.cancel(root, self.span.at, why));
    }

    /// Takes the first transition that matches, and says whether there was one.
    fn take_transition(&mut self, state: &StateDef) -> bool {
        let (visit, at) = (self.visit(), self.span.at);
        let found = self.first_match(state, |runner, transition| match &transition.trigger {
            Trigger::Completed => visit.task == Status::Succeeded,
            Trigger::Failed => visit.task == Status::Failed,
            Trigger::Event(name) => runner.cx.rare().mail.has(name),
            Trigger::After(time) => visit.since + *time <= at,
            Trigger::Conditions => true,
            Trigger::Request => false,
        });
        let Some(transition) = found else { return false };
        if let Trigger::Event(name) = &transition.trigger {
            let value = self.runner.cx.rare().mail.take(name, false).flatten();
            if let Err(reason) = self.runner.store(transition.store, value) {
                let node = format!("the transition from {} on {name}", state.name);
                self.runner.cx.notify(|| Notice::ActionFailed(Diagnostic { node, reason }));
            }
            // Each event is used once, so these changes cannot go round for ever.
            self.entered_now.clear();
        }
        self.apply(Change::To(transition.to));
        true
    }

    /// Tries the states that trees asked for, in order, until a transition takes one.
    fn take_request(&mut self) -> bool {
        let Some(state) = self.state(Role::Current) else { return false };
        for wanted in std::mem::take(&mut self.runner.cx.rare().asked_states) {
            if self
                .first_match(state, |_, it| it.trigger == Trigger::Request && it.to == wanted)
                .is_some()
            {
                self.apply(Change::To(wanted));
                return true;
            }
            self.trace(&self.states.states[usize::from(wanted)], Happening::Refused);
        }
        false
    }

    fn first_match(
        &mut self,
        state: &StateDef,
        mut fires: impl FnMut(&mut Runner<H>, &TransitionDef<H>) -> bool,
    ) -> Option<&'a TransitionDef<H>> {
        let states = self.states;
        let mut leaving =
            state.transitions.iter().map(|&index| &states.transitions[usize::from(index)]);
        leaving
            .find(|it| fires(self.runner, it) && self.runner.all_hold(&it.conditions, self.span.at))
    }

    /// The rest of the step, up to the next instant at which a timed transition falls due.
    fn until_timer(&self, state: &StateDef) -> Span {
        let mut dues = state.timers.iter().map(|&time| self.visit().since + time);
        self.span.cut_at(dues.find(|&due| due > self.span.at).unwrap_or(Ticks::NEVER))
    }

    fn move_to(&mut self, instant: Ticks) {
        if instant > self.span.at {
            self.span.at = instant;
            self.entered_now.clear();
        }
    }

    fn state(&self, role: Role) -> Option<&'a StateDef> {
        Some(&self.states.states[usize::from(self.visits.core.state(role)?)])
    }

    fn visit(&self) -> Visit {
        self.visits.visits[Role::Current as usize]
    }

    fn trace(&mut self, state: &StateDef, what: Happening) {
        if self.runner.is_traced {
            self.runner.cx.record(self.span.at, state.name.to_string(), what);
        }
    }
}

impl From<Flow> for Status {
    #[inline]
    fn from(flow: Flow) -> Self {
        match flow {
            Flow(None, _) => Self::Running,
            Flow(Some(true), _) => Self::Succeeded,
            Flow(Some(false), _) => Self::Failed,
        }
    }
}
