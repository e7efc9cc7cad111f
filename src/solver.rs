//! The pipeline.

use crate::algebra::count::{Count, prime_powers};
use crate::answer::{Answer, Share, Status};
use crate::control::{Crew, Stopped};
use crate::error::{Error, Result};
use crate::options::{Method, Shard, SolveOptions};
use crate::puzzle::Puzzle;
use crate::{classroom, verify};

/// Solves one puzzle with the default options.
pub fn solve(puzzle: &Puzzle) -> Result<Answer> {
    Solver::default().solve(puzzle)
}

/// Solves puzzles one after another.
#[derive(Debug)]
pub struct Solver {
    crew: Crew,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(SolveOptions::default())
    }
}

impl Solver {
    /// A solver with these options.
    pub fn new(options: SolveOptions) -> Self {
        Self { crew: Crew::new(options) }
    }

    /// The fewest presses.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer> {
        let control = self.crew.start();
        let tally = match self.crew.options.method {
            Method::Exhaustive => classroom::exhaustive(puzzle, &control)?,
            _ => {
                classroom::first_row(puzzle, &control).or_else(|_| classroom::exhaustive(puzzle, &control))?
            }
        };
        if !tally.finished {
            return Err(Stopped.into());
        }
        let (count, presses) = tally.best.ok_or_else(|| Error::input("no presses solve this puzzle"))?;
        let pattern = presses.into();
        verify::replay(puzzle, &pattern).ok_or_else(|| Error::internal("the presses failed their replay"))?;
        let solutions = prime_powers(puzzle.shape().states()).fold(Count::ONE, |product, (prime, _)| {
            let divides = |&power: &u32| tally.solutions % u64::from(prime).pow(power) == 0;
            product.times(prime, (1..).take_while(divides).count())
        });
        Ok(Answer { status: Status::Optimal, pattern, count, lower_bound: count, solutions })
    }

    /// Searches one share of the solutions.
    pub fn solve_shard(&mut self, puzzle: &Puzzle, shard: Shard) -> Result<Share> {
        let answer = Answer { status: Status::Feasible, ..self.solve(puzzle)? };
        Ok(Share { puzzle: puzzle.clone(), shard, answer, complete: true })
    }
}
