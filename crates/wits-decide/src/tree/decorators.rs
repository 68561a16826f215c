use super::kind::Kind;
use super::{Arg, Node};
use crate::task::Code;
use crate::{Context, Host, Next};

/// Runs the child while all the conditions hold; cancels it and fails when one stops holding.
pub fn guarded<H: Host>(conditions: impl IntoIterator<Item = Node<H>>, child: Node<H>) -> Node<H> {
    let conditions = conditions.into_iter().map(Node::into_condition);
    Node::new(Kind::Guarded, [child]).edit(|spec| spec.conditions.extend(conditions))
}

/// Swaps the child's success and failure.
pub fn invert<H: Host>(child: Node<H>) -> Node<H> {
    Node::new(Kind::Invert, [child])
}

/// Succeeds however the child ends.
pub fn ignore_failure<H: Host>(child: Node<H>) -> Node<H> {
    Node::new(Kind::IgnoreFailure, [child])
}

/// Fails however the child ends.
pub fn force_failure<H: Host>(child: Node<H>) -> Node<H> {
    Node::new(Kind::ForceFailure, [child])
}

/// Runs the child forever, or [`Node::times`] times, and fails when it fails.
///
/// In every loop, a pass that took no time is followed by the next pass in the next step.
pub fn repeat<H: Host>(child: Node<H>) -> Node<H> {
    Node::new(Kind::Repeat, [child])
}

/// Runs the child until it succeeds, and fails after [`Node::times`] attempts.
pub fn retry<H: Host>(child: Node<H>) -> Node<H> {
    Node::new(Kind::Retry, [child])
}

/// Runs the child until it fails, and then succeeds. It fails after [`Node::times`] attempts.
pub fn repeat_until_failure<H: Host>(child: Node<H>) -> Node<H> {
    Node::new(Kind::RepeatUntilFailure, [child])
}

/// Cancels the child and fails when the time is up. A child that ends just then keeps its result.
pub fn timeout<H: Host>(seconds: impl Into<Arg<H>>, child: Node<H>) -> Node<H> {
    Node::new(Kind::Timeout, [child]).arg("seconds", seconds)
}

/// Lets the child start so many times for each character, and fails from then on.
pub fn run_limit<H: Host>(times: impl Into<Arg<H>>, child: Node<H>) -> Node<H> {
    Node::new(Kind::RunLimit, [child]).times(times)
}

/// Runs the child with a probability from 0 to 1, or else fails.
pub fn chance<H: Host>(probability: impl Into<Arg<H>>, child: Node<H>) -> Node<H> {
    Node::new(Kind::Chance, [child]).arg("probability", probability)
}

/// Blocks the child for a time from the instant it succeeds. Failure and cancellation cost
/// nothing, and only [`Mind::restart`](crate::Mind::restart) resets it.
pub fn cooldown<H: Host>(seconds: impl Into<Arg<H>>, child: Node<H>) -> Node<H> {
    Node::new(Kind::Cooldown, [child]).arg("seconds", seconds)
}

/// Runs the child with an attached [`Scope`](crate::Scope) first for reads, and for all writes.
pub fn scope<H: Host>(name: &str, child: Node<H>) -> Node<H> {
    Node::new(Kind::Scope, [child]).edit(|spec| spec.name = name.into())
}

/// A decorator of the game's own: `judge` is told whether the child succeeded.
/// `Next::Child(0)` runs the child again.
pub fn decorator<H: Host>(
    child: Node<H>,
    judge: impl Fn(&mut Context<H>, bool) -> Next + Send + Sync + 'static,
) -> Node<H> {
    Node::new(Kind::Decorator, [child]).edit(|spec| spec.code = Some(Code::decorator(judge)))
}

/// A decorator from the catalogue.
pub fn call_decorator<H: Host>(name: &str, child: Node<H>) -> Node<H> {
    Node::new(Kind::Decorator, [child]).edit(|spec| spec.name = name.into())
}
