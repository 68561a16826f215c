//! The work that a search has yet to do, least first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier(BinaryHeap<Reverse<u128>>);

impl Frontier {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Replaces every entry.
    pub fn rewrite(&mut self, mut change: impl FnMut(u128) -> u128) {
        let mut entries = std::mem::take(&mut self.0).into_vec();
        entries.iter_mut().for_each(|Reverse(entry)| *entry = change(*entry));
        self.0 = entries.into();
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
