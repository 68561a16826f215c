//! The nodes that a search has reached.
//!
//! A hash table, where an array of cells would be usual: a short search on a large level then stays
//! in the cache, and forgetting a search costs no more than making it did.

/// A cell in 26 bits.
pub(super) type Key = u32;

const VACANT: Key = Key::MAX;

/// The best way found so far to a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    key: Key,
    /// The node before it, and the way of the last step.
    pub arrival: u32,
    pub cost: u64,
}

const UNREACHED: Node = Node { key: VACANT, arrival: u32::MAX, cost: u64::MAX >> 1 };

/// Open addressing with linear probing, kept sparse so that a probe seldom goes on.
#[derive(Clone, Debug, Default)]
pub(super) struct Visited {
    slots: Vec<Node>,
    used: Vec<u32>,
}

impl Visited {
    const FIRST_SIZE: usize = 1024;

    pub fn clear(&mut self) {
        for slot in self.used.drain(..) {
            self.slots[slot as usize] = UNREACHED;
        }
        if self.slots.is_empty() {
            self.slots = vec![UNREACHED; Self::FIRST_SIZE];
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.used.iter().map(|&slot| self.slots[slot as usize].key)
    }

    /// The slot that holds the key, or the vacant one where it belongs.
    #[inline]
    fn slot(&self, key: Key) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36) as usize & mask;
        while (self.slots[slot].key != key) & (self.slots[slot].key != VACANT) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The cell's node; an unreached one costs more than any route.
    #[inline]
    pub fn get(&self, key: Key) -> Node {
        self.slots[self.slot(key)]
    }

    #[inline(always)]
    pub fn entry(&mut self, key: Key) -> &mut Node {
        if self.used.len() * 4 > self.slots.len() {
            self.grow();
        }
        let slot = self.slot(key);
        if self.slots[slot].key == VACANT {
            self.slots[slot].key = key;
            self.used.push(slot as u32);
        }
        &mut self.slots[slot]
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![UNREACHED; self.slots.len() * 2];
        let old = std::mem::replace(&mut self.slots, larger);
        for index in 0..self.used.len() {
            let node = old[self.used[index] as usize];
            let slot = self.slot(node.key);
            (self.slots[slot], self.used[index]) = (node, slot as u32);
        }
    }
}
