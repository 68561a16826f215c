use std::ops::Not;

use wits_core::Problems;

use super::kind::Kind;
use super::{Arg, Compare, Curve};
use crate::limits::MAX_DEPTH;
use crate::task::Code;
use crate::{Brain, Host, Typed, Value};

/// A tree, or a part of one, before it is built. The functions of [`tree`](crate::tree) make them.
#[must_use]
pub struct Node<H: Host> {
    pub(crate) spec: Box<Spec<H>>,
    pub(crate) children: Vec<Node<H>>,
    depth: usize,
}

/// All that is said about one node apart from its children, whether in code or in a file.
pub(crate) struct Spec<H: Host> {
    pub kind: Kind,
    pub id: Option<String>,
    /// Its JSON pointer; empty when it was made in code.
    pub place: String,
    /// The action, tree, event and so on that it names.
    pub name: String,
    pub code: Option<Code<H>>,
    pub args: Vec<(String, Arg<H>)>,
    /// The variable that it writes, or the left side of its comparison.
    pub subject: Option<Arg<H>>,
    pub conditions: Vec<Spec<H>>,
    pub options: Options,
    pub weight: Option<Arg<H>>,
    pub score: Vec<Consideration<H>>,
    pub phase: Option<Value>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub compare: Compare,
    pub negated: bool,
    pub once: bool,
    pub mode: ParallelMode,
    pub as_selector: bool,
    pub to_all: bool,
    /// It takes the place of a node whose problem is reported, so nothing more is said of it.
    pub is_stand_in: bool,
    /// What the builder could not take, for the validator to report.
    pub faults: Vec<String>,
}

pub(crate) struct Consideration<H: Host> {
    pub input: Arg<H>,
    pub range: [f64; 2],
    pub curve: Curve,
}

/// When a parallel node judges its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParallelMode {
    /// As soon as enough have succeeded or failed.
    #[default]
    Eager,
    /// Only when all have ended.
    WaitForAll,
    /// In each step, on that step's results alone. Children that ended start again in the next.
    Monitor,
}

impl<H: Host> Spec<H> {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            id: None,
            place: String::new(),
            name: String::new(),
            code: None,
            args: Vec::new(),
            subject: None,
            conditions: Vec::new(),
            options: Options::default(),
            weight: None,
            score: Vec::new(),
            phase: None,
        }
    }

    pub fn stand_in(place: &str) -> Self {
        let options = Options { is_stand_in: true, ..Options::default() };
        Self { place: place.into(), options, ..Self::new(Kind::Sequence) }
    }

    pub fn arg(&self, key: &str) -> Option<&Arg<H>> {
        self.args.iter().find(|(name, _)| name == key).map(|(_, arg)| arg)
    }

    fn map<Outer: Host>(&self, code: &dyn Fn(&Code<H>) -> Code<Outer>) -> Spec<Outer> {
        let consider = |Consideration { input, range, curve }: &Consideration<H>| Consideration {
            input: input.map(code),
            range: *range,
            curve: curve.clone(),
        };
        Spec {
            kind: self.kind,
            id: self.id.clone(),
            place: self.place.clone(),
            name: self.name.clone(),
            code: self.code.as_ref().map(code),
            args: self.args.iter().map(|(name, arg)| (name.clone(), arg.map(code))).collect(),
            subject: self.subject.as_ref().map(|arg| arg.map(code)),
            conditions: self.conditions.iter().map(|condition| condition.map(code)).collect(),
            options: self.options.clone(),
            weight: self.weight.as_ref().map(|arg| arg.map(code)),
            score: self.score.iter().map(consider).collect(),
            phase: self.phase.clone(),
        }
    }
}

