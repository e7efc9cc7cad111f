//! Someone's presses against the answer.

mod write;

use std::cmp::Ordering;

use super::Work;
use crate::algebra::bits;
use crate::answer::{Answer, Status};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::puzzle::{Goal, Pattern, Puzzle};
use crate::solver::Solver;
use crate::verify;

/// How someone's presses stand against the answer. It prints as its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// They are the answer, or the puzzle is rightly called impossible.
    Correct,
    /// They do not reach the goal.
    Wrong,
    /// They press a locked button or a hole.
    Forbidden,
    /// The puzzle is called impossible, but it has a solution.
    NotImpossible,
    /// They work, and so do fewer.
    NotFewest,
    /// They work, and so do as many that come earlier in reading order.
    NotLeast,
    /// They work, and the search was stopped before it found better ones or ruled them out.
    Unproved,
}

/// What [`Solver::check`] found.
#[derive(Clone, Debug)]
pub struct Check {
    pub(crate) puzzle: Puzzle,
    pub(crate) presses: Option<Pattern>,
    pub(crate) verdict: Verdict,
    pub(crate) count: Option<u64>,
    /// The first button that is pressed and may not be.
    pub(crate) forbidden: Option<usize>,
    /// How many lights the presses leave wrong.
    pub(crate) wrong: u64,
    pub(crate) left: Option<Pattern>,
    pub(crate) answer: Option<Answer>,
}

impl Check {
    /// How the presses stand.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How many presses were checked; `None` for the claim that the puzzle is impossible.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// The lights that [`Verdict::Wrong`] presses leave, on a board of up to 4,000,000 cells.
    pub fn left(&self) -> Option<&Pattern> {
        self.left.as_ref()
    }

    /// The solver's own result, unless time or a limit left it without one. Where the verdict does not
    /// rest on the fewest presses, a long search for them is skipped.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }
}

impl Solver {
    /// Says whether `presses` are the answer, and if not, why not. `None` claims that there is none.
    ///
    /// ```
    /// use fliptile::{Puzzle, Solver, Verdict};
    /// let (mut solver, puzzle) = (Solver::default(), "11".parse::<Puzzle>()?);
    /// assert_eq!(solver.check(&puzzle, Some(&vec![0, 1].into()))?.verdict(), Verdict::Correct);
    /// assert_eq!(solver.check(&puzzle, Some(&vec![1, 0].into()))?.verdict(), Verdict::NotLeast);
    /// assert_eq!(solver.check(&puzzle, None)?.verdict(), Verdict::NotImpossible);
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn check(&mut self, puzzle: &Puzzle, presses: Option<&Pattern>) -> Result<Check> {
        let mut work = Work::start(self)?;
        let mut check = Check {
            puzzle: puzzle.clone(),
            presses: presses.cloned(),
            verdict: Verdict::Correct,
            count: None,
            forbidden: None,
            wrong: 0,
            left: None,
            answer: None,
        };
        let Some(presses) = presses else {
            let answer = work.solve_quickly(puzzle)?;
            let verdict = if answer.presses().is_some() { Verdict::NotImpossible } else { Verdict::Correct };
            return Ok(Check { verdict, answer: Some(answer), ..check });
        };
        let count = check.replay(presses)?;
        let works = check.verdict == Verdict::Correct;
        check.answer = match if works { work.solve(puzzle) } else { work.solve_quickly(puzzle) } {
            Err(error) if error.kind() == ErrorKind::Stopped => None,
            Err(error) if error.kind() == ErrorKind::Limit && !works => None,
            answer => Some(answer?),
        };
        if works {
            check.verdict =
                check.answer.as_ref().map_or(Ok(Verdict::Unproved), |best| rank(presses, count, best))?;
        }
        Ok(Check { count: Some(count), ..check })
    }
}

