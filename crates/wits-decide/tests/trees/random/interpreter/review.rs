//! The beginning of a step: guards, scores and phases, and what they interrupt.

use wits_core::Ticks;
use wits_decide::Interruption;

use super::{Interpreter, Live, Place};
use crate::random::model::*;

enum Guard<'t> {
    Test(&'t Test),
    Ready(&'t Tree),
}

/// Adds the guards that a node begins with, and says whether there is nothing else in it.
fn gather<'t>(tree: &'t Tree, guards: &mut Vec<Guard<'t>>) -> bool {
    match &tree.kind {
        Kind::Condition(test) => guards.push(Guard::Test(test)),
        Kind::Guarded(tests) => guards.extend(tests.iter().map(Guard::Test)),
        Kind::Cooldown(_) => guards.push(Guard::Ready(tree)),
        Kind::Sequence | Kind::Subtree(_) => {}
        _ => return false,
    }
    tree.children.iter().all(|child| gather(child, guards))
        && !matches!(tree.kind, Kind::Cooldown(_))
}

fn guards(branch: &Tree) -> Vec<Guard<'_>> {
    let mut guards = Vec::new();
    gather(branch, &mut guards);
    guards
}

fn describe(guard: &Guard) -> String {
    match guard {
        Guard::Ready(cooldown) => format!("{} is ready", cooldown.id),
        Guard::Test(Test { fact, negated, .. }) => {
            let fact = match *fact {
                Fact::Flag(flag) => VARIABLES[flag].into(),
                Fact::Below(count, level) => format!("{} < {level}", VARIABLES[count]),
                Fact::Dial(_) => "(closure)".into(),
            };
            if *negated { format!("not {fact}") } else { fact }
        }
    }
}

impl Interpreter<'_> {
    pub(super) fn review(&mut self, tree: &Tree, place: &mut Place, at: Ticks) {
        let Some(live) = place else { return };
        if let Some(why) = self.interruption(tree, live, at) {
            self.cancel_children(tree, live, at, &why);
        }
        for (child, place) in tree.children.iter().zip(&mut live.children) {
            self.beneath(tree, |it| it.review(child, place, at));
        }
    }

    fn interruption(&self, tree: &Tree, live: &mut Live, at: Ticks) -> Option<Interruption> {
        let outranked = |rival: usize| Interruption::Outranked(tree.children[rival].id.clone());
        match &tree.kind {
            Kind::Guarded(tests) => self.broken(tests.iter().map(Guard::Test).collect(), at),
            Kind::Priority => {
                let (running, mut eligible) = (live.running_child()?, Vec::new());
                for branch in 0..tree.children.len() {
                    eligible.push(self.is_eligible(tree, live, branch, at));
                }
                let rival = (0..running).find(|&branch| eligible[branch]);
                rival.map(outranked).or_else(|| self.broken(guards(&tree.children[running]), at))
            }
            Kind::Utility { .. } => {
                let score = |child: usize| self.score(&tree.children[child]);
                let to_beat = score(live.running_child()?) + quarters(live.arguments[0]);
                self.best(tree).filter(|&best| score(best) > to_beat).map(outranked)
            }
            Kind::Schedule { by } => {
                live.phase.take_if(|phase| *phase != self.phase(tree, by))?;
                Some(Interruption::PhaseChanged)
            }
            _ => None,
        }
    }

    fn broken(&self, guards: Vec<Guard>, at: Ticks) -> Option<Interruption> {
        let mut lasting = guards.iter().filter(|it| !matches!(it, Guard::Test(test) if test.once));
        lasting.find(|guard| !self.admits(guard, at)).map(describe).map(Interruption::GuardFailed)
    }

    /// Seeing that a failed branch's guards do not hold forgives it.
    pub(super) fn is_eligible(
        &self,
        tree: &Tree,
        live: &mut Live,
        branch: usize,
        at: Ticks,
    ) -> bool {
        let holds = guards(&tree.children[branch]).iter().all(|guard| self.admits(guard, at));
        if !holds {
            live.results[branch] = None;
        }
        holds && live.results[branch].is_none()
    }

    fn admits(&self, guard: &Guard, at: Ticks) -> bool {
        match guard {
            Guard::Test(test) => self.holds(test),
            Guard::Ready(cooldown) => at.0 >= self.lasting(cooldown),
        }
    }

    pub(super) fn holds(&self, test: &Test) -> bool {
        let found = match test.fact {
            Fact::Flag(flag) => self.memory[self.scope][flag] == 1,
            Fact::Below(count, level) => self.memory[self.scope][count] < level,
            Fact::Dial(dial) => self.dials[dial] % 2 == 1,
        };
        found != test.negated
    }

    fn score(&self, child: &Tree) -> f64 {
        quarters(self.read(&child.weight)) * (1.0 - quarters(self.read(&child.input)))
    }

    pub(super) fn best(&self, tree: &Tree) -> Option<usize> {
        let scores: Vec<f64> = tree.children.iter().map(|child| self.score(child)).collect();
        scores.iter().position(|score| *score > 0.0 && scores.iter().all(|other| other <= score))
    }

    /// Child 0 begins at level 1, and so on. Before that, the last child's phase goes on.
    pub(super) fn phase(&self, tree: &Tree, by: &Amount) -> usize {
        let last = tree.children.len() - 1;
        usize::from(self.read(by)).checked_sub(1).map_or(last, |child| child.min(last))
    }
}
