//! Work that may take long, and so runs in a worker.

use std::{sync::Arc, time::Duration};

use fliptile::{ErrorKind, SolveOptions, Solver};
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(stage: &str, fraction: f64);
}

/// A solver that gives each piece of work this many milliseconds, and tells the page how far it is.
pub fn solver_for(milliseconds: u32) -> Solver {
    let mut options = SolveOptions::default();
    options.time_limit = Some(Duration::from_millis(milliseconds.into()));
    options.progress = Some(Arc::new(|progress| report_progress(progress.stage, progress.fraction)));
    Solver::new(options)
}

/// The result, or `None` if the time ran out before there was one.
pub fn in_time(result: fliptile::Result<impl ToString>) -> Result<Option<String>> {
    match result {
        Ok(json) => Ok(Some(json.to_string())),
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
        Err(error) => Err(error.into()),
    }
}