impl<H: Host> Node<H> {
    pub(crate) fn new(kind: Kind, children: impl IntoIterator<Item = Self>) -> Self {
        let children: Vec<_> = children.into_iter().collect();
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            // Dropping or cloning a deeper tree could overflow the stack, so none is ever made.
            let cut = Self { spec: Box::new(Spec::new(Kind::Fail)), children: Vec::new(), depth };
            return cut.edit(|spec| spec.options.faults.push(crate::compile::too_deep()));
        }
        Self { spec: Box::new(Spec::new(kind)), children, depth }
    }

    pub(crate) fn edit(mut self, change: impl FnOnce(&mut Spec<H>)) -> Self {
        change(&mut self.spec);
        self
    }

    pub(crate) fn map<Outer: Host>(&self, code: &dyn Fn(&Code<H>) -> Code<Outer>) -> Node<Outer> {
        let children = self.children.iter().map(|child| child.map(code)).collect();
        Node { spec: Box::new(self.spec.map(code)), children, depth: self.depth }
    }

    /// A condition's own part. Conditions nested in it are dropped, so that lists stay flat.
    pub(crate) fn into_condition(self) -> Spec<H> {
        Spec { conditions: Vec::new(), ..*self.spec }
    }

    /// Applies a setting that only some kinds have; on another, building reports it.
    fn only(self, kinds: &[Kind], setting: &str, change: impl FnOnce(&mut Spec<H>)) -> Self {
        self.edit(|spec| match kinds.contains(&spec.kind) {
            true => change(spec),
            false => spec.options.faults.push(format!("{} has no `{setting}`", spec.kind.noun())),
        })
    }

    /// Builds a brain of this tree alone. For memory, a catalogue, subtrees or states, see
    /// [`Brain::builder`].
    pub fn build(self) -> Result<Brain<H>, Problems> {
        Brain::builder().root(self).build()
    }

    /// Names the node within its tree, for traces and saves. Without an id a node is known by
    /// its path, which changes when it is moved.
    pub fn id(self, id: &str) -> Self {
        self.edit(|spec| spec.id = Some(id.into()))
    }

    /// Gives an argument by name: to a [`call`](super::call), a [`check`](super::check), a
    /// [`subtree`](super::subtree) or a [`request`](super::request), or an optional one of a
    /// built-in node, by the key that it has in a brain file.
    pub fn arg(self, name: &str, value: impl Into<Arg<H>>) -> Self {
        self.edit(|spec| {
            spec.args.retain(|(other, _)| other != name);
            spec.args.push((name.into(), value.into()));
        })
    }

    /// Caps the passes of a [`repeat`](super::repeat), a [`retry`](super::retry) or a
    /// [`repeat_until_failure`](super::repeat_until_failure).
    pub fn times(self, times: impl Into<Arg<H>>) -> Self {
        self.arg("times", times)
    }

    /// How many children of a [`parallel`](super::parallel) must succeed; by default, all.
    pub fn min_successes(self, count: impl Into<Arg<H>>) -> Self {
        self.arg("min_successes", count)
    }

    /// How many failures fail a [`parallel`](super::parallel); by default, as many as put
    /// success out of reach.
    pub fn min_failures(self, count: impl Into<Arg<H>>) -> Self {
        self.arg("min_failures", count)
    }

    /// When a [`parallel`](super::parallel) judges.
    pub fn mode(self, mode: ParallelMode) -> Self {
        self.only(&[Kind::Parallel], "mode", |spec| spec.options.mode = mode)
    }

    /// By how much a rival must lead to interrupt a [`utility`](super::utility)'s running child.
    pub fn margin(self, margin: impl Into<Arg<H>>) -> Self {
        self.arg("margin", margin)
    }

    /// Makes a [`shuffle`](super::shuffle) stop at the first success, not the first failure.
    pub fn until_success(self) -> Self {
        self.only(&[Kind::Shuffle], "until_success", |spec| spec.options.as_selector = true)
    }

    /// Makes a condition count for starting its branch, but not for keeping it running.
    pub fn once(self) -> Self {
        self.only(&[Kind::Condition], "once", |spec| spec.options.once = true)
    }

    /// Sends a [`send_event`](super::send_event) to another character.
    pub fn to(self, character: impl Into<Arg<H>>) -> Self {
        self.arg("to", character)
    }

    /// Sends a [`send_event`](super::send_event) to every character.
    pub fn to_all(self) -> Self {
        self.only(&[Kind::SendEvent], "to_all", |spec| spec.options.to_all = true)
    }

    /// Writes the value of an awaited event, or the answer to a request, to a variable.
    pub fn store(self, variable: impl Into<Arg<H>>) -> Self {
        self.only(&[Kind::WaitForEvent, Kind::Request], "store", |spec| {
            spec.subject = Some(variable.into())
        })
    }

    /// This child's weight under a [`weighted_random`](super::weighted_random), a
    /// [`shuffle`](super::shuffle) or a [`utility`](super::utility); by default, 1.
    pub fn weight(self, weight: impl Into<Arg<H>>) -> Self {
        self.edit(|spec| spec.weight = Some(weight.into()))
    }

    /// Multiplies this child's score under a [`utility`](super::utility) by a curve of an input.
    /// `range` holds the inputs that count as 0 and as 1, so it may fall.
    pub fn consider(self, input: impl Into<Arg<H>>, range: [f64; 2], curve: Curve) -> Self {
        self.edit(|spec| spec.score.push(Consideration { input: input.into(), range, curve }))
    }

    /// The phase in which a [`schedule`](super::schedule) runs this child.
    pub fn during(self, phase: &str) -> Self {
        self.edit(|spec| spec.phase = Some(phase.into()))
    }

    /// The time of day from which a [`schedule`](super::schedule) runs this child.
    pub fn starting_at(self, time: f64) -> Self {
        self.edit(|spec| spec.phase = Some(time.into_value()))
    }
}

/// A condition that requires the opposite, and is still a guard; of any other node, its
/// [`invert`](super::invert).
impl<H: Host> Not for Node<H> {
    type Output = Self;

    fn not(self) -> Self {
        match self.spec.kind {
            Kind::Condition => self.edit(|spec| spec.options.negated ^= true),
            _ => super::invert(self),
        }
    }
}

impl<H: Host> Clone for Node<H> {
    fn clone(&self) -> Self {
        self.map(&Code::clone)
    }
}
