//! Grids as people type them: find the rows, measure them, then give the marks their states.

mod labels;
mod layers;
mod lexer;
mod marks;
mod names;
mod net;
mod pasted;
mod rows;
mod sheet;
mod table;

pub(crate) use lexer::{Empty, Lexer, symbols_of};
pub(crate) use marks::Cells;
pub(crate) use names::no_state;
pub(crate) use rows::{CLOSING, OPENING, Page, check_rows};

use super::Size;
use super::draft::Layout;
use super::source::{Source, counted, offset};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use {rows::second_board, sheet::Fields, table::Table};

/// A row of a matrix, or its first field with all of them, where labels or empty fields made it a table.
pub(crate) type StepRow<'a> = (&'a str, Option<Vec<&'a str>>);

impl Lexer {
    /// Runs a reader over the cleaned text.
    pub(crate) fn with_page<T>(&self, source: Source, read: impl FnOnce(Page) -> T) -> T {
        let text = self.clean(source.text);
        read(Page { source: Source { text: &text, ..source }, lexer: self })
    }

    /// The same, without what was pasted along with the board.
    pub(crate) fn with_bare_page<T>(
        &self,
        source: Source,
        notes: &mut Vec<Message>,
        read: impl FnOnce(Page, &mut Vec<Message>) -> T,
    ) -> T {
        let text = self.bare(source.text, notes);
        self.with_page(Source { text: &text, ..source }, |page| read(page, notes))
    }

    /// Reads a board, which must have `size` if that is given.
    pub(crate) fn board(
        &self,
        source: Source,
        size: Option<Size>,
        notes: &mut Vec<Message>,
    ) -> Result<(Layout, Cells)> {
        if let Some(size) = size.filter(|size| size.layers().is_some()) {
            return Ok((Layout::Rectangle(size), self.layers(source, size, notes)?));
        }
        if self.is_net
            && !self.is_drawn()
            && let Some((own, cells)) = self.net(source, notes)?
        {
            return match size.filter(|&size| size != own) {
                Some(size) => Err(Error::input(format!(
                    "the net is {own}, but the size given is {size}; correct one of them"
                ))),
                None => Ok((Layout::Rectangle(own), cells)),
            };
        }
        self.with_bare_page(source, notes, |page, notes| {
            let (lines, fields) = page.content(size, notes)?;
            if let Some(fields) = fields {
                return Ok((
                    Layout::Rectangle(page.size_of(&fields, size)?),
                    page.cells(&fields.fields, 1, notes)?,
                ));
            }
            let table = page.one_table(&lines, size, notes)?;
            let is_cut = table.size.rows() != table.rows.len();
            let padded = if self.is_drawn() && !is_cut { page.drawn_width(&table)? } else { 0 };
            let cells = page.cells(&table.rows, padded, notes)?;
            if self.hex && !is_cut {
                return Ok((Layout::Hex(page.hex_columns(&table)?), cells));
            }
            // Packed rows of digits pass for a column of large numbers.
            let may_be_more = table.is_run() && (lines.len() == 1 || self.has_long_names());
            if size.is_none() && (may_be_more || table.size.rows() == 1) {
                let size = table.size;
                notes.push(message!(
                    "read the board as {size}, a single line of lights; ",
                    Setting::Size,
                    " gives another shape"
                ));
            }
            Ok((Layout::Rectangle(table.size), cells))
        })
    }

    /// Reads exactly `count` cells, however they are cut into rows.
    pub(crate) fn run(
        &self,
        source: Source,
        count: usize,
        each: &str,
        notes: &mut Vec<Message>,
    ) -> Result<Cells> {
        self.with_bare_page(source, notes, |page, notes| {
            let (rows, width) = match page.content(None, notes)? {
                (_, Some(Fields { fields, .. })) => (fields, 1),
                (lines, None) => (page.measured(&lines)?.rows, 0),
            };
            let cells = page.cells(&rows, width, notes)?;
            if cells.states.len() != count {
                let (found, wanted) = (counted(cells.states.len(), "cell"), counted(count, each));
                return page.source.refuse(rows[0], format!("found {found} for {wanted}; give one each"));
            }
            Ok(cells)
        })
    }
}

/// Whether a blank line lies between the first and last lines of the text.
fn has_blank_line(text: &str) -> bool {
    let inner = text.split_once('\n').and_then(|(_, rest)| rest.rsplit_once('\n'));
    inner.is_some_and(|(inner, _)| inner.split('\n').any(|line| line.trim_matches([' ', '\r']).is_empty()))
}

