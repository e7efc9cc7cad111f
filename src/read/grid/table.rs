//! Measures a grid's rows, and settles whether it opens with a `ROWS COLS` header.

use super::rows::{Page, second_board};
use super::sheet::split;
use crate::error::Result;
use crate::message::{Message, Setting, message};
use crate::read::Size;
use crate::read::source::{counted, number, offset, quoted};

/// Rows of cells, at least one.
pub(super) struct Table<'a> {
    pub(super) rows: Vec<&'a str>,
    pub(super) widths: Vec<usize>,
    /// The board's size, which differs from that of `rows` where they are one run of cells.
    pub(super) size: Size,
}

impl Table<'_> {
    pub(super) fn cells(&self) -> usize {
        self.widths.iter().sum()
    }

    /// Whether the cells come as one run, which a size may cut into rows.
    pub(super) fn is_run(&self) -> bool {
        self.rows.len() == 1 || self.widths.iter().all(|&width| width == 1)
    }
}

/// Two numbers that may give the size.
struct Header<'a> {
    text: &'a str,
    size: Size,
    /// The lines under it, or the rest of its own.
    body: Vec<&'a str>,
}

impl<'a> Page<'a> {
    /// The board in these lines, checked against its header and the size that the user gave.
    pub(super) fn table(
        self,
        lines: &[&'a str],
        size: Option<Size>,
        notes: &mut Vec<Message>,
    ) -> Result<Table<'a>> {
        if lines.len() > 1 && lines[..2].iter().all(|line| self.is_slashed(line)) {
            return self.source.refuse(lines[1], second_board());
        }
        let given = if self.lexer.has_layers {
            "the size of all layers, one under another,"
        } else {
            "the size given"
        };
        let fitted = |table| self.fitted(table, size, given);
        let as_rows = || self.measured(lines).and_then(fitted);
        let Some(header) = self.header(lines) else { return as_rows() };
        let says = header.size;
        let under = self.measured(&header.body);
        // A run under `N 1` is more likely a row under a swapped header.
        let cut = |table: &Table| lines.len() > 1 && table.rows.len() != says.rows();
        let swapped = under.as_ref().is_ok_and(|table| cut(table) && says.rows().min(says.cols()) == 1);
        let two_wide = under.as_ref().is_ok_and(|table| table.size.cols() == 2);
        let claim = format!("the header on line {}", self.source.line_of(header.text));
        let mut headed = under.and_then(|table| self.fitted(table, Some(says), &claim));
        if swapped && headed.is_ok() {
            headed = self
                .source
                .refuse(header.text, format!("the header is {says}, but the rows are not; swap its numbers"));
        }
        if !self.could_be_row(header.text) {
            return match headed {
                Err(_) if (two_wide || lines.len() == 1) && self.lexer.cells(header.text).count() == 2 => {
                    let fault = format!("{} is no header for the cells that follow", quoted(header.text));
                    self.source.refuse(
                        header.text,
                        message!("{fault}; correct it or, if these are states, ", Setting::States.raise()),
                    )
                }
                headed => headed.and_then(fitted),
            };
        }
        match (headed.and_then(fitted), as_rows()) {
            (Ok(_), Ok(table)) => self.source.refuse(
                header.text,
                message!(
                    quoted(header.text),
                    " could be a header or cells; say which with ",
                    Setting::Size.set_to(says),
                    " or ",
                    Setting::Size.set_to(table.size)
                ),
            ),
            (Ok(table), Err(_)) => Ok(table),
            (Err(_), Ok(table)) => {
                if size.is_none() && lines.len() > 1 && says.cols() == table.size.cols() {
                    notes.push(
                        format!("read {} as a row; as a header it does not fit", quoted(header.text)).into(),
                    );
                }
                Ok(table)
            }
            (Err(error), Err(_)) if says.cells() > 1 && lines.len() > 1 && !two_wide => Err(error),
            (Err(_), Err(error)) => Err(error),
        }
    }

    /// Whether every mark of the text is a state.
    pub(crate) fn could_be_row(self, text: &str) -> bool {
        self.lexer.cells(text).all(|cell| self.lexer.state(cell).is_some() || cell == " ")
    }

