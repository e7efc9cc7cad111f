//! Where a search puts its candidates. The sink keeps the least, and is shared between threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// A solution. Candidates are ordered as answers are: by cost, then by a choice that sorts as its presses do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate<C = Vec<u8>> {
    pub(crate) cost: u64,
    pub(crate) choice: C,
}

pub(crate) struct Sink<C = Vec<u8>> {
    /// A copy of the best's cost that can be read without the lock.
    cost: AtomicU64,
    best: Mutex<Candidate<C>>,
}

impl<C: Clone + Ord> Sink<C> {
    pub(crate) fn new(first: Candidate<C>) -> Self {
        Self { cost: first.cost.into(), best: Mutex::new(first) }
    }

    /// The cost to beat or tie. A search may drop whatever costs more.
    #[inline(always)]
    pub(crate) fn cost(&self) -> u64 {
        self.cost.load(Relaxed)
    }

    /// `choice` is worked out only if the cost at least ties.
    #[inline(always)]
    pub(crate) fn offer(&self, cost: u64, choice: impl FnOnce() -> C) {
        if cost <= self.cost() {
            self.keep_least(Candidate { cost, choice: choice() });
        }
    }

    #[cold]
    fn keep_least(&self, offered: Candidate<C>) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if offered < *best {
            self.cost.store(offered.cost, Relaxed);
            *best = offered;
        }
    }

    pub(crate) fn best(&self) -> Candidate<C> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn into_best(self) -> Candidate<C> {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
