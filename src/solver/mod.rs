//! The pipeline: reduce, search, verify. Nothing leaves here unchecked.

mod general;
mod rectangle;
#[cfg(test)]
pub(crate) mod tests;
mod word;

use std::time::Duration;

use general::GeneralPath;
use rectangle::RectanglePath;
use word::WordPath;

use crate::algebra::count::Count;
use crate::answer::{Answer, Status};
use crate::control::{Control, Runtime};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::options::{Method, SolveOptions};
use crate::puzzle::{Goal, Pattern, Puzzle, Shape};
use crate::search::classroom::Tally;
use crate::search::{Bound, Planner};
use crate::{limits, verify};

/// Without first presses there is nothing to return, so they may take this long past the limit.
const EXTRA_TIME_TO_REDUCE: Duration = Duration::from_millis(100);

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
        solve_prepared(&mut self.prepared, puzzle, &self.runtime.options, &self.runtime.start())
    }
}

/// Solves under a clock that is already running. `kept` holds the last shape prepared.
pub(crate) fn solve_prepared(
    kept: &mut Option<Prepared>,
    puzzle: &Puzzle,
    options: &SolveOptions,
    control: &Control,
) -> Result<Answer> {
    if options.any && options.method != Method::Auto {
        return Err(Error::input(message!(
            "a classroom method always seeks the fewest; ",
            Setting::Any.leave_out()
        )));
    }
    let tally = Planner::classroom(options.method, puzzle, control)?;
    let prepared = prepare(kept, puzzle, options, control)?;
    let mut planner = Planner::new(options);
    let mut claim =
        prepared.claim(puzzle, (!options.any && tally.is_none()).then_some(&mut planner), control)?;
    if let Some(tally) = tally {
        claim = claim.with_classroom(tally)?;
    }
    claim.verified(puzzle, prepared.solutions())
}

/// The puzzle's shape, prepared now unless it is the one that is `kept`.
pub(crate) fn prepare<'a>(
    kept: &'a mut Option<Prepared>,
    puzzle: &Puzzle,
    options: &SolveOptions,
    control: &Control,
) -> Result<&'a mut Prepared> {
    let (threads, most) = (options.threads, limits::MAX_THREADS);
    if threads > most {
        return Err(Error::limit(format!("{threads} threads are too many; the limit is {most}")));
    }
    kept.take_if(|prepared| !prepared.fits(puzzle));
    Ok(match kept {
        Some(prepared) => prepared,
        None => kept.insert(Prepared::new(puzzle, &control.with_extra_time(EXTRA_TIME_TO_REDUCE))?),
    })
}

/// What reduction and search claim, before it is verified.
enum Claim {
    Presses(Pattern, Bound),
    Certificate(Pattern),
}

impl Claim {
    /// The classroom methods give no certificate, so the reduction runs beside them and must agree.
    fn with_classroom(self, tally: Tally) -> Result<Self> {
        match (self, tally.best) {
            (Self::Presses(_, known), Some(best)) => {
                Ok(Self::Presses(best.choice.into(), known.max(tally.bound)))
            }
            (claim @ Self::Certificate(_), None) => Ok(claim),
            (claim, None) if tally.bound != Bound::Proved => Ok(claim),
            _ => Err(Error::internal("two methods disagree")),
        }
    }

    fn verified(self, puzzle: &Puzzle, solutions: Count) -> Result<Answer> {
        let (pattern, bound) = match self {
            Self::Presses(presses, bound) => (presses, bound),
            Self::Certificate(weights) if verify::certifies(puzzle, &weights) => {
                return Ok(Answer::impossible(weights));
            }
            Self::Certificate(_) => return Err(Error::internal("the certificate failed its check")),
        };
        let count = verify::replay(puzzle, &pattern)
            .ok_or_else(|| Error::internal("the presses failed their replay"))?;
        let (status, lower_bound) = match bound {
            Bound::AtLeast(bound) if bound <= count && solutions != Count::ONE => (Status::Feasible, bound),
            _ => (Status::Optimal, count),
        };
        Ok(Answer { status, pattern, count, lower_bound, solutions })
    }
}

/// All that can be worked out before the lights' states are known.
pub(crate) struct Prepared {
    shape: Shape,
    ignored: Vec<usize>,
    any_common_state: bool,
    path: Path,
}

/// How a puzzle is held, reduced and searched. The general path can solve whatever the others do.
enum Path {
    Word(WordPath),
    Rectangle(RectanglePath),
    General(GeneralPath),
}

impl Prepared {
    pub(crate) fn new(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let path = match (WordPath::new(puzzle)?, puzzle.shape().as_grid().filter(|_| puzzle.is_plain())) {
            (Some(word), _) => Path::Word(word),
            (None, Some(grid)) => Path::Rectangle(RectanglePath::new(puzzle, grid.rows, grid.cols, control)?),
            (None, None) => Path::General(GeneralPath::new(puzzle, control)?),
        };
        Ok(Self::on(path, puzzle))
    }

    fn on(path: Path, puzzle: &Puzzle) -> Self {
        let any_common_state = *puzzle.goal() == Goal::Same;
        Self { shape: puzzle.shape().clone(), ignored: puzzle.ignored().to_vec(), any_common_state, path }
    }

    fn fits(&self, puzzle: &Puzzle) -> bool {
        self.shape == *puzzle.shape()
            && self.ignored == puzzle.ignored()
            && self.any_common_state == (*puzzle.goal() == Goal::Same)
    }

    /// How many solutions a solvable board has.
    pub(crate) fn solutions(&self) -> Count {
        match &self.path {
            Path::Word(path) => path.solutions(),
            Path::Rectangle(path) => path.solutions(),
            Path::General(path) => path.reduction.solutions(),
        }
    }

    /// The first `most` of some presses whose sums are all that turn a solution into another.
    pub(crate) fn quiet_patterns(&self, most: usize, control: &Control) -> Result<Vec<Pattern>> {
        match &self.path {
            Path::Word(path) => Ok(path.quiet_patterns().take(most).collect()),
            Path::Rectangle(path) => Ok(path.quiet_patterns(most, control)?),
            Path::General(path) => {
                path.reduction.quiet_patterns(control).take(most).map(|quiet| Ok(quiet?.into())).collect()
            }
        }
    }

    /// The verified result of the planner's search.
    pub(crate) fn solve(
        &mut self,
        puzzle: &Puzzle,
        planner: &mut Planner,
        control: &Control,
    ) -> Result<Answer> {
        self.claim(puzzle, Some(planner), control)?.verified(puzzle, self.solutions())
    }

    /// Without a planner there is no search, and any presses will do.
    fn claim(&mut self, puzzle: &Puzzle, planner: Option<&mut Planner>, control: &Control) -> Result<Claim> {
        match &mut self.path {
            Path::Word(path) => Ok(path.solve(puzzle, planner, control)),
            Path::Rectangle(path) => path.solve(puzzle, planner, control),
            Path::General(path) => path.solve(puzzle, planner, control),
        }
    }
}
