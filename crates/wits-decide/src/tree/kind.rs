//! The table of node kinds, which the file reader, the validator and the schema all go by.

use crate::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Sequence,
    Selector,
    Priority,
    Guarded,
    Parallel,
    Branch,
    WeightedRandom,
    Shuffle,
    Utility,
    Schedule,
    Composite,
    Invert,
    IgnoreFailure,
    ForceFailure,
    Repeat,
    Retry,
    RepeatUntilFailure,
    Timeout,
    RunLimit,
    Chance,
    Cooldown,
    Scope,
    Decorator,
    Subtree,
    Action,
    Condition,
    Wait,
    RandomWait,
    Succeed,
    Fail,
    Set,
    Log,
    RequestState,
    SendEvent,
    WaitForEvent,
    Request,
}

/// How many children a kind takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    None,
    One,
    Three,
    Many,
}

/// What a built-in node's argument must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Seconds,
    Count,
    Probability,
    /// A number that is not negative.
    Weight,
    Number,
    Character,
    Anything,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    pub key: &'static str,
    pub want: Want,
    pub required: bool,
}

pub(crate) struct Row {
    #[cfg_attr(not(any(test, feature = "json")), expect(dead_code))]
    pub kind: Kind,
    pub name: &'static str,
    pub arity: Arity,
    /// The key that holds the name of an action, a tree, an event and so on.
    pub names: Option<&'static str>,
    pub parameters: &'static [Parameter],
    /// The keys that are neither children, nor the name, nor parameters.
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub options: &'static [&'static str],
    /// The keys that each child may have, for this parent to read.
    pub child_keys: &'static [&'static str],
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub about: &'static str,
}

const fn needs(key: &'static str, want: Want) -> Parameter {
    Parameter { key, want, required: true }
}

const fn takes(key: &'static str, want: Want) -> Parameter {
    Parameter { key, want, required: false }
}

const fn row(kind: Kind, name: &'static str, arity: Arity, about: &'static str) -> Row {
    Row { kind, name, arity, names: None, parameters: &[], options: &[], child_keys: &[], about }
}

