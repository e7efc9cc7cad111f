//! Someone's presses against the answer.

mod write;

use std::cmp::Ordering;

use super::Work;
use crate::algebra::bits;
use crate::answer::{Answer, Status};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::puzzle::mechanics::Kind;
use crate::puzzle::play::{Blocked, Obstacle, Run, runs_of};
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
    /// A press cannot be made: the button is locked, a hole, unlit, past its limit or one-way, or it meets a wall.
    Forbidden,
    /// The puzzle is called impossible, but it has a solution.
    NotImpossible,
    /// They work, and so do fewer, or cheaper ones where costs are given.
    NotFewest,
    /// They work, and so do as many that come earlier in reading order or, under walls, have fewer runs.
    NotLeast,
    /// They work, and the search was stopped before it found better ones or ruled them out.
    Unproved,
    /// Only from [`Problem::check`](crate::Problem::check): the answer is right, but a judge would reject its form.
    WrongFormat,
}

/// What [`Solver::check`] found.
#[derive(Clone, Debug)]
pub struct Check {
    pub(crate) puzzle: Puzzle,
    pub(crate) presses: Option<Pattern>,
    /// The presses in order, where that matters. No two runs in a row have one button and direction.
    pub(crate) sequence: Option<Vec<Run>>,
    pub(crate) verdict: Verdict,
    pub(crate) count: Option<u64>,
    /// Where costs are given.
    pub(crate) cost: Option<u64>,
    pub(crate) blocked: Option<Blocked>,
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
    /// Under walls and lit-only play, counts say too little: use [`check_sequence`](Self::check_sequence).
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
        let mut check = Check::new(puzzle);
        if let Some(presses) = presses {
            if puzzle.shape().kind() == Kind::Ordered {
                let kind = puzzle.shape().kind_name();
                return Err(Error::input(format!(
                    "with {kind} the order of the presses matters, and counts have none; give a sequence"
                )));
            }
            (check.count, check.presses) = (Some(check.replay(presses)?), Some(presses.clone()));
        }
        check.against_answer(Work::start(self)?)
    }

    /// The same for runs of `(button, times)` in order, under walls or lit-only play. Any shortest sequence is
    /// correct, if under walls it also has the fewest runs.
    ///
    /// ```
    /// use fliptile::{Puzzle, Shape, Solver, Verdict};
    /// let puzzle = Puzzle::new(Shape::grid(1, 3)?.with_lit_only(true)?, vec![1, 0, 1])?;
    /// let check = Solver::default().check_sequence(&puzzle, Some(&[(0, 1), (0, 1)]))?;
    /// assert_eq!(check.verdict(), Verdict::Forbidden);
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn check_sequence(&mut self, puzzle: &Puzzle, runs: Option<&[(usize, i64)]>) -> Result<Check> {
        if puzzle.shape().kind() != Kind::Ordered {
            return Err(Error::input("the order matters only under walls or lit-only play; give counts"));
        }
        let mut check = Check::new(puzzle);
        if let Some(runs) = runs {
            (check.count, check.sequence) = (Some(check.play(runs)?), Some(joined(runs)));
        }
        check.against_answer(Work::start(self)?)
    }
}

impl Check {
    fn new(puzzle: &Puzzle) -> Self {
        let (presses, sequence, count, cost, blocked, wrong, left, answer) = Default::default();
        let (puzzle, verdict) = (puzzle.clone(), Verdict::Correct);
        Self { puzzle, presses, sequence, verdict, count, cost, blocked, wrong, left, answer }
    }

    fn against_answer(mut self, mut work: Work) -> Result<Self> {
        let puzzle = &self.puzzle;
        if self.count.is_none() {
            let answer = work.solve_quickly(puzzle)?;
            let verdict = if answer.presses().is_some() { Verdict::NotImpossible } else { Verdict::Correct };
            return Ok(Self { verdict, answer: Some(answer), ..self });
        }
        let works = self.verdict == Verdict::Correct;
        self.answer = match if works { work.solve(puzzle) } else { work.solve_quickly(puzzle) } {
            Err(error) if error.kind() == ErrorKind::Stopped => None,
            Err(error) if error.kind() == ErrorKind::Limit && !works => None,
            answer => Some(answer?),
        };
        if works {
            self.verdict = self.answer.as_ref().map_or(Ok(Verdict::Unproved), |best| self.rank(best))?;
        }
        Ok(self)
    }

