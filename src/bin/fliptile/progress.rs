//! The progress bar: on a terminal only, and only for work that has taken a second.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fliptile::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const STEPS: u64 = 1000;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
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
            let left = HumanDuration(limit.saturating_sub(elapsed));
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
    left.map_or_else(String::new, |left| format!("about {} left", HumanDuration(left)))
}

fn show(elapsed: Duration, stage: &str, fraction: Option<f64>, left: &str) {
    if elapsed < PATIENCE || !io::stderr().is_terminal() {
        return;
    }
    let template =
        if fraction.is_some() { "{prefix} [{bar:24}] {percent:>3}% {wide_msg}" } else { "{prefix}" };
    let Ok(style) = ProgressStyle::with_template(template) else { return };
    let mut bar = locked(&BAR);
    let bar = bar.get_or_insert_with(|| ProgressBar::new(STEPS));
    bar.set_style(style.progress_chars("=> "));
    bar.set_position((fraction.unwrap_or(0.0) * STEPS as f64) as u64);
    bar.set_prefix(stage.to_owned());
    bar.set_message(left.to_owned());
}

/// Takes the bar off the terminal, before anything else is written there.
pub fn clear() {
    if let Some(bar) = locked(&BAR).take() {
        bar.finish_and_clear();
    }
}
