//! Distinct random puzzles: solvable, impossible, or of an exact par.
//!
//! For a par of N, make N random presses and ask the solver. If it needs fewer, raise the par by simulated
//! annealing. Where a table of all boards fits, and annealing has cost as much as that would, the table
//! takes over and knows exactly what exists. Only counts steer these choices, never a clock, so a seed
//! always gives the same puzzles.

mod annealing;
mod other_kinds;
mod scramble;
mod selection;
mod series;
mod twins;

use std::collections::VecDeque;

use dashu_int::UBig;

use super::Work;
use super::pars::{Census, MAX_BOUND_CELLS, Moves};
use super::worst_case::worst_case;
use crate::algebra::count::Count;
use crate::answer::Status;
use crate::control::Stopped;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use crate::puzzle::Puzzle;
use crate::puzzle::mechanics::Kind;
use crate::search::exact::syndrome_table::ParTable;
use crate::solver::Solver;
use annealing::Annealing;
use scramble::Scrambler;
use selection::Selection;

/// About how many steps of a table cost as much as solving one board.
const STEPS_PER_SOLVE: u64 = 1 << 15;

/// Which puzzles [`Solver::generate`] makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many; 1 by default.
    pub count: usize,
    /// The fewest presses that each must need, or the least cost where costs are given. By default any.
    pub par: Option<u64>,
    /// With [`par`](Self::par), the highest of a range. The puzzles then come in rising par, spread evenly.
    pub max_par: Option<u64>,
    /// Only puzzles with one shortest answer. Walls and lit-only play are refused.
    pub unique: bool,
    /// No two puzzles that a symmetry of the shape makes alike.
    pub distinct: bool,
    /// Make puzzles that have no solution.
    pub impossible: bool,
    /// The same seed gives the same puzzles on every platform, at any speed; 0 by default.
    pub seed: u64,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            count: 1,
            par: None,
            max_par: None,
            unique: false,
            distinct: false,
            impossible: false,
            seed: 0,
        }
    }
}

impl Solver {
    /// Distinct puzzles with this one's shape, goal and ignored lights, which start at 0.
    ///
    /// It fails at once where too few such puzzles are known to exist. One time limit covers the whole
    /// run, and ends it with an error of kind [`ErrorKind::Stopped`] after the puzzles found so far. A range of
    /// pars, and unique or distinct puzzles, are all made before this returns.
    ///
    /// ```
    /// use fliptile::{GenerateOptions, Puzzle, Shape, Solver, solve};
    /// let mut options = GenerateOptions::default();
    /// (options.count, options.par) = (3, Some(7));
    /// for level in Solver::default().generate(&Puzzle::all_on(Shape::grid(4, 4)?), &options)? {
    ///     assert_eq!(solve(&level?)?.count(), Some(7));
    /// }
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn generate<'a>(
        &'a mut self,
        puzzle: &Puzzle,
        options: &GenerateOptions,
    ) -> Result<impl Iterator<Item = Result<Puzzle>> + use<'a>> {
        if options.impossible && options.par.is_some() {
            return Err(Error::input(message!(
                "an impossible puzzle has no par; ",
                Setting::Par.leave_out(),
                ", or ",
                Setting::Impossible.leave_out()
            )));
        }
        if options.impossible && options.unique {
            return Err(Error::input(message!(
                "an impossible puzzle has no answer to be unique; ",
                Setting::Impossible.leave_out()
            )));
        }
        if options.max_par.is_some() && options.par.is_none() {
            return Err(Error::input(message!("a range of pars needs its lowest; give ", Setting::Par)));
        }
        if options.unique {
            puzzle
                .shape()
                .require(&[Kind::Classic, Kind::Priced, Kind::Integer], "a search for unique answers")?;
        }
        if options.count > limits::MAX_GENERATED_PUZZLES {
            let (count, most) = (options.count, limits::MAX_GENERATED_PUZZLES);
            return Err(Error::limit(format!("{count} puzzles are too many; the limit is {most} a run")));
        }
        if puzzle.shape().light_slots() > limits::MAX_GRID_CELLS {
            let (cells, most) = (puzzle.shape().light_slots(), limits::MAX_GRID_CELLS);
            return Err(Error::limit(format!(
                "the board has {cells} cells; the limit for generate is {most}"
            )));
        }
        let mut work = Work::start(self)?;
        if options.par.is_none() {
            work = work.without_method("generate without a par")?;
        }
        let (made, coming) = if options.max_par.is_some() || options.unique || options.distinct {
            (series::all(work, puzzle, options)?, None)
        } else {
            (Vec::new(), Some(of_one_par(work, puzzle, options)?))
        };
        Ok(made.into_iter().chain(coming.into_iter().flatten()))
    }
}

