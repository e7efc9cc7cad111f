//! Finds a grid's rows among titles, table rules, brackets and row ends.

use std::collections::BTreeSet;

use super::lexer::Lexer;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use crate::read::source::{Source, offset, quoted};

/// A title is told from a row by a sample of the text, so that a giant board is not read twice.
const SAMPLED_ROWS: usize = 64;
const SAMPLED_MARKS: usize = 4096;
const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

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
    /// The lines that hold cells, at least one.
    pub(crate) fn lines(self, notes: &mut Vec<Message>) -> Result<Vec<&'a str>> {
        let mut lines =
            if self.lexer.is_drawn() { self.drawn_lines(notes)? } else { self.filled(self.source.lines())? };
        if lines.len() > 1 {
            self.drop_table_rules(&mut lines, notes);
        }
        if !self.drop_assignment(&mut lines, notes) && lines.len() > 1 && self.is_title(lines[0], &lines[1..])
        {
            let title = lines.remove(0);
            notes.push(
                format!("skipped line {} as a title: {}", self.source.line_of(title), quoted(title.trim()))
                    .into(),
            );
        }
        if lines.is_empty() {
            return Err(Error::input("the input has no cells; give a board, like 010/111/010"));
        }
        Ok(lines)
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

    /// Drops `|---|---|` and `+---+---+`, unless they can be rows of `-` between bars.
    fn drop_table_rules(self, lines: &mut Vec<&'a str>, notes: &mut Vec<Message>) {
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
            return;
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
        lines.retain(|line| !is_rule(line));
    }

    /// Drops the `board = ` or `array(` of a pasted literal, which must not pass for a title.
    fn drop_assignment(self, lines: &mut [&'a str], notes: &mut Vec<Message>) -> bool {
        let Some(&first) = lines.first().filter(|_| !self.lexer.claims('[')) else { return false };
        let start = first.find('=').map_or(0, |at| at + 1);
        let Some(open) = first[start..].find(['[', '{']).map(|at| start + at) else { return false };
        let (code, last) = (first[..open].trim(), lines.len() - 1);
        let Some(close) = lines[last].rfind([']', '}']) else { return false };
        if !code.ends_with(['=', '(']) || !code.starts_with(char::is_alphabetic) || last == 0 && close < open
        {
            return false;
        }
        notes.push(format!("skipped the code around the brackets: {}", quoted(code)).into());
        lines[last] = &lines[last][..=close];
        lines[0] = &lines[0][open..];
        true
    }

    /// A title has a letter and is under half cell marks. A row with slips in it is no title.
    fn is_title(self, first: &str, rest: &[&str]) -> bool {
        if !first.contains(char::is_alphabetic) {
            return false;
        }
        let lexer = self.lexer;
        let marks_of =
            |line| str::chars(line).filter(|&mark| !lexer.separates(mark) && !mark.is_whitespace());
        let mut used: BTreeSet<char> = lexer.symbols.iter().map(char::to_ascii_lowercase).collect();
        if used.is_empty() {
            let rows = rest.iter().rev().take(SAMPLED_ROWS).filter(|row| !self.is_prose(row));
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

    /// Whether a line has more different letters than a row could.
    pub(crate) fn is_prose(self, line: &str) -> bool {
        let letters =
            line.chars().take(SAMPLED_MARKS).filter(|&mark| mark.is_alphabetic() && !self.lexer.claims(mark));
        letters.map(|letter| letter.to_ascii_lowercase()).collect::<BTreeSet<_>>().len() > 2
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
                if open.is_empty() && after > 0 && (is_nested || rows.last().is_some_and(has_rows)) {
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
            if open.len() > 2 {
                return self.source.refuse(bracket, "brackets nest too deep; write rows like [[0,1],[1,0]]");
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
