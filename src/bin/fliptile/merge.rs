//! `fliptile merge`: the results of `--shard`, joined into one answer.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use fliptile::{Shard, Share};

use crate::input::{self, Input};
use crate::outcome::{Exit, Failure, Outcome, Proof, note};
use crate::report::{self, OutputArgs};

const EXAMPLE: &str = r#"Example, with a folder for each board and command, so that no run takes another's shards:
  job='fliptile board.txt --threads 1 --shard {}/8'
  dir=shards-$(echo "$job" | cat - board.txt | cksum | tr ' ' -)
  mkdir -p $dir && cp board.txt $dir
  parallel --joblog $dir/log --resume-failed "cd $dir && $job -o {}.json" ::: $(seq 8)
  fliptile merge $dir/*.json --to count

With shards missing or unfinished, it names them, writes the best presses so far, and exits with 3."#;

/// The most runs of shard numbers that a note lists.
const MAX_LISTED_RUNS: usize = 100;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// Files of one or more shards each; - is standard input
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Outcome {
    let files: Vec<&Path> = args.files.iter().map(PathBuf::as_path).collect();
    let report = args.output.prepare(&files)?;
    let mut shares = Shares { files: &files, opened: 0, input: None };
    let mut failure = None;
    let merged =
        fliptile::merge(std::iter::from_fn(|| shares.read().map_err(|why| failure = Some(why)).ok()?));
    if let Some(failure) = failure {
        return Err(failure);
    }
    // Merging stops at the first share that does not fit, so that is the one last read.
    let merged = merged.map_err(|error| shares.blame(error))?;
    report.options.check(&merged.puzzle)?;
    let needed = if report.is_count_only() { Proof::Count } else { Proof::CountAndTie };
    report.write(&merged.puzzle, &merged.answer)?;

    for (shards, state) in [(&merged.missing, "missing"), (&merged.unfinished, "unfinished")] {
        match &shards[..] {
            [] => {}
            [shard] => note(format!("shard {shard} is {state}; run it and merge again")),
            [first, ..] => {
                note(format!(
                    "shards {} of {} are {state}; run them and merge again",
                    runs(shards),
                    first.of()
                ));
            }
        }
    }
    let exit = Exit::of(&merged.answer, needed);
    if exit == Exit::Unproved {
        note(report::unproved(&merged.answer));
    }
    Ok(exit)
}

/// The shares in some files, read one at a time.
struct Shares<'a> {
    files: &'a [&'a Path],
    opened: usize,
    input: Option<BufReader<Input>>,
}

impl Shares<'_> {
    fn read(&mut self) -> Outcome<Option<Share>> {
        let more =
            self.input.as_mut().map_or(Ok(false), has_more).map_err(|error| self.blame(error.into()))?;
        if !more {
            let Some(file) = self.files.get(self.opened) else { return Ok(None) };
            self.input = Some(input::buffered(Input::open(file)?));
            self.opened += 1;
        }
        self.input.as_mut().map(Share::read).transpose().map_err(|error| self.blame(error))
    }

    /// Names the file last opened.
    fn blame(&self, error: fliptile::Error) -> Failure {
        input::about(self.files[self.opened - 1], error.into())
    }
}

/// Skips blanks, and says whether anything follows.
fn has_more(input: &mut impl BufRead) -> io::Result<bool> {
    while input.fill_buf()?.first().is_some_and(u8::is_ascii_whitespace) {
        input.consume(1);
    }
    Ok(!input.fill_buf()?.is_empty())
}

/// Rising shards as `2,5-7`, which is how a Slurm job array takes them.
fn runs(shards: &[Shard]) -> String {
    let run = |run: &[Shard]| match (run[0].number(), run[run.len() - 1].number()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let mut runs = shards.chunk_by(|a, b| a.number() + 1 == b.number()).map(run);
    let listed = runs.by_ref().take(MAX_LISTED_RUNS).collect::<Vec<_>>().join(",");
    if runs.next().is_some() { listed + " and more" } else { listed }
}
