//! The best solution so far, shared between threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Ordered as answers are: by cost, then by a choice that sorts as its presses do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Best {
    pub(crate) cost: u64,
    pub(crate) choice: Vec<u8>,
}

pub(crate) struct Incumbent {
    /// A copy that can be read without the lock.
    cost: AtomicU64,
    best: Mutex<Best>,
}

impl Incumbent {
    pub(crate) fn new(cost: u64, choice: Vec<u8>) -> Self {
        Self { cost: cost.into(), best: Mutex::new(Best { cost, choice }) }
    }

    #[inline(always)]
    pub(crate) fn cost(&self) -> u64 {
        self.cost.load(Relaxed)
    }

    /// `choice` is worked out only if the cost at least ties.
    #[inline(always)]
    pub(crate) fn offer(&self, cost: u64, choice: impl FnOnce() -> Vec<u8>) {
        if cost <= self.cost() {
            self.keep_least(Best { cost, choice: choice() });
        }
    }

    #[cold]
    fn keep_least(&self, offered: Best) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if offered < *best {
            self.cost.store(offered.cost, Relaxed);
            *best = offered;
        }
    }

    /// How much cheaper a solution could be, if none that was not offered costs less than `bound`.
    /// `None` is a proof; a gap of 0 is not, since an earlier tie may remain.
    pub(crate) fn gap(&self, bound: u64) -> Option<u64> {
        self.cost().checked_sub(bound)
    }

    pub(crate) fn best(&self) -> Best {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
