//! Writing a check, an analysis, an explanation or a table, as text or as JSON.

use std::io::{self, Write};

use super::sheet::Sheet;
use super::text::{Line, render};
use super::{Out, OutputFormat, WriteOptions, analysis, buffered, chase_table, check, lesson};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::study::analyze::Analysis;
use crate::study::chase_table::ChaseTable;
use crate::study::check::Check;
use crate::study::explain::Explanation;

/// Each of these writes text for people, or one line of JSON under [`OutputFormat::Json`]. They refuse
/// any other form but [`OutputFormat::Pretty`], which is the text.
///
/// ```
/// use fliptile::{OutputFormat, Solver, WriteOptions};
/// let analysis = Solver::default().analyze(&"11".parse()?)?;
/// let (mut options, mut json) = (WriteOptions::default(), Vec::new());
/// options.format = Some(OutputFormat::Json);
/// options.write_analysis(&mut json, &analysis)?;
/// assert!(json.starts_with(br#"{"version":1,"states":2,"lights":2,"buttons":2,"solutions":"2""#));
/// # Ok::<(), fliptile::Error>(())
/// ```
impl WriteOptions {
    /// Writes the verdict on someone's presses.
    pub fn write_check(&self, mut out: impl Write, check: &Check) -> Result<()> {
        self.write_study(&mut out, &check.puzzle, check, check::text, check::json)
    }

    /// Writes what holds for every board of a shape.
    pub fn write_analysis(&self, mut out: impl Write, analysis: &Analysis) -> Result<()> {
        self.write_study(&mut out, &analysis.puzzle, analysis, analysis::text, analysis::json)
    }

    /// Writes a puzzle's steps.
    pub fn write_explanation(&self, mut out: impl Write, explanation: &Explanation) -> Result<()> {
        self.write_study(&mut out, &explanation.puzzle, explanation, lesson::text, lesson::json)
    }

    /// Writes the table from last rows to first rows.
    pub fn write_chase_table(&self, mut out: impl Write, table: &ChaseTable) -> Result<()> {
        self.write_study(&mut out, &table.puzzle, table, chase_table::text, chase_table::json)
    }

    fn write_study<T>(
        &self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        study: &T,
        text: fn(&Sheet, &T) -> Vec<Line>,
        json: fn(&mut Out, &T) -> io::Result<()>,
    ) -> Result<()> {
        match self.format {
            Some(OutputFormat::Json) => buffered(out, |out| json(out, study)),
            None | Some(OutputFormat::Pretty) => {
                let text = render(&text(&Sheet::new(self, puzzle), study), self.color);
                Ok(writeln!(out, "{}", text.trim_end())?)
            }
            Some(format) => Err(Error::input(format!("{format} shows only an answer; use pretty or json"))),
        }
    }
}
