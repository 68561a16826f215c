use std::sync::Arc;

use super::kind::Kind;
use super::{Arg, Node};
use crate::task::Code;
use crate::{Choice, Context, Host, Next};

/// Runs the children in order, and fails at the first failure. With none, it succeeds.
pub fn sequence<H: Host>(children: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::Sequence, children)
}

/// Runs the children in order until one succeeds. It never looks back; [`priority`] does.
pub fn selector<H: Host>(children: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::Selector, children)
}

/// Runs the first branch whose guards hold: the conditions and cooldowns that it begins with.
///
/// At the beginning of a step, the running branch is cancelled if an earlier one has become
/// eligible or its own guards have stopped holding. A branch that failed is skipped until its
/// guards have stopped holding and hold again.
pub fn priority<H: Host>(branches: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::Priority, branches)
}

/// Runs all the children at once, and cancels the rest when the result is known. See
/// [`Node::min_successes`], [`Node::min_failures`] and [`Node::mode`].
pub fn parallel<H: Host>(children: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::Parallel, children)
}

/// Runs `test` once, then `then` if it succeeded or `otherwise` if it failed.
pub fn branch<H: Host>(test: Node<H>, then: Node<H>, otherwise: Node<H>) -> Node<H> {
    Node::new(Kind::Branch, [test, then, otherwise])
}

/// Runs one child, picked by [`Node::weight`] from the character's random stream.
pub fn weighted_random<H: Host>(children: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::WeightedRandom, children)
}

/// A [`sequence`] in a random order, or with [`Node::until_success`] a [`selector`]. A child
/// with more [`Node::weight`] tends to come sooner, and one with none is left out.
pub fn shuffle<H: Host>(children: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::Shuffle, children)
}

/// Runs the child with the best score, and ends as it does. See [`Node::consider`] and
/// [`Node::margin`]. It fails when every score is 0.
pub fn utility<H: Host>(children: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::Utility, children)
}

/// Runs the child whose phase it is. `by` is the phase's name ([`Node::during`]) or the time of
/// day ([`Node::starting_at`]).
///
/// A change of phase cancels the old child first. After a child succeeds, or in a phase that has
/// none, the schedule waits for the next phase. It fails when a child fails.
pub fn schedule<H: Host>(
    by: impl Into<Arg<H>>,
    children: impl IntoIterator<Item = Node<H>>,
) -> Node<H> {
    Node::new(Kind::Schedule, children).arg("by", by)
}

/// A composite of the game's own: `choose` is asked at the start, and whenever a child ends.
///
/// ```
/// use wits_decide::tree::{composite, wait};
/// use wits_decide::{Brain, Next, Plain};
///
/// let take_turns: Brain<Plain<()>> = composite([wait(1.0), wait(2.0)], |_, choice| match choice.last {
///     None => {
///         choice.kept += 1;
///         Next::Child(choice.kept as usize % choice.children)
///     }
///     Some((_, true)) => Next::Succeed,
///     Some((_, false)) => Next::Fail,
/// })
/// .build()?;
/// # Ok::<(), wits_core::Problems>(())
/// ```
pub fn composite<H: Host>(
    children: impl IntoIterator<Item = Node<H>>,
    choose: impl Fn(&mut Context<H>, &mut Choice) -> Next + Send + Sync + 'static,
) -> Node<H> {
    Node::new(Kind::Composite, children)
        .edit(|spec| spec.code = Some(Code::Chooser(Arc::new(choose))))
}

/// A composite from the catalogue.
pub fn call_composite<H: Host>(name: &str, children: impl IntoIterator<Item = Node<H>>) -> Node<H> {
    Node::new(Kind::Composite, children).edit(|spec| spec.name = name.into())
}
