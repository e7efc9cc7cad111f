//! What reduction and search claim, and its way through the verifier into an [`Answer`].

use crate::algebra::count::Count;
use crate::answer::{Answer, Status};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Setting, message};
use crate::puzzle::play::{Run, runs_of};
use crate::puzzle::{Pattern, Puzzle};
use crate::search::Bound;
use crate::search::classroom::Tally;
use crate::{limits, verify};

/// Bounds are on the cost, which without costs is the count.
pub(super) enum Claim {
    Presses(Pattern, Bound),
    Sequence(Vec<Run>, Bound),
    /// A modulus of 0 is none.
    Certificate {
        weights: Pattern,
        modulus: u64,
    },
    /// A search has found that there is no way. Nothing can check that.
    Exhausted,
}

/// For a search that was stopped where even a first solution is hard to find.
pub(super) fn nothing_found() -> Error {
    let message = message!(
        "stopped with no solution found, and no proof that there is none; ",
        Setting::TimeLimit.raise()
    );
    Error::new(ErrorKind::Stopped, message)
}

impl Claim {
    /// A certificate modulo the states.
    pub(super) fn certificate(puzzle: &Puzzle, weights: impl Into<Pattern>) -> Self {
        Self::Certificate { weights: weights.into(), modulus: puzzle.shape().states().into() }
    }

    /// The classroom methods give no certificate, so the reduction runs beside them and must agree.
    pub(super) fn with_classroom(self, tally: Tally) -> Result<Self> {
        match (self, tally.best) {
            (Self::Presses(_, known), Some(best)) => {
                Ok(Self::Presses(best.choice.into(), known.max(tally.bound)))
            }
            (claim @ Self::Certificate { .. }, None) => Ok(claim),
            (claim, None) if tally.bound != Bound::Proved => Ok(claim),
            _ => Err(Error::internal("two methods disagree")),
        }
    }

    pub(super) fn verified(self, puzzle: &Puzzle, solutions: Option<Count>) -> Result<Answer> {
        let (shape, failed) = (puzzle.shape(), || Error::internal("the presses failed their replay"));
        let (mut answer, bound) = match self {
            Self::Exhausted => return Ok(Answer::impossible(None)),
            Self::Certificate { weights, modulus } if verify::certifies(puzzle, &weights, modulus) => {
                return Ok(Answer::impossible(Some((weights, modulus))));
            }
            Self::Certificate { .. } => return Err(Error::internal("the certificate failed its check")),
            Self::Presses(presses, bound) => {
                if !presses.fits_bytes()
                    && runs_of(&presses).any(|run| run.1.unsigned_abs() > limits::MAX_COUNT)
                {
                    let most = limits::MAX_COUNT;
                    return Err(Error::limit(format!(
                        "the answer presses one button over {most} times, the limit"
                    )));
                }
                let count = verify::replay(puzzle, &presses).ok_or_else(failed)?;
                (Answer::solved(presses, count, solutions), bound)
            }
            Self::Sequence(runs, bound) => {
                let (count, mut net) = (
                    verify::replay_sequence(puzzle, &runs).ok_or_else(failed)?,
                    vec![0; shape.button_slots()],
                );
                for &(button, times) in &runs {
                    net[button] += times;
                }
                (
                    Answer {
                        sequence: Some(runs),
                        ..Answer::solved(Pattern::from_values(net), count, solutions)
                    },
                    bound,
                )
            }
        };
        let cost =
            if shape.costs().is_some() { shape.total_cost(&answer.pattern) as u64 } else { answer.count };
        let (status, least_cost) = match bound {
            Bound::AtLeast(bound) if bound <= cost && solutions != Some(Count::ONE) => {
                (Status::Feasible, bound)
            }
            _ => (Status::Optimal, cost),
        };
        (answer.status, answer.lower_bound) = (status, least_cost);
        if let Some(costliest) = shape.costs().and_then(|costs| costs.iter().max()) {
            (answer.cost, answer.lower_bound) = (Some((cost, least_cost)), least_cost.div_ceil(*costliest));
        }
        Ok(answer)
    }
}