    /// Makes runs one by one, by the puzzle's own rules. Notes what is wrong with them, and counts the presses.
    fn play(&mut self, runs: &[Run]) -> Result<u64> {
        let (puzzle, shape) = (&self.puzzle, self.puzzle.shape());
        shape.check_general()?;
        let (mut count, mut cost) = (0u64, 0u64);
        for &(button, times) in runs {
            if button >= shape.button_slots() {
                let last = shape.button_slots() - 1;
                return Err(Error::input(format!("there is no button {button}; they run from 0 to {last}")));
            }
            let (times, most) = (times.unsigned_abs(), limits::MAX_COUNT);
            if times > most {
                let name = shape.button_name(button);
                return Err(Error::limit(format!("{name:?} is pressed over {most} times, the limit")));
            }
            cost = cost.saturating_add(times.saturating_mul(shape.cost(button)));
            if cost >= 1 << 62 {
                return Err(Error::limit("the presses cost 2^62 or more, which is the limit"));
            }
            count += times;
        }
        self.cost = shape.costs().map(|_| cost);
        match puzzle.play(runs.iter().copied()) {
            Err(blocked) => (self.verdict, self.blocked) = (Verdict::Forbidden, Some(blocked)),
            Ok(lights) if puzzle.shows_goal(lights.iter().copied()) => {}
            Ok(_) => self.note_left(&puzzle.after_sequence(runs)?),
        }
        Ok(count)
    }

    fn note_left(&mut self, left: &Puzzle) {
        (self.verdict, self.wrong, self.left) =
            (Verdict::Wrong, left.wrong_lights(), Some(left.start().clone()));
    }

    /// Notes what is wrong with counts that do not work, and adds them up.
    fn replay(&mut self, presses: &Pattern) -> Result<u64> {
        let (puzzle, shape) = (&self.puzzle, self.puzzle.shape());
        let (given, wanted) = (presses.len(), shape.button_slots());
        if given != wanted {
            return Err(Error::input(format!(
                "{given} press counts were given for {wanted} buttons; give one each"
            )));
        }
        if !shape.has_classic_presses() {
            return self.play(&runs_of(presses).collect::<Vec<_>>());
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
        if let Some((button, _)) = runs_of(presses).find(|run| !shape.can_press(run.0)) {
            let blocked = Blocked { button, presses_made: 0, obstacle: Obstacle::NoButton };
            (self.verdict, self.blocked) = (Verdict::Forbidden, Some(blocked));
        } else {
            self.note_left(&puzzle.after(presses)?);
        }
        Ok(super::total(&presses.bytes()))
    }

    /// The verdict on presses that work. If they refute what the solver proved, the solver is at fault.
    fn rank(&self, best: &Answer) -> Result<Verdict> {
        let cost = self.cost.or(self.count).unwrap_or(0);
        let (least, bound) = best.cost.unwrap_or((best.count, best.lower_bound));
        match (best.status, cost.cmp(&least).then_with(|| self.tie_order(best))) {
            (Status::Impossible, _) => {
                Err(Error::internal("these presses solve a puzzle that was called impossible"))
            }
            (Status::Optimal, Ordering::Less) => {
                Err(Error::internal("these presses beat an answer that was called optimal"))
            }
            _ if cost < bound => Err(Error::internal("these presses are fewer than the lower bound")),
            (_, Ordering::Greater) if cost > least => Ok(Verdict::NotFewest),
            (_, Ordering::Greater) => Ok(Verdict::NotLeast),
            (Status::Optimal, Ordering::Equal) => Ok(Verdict::Correct),
            (Status::Feasible, _) => Ok(Verdict::Unproved),
        }
    }

    fn tie_order(&self, best: &Answer) -> Ordering {
        // Without their signs, turns back come after all presses forwards, and -1 last.
        let unsigned = i64::cast_unsigned;
        match (&self.presses, self.sequence.as_ref().zip(best.sequence())) {
            (Some(presses), _) => presses.values().map(unsigned).cmp(best.pattern.values().map(unsigned)),
            (_, Some((own, best))) if self.puzzle.shape().has_walls() => own.len().cmp(&best.len()),
            _ => Ordering::Equal,
        }
    }
}

/// The same presses in as few runs as their order allows.
fn joined(runs: &[Run]) -> Vec<Run> {
    let mut joined: Vec<Run> = Vec::new();
    for &(button, times) in runs.iter().filter(|run| run.1 != 0) {
        match joined.last_mut().filter(|last| last.0 == button && last.1.signum() == times.signum()) {
            Some(last) => last.1 += times,
            None => joined.push((button, times)),
        }
    }
    joined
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

#[test]
fn presses_that_refute_a_proof_are_an_internal_error() {
    let puzzle = "11".parse().unwrap();
    let truth = crate::solve(&puzzle).unwrap();
    let check = Solver::default().check(&puzzle, truth.presses()).unwrap();
    let verdict = |claim: &Answer| check.rank(claim).map_err(|error| error.kind());
    assert_eq!(verdict(&truth), Ok(Verdict::Correct));
    let later_tie = Answer { pattern: vec![1, 0].into(), ..truth.clone() };
    let longer = Answer { status: Status::Feasible, count: 3, lower_bound: 1, ..later_tie.clone() };
    assert_eq!(verdict(&longer), Ok(Verdict::Unproved));
    for claim in [later_tie, Answer { lower_bound: 2, ..longer }, Answer::impossible(None)] {
        assert_eq!(verdict(&claim), Err(ErrorKind::Internal));
    }
}
