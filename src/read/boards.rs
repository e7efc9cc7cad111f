//! Cuts a block of a batch into the boards that it holds with no blank line between them.

use super::Size;
use super::grid::{CLOSING, OPENING, Page};
use super::source::{counted, number, offset};
use crate::error::Result;

impl<'a> Page<'a> {
    /// The boards of a block, or none if it is not several.
    pub(super) fn boards(self, size: Option<Size>) -> Result<Vec<&'a str>> {
        let lines: Vec<&str> =
            self.source.lines().filter(|line| !line.trim_matches(' ').is_empty()).collect();
        if let Some(open) =
            lines.iter().take(2).find_map(|line| Some(&line[self.lexer.literal_start(line)?..]))
        {
            return Ok(self.listed(&self.source.text[offset(self.source.text, open)..], size));
        }
        let mut starts = self.headers(&lines);
        if let Some(size) = size.filter(|_| starts.is_empty()) {
            starts = self.sized(&lines, size)?;
        }
        if starts.len() < 2 {
            return Ok(Vec::new());
        }
        // A title goes with the board under it.
        for start in &mut starts[1..] {
            *start -= usize::from(self.is_remark(lines[*start - 1]));
        }
        starts[0] = 0;
        starts.push(lines.len());
        Ok(starts.windows(2).map(|pair| self.source.span(lines[pair[0]], lines[pair[1] - 1])).collect())
    }

    /// The number of boards, if that is what the first line of a batch gives.
    pub(super) fn count(self, size: Option<Size>, is_list: bool) -> Option<usize> {
        let mut lines = self.source.lines();
        let first = lines.next()?.trim().trim_end_matches([',', ';']);
        let count = number(first).filter(|_| !first.starts_with('0'))?;
        let (rest, width): (Vec<&str>, _) = (lines.collect(), self.lexer.cells(first).count());
        let is_count = if rest.is_empty() || is_list {
            !self.could_be_row(first) && size.is_none_or(|size| 2 * width < size.cells())
        } else if self.headers(&rest).is_empty() {
            let rows = rest.iter().filter(|line| !self.is_remark(line)).count();
            size.is_some_and(|size| {
                rows == count.saturating_mul(size.rows()) && (width != size.cols() || count > 1)
                    || width != size.cols() && rows % size.rows() == 0
            })
        } else {
            true
        };
        is_count.then_some(count)
    }

    /// Whether the line is words, and no row with a slip in it.
    pub(super) fn is_remark(self, line: &str) -> bool {
        self.lexer.is_prose(line)
            && !self.lexer.has_error_value(line)
            && !self.lexer.words(line).next().is_some_and(|word| self.could_be_row(word))
    }

    /// The lines that are `ROWS COLS`, if the block opens with one.
    fn headers(self, lines: &[&'a str]) -> Vec<usize> {
        let width = |line| self.lexer.cells(line).count();
        let first = usize::from(lines.first().is_some_and(|line| self.is_remark(line)));
        let [header, next, ..] = lines[first..] else { return Vec::new() };
        let is_plain = !self.could_be_row(header) || width(header) != width(next);
        let Some(mut size) = self.size_in(header).filter(|_| is_plain) else { return Vec::new() };
        let (mut starts, mut cells) = (vec![first], 0);
        for (at, line) in lines.iter().enumerate().skip(first + 1) {
            let is_complete = cells >= size.cells() || at - starts[starts.len() - 1] > size.rows();
            // A header that is plainly no row also ends a board that lacks a row.
            let is_header = || is_complete || width(line) != size.cols() && !self.could_be_row(line);
            match self.size_in(line).filter(|_| is_header()) {
                Some(next) => {
                    starts.push(at);
                    (size, cells) = (next, 0);
                }
                None => cells += width(line),
            }
        }
        starts
    }

    /// The first lines of boards of one size. A missing row would shift every board after it, so it is an error for all.
    fn sized(self, lines: &[&'a str], size: Size) -> Result<Vec<usize>> {
        let is_row = |&at: &usize| {
            !self.is_remark(lines[at])
                && (self.lexer.empty.is_some() || self.lexer.cells(lines[at]).next().is_some())
        };
        let rows: Vec<usize> = (0..lines.len()).filter(is_row).collect();
        let fitting = rows.iter().filter(|&&at| self.width_of(lines[at]) == size.cols()).count();
        let is_ruled = lines.iter().any(|line| {
            line.contains(['|', '+']) && line.contains("--") && self.width_of(line) != size.cols()
        });
        if rows.len() < 2 * size.rows().min(usize::MAX / 2) || 2 * fitting < rows.len() || is_ruled {
            return Ok(Vec::new());
        }
        if !rows.len().is_multiple_of(size.rows()) {
            let found = counted(rows.len(), "row");
            return self.source.refuse(
                lines[0],
                format!("the {found} from here make no whole number of {size} boards; put blank lines between the boards to find the odd one"),
            );
        }
        Ok(rows.into_iter().step_by(size.rows()).collect())
    }

    /// The items of a literal, if they are boards rather than rows.
    fn listed(self, text: &'a str, size: Option<Size>) -> Vec<&'a str> {
        let (mut items, mut depth, mut start, mut end) = (Vec::new(), 0, 0, 0);
        let mut quote = None;
        for (at, mark) in text.char_indices().filter(|&(_, mark)| !self.lexer.claims(mark)) {
            let is_quote = depth == 1 && (mark == '"' || mark == '\'') || quote == Some(mark);
            if OPENING.contains(&mark) || is_quote && quote.is_none() {
                depth += 1;
                if depth == 2 {
                    (start, quote) = (at + usize::from(is_quote), is_quote.then_some(mark));
                }
            } else if CLOSING.contains(&mark) || is_quote {
                depth -= 1;
                if depth == 1 {
                    items.push(&text[start..at + usize::from(!is_quote)]);
                    quote = None;
                } else if depth == 0 {
                    end = at + 1;
                    break;
                }
            } else if depth == 1 && !self.lexer.separates(mark) {
                return Vec::new();
            }
        }
        let is_board = |item: &&str| {
            let inner = item.trim_matches(|mark| OPENING.contains(&mark) || CLOSING.contains(&mark));
            let packed_rows = self.lexer.words(inner).filter(|word| self.lexer.cells(word).nth(1).is_some());
            item.matches(OPENING).nth(1).is_some()
                || self.is_slashed(inner) && !self.lexer.has_error_value(inner)
                || packed_rows.count() > 1 && inner.contains(['"', '\''])
                || size.is_some_and(|size| size.rows() > 1 && self.lexer.cells(inner).count() == size.cells())
        };
        let is_whole = end > 0 && !text[end..].contains(OPENING);
        if is_whole && 2 * items.iter().filter(|item| is_board(item)).count() >= items.len() {
            items
        } else {
            Vec::new()
        }
    }
}
