//! The one value that every long loop polls: deadline, cancellation, progress, threads and share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, ErrorKind};
use crate::options::{Progress, Shard, SolveOptions};

const REPORT_EVERY_MS: u64 = 50;

/// The time limit or a cancellation came first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::new(
            ErrorKind::Stopped,
            "stopped before there was any result; allow more time with --time-limit",
        )
    }
}

/// The options, and the threads that they allow. Threads start when first needed.
#[derive(Debug)]
pub(crate) struct Runtime {
    pub(crate) options: SolveOptions,
    helpers: OnceLock<Option<rayon::ThreadPool>>,
    /// When progress is next due, in milliseconds from the start of the present work.
    next_report: AtomicU64,
}

impl Runtime {
    pub(crate) fn new(options: SolveOptions) -> Self {
        Self { options, helpers: OnceLock::new(), next_report: AtomicU64::new(0) }
    }

    /// Starts the clock on one piece of work.
    pub(crate) fn start(&self) -> Control<'_> {
        self.next_report.store(REPORT_EVERY_MS, Relaxed);
        let reporter = self.options.progress.as_ref().map(|_| thread::current().id());
        Control {
            runtime: self,
            started: Instant::now(),
            limit: self.options.time_limit,
            reporter,
            span: (0.0, 1.0),
            shard: Shard::WHOLE,
        }
    }

    fn threads(&self) -> usize {
        match self.options.threads {
            _ if cfg!(target_family = "wasm") => 1,
            0 => thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }

    /// The threads beside the caller's. Where none can start, the caller works alone.
    fn helpers(&self) -> Option<&rayon::ThreadPool> {
        let start = || {
            let threads = self.threads();
            (threads > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build().ok())
                .flatten()
        };
        self.helpers.get_or_init(start).as_ref()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Control<'a> {
    runtime: &'a Runtime,
    started: Instant,
    limit: Option<Duration>,
    reporter: Option<ThreadId>,
    /// The stretch of the progress bar that the work in hand fills.
    span: (f64, f64),
    /// The share of the search that falls to this run.
    pub(crate) shard: Shard,
}

impl Control<'_> {
    /// Reports progress if that is due, and says whether to go on. Costs one reading of the clock.
    pub(crate) fn poll(&self, stage: &'static str, fraction: f64) -> Result<(), Stopped> {
        let elapsed = self.started.elapsed();
        if let Some(report) = &self.runtime.options.progress {
            let now = elapsed.as_millis() as u64;
            if now >= self.runtime.next_report.load(Relaxed) && self.reporter == Some(thread::current().id())
            {
                self.runtime.next_report.store(now + REPORT_EVERY_MS, Relaxed);
                report(&Progress { stage, fraction: self.along(fraction), elapsed });
            }
        }
        let late = self.limit.is_some_and(|limit| elapsed >= limit);
        if late || self.runtime.options.cancel.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }

    /// [`poll`](Self::poll) at every `period`-th of `steps` steps, and never at the first.
    pub(crate) fn poll_every(
        &self,
        period: usize,
        stage: &'static str,
        step: usize,
        steps: usize,
    ) -> Result<(), Stopped> {
        if (step + 1).is_multiple_of(period) { self.poll(stage, step as f64 / steps as f64) } else { Ok(()) }
    }

    /// How many threads may work.
    pub(crate) fn threads(&self) -> usize {
        self.runtime.threads()
    }

    /// The time left, if there is a limit.
    pub(crate) fn remaining(&self) -> Option<Duration> {
        self.limit.map(|limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// How much of the time limit is spent; 0 without one.
    pub(crate) fn spent(&self) -> f64 {
        self.limit
            .map_or(0.0, |limit| self.started.elapsed().div_duration_f64(limit.max(Duration::from_nanos(1))))
    }

    /// The same, but stopping after one `parts`-th of the time left.
    pub(crate) fn portion(&self, parts: usize) -> Self {
        let unused = self.remaining().map_or(Duration::ZERO, |left| left - left / parts.max(1) as u32);
        Self { limit: self.limit.map(|limit| limit.saturating_sub(unused)), ..*self }
    }

    /// The same with a time limit of at least `least`.
    pub(crate) fn at_least(&self, least: Duration) -> Self {
        Self { limit: self.limit.map(|limit| limit.max(least)), ..*self }
    }

    /// The same for the work between two fractions of this work.
    pub(crate) fn between(&self, from: f64, to: f64) -> Self {
        Self { span: (self.along(from), self.along(to)), ..*self }
    }

    /// The same for work that does not move the bar from this fraction.
    pub(crate) fn at(&self, fraction: f64) -> Self {
        self.between(fraction, fraction)
    }

    fn along(&self, fraction: f64) -> f64 {
        self.span.0 + (self.span.1 - self.span.0) * fraction.clamp(0.0, 1.0)
    }

    /// The same for another share.
    pub(crate) fn sharing(&self, shard: Shard) -> Self {
        Self { shard, ..*self }
    }

    /// Runs `work` on the pieces `0..pieces`, handed out in order to all threads, polling between
    /// pieces. Each thread keeps a state from `init`. One piece starts no thread.
    pub(crate) fn each<S>(
        &self,
        stage: &'static str,
        pieces: u64,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u64) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let (next, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let run = || {
            let mut state = None;
            loop {
                let piece = next.fetch_add(1, Relaxed);
                if piece >= pieces || stopped.load(Relaxed) {
                    return;
                }
                // A search of one piece is over at once, so even a spent time limit lets it finish.
                let go_on = if pieces == 1 { Ok(()) } else { self.poll(stage, piece as f64 / pieces as f64) };
                if go_on.and_then(|()| work(state.get_or_insert_with(&init), piece)).is_err() {
                    stopped.store(true, Relaxed);
                }
            }
        };
        match (pieces > 1).then(|| self.runtime.helpers()).flatten() {
            Some(pool) => pool.in_place_scope(|scope| {
                (1..pieces).take(pool.current_num_threads()).for_each(|_| scope.spawn(|_| run()));
                run();
            }),
            None => run(),
        }
        if stopped.into_inner() { Err(Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
impl Control<'static> {
    /// No time limit, and two threads shared by all tests.
    pub(crate) fn unlimited() -> Self {
        static RUNTIME: OnceLock<Runtime> = OnceLock::new();
        RUNTIME
            .get_or_init(|| {
                Runtime::new(SolveOptions { time_limit: None, threads: 2, ..SolveOptions::default() })
            })
            .start()
    }
}
