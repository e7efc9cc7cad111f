//! Cuts a stream into puzzles, holding one at a time.
//!
//! Lines gather into a block until a blank one ends it. A line that is plainly a whole puzzle shows
//! that its block is a list instead, and each of the block's lines then counts as one puzzle, good
//! or bad, so that every result keeps its place. A block that opens with a bracket also ends where that
//! closes. Any other block is one puzzle, unless `boards` finds several in it.

use std::collections::{BTreeSet, VecDeque};
use std::io::BufRead;

use super::grid::{CLOSING, OPENING, Page, check_rows};
use super::input::{Input, check_size, decode};
use super::reader::Reader;
use super::source::{Source, counted, is_blank, offset};
use super::{InputFormat, ReadOptions, Reading, Size, edges, graph, link, pack, pbm, wiring};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::read::puzzle_json;

/// A file of nothing but comments must not fill memory with notes on them.
const MAX_WAITING_NOTES: usize = 16;

/// One puzzle's text, and its place in the input.
struct Piece {
    text: String,
    line: usize,
    /// The characters before it on its first line.
    indent: usize,
}

pub(super) struct Batch<'a, R> {
    reader: Reader<'a>,
    input: Input<R>,
    pictures: pbm::Pictures,
    /// Whether the input is a screenshot, and so the only puzzle.
    is_screenshot: bool,
    /// Lines read so far.
    line: usize,
    /// The lines of the block, each ended by LF, and how many they are.
    block: String,
    held: usize,
    /// How many brackets are open, if the block's first line began with one and left it so.
    depth: usize,
    /// Whether the block's last line ended within a literal, where another item must follow.
    expects_item: bool,
    /// Whether the lines up to the next blank one are a puzzle each.
    is_list: bool,
    /// Rows of empty fields in a list, which are bad puzzles only if a puzzle follows them.
    empty_rows: Vec<usize>,
    /// Puzzles that have been cut, and errors in their places.
    waiting: VecDeque<Result<Piece>>,
    /// How many puzzles have been given out.
    given: usize,
    /// How many the first line promised, and that line.
    count: Option<(usize, usize)>,
    /// Notes for the next puzzle.
    notes: Vec<Message>,
    is_over: bool,
}

impl<'a, R: BufRead> Batch<'a, R> {
    pub(super) fn new(options: &'a ReadOptions, input: R) -> Result<Self> {
        let (reader, input) = (Reader::new(options)?, Input::new(input)?);
        Ok(Self {
            is_screenshot: !input.is_empty() && reader.wants_screenshot(input.is_screenshot())?,
            reader,
            input,
            line: 0,
            block: String::new(),
            held: 0,
            depth: 0,
            expects_item: false,
            is_list: false,
            empty_rows: Vec::new(),
            waiting: VecDeque::new(),
            given: 0,
            count: None,
            notes: Vec::new(),
            is_over: false,
            pictures: pbm::Pictures::default(),
        })
    }