    /// The size, if the line is just `ROWS COLS` or `ROWSxCOLS`.
    pub(crate) fn size_in(self, line: &str) -> Option<Size> {
        let mut words = self.lexer.words(line);
        match (words.next()?, words.next(), words.next()) {
            (rows, Some(cols), None) => Size::of_words(rows, cols),
            (product, None, _) => Size::of_product(product),
            _ => Size::of_product(line),
        }
    }

    /// How many cells a row has, counting empty fields where those are cells.
    pub(crate) fn width_of(self, row: &str) -> usize {
        match self.lexer.empty.and_then(|_| self.lexer.delimiter(&[row])) {
            Some(delimiter) => split(
                row.trim_matches(' ').strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row),
                delimiter,
            )
            .count(),
            None => self.lexer.cells(row).filter(|cell| !matches!(*cell, "[" | "]")).count(),
        }
    }

    fn header(self, lines: &[&'a str]) -> Option<Header<'a>> {
        let (first, below) = (lines[0], &lines[1..]);
        // `1x1` over `101` is a row with a slip in it.
        let is_product = below.first().is_some_and(|next| {
            first.contains(|mark: char| {
                mark.to_digit(10).is_some_and(|digit| digit >= self.lexer.states.into())
            }) || self.lexer.cells(first).count() != self.lexer.cells(next).count()
        });
        if let Some(size) = Size::of_product(first).filter(|_| is_product) {
            return Some(Header { text: first.trim(), size, body: below.to_vec() });
        }
        let parts = |mark| mark == ' ' || mark == '/' || self.lexer.separates(mark);
        let mut words = first.split(parts).filter(|word| !word.is_empty());
        let (rows, cols) = (words.next()?, words.next()?);
        let (text, size) = (self.source.span(rows, cols), Size::of_words(rows, cols)?);
        let body = match (below.is_empty(), words.next()) {
            (false, None) => below.to_vec(),
            (true, Some(_)) if !self.lexer.is_drawn() && !text.contains(|mark| self.ends_row(mark)) => {
                vec![&first[offset(first, text) + text.len()..]]
            }
            _ => return None,
        };
        Some(Header { text, size, body })
    }

    pub(super) fn measured(self, lines: &[&'a str]) -> Result<Table<'a>> {
        let rows = self.rows(lines)?;
        let mut tabs = None;
        let widths = rows.iter().map(|row| self.width(row, &mut tabs)).collect::<Result<Vec<_>>>()?;
        self.check_margins(&rows)?;
        let size = Size::new(rows.len(), widths.iter().copied().max().unwrap_or(0));
        Ok(Table { rows, widths, size })
    }

    /// Counts a row's cells, which must be all packed or all apart, with no empty field among them.
    /// `tabs` is how many stand between any two cells of the board.
    fn width(self, row: &str, tabs: &mut Option<usize>) -> Result<usize> {
        self.check_thousands(row)?;
        let (mut width, mut packed, mut apart) = (0, None, false);
        for (gap, cell) in self.lexer.gaps(row) {
            width += 1;
            match gap {
                _ if width == 1 => {}
                [] => packed = packed.or(Some(cell)),
                [b' '] => apart = true,
                _ => {
                    apart = true;
                    let (bars, here) = (fields(gap, b",;|"), fields(gap, b"\t"));
                    if bars > 1 || bars == 0 && here > 0 && *tabs.get_or_insert(here) != here {
                        return self
                            .source
                            .refuse(cell, message!("a cell is empty near here; ", self.fill_it()));
                    }
                }
            }
        }
        match packed.filter(|_| apart && !self.lexer.is_drawn()) {
            Some(_)
                if self.lexer.is_prose(row)
                    && !self.lexer.words(row).any(|word| self.lexer.state(word).is_some()) =>
            {
                self.source.refuse(row, not_a_row())
            }
            Some(cell) => {
                let word =
                    self.lexer.words(row).take_while(|word| offset(row, word) < offset(row, cell)).last();
                let word = word.unwrap_or(cell);
                self.source.refuse(word, message!(quoted(word), " is not one cell; write one mark a cell, with gaps between all or none (states above 9 need ", Setting::States, ")"))
            }
            None => Ok(width),
        }
    }

    /// Where cells are large numbers and something else parts them, the comma of `1,200` parts no cells.
    fn check_thousands(self, row: &str) -> Result<()> {
        if !self.lexer.has_long_names() || self.lexer.has_words() {
            return Ok(());
        }
        let gaps = || self.lexer.gaps(row).skip(1);
        let mut after_commas = gaps().filter(|(gap, _)| *gap == b",").map(|(_, cell)| cell);
        let is_group = |cell: &str| cell.len() == 3 && number(cell).is_some();
        match after_commas.next() {
            Some(cell)
                if is_group(cell) && after_commas.all(is_group) && gaps().any(|(gap, _)| gap != b",") =>
            {
                self.source.refuse(
                    cell,
                    "the comma before this may mark thousands; remove it, or part all cells alike",
                )
            }
            _ => Ok(()),
        }
    }

    /// A spreadsheet's rows have equally many fields, so a shifted row has empty cells at its ends.
    fn check_margins(self, rows: &[&str]) -> Result<()> {
        let margins = |row: &str| {
            let inner = row.trim_matches(|mark| self.lexer.separates(mark));
            let (before, after) = row.as_bytes().split_at(offset(row, inner));
            let marks: &[u8] = if inner.contains('\t') { b",;|\t" } else { b",;|" };
            (fields(before, marks), fields(&after[inner.len()..], marks))
        };
        let (left, right) = margins(rows[0]);
        let shifted = |row: &&&str| matches!(margins(row), (l, r) if l != left && l + r == left + right);
        match rows[1..].iter().find(shifted) {
            Some(row) => self
                .source
                .refuse(row, message!("this row or the first starts with an empty cell; ", self.fill_it())),
            None => Ok(()),
        }
    }

    /// Checks the rows against a size that `claim` gives, or else against each other.
    fn fitted(self, mut table: Table<'a>, size: Option<Size>, claim: &str) -> Result<Table<'a>> {
        let (drawn, rows) = (self.lexer.is_drawn(), table.rows.len());
        if let Some(size) = size.filter(|size| size.rows() != table.size.rows()) {
            let (cells, uncut) = (table.cells(), table.size.rows() == rows && table.is_run());
            if uncut && cells == size.cells() {
                return Ok(Table { size, ..table });
            }
            let found = if uncut {
                format!("{}, not {}", counted(cells, "cell"), size.cells())
            } else {
                format!("{} of {}", counted(table.size.rows(), "row"), counted(table.size.cols(), "cell"))
            };
            let place = table.rows[size.rows().min(rows - 1)];
            return self
                .source
                .refuse(place, format!("{claim} is {size}, but the board has {found}; correct one of them"));
        }
        if table.size.rows() != rows && size.is_none_or(|size| size == table.size) {
            return Ok(table);
        }
        let cols = size.map_or_else(|| usual(&table.widths), Size::cols);
        let odd = if !drawn && !self.lexer.hex {
            table.widths.iter().position(|&width| width != cols)
        } else if size.is_none() || drawn && table.size.cols() < cols || table.size.cols() == cols {
            None
        } else {
            table.widths.iter().position(|&width| width == table.size.cols())
        };
        let Some(odd) = odd else {
            table.size = size.unwrap_or(table.size);
            return Ok(table);
        };
        let (row, has) = (table.rows[odd], counted(table.widths[odd], "cell"));
        let start = row.trim_start();
        match size {
            _ if self.lexer.is_prose(row) => self.source.refuse(start, not_a_row()),
            _ if odd == 0 && number(row.trim()) == Some(rows - 1) => {
                self.source.refuse(start, "a header gives both sides, as ROWS COLS; add one, or remove it")
            }
            Some(size) => self
                .source
                .refuse(start, format!("this row has {has}, but {claim} is {size}; correct one of them")),
            None => self.source.refuse(
                start,
                message!(
                    "this row has {has}, but others have {cols}; make them equal, with _ for a missing cell, or give ", Setting::Hole.set_to(' '), " if blanks are missing cells"
                ),
            ),
        }
    }
}

fn not_a_row() -> Message {
    message!(
        "this is no row of cells; remove it (only the first and last lines may be prose), or give ",
        Setting::Symbols
    )
}

fn fields(gap: &[u8], marks: &[u8]) -> usize {
    gap.iter().filter(|byte| marks.contains(byte)).count()
}

/// The width that most rows have, if there is one, so that an odd first row gets the blame.
fn usual(widths: &[usize]) -> usize {
    let last = widths[widths.len() - 1];
    if 2 * widths.iter().filter(|&&width| width == last).count() > widths.len() { last } else { widths[0] }
}
