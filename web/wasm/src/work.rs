//! Work that may take long, and so runs in a worker.

use std::{sync::Arc, time::Duration};

use fliptile::{ErrorKind, Figure, GenerateOptions, Pattern, SolveOptions, Step};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Result, parse};

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(stage: &str, fraction: f64);
}

/// The library's solver under one time limit. Each method gives `undefined` if the time ran out before
/// there was a result.
#[wasm_bindgen]
pub struct Solver(fliptile::Solver);

#[wasm_bindgen]
impl Solver {
    /// A solver that gives each piece of work this many milliseconds.
    #[wasm_bindgen(constructor)]
    pub fn new(milliseconds: u32) -> Self {
        let mut options = SolveOptions::default();
        options.time_limit = Some(Duration::from_millis(milliseconds.into()));
        options.progress = Some(Arc::new(|progress| report_progress(progress.stage, progress.fraction)));
        Self(fliptile::Solver::new(options))
    }

    /// The presses or the certificate.
    pub fn solve(&mut self, puzzle: &str) -> Result<Option<String>> {
        let puzzle = parse(puzzle.as_bytes())?;
        in_time(self.0.solve(&puzzle).map(|answer| {
            json!({
                "status": answer.status().to_string(),
                "count": answer.count(),
                "lowerBound": answer.lower_bound(),
                "solutions": answer.solutions().to_string(),
                "presses": answer.presses().map(Pattern::to_vec),
                "certificate": answer.certificate().map(Pattern::to_vec),
                "reason": answer.reason(&puzzle),
            })
        }))
    }

    /// The steps of the explanation.
    pub fn explain(&mut self, puzzle: &str) -> Result<Option<String>> {
        let step = |step: &Step| {
            let figures: Value = step.figures.iter().map(figure).collect();
            json!({ "title": step.title, "words": step.words, "figures": figures })
        };
        let explanation = self.0.explain(&parse(puzzle.as_bytes())?);
        in_time(explanation.map(|explanation| explanation.steps().iter().map(step).collect::<Value>()))
    }

    /// The chase table.
    pub fn table(&mut self, puzzle: &str) -> Result<Option<String>> {
        in_time(self.0.chase_table(&parse(puzzle.as_bytes())?).map(|table| {
            let entries = table.entries().iter().map(
                |entry| json!({ "lastRow": entry.last_row, "firstRow": entry.first_row, "shift": entry.shift }),
            );
            json!({ "complete": table.is_complete(), "entries": entries.collect::<Value>() })
        }))
    }

    /// A solvable puzzle of this one's shape and goal, and of this par if one is given.
    pub fn generate(&mut self, puzzle: &str, par: Option<u32>, seed: u32) -> Result<Option<String>> {
        let mut options = GenerateOptions::default();
        (options.par, options.seed) = (par.map(u64::from), seed.into());
        let levels = self.0.generate(&parse(puzzle.as_bytes())?, &options);
        let level = levels.and_then(|mut levels| levels.next().transpose()).transpose();
        level.map_or(Ok(None), |level| in_time(level.map(|level| level.to_json())))
    }
}

fn figure(figure: &Figure) -> Value {
    json!({ "title": figure.title, "kind": figure.kind.to_string(), "pattern": figure.pattern.to_vec() })
}

fn in_time(result: fliptile::Result<impl ToString>) -> Result<Option<String>> {
    match result {
        Ok(json) => Ok(Some(json.to_string())),
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
        Err(error) => Err(error.into()),
    }
}
