//! Seeded cases.

use std::ops::Range;

use wits_core::{Rng, Ticks};
use wits_decide::tree::ParallelMode;

use super::model::*;

struct Generator {
    rng: Rng,
    made: u32,
    /// Closures and scopes keep a mind awake, so half of the cases do without them.
    polls: bool,
}

pub fn case(seed: u64) -> Case {
    let mut generator = Generator { rng: Rng::stream(seed, 1), made: 0, polls: seed % 2 == 1 };
    let depth = 2 + generator.rng.below(4);
    let tree = generator.tree("root", None, depth);
    let calm = [0.5, 0.75, 0.9][generator.rng.below(3)];
    let inputs = (0..80).map(|_| generator.input(calm)).collect();
    Case { seed, tree, restarting: generator.rng.chance(0.8), inputs }
}

impl Generator {
    fn level(&mut self) -> Level {
        self.rng.below(5) as Level
    }

    fn among(&mut self, range: Range<usize>) -> usize {
        range.start + self.rng.below(range.len())
    }

    fn variable(&mut self) -> usize {
        self.rng.below(VARIABLES.len())
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.chance(0.4).then(|| make(self))
    }

    fn amount(&mut self, variables: Range<usize>) -> Amount {
        match self.rng.below(5) {
            0 | 1 => Amount::Variable(self.among(variables)),
            2 if self.polls => Amount::Dial(self.rng.below(2)),
            _ => Amount::Literal(self.level()),
        }
    }

    fn number(&mut self, parameter: Option<&Amount>) -> Amount {
        match parameter.filter(|_| self.rng.chance(0.5)) {
            Some(bound) => Amount::Parameter(Box::new(bound.clone())),
            None => self.amount(NUMBERS),
        }
    }

    fn threshold(&mut self, children: usize) -> Option<Amount> {
        self.maybe(|it| match it.amount(COUNTS) {
            Amount::Literal(_) => Amount::Literal(1 + it.rng.below(children) as Level),
            other => other,
        })
    }

    fn test(&mut self) -> Test {
        let fact = match self.rng.below(4) {
            0 => Fact::Below(self.among(COUNTS), self.level()),
            1 if self.polls => Fact::Dial(self.rng.below(2)),
            _ => Fact::Flag(self.among(FLAGS)),
        };
        Test { fact, negated: self.rng.chance(0.5), once: self.rng.chance(0.15) }
    }

    fn script(&mut self) -> Script {
        let calls = 1 + self.rng.below(6) as u8;
        let call = |it: &mut Self| it.rng.below(calls.into()) as u8;
        Script {
            calls,
            succeeds: self.rng.chance(0.7),
            spends: self.maybe(Self::level),
            writes: self.rng.chance(0.7).then(|| (call(self), self.variable(), self.level())),
            writes_at_end: self.maybe(|it| (it.variable(), it.level())),
            sends_at: self.maybe(call),
        }
    }

    fn leaf(&mut self, parameter: Option<&Amount>) -> Kind {
        match self.rng.below(22) {
            0..=4 => Kind::Task(self.script()),
            5 => Kind::Function(self.amount(COUNTS)),
            6 | 7 => Kind::Condition(self.test()),
            8..=11 => Kind::Wait(self.number(parameter)),
            12 => Kind::Idle,
            13 => Kind::RandomWait(self.number(parameter)),
            14 => Kind::Succeed,
            15 => Kind::Fail,
            16 | 17 => Kind::Set(self.variable(), self.level()),
            18 => Kind::Log,
            19 => Kind::SendEvent(self.rng.below(2), self.amount(COUNTS)),
            20 => Kind::WaitForEvent(self.rng.below(2)),
            _ => Kind::Request(self.amount(COUNTS)),
        }
    }

