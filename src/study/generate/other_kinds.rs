//! Distinct random puzzles beyond the classic rules.
//!
//! A board is scrambled by undoing legal presses from the goal, and for a par it is then changed a move at a time
//! until the solver proves that par. As for classic puzzles, a table of all boards takes over once it is the cheaper
//! way. Every number here decides which puzzles a seed gives.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::selection::Selection;
use super::{GenerateOptions, STEPS_PER_SOLVE, all_solvable, no_such_par, stopped, too_many};
use crate::control::{STEPS_PER_POLL, Stopped};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::options::SolveOptions;
use crate::puzzle::mechanics::Kind;
use crate::puzzle::{Goal, Pattern, Puzzle};
use crate::random::Random;
use crate::solver::solve_prepared;
use crate::study::board_table::Boards;
use crate::study::undo::{Button, Undo};
use crate::study::{Work, lattice_index};

/// Without a par, how often a button that never comes round is pressed, until boards begin to repeat.
const FIRST_SPREAD: u64 = 9;
/// Moves for each button in a scramble where the order matters, and in one climb towards a par.
const MOVES_PER_BUTTON: u64 = 16;
/// A climb takes a step away from its par one time in this many.
const ODDS_OF_SETBACK: usize = 16;

pub(super) struct Generator<'a> {
    work: Work<'a>,
    puzzle: Puzzle,
    rules: Undo,
    options: GenerateOptions,
    random: Random,
    /// The board that a climb has reached, its par, and the moves left before a fresh start.
    climb: Option<(Vec<i64>, u64, u64)>,
    /// Once the table has taken over, the boards that fit and are still to be drawn.
    table: Option<(Boards, Vec<u32>)>,
    selection: Selection,
    /// Candidates that gave nothing new.
    misses: u64,
    ready: VecDeque<Result<Puzzle>>,
    has_failed: bool,
}

impl<'a> Generator<'a> {
    /// It refuses what is known not to exist.
    pub(super) fn new(work: Work<'a>, puzzle: &Puzzle, options: &GenerateOptions) -> Result<Self> {
        let ((climb, table, misses, ready, has_failed), selection) =
            (Default::default(), Selection::new(puzzle, options));
        let (rules, random) = (Undo::new(puzzle.shape()), Random::new(options.seed));
        let (puzzle, options) = (puzzle.clone(), options.clone());
        let mut generator =
            Self { work, puzzle, rules, options, random, climb, table, selection, misses, ready, has_failed };
        generator.choose_method()?;
        Ok(generator)
    }

    fn is_ordered(&self) -> bool {
        self.puzzle.shape().kind() == Kind::Ordered
    }

    fn choose_method(&mut self) -> Result<()> {
        let bound = if self.is_ordered() && !self.rules.buttons.is_empty() {
            u64::MAX
        } else {
            self.rules.most_cost()
        };
        if let Some(par) = self.options.par.filter(|&par| par > bound) {
            return Err(no_such_par(par, "at most ", bound));
        }
        if self.options.impossible && lattice_index(&self.puzzle, &self.work.control)? == Some(UBig::ONE) {
            return Err(all_solvable());
        }
        let Some(boards) = Boards::new(&self.puzzle) else { return Ok(()) };
        for _ in 0..boards.effort() / STEPS_PER_SOLVE {
            self.advance();
        }
        if !self.is_over() {
            match boards.pars(&self.work.control) {
                Ok(pars) => self.table = Some(self.fitting(boards, pars)?),
                Err(stopped) => self.fail(stopped.into()),
            }
        }
        Ok(())
    }

    /// The boards of the kind that is asked for, if they are enough.
    fn fitting(&self, boards: Boards, pars: impl Iterator<Item = Option<u64>>) -> Result<(Boards, Vec<u32>)> {
        let GenerateOptions { count, par: wanted, impossible, .. } = self.options;
        let (mut fitting, mut solved, mut worst) = (Vec::new(), Vec::new(), 0);
        for (board, par) in (0..).zip(pars).filter(|pair| boards.has_ignored_at_zero(pair.0)) {
            worst = worst.max(par.unwrap_or(0));
            if par == Some(0) && wanted.is_none() && !impossible {
                solved.push(board);
            } else if par.is_none() == impossible && (wanted.is_none() || par == wanted) {
                fitting.push(board);
            }
        }
        // A board that is solved already is a poor level, so it is made only to fill the count.
        fitting.extend(solved.into_iter().take(count.saturating_sub(fitting.len())));
        let exist = fitting.len() as u64;
        match wanted {
            _ if fitting.len() >= count => Ok((boards, fitting)),
            Some(par) if par > worst => Err(no_such_par(par, "", worst)),
            Some(par) => Err(too_many(count, &format!("boards of par {par}"), exist)),
            None if impossible && exist == 0 => Err(all_solvable()),
            None => {
                Err(too_many(count, if impossible { "impossible boards" } else { "solvable boards" }, exist))
            }
        }
    }

