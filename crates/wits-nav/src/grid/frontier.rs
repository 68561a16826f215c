//! The work that a search has yet to do, least first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier(BinaryHeap<Reverse<u128>>);

impl Frontier {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn push(&mut self, entry: u128) {
        self.0.push(Reverse(entry));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u128> {
        self.0.pop().map(|Reverse(entry)| entry)
    }
}
