//! The work that a search has yet to do, least first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// The least entry since the last pop. It is often the next one out, and then skips the heap.
    newest: Option<u128>,
    heap: BinaryHeap<Reverse<u128>>,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.newest = None;
        self.heap.clear();
    }

    /// Replaces every entry.
    pub fn rewrite(&mut self, mut change: impl FnMut(u128) -> u128) {
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        entries.extend(self.newest.take().map(Reverse));
        entries.iter_mut().for_each(|Reverse(entry)| *entry = change(*entry));
        self.heap = entries.into();
    }

    #[inline]
    pub fn push(&mut self, entry: u128) {
        if let Some(held) = self.newest {
            self.heap.push(Reverse(held.max(entry)));
        }
        self.newest = Some(self.newest.map_or(entry, |held| held.min(entry)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u128> {
        let Some(held) = self.newest.take() else { return self.heap.pop().map(|least| least.0) };
        match self.heap.peek_mut() {
            Some(mut least) if least.0 < held => Some(std::mem::replace(&mut least.0, held)),
            _ => Some(held),
        }
    }
}
