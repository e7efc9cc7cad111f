//! The pipeline: reduce, search, verify. Nothing leaves here unchecked.

mod general;
mod plain;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::algebra::bits;
use crate::algebra::count::Count;
use crate::answer::{Answer, Share, Status};
use crate::control::{Control, Runtime};
use crate::error::{Error, Result};
use crate::options::{Method, Shard, SolveOptions};
use crate::puzzle::chase::Need;
use crate::puzzle::{Goal, Pattern, Puzzle, Shape};
use crate::reduce::Reduced;
use crate::reduce::word::Word;
use crate::search::gray;
use crate::{classroom, limits, verify};

/// Without first presses there is nothing to return, so they may take this long whatever the limit.
const TIME_TO_REDUCE: Duration = Duration::from_secs(1);

/// Up to this nullity the full search is too quick for a shortcut to matter.
const SMALL_NULLITY: usize = 20;

/// Solves one puzzle with the default [`SolveOptions`].
///
/// ```
/// use fliptile::{Puzzle, Shape, Status, solve};
/// let answer = solve(&Puzzle::all_on(Shape::grid(5, 5)?))?;
/// assert_eq!((answer.status(), answer.count()), (Status::Optimal, Some(15)));
/// # Ok::<(), fliptile::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Result<Answer> {
    Solver::default().solve(puzzle)
}

/// Solves puzzles one after another. While they share a shape, it is prepared only once.
///
/// ```
/// use fliptile::{Puzzle, Shape, Solver};
/// let (mut solver, shape) = (Solver::default(), Shape::grid(1, 2)?);
/// assert_eq!(solver.solve(&Puzzle::new(shape.clone(), vec![1, 1])?)?.count(), Some(1));
/// assert!(solver.solve(&Puzzle::new(shape, vec![1, 0])?)?.certificate().is_some());
/// # Ok::<(), fliptile::Error>(())
/// ```
pub struct Solver {
    pub(crate) runtime: Runtime,
    pub(crate) prepared: Option<Prepared>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(SolveOptions::default())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.runtime.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with these options. Threads start only when a search needs them.
    pub fn new(options: SolveOptions) -> Self {
        Self { runtime: Runtime::new(options), prepared: None }
    }

    /// The fewest presses, or the best found in time, or a certificate.
    ///
    /// It fails only past a limit, where the chosen method does not apply, or when stopped before any
    /// presses were found.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer> {
        self.solve_within(puzzle, Shard::WHOLE)
    }

    /// Searches one share of the solutions. The shares depend only on the puzzle and their number.
    ///
    /// It fails as [`solve`](Self::solve) does, with [`SolveOptions::any`] or a classroom method,
    /// and on a board of over 4,000,000 cells.
    pub fn solve_shard(&mut self, puzzle: &Puzzle, shard: Shard) -> Result<Share> {
        if self.runtime.options.any || self.runtime.options.method != Method::Auto {
            return Err(Error::input("only the full search can be sharded; leave out --any and --method"));
        }
        let (cells, most) = (puzzle.shape().light_slots(), limits::MAX_GRID_CELLS);
        if cells > most {
            return Err(Error::limit(format!(
                "the board has {cells} cells; the limit for a shard is {most}. Solve it whole"
            )));
        }
        let mut answer = self.solve_within(puzzle, shard)?;
        let complete = answer.status != Status::Feasible;
        if answer.status == Status::Optimal {
            answer.status = Status::Feasible;
        }
        Ok(Share { puzzle: puzzle.clone(), shard, partition: Share::PARTITION.into(), answer, complete })
    }

    fn solve_within(&mut self, puzzle: &Puzzle, shard: Shard) -> Result<Answer> {
        solve_prepared(
            &mut self.prepared,
            puzzle,
            &self.runtime.options,
            &self.runtime.start().sharing(shard),
        )
    }
}

/// Solves under a clock that is already running. `kept` holds the last shape prepared.
pub(crate) fn solve_prepared(
    kept: &mut Option<Prepared>,
    puzzle: &Puzzle,
    options: &SolveOptions,
    control: &Control,
) -> Result<Answer> {
    let tally = match options.method {
        Method::Auto => None,
        _ if options.any => {
            return Err(Error::input("a classroom method always seeks the fewest; leave out --any"));
        }
        Method::FirstRow => Some(classroom::first_row(puzzle, control)?),
        Method::Exhaustive => Some(classroom::exhaustive(puzzle, control)?),
    };
    let prepared = prepare(kept, puzzle, options, control)?;
    let finding = prepared.find(puzzle, options.any || tally.is_some(), control)?;
    // The classroom methods give no certificate, so the reduction runs beside them and must agree.
    let finding = match (tally, finding) {
        (Some(classroom::Tally { best: Some((_, presses)), finished, .. }), _) => Finding::Presses {
            presses: presses.into(),
            proof: if finished { Proof::Fewest } else { Proof::None },
        },
        (Some(tally), Finding::Presses { .. }) if tally.finished => {
            return Err(Error::internal("two methods disagree"));
        }
        (_, finding) => finding,
    };
    checked(puzzle, finding, prepared.solutions())
}

/// The puzzle's shape, prepared now unless it is the one that is `kept`.
pub(crate) fn prepare<'a>(
    kept: &'a mut Option<Prepared>,
    puzzle: &Puzzle,
    options: &SolveOptions,
    control: &Control,
) -> Result<&'a mut Prepared> {
    if options.threads > limits::MAX_THREADS {
        return Err(Error::limit(format!(
            "{} threads are too many; the limit is {}",
            options.threads,
            limits::MAX_THREADS
        )));
    }
    kept.take_if(|prepared| !prepared.fits(puzzle));
    Ok(match kept {
        Some(prepared) => prepared,
        None => kept.insert(Prepared::new(puzzle, &control.at_least(TIME_TO_REDUCE))?),
    })
}

