//! Turns each node's description into the operation that runs.

use wits_core::{Ticks, suggest};

use super::expand::{Use, key_place, name_place};
use super::graph::Trigger;
use super::{
    Asking, Call, Compiler, Op, Operand, Parallel, Schedule, Score, Sending, Test, Utility, Watch,
};
use crate::memory::Slot;
use crate::task::Code;
use crate::tree::Spec;
use crate::tree::kind::{Kind, Want};
use crate::{EntryKind, Host, Type, Value};

impl<H: Host> Compiler<'_, H> {
    /// The node's children are compiled already. After a problem, any operation will do.
    pub(super) fn op(
        &mut self,
        node: u32,
        spec: &Spec<H>,
        children: &[&Spec<H>],
        within: &Use<H>,
    ) -> Op<H> {
        let op = self.try_op(node, spec, children, within).unwrap_or(Op::Succeed);
        let takes_time = match &op {
            Op::Call(call) => self.calls[*call as usize].leaf.traits().takes_time,
            Op::Wait(_) | Op::RandomWait(_) | Op::WaitForEvent(..) | Op::Request(_) => true,
            Op::Loop { .. } | Op::Schedule(_) => true,
            _ => false,
        };
        if within.in_exit && takes_time {
            let what = if spec.kind == Kind::Action {
                format!("{:?}", spec.name)
            } else {
                spec.kind.noun()
            };
            let fix = "make it an entry action of the next state";
            self.problem(
                &spec.place,
                format!("an exit action must finish at once, but {what} takes time; {fix}"),
            );
        }
        op
    }

    fn try_op(
        &mut self,
        node: u32,
        spec: &Spec<H>,
        children: &[&Spec<H>],
        within: &Use<H>,
    ) -> Option<Op<H>> {
        let [first, second] = match spec.kind {
            Kind::Subtree | Kind::Action | Kind::Condition | Kind::Request | Kind::Set => {
                [None, None]
            }
            Kind::Schedule | Kind::Composite | Kind::Decorator => [None, None],
            _ => self.parameters(spec, within),
        };
        Some(match spec.kind {
            Kind::Sequence => Op::Chain { goes_on_after: true },
            Kind::Selector => Op::Chain { goes_on_after: false },
            Kind::Priority => Op::Priority(Box::new(self.branches(node))),
            Kind::Guarded => {
                let tests = self.tests(&spec.conditions, within);
                let watch = Watch::all(tests.iter().filter(|test| !test.once).map(Test::watch));
                Op::Guarded(tests, watch)
            }
            Kind::Parallel => self.parallel(spec, [first, second], children.len()),
            Kind::Branch => Op::Branch,
            Kind::WeightedRandom => Op::WeightedRandom(self.weights(children, within)),
            Kind::Shuffle => {
                self.details.extend(spec.options.as_selector.then(|| "as selector".into()));
                Op::Shuffle {
                    goes_on_after: !spec.options.as_selector,
                    weights: self.weights(children, within),
                }
            }
            Kind::Utility => self.utility(first, children, within),
            Kind::Schedule => self.schedule(spec, children, within)?,
            Kind::Composite => self.custom(node, EntryKind::Composite, spec, within)?,
            Kind::Decorator => self.custom(node, EntryKind::Decorator, spec, within)?,
            Kind::Subtree => Op::Map([false, true]),
            Kind::Invert => Op::Map([true, false]),
            Kind::IgnoreFailure => Op::Map([true, true]),
            Kind::ForceFailure => Op::Map([false, false]),
            Kind::Repeat => Op::Loop { stops_at: false, result: false, times: first },
            Kind::Retry => Op::Loop { stops_at: true, result: true, times: first },
            Kind::RepeatUntilFailure => Op::Loop { stops_at: false, result: true, times: first },
            Kind::Timeout => Op::Timeout(first?),
            Kind::RunLimit => Op::RunLimit { times: first?, used: self.lasting_cell(node) },
            Kind::Chance => Op::Chance(first?),
            Kind::Cooldown => Op::Cooldown { time: first?, ready_at: self.lasting_cell(node) },
            Kind::Scope => Op::Scope(spec.name.as_str().into()),
            Kind::Action => {
                let (Code::Leaf(leaf), args) = self.callee(EntryKind::Action, spec, within)? else {
                    return None;
                };
                self.calls.push(Call {
                    leaf,
                    node,
                    slot: 0,
                    name: spec.name.as_str().into(),
                    args: args.into(),
                });
                Op::Call(self.calls.len() as u32 - 1)
            }
            Kind::Condition => Op::Condition(self.test(spec, within)?),
            Kind::Wait => Op::Wait(first.unwrap_or(Operand::Time(Ticks::NEVER))),
            Kind::RandomWait => {
                if matches!((&first, &second), (Some(Operand::Time(min)), Some(Operand::Time(max))) if min > max)
                {
                    self.problem(&spec.place, r#""min" is more than "max""#);
                }
                Op::RandomWait(Box::new([first?, second?]))
            }
            Kind::Succeed => Op::Succeed,
            Kind::Fail => Op::Fail(first.unwrap_or(Operand::Literal("it always fails".into()))),
            Kind::Set => self.set(spec, within)?,
            Kind::Log => Op::Log(first?),
            Kind::RequestState => Op::RequestState(self.requested_state(spec)?),
            Kind::SendEvent => {
                let to_all = spec.options.to_all;
                self.details.extend(to_all.then(|| "to all".into()));
                Op::SendEvent(Box::new(Sending {
                    event: spec.name.as_str().into(),
                    to: first,
                    to_all,
                    value: second,
                }))
            }
            Kind::WaitForEvent => {
                Op::WaitForEvent(spec.name.as_str().into(), self.store(spec, within))
            }
            Kind::Request => {
                let mut args: Vec<_> = spec.args.iter().collect();
                args.sort_by_key(|(key, _)| key);
                let args = args
                    .into_iter()
                    .map(|(key, arg)| (key.clone(), self.wanted(key, arg, Want::Anything, within)));
                let args = args.collect();
                Op::Request(Box::new(Asking {
                    name: spec.name.as_str().into(),
                    args,
                    store: self.store(spec, within),
                }))
            }
        })
    }

    fn lasting_cell(&mut self, node: u32) -> u32 {
        let cell = self.lasting.len() as u32 * 8;
        self.lasting.push((node, cell));
        cell
    }

    fn store(&mut self, spec: &Spec<H>, within: &Use<H>) -> Option<Slot> {
        self.target(spec.subject.as_ref()?, within).map(|(slot, _)| slot)
    }

    fn custom(
        &mut self,
        node: u32,
        kind: EntryKind,
        spec: &Spec<H>,
        within: &Use<H>,
    ) -> Option<Op<H>> {
        let (Code::Chooser(choose), _) = self.callee(kind, spec, within)? else { return None };
        Some(Op::Custom { choose, kept: self.lasting_cell(node) })
    }

    fn parallel(
        &mut self,
        spec: &Spec<H>,
        thresholds: [Option<Operand<H>>; 2],
        children: usize,
    ) -> Op<H> {
        for (threshold, key) in thresholds.iter().zip(["min_successes", "min_failures"]) {
            if let Some(Operand::Literal(Value::Integer(count))) = threshold
                && !(1..=children as i64).contains(count)
            {
                let message = format!(
                    "{key:?} is {count}, but must be from 1 to the number of children, {children}"
                );
                self.problem(&key_place(&spec.place, key), message);
            }
        }
        let ([min_successes, min_failures], mode) = (thresholds, spec.options.mode);
        self.details.extend((mode != Default::default()).then(|| format!("{mode:?}")));
        Op::Parallel(Box::new(Parallel { min_successes, min_failures, mode }))
    }

    fn weights(&mut self, children: &[&Spec<H>], within: &Use<H>) -> Box<[Operand<H>]> {
        let weight = |child: &&Spec<H>| match &child.weight {
            Some(weight) => self.wanted("weight", weight, Want::Weight, within),
            None => Operand::Literal(Value::Number(1.0)),
        };
        children.iter().map(weight).collect()
    }

    fn utility(
        &mut self,
        margin: Option<Operand<H>>,
        children: &[&Spec<H>],
        within: &Use<H>,
    ) -> Op<H> {
        let mut watch = Watch::default();
        let weights = self.weights(children, within);
        let scores = children.iter().zip(weights).map(|(child, weight)| {
            let factors = child.score.iter().map(|factor| {
                let [from, to] = factor.range;
                let spans = (from - to)
                    .is_normal()
                    .then_some(())
                    .ok_or("a score's range needs two different numbers");
                if let Err(rule) = spans.and(factor.curve.check()) {
                    self.problem(&factor.input.place, rule);
                }
                let input = self.wanted("input", &factor.input, Want::Number, within);
                self.details.push(format!("{from} to {to} {:?}", factor.curve));
                watch = watch.and(input.watch());
                (input, factor.range, factor.curve.clone())
            });
            let factors = factors.collect();
            watch = watch.and(weight.watch());
            Score { weight, factors }
        });
        let scores = scores.collect();
        Op::Utility(Box::new(Utility {
            margin: margin.unwrap_or(Operand::Literal(Value::Number(0.0))),
            scores,
            watch,
        }))
    }

    fn schedule(
        &mut self,
        spec: &Spec<H>,
        children: &[&Spec<H>],
        within: &Use<H>,
    ) -> Option<Op<H>> {
        self.no_others(&spec.args, ["by"].into_iter(), "a schedule node");
        let Some(arg) = spec.arg("by") else {
            self.problem(
                &spec.place,
                r#"a schedule node needs "by": the phase's name, or the time of day"#,
            );
            return None;
        };
        let by = self.resolve(arg, within);
        let ty = if by.ty.as_ref()? == &Type::Text { Type::Text } else { Type::Number };
        let by = self.fit(by, &ty, r#""by", unless it is text,"#, &arg.place);
        let mut seen = std::collections::BTreeSet::new();
        let phases = children.iter().map(|child| {
            let phase = child
                .phase
                .as_ref()
                .filter(|phase| phase.is_sound())
                .and_then(|phase| ty.convert(phase));
            match &phase {
                None if child.options.is_stand_in => {}
                None => self.problem(
                    &child.place,
                    format!("each child of this schedule needs a \"phase\" ({ty})"),
                ),
                Some(phase) if !seen.insert(phase.to_string()) => {
                    self.problem(
                        &child.place,
                        format!("two children of the schedule have the phase {phase}"),
                    );
                }
                Some(_) => {}
            }
            phase.unwrap_or(ty.zero())
        });
        let phases: Box<[Value]> = phases.collect();
        self.details.push(format!("by: {} {}", by.text, Value::List(phases.clone().into())));
        Some(Op::Schedule(Box::new(Schedule { by: by.operand, phases })))
    }

    fn set(&mut self, spec: &Spec<H>, within: &Use<H>) -> Option<Op<H>> {
        self.no_others(&spec.args, ["value"].into_iter(), "a set node");
        let (Some(variable), Some(arg)) = (&spec.subject, spec.arg("value")) else {
            self.problem(&spec.place, r#"a set node needs "var" and "value""#);
            return None;
        };
        let value = self.resolve(arg, within);
        self.details.push(value.text.clone());
        let (slot, ty) = self.target(variable, within)?;
        let role = self
            .graph
            .memory
            .declared(slot)
            .map_or("the variable".into(), |(name, _)| format!("the variable {name:?}"));
        Some(Op::Set(slot, Box::new(self.fit(value, &ty, &role, &arg.place).operand)))
    }

    fn requested_state(&mut self, spec: &Spec<H>) -> Option<u16> {
        let (graph, name) = (self.graph, &spec.name);
        let names = graph.states.iter().map(|state| state.name.name.as_str());
        let index = names.clone().position(|known| known == name);
        if graph.lacks_a_state {
            return None;
        } else if index.is_none() {
            self.problem(&name_place(spec), format!("no state {name:?}{}", suggest(name, names)));
        } else if !graph
            .transitions
            .iter()
            .filter(|it| it.trigger == Trigger::Request)
            // One whose target is misspelt has been reported, and may be the one.
            .any(|it| it.to.name == *name || names.clone().all(|known| known != it.to.name))
        {
            self.problem(
                &name_place(spec),
                format!("no transition to {name:?} fires on a request; add one"),
            );
        }
        index.map(|index| index as u16)
    }
}
