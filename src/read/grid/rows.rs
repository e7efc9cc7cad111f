//! Finds a grid's rows among titles, table rules, brackets and row ends.

use std::collections::BTreeSet;

use super::lexer::Lexer;
use super::sheet::{Body, Fields, split};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use crate::read::Size;
use crate::read::source::{Source, offset, quoted};

/// A title is told from a row by a sample of the text, so that a giant board is not read twice.
const SAMPLED_ROWS: usize = 64;
const SAMPLED_MARKS: usize = 4096;
pub(crate) const OPENING: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSING: [char; 3] = [']', ')', '}'];

pub(super) fn second_board() -> Message {
    message!("a second board starts here; use ", Setting::ReadBatch, " for several puzzles")
}

/// A cleaned text and the marks that it is read with.
#[derive(Clone, Copy)]
pub(crate) struct Page<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) lexer: &'a Lexer,
}

impl<'a> Page<'a> {
    /// The lines that hold cells, at least one, or else the fields of a table whose empty ones are cells.
    pub(super) fn content(
        self,
        size: Option<Size>,
        notes: &mut Vec<Message>,
    ) -> Result<(Vec<&'a str>, Option<Fields<'a>>)> {
        let lines =
            if self.lexer.is_drawn() { self.drawn_lines(notes)? } else { self.filled(self.source.lines())? };
        let mut body = Body { lines, text: self.source.text, title: None, rule: None };
        if body.lines.len() > 1 {
            body.rule = self.drop_table_rules(&mut body.lines, notes);
        }
        let mut skip = |line: &str, what: &str| {
            let shown = quoted(line.trim());
            notes.push(format!("skipped line {} as {what}: {shown}", self.source.line_of(line)).into());
        };
        if let [ref rest @ .., last] = body.lines[..]
            && self.is_closing_remark(last, rest)
        {
            skip(last, "a remark");
            body.text = &body.text[..offset(body.text, last)];
            body.lines.pop();
        }
        if let [first, ref rest @ ..] = body.lines[..]
            && !rest.is_empty()
            && self.assignment(&body.lines).is_none()
            && self.is_title(first, rest)
        {
            skip(first, "a title");
            body.text = &body.text[offset(body.text, first) + first.len()..];
            body.title = Some(body.lines.remove(0));
        }
        let is_code = self.drop_assignment(&mut body.lines, notes);
        let fields = if is_code { None } else { self.trim_table(&mut body, size, notes)? };
        if body.lines.is_empty() && fields.is_none() {
            return Err(Error::input("the input has no cells; give a board, like 010/111/010"));
        }
        Ok((body.lines, fields))
    }

    /// The pieces that hold a cell.
    fn filled(self, pieces: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
        within_limit(pieces.filter(|piece| self.lexer.cells(piece).next().is_some()))
    }

