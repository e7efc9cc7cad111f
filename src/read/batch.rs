//! Cuts a stream into puzzles, holding one at a time.
//!
//! Lines gather into a block until a blank one ends it. A line that is plainly a whole puzzle shows
//! that its block is a list instead, and each of the block's lines then counts as one puzzle, good
//! or bad, so that every result keeps its place. A block that opens with a bracket also ends where that closes.

use std::collections::VecDeque;
use std::io::BufRead;

use super::grid::{Page, check_rows};
use super::input::{Input, check_size, decode};
use super::reader::Reader;
use super::source::{Source, is_blank};
use super::{InputFormat, ReadOptions, Reading, link, pbm, wiring};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::read::puzzle_json;

/// A file of nothing but comments must not fill memory with notes on them.
const MAX_WAITING_NOTES: usize = 16;

pub(super) struct Batch<'a, R> {
    reader: Reader<'a>,
    input: Input<R>,
    pictures: pbm::Pictures,
    /// Lines read so far.
    line: usize,
    /// The lines of the block, each ended by LF, and how many they are.
    block: String,
    held: usize,
    /// How many brackets are open, if the block's first line began with one and left it so.
    depth: usize,
    /// Whether the lines up to the next blank one are a puzzle each.
    is_list: bool,
    /// Lines of a list that were held before it showed itself to be one, and the first one's number.
    waiting: (VecDeque<u8>, usize),
    /// Notes for the next puzzle.
    notes: Vec<Message>,
    is_over: bool,
}

impl<'a, R: BufRead> Batch<'a, R> {
    pub(super) fn new(options: &'a ReadOptions, input: R) -> Result<Self> {
        let (reader, input) = (Reader::new(options)?, Input::new(input)?);
        let (block, waiting, notes) = Default::default();
        Ok(Self {
            reader,
            input,
            pictures: pbm::Pictures::default(),
            line: 0,
            block,
            held: 0,
            depth: 0,
            is_list: false,
            waiting,
            notes,
            is_over: false,
        })
    }

    /// The next puzzle's text and first line. An error ends the batch.
    fn next_text(&mut self) -> Result<Option<(String, usize)>> {
        loop {
            let mut bytes = Vec::new();
            if self.waiting.0.read_until(b'\n', &mut bytes)? > 0 {
                bytes.pop();
                self.waiting.1 += 1;
                return Ok(Some((decode(bytes, &mut self.notes), self.waiting.1 - 1)));
            }
            if self.is_over {
                return Ok(None);
            }
            self.line += 1;
            self.is_over = !self.input.line(&mut bytes)?;
            let line = decode(bytes, &mut self.notes);
            if line.is_empty() || !self.reader.lexer.claims(' ') && is_blank(&line) {
                self.is_list = false;
                if self.lacks_rows() {
                    self.release(self.line);
                } else if self.held > 0 {
                    return Ok(Some(self.take(self.line)));
                }
            } else if self.held == 0 && self.is_comment(&line) {
                self.notes.push(format!("skipped line {} as a comment", self.line).into());
                self.notes.truncate(MAX_WAITING_NOTES);
            } else if self.is_list || self.held == 0 && self.is_whole(&line) {
                self.is_list = true;
                return Ok(Some((line, self.line)));
            } else {
                self.is_list = self.held > 0 && self.is_whole(&line);
                self.block.extend([line.as_str(), "\n"]);
                self.held += 1;
                check_size(self.block.len()).and(check_rows(self.held))?;
                if self.is_list {
                    self.release(self.line + 1);
                } else if self.closes(&line) {
                    return Ok(Some(self.take(self.line + 1)));
                }
            }
        }
    }

    /// The block, which ends before line `end`, and its first line.
    fn take(&mut self, end: usize) -> (String, usize) {
        self.depth = 0;
        (std::mem::take(&mut self.block), end - std::mem::take(&mut self.held))
    }

    /// Makes a puzzle of each line of the block.
    fn release(&mut self, end: usize) {
        let (block, first) = self.take(end);
        self.waiting = (block.into_bytes().into(), first);
    }

