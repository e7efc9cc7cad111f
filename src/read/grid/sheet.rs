//! Tables of fields, as spreadsheets, data frames and Markdown write them.
//!
//! A table is split into fields first. Its labels and empty margins are dropped second. A field that is
//! still empty then lies within the board, and only the user can say what it stands for.

use std::ops::Range;

use super::labels::{Edges, counts};
use super::lexer::Lexer;
use super::rows::{OPENING, Page, check_rows};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use crate::read::Size;
use crate::read::source::{counted, offset};

/// The delimiter and the marks in use are told from a sample, so that a giant board is not read twice.
const SAMPLED_BYTES: usize = 4096;
pub(super) const SAMPLED_ROWS: usize = 64;

/// The lines of a board, and what stood around them.
pub(super) struct Body<'a> {
    /// The lines that hold cells.
    pub(super) lines: Vec<&'a str>,
    /// The text under the title and above a closing remark, which also has the rows of empty fields.
    pub(super) text: &'a str,
    pub(super) title: Option<&'a str>,
    /// The rule under a Markdown table's header.
    pub(super) rule: Option<&'a str>,
}

/// A board's cells, one a field, of which some may be empty.
pub(super) struct Fields<'a> {
    pub(super) size: Size,
    pub(super) fields: Vec<&'a str>,
}

/// Rows of fields.
struct Sheet<'a> {
    page: Page<'a>,
    rows: Vec<Vec<&'a str>>,
}

impl Lexer {
    /// The commonest of the marks that may stand between fields.
    pub(crate) fn delimiter(&self, lines: &[&str]) -> Option<char> {
        let count = |mark: u8| {
            let sample =
                lines.iter().rev().take(SAMPLED_ROWS).flat_map(|line| line.bytes().take(SAMPLED_BYTES));
            sample.filter(|&byte| byte == mark).count()
        };
        let used = b"\t|;,"
            .iter()
            .filter(|&&mark| lines.iter().take(SAMPLED_ROWS).any(|line| line.as_bytes().contains(&mark)));
        used.filter(|&&mark| !self.claims(mark.into()))
            .max_by_key(|&&mark| count(mark))
            .map(|&mark| mark.into())
    }

    /// Whether any field of the line holds no cell.
    fn has_empty_field(&self, line: &str, delimiter: char) -> bool {
        let mut is_empty = true;
        for mark in line.bytes().map(char::from) {
            if mark == delimiter && is_empty {
                return true;
            }
            is_empty = mark == delimiter || is_empty && self.separates(mark);
        }
        is_empty
    }
}

impl<'a> Page<'a> {
    /// Cuts a table's lines down to its cells. Where it has labels, or `empty` gives the empty fields a
    /// meaning, it returns all the fields instead. Lines that are no table stay as they are.
    pub(super) fn trim_table(
        self,
        body: &mut Body<'a>,
        size: Option<Size>,
        notes: &mut Vec<Message>,
    ) -> Result<Option<Fields<'a>>> {
        if self.lexer.hex || self.lexer.is_drawn() || body.text.trim_start().starts_with(OPENING) {
            return Ok(None);
        }
        let fills = self.lexer.empty.is_some();
        let delimiter =
            if fills { self.lexer.delimiter(&[body.text]) } else { self.lexer.delimiter(&body.lines) };
        let Some(delimiter) = delimiter else {
            self.drop_printed_labels(body, notes);
            return Ok(None);
        };
        let mut lines = self.table_lines(body, delimiter)?;
        // Labels in words have passed for a title.
        let width = lines.last().map_or(0, |line| split(line, delimiter).count());
        let labels = body.title.filter(|title| {
            let named = split(title, delimiter).filter(|field| !self.is_empty(field)).count();
            named > 1 && split(title, delimiter).count() == width
        });
        let is_plain = |line: &&str| !self.lexer.has_empty_field(line, delimiter);
        if body.rule.is_none() && labels.is_none() && lines.iter().all(is_plain) {
            return Ok(None);
        }
        let header = self.size_header(&body.lines, delimiter);
        lines.retain(|line| header.is_none_or(|(header, _)| line.as_ptr() > header.as_ptr()));
        lines.splice(..0, labels);