    /// A kind, and how many children it gets.
    fn parent(&mut self, parameter: Option<&Amount>) -> (Kind, usize) {
        let some = 1 + self.rng.below(4);
        let any = if self.rng.chance(0.03) { 0 } else { some };
        let times = self.maybe(|it| it.amount(COUNTS));
        match self.rng.below(35) {
            0..=2 => (Kind::Sequence, any),
            3 => (Kind::Selector, any),
            4..=8 => (Kind::Priority, any),
            9 => (Kind::Guarded((0..some / 2).map(|_| self.test()).collect()), 1),
            10..=14 => {
                let modes = [ParallelMode::Eager, ParallelMode::WaitForAll, ParallelMode::Monitor];
                let (successes, failures) = (self.threshold(some), self.threshold(some));
                (Kind::Parallel { mode: modes[self.rng.below(3)], successes, failures }, some)
            }
            15 => (Kind::Branch, 3),
            16 => (Kind::WeightedRandom, any),
            17 => (Kind::Shuffle { until_success: self.rng.chance(0.5) }, any),
            18 | 19 => (Kind::Utility { margin: self.number(parameter) }, any),
            20 | 21 => (Kind::Schedule { by: self.number(parameter) }, some),
            22 => (Kind::Composite, some),
            23 => ([Kind::Invert, Kind::ForceFailure][self.rng.below(2)].clone(), 1),
            24 => (Kind::IgnoreFailure, 1),
            25 | 26 => (Kind::Repeat(times), 1),
            27 if self.rng.chance(0.5) => (Kind::Retry(times), 1),
            27 => (Kind::RepeatUntilFailure(times), 1),
            28 => (Kind::Timeout(self.number(parameter)), 1),
            29 => (Kind::RunLimit(self.amount(COUNTS)), 1),
            30 => (Kind::Chance(self.number(parameter)), 1),
            31 => (Kind::Cooldown(self.number(parameter)), 1),
            32 => (Kind::Subtree(self.number(parameter)), 1),
            33 if self.polls => (Kind::Scope, 1),
            _ => (Kind::Decorator, 1),
        }
    }

    fn tree(&mut self, base: &str, parameter: Option<&Amount>, depth: usize) -> Tree {
        let (kind, count) =
            if depth == 0 { (self.leaf(parameter), 0) } else { self.parent(parameter) };
        let mut tree = self.node(base, parameter, kind);
        let (base, parameter) = match &tree.kind {
            Kind::Subtree(bound) => (tree.id.as_str(), Some(bound)),
            _ => (base, parameter),
        };
        for _ in 0..count {
            let depth = if self.rng.chance(0.25) { 0 } else { depth - 1 };
            let mut child = self.tree(base, parameter, depth);
            while matches!(tree.kind, Kind::Priority) && self.rng.chance(0.6) {
                child = self.behind_a_guard(base, parameter, child);
            }
            tree.children.push(child);
        }
        tree
    }

    fn behind_a_guard(&mut self, base: &str, parameter: Option<&Amount>, child: Tree) -> Tree {
        let (test, time) = (self.test(), self.number(parameter));
        let (kind, children) = match self.rng.below(4) {
            0 => (Kind::Cooldown(time), vec![child]),
            1 => (Kind::Guarded(vec![test]), vec![child]),
            _ => (Kind::Sequence, vec![self.node(base, parameter, Kind::Condition(test)), child]),
        };
        Tree { children, ..self.node(base, parameter, kind) }
    }

    fn node(&mut self, base: &str, parameter: Option<&Amount>, kind: Kind) -> Tree {
        self.made += 1;
        let (weight, input) = (self.number(parameter), self.number(parameter));
        Tree { id: format!("{base}/n{}", self.made), kind, weight, input, children: Vec::new() }
    }

    fn input(&mut self, calm: f64) -> Input {
        if self.rng.chance(calm) {
            let ticks =
                [0, 1, 12_000, 12_000, 90_000, 90_000, 180_000, 180_000, 500_001, 2_880_000];
            return Input::Step(Ticks(ticks[self.rng.below(ticks.len())]));
        }
        let level = self.level();
        match self.rng.below(40) {
            0..=19 => {
                Input::Write { squad: self.rng.chance(0.15), variable: self.variable(), level }
            }
            20..=24 => Input::Turn { dial: self.rng.below(2), level },
            25..=29 => Input::Send { event: self.rng.below(2), level },
            30..=34 => Input::Answer {
                back: self.rng.below(3) as u64 / 2,
                level: self.rng.chance(0.7).then_some(level),
            },
            35 | 36 => Input::Pause(self.rng.chance(0.15)),
            37 if self.rng.chance(0.3) => Input::Stop,
            38 => Input::Restart,
            _ => Input::RestartTree,
        }
    }
}