    /// Whether the block's last line closes the bracket that its first opened.
    fn closes(&mut self, line: &str) -> bool {
        let lexer = &self.reader.lexer;
        // JSON's names may hold brackets, but a printer puts the last brace on a line of its own.
        if self.block.starts_with('{') && !lexer.claims('{') {
            return line.trim_end() == "}";
        }
        let was_open = self.depth > 0;
        if was_open || self.held == 1 && line.trim_start().starts_with('[') && !lexer.claims('[') {
            self.depth = (self.depth + line.matches('[').count()).saturating_sub(line.matches(']').count());
        }
        was_open && self.depth == 0
    }

    fn page<T>(&self, line: &str, look: impl FnOnce(Page) -> T) -> T {
        self.reader.lexer.with_page(Source::new(line), look)
    }

    fn is_comment(&self, line: &str) -> bool {
        line.trim_start().starts_with('#') && self.page(line, |page| page.is_prose(line))
    }

    /// With a size, a block in which no line is a row of that board is a list of bad puzzles.
    fn lacks_rows(&self) -> bool {
        let Some(size) = self.reader.options.size.filter(|_| self.held > 1) else { return false };
        let is_row = |line| self.page(line, |page| page.lexer.cells(page.source.text).count() == size.cols());
        !self.block.lines().any(is_row) && !self.block.contains(['[', '{']) && !self.reader.lexer.claims(' ')
    }

    /// Whether the line is plainly a puzzle by itself.
    fn is_whole(&self, line: &str) -> bool {
        let (options, bare) = (self.reader.options, line.trim());
        let is_states =
            self.reader.matrix.as_ref().is_some_and(|matrix| matrix.is_whole(&self.reader.lexer, line));
        if is_states || options.from == Some(InputFormat::Flip) || link::detect(line) {
            return true;
        }
        if puzzle_json::detect(line) {
            return line.starts_with('{') && bare.ends_with('}');
        }
        if matches!(options.from, Some(InputFormat::Json | InputFormat::Wiring)) || wiring::is_button(line) {
            return false;
        }
        if bare.starts_with('[') && !self.reader.lexer.claims('[') {
            let is_nested = bare[1..].trim_start().starts_with('[');
            if bare.matches('[').count() != bare.matches(']').count() || !bare.ends_with(']') {
                return false;
            } else if is_nested || bare.contains(';') {
                return true;
            }
        }
        self.page(line, |page| {
            let line = page.source.text.trim();
            let cells = |text| page.lexer.cells(text).filter(|cell| !matches!(*cell, "[" | "]"));
            // Bars between single cells, and the rule under a table's head, end no rows.
            let is_rule = line.chars().all(|mark| "-|: ".contains(mark)) && self.block.contains('|');
            let barred = page.separates_rows(line, '|') && !is_rule
                || page.separates_rows(line, ';') && self.depth == 0;
            let has_rows = barred || page.is_slashed(line);
            let fills = options.size.is_some_and(|size| cells(line).count() == size.cells());
            (has_rows || fills) && !page.is_prose(line)
        })
    }

    fn next_picture(&mut self) -> Result<Option<Reading>> {
        let picture = self.pictures.next(&mut self.input)?;
        picture.map(|picture| self.reader.picture(picture, Vec::new())).transpose()
    }
}

impl<R: BufRead> Iterator for Batch<'_, R> {
    type Item = Result<Reading>;

    fn next(&mut self) -> Option<Result<Reading>> {
        let placed = |error: Error, line| if error.line().is_some() { error } else { error.on_line(line) };
        if self.reader.wants_pbm(self.input.is_pbm()) {
            // After a bad picture there is no telling where the next begins.
            let picture = if self.is_over { None } else { self.next_picture().transpose() };
            self.is_over = !matches!(picture, Some(Ok(_)));
            return picture;
        }
        Some(match self.next_text().transpose()? {
            Ok((text, first_line)) => {
                let notes = std::mem::take(&mut self.notes);
                self.reader
                    .text(Source { text: &text, first_line }, notes)
                    .map_err(|error| placed(error, first_line))
            }
            Err(error) => {
                self.is_over = true;
                Err(placed(error, self.line))
            }
        })
    }
}
