//! For learners, teachers and level designers: check, explain, analyze and generate.
//!
//! Each has a folder, whose `mod.rs` finds the result as data and whose `write.rs` gives its text and JSON.

pub(crate) mod analyze;
mod board_table;
mod chase;
pub(crate) mod chase_table;
pub(crate) mod check;
pub(crate) mod explain;
pub(crate) mod generate;
mod output;
pub(crate) mod pack;
mod pars;
mod undo;
mod worst_case;

use dashu_int::UBig;

use crate::algebra::count::Count;
use crate::answer::Answer;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::options::{Method, SolveOptions};
use crate::puzzle::integer_model::IntegerModel;
use crate::puzzle::mechanics::Kind;
use crate::puzzle::{Pattern, Puzzle, Shape};
use crate::reduce::integer::Integer;
use crate::solver::{Prepared, Solver, prepare, solve_prepared};

/// With up to this many solutions, the search for the fewest is too quick to be worth skipping.
const FEW_SOLUTIONS: u64 = 1 << 20;

/// A solver under one running clock.
struct Work<'a> {
    kept: &'a mut Option<Prepared>,
    options: &'a SolveOptions,
    control: Control<'a>,
}

impl<'a> Work<'a> {
    fn start(solver: &'a mut Solver) -> Result<Self> {
        let Solver { runtime, prepared } = solver;
        if runtime.options.any {
            return Err(Error::input(message!(
                "only solve can settle for any presses; ",
                Setting::Any.leave_out()
            )));
        }
        Ok(Self { kept: prepared, options: &runtime.options, control: runtime.start() })
    }

    /// Refuses a classroom method for a task that would not use it.
    fn without_method(self, task: &str) -> Result<Self> {
        match self.options.method {
            Method::Auto => Ok(self),
            _ => Err(Error::input(message!(
                "{task} has no use for a classroom method; ",
                Setting::Method.leave_out()
            ))),
        }
    }

    fn prepared(&mut self, puzzle: &Puzzle) -> Result<&Prepared> {
        Ok(prepare(self.kept, puzzle, self.options, &self.control)?)
    }

    /// Whether all solvable boards have the same, known number of solutions, as under the classic rules.
    fn knows_solutions(&mut self, puzzle: &Puzzle) -> Result<bool> {
        let is_modular = matches!(puzzle.shape().kind(), Kind::Classic | Kind::Priced);
        Ok(is_modular && self.prepared(puzzle)?.solutions().is_some())
    }

    fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer> {
        solve_prepared(self.kept, puzzle, self.options, &self.control)
    }

    /// The answer where that is quick to find, and otherwise any presses that work.
    fn solve_quickly(&mut self, puzzle: &Puzzle) -> Result<Answer> {
        let is_quick = self
            .prepared(puzzle)?
            .solutions()
            .and_then(Count::to_u64)
            .is_some_and(|count| count <= FEW_SOLUTIONS);
        if is_quick { self.solve(puzzle) } else { self.solve_any(puzzle) }
    }

    fn solve_any(&mut self, puzzle: &Puzzle) -> Result<Answer> {
        let options = SolveOptions { any: true, method: Method::Auto, ..self.options.clone() };
        solve_prepared(self.kept, puzzle, &options, &self.control)
    }

    /// The first `most` of some quiet patterns whose sums are all of them.
    fn quiet_patterns(&mut self, puzzle: &Puzzle, most: usize) -> Result<Vec<Vec<u8>>> {
        let control = self.control;
        Ok(self.prepared(puzzle)?.quiet_patterns(most, &control)?.iter().map(Pattern::to_vec).collect())
    }
}

/// One board in this many is solvable, for lights of any sizes that all wrap, and buttons without limits.
fn lattice_index(puzzle: &Puzzle, control: &Control) -> Result<Option<UBig>> {
    let shape = puzzle.shape();
    let is_limited = |button| shape.max_presses(button).is_some_and(|most| most > 0);
    let has_counter = undo::states(shape).any(|states| states.is_none());
    if shape.kind() != Kind::Integer || has_counter || (0..shape.button_slots()).any(is_limited) {
        return Ok(None);
    }
    Ok(Integer::new(&IntegerModel::new(puzzle), control)?.index().and_then(|index| index.try_into().ok()))
}

/// Presses a button on these lights. `links` is a buffer.
fn press(shape: &Shape, lights: &mut [u8], button: usize, times: u8, links: &mut Vec<(usize, u8)>) {
    if times != 0 {
        shape.reach_into(button, links);
        for &(light, step) in &*links {
            let sum = u16::from(lights[light]) + u16::from(step) * u16::from(times);
            lights[light] = (sum % u16::from(shape.states())) as u8;
        }
    }
}

/// The presses in all.
fn total(presses: &[u8]) -> u64 {
    presses.iter().map(|&times| u64::from(times)).sum()
}