    fn is_over(&self) -> bool {
        self.has_failed || self.selection.found == self.options.count
    }

    /// Tries one candidate, unless the run is over.
    fn advance(&mut self) {
        if self.is_over() {
            return;
        }
        match self.candidate().and_then(|candidate| self.selection.pick(&mut self.work, candidate)) {
            Ok(Some(puzzle)) => self.ready.push_back(Ok(puzzle)),
            Ok(None) => self.misses += 1,
            Err(error) => self.fail(error),
        }
    }

    fn fail(&mut self, mut error: Error) {
        // A search that met its limit on positions says so itself.
        if error.kind() == ErrorKind::Stopped && self.work.control.poll("generating", 1.0).is_err() {
            let doubted = self.options.par.filter(|_| self.table.is_none());
            error = stopped(self.selection.found, self.options.count, doubted);
        }
        self.ready.push_back(Err(error));
        self.has_failed = true;
    }

    /// The next candidate, if it is of the kind that is asked for.
    fn candidate(&mut self) -> Result<Option<Puzzle>> {
        self.work.control.poll("generating", self.selection.found as f64 / self.options.count as f64)?;
        let climb = self.climb.take().filter(|climb| climb.2 > 0 && self.table.is_none());
        let is_ordered = self.is_ordered();
        let mut lights = match (&mut self.table, self.options.par, &climb) {
            (Some((boards, left)), ..) if !left.is_empty() => {
                boards.lights(left.swap_remove(self.random.below(left.len())))
            }
            (Some(_), ..) if self.selection.is_choosy() => return Err(self.selection.too_few()),
            (Some(_), ..) => return Err(Error::internal("the solver disagrees with the table of boards")),
            (_, Some(wanted), Some((lights, par, _))) => {
                self.neighbour(lights.clone(), wanted.abs_diff(*par))
            }
            _ if self.options.impossible => self.any_board(),
            _ if is_ordered => self.walked(),
            (_, wanted, _) => self.scrambled(wanted)?,
        };
        for &light in self.puzzle.ignored() {
            lights[light] = 0;
        }
        // A counter may have gone past its limit.
        let Ok(puzzle) = self.puzzle.with_start(Pattern::from_values(lights.clone())) else {
            return Ok(None);
        };
        let Some(wanted) = self.options.par else { return Ok(self.fits(&puzzle)?.then_some(puzzle)) };
        let par = self.par_of(&puzzle)?;
        if par == Some(wanted) {
            return Ok(Some(puzzle));
        }
        self.climb = match (climb, par) {
            (None, par) => {
                // Climbs grow longer while they fail, so that no par is out of reach.
                let moves = MOVES_PER_BUTTON * self.rules.buttons.len() as u64 + self.misses / 4;
                par.map(|par| (lights, par, moves))
            }
            (Some((_, old, moves)), Some(par))
                if par.abs_diff(wanted) <= old.abs_diff(wanted)
                    || self.random.below(ODDS_OF_SETBACK) == 0 =>
            {
                Some((lights, par, moves - 1))
            }
            (Some((lights, par, moves)), _) => Some((lights, par, moves - 1)),
        };
        Ok(None)
    }

    /// Whether a candidate fits where no par is asked for.
    fn fits(&mut self, puzzle: &Puzzle) -> Result<bool> {
        if self.options.impossible {
            return Ok(self.work.solve_any(puzzle)?.presses().is_none());
        }
        // Where the order matters, an ignored light that was reset may bar the way back.
        let is_sure = !self.is_ordered() || puzzle.ignored().is_empty();
        Ok(self.table.is_some()
            || !puzzle.is_solved() && (is_sure || self.work.solve_any(puzzle)?.presses().is_some()))
    }

    /// An unproved par ends the run: to skip the board would make the puzzles depend on speed.
    fn par_of(&mut self, puzzle: &Puzzle) -> Result<Option<u64>> {
        let options = SolveOptions { count_only: true, ..self.work.options.clone() };
        let control =
            self.work.control.with_progress_at(self.selection.found as f64 / self.options.count as f64);
        let answer = solve_prepared(self.work.kept, puzzle, &options, &control)?;
        if answer.presses().is_some() && !answer.is_fewest() {
            return Err(Stopped.into());
        }
        Ok(answer.cost().or(answer.count()))
    }

