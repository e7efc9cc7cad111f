//! What solving gives back.

use crate::algebra::count::Count;
use crate::puzzle::Pattern;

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
    pub(crate) fn impossible(certificate: Pattern) -> Self {
        Self {
            status: Status::Impossible,
            pattern: certificate,
            count: 0,
            lower_bound: 0,
            solutions: Count::ZERO,
        }
    }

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

    /// Whether no solution has fewer presses, be the tie settled or not.
    pub fn is_fewest(&self) -> bool {
        self.status != Status::Impossible && self.lower_bound == self.count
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
