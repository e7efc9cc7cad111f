//! What every search method has in common: an estimate, and a run that returns what it proved.

use super::sink::{Candidate, Sink};
use crate::control::{Control, Stopped};

/// An estimate of time on one core, from measurements on one machine. Plans use plain arithmetic on these
/// and never a clock, so that every machine picks the same strategy and shards agree.
pub(crate) type Nanos = f64;

/// A search this short is not worth planning further or shortening.
pub(crate) const PLANNING_THRESHOLD: Nanos = 3e5;
/// The usual [`Strategy::warmup_share`].
pub(crate) const WARMUP_SHARE: f64 = 0.03;
/// About a year. A strategy that would take longer is never picked.
pub(crate) const MAX_ESTIMATE: Nanos = 3e16;

/// No cost is held from here on, so it also stands for "nothing found yet" in a space with no first solution.
pub(crate) const TOO_COSTLY: u64 = 1 << 62;

/// 2^power by multiplication, which rounds alike on every platform. It is infinite from 2^1024 on.
pub(crate) fn two_to(power: usize) -> f64 {
    (0..power.min(1024)).fold(1.0, |value, _| 2.0 * value)
}

/// What a search knows of the solutions that could still beat its best. A stronger bound compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bound {
    /// Each of them costs at least this. One that costs the same as the best may still win the tie.
    AtLeast(u64),
    /// There are none.
    Proved,
}

impl Bound {
    pub(crate) const NOTHING: Self = Self::AtLeast(0);

    /// The bound of a search that knows nothing until it has seen everything.
    pub(crate) fn if_finished(run: Result<(), Stopped>) -> Self {
        if run.is_ok() { Self::Proved } else { Self::NOTHING }
    }

    /// Whether a best of this cost is the answer, tie included.
    pub(crate) fn proves(self, cost: u64) -> bool {
        self > Self::AtLeast(cost)
    }

    /// The bound shifted by `to - from`. A space leaves out what all its solutions cost.
    pub(crate) fn rebased(self, from: u64, to: u64) -> Self {
        match self {
            Self::AtLeast(cost) => Self::AtLeast(cost.saturating_add(to).saturating_sub(from)),
            Self::Proved => Self::Proved,
        }
    }
}

/// The best that a search found, and how far that is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchResult<C = Vec<u8>> {
    pub(crate) best: Candidate<C>,
    pub(crate) bound: Bound,
}

impl<C> SearchResult<C> {
    /// A bound above the best's cost becomes [`Bound::Proved`].
    pub(crate) fn new(best: Candidate<C>, bound: Bound) -> Self {
        Self { bound: if bound.proves(best.cost) { Bound::Proved } else { bound }, best }
    }
}

/// The solutions of one board, in a form that some strategies can search.
pub(crate) trait Space {
    /// Names a solution. Choices must sort as their presses do, since that settles ties.
    type Choice: Clone + Ord + Send;

    /// Any one solution, for a search to beat.
    fn first(&self) -> Candidate<Self::Choice>;
}

/// A search method, planned for one space.
pub(crate) trait Strategy<S: Space> {
    /// `None` where the method does not apply, or where planning it would take a good part of `to_beat`,
    /// the best estimate so far. It must depend on its arguments alone.
    fn plan(space: &S, to_beat: Nanos, control: &Control) -> Result<Option<Self>, Stopped>
    where
        Self: Sized;

    /// How long [`run`](Self::run) takes on the whole space.
    fn estimate(&self, space: &S) -> Nanos;

    /// Offers solutions to the sink, polling `control`, and says what the others cost at least.
    fn run(&self, space: &S, sink: &Sink<S::Choice>, control: &Control) -> Bound;

    /// The share of a long run's time that is first spent on looking for an answer of few presses.
    fn warmup_share(&self) -> f64 {
        WARMUP_SHARE
    }

    /// Whether a finished run has offered every solution that ties with the best, so that it can list them.
    fn offers_every_tie(&self) -> bool {
        false
    }

    /// For a method that searches only `control.shard`'s share: a revision number, then all the numbers
    /// that decide which shard gets which solution. Shards merge only if they agree on these. By default
    /// every shard searches the whole space.
    fn partition(&self, _space: &S) -> Option<Vec<u64>> {
        None
    }
}
