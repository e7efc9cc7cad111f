//! What solving gives back.

use crate::algebra::count::Count;
use crate::puzzle::Pattern;
use crate::puzzle::play::Run;

/// How far an [`Answer`] is proved. It prints as `optimal`, `feasible` or `impossible`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The fewest presses, or the least cost where costs are given, and the lexicographically least on ties.
    Optimal,
    /// Presses that work, but whose count or tie is not proved.
    Feasible,
    /// No presses work.
    Impossible,
}

/// What shows that a puzzle is impossible. It prints as `certificate` or `search`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// [`Answer::certificate`], which anyone can check.
    Certificate,
    /// A search that tried every way. It leaves nothing to check.
    Search,
}

/// Presses that have been replayed, or the finding that there are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) status: Status,
    /// The presses, or the certificate. It is empty where a search is the only evidence.
    pub(crate) pattern: Pattern,
    pub(crate) count: u64,
    pub(crate) lower_bound: u64,
    /// `None` where it is not known.
    pub(crate) solutions: Option<Count>,
    /// The cost and its lower bound, where costs are given.
    pub(crate) cost: Option<(u64, u64)>,
    pub(crate) sequence: Option<Vec<Run>>,
    /// That of the certificate, if there is one; 0 is none.
    pub(crate) modulus: Option<u64>,
    pub(crate) ties: Option<Box<str>>,
    /// Whether it is one of a list of solutions, and not the result of a search for the best.
    pub(crate) is_listed: bool,
}

impl Answer {
    /// Presses of which nothing is proved yet.
    pub(crate) fn solved(pattern: Pattern, count: u64, solutions: Option<Count>) -> Self {
        let (status, (lower_bound, cost, sequence, modulus, ties, is_listed)) =
            (Status::Feasible, Default::default());
        Self { status, pattern, count, lower_bound, solutions, cost, sequence, modulus, ties, is_listed }
    }

    /// With a certificate's weights and modulus, or by search alone.
    pub(crate) fn impossible(certificate: Option<(Pattern, u64)>) -> Self {
        let (weights, modulus) = certificate.unzip();
        let weights = weights.unwrap_or_else(|| Vec::new().into());
        Self { status: Status::Impossible, modulus, ..Self::solved(weights, 0, Some(Count::ZERO)) }
    }

    /// How far the answer is proved.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How often to press each button. In a classic puzzle that is from 0 to one less than the states. Turns back
    /// are negative and counts may pass a byte, so for other kinds read [`Pattern::values`]. Where there is a
    /// [`sequence`](Self::sequence), these are its net counts.
    pub fn presses(&self) -> Option<&Pattern> {
        self.if_solvable(&self.pattern)
    }

    /// Under walls or lit-only play, the presses in order, as runs of `(button, times)`. Negative times turn back.
    pub fn sequence(&self) -> Option<&[(usize, i64)]> {
        self.sequence.as_deref()
    }

    /// The presses in total, forwards and back alike.
    pub fn count(&self) -> Option<u64> {
        self.if_solvable(self.count)
    }

    /// No solution has fewer presses than this.
    pub fn lower_bound(&self) -> Option<u64> {
        self.if_solvable(self.lower_bound)
    }

    /// What the presses cost, where costs are given.
    pub fn cost(&self) -> Option<u64> {
        Some(self.cost?.0)
    }

    /// No solution costs less than this, where costs are given.
    pub fn cost_lower_bound(&self) -> Option<u64> {
        Some(self.cost?.1)
    }

    /// Whether the count is proved to be the answer's, be the tie settled or not. With costs that takes the tie
    /// too, since solutions of one cost differ in their counts.
    pub fn is_fewest(&self) -> bool {
        self.status == Status::Optimal
            || self.status == Status::Feasible && self.cost.is_none() && self.lower_bound == self.count
    }

    /// How many solutions there are, of any length. Where that is not [known](Self::known_solutions), it is 1.
    pub fn solutions(&self) -> Count {
        self.solutions.unwrap_or(Count::ONE)
    }

    /// The same, or `None` for a solvable puzzle with limits, counters, lights of different sizes or over 255
    /// states, walls or lit-only play.
    pub fn known_solutions(&self) -> Option<Count> {
        self.solutions
    }

    /// How many solutions are as good as the best, in decimal, if [`SolveOptions::ties`](crate::SolveOptions::ties)
    /// asked for that and they could be counted within the time and the limits.
    pub fn ties(&self) -> Option<&str> {
        self.ties.as_deref()
    }

    /// For an impossible puzzle, what shows that.
    pub fn evidence(&self) -> Option<Evidence> {
        (self.status == Status::Impossible)
            .then_some(self.modulus.map_or(Evidence::Search, |_| Evidence::Certificate))
    }

    /// For an impossible puzzle, a weight for each light, where weights prove it; in a classic puzzle they always do.
    /// No press changes the weighted sum of the lights' states modulo [`modulus`](Self::modulus), yet the start's
    /// sum differs from the goal's.
    pub fn certificate(&self) -> Option<&Pattern> {
        self.modulus.map(|_| &self.pattern)
    }

    /// The modulus of the certificate, which in a classic puzzle is the states. 0 means that the sum never changes.
    pub fn modulus(&self) -> Option<u64> {
        self.modulus
    }

    fn if_solvable<T>(&self, value: T) -> Option<T> {
        (self.status != Status::Impossible).then_some(value)
    }
}