    /// A number from 0 to `most`.
    fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.random.word()) * (u128::from(most) + 1)) >> 64) as u64
    }

    fn any_board(&mut self) -> Vec<i64> {
        let (target, spread) = (self.puzzle.target(), FIRST_SPREAD + self.misses);
        let draw = |(light, goal): (usize, i64)| match self.rules.states[light] {
            Some(states) => self.random.below(states as usize) as i64,
            None => goal + self.up_to(2 * spread) as i64 - spread as i64,
        };
        target.values().enumerate().map(draw).collect()
    }

    fn solved_board(&mut self) -> Vec<i64> {
        let mut lights: Vec<i64> = self.puzzle.target().values().collect();
        if *self.puzzle.goal() == Goal::Same {
            let states = self.puzzle.shape().states_of(0).count().unwrap_or(1);
            lights.fill(self.random.below(states as usize) as i64);
        }
        // Where the order matters, the way to the goal may have to leave ignored lights in any state.
        for &light in self.puzzle.ignored() {
            lights[light] = self.random.below(self.rules.states[light].unwrap_or(1) as usize) as i64;
        }
        lights
    }

    /// Undoes presses of a button, if they could have been made.
    fn undo(&self, lights: &mut [i64], button: usize, times: i64) -> bool {
        let mut changes = Vec::new();
        let change = |light, before, _| changes.push((light, before));
        if self.rules.undo((&self.rules.buttons[button], times), |light| lights[light], change).is_none() {
            return false;
        }
        for (light, before) in changes {
            lights[light] = before;
        }
        true
    }

    /// A board that allowed counts solve: any, or ones that cost the par or just under.
    fn scrambled(&mut self, par: Option<u64>) -> Result<Vec<i64>> {
        let (mut lights, buttons) = (self.solved_board(), self.rules.buttons.len());
        let mut order: Vec<usize> = (0..buttons).collect();
        self.random.shuffle(&mut order);
        let (mut left, spread) = (par.unwrap_or(0), FIRST_SPREAD + self.misses);
        for (done, button) in order.into_iter().enumerate() {
            self.work.control.poll_every(STEPS_PER_POLL, "generating", done + 1, buttons)?;
            let Button { cost, forwards, back, .. } = self.rules.buttons[button];
            let (sign, most) = if back > 0 && self.random.below(2) == 0 { (-1, back) } else { (1, forwards) };
            let times = match par {
                // On average, each button takes its share of what is left.
                Some(_) if done + 1 < buttons => {
                    self.up_to((2 * (left / cost)).div_ceil((buttons - done) as u64))
                }
                Some(_) => left / cost,
                None if most == limits::MAX_COUNT => self.up_to(spread),
                None => self.up_to(most),
            };
            let times = times.min(most);
            left = left.saturating_sub(times.saturating_mul(cost));
            self.undo(&mut lights, button, sign * times as i64);
        }
        Ok(lights)
    }

    /// A board that a legal sequence solves, of at most the par.
    fn walked(&mut self) -> Vec<i64> {
        let mut lights = self.solved_board();
        let long = MOVES_PER_BUTTON * self.rules.buttons.len() as u64;
        // A walk of one length might reach only boards of one parity.
        let moves = self.options.par.map_or_else(|| long + self.up_to(long), |par| par.min(long));
        for _ in 0..moves {
            self.step_back(&mut lights);
        }
        lights
    }

    /// Undoes any one legal press, if there is one.
    fn step_back(&mut self, lights: &mut [i64]) {
        let buttons = self.rules.buttons.iter().enumerate();
        let mut moves: Vec<_> =
            buttons.flat_map(|(at, button)| [(at, 1), (at, -i64::from(button.back > 0))]).collect();
        moves.retain(|&(_, times)| times != 0);
        while !moves.is_empty() {
            let (button, times) = moves.swap_remove(self.random.below(moves.len()));
            if self.undo(lights, button, times) {
                return;
            }
        }
    }

    /// A board whose par may differ by up to `gap`. There must be a button.
    fn neighbour(&mut self, mut lights: Vec<i64>, gap: u64) -> Vec<i64> {
        if self.is_ordered() {
            self.step_back(&mut lights);
        } else {
            let at = self.random.below(self.rules.buttons.len());
            let button = &self.rules.buttons[at];
            let times = 1 + self.up_to((gap / button.cost).clamp(1, button.forwards) - 1) as i64;
            let sign = [1, -1][self.random.below(2)];
            self.undo(&mut lights, at, sign * times);
        }
        lights
    }
}

impl Iterator for Generator<'_> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        while self.ready.is_empty() && !self.is_over() {
            self.advance();
        }
        self.ready.pop_front()
    }
}
