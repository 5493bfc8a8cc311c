//! A hash table on states, which can fetch many entries from memory at once.
//!
//! A sweep spends most of its time waiting for memory, and the standard table has no such call.

use std::hash::BuildHasher;
use std::hint::black_box;

use rustc_hash::FxBuildHasher;

use super::steps::Tails;
use crate::error::Result;
use crate::stop::Stop;

/// No key may hold the empty tail, which marks a free slot.
pub struct Table<const W: usize, V> {
    slots: Vec<(Tails<W>, V)>,
    len: usize,
}

impl<const W: usize, V: Copy + Default> Table<W, V> {
    pub fn new() -> Self {
        Self::with_slots(16)
    }

    fn with_slots(slots: usize) -> Self {
        Self { slots: vec![(Tails::of([0]), V::default()); slots], len: 0 }
    }

    pub fn get(&self, key: Tails<W>) -> Option<V> {
        let (found, value) = self.slots[self.slot(key)];
        (found == key).then_some(value)
    }

    /// The key's value, which is `value` if the key is new.
    pub fn entry(&mut self, key: Tails<W>, value: V, stop: &Stop) -> Result<&mut V> {
        if 8 * self.len >= 5 * self.slots.len() {
            self.grow(stop)?;
        }
        let slot = self.slot(key);
        if self.slots[slot].0 != key {
            (self.slots[slot], self.len) = ((key, value), self.len + 1);
        }
        Ok(&mut self.slots[slot].1)
    }

    /// Brings these keys' slots into the cache, all at the same time.
    pub fn fetch(&self, keys: impl Iterator<Item = Tails<W>>) {
        black_box(keys.fold(0, |all, key| all | self.slots[self.home(key)].0.0[0]));
    }

    fn home(&self, key: Tails<W>) -> usize {
        FxBuildHasher.hash_one(key) as usize & (self.slots.len() - 1)
    }

    /// The slot that has the key, or else the free one that it would take.
    fn slot(&self, key: Tails<W>) -> usize {
        let mut slot = self.home(key);
        while self.slots[slot].0 != key && !self.slots[slot].0.has(0) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self, stop: &Stop) -> Result<()> {
        stop.require_memory(2 * size_of_val(&self.slots[..]) as u64)?;
        let (mut larger, mut pacer) = (Self::with_slots(2 * self.slots.len()), stop.pacer());
        for &(key, value) in self.slots.iter().filter(|(key, _)| !key.has(0)) {
            let slot = larger.slot(key);
            larger.slots[slot] = (key, value);
            pacer.spend(W)?;
        }
        self.slots = larger.slots;
        Ok(())
    }
}