    /// Where a blank is a state, a blank line is a row. Where it is a hole, only marks give a row its length.
    fn drawn_lines(self, notes: &mut Vec<Message>) -> Result<Vec<&'a str>> {
        let holes = self.lexer.hole == Some(' ');
        let lines = self.source.lines().map(|line| if holes { line.trim_end() } else { line });
        let mut lines = within_limit(lines.skip_while(|line| line.is_empty()))?;
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
        if let Some(tab) = lines.iter().find_map(|line| line.matches('\t').next()) {
            return self.source.refuse(tab, "a tab has no set width, and blanks are cells here; use spaces");
        }
        if holes && lines.contains(&"") {
            lines.retain(|line| !line.is_empty());
            notes.push(message!(
                "skipped blank lines; to draw a whole row of holes, give another mark with ",
                Setting::Hole
            ));
        }
        Ok(lines)
    }

    /// Drops `|---|---|` and `+---+---+`, unless they can be rows of `-` between bars. Gives the
    /// rule under the header, if one stands out.
    fn drop_table_rules(self, lines: &mut Vec<&'a str>, notes: &mut Vec<Message>) -> Option<&'a str> {
        let is_ruling = |line: &str| {
            line.chars().all(|mark| "|+-=: ".contains(mark))
                && line.contains(['-', '='])
                && line.contains(['|', '+'])
        };
        let rows = || lines.iter().filter(|line| !is_ruling(line));
        if self.lexer.claims('|')
            || !lines.iter().any(|line| is_ruling(line))
            || !rows().any(|row| row.contains('|'))
        {
            return None;
        }
        let has_runs =
            |line: &str| self.lexer.words(line).any(|word| self.lexer.cells(word).nth(1).is_some());
        let separated = rows().next_back().is_some_and(|row| !has_runs(row));
        let dash_is_no_mark = !self.lexer.claims('-')
            && (!self.lexer.symbols.is_empty() || rows().any(|row| row.contains(['0', '.'])));
        let is_rule = |line: &str| {
            is_ruling(line) && (dash_is_no_mark || separated && has_runs(line) || !line.contains('|'))
        };
        if let Some(rule) = lines.iter().find(|line| is_rule(line)) {
            notes.push(format!("skipped the table's rule on line {}", self.source.line_of(rule)).into());
        }
        let is_inner = |line: &&str| {
            let at = offset(self.source.text, line);
            is_rule(line)
                && self.source.text[..at].contains('|')
                && line.as_ptr() != lines[lines.len() - 1].as_ptr()
        };
        let inner: Vec<&str> = lines.iter().copied().filter(is_inner).take(2).collect();
        lines.retain(|line| !is_rule(line));
        match inner[..] {
            [rule] => Some(rule),
            [rule, next] if rule.contains('=') && !next.contains('=') => Some(rule),
            _ => None,
        }
    }

    /// Where a literal opens in the first line, after code like `board = `, and where it closes in the last.
    fn assignment(self, lines: &[&'a str]) -> Option<(usize, usize)> {
        let (first, last) = (lines.first()?, lines.last()?);
        let open = self.lexer.literal_start(first).filter(|&open| !first[..open].trim().is_empty())?;
        let close = if first[open..].starts_with('(') { last.rfind(')') } else { last.rfind([']', '}']) }?;
        (lines.len() > 1 || open < close).then_some((open, close))
    }

    /// Drops the code around a pasted literal.
    fn drop_assignment(self, lines: &mut [&'a str], notes: &mut Vec<Message>) -> bool {
        let Some((open, close)) = self.assignment(lines) else { return false };
        notes.push(
            format!("skipped the code around the brackets: {}", quoted(lines[0][..open].trim())).into(),
        );
        let last = lines.len() - 1;
        lines[last] = &lines[last][..=close];
        lines[0] = &lines[0][open..];
        true
    }

    /// Whether a last line is prose that holds no row, no end of a literal and no setting.
    fn is_closing_remark(self, last: &str, rest: &[&str]) -> bool {
        let lexer = self.lexer;
        let Some(&above) = rest.last().filter(|_| last.contains(char::is_alphabetic)) else { return false };
        let width = lexer.cells(above).count();
        let is_words = lexer.is_prose(last) || !last.is_ascii() && lexer.cells(last).count() != width;
        let has_row = lexer
            .words(last)
            .any(|word| width > 1 && lexer.cells(word).count() == width && self.could_be_row(word));
        let has_fields = lexer.delimiter(&[above]).is_some_and(|delimiter| {
            let cells = split(last, delimiter).filter(|field| lexer.cells(field).next().is_some());
            cells.count() > 1 && split(last, delimiter).count() == split(above, delimiter).count()
        });
        let starts_as_row = lexer.words(last).next().is_some_and(|word| {
            self.could_be_row(word) || word.starts_with(OPENING) && above.contains(OPENING)
        });
        let closes = last.matches([']', '}']).count() > last.matches(['[', '{']).count();
        let is_setting = lexer.words(last).next().is_some_and(|word| {
            ["goal", "states", "target"].contains(&word.trim_end_matches(':').to_ascii_lowercase().as_str())
        });
        let is_under_title = rest.len() == 1 && lexer.is_prose(above) && !above.contains(OPENING);
        is_words
            && !(has_row || has_fields || starts_as_row || closes || is_setting || is_under_title)
            && self.is_title(last, rest)
    }

    /// A title has a letter and is under half cell marks. A row with slips in it is no title.
    fn is_title(self, first: &str, rest: &[&str]) -> bool {
        if !first.contains(char::is_alphabetic) || self.lexer.has_error_value(first) {
            return false;
        }
        let lexer = self.lexer;
        if lexer.has_words() {
            return lexer.is_prose(first)
                && lexer.cells(first).count() != lexer.cells(rest[rest.len() - 1]).count();
        }
        let marks_of =
            |line| str::chars(line).filter(|&mark| !lexer.separates(mark) && !mark.is_whitespace());
        let mut used: BTreeSet<char> = lexer.symbols.iter().map(char::to_ascii_lowercase).collect();
        if used.is_empty() {
            let rows = rest.iter().rev().take(SAMPLED_ROWS).filter(|row| !self.lexer.is_prose(row));
            used.extend(
                rows.flat_map(|row| marks_of(row).take(SAMPLED_MARKS)).map(|mark| mark.to_ascii_lowercase()),
            );
        }
        if lexer.symbols.is_empty() && (used.contains(&'w') || used.contains(&'b')) {
            used.extend(['w', 'b']);
        }
        let below = rest[rest.len() - 1];
        let as_wide = lexer.cells(first).count() == lexer.cells(below).count();
        let is_mark = |mark: char| {
            let is_state = |digit| as_wide || lexer.symbols.is_empty() && digit < u32::from(lexer.states);
            used.contains(&mark.to_ascii_lowercase())
                || mark == '?'
                || lexer.claims(mark)
                || mark.to_digit(10).is_some_and(is_state)
        };
        let unknown: BTreeSet<char> = marks_of(first).filter(|&mark| !is_mark(mark)).collect();
        let only_off = used.iter().all(|&mark| ".-?".contains(mark) || lexer.claims(mark));
        let is_on_mark = unknown.len() == 1 && lexer.symbols.is_empty() && only_off;
        let is_slip = as_wide && (unknown.len() == 1 || unknown.iter().all(|&mark| "OolI".contains(mark)));
        // A whole row with a label or a remark beside it, or with a word in place of a cell.
        let width = lexer.words(below).take(SAMPLED_MARKS).count();
        let cell_words: Vec<bool> =
            lexer.words(first).take(SAMPLED_MARKS).map(|word| word.chars().all(is_mark)).collect();
        let mostly_cells = 2 * cell_words.iter().filter(|&&is_cell| is_cell).count() > width;
        let has_run = cell_words.split(|is_cell| !is_cell).any(|run| run.len() >= width);
        let holds_row = width > 2 && (has_run || mostly_cells && cell_words.len() <= width + 1);
        let marks = marks_of(first).filter(|&mark| is_mark(mark)).count();
        2 * marks < marks_of(first).count() && !is_on_mark && !is_slip && !holds_row
    }

    /// Cuts some of the lines into rows, at least one.
    pub(crate) fn rows(self, lines: &[&'a str]) -> Result<Vec<&'a str>> {
        let whole = self.source.span(lines[0], lines[lines.len() - 1]);
        let is_literal =
            whole.trim_start().starts_with(|mark| OPENING.contains(&mark) && !self.lexer.claims(mark))
                && whole.contains(CLOSING);
        let rows = match lines {
            _ if is_literal => self.literal(whole)?,
            [line] => self.one_line(line)?,
            _ => lines.to_vec(),
        };
        if rows.is_empty() {
            self.source.refuse(whole, "there are no cells here; give at least one")
        } else {
            Ok(rows)
        }
    }

    pub(crate) fn ends_row(self, mark: char) -> bool {
        matches!(mark, '/' | '|' | ';') && !self.lexer.claims(mark)
    }

    /// Whether the mark cuts the line into rows. Between single cells it is just a separator.
    pub(crate) fn separates_rows(self, line: &str, mark: char) -> bool {
        let is_row =
            |row: &&str| self.lexer.cells(row).filter(|cell| !matches!(*cell, "[" | "]")).nth(1).is_some();
        self.ends_row(mark) && line.split(mark).filter(is_row).nth(1).is_some()
    }

    /// Whether a `/` that ends rows stands inside the line.
    pub(crate) fn is_slashed(self, line: &str) -> bool {
        line.trim().trim_matches('/').contains('/') && self.ends_row('/')
    }

    fn one_line(self, line: &'a str) -> Result<Vec<&'a str>> {
        let rows = self.filled(line.split(|mark| self.ends_row(mark)))?;
        let [row] = rows[..] else { return Ok(rows) };
        let is_packed = |word| self.lexer.cells(word).nth(1).is_some() && !word.starts_with("-1");
        if self.lexer.words(row).any(is_packed) { within_limit(self.lexer.words(row)) } else { Ok(rows) }
    }

    /// The innermost brackets hold the rows. Within a single pair, `;` and line ends do that work.
    fn literal(self, text: &'a str) -> Result<Vec<&'a str>> {
        let (mut open, mut rows, mut after) = (Vec::new(), Vec::new(), 0);
        let is_nested = text.trim_start()[1..].trim_start().starts_with(OPENING);
        for (at, bracket) in text.match_indices(|mark| OPENING.contains(&mark) || CLOSING.contains(&mark)) {
            let between = &text[after..at];
            if bracket.starts_with(OPENING) {
                self.check_bare(between)?;
                let has_rows =
                    |inner: &&str| inner.trim().contains(['\n', '\r']) || self.separates_rows(inner, ';');
                let is_another = open.is_empty() && after > 0 && !self.lexer.has_layers;
                if is_another && (is_nested || rows.last().is_some_and(has_rows)) {
                    return self.source.refuse(bracket, second_board());
                }
                open.push(bracket);
            } else {
                let Some(opening) = open.pop() else {
                    return self.source.refuse(bracket, "this bracket closes nothing; remove it");
                };
                if offset(text, opening) + 1 == after {
                    rows.push(between)
                } else {
                    self.check_bare(between)?
                }
            }
            if open.len() > 2 + usize::from(self.lexer.has_layers) {
                return self.source.refuse(
                    bracket,
                    message!(
                        "brackets nest too deep; write rows like [[0,1],[1,0]], read a list of boards with ",
                        Setting::ReadBatch,
                        ", or give layers x rows x columns with ",
                        Setting::Size
                    ),
                );
            }
            check_rows(rows.len())?;
            after = at + 1;
        }
        if let Some(bracket) = open.pop() {
            return self.source.refuse(bracket, "this bracket is never closed; close it");
        }
        self.check_bare(&text[after..])?;
        let breaks = |rows: &[&str]| self.source.span(rows[0], rows[1]).contains(['\n', '\r']);
        match rows[..] {
            [inner] if !is_nested && inner.trim().contains(['\n', '\r']) => {
                self.filled(inner.split(['\n', '\r', ';']))
            }
            [inner] if !is_nested => self.one_line(inner),
            _ if !is_nested && rows.windows(2).any(breaks) && !rows.windows(2).all(breaks) => {
                self.source.refuse(rows[0], "brackets must hold whole rows; remove those around cells")
            }
            _ => Ok(rows),
        }
    }

    fn check_bare(self, between: &str) -> Result<()> {
        match self.lexer.words(between).find(|word| !word.trim().is_empty()) {
            Some(word) => self
                .source
                .refuse(word, format!("{} is outside the rows' brackets; move or remove it", quoted(word))),
            None => Ok(()),
        }
    }
}

fn within_limit<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
    let rows: Vec<_> = rows.take(limits::MAX_TEXT_ROWS + 1).collect();
    check_rows(rows.len()).map(|()| rows)
}

pub(crate) fn check_rows(rows: usize) -> Result<()> {
    if rows > limits::MAX_TEXT_ROWS {
        return Err(Error::limit(format!(
            "the text has over {} rows, the limit; use PBM",
            limits::MAX_TEXT_ROWS
        )));
    }
    Ok(())
}
