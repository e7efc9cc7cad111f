//! What the studies' writers share: the choice between text and JSON.

use std::io::Write;

use serde::Serialize;

use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::write::sheet::Sheet;
use crate::write::text::{Line, render};
use crate::write::{OutputFormat, WriteOptions, buffered, json};

impl WriteOptions {
    /// Writes a study of this puzzle in the chosen form. Only that form is built. Weights are those of `answer`.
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
                let mut sheet = Sheet::new(self, puzzle);
                sheet.modulus = answer.and_then(Answer::modulus).unwrap_or(sheet.modulus);
                let text = render(&text(&sheet), self.color);
                Ok(writeln!(out, "{}", text.trim_end())?)
            }
            Some(format) => Err(Error::input(format!("{format} shows only an answer; use pretty or json"))),
        }
    }
}