        let mut sheet = Sheet::new(self, &lines, delimiter)?;
        let mut own = Vec::new();
        let has_labels = sheet.drop_labels(body.rule, labels.is_some(), size, &mut own);
        // Where the size counts the empty fields in, they are cells.
        let has_margins = !fills && size.is_none_or(|size| size.cells() != sheet.field_count());
        if has_margins && sheet.drop_margins() && size.is_none() && !has_labels && self.lexer.takes_empty {
            own.push(self.skipped_margins());
        }
        if sheet.rows.is_empty()
            || !sheet
                .rows
                .iter()
                .flatten()
                .all(|field| self.is_one_cell(field.trim_start_matches([' ', '-'])))
                && !has_labels
        {
            return Ok(None);
        }
        notes.append(&mut own);
        match sheet.rows.iter().flatten().find(|field| self.is_empty(field)) {
            Some(_) if fills => sheet.fields(header.map(|(_, size)| size), notes).map(Some),
            Some(field) => self.source.refuse(field, message!("this field is empty; ", self.fill_it())),
            // What stands under labels is plainly rows, though it may look like a header or one line of rows.
            None if has_labels && header.is_none() && self.lexer.takes_empty => {
                sheet.fields(None, notes).map(Some)
            }
            None => {
                let rows =
                    sheet.rows.iter().filter_map(|row| Some(self.source.span(row.first()?, row.last()?)));
                body.lines = header.map(|(line, _)| line).into_iter().chain(rows).collect();
                Ok(None)
            }
        }
    }

    fn skipped_margins(self) -> Message {
        if self.lexer.has_steps {
            message!(
                "skipped the empty fields around the steps; if they are steps too, give ",
                Setting::Empty.set_to(0)
            )
        } else {
            message!("skipped the empty fields around the board; if they are cells, give ", Setting::Empty)
        }
    }

    /// The remedy for an empty field.
    pub(super) fn fill_it(self) -> Message {
        if !self.lexer.takes_empty {
            return "write its number, or _ where there is no button".into();
        }
        if self.lexer.empty.is_some() {
            return message!(
                Setting::Empty,
                " reads only a table with one cell a field, so write this cell out"
            );
        }
        if self.lexer.has_steps {
            return message!("write its step, or say what empty fields are with ", Setting::Empty.set_to(0));
        }
        let off = self.lexer.names.as_ref().map_or("0".into(), |names| names.states.name(names.states.off()));
        let [off, hole] = [&off, "hole"].map(|value| Setting::Empty.set_to(value));
        message!("write its state, or say what empty fields are with ", off, " or ", hole)
    }

    /// Whether a field holds at most one cell, or one step.
    fn is_one_cell(self, field: &str) -> bool {
        if self.lexer.has_steps {
            self.lexer.words(field).nth(1).is_none()
        } else {
            self.lexer.cells(field).nth(1).is_none()
        }
    }

    pub(super) fn is_empty(self, field: &str) -> bool {
        self.lexer.cells(field).next().is_none()
    }

    /// The rows with cells, and those of empty fields.
    fn table_lines(self, body: &Body<'a>, delimiter: char) -> Result<Vec<&'a str>> {
        if let [line] = body.lines[..]
            && let Some(end) = ['/', ';', '|'].into_iter().find(|&end| {
                end != delimiter && self.ends_row(end) && line.trim().trim_matches(end).contains(end)
            })
        {
            check_rows(line.matches(end).count())?;
            return Ok(line.split(end).filter(|row| !row.trim_matches(' ').is_empty()).collect());
        }
        let mut filled = body.lines.iter().peekable();
        let is_row = |line: &&str| {
            filled.next_if(|next| next.as_ptr() == line.as_ptr()).is_some()
                || line.contains(delimiter) && self.is_empty(line)
        };
        let lines: Vec<_> =
            body.text.split(['\n', '\r']).filter(is_row).take(limits::MAX_TEXT_ROWS + 1).collect();
        check_rows(lines.len()).map(|()| lines)
    }

    /// A first line of `ROWS COLS` that is plainly no row, though a spreadsheet may have padded it.
    fn size_header(self, lines: &[&'a str], delimiter: char) -> Option<(&'a str, Size)> {
        let [first, next, ..] = *lines else { return None };
        let size = self.size_in(first)?;
        let fits =
            self.lexer.empty.is_none() && size == Size::new(lines.len() - 1, self.lexer.cells(next).count());
        let has_corner = split(first, delimiter).take(2).any(|field| self.is_empty(field))
            && size.cols() == size.rows() + 1;
        let is_apart = !first.contains(delimiter) || fits && size.cols() > 2 || !self.could_be_row(first);
        (is_apart && (fits || !has_corner)).then_some((first, size))
    }

    /// Drops the labels of a printed data frame, whose header is indented and one word short.
    fn drop_printed_labels(self, body: &mut Body<'a>, notes: &mut Vec<Message>) {
        let (head, rows) = match (body.title, &body.lines[..]) {
            (_, [head, rows @ ..]) if head.starts_with("  ") && body.title.is_none() => (*head, rows),
            (Some(head), rows) if head.starts_with("  ") => (head, rows),
            _ => return,
        };
        let words = |line| self.lexer.words(line);
        let index = || rows.iter().filter_map(|row| words(row).next());
        let width = words(head).count();
        let is_labelled = |row: &&'a str| words(row).count() == width + 1 && !row.starts_with("  ");
        let is_head = body.title.is_some() || counts(words(head));
        if is_head && counts(index()) && rows.iter().all(is_labelled) {
            notes.push(
                format!("skipped line {} and the first column as labels", self.source.line_of(head)).into(),
            );
            body.lines = rows
                .iter()
                .zip(index())
                .map(|(row, label)| &row[offset(row, label) + label.len()..])
                .collect();
        }
    }
}

impl<'a> Sheet<'a> {
    fn new(page: Page<'a>, lines: &[&'a str], delimiter: char) -> Result<Self> {
        let count: usize = lines.iter().map(|line| line.matches(delimiter).count()).sum();
        if count > MAX_FIELDS {
            return Err(Error::limit(format!(
                "a table with labels or empty fields may have at most {MAX_FIELDS} fields; remove those, or use PBM"
            )));
        }
        // Bars down a whole side are the table's frame.
        let has_left = delimiter == '|' && lines.iter().all(|line| line.trim_start().starts_with('|'));
        let has_right = has_left && lines.iter().all(|line| line.trim_end().ends_with('|'));
        let row = |line: &&'a str| {
            let mut fields: Vec<_> = split(line, delimiter).skip(has_left.into()).collect();
            fields.truncate(fields.len() - usize::from(has_right));
            fields
        };
        Ok(Self { page, rows: lines.iter().map(row).filter(|row| !row.is_empty()).collect() })
    }

    /// The rows and the columns from the first to the last that hold anything.
    fn bounds(&self) -> Option<(Range<usize>, Range<usize>)> {
        let is_filled = |field: &&str| !self.page.is_empty(field);
        let has_any = |row: &Vec<&str>| row.iter().any(is_filled);
        let left = self.rows.iter().filter_map(|row| row.iter().position(is_filled)).min()?;
        let right = self.rows.iter().filter_map(|row| row.iter().rposition(is_filled)).max()?;
        Some((self.rows.iter().position(has_any)?..self.rows.iter().rposition(has_any)? + 1, left..right + 1))
    }

    fn keep(&mut self, rows: Range<usize>, cols: Range<usize>) {
        self.rows.truncate(rows.end);
        self.rows.drain(..rows.start);
        for row in &mut self.rows {
            row.truncate(cols.end);
            // A short row keeps a field, and so its place.
            row.drain(..cols.start.min(row.len() - 1));
        }
    }

    /// Adds empty fields to rows that end after a net's second face.
    fn pad_rows(&mut self) {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        for row in self.rows.iter_mut().filter(|row| 2 * row.len() == width) {
            let last = row[row.len() - 1];
            row.resize(width, &last[last.len()..]);
        }
    }

    fn field_count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// Whether there were any.
    fn drop_margins(&mut self) -> bool {
        let before = self.field_count();
        let (rows, cols) = self.bounds().unwrap_or_default();
        self.keep(rows, cols);
        self.field_count() < before
    }

    /// Drops a header, and a column of labels under its corner. Says whether there was one.
    fn drop_labels(
        &mut self,
        rule: Option<&str>,
        is_title: bool,
        size: Option<Size>,
        notes: &mut Vec<Message>,
    ) -> bool {
        let Some((rows, cols)) = self.bounds() else { return false };
        let is_ruled =
            rule.is_some_and(|rule| self.rows.get(1).is_some_and(|row| row[0].as_ptr() > rule.as_ptr()));
        let (top, cols) = if is_ruled { (0, 0..self.rows[0].len()) } else { (rows.start, cols) };
        let below = &self.rows[top + 1..rows.end.max(top + 1)];
        let edges = Edges::new(self.page, &self.rows[top], below, cols.clone());
        let has_side = edges.has_row_labels(is_ruled, is_title);
        let has_head = has_side || is_title || is_ruled && edges.may_be_header();
        let line = self.page.source.line_of(self.rows[top][0]);
        if below.is_empty() || !has_head || edges.are_cells_of(size) {
            if is_ruled {
                notes.push(format!("read the header on line {line} as a row of cells").into());
            }
            return false;
        }
        if has_side || !is_title {
            let column = if has_side { " and the first column" } else { "" };
            notes.push(format!("skipped line {line}{column} as labels").into());
        }
        // Fields past the last label stay, so that a row that is too long is not cut short.
        self.keep(top + 1..self.rows.len(), cols.start + usize::from(has_side)..usize::MAX);
        true
    }

    /// The fields of a rectangle, which must be the size that its header gives.
    fn fields(mut self, header: Option<Size>, notes: &mut Vec<Message>) -> Result<Fields<'a>> {
        if self.page.lexer.is_net {
            self.pad_rows();
        }
        let (source, size) = (self.page.source, Size::new(self.rows.len(), self.rows[0].len()));
        if let Some(row) = self.rows.iter().find(|row| row.len() != size.cols()) {
            let (has, cols) = (counted(row.len(), "field"), size.cols());
            return source
                .refuse(row[0], format!("this row has {has}, but the first has {cols}; make them equal"));
        }
        if let Some(field) = self.rows.iter().flatten().find(|field| !self.page.is_one_cell(field)) {
            return source.refuse(field, "this field holds several cells; write one a field");
        }
        if let Some(header) = header.filter(|&header| header != size) {
            return source.refuse(
                self.rows[0][0],
                format!("the header is {header}, but the board is {size}; correct one of them"),
            );
        }
        let gap = |pair: &[Vec<&'a str>]| source.span(pair[0][0], pair[1][0]);
        if self.rows.windows(2).any(|pair| super::has_blank_line(gap(pair))) {
            notes.push(message!(
                "skipped blank lines; a row of empty fields needs its separators, and several boards need ",
                Setting::ReadBatch
            ));
        }
        Ok(Fields { size, fields: self.rows.concat() })
    }
}

/// Each field takes 16 bytes while the table is cut.
const MAX_FIELDS: usize = 4 * limits::MAX_GRID_CELLS;

/// A line's fields. A delimiter between double quotes is text.
pub(crate) fn split(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |mark| {
        is_quoted ^= mark == '"';
        mark == delimiter && !is_quoted
    })
}