impl<'a> Page<'a> {
    /// A matrix's rows, at least one.
    pub(crate) fn step_rows(self, notes: &mut Vec<Message>) -> Result<Vec<StepRow<'a>>> {
        Ok(match self.content(None, notes)? {
            (_, Some(Fields { size, fields })) => {
                fields.chunks(size.cols()).map(|row| (row[0], Some(row.to_vec()))).collect()
            }
            (lines, None) => self.rows(&lines)?.into_iter().map(|row| (row, None)).collect(),
        })
    }

    /// The board in these lines, with a word on batches where blank lines part them into several.
    fn one_table(self, lines: &[&'a str], size: Option<Size>, notes: &mut Vec<Message>) -> Result<Table<'a>> {
        let table = self.table(lines, size, notes);
        let is_parted = |pair: &[&str]| {
            let gap = &self.source.text
                [offset(self.source.text, pair[0]) + pair[0].len()..offset(self.source.text, pair[1])];
            gap.len() > 1 && has_blank_line(gap)
        };
        // Rows that all stand apart are one board, double-spaced, and a lone first line is its header.
        let second = lines.windows(3).find(|three| is_parted(&three[1..]) && !is_parted(&three[..2]));
        let Some(&[_, above, second]) = second.filter(|_| !lines[0].contains(OPENING)) else { return table };
        let width = |line| self.lexer.cells(line).count();
        match &table {
            Ok(table) if size.is_none() => notes.push(message!(
                format!("read one board of {} across blank lines; for several boards, use ", table.size),
                Setting::ReadBatch,
                ", and for layers, ",
                Setting::Size
            )),
            Err(_)
                if width(above) != width(second)
                    || size.is_some_and(|size| lines.len() >= size.rows().saturating_mul(2)) =>
            {
                return self.source.refuse(second, second_board());
            }
            _ => {}
        }
        table
    }

    /// The size of a table, or the size given if that cuts its one row or column.
    fn size_of(self, table: &Fields, given: Option<Size>) -> Result<Size> {
        let own = table.size;
        match given.unwrap_or(own) {
            size if size == own || own.rows().min(own.cols()) == 1 && own.cells() == size.cells() => Ok(size),
            size => self.source.refuse(
                table.fields[0],
                format!("the size given is {size}, but the fields make {own}; correct one of them"),
            ),
        }
    }

    /// The width to pad rows to where blanks are cells.
    fn drawn_width(self, table: &Table) -> Result<usize> {
        if table.size.cells() > limits::MAX_GRID_CELLS {
            let (size, most) = (table.size, limits::MAX_GRID_CELLS);
            return Err(Error::limit(format!(
                "the board is {size}; the limit where blanks are cells is {most} cells"
            )));
        }
        let touch = |row: &&str| row.split(' ').any(|word| self.lexer.cells(word).nth(1).is_some());
        let spaced = table.rows.iter().find(|row| row.trim().contains(' '));
        match spaced.filter(|_| self.lexer.hole == Some(' ') && !table.rows.iter().any(touch)) {
            Some(row) => self.source.refuse(
                row,
                message!("blanks stand between all cells, and each is a hole; pack the cells, or give another mark with ", Setting::Hole),
            ),
            None => Ok(table.size.cols()),
        }
    }

    /// Each cell's drawn column.
    fn hex_columns(self, table: &Table) -> Result<Vec<Vec<usize>>> {
        if table.cells() > limits::MAX_GRID_CELLS {
            return Err(Error::limit(format!(
                "a hex board may have at most {} cells",
                limits::MAX_GRID_CELLS
            )));
        }
        let drawn = |from_end: bool| {
            let columns = |row: &&str| {
                let mut next = 0;
                let place = |(gap, cell): (&[u8], &str)| {
                    let start = next + gap.len();
                    next = start + cell.chars().count();
                    if from_end { next } else { start }
                };
                self.lexer.gaps(row).map(place).collect()
            };
            let rows: Vec<Vec<usize>> = table.rows.iter().map(columns).collect();
            if self.lexer.has_numbers() { narrowed(rows) } else { rows }
        };
        let misfit = |rows: &[Vec<usize>]| {
            let parity = rows[0].first().map_or(0, |column| column % 2);
            let odd = |(row, columns): (usize, &Vec<usize>)| {
                Some((row, columns.iter().position(|column| (row + column) % 2 != parity)?))
            };
            rows.iter().enumerate().find_map(odd)
        };
        let rows = drawn(false);
        let Some((row, cell)) = misfit(&rows) else { return Ok(rows) };
        let rows = drawn(true);
        if misfit(&rows).is_none() {
            return Ok(rows);
        }
        let row = table.rows[row];
        self.source.refuse(
            &row[self.lexer.cells(row).nth(cell).map_or(0, |cell| offset(row, cell))..],
            "the hex board is not staggered; put cells two columns apart, and shift each row one column against the last",
        )
    }
}

/// Numbers of several digits need a drawing that is stretched evenly; this undoes the stretch.
fn narrowed(mut rows: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let left = rows.iter().flatten().copied().min().unwrap_or(0);
    let pitch = rows.iter().flatten().fold(0, |pitch, column| gcd(column - left, pitch)).max(1);
    let apart = if rows.len() == 1 { 2 } else { 1 };
    for column in rows.iter_mut().flatten() {
        *column = (*column - left) / pitch * apart;
    }
    rows
}