    /// Takes in one more line. An error ends the batch.
    fn read_line(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        self.line += 1;
        self.is_over = !self.input.line(&mut bytes)?;
        let mut line = decode(bytes, &mut self.notes);
        if matches!(self.reader.options.from, Some(InputFormat::Edges | InputFormat::Graph6)) {
            return self.take_graph_line(line);
        }
        let lexer = &self.reader.lexer;
        // Among dots, `>` may be the mark for on, which only the whole board can show.
        if line.starts_with('>') && !lexer.claims('>') && !line.contains(['.', '-']) {
            line = lexer.unquoted(&line);
            if self.given == 0 && self.held == 0 {
                self.note("skipped the > before the rows".into());
            }
        }
        let lexer = &self.reader.lexer;
        let has_no_cells = lexer.cells(&line).next().is_none();
        let has_only_fields = has_no_cells && line.contains([',', ';', '\t']);
        let is_gap = line.is_empty() || !lexer.claims(' ') && is_blank(&line) || lexer.is_fence(&line);
        if has_only_fields && lexer.empty.is_none() && self.held == 0 {
            if self.is_list {
                self.empty_rows.push(self.line);
            }
            check_rows(self.empty_rows.len())
        } else if is_gap && !(has_only_fields && lexer.empty.is_some()) && self.lacks_layers() {
            self.hold("")
        } else if is_gap
            && !(has_only_fields && lexer.empty.is_some())
            && (self.is_over || !self.expects_item)
        {
            self.is_list = false;
            self.empty_rows.clear();
            self.end_block(self.line);
            if has_only_fields {
                self.note(message!(
                    format!(
                        "took line {} as the end of a board; if its empty fields are cells, give ",
                        self.line
                    ),
                    Setting::Empty
                ));
            }
            Ok(())
        } else if self.held == 0 && self.is_comment(&line) {
            self.note(format!("skipped line {} as a comment", self.line).into());
            Ok(())
        } else if self.is_list || self.held == 0 && self.is_whole(&line) {
            self.is_list = true;
            for line in self.empty_rows.drain(..) {
                let fault = message!(
                    "this row's fields are all empty; remove it, or say what they are with ",
                    Setting::Empty
                );
                self.waiting.push_back(Err(Error::input(fault).on_line(line)));
            }
            if line.trim_start().starts_with('[') || puzzle_json::detect(&line) {
                self.cut(line, self.line);
            } else {
                self.waiting.push_back(Ok(Piece { text: line, line: self.line, indent: 0 }));
            }
            Ok(())
        } else {
            self.hold(&line)
        }
    }

    /// Graph6 has a graph on each line, and edge lists stand between blank lines.
    fn take_graph_line(&mut self, line: String) -> Result<()> {
        if self.reader.options.from == Some(InputFormat::Graph6) {
            if graph::graph6_code(&line).is_some() {
                self.waiting.push_back(Ok(Piece { text: line, line: self.line, indent: 0 }));
            }
        } else if is_blank(&line) && self.held > 0 {
            let line = self.line - std::mem::take(&mut self.held);
            self.waiting.push_back(Ok(Piece { text: std::mem::take(&mut self.block), line, indent: 0 }));
        } else if self.held > 0 || !edges::is_comment(&line) {
            self.block.extend([&line, "\n"]);
            self.held += 1;
        }
        check_size(self.block.len())
    }

    fn note(&mut self, note: Message) {
        if self.notes.len() < MAX_WAITING_NOTES {
            self.notes.push(note);
        }
    }

    /// Adds a line to the block.
    fn hold(&mut self, line: &str) -> Result<()> {
        self.is_list = self.held > 0 && !self.expects_item && self.is_whole(line);
        self.block.extend([line, "\n"]);
        self.held += 1;
        check_size(self.block.len()).and(check_rows(self.held))?;
        if self.is_list || self.closes(line) {
            self.end_block(self.line + 1);
        }
        Ok(())
    }

    /// Cuts the block, which ends before line `end`, into puzzles.
    fn end_block(&mut self, end: usize) {
        if self.held == 0 {
            return;
        }
        if self.given == 0 && self.count.is_none() {
            self.take_count(end - self.held);
            self.take_labels(end - self.held);
        }
        let is_list = self.is_list || self.lacks_rows();
        let (block, first_line) = (std::mem::take(&mut self.block), end - std::mem::take(&mut self.held));
        (self.depth, self.expects_item) = (0, false);
        if is_list {
            let pieces = block.lines().zip(first_line..);
            self.waiting.extend(pieces.map(|(text, line)| Ok(Piece { text: text.into(), line, indent: 0 })));
        } else if !block.is_empty() {
            self.cut(block, first_line);
        }
    }

    /// Takes the number of boards off the first block, if it opens with one.
    fn take_count(&mut self, line: usize) {
        let size = self.reader.options.board_size().map(Size::flat);
        let count = self.page(&self.block, |page| page.count(size, self.is_list));
        if let Some(count) = count.filter(|_| self.reader.options.matrix.is_none()) {
            self.count = Some((count, line));
            self.note(format!("read line {line} as the number of boards").into());
            self.drop_first_line();
        }
    }

