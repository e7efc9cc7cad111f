//! Runs a solver with the GIL released, yet within reach of Ctrl-C and of the user's callback.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{mem, process};

use fliptile::{Cancel, Method, Shape, SolveOptions, Solver};
use pyo3::prelude::*;

/// As often as the library reports progress.
const REPORT_EVERY: Duration = Duration::from_millis(50);
/// A larger shape, once prepared, is too much memory to hold on to between calls.
const MAX_KEPT_LIGHTS: usize = 1 << 16;

/// The last solver, with its prepared shape and its threads. A call takes it out, so another thread or a
/// call from the callback finds none and makes its own. It is never waited for: a fork may copy it locked.
static KEPT: Mutex<Option<Kept>> = Mutex::new(None);

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub any: bool,
    pub ties: bool,
    pub method: Method,
    pub time_limit: Option<Duration>,
    pub threads: usize,
    pub checkpoint: Option<PathBuf>,
}

struct Kept {
    settings: Settings,
    process: u32,
    solver: Solver,
    watch: Arc<Watch>,
}

/// Python's ear on the work.
pub struct Watch {
    callback: Option<Py<PyAny>>,
    cancel: Cancel,
    /// What a signal handler or the callback raised.
    raised: OnceLock<PyErr>,
    /// The puzzles of a loop that are finished.
    done: AtomicUsize,
}

impl Watch {
    fn report(&self, stage: &str, fraction: f64, elapsed: Duration) {
        if self.cancel.is_cancelled() {
            return;
        }
        let heard = Python::try_attach(|py| {
            let news = (stage, fraction, elapsed.as_secs_f64(), self.done.load(Relaxed));
            let call = || self.callback.iter().try_for_each(|callback| callback.call1(py, news).map(drop));
            py.check_signals().and_then(|()| call()).map_err(|error| self.raised.set(error))
        });
        if !matches!(heard, Some(Ok(()))) {
            self.cancel.cancel();
        }
    }

    /// What a signal handler or the callback raised, which stopped the work.
    pub fn raised(&self, py: Python) -> Option<PyErr> {
        self.raised.get().map(|error| error.clone_ref(py))
    }

    /// Runs `step` on `0..steps`, reporting between them: a quick puzzle makes no report of its own.
    pub fn each(&self, steps: usize, mut step: impl FnMut(usize) -> PyResult<()>) -> PyResult<()> {
        let (started, mut due) = (Instant::now(), REPORT_EVERY);
        for at in (0..steps).take_while(|_| !self.cancel.is_cancelled()) {
            step(at)?;
            self.done.store(at + 1, Relaxed);
            let elapsed = started.elapsed();
            if elapsed >= due {
                self.report("", 0.0, elapsed);
                due = started.elapsed() + REPORT_EVERY;
            }
        }
        Ok(())
    }
}

impl Kept {
    fn new(settings: Settings, callback: Option<Py<PyAny>>) -> Self {
        let mut options = SolveOptions::default();
        Settings {
            any: options.any,
            ties: options.ties,
            method: options.method,
            time_limit: options.time_limit,
            threads: options.threads,
            checkpoint: options.checkpoint,
        } = settings.clone();
        let cancel = options.cancel.clone();
        let watch = Arc::new(Watch { callback, cancel, raised: OnceLock::new(), done: AtomicUsize::new(0) });
        let listener = watch.clone();
        options.progress = Some(Arc::new(move |now| listener.report(now.stage, now.fraction, now.elapsed)));
        Self { settings, process: process::id(), solver: Solver::new(options), watch }
    }

    /// Puts `next` in the store, and gives what was there.
    fn swap(next: Option<Self>) -> Option<Self> {
        let kept = mem::replace(&mut *KEPT.try_lock().ok()?, next)?;
        if kept.process == process::id() {
            return Some(kept);
        }
        // Its threads did not survive the fork, so even dropping it could wait for ever.
        mem::forget(kept);
        None
    }
}

/// A solver that is never shared, for work that outlives the call.
pub fn own_solver(settings: Settings, callback: Option<Py<PyAny>>) -> (Solver, Arc<Watch>) {
    let Kept { solver, watch, .. } = Kept::new(settings, callback);
    (solver, watch)
}

/// Does `work` on puzzles of this shape. An exception from a signal or the callback outranks its result.
pub fn watched<T: Send>(
    py: Python,
    settings: Settings,
    callback: Option<&Py<PyAny>>,
    shape: &Shape,
    work: impl FnOnce(&mut Solver, &Watch) -> PyResult<T> + Send,
) -> PyResult<T> {
    let keeps = callback.is_none() && shape.light_slots() <= MAX_KEPT_LIGHTS;
    let last = keeps.then(|| Kept::swap(None)).flatten().filter(|kept| kept.settings == settings);
    let mut kept = last.unwrap_or_else(|| Kept::new(settings, callback.map(|call| call.clone_ref(py))));
    let result = py.detach(|| work(&mut kept.solver, &kept.watch));
    // A cancelled solver stays so, and is not kept.
    if let Some(error) = kept.watch.raised(py) {
        return Err(error);
    }
    if keeps {
        Kept::swap(Some(kept));
    }
    result
}
