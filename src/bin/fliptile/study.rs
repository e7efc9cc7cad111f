//! `fliptile check`, `explain` and `analyze`: one puzzle in, text or JSON out.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use fliptile::OutputFormat::{self, Json, Pretty};
use fliptile::{Puzzle, Solver, Verdict, read_presses, read_sequence};

use crate::args::{PuzzleArgs, SearchArgs, named};
use crate::input::{self, STANDARD};
use crate::outcome::{Exit, Failure, Outcome, Proof, note};
use crate::report::{self, OutputArgs, Report};
use crate::solve::{search, timed};

const CHECK_EXAMPLE: &str = "\
Example:
  fliptile check board.txt --presses mine.txt

Exit status:
  0  the answer      3  valid presses, neither beaten nor proved in time
  1  anything else";

const EXPLAIN_EXAMPLES: &str = "\
Examples:
  echo 110/011/010 | fliptile explain
  fliptile explain --table --size 5x5";

const ANALYZE_EXAMPLES: &str = "\
Examples:
  fliptile analyze --size 5x5
  fliptile analyze level.txt      Every board with that puzzle's shape and goal";

#[derive(clap::Args)]
#[command(after_help = CHECK_EXAMPLE)]
pub struct CheckArgs {
    /// A file of presses (a grid, a list, JSON or PBM, as `solve` writes them), or the word IMPOSSIBLE.
    /// Under walls and lit-only play, a list in order, or JSON
    #[arg(long, value_name = "ANSWER", value_hint = ValueHint::FilePath)]
    presses: PathBuf,

    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(after_help = EXPLAIN_EXAMPLES)]
pub struct ExplainArgs {
    /// Print the table from last rows to first-row presses, for --size or the puzzle's shape
    #[arg(long)]
    table: bool,

    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(after_help = ANALYZE_EXAMPLES, mut_arg("method", |method| method.hide(true)))]
pub struct AnalyzeArgs {
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// The form of the result [default: pretty]
    #[arg(long, value_name = "FORM", value_parser = named::<OutputFormat>(["pretty", "json"]), help_heading = "Output")]
    to: Option<OutputFormat>,

    /// Write to a file, whole or not at all; .json picks the form
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Common {
    /// Settles the output, which must be no input nor `also`, and reads the puzzle.
    fn start(&self, also: Option<&Path>) -> Outcome<(Puzzle, Report)> {
        let output = OutputArgs { to: self.to, output: self.output.clone() };
        if let Some(format) = output.format()?.filter(|format| !matches!(format, Pretty | Json)) {
            return Err(Failure::new(format!("only `solve` draws {format}; write text, or .json")));
        }
        let mut report = output.prepare(&[self.puzzle.inputs(), Vec::from_iter(also)].concat())?;
        let reading = self.puzzle.read()?;
        report.options.symbols = reading.symbols;
        Ok((reading.puzzle, report))
    }

    /// Gives what the solver finds, and why it lacks its proof if it does.
    fn work<T>(&self, work: impl FnOnce(&mut Solver) -> fliptile::Result<T>) -> Outcome<(T, &'static str)> {
        let options = self.search.options();
        Ok(search(|| timed(options.time_limit, || work(&mut Solver::new(options))))?)
    }
}

pub fn check(CheckArgs { presses: file, common }: &CheckArgs) -> Outcome {
    if file == Path::new(STANDARD) && common.puzzle.inputs().contains(&file.as_path()) {
        return Err(Failure::new(
            "only one input can be standard input; give the puzzle or the presses as a file",
        ));
    }
    let (puzzle, Report { options, destination }) = common.start(Some(file))?;
    let (check, why) = if file.as_os_str().eq_ignore_ascii_case("impossible") && !file.exists() {
        common.work(|solver| solver.check(&puzzle, None))?
    } else if puzzle.shape().has_walls() || puzzle.shape().is_lit_only() {
        let runs = input::read(file, |input| read_sequence(&puzzle, input))?;
        common.work(|solver| solver.check_sequence(&puzzle, runs.as_deref()))?
    } else {
        let presses = input::read(file, |input| read_presses(&puzzle, input))?;
        common.work(|solver| solver.check(&puzzle, presses.as_ref()))?
    };
    destination.write(|out| options.write_check(out, &check))?;
    Ok(match check.verdict() {
        Verdict::Correct => Exit::Done,
        Verdict::Unproved => stopped(why, "the presses are valid, but not proved the answer"),
        _ => Exit::Impossible,
    })
}

pub fn explain(ExplainArgs { table, mut common }: ExplainArgs) -> Outcome {
    if table {
        common.puzzle.take_shape_only(None)?;
    }
    let (puzzle, Report { options, destination }) = common.start(None)?;
    if table {
        let (table, _) = common.work(|solver| solver.chase_table(&puzzle))?;
        destination.write(|out| options.write_chase_table(out, &table))?;
        return Ok(Exit::Done);
    }
    let (explanation, why) = common.work(|solver| solver.explain(&puzzle))?;
    destination.write(|out| options.write_explanation(out, &explanation))?;
    Ok(match Exit::of(explanation.answer(), Proof::CountAndTie) {
        Exit::Unproved => stopped(why, &report::unproved(explanation.answer())),
        exit => exit,
    })
}

pub fn analyze(AnalyzeArgs { mut common }: AnalyzeArgs) -> Outcome {
    common.puzzle.take_shape_only(None)?;
    let (puzzle, Report { options, destination }) = common.start(None)?;
    let (analysis, why) = common.work(|solver| solver.analyze(&puzzle))?;
    destination.write(|out| options.write_analysis(out, &analysis))?;
    Ok(if analysis.is_stopped() {
        stopped(why, "the distribution of par was not computed")
    } else {
        Exit::Done
    })
}

fn stopped(why: &str, lack: &str) -> Exit {
    note(format!("{why}: {lack}"));
    Exit::Unproved
}