    /// Takes a spreadsheet's row of labels off the top of a list.
    fn take_labels(&mut self, line: usize) {
        let (lexer, first) = (&self.reader.lexer, self.block.lines().next().unwrap_or_default());
        let is_label = |word: &str| word.starts_with(char::is_alphabetic) && !lexer.is_in_symbols(word);
        let labels: BTreeSet<&str> = lexer.words(first).filter(|word| is_label(word)).collect();
        let has_all = self
            .reader
            .options
            .board_size()
            .map(Size::flat)
            .is_some_and(|size| labels.len() == size.cells() && labels.len() > 2);
        if self.is_list && has_all && lexer.delimiter(&[first]).is_some() {
            self.note(format!("skipped line {line} as labels").into());
            self.drop_first_line();
        }
    }

    fn drop_first_line(&mut self) {
        self.block.drain(..self.block.find('\n').map_or(0, |end| end + 1));
        self.held -= 1;
    }

    /// Queues a block's one puzzle, or its several boards.
    fn cut(&mut self, block: String, first_line: usize) {
        let (source, mut notes) = (Source { text: &block, first_line }, Vec::new());
        let size = self.reader.options.board_size().map(Size::flat);
        let boards = if let Some(levels) = pack::puzzles(source) {
            match levels {
                Ok(levels) if levels.is_empty() => return,
                levels => levels.map(|levels| pieces(source, &levels)),
            }
        } else if self.reader.may_be_boards(source) {
            self.reader
                .lexer
                .with_bare_page(source, &mut notes, |page, _| Ok(pieces(page.source, &page.boards(size)?)))
        } else {
            Ok(Vec::new())
        };
        match boards {
            Ok(boards) if boards.is_empty() => {
                self.waiting.push_back(Ok(Piece { text: block, line: first_line, indent: 0 }))
            }
            Ok(boards) => {
                self.notes.append(&mut notes);
                self.waiting.extend(boards.into_iter().map(Ok));
            }
            Err(error) => self.waiting.push_back(Err(error)),
        }
    }

    /// Whether the block's last line closes the bracket that its first opened.
    fn closes(&mut self, line: &str) -> bool {
        let lexer = &self.reader.lexer;
        // JSON's names may hold brackets, but a printer puts the last brace on a line of its own.
        if self.block.starts_with('{')
            && !lexer.claims('{')
            && (self.held == 1 && puzzle_json::detect(line)
                || self.held == 2 && is_json_start(&self.block)
                || self.held > 2 && self.depth == 0)
        {
            (self.depth, self.expects_item) = (0, false);
            return line.trim_end() == "}";
        }
        let was_open = self.depth > 0;
        if was_open || self.held == 1 && lexer.literal_start(line).is_some() && !wiring::is_button(line) {
            let code = line[..lexer.comment_start(line).unwrap_or(line.len())].trim_end();
            self.depth =
                (self.depth + code.matches(OPENING).count()).saturating_sub(code.matches(CLOSING).count());
            if !code.is_empty() {
                // NumPy puts a blank line, and no comma, between the boards of a list.
                let is_between_boards = self.depth == 1 && code.ends_with("]]");
                self.expects_item =
                    self.depth > 0 && (code.ends_with(',') || code.ends_with(OPENING) || is_between_boards);
            }
        }
        was_open && self.depth == 0
    }

    fn page<T>(&self, line: &str, look: impl FnOnce(Page) -> T) -> T {
        self.reader.lexer.with_page(Source::new(line), look)
    }

    fn is_comment(&self, line: &str) -> bool {
        let lexer = &self.reader.lexer;
        let bare = line.trim_start();
        (bare.starts_with('#') || bare.starts_with("// "))
            && lexer.is_prose(line)
            && !lexer.words(line).next().is_some_and(|word| lexer.has_error_value(word))
    }

    /// Whether a blank line here stands between two layers of one board. A second one ends the board.
    fn lacks_layers(&self) -> bool {
        let Some((size, layers)) = self.reader.options.size.and_then(|size| Some((size, size.layers()?)))
        else {
            return false;
        };
        let is_open =
            self.held > 0 && !self.is_over && !self.block.ends_with("\n\n") && !self.block.contains(OPENING);
        let gaps = self.block.matches("\n\n").count();
        is_open && gaps + 1 < layers && self.held - gaps < size.flat().rows()
    }

