//! Analyses as CSV, a row for each.

use std::io::Write;

use super::Analysis;
use crate::error::Result;
use crate::write::WriteOptions;

const HEADER: &str =
    "rows,cols,lights,buttons,nullity,solutions,one_in,worst_case,worst_case_low,worst_case_high";

impl WriteOptions {
    /// Writes CSV: a header, and a row for each analysis as it comes. What is not known is an empty field.
    /// The first error ends the table.
    ///
    /// ```
    /// use fliptile::{Puzzle, Shape, Solver, WriteOptions};
    /// let squares = (4..=5).map(|side| Solver::default().analyze(&Puzzle::all_on(Shape::grid(side, side)?)));
    /// let mut csv = Vec::new();
    /// WriteOptions::default().write_analyses(&mut csv, squares)?;
    /// assert!(csv.ends_with(b"\n5,5,25,25,2,4,4,15,15,15\n"));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn write_analyses(
        &self,
        mut out: impl Write,
        analyses: impl IntoIterator<Item = Result<Analysis>>,
    ) -> Result<()> {
        for (at, analysis) in analyses.into_iter().enumerate() {
            let row = row(&analysis?);
            if at == 0 {
                writeln!(out, "{HEADER}")?;
            }
            writeln!(out, "{row}")?;
            // The next row may be long in coming.
            out.flush()?;
        }
        Ok(())
    }
}

fn row(analysis: &Analysis) -> String {
    fn field(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let shape = analysis.puzzle.shape();
    let (rows, cols) = shape.board().map(|(rows, cols)| (rows / shape.layers().unwrap_or(1), cols)).unzip();
    let exact = analysis.worst_case.map(|par| (par, par));
    let (low, high) = exact.or(analysis.worst_case_bounds).unzip();
    [
        field(rows),
        field(cols),
        analysis.lights.to_string(),
        analysis.buttons.to_string(),
        field(analysis.nullity()),
        field(analysis.solutions),
        field(analysis.one_in),
        field(analysis.worst_case),
        field(low),
        field(high),
    ]
    .join(",")
}
