//! Solving, which runs in a worker.

use fliptile::Pattern;
use fliptile_web::{Result, in_time, parse, solver_for};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The library's solver under one time limit. It keeps the last shape that it prepared.
#[wasm_bindgen]
pub struct Solver(fliptile::Solver);

#[wasm_bindgen]
impl Solver {
    /// A solver that gives each puzzle this many milliseconds.
    #[wasm_bindgen(constructor)]
    pub fn new(milliseconds: u32) -> Self {
        Self(solver_for(milliseconds))
    }

    /// The presses or the certificate, or `undefined` if the time ran out first.
    pub fn solve(&mut self, puzzle: &str) -> Result<Option<String>> {
        let puzzle = parse(puzzle)?;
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
}