impl Check {
    /// Notes what is wrong with presses that do not work, and counts them.
    fn replay(&mut self, presses: &Pattern) -> Result<u64> {
        let (puzzle, shape) = (&self.puzzle, self.puzzle.shape());
        let (given, wanted) = (presses.len(), shape.button_slots());
        if given != wanted {
            return Err(Error::input(format!(
                "{given} press counts were given for {wanted} buttons; give one each"
            )));
        }
        if let Some((button, times)) = presses.first_beyond(shape.states()) {
            let (name, last) = (shape.button_name(button), shape.states() - 1);
            return Err(Error::input(format!(
                "{name:?} is pressed {times} times; counts run from 0 to {last}"
            )));
        }
        if let Some(count) = verify::replay(puzzle, presses) {
            return Ok(count);
        }
        self.verdict = Verdict::Wrong;
        if let Some(grid) = shape.as_grid().filter(|grid| grid.cells() > limits::MAX_GRID_CELLS) {
            let (count, wrong) = giant_counts(puzzle, presses, grid.rows, grid.cols);
            self.wrong = wrong;
            return Ok(count);
        }
        self.forbidden =
            presses.iter().enumerate().position(|(at, times)| times != 0 && !shape.can_press(at));
        if self.forbidden.is_some() {
            self.verdict = Verdict::Forbidden;
        } else {
            let left = puzzle.after(presses)?;
            (self.wrong, self.left) = (left.wrong_lights(), Some(left.start().clone()));
        }
        Ok(super::total(&presses.bytes()))
    }
}

/// The presses, and the lights that they leave wrong, on a plain rectangle too large to unpack.
fn giant_counts(puzzle: &Puzzle, presses: &Pattern, rows: usize, cols: usize) -> (u64, u64) {
    let (target, mut count, mut wrong) = (puzzle.target(), 0, 0);
    let (mut start, mut target) = (puzzle.start().packed_rows(cols), target.packed_rows(cols));
    verify::each_changed_row(presses, rows, cols, |pressed, changed| {
        bits::xor(changed, start.next_row());
        bits::xor(changed, target.next_row());
        count += bits::count(pressed);
        wrong += bits::count(changed);
    });
    (count, if *puzzle.goal() == Goal::Same { wrong.min(presses.len() as u64 - wrong) } else { wrong })
}

/// The verdict on presses that work. If they refute what the solver proved, the solver is at fault.
fn rank(presses: &Pattern, count: u64, best: &Answer) -> Result<Verdict> {
    let order = count.cmp(&best.count).then_with(|| presses.iter().cmp(best.pattern.iter()));
    match (best.status, order) {
        (Status::Impossible, _) => {
            Err(Error::internal("these presses solve a puzzle that was called impossible"))
        }
        (Status::Optimal, Ordering::Less) => {
            Err(Error::internal("these presses beat an answer that was called optimal"))
        }
        _ if count < best.lower_bound => Err(Error::internal("these presses are fewer than the lower bound")),
        (_, Ordering::Greater) if count > best.count => Ok(Verdict::NotFewest),
        (_, Ordering::Greater) => Ok(Verdict::NotLeast),
        (Status::Optimal, Ordering::Equal) => Ok(Verdict::Correct),
        (Status::Feasible, _) => Ok(Verdict::Unproved),
    }
}

#[test]
fn presses_that_refute_a_proof_are_an_internal_error() {
    let truth = crate::solve(&"11".parse().unwrap()).unwrap();
    let verdict = |claim: &Answer| rank(&truth.pattern, truth.count, claim).map_err(|error| error.kind());
    assert_eq!(verdict(&truth), Ok(Verdict::Correct));
    let later_tie = Answer { pattern: vec![1, 0].into(), ..truth.clone() };
    let longer = Answer { status: Status::Feasible, count: 3, lower_bound: 1, ..later_tie.clone() };
    assert_eq!(verdict(&longer), Ok(Verdict::Unproved));
    for claim in [later_tie, Answer { lower_bound: 2, ..longer }, Answer::impossible(None)] {
        assert_eq!(verdict(&claim), Err(ErrorKind::Internal));
    }
}
