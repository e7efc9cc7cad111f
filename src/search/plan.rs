//! Picks a method by its estimated time, and runs it.

use super::anytime::{self, Descent};
use super::chain::{self, Chain};
use super::code::Code;
use super::coset::Coset;
use super::incumbent::{Best, Incumbent};
use super::info_sets::Space;
use super::votes::Votes;
use super::{Nanos, gray, split, table, transform, walk};
use crate::control::Control;
use crate::options::Shard;

/// A search this short is not worth planning or shortening.
pub(super) const BRIEF: Nanos = 3e5;
/// A method that would take longer, about a year, is no method.
const ENDLESS: Nanos = 3e16;
/// A board that takes longer than this to cut into a chain is too large for one to help.
const MOST_PLANNING: Nanos = 5e8;
/// The share of a method's time that first goes to the hope of a light scramble.
const TRIAL: f64 = 0.03;

pub(crate) struct Outcome {
    pub(crate) best: Best,
    /// How much cheaper a solution of this share could be; `None` if the best is proved, ties included.
    pub(crate) gap: Option<u64>,
}

/// A method that searches everything, if any would end.
pub(super) struct Plan<M> {
    method: Option<M>,
    pub(super) time: Nanos,
}

impl<M> Plan<M> {
    fn none() -> Self {
        Self { method: None, time: ENDLESS }
    }

    fn consider(&mut self, method: M, time: Nanos) {
        if time < self.time {
            *self = Self { method: Some(method), time };
        }
    }

    /// `exact` fails with what the solutions that it has not offered cost at least.
    fn run<S: Space + Descent>(
        &self,
        best: Incumbent,
        space: impl Fn() -> S,
        exact: impl Fn(&M, &Incumbent) -> Result<(), u64>,
        control: &Control,
    ) -> Outcome {
        let left = control.remaining().map_or(Nanos::INFINITY, |left| left.as_nanos() as Nanos);
        let whole = control.sharing(Shard::WHOLE);
        // Estimates assume one middling core. Shards must agree on the method whatever their time limits.
        let in_reach = self.time <= left.max(BRIEF)
            || self.time <= 8.0 * control.threads() as f64 * left
            || control.shard != Shard::WHOLE;
        let mut bound = 0;
        match self.method.as_ref().filter(|_| in_reach) {
            Some(method) => {
                if self.time > 10.0 * BRIEF {
                    bound =
                        anytime::search(space(), (TRIAL * self.time).min(left / 4.0), &best, &whole.at(0.0));
                }
                if best.gap(bound).is_some() {
                    bound = bound.max(exact(method, &best).err().unwrap_or(u64::MAX));
                }
                // A method that gave up has left time over.
                if best.gap(bound).is_some() && control.poll("searching", 0.0).is_ok() {
                    bound = bound.max(anytime::search(space(), Nanos::INFINITY, &best, &whole));
                }
            }
            None => bound = anytime::search(space(), Nanos::INFINITY, &best, control),
        }
        Outcome { gap: best.gap(bound), best: best.best() }
    }
}

pub(super) enum ForVotes {
    Gray,
    Transform,
    Split(Box<split::Plan>),
}

/// The least z.
pub(crate) fn search(votes: &Votes, control: &Control) -> Outcome {
    Plan::for_votes(votes).search(votes, control)
}

impl Plan<ForVotes> {
    pub(super) fn for_votes(votes: &Votes) -> Self {
        let (mut plan, nullity, len) = (Self::none(), votes.nullity(), votes.weights.len());
        if nullity <= transform::MOST_NULLITY {
            plan.consider(ForVotes::Gray, gray::time(nullity, len));
            plan.consider(ForVotes::Transform, transform::time(nullity, len));
        }
        if let Some(split) =
            (plan.time > BRIEF + 500.0 * len as f64).then(|| split::Plan::new(votes)).flatten()
        {
            let time = split.time;
            plan.consider(ForVotes::Split(Box::new(split)), time);
        }
        plan
    }

    pub(super) fn search(&self, votes: &Votes, control: &Control) -> Outcome {
        let exact = |method: &ForVotes, best: &Incumbent| match method {
            ForVotes::Gray => gray::search(&Code::new(votes), best, control).or(Err(0)),
            ForVotes::Transform => transform::search(votes, best, control).or(Err(0)),
            ForVotes::Split(plan) => split::search(plan, votes, best, control),
        };
        self.run(votes.incumbent(), || Code::new(votes), exact, control)
    }
}

pub(super) enum ForCoset {
    Walk(Chain),
    Table,
}

impl Plan<ForCoset> {
    /// `position` gives a button's row and column on a grid. Planning takes much less than `to_beat`.
    pub(super) fn for_coset(
        coset: &Coset,
        position: impl Fn(usize) -> Option<(usize, usize)>,
        to_beat: Nanos,
        control: &Control,
    ) -> Self {
        let mut plan = Self::none();
        let consider = |plan: &mut Self, chain: Chain| {
            let time = walk::time(&chain);
            plan.consider(ForCoset::Walk(chain), time);
        };
        consider(&mut plan, Chain::plain(coset));
        if plan.time <= BRIEF {
            return plan;
        }
        if let Some(time) = table::time(coset) {
            plan.consider(ForCoset::Table, time);
        }
        let line = |pick: fn((usize, usize)) -> usize| {
            chain::blocks_by(coset.columns(), |column| position(coset.buttons[column]).map_or(0, pick))
        };
        let allowance = to_beat.min(MOST_PLANNING * 4.0);
        let worth = |plan: &Self, blocks| {
            blocks > 1 && 4.0 * Chain::planning_time(coset, blocks) < plan.time.min(allowance)
        };
        if !worth(&plan, 2) {
            return plan;
        }
        for blocks in [line(|at| at.1), line(|at| at.0), chain::clusters(coset)] {
            if worth(&plan, blocks.len()) {
                match Chain::new(coset, &blocks, control) {
                    Ok(chain) => chain.into_iter().for_each(|chain| consider(&mut plan, chain)),
                    // With a plan that others would not have made, a shard must not finish.
                    Err(_) => return Self::none(),
                }
            }
        }
        plan
    }

    pub(super) fn search(&self, coset: &Coset, control: &Control) -> Outcome {
        let exact = |method: &ForCoset, best: &Incumbent| match method {
            ForCoset::Walk(chain) => walk::search(coset, chain, best, control).or(Err(0)),
            ForCoset::Table => table::search(coset, best, control).or(Err(0)),
        };
        self.run(coset.incumbent(), || coset.clone(), exact, control)
    }
}
