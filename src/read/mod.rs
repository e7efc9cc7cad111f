//! Every reader of puzzles.
//!
//! `input` turns bytes to text, a reader for each form turns that to a `draft`, and `reader`
//! applies the options.

mod batch;
mod boards;
mod costs;
pub(crate) mod draft;
mod edges;
pub(crate) mod flip;
mod graph;
mod grid;
pub(crate) mod input;
pub(crate) mod json;
mod link;
pub(crate) mod matrix;
mod named;
mod netpbm;
mod options;
mod pack;
mod pbm;
mod picture_options;
mod presses;
pub(crate) mod puzzle_json;
mod reader;
mod runs;
pub(crate) mod screenshot;
pub(crate) mod source;
mod target;
pub(crate) mod wiring;

use std::{io::BufRead, str::FromStr};

pub use options::{Buttons, InputFormat, ReadOptions, Size};
pub use picture_options::{Color, Crop};
pub use presses::read_presses;
pub use runs::read_sequence;

use crate::error::{Error, Result};
use crate::message::Message;
use crate::puzzle::Puzzle;
use {batch::Batch, input::Input, reader::Reader, source::Source};

/// A puzzle, with what there is to say about how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The puzzle, with the options applied.
    pub puzzle: Puzzle,
    /// What was guessed or skipped, and warnings, for people. The wording may change between releases.
    /// Each is one line, but for the one that shows the board as it was read from a screenshot.
    pub notes: Vec<String>,
    /// The same notes with their remedies, for a front end that spells the options its own way.
    pub messages: Vec<Message>,
    /// The user's mark for each state, where those are not the digits.
    pub symbols: Option<Vec<char>>,
    /// A note to show if the puzzle proves impossible. For a wiring without a `lights` line, where a slip
    /// makes a new light, it lists the lights as they were read.
    pub note_if_impossible: Option<String>,
}

impl ReadOptions {
    /// Reads one puzzle: a grid, a wiring, JSON, a PBM picture, a screenshot, a Flip ID or a link.
    pub fn read(&self, input: impl BufRead) -> Result<Reading> {
        let (mut reader, mut input, mut notes) = (Reader::new(self)?, Input::new(input)?, Vec::new());
        if reader.wants_screenshot(input.is_screenshot())? {
            return reader.screenshot(&mut input);
        }
        if reader.wants_pbm(input.is_pbm()) {
            return reader.picture(pbm::read_only(&mut input, &mut notes)?, notes);
        }
        reader.text(Source::new(&input.text(&mut notes)?), notes)
    }

    /// Reads many puzzles, holding one at a time: one a line where a line is a whole puzzle, and
    /// otherwise with blank lines between them.
    ///
    /// A bad puzzle is an error with its line in the whole input, and the rest go on. Bad options,
    /// binary data, a bad picture or a failed read give one last error.
    ///
    /// ```
    /// let options = fliptile::ReadOptions::default();
    /// let readings: Vec<_> = options.read_batch("10/01\n10/0\n11/11\n".as_bytes()).collect();
    /// assert_eq!(readings.len(), 3);
    /// assert_eq!(readings[1].as_ref().unwrap_err().line(), Some(2));
    /// ```
    pub fn read_batch(&self, input: impl BufRead) -> impl Iterator<Item = Result<Reading>> {
        let (batch, error) = match Batch::new(self, input) {
            Ok(batch) => (Some(batch), None),
            Err(error) => (None, Some(Err(error))),
        };
        batch.into_iter().flatten().chain(error)
    }

    /// The board of `size`, or the wiring of `matrix`, with every light in `state` and the other
    /// options applied. Named states count from the one that `off` means. A plain board takes no memory,
    /// however large.
    pub fn uniform(&self, state: u8) -> Result<Reading> {
        Reader::new(self)?.uniform(state)
    }
}

/// Reads any form with the default options, and drops the notes.
///
/// ```
/// let puzzle: fliptile::Puzzle = "010/111/010".parse()?;
/// assert_eq!(fliptile::solve(&puzzle)?.count(), Some(1));
/// # Ok::<(), fliptile::Error>(())
/// ```
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ReadOptions::default().read(text.as_bytes()).map(|reading| reading.puzzle)
    }
}
