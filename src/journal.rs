//! What a search notes down as it goes, so that another run can carry on from there.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// Names a run of numbered pieces of work within one search: the search's own number for it, and how many
/// shards share it.
pub(crate) type Stage = (u64, u32);

/// The notes of one search. Whoever keeps them also keeps the search's best, as of the last piece or later.
pub(crate) trait Journal: Sync {
    /// Every piece before this one is done.
    fn first_undone(&self, stage: Stage) -> u64;
    fn note_done(&self, stage: Stage, piece: u64);
    /// A chance to save.
    fn poll(&self);
    fn shortlists(&self) -> &Shared<Shortlists>;
    /// Whether this is a shard that should stop at its part of the shortlists, and leave the rest to a merge.
    fn is_first_round(&self) -> bool;
}

/// What the split keeps of its transforms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shortlists {
    /// Picks the bases that the indices are in.
    pub(crate) seed: u32,
    /// How often the floors have been lowered.
    pub(crate) attempt: u32,
    /// Whether they are of one shard's pieces alone.
    pub(crate) is_part: bool,
    /// Whether the transforms that fall to this run are all done.
    pub(crate) is_complete: bool,
    /// One for each class, or none before the search starts.
    pub(crate) classes: Vec<Shortlist>,
}

/// The indices whose scores reach a floor. Scores are rounded down to *levels*.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shortlist {
    pub(crate) floor: i64,
    /// The indices at each level, from the floor up.
    pub(crate) levels: Vec<Vec<u64>>,
}

impl Shortlist {
    pub(crate) fn len(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    /// Levels below the floor are dropped.
    pub(crate) fn push(&mut self, level: i64, index: u64) {
        if let Ok(above) = usize::try_from(level - self.floor) {
            self.levels.resize_with(self.levels.len().max(above + 1), Vec::new);
            self.levels[above].push(index);
        }
    }

    pub(crate) fn raise_floor(&mut self) {
        self.floor += 1;
        if !self.levels.is_empty() {
            self.levels.remove(0);
        }
    }

    /// Takes in another part of the same list. Below the higher floor, one of them is not complete.
    pub(crate) fn join(&mut self, other: Self) {
        while self.floor < other.floor {
            self.raise_floor();
        }
        let levels = other.levels.into_iter().skip((self.floor - other.floor) as usize);
        self.levels.resize_with(self.levels.len().max(levels.len()), Vec::new);
        for (own, indices) in self.levels.iter_mut().zip(levels) {
            own.extend(indices);
        }
    }

    /// How far the highest index is above the floor; -1 if there is none.
    pub(crate) fn top(&self) -> i64 {
        self.levels.iter().rposition(|level| !level.is_empty()).map_or(-1, |top| top as i64)
    }
}

/// A value that threads share. A panic in one ends the whole search, so poisoning is ignored.
#[derive(Debug, Default)]
pub(crate) struct Shared<T>(RwLock<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(value.into())
    }
}

impl<T> Shared<T> {
    pub(crate) fn read(&self) -> RwLockReadGuard<'_, T> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, T> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