    /// With a size, a block in which no line is a row of that board is a list of bad puzzles.
    fn lacks_rows(&self) -> bool {
        let Some(size) = self.reader.options.board_size().map(Size::flat).filter(|_| self.held > 1) else {
            return false;
        };
        let is_row = |line| {
            self.page(line, |page| page.width_of(page.source.text.trim_start_matches("> ")) == size.cols())
        };
        !self.block.lines().any(is_row) && !self.block.contains(OPENING) && !self.reader.lexer.claims(' ')
    }

    /// Whether the line is plainly a puzzle by itself.
    fn is_whole(&self, line: &str) -> bool {
        let (options, bare) = (self.reader.options, line.trim());
        let is_states =
            self.reader.matrix.as_ref().is_some_and(|matrix| matrix.is_whole(&self.reader.lexer, line));
        if is_states
            || options.from == Some(InputFormat::Flip)
            || link::detect(line) && !self.reader.lexer.is_in_symbols(line)
        {
            return true;
        }
        if puzzle_json::detect(line) {
            return line.starts_with('{') && bare.ends_with('}');
        }
        if matches!(options.from, Some(InputFormat::Json | InputFormat::Wiring))
            || wiring::is_button(line) && !self.reader.lexer.is_in_symbols(line)
        {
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
            // Bars between single cells, and the rule under a table's head, end no rows.
            let is_rule = line.chars().all(|mark| "-|: ".contains(mark)) && self.block.contains('|');
            let barred = page.separates_rows(line, '|') && !is_rule
                || page.separates_rows(line, ';') && self.depth == 0;
            let has_rows = barred || page.is_slashed(line);
            let fills = options
                .board_size()
                .map(Size::flat)
                .is_some_and(|size| page.width_of(page.source.text) == size.cells());
            (has_rows || fills) && !page.lexer.is_prose(line) && !page.lexer.has_error_value(line)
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
        if self.is_screenshot {
            let is_first = !std::mem::replace(&mut self.is_over, true);
            return is_first.then(|| self.reader.screenshot(&mut self.input));
        }
        if self.reader.wants_pbm(self.input.is_pbm()) {
            // After a bad picture there is no telling where the next begins.
            let picture = if self.is_over { None } else { self.next_picture().transpose() };
            self.is_over = !matches!(picture, Some(Ok(_)));
            return picture;
        }
        while self.waiting.is_empty() && !self.is_over {
            if let Err(error) = self.read_line() {
                (self.is_over, self.count) = (true, None);
                return Some(Err(placed(error, self.line)));
            }
        }
        let Some(piece) = self.waiting.pop_front() else {
            let (count, line) = self.count.take().filter(|&(count, _)| count != self.given)?;
            let fault = format!(
                "this line promises {}, but the batch has {}; correct it",
                counted(count, "board"),
                self.given
            );
            return Some(Err(Error::input(fault).on_line(line)));
        };
        self.given += 1;
        Some(piece.and_then(|Piece { text, line, indent }| {
            let reading =
                self.reader.text(Source { text: &text, first_line: line }, std::mem::take(&mut self.notes));
            reading.map_err(|error| match error.column() {
                Some(column) if error.line() == Some(line) => error.at(line, column + indent),
                _ => placed(error, line),
            })
        }))
    }
}

/// Whether a text that opens with a brace goes on with a key.
fn is_json_start(text: &str) -> bool {
    text[1..]
        .trim_start()
        .lines()
        .next()
        .is_some_and(|line| line.starts_with(['"', '\'', 'v', '}']) && line.contains([':', '}']))
}

/// Copies boards out of their block, counting lines and columns in one pass.
fn pieces(source: Source, boards: &[&str]) -> Vec<Piece> {
    let (mut line, mut indent, mut passed) = (source.first_line, 0, 0);
    let mut pieces = Vec::new();
    for board in boards {
        let start = offset(source.text, board);
        for mark in source.text[passed..start].chars() {
            (line, indent) = if mark == '\n' { (line + 1, 0) } else { (line, indent + 1) };
        }
        passed = start;
        pieces.push(Piece { text: (*board).to_owned(), line, indent });
    }
    pieces
}