/// In the order of [`Kind`].
#[rustfmt::skip]
pub(crate) static KINDS: [Row; 36] = {
    use Arity::{Many, None as Leaf, One, Three};
    use Want::{Anything, Character, Count, Probability, Seconds, Weight};
    [
        row(Kind::Sequence, "sequence", Many, "Runs its children in order, until one fails."),
        row(Kind::Selector, "selector", Many, "Runs its children in order, until one succeeds."),
        row(Kind::Priority, "priority", Many, "Runs the first child whose leading conditions hold; an earlier one interrupts a later one."),
        Row { options: &["conditions"], ..row(Kind::Guarded, "guarded", One, "Runs its child while all its conditions hold.") },
        Row { parameters: &[takes("min_successes", Count), takes("min_failures", Count)], options: &["mode"],
            ..row(Kind::Parallel, "parallel", Many, "Runs all its children at once, until enough have succeeded or failed.") },
        row(Kind::Branch, "branch", Three, "Runs its first child, then the second if that succeeded, or else the third."),
        Row { child_keys: &["weight"], ..row(Kind::WeightedRandom, "weighted_random", Many, "Runs one child, picked by weight.") },
        Row { child_keys: &["weight"], options: &["as"], ..row(Kind::Shuffle, "shuffle", Many, "A sequence or a selector, in a random order.") },
        Row { parameters: &[takes("margin", Weight)], child_keys: &["weight", "score"],
            ..row(Kind::Utility, "utility", Many, "Runs the child with the best score; a rival interrupts when it leads by the margin.") },
        Row { parameters: &[needs("by", Anything)], child_keys: &["phase"],
            ..row(Kind::Schedule, "schedule", Many, "Runs the child of the current phase, or time of day.") },
        Row { names: Some("composite"), ..row(Kind::Composite, "composite", Many, "Runs its children as the game's own function chooses.") },
        row(Kind::Invert, "invert", One, "Swaps its child's success and failure."),
        row(Kind::IgnoreFailure, "ignore_failure", One, "Succeeds however its child ends."),
        row(Kind::ForceFailure, "force_failure", One, "Fails however its child ends."),
        Row { parameters: &[takes("times", Count)], ..row(Kind::Repeat, "repeat", One, "Runs its child again while it succeeds.") },
        Row { parameters: &[takes("times", Count)], ..row(Kind::Retry, "retry", One, "Runs its child again until it succeeds.") },
        Row { parameters: &[takes("times", Count)],
            ..row(Kind::RepeatUntilFailure, "repeat_until_failure", One, "Runs its child again until it fails, and then succeeds.") },
        Row { parameters: &[needs("seconds", Seconds)], ..row(Kind::Timeout, "timeout", One, "Cancels its child and fails when the time is up.") },
        Row { parameters: &[needs("times", Count)], ..row(Kind::RunLimit, "run_limit", One, "Lets its child start only so many times.") },
        Row { parameters: &[needs("probability", Probability)], ..row(Kind::Chance, "chance", One, "Runs its child with a probability, or else fails.") },
        Row { parameters: &[needs("seconds", Seconds)], ..row(Kind::Cooldown, "cooldown", One, "Blocks its child for a time after it succeeds.") },
        Row { names: Some("scope"), ..row(Kind::Scope, "scope", One, "Runs its child with a shared scope first for reads and writes.") },
        Row { names: Some("decorator"), ..row(Kind::Decorator, "decorator", One, "Lets the game's own function judge its child's result.") },
        Row { names: Some("tree"), options: &["args"], ..row(Kind::Subtree, "subtree", Leaf, "Runs another tree of this brain.") },
        Row { names: Some("action"), options: &["args"], ..row(Kind::Action, "action", Leaf, "Runs an action from the catalogue.") },
        Row { options: &["var", "field", "op", "value", "call", "args", "expect", "once"],
            ..row(Kind::Condition, "condition", Leaf, "Tests a variable, a field or a condition from the catalogue.") },
        Row { parameters: &[takes("seconds", Seconds)], ..row(Kind::Wait, "wait", Leaf, "Waits for a time; with none given, until it is cancelled.") },
        Row { parameters: &[needs("min", Seconds), needs("max", Seconds)], ..row(Kind::RandomWait, "random_wait", Leaf, "Waits for a random time.") },
        row(Kind::Succeed, "succeed", Leaf, "Succeeds."),
        Row { parameters: &[takes("message", Anything)], ..row(Kind::Fail, "fail", Leaf, "Fails, with a message.") },
        Row { parameters: &[needs("value", Anything)], options: &["var"], ..row(Kind::Set, "set", Leaf, "Writes a variable.") },
        Row { parameters: &[needs("message", Anything)], ..row(Kind::Log, "log", Leaf, "Writes a line to the game's log.") },
        Row { names: Some("state"), ..row(Kind::RequestState, "request_state", Leaf, "Asks for a transition to a state.") },
        Row { names: Some("event"), parameters: &[takes("to", Character), takes("value", Anything)],
            ..row(Kind::SendEvent, "send_event", Leaf, "Sends an event to itself, another character or all.") },
        Row { names: Some("event"), options: &["into"], ..row(Kind::WaitForEvent, "wait_for_event", Leaf, "Waits until an event arrives.") },
        Row { names: Some("request"), options: &["args", "into"], ..row(Kind::Request, "request", Leaf, "Asks the game for something, and waits for its answer.") },
    ]
};

impl Kind {
    pub fn row(self) -> &'static Row {
        &KINDS[self as usize]
    }

    /// What messages call one: "an action node".
    pub fn noun(self) -> String {
        let name = self.row().name;
        format!("{} {name} node", if name.starts_with(['a', 'i']) { "an" } else { "a" })
    }
}

#[cfg(feature = "json")]
impl Arity {
    /// The key that holds the children in a file.
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::One => Some("child"),
            Self::Three | Self::Many => Some("children"),
        }
    }
}

impl Want {
    pub fn ty(self) -> Type {
        match self {
            Self::Seconds | Self::Probability | Self::Weight | Self::Number => Type::Number,
            Self::Count => Type::Integer,
            Self::Character => Type::Character,
            Self::Anything => Type::Any,
        }
    }

    /// The number, or what is wrong with it.
    #[inline]
    pub fn check(self, number: f64) -> Result<f64, String> {
        let (low, high, rule) = match self {
            Self::Seconds => {
                (0.0, wits_core::Ticks::MAX_SECONDS, "a time is from 0 to 1e9 seconds")
            }
            Self::Count => (0.0, f64::MAX, "a count cannot be negative"),
            Self::Probability => (0.0, 1.0, "a probability is from 0 to 1"),
            Self::Weight => (0.0, 1e15, "a weight or a margin is from 0 to 1e15"),
            Self::Number | Self::Character | Self::Anything => {
                (f64::MIN, f64::MAX, "a number is finite")
            }
        };
        if (low..=high).contains(&number) {
            Ok(number)
        } else {
            Err(format!("{number} is out of range: {rule}"))
        }
    }
}

#[test]
fn each_kind_finds_its_own_row() {
    assert!(KINDS.iter().enumerate().all(|(index, row)| row.kind as usize == index));
}
