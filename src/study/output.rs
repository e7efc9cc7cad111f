//! What the studies' writers share: the choice between text and JSON.

use std::io::Write;

use serde::Serialize;

use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::write::sheet::Sheet;
use crate::write::text::{Line, render};
use crate::write::{OutputFormat, WriteOptions, buffered, json};

impl<'a> Sheet<'a> {
    /// Weights are those of `answer`.
    pub(super) fn of_study(options: &'a WriteOptions, puzzle: &'a Puzzle, answer: Option<&Answer>) -> Self {
        let mut sheet = Self::new(options, puzzle);
        sheet.modulus = answer.and_then(Answer::modulus).unwrap_or(sheet.modulus);
        sheet
    }
}

impl WriteOptions {
    /// Writes a study of this puzzle in the chosen form. Only that form is built.
    pub(super) fn write_study<Keys: Serialize>(
        &self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        answer: Option<&Answer>,
        text: impl FnOnce(&Sheet) -> Vec<Line>,
        keys: impl FnOnce() -> Keys,
    ) -> Result<()> {
        match self.format {
            Some(OutputFormat::Json) => buffered(out, |out| json::write_line(out, keys())),
            None | Some(OutputFormat::Pretty) => {
                let text = render(&text(&Sheet::of_study(self, puzzle, answer)), self.color);
                Ok(writeln!(out, "{}", text.trim_end())?)
            }
            Some(format) => {
                Err(Error::input(format!("this cannot be written as {format}; use pretty or json")))
            }
        }
    }
}