/// The puzzles of [`GenerateOptions::par`], or of any.
fn of_one_par<'a>(
    mut work: Work<'a>,
    puzzle: &Puzzle,
    options: &GenerateOptions,
) -> Result<impl Iterator<Item = Result<Puzzle>> + use<'a>> {
    // Prices alone change the pars, but not which boards are solvable.
    let is_classic =
        puzzle.shape().kind() == Kind::Classic || options.par.is_none() && work.knows_solutions(puzzle)?;
    let (classic, other) = if is_classic {
        (Some(Generator::new(work, puzzle, options)?), None)
    } else {
        (None, Some(other_kinds::Generator::new(work, puzzle, options)?))
    };
    Ok(classic.into_iter().flatten().chain(other.into_iter().flatten()))
}

struct Generator<'a> {
    work: Work<'a>,
    census: Census,
    scrambler: Scrambler,
    options: GenerateOptions,
    sampler: Sampler,
    selection: Selection,
    /// Found, but not yet handed out.
    ready: VecDeque<Result<Puzzle>>,
}

/// Where candidates come from.
enum Sampler {
    Impossible,
    Solvable {
        allow_solved: bool,
    },
    Annealing(Annealing),
    /// `boards` are the table's boards of the par, and `buttons` its columns.
    Table {
        table: ParTable,
        boards: Vec<u32>,
        buttons: Vec<usize>,
    },
    Stopped,
}

impl<'a> Generator<'a> {
    fn new(mut work: Work<'a>, puzzle: &Puzzle, options: &GenerateOptions) -> Result<Self> {
        let census = Census::new(&mut work, puzzle)?;
        let scrambler = Scrambler::new(puzzle, &census, options.seed);
        let (selection, options, ready) = (Selection::new(puzzle, options), options.clone(), VecDeque::new());
        let mut generator =
            Generator { work, census, scrambler, options, sampler: Sampler::Impossible, selection, ready };
        generator.choose_sampler()?;
        Ok(generator)
    }

    /// Picks the sampler, and refuses what is known not to exist.
    fn choose_sampler(&mut self) -> Result<()> {
        let Census { states, watched, .. } = self.census;
        let solvable = self.census.solvable();
        if let Some(par) = self.options.par {
            return self.choose_sampler_for_par(par);
        }
        if self.options.impossible {
            let all = Count::power(states, watched);
            if all == solvable {
                return Err(all_solvable());
            }
            let impossible = all.to_u64().zip(solvable.to_u64()).map(|(all, solvable)| all - solvable);
            return self.check_count(impossible, "impossible boards");
        }
        // A board that is solved already is a poor level, so it is made only to fill the count.
        let unsolved = solvable.to_u64().map(|solvable| solvable - self.boards_per_class());
        let allow_solved = unsolved.is_some_and(|unsolved| unsolved < self.options.count as u64);
        self.sampler = Sampler::Solvable { allow_solved };
        self.check_count(solvable.to_u64(), "solvable boards")
    }

    fn boards_per_class(&self) -> u64 {
        if self.census.shifts { self.census.states.into() } else { 1 }
    }

    /// Refuses a count above `exist`, where `None` is too many to matter.
    fn check_count(&self, exist: Option<u64>, kind: &str) -> Result<()> {
        let count = self.options.count;
        exist.filter(|&exist| exist < count as u64).map_or(Ok(()), |exist| Err(too_many(count, kind, exist)))
    }

    fn choose_sampler_for_par(&mut self, par: u64) -> Result<()> {
        let (puzzle, is_unique) = (self.scrambler.puzzle.clone(), self.census.solutions == Count::ONE);
        let quiet = self.work.quiet_patterns(&puzzle, MAX_BOUND_CELLS / puzzle.shape().button_slots())?;
        let bound = self.census.par_bound(&puzzle, &quiet);
        let moves = if is_unique { None } else { Moves::new(&self.census, &puzzle) };
        self.sampler = Sampler::Annealing(Annealing::default());
        let Some(moves) = moves else {
            if par > bound {
                return Err(no_such_par(par, if is_unique { "" } else { "at most " }, bound));
            }
            // The bound is a little high. Where the truth is quick to find, it saves a search that has no end.
            let is_doubtful =
                !is_unique && 10 * par > 9 * bound && self.census.states == 2 && quiet.len() <= 8;
            if is_doubtful
                && let Some(worst) = worst_case(&mut self.work, &puzzle, &self.census)?
                && par > worst.high
            {
                return Err(no_such_par(
                    par,
                    if worst.low < worst.high { "at most " } else { "" },
                    worst.high,
                ));
            }
            // The sets of presses rise to the middle and fall again, and a board has at least one.
            let (count, each) = (UBig::from(self.options.count), self.boards_per_class());
            let mut sets =
                self.census.press_sets().zip(0..=par.min(self.census.most_presses() - par)).peekable();
            let last = std::iter::from_fn(|| sets.next_if(|(sets, _)| *sets < count)).last();
            let exist =
                last.filter(|_| sets.peek().is_none()).and_then(|(sets, _)| u64::try_from(sets * each).ok());
            return self.check_count(exist, &format!("boards of par {par}"));
        };
        let tries = if par > bound { 0 } else { moves.effort() / STEPS_PER_SOLVE };
        for _ in 0..tries {
            if !self.advance() {
                break;
            }
        }
        if self.is_over() {
            return Ok(());
        }
        let table = match moves.table(&self.work.control) {
            Ok(table) => table,
            Err(_) if par > bound => return Err(no_such_par(par, "at most ", bound)),
            Err(stopped) => {
                self.fail(stopped.into());
                return Ok(());
            }
        };
        let boards = table.boards_of(par);
        if boards.is_empty() {
            return Err(no_such_par(par, "", table.distribution().len() as u64 - 1));
        }
        self.check_count(
            Some(boards.len() as u64 * self.boards_per_class()),
            &format!("boards of par {par}"),
        )?;
        self.sampler = Sampler::Table { table, boards, buttons: moves.buttons };
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.selection.found == self.options.count || matches!(self.sampler, Sampler::Stopped)
    }

