//! What solving gives back.

use crate::algebra::count::Count;
use crate::options::Shard;
use crate::puzzle::{Pattern, Puzzle};

/// How far an [`Answer`] is proved. It prints as `optimal`, `feasible` or `impossible`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The fewest presses, and the lexicographically least on ties.
    Optimal,
    /// Presses that work, but whose count or tie is not proved.
    Feasible,
    /// No presses work.
    Impossible,
}

/// Presses that have been replayed, or a certificate that has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) status: Status,
    /// The presses, or the certificate.
    pub(crate) pattern: Pattern,
    pub(crate) count: u64,
    pub(crate) lower_bound: u64,
    pub(crate) solutions: Count,
}

impl Answer {
    /// How far the answer is proved.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How often to press each button, from 0 to one less than the states.
    pub fn presses(&self) -> Option<&Pattern> {
        self.if_solvable(&self.pattern)
    }

    /// The presses in total.
    pub fn count(&self) -> Option<u64> {
        self.if_solvable(self.count)
    }

    /// No solution has fewer presses than this.
    pub fn lower_bound(&self) -> Option<u64> {
        self.if_solvable(self.lower_bound)
    }

    /// How many solutions there are, of any length.
    pub fn solutions(&self) -> Count {
        self.solutions
    }

    /// For an impossible puzzle, a weight for each light. No press changes the weighted sum of the
    /// lights modulo the states, yet the start's sum differs from the goal's.
    pub fn certificate(&self) -> Option<&Pattern> {
        (self.status == Status::Impossible).then_some(&self.pattern)
    }

    fn if_solvable<T>(&self, value: T) -> Option<T> {
        (self.status != Status::Impossible).then_some(value)
    }
}

/// What one shard of a search found.
#[derive(Clone, Debug)]
pub struct Share {
    pub(crate) puzzle: Puzzle,
    pub(crate) shard: Shard,
    /// [`PARTITION`](Self::PARTITION) as it was in the release that made the share.
    pub(crate) partition: String,
    /// Never `Optimal`. Its lower bound holds for this share of the solutions alone.
    pub(crate) answer: Answer,
    pub(crate) complete: bool,
}

impl Share {
    /// Names the way that solutions are dealt to shards. Shares of different partitions do not add
    /// up, so any change to the choice of method, or to a method's pieces, needs a new name.
    pub(crate) const PARTITION: &str = "dearest-part-1";

    /// Which share this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Whether the whole share was searched.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}