/// What reduction and search claim.
enum Finding {
    Presses { presses: Pattern, proof: Proof },
    Certificate(Pattern),
}

#[derive(Clone, Copy)]
enum Proof {
    Fewest,
    /// No solution has more than this many presses fewer.
    Within(u64),
    None,
}

impl Proof {
    fn from_gap(gap: Option<u64>) -> Self {
        gap.map_or(Self::Fewest, Self::Within)
    }
}

fn checked(puzzle: &Puzzle, finding: Finding, solutions: Count) -> Result<Answer> {
    let (pattern, proof) = match finding {
        Finding::Presses { presses, proof } => (presses, proof),
        Finding::Certificate(pattern) if verify::certifies(puzzle, &pattern) => {
            return Ok(Answer {
                status: Status::Impossible,
                pattern,
                count: 0,
                lower_bound: 0,
                solutions: Count::ZERO,
            });
        }
        Finding::Certificate(_) => return Err(Error::internal("the certificate failed its check")),
    };
    let count =
        verify::replay(puzzle, &pattern).ok_or_else(|| Error::internal("the presses failed their replay"))?;
    let (status, lower_bound) = match proof {
        Proof::Fewest => (Status::Optimal, count),
        Proof::None if solutions == Count::ONE => (Status::Optimal, count),
        Proof::Within(gap) => (Status::Feasible, count.saturating_sub(gap).max(presses_to_reach(puzzle))),
        Proof::None => (Status::Feasible, presses_to_reach(puzzle)),
    };
    Ok(Answer { status, pattern, count, lower_bound, solutions })
}

/// A lower bound that needs no search: each press can mend only the lights that it reaches.
fn presses_to_reach(puzzle: &Puzzle) -> u64 {
    let (shape, same) = (puzzle.shape(), *puzzle.goal() == Goal::Same);
    if let Some(grid) = shape.as_grid().filter(|_| puzzle.is_plain()) {
        let wrong = Need::new(puzzle.start(), &puzzle.target(), grid.cols).count();
        return wrong.min(if same { grid.cells() as u64 - wrong } else { wrong }).div_ceil(5);
    }
    let reach = (0..shape.button_slots()).map(|button| shape.reach(button).len()).max().unwrap_or(0);
    puzzle.wrong_lights().div_ceil(reach.max(1) as u64)
}

/// All that can be worked out before the lights' states are known.
pub(crate) struct Prepared {
    shape: Shape,
    ignored: Vec<usize>,
    same: bool,
    path: Path,
}

enum Path {
    Word(Word),
    Plain(plain::Path),
    General(general::Path),
}

impl Prepared {
    pub(crate) fn new(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let path = match (Word::new(puzzle), puzzle.shape().as_grid().filter(|_| puzzle.is_plain())) {
            (Some(word), _) => Path::Word(word),
            (None, Some(grid)) => Path::Plain(plain::Path::new(grid.rows, grid.cols, control)?),
            (None, None) => Path::General(general::Path::new(puzzle, control)?),
        };
        Ok(Self {
            shape: puzzle.shape().clone(),
            ignored: puzzle.ignored().to_vec(),
            same: *puzzle.goal() == Goal::Same,
            path,
        })
    }

    fn fits(&self, puzzle: &Puzzle) -> bool {
        self.shape == *puzzle.shape()
            && self.ignored == puzzle.ignored()
            && self.same == (*puzzle.goal() == Goal::Same)
    }

    /// How many solutions a solvable board has.
    pub(crate) fn solutions(&self) -> Count {
        match &self.path {
            Path::Word(word) => Count::power(2, word.quiet.len()),
            // All on can always be solved, so `same` has a second goal for each solution.
            Path::Plain(path) => Count::power(2, path.plain.nullity() + usize::from(self.same)),
            Path::General(path) => path.general.solutions(),
        }
    }

    /// The first `most` of some presses whose sums are all that turn a solution into another.
    pub(crate) fn quiet_patterns(&self, most: usize, control: &Control) -> Result<Vec<Pattern>> {
        Ok(match &self.path {
            Path::Word(word) => {
                word.quiet.iter().take(most).map(|&quiet| self.unpacked(quiet, true)).collect()
            }
            Path::Plain(path) => path.quiet_patterns(self.same, most, control)?,
            Path::General(path) => path.general.quiet_patterns().take(most).map(Pattern::from).collect(),
        })
    }

    fn unpacked(&self, word: u64, buttons: bool) -> Pattern {
        bits::unpack(&[word], if buttons { self.shape.button_slots() } else { self.shape.light_slots() })
            .into()
    }

    fn find(&mut self, puzzle: &Puzzle, any: bool, control: &Control) -> Result<Finding> {
        match &mut self.path {
            Path::Word(word) => Ok(match word.reduce(puzzle) {
                Reduced::Certificate(lights) => Finding::Certificate(self.unpacked(lights, false)),
                Reduced::Presses(presses) if any => {
                    Finding::Presses { presses: self.unpacked(presses, true), proof: Proof::None }
                }
                Reduced::Presses(presses) => {
                    let presses = gray::search_word(presses, &word.quiet);
                    Finding::Presses { presses: self.unpacked(presses, true), proof: Proof::Fewest }
                }
            }),
            Path::Plain(path) => path.find(puzzle, any, control),
            Path::General(path) => path.find(puzzle, any, control),
        }
    }
}
