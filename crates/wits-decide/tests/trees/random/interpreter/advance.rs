//! What each node does with its part of a step.

use wits_core::{Ticks, math};
use wits_decide::tree::ParallelMode;
use wits_decide::{Happening, Interruption, Next, Reason, Status};

use super::{Interpreter, Live, Place};
use crate::random::model::*;

/// How a node ended and when; `None` while it runs.
type Ending = Option<(Result<(), Reason>, Ticks)>;

/// Stands for a count that was not given.
const UNLIMITED: Level = Level::MAX;

fn as_child((succeeded, at): (bool, Ticks)) -> Ending {
    Some((if succeeded { Ok(()) } else { Err(Reason::ChildFailed) }, at))
}

fn error(message: &str) -> Reason {
    Reason::Error(message.into())
}

impl Interpreter<'_> {
    /// Starts the node unless it is running. If it ends, says whether it succeeded, and when.
    pub(super) fn advance(
        &mut self,
        tree: &Tree,
        place: &mut Place,
        at: Ticks,
        until: Ticks,
    ) -> Option<(bool, Ticks)> {
        let (fresh, count) = (place.is_none(), tree.children.len());
        let live = place.get_or_insert_with(|| {
            let children = (0..count).map(|_| None).collect();
            Box::new(Live { children, results: vec![None; count], ..Live::default() })
        });
        let started = if fresh { self.start(tree, live, at) } else { Ok(()) };
        let (result, at) = match started {
            Ok(()) => self.beneath(tree, |it| it.work(tree, live, fresh, at, until))?,
            refused => (refused, at),
        };
        assert_eq!(live.running_child(), None);
        *place = None;
        self.note(
            tree,
            at,
            result.clone().map_or_else(Happening::Failed, |()| Happening::Succeeded),
        );
        Some((result.is_ok(), at))
    }

    /// Reads the arguments and makes the choices that last. An error fails the node there and then.
    fn start(&mut self, tree: &Tree, live: &mut Live, at: Ticks) -> Result<(), Reason> {
        self.note(tree, at, Happening::Started);
        let require = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
        let count = |amount: &Option<Amount>| amount.as_ref().map_or(UNLIMITED, |it| self.read(it));
        let weights = tree.children.iter().map(|child| quarters(self.read(&child.weight)));
        let weights: Vec<_> = weights.enumerate().filter(|(_, weight)| *weight > 0.0).collect();
        match &tree.kind {
            Kind::Sequence | Kind::Selector => live.plan = (0..tree.children.len()).collect(),
            Kind::Branch => live.plan = vec![0],
            Kind::Guarded(tests) => {
                require(tests.iter().all(|test| self.holds(test)), Reason::ConditionFalse)?;
            }
            Kind::Condition(test) => require(self.holds(test), Reason::ConditionFalse)?,
            Kind::Parallel { successes, failures, .. } => {
                live.arguments = [count(successes), count(failures)];
            }
            Kind::WeightedRandom => {
                let mut total = 0.0;
                for (child, weight) in weights {
                    total += weight;
                    if self.rng.chance(weight / total) {
                        live.plan = vec![child];
                    }
                }
                require(!live.plan.is_empty(), Reason::NoChild)?;
            }
            Kind::Shuffle { .. } => {
                let draw = |(child, weight)| (-math::ln(1.0 - self.rng.unit()) / weight, child);
                let mut drawn: Vec<(f64, usize)> = weights.into_iter().map(draw).collect();
                drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
                live.plan = drawn.into_iter().map(|(_, child)| child).collect();
            }
            Kind::Utility { margin: it } | Kind::Function(it) => live.arguments[0] = self.read(it),
            Kind::Repeat(times) | Kind::Retry(times) | Kind::RepeatUntilFailure(times) => {
                live.arguments[0] = count(times);
            }
            Kind::Timeout(time) | Kind::Wait(time) => live.instant = at + seconds(self.read(time)),
            Kind::RandomWait(min) => {
                let min = seconds(self.read(min));
                let extra = self.rng.unit() * (seconds(6) - min).0 as f64;
                live.instant = at + min + Ticks(extra as u64);
            }
            Kind::RunLimit(times) => {
                require(self.lasting(tree) < self.read(times).into(), Reason::LimitReached)?;
                self.lasting.insert(tree.id.clone(), self.lasting(tree) + 1);
            }
            Kind::Chance(it) => require(self.rng.chance(quarters(self.read(it))), Reason::Unlucky)?,
            Kind::Cooldown(time) => {
                require(self.lasting(tree) <= at.0, Reason::CoolingDown)?;
                live.arguments[0] = self.read(time);
            }
            Kind::Task(_) => self.seen.hooks.push((tree.id.clone(), Hook::Start { now: at })),
            Kind::Fail => return Err(error("no")),
            Kind::Set(variable, level) => self.write(*variable, *level),
            Kind::Log => self.seen.told.push(Told::Log(tree.id.clone())),
            Kind::SendEvent(event, value) => self.post(*event, Some(self.read(value))),
            Kind::Request(size) => {
                self.tickets += 1;
                live.ticket = self.tickets;
                self.open.insert(live.ticket, None);
                self.seen.told.push(Told::Requested(live.ticket, self.read(size)));
            }
            _ => {}
        }
        Ok(())
    }

    fn work(
        &mut self,
        tree: &Tree,
        live: &mut Live,
        fresh: bool,
        at: Ticks,
        until: Ticks,
    ) -> Ending {
        let run = |it: &mut Self, live: &mut Live, child: usize, at: Ticks| {
            it.advance(&tree.children[child], &mut live.children[child], at, until)
        };
        match &tree.kind {
            Kind::Sequence | Kind::Shuffle { until_success: false } | Kind::WeightedRandom => {
                self.in_turn(tree, live, true, at, until)
            }
            Kind::Selector | Kind::Shuffle { .. } if live.plan.is_empty() => {
                Some((Err(Reason::NoChild), at))
            }
            Kind::Selector | Kind::Shuffle { .. } => self.in_turn(tree, live, false, at, until),
            Kind::Priority => self.priority(tree, live, at, until),
            Kind::Parallel { mode, .. } => self.parallel(tree, live, *mode, at, until),
            Kind::Guarded(_) if !fresh && live.running_child().is_none() => {
                Some((Err(Reason::ConditionFalse), at))
            }
            Kind::Branch if live.plan == [0] => {
                let (passed, at) = run(self, live, 0, at)?;
                live.plan = vec![if passed { 1 } else { 2 }];
                self.in_turn(tree, live, true, at, until)
            }
            Kind::Branch => self.in_turn(tree, live, true, at, until),
            Kind::Utility { .. } => match live.running_child().or(self.best(tree)) {
                Some(child) => as_child(run(self, live, child, at)?),
                None => Some((Err(Reason::NoChild), at)),
            },
            Kind::Schedule { by } => {
                let child = match live.phase {
                    Some(_) => live.running_child()?,
                    None => *live.phase.insert(self.phase(tree, by)),
                };
                as_child(run(self, live, child, at).filter(|(succeeded, _)| !succeeded)?)
            }
            Kind::Composite | Kind::Decorator => self.custom(tree, live, at, until),
            Kind::Invert | Kind::ForceFailure => match run(self, live, 0, at)? {
                (true, at) => Some((Err(Reason::ChildSucceeded), at)),
                (false, at) => as_child((matches!(tree.kind, Kind::Invert), at)),
            },
            Kind::IgnoreFailure => Some((Ok(()), run(self, live, 0, at)?.1)),
            Kind::Repeat(_) | Kind::Retry(_) | Kind::RepeatUntilFailure(_) => {
                self.passes(tree, live, at, until)
            }
            Kind::Timeout(_) => {
                let (deadline, child) = (live.instant, &tree.children[0]);
                match self.advance(child, &mut live.children[0], at, until.min(deadline)) {
                    None if deadline <= until => {
                        self.cancel_children(tree, live, deadline, &Interruption::TimedOut);
                        Some((Err(Reason::TimedOut), deadline))
                    }
                    ended => as_child(ended?),
                }
            }
            Kind::Cooldown(_) => {
                let (succeeded, at) = run(self, live, 0, at)?;
                if succeeded {
                    self.lasting.insert(tree.id.clone(), (at + seconds(live.arguments[0])).0);
                }
                as_child((succeeded, at))
            }
            Kind::Guarded(_)
            | Kind::RunLimit(_)
            | Kind::Chance(_)
            | Kind::Subtree(_)
            | Kind::Scope => as_child(run(self, live, 0, at)?),
            Kind::Task(script) => self.task(tree, script, live, at, until),
            Kind::Function(_) => {
                let argument = live.arguments[0];
                let hook = Hook::Function { now: at, dt: until - at, argument };
                self.seen.hooks.push((String::new(), hook));
                (self.dials[0] <= argument).then_some((Ok(()), if fresh { at } else { until }))
            }
            Kind::Wait(_) | Kind::RandomWait(_) => {
                (live.instant <= until).then_some((Ok(()), live.instant))
            }
            Kind::Idle => None,
            Kind::WaitForEvent(event) => {
                let mut letters = self.arrived.iter_mut().filter(|it| it.event == *event);
                let letter = letters.find(|letter| !(fresh && letter.taken))?;
                letter.taken = true;
                if let Some(level) = letter.level {
                    self.write(INBOX, level);
                }
                Some((Ok(()), at))
            }
            Kind::Request(_) => {
                let answer = self.open[&live.ticket]?;
                self.open.remove(&live.ticket);
                Some((answer.map(|level| self.write(INBOX, level)).ok_or(error("refused")), at))
            }
            Kind::Condition(_) | Kind::Succeed | Kind::Fail | Kind::Set(..) | Kind::Log => {
                Some((Ok(()), at))
            }
            Kind::SendEvent(..) => Some((Ok(()), at)),
        }
    }

    /// Works through the plan while the children end as `usual`.
    fn in_turn(
        &mut self,
        tree: &Tree,
        live: &mut Live,
        usual: bool,
        at: Ticks,
        until: Ticks,
    ) -> Ending {
        let Some(&child) = live.plan.first() else { return as_child((usual, at)) };
        let (result, at) =
            self.advance(&tree.children[child], &mut live.children[child], at, until)?;
        live.plan.remove(0);
        if result == usual {
            self.in_turn(tree, live, usual, at, until)
        } else {
            as_child((result, at))
        }
    }

    fn priority(&mut self, tree: &Tree, live: &mut Live, mut at: Ticks, until: Ticks) -> Ending {
        let (mut top, mut reason) = (0, Reason::NoChild);
        loop {
            let resumed = live.running_child();
            let scan =
                || (top..tree.children.len()).find(|&it| self.is_eligible(tree, live, it, at));
            let Some(branch) = resumed.or_else(scan) else { return Some((Err(reason), at)) };
            let place = &mut live.children[branch];
            let (succeeded, ended) = self.advance(&tree.children[branch], place, at, until)?;
            if succeeded {
                return Some((Ok(()), ended));
            }
            live.results[branch] = Some(false);
            top = if resumed.is_some() || ended > at { 0 } else { branch + 1 };
            (at, reason) = (ended, Reason::ChildFailed);
        }
    }

    fn parallel(
        &mut self,
        tree: &Tree,
        live: &mut Live,
        mode: ParallelMode,
        at: Ticks,
        until: Ticks,
    ) -> Ending {
        let count = tree.children.len();
        let [successes, failures] = live.arguments.map(|it| usize::from(it).clamp(1, count));
        let judge = |results: &[(Ticks, bool)]| {
            let won = results.iter().filter(|(_, succeeded)| *succeeded).count();
            let lost = results.len() - won;
            let has_failed = lost >= failures || count - lost < successes;
            (has_failed || won >= successes).then_some((!has_failed, results.last()?.0))
        };
        if mode == ParallelMode::Monitor {
            live.results.fill(None);
        }
        let mut results: Vec<_> = live.results.iter().flatten().map(|&it| (at, it)).collect();
        let mut verdict = None;
        for (index, child) in tree.children.iter().enumerate() {
            let decided_by = verdict.map(|(_, instant)| instant);
            if live.results[index].is_some() || decided_by == Some(at) {
                continue;
            }
            let ended =
                self.advance(child, &mut live.children[index], at, decided_by.unwrap_or(until));
            live.results[index] = ended.map(|(succeeded, _)| succeeded);
            results.extend(ended.map(|(succeeded, instant)| (instant, succeeded)));
            results.sort_by_key(|(instant, _)| *instant);
            verdict = match mode {
                ParallelMode::WaitForAll => judge(&results).filter(|_| results.len() == count),
                _ => (1..=results.len()).find_map(|first| judge(&results[..first])),
            };
        }
        self.cancel_children(tree, live, verdict?.1, &Interruption::ParallelDecided);
        as_child(verdict?)
    }

    fn custom(&mut self, tree: &Tree, live: &mut Live, mut at: Ticks, until: Ticks) -> Ending {
        let mut last = None;
        loop {
            let next = match (live.running_child(), &tree.kind, last) {
                (Some(child), ..) => Next::Child(child),
                (_, Kind::Decorator, None) => Next::Child(0),
                (_, Kind::Decorator, Some(_)) => gamble(&mut self.rng),
                _ => {
                    let kept = self.lasting.entry(tree.id.clone()).or_default();
                    take_turns(kept, tree.children.len(), last)
                }
            };
            let child = match next {
                Next::Child(child) => child,
                Next::Succeed => return Some((Ok(()), at)),
                Next::Fail if last == Some(false) => return as_child((false, at)),
                Next::Fail => return Some((Err(error("the game's function failed it")), at)),
            };
            let ended =
                self.advance(&tree.children[child], &mut live.children[child], at, until)?;
            (last, at) = (Some(ended.0), ended.1);
        }
    }

    fn passes(&mut self, tree: &Tree, live: &mut Live, mut at: Ticks, until: Ticks) -> Ending {
        let times = live.arguments[0];
        let is_over = |live: &Live| times != UNLIMITED && live.done == u32::from(times);
        while !is_over(live) {
            if live.running_child().is_none() {
                live.instant = at;
            }
            let succeeded;
            (succeeded, at) = self.advance(&tree.children[0], &mut live.children[0], at, until)?;
            live.done += 1;
            match (&tree.kind, succeeded) {
                (Kind::Repeat(_), false) => return as_child((false, at)),
                (Kind::Retry(_), true) | (Kind::RepeatUntilFailure(_), false) => {
                    return Some((Ok(()), at));
                }
                (Kind::Retry(_), false) if is_over(live) => return as_child((false, at)),
                _ if at == live.instant && !is_over(live) => return None,
                _ => {}
            }
        }
        Some((if let Kind::Repeat(_) = tree.kind { Ok(()) } else { Err(Reason::LimitReached) }, at))
    }

    fn task(
        &mut self,
        tree: &Tree,
        script: &Script,
        live: &mut Live,
        at: Ticks,
        until: Ticks,
    ) -> Ending {
        let hook = Hook::Step { now: at, dt: until - at, events: self.arrived.len() };
        self.seen.hooks.push((tree.id.clone(), hook));
        live.done += 1;
        let left = script.calls - live.done as u8;
        if let Some((_, variable, level)) = script.writes.filter(|it| it.0 == left) {
            self.write(variable, level);
        }
        if script.sends_at == Some(left) {
            self.post(0, None);
        }
        if left > 0 {
            return None;
        }
        let ended = match script.spends {
            Some(level) => until.min(at + seconds(level)),
            None if live.done == 1 => at,
            None => until,
        };
        let ending = if script.succeeds { Status::Succeeded } else { Status::Failed };
        self.end_task(tree, script, ended, ending);
        Some((if script.succeeds { Ok(()) } else { Err(error("scripted")) }, ended))
    }
}