    /// Tries one candidate, unless the run is over.
    fn advance(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        match self.candidate().and_then(|candidate| self.selection.pick(&mut self.work, candidate)) {
            Ok(puzzle) => self.ready.extend(puzzle.map(Ok)),
            Err(error) => self.fail(error),
        }
        true
    }

    fn fail(&mut self, mut error: Error) {
        if error.kind() == ErrorKind::Stopped {
            let doubted = self.options.par.filter(|_| matches!(self.sampler, Sampler::Annealing(_)));
            error = stopped(self.selection.found, self.options.count, doubted);
        }
        self.ready.push_back(Err(error));
        self.sampler = Sampler::Stopped;
    }

    /// The next candidate, if it is of the kind that is asked for.
    fn candidate(&mut self) -> Result<Option<Puzzle>> {
        let Self { work, scrambler, options, selection: Selection { found, .. }, .. } = self;
        let (from, to) = (*found as f64 / options.count as f64, (*found + 1) as f64 / options.count as f64);
        let mut work = Work {
            kept: work.kept,
            options: work.options,
            control: work.control.with_progress_range(from, to),
        };
        work.control.poll("generating", 0.0)?;
        let wanted = options.par.unwrap_or(0);
        let lights = match &mut self.sampler {
            Sampler::Stopped => return Ok(None),
            Sampler::Impossible => scrambler.any_board(),
            Sampler::Solvable { .. } => scrambler.solvable_board(),
            Sampler::Annealing(Annealing { left: 0, .. }) => scrambler.board_within(wanted),
            Sampler::Annealing(annealing) => scrambler.neighbour(&annealing.lights),
            Sampler::Table { table, boards, buttons } => {
                let presses = table.presses(boards[scrambler.random.below(boards.len())]);
                scrambler.solved_by(presses.into_iter().map(|column| (buttons[column], 1)))
            }
        };
        let puzzle = scrambler.puzzle.with_start(lights)?;
        let fits = match &mut self.sampler {
            Sampler::Impossible => work.solve_any(&puzzle)?.presses().is_none(),
            Sampler::Solvable { allow_solved } => *allow_solved || !puzzle.is_solved(),
            sampler => {
                // An unproved par ends the run: to skip the board would make the puzzles depend on speed.
                let answer = work.solve(&puzzle)?;
                if answer.status != Status::Optimal {
                    return Err(Stopped.into());
                }
                if let Sampler::Annealing(annealing) = sampler {
                    annealing.step(&puzzle, answer.count, wanted, scrambler);
                }
                answer.count == wanted
            }
        };
        Ok(fits.then_some(puzzle))
    }
}

impl Iterator for Generator<'_> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        while self.ready.is_empty() && self.advance() {}
        self.ready.pop_front()
    }
}

/// `doubted` is a par that is not known to exist.
fn stopped(found: usize, count: usize, doubted: Option<u64>) -> Error {
    let or_lower = match doubted {
        Some(par) if found == 0 => message!(", or ", Setting::Par.lower(), ": {par} may not exist"),
        _ => Message::default(),
    };
    let message = message!("stopped with {found} of {count} found; ", Setting::TimeLimit.raise(), or_lower);
    Error::new(ErrorKind::Stopped, message)
}

fn all_solvable() -> Error {
    Error::input(message!("every board of this kind can be solved; ", Setting::Impossible.leave_out()))
}

fn too_many(count: usize, kind: &str, exist: u64) -> Error {
    Error::input(message!(
        "{count} puzzles are too many: this shape's {kind} number at most {exist}; ",
        Setting::Count.lower()
    ))
}

fn no_such_par(par: u64, hedge: &str, worst: u64) -> Error {
    Error::input(message!(
        "no such board has par {par}: the worst case is {hedge}{worst}; ",
        Setting::Par.lower()
    ))
}
