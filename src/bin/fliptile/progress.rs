//! The progress bar: on a terminal only, and only for work that has taken a second.
//!
//! The line stops short of the terminal's edge. Were it full, the `^C` that a terminal echoes would wrap
//! to the next line, and leave the bar behind.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fliptile::Progress;

const PATIENCE: Duration = Duration::from_secs(1);
const BAR_COLUMNS: usize = 24;
/// The columns left free for two `^C`, and for the cursor.
const MARGIN: usize = 5;

/// The line on the terminal, or nothing.
static SHOWN: Mutex<String> = Mutex::new(String::new());
/// The stage last reported, with when it began and how far it had come.
static STAGE: Mutex<(&str, Duration, f64)> = Mutex::new(("", Duration::ZERO, 0.0));

fn locked<T>(mutex: &'static Mutex<T>) -> MutexGuard<'static, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows how the work on one puzzle stands. The time left is that of the stage, or of the limit.
pub fn of_search(progress: &Progress, limit: Option<Duration>) {
    let Progress { stage, fraction, elapsed, .. } = *progress;
    let mut last = locked(&STAGE);
    let goes_on = last.0 == stage && last.1 <= elapsed && last.2 <= fraction;
    *last = (stage, if goes_on { last.1 } else { elapsed }, fraction);
    let needed = time_left(elapsed - last.1, fraction);
    match limit.filter(|&limit| needed.is_none_or(|needed| needed > limit.saturating_sub(elapsed))) {
        Some(limit) => {
            let left = rounded(limit.saturating_sub(elapsed));
            show(elapsed, stage, Some(fraction), &format!("{left} to the time limit"));
        }
        None => show(elapsed, stage, Some(fraction), &in_words(needed)),
    }
}

/// Shows how a batch stands. Only a file tells what `fraction` of it has been read.
pub fn of_batch(puzzles: u64, fraction: Option<f64>, elapsed: Duration) {
    let left = fraction.and_then(|fraction| time_left(elapsed, fraction));
    show(elapsed, &format!("{puzzles} puzzles"), fraction, &in_words(left));
}

fn time_left(spent: Duration, fraction: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - fraction) / fraction).ok()
}

fn in_words(left: Option<Duration>) -> String {
    left.map_or_else(String::new, |left| format!("about {} left", rounded(left)))
}

fn rounded(time: Duration) -> String {
    let units = [("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60)];
    let (unit, seconds) =
        units.into_iter().find(|unit| time.as_secs() >= 2 * unit.1).unwrap_or(("second", 1));
    let count = (time.as_secs_f64() / seconds as f64).round();
    format!("{count} {unit}{}", if count == 1.0 { "" } else { "s" })
}

fn show(elapsed: Duration, stage: &str, fraction: Option<f64>, left: &str) {
    if elapsed < PATIENCE
        || !io::stderr().is_terminal()
        || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
    {
        return;
    }
    let mut line = stage.to_owned();
    if let Some(fraction) = fraction.map(|fraction| fraction.min(1.0)) {
        let bar = "=".repeat((fraction * BAR_COLUMNS as f64) as usize);
        line += &format!(" [{bar:BAR_COLUMNS$}] {:>3}% {left}", (fraction * 100.0) as u32);
    }
    let columns = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0.into());
    draw(&mut locked(&SHOWN), line.chars().take(usize::saturating_sub(columns, MARGIN)).collect());
}

/// Blanks what is shown, with any `^C` after it, and writes `line` in its place.
fn draw(shown: &mut String, line: String) {
    if *shown != line {
        let blanks = " ".repeat(shown.len() + MARGIN - 1);
        let _ = io::stderr().write_all(format!("\r{blanks}\r{line}").as_bytes());
        *shown = line;
    }
}

/// Takes the bar off the terminal, before anything else is written there.
pub fn clear() {
    draw(&mut locked(&SHOWN), String::new());
}

/// Takes the bar off and ends the program, so that no other thread can draw between the two.
pub fn clear_and_exit(status: i32) -> ! {
    let mut shown = locked(&SHOWN);
    draw(&mut shown, String::new());
    std::process::exit(status)
}
