use std::collections::BTreeMap;
use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::{Answer, Mind, Request, Ticket};
use crate::Host;

/// Answers one mind's requests with futures. It lives beside the mind, and is not saved.
///
/// ```
/// use wits_decide::tree::request;
/// use wits_decide::{Answerer, Brain, Plain, Status};
///
/// let brain: Brain<Plain<()>> = request("fetch_quest").build()?;
/// let (mut mind, mut answerer) = (brain.spawn(1), Answerer::new());
/// mind.step(0.1, &mut (), &())?;
/// answerer.poll(&mut mind, |_request| Some(async { Ok(None) }));
/// assert_eq!(mind.step(0.1, &mut (), &())?, Status::Succeeded);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Answerer<F> {
    working: BTreeMap<Ticket, Work<F>>,
}

/// The future is `None` for a request that the game chose to answer in another way.
type Work<F> = (Request, Option<Pin<Box<F>>>);

impl<F: Future<Output = Answer>> Answerer<F> {
    /// An answerer with nothing in hand.
    pub fn new() -> Self {
        Self { working: BTreeMap::new() }
    }

    /// Call this after each step. It drops the futures of cancelled requests, asks `start` once
    /// for the future of each new one, polls them all, and hands the mind what is ready.
    ///
    /// After a load, the requests that were open count as new. No runtime is needed, and none is
    /// given: a future that needs one is spawned there, and its handle returned from `start`.
    /// The step in which an answer arrives is an input, which a replay must record.
    pub fn poll<H: Host>(
        &mut self,
        mind: &mut Mind<H>,
        mut start: impl FnMut(&Request) -> Option<F>,
    ) {
        // After a rollback, a ticket may come round again for another request.
        self.working.retain(|_, (request, _)| mind.requests().any(|open| open == request));
        for request in mind.requests() {
            self.working
                .entry(request.ticket)
                .or_insert_with(|| (request.clone(), start(request).map(Box::pin)));
        }
        let mut context = Context::from_waker(Waker::noop());
        self.working.retain(|&ticket, (_, future)| {
            match future.as_mut().map(|future| future.as_mut().poll(&mut context)) {
                Some(Poll::Ready(answer)) => {
                    mind.answer(ticket, answer);
                    false
                }
                Some(Poll::Pending) | None => true,
            }
        });
    }
}

impl<F: Future<Output = Answer>> Default for Answerer<F> {
    fn default() -> Self {
        Self::new()
    }
}

impl<F> fmt::Debug for Answerer<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Answerer").field(&self.working.keys()).finish()
    }
}
