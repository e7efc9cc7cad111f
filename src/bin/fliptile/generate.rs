//! `fliptile generate`: random puzzles, written as they are found.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueHint;
use fliptile::OutputFormat::{self, Grid, Json};
use fliptile::{GenerateOptions, Problem, Puzzle, Size, Solver, WriteOptions};

use crate::args::{NO_SHAPE, PuzzleArgs, SearchArgs, named};
use crate::outcome::{Exit, Failure, Outcome, note};
use crate::output::Output;
use crate::report::OutputArgs;
use crate::solve::search;

const EXAMPLES: &str = "\
Examples:
  fliptile generate --size 5x5 --par 12 --count 10 --seed 1
  fliptile generate level.txt --impossible      A board with that puzzle's shape and goal
  fliptile generate --for poj1222 --count 100   Test input for a judge's problem

The time limit is for the whole run. If it ends the run, the exit status is 3.";

/// A puzzle that took this long to find is sent at once.
const FLUSH_AFTER: Duration = Duration::from_millis(1);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The fewest presses that each puzzle must need, or with costs the least cost, proved [default: any]
    #[arg(long, value_name = "N")]
    par: Option<u64>,

    /// Make puzzles that have no solution
    #[arg(long, conflicts_with = "par")]
    impossible: bool,

    /// How many distinct puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,

    /// The same seed gives the same puzzles [default: a new one, named in a note]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// The form of the puzzles; json holds their rule and goal too [default: grid, or a wiring's text]
    #[arg(long, value_name = "FORM", value_parser = named::<OutputFormat>(["grid", "json"]), help_heading = "Output")]
    to: Option<OutputFormat>,

    /// Write the input of an online judge's problem
    #[arg(long = "for", value_name = "PROBLEM", conflicts_with_all = ["to", "symbols"], help_heading = "Output")]
    #[arg(value_parser = named::<Problem>(["poj3279", "p1985", "poj1222"]))]
    problem: Option<Problem>,

    /// Write to a file, whole or not at all; .json picks the form
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,
}

pub fn run(mut args: Args) -> Outcome {
    args.puzzle.take_shape_only((args.problem == Some(Problem::Poj1222)).then(|| Size::new(5, 6)))?;
    if args.puzzle.waits_for_typing() {
        return Err(Failure::new(NO_SHAPE));
    }
    let output = OutputArgs { to: args.to, output: args.output };
    let (given, mut form) = (args.puzzle.options()?, WriteOptions::default());
    form.format = match (output.format()?, args.problem) {
        (None, _) => given.matrix.is_some().then_some(Grid),
        (format @ Some(Grid | Json), None) => format,
        (Some(format), _) => {
            return Err(Failure::new(format!(
                "these puzzles cannot be written as {format}; rename the file"
            )));
        }
    };
    form.symbols = given.symbols.as_ref().map(|symbols| symbols.chars().collect());
    form.hole = given.hole.unwrap_or(form.hole);
    let destination = output.destination(&args.puzzle.inputs())?;
    let puzzle = args.puzzle.read_with(&given)?.puzzle;
    if let Some(problem) = args.problem {
        // Two boards are enough to learn whether the problem takes this many, of this kind.
        problem.input(&vec![puzzle.clone(); args.count.min(2)])?;
    }

    let mut options = GenerateOptions::default();
    (options.count, options.par, options.impossible) = (args.count, args.par, args.impossible);
    options.seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let mut solver = Solver::new(args.search.options());
    search(|| {
        let puzzles = solver.generate(&puzzle, &options)?;
        if args.seed.is_none() {
            note(format!("--seed {} gives these puzzles again", options.seed));
        }
        match args.problem {
            Some(problem) => {
                let input = problem.input(&puzzles.collect::<Result<Vec<_>, _>>()?)?;
                destination.write(|out| Ok(out.write_all(input.as_bytes())?))
            }
            None => destination.write(|out| write_each(out, &form, puzzles)),
        }
    })?;
    Ok(Exit::Done)
}

/// After an error, a stream keeps the puzzles so far.
fn write_each(
    out: &mut Output,
    form: &WriteOptions,
    puzzles: impl Iterator<Item = fliptile::Result<Puzzle>>,
) -> fliptile::Result<()> {
    let mut since = Instant::now();
    for (at, puzzle) in puzzles.enumerate() {
        let puzzle = puzzle.or_else(|error| out.flush().map_err(Into::into).and(Err(error)))?;
        if at > 0 && form.format != Some(Json) {
            out.write_all(b"\n")?;
        }
        form.write_puzzle(&mut *out, &puzzle)?;
        if since.elapsed() >= FLUSH_AFTER {
            out.flush()?;
        }
        since = Instant::now();
    }
    Ok(())
}
