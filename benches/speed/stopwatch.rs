//! Timing, and running the binary as a user would.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const FLIPTILE: &str = env!("CARGO_BIN_EXE_fliptile");
/// GNU time, where there is one, gives the peak memory.
const TIME: &str = "/usr/bin/time";

pub struct Bench {
    words: Vec<String>,
    folder: tempfile::TempDir,
}

/// The median time of each piece of work. They take turns, so that noise falls on all alike:
/// 3 to 101 rounds in about two seconds, or one round if that takes over ten.
pub fn race<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let (begun, mut rounds) = (Instant::now(), Vec::new());
    while rounds.is_empty()
        || rounds.len() < 101 && begun.elapsed().as_secs() < if rounds.len() < 3 { 10 } else { 2 }
    {
        rounds.push(works.each_mut().map(|work| {
            let start = Instant::now();
            work();
            start.elapsed()
        }));
    }
    std::array::from_fn(|work| {
        rounds.sort_by_key(|round| round[work]);
        rounds[rounds.len() / 2][work]
    })
}

pub fn shown(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.1} ms", 1e3 * seconds),
        seconds @ ..1.0 => format!("{:.0} ms", 1e3 * seconds),
        seconds => format!("{seconds:.1} s"),
    }
}

impl Bench {
    pub fn new(words: Vec<String>) -> Self {
        Self { words, folder: tempfile::tempdir().unwrap() }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| name.contains(word))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    /// Runs fliptile to a proved result, with its output in the file `out`.
    pub fn fliptile(&self, args: &str) {
        self.finish(&mut self.command(FLIPTILE, args));
    }

    fn finish(&self, command: &mut Command) {
        let status =
            command.stdout(File::create(self.path("out")).unwrap()).stderr(Stdio::null()).status().unwrap();
        assert!(status.success(), "{command:?} gave {status}");
    }

    /// One run's output and peak memory.
    pub fn trial(&self, args: &str) -> (String, String) {
        let memory = if cfg!(target_os = "linux") && Path::new(TIME).exists() {
            self.finish(self.command(TIME, "-f %M -o memory").arg(FLIPTILE).args(args.split_whitespace()));
            let kibibytes: u64 = fs::read_to_string(self.path("memory")).unwrap().trim().parse().unwrap();
            format!("{} MB", (kibibytes * 1024).div_ceil(1_000_000))
        } else {
            self.fliptile(args);
            String::new()
        };
        (fs::read_to_string(self.path("out")).unwrap(), memory)
    }

    /// Times fliptile from process start to exit, with `input` in the file `in`. `describe` checks
    /// the output and sums it up.
    pub fn row(
        &self,
        name: &str,
        args: &str,
        input: impl FnOnce() -> String,
        describe: impl FnOnce(&str) -> String,
    ) {
        if self.wants(name) {
            fs::write(self.path("in"), input()).unwrap();
            let (output, memory) = self.trial(args);
            let result = describe(&output);
            let [time] = race([&mut || self.fliptile(args)]);
            println!("| {name} | {} | {memory} | {result} |", shown(time));
        }
    }
}
