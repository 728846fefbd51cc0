//! The storage of a transposition table that threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const WAYS: usize = 4;

/// The key is stored XORed with the data. If two threads write at once and mix their halves, no key matches.
#[derive(Default)]
pub struct AtomicEntry {
    check: AtomicU64,
    data: AtomicU64,
}

impl AtomicEntry {
    /// Returns the key and the data. Both are 0 in an empty entry.
    #[inline(always)]
    pub fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    #[inline(always)]
    pub fn write(&self, key: u64, data: u64) {
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// The entries that one key may use. They fill exactly one cache line.
#[derive(Default)]
#[repr(align(64))]
pub struct Bucket(pub [AtomicEntry; WAYS]);
