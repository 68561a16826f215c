//! A queue of cells by estimated total, in buckets (Dial, 1969).

use super::moves::STRAIGHT;

/// A bucket spans half a step on ground of cost 1. With four directions, every total is a multiple.
const WIDTH: u64 = STRAIGHT;

/// More buckets than lie between a cell and any that it queues: the dearest move, which may add as
/// much again to the estimate, takes 1,443, and a run before it a few hundred.
const RING: usize = 2048;

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    ring: Vec<Vec<u32>>,
    /// The number of the bucket being emptied.
    current: u64,
    waiting: usize,
}

impl Buckets {
    /// Empties the queue, for totals from `least` up.
    pub fn restart(&mut self, least: u64) {
        self.ring.resize(RING, Vec::new());
        while self.waiting > 0 {
            let bucket = &mut self.ring[self.current as usize % RING];
            self.waiting -= bucket.len();
            bucket.clear();
            self.current += 1;
        }
        self.current = least / WIDTH;
    }

    #[inline(always)]
    pub fn push(&mut self, total: u64, entry: u32) {
        debug_assert!((self.current..self.current + RING as u64).contains(&(total / WIDTH)));
        self.ring[(total / WIDTH) as usize % RING].push(entry);
        self.waiting += 1;
    }

    /// Moves the first bucket's entries into the empty `batch`, and returns a total that no entry,
    /// there or in the queue, is below.
    #[inline]
    pub fn take(&mut self, batch: &mut Vec<u32>) -> Option<u64> {
        if self.waiting == 0 {
            return None;
        }
        while self.ring[self.current as usize % RING].is_empty() {
            self.current += 1;
        }
        batch.append(&mut self.ring[self.current as usize % RING]);
        self.waiting -= batch.len();
        Some(self.current * WIDTH)
    }
}
