//! Tells whether a table's first row and first column are labels or cells.

use std::collections::BTreeSet;
use std::ops::Range;

use super::rows::Page;
use super::sheet::SAMPLED_ROWS;
use crate::read::Size;
use crate::read::source::number;

/// The words along the top and the left of a table.
pub(super) struct Edges<'a> {
    page: Page<'a>,
    /// The first row, from the corner on.
    head: Vec<&'a str>,
    /// The first column, under the corner.
    side: Vec<&'a str>,
    /// A sample of the other words, which are surely cells.
    inner: BTreeSet<&'a str>,
}

impl<'a> Edges<'a> {
    pub(super) fn new(page: Page<'a>, top: &[&'a str], below: &[Vec<&'a str>], cols: Range<usize>) -> Self {
        // Markdown makes a label bold with `**`.
        let word = |row: &[&'a str], col: usize| {
            row.get(col).map_or("", |field| {
                field.trim_matches(|mark| page.lexer.separates(mark) || mark == '*' && field.contains("**"))
            })
        };
        let sample = below.iter().take(SAMPLED_ROWS);
        Self {
            page,
            side: below.iter().map(|row| word(row, cols.start)).collect(),
            inner: sample
                .flat_map(|row| (cols.start + 1..row.len()).map(move |col| word(row, col)))
                .collect(),
            head: cols.map(|col| word(top, col)).collect(),
        }
    }

    /// Whether the first column is labels. The first row may stand above a rule, or have passed for a title.
    pub(super) fn has_row_labels(&self, is_ruled: bool, is_title: bool) -> bool {
        let (corner, names) = (self.head[0], &self.head[1..]);
        let is_full = !names.is_empty() && !names.contains(&"");
        if is_full && corner.is_empty() {
            // Numbers that could all be cells are labels only in a ruled header, or along both sides.
            let is_no_row = is_ruled || self.are_names(&self.side) || !self.are_cells(names);
            return is_title
                || self.are_names(names)
                || self.are_both_numbered()
                || is_numbered(names) && is_no_row;
        }
        if is_full && !self.is_cell(corner) && self.are_both_numbered() {
            return true;
        }
        let has_header = is_title || is_ruled && (self.is_head_blank() || self.are_names(&self.head));
        let has_words = self.side.iter().any(|word| word.contains(char::is_alphabetic));
        has_header && has_words && self.are_names(&self.side)
    }

    /// Whether the first row would be labels if it stood above a rule.
    pub(super) fn may_be_header(&self) -> bool {
        self.is_head_blank() || is_numbered(&self.head) || self.are_names(&self.head)
    }

    /// Whether the size given counts the first row in, and it can be cells.
    pub(super) fn are_cells_of(&self, size: Option<Size>) -> bool {
        size == Some(Size::new(self.side.len() + 1, self.head.len()))
            && self.are_cells(&self.head)
            && !self.is_head_blank()
    }

    fn is_head_blank(&self) -> bool {
        self.head.iter().all(|word| word.is_empty())
    }

    /// Where empty fields are cells, a small board may look numbered by chance.
    fn are_both_numbered(&self) -> bool {
        let names = &self.head[1..];
        let is_plain = self.page.lexer.empty.is_none() || names.len() > 2 || self.side.len() > 2;
        is_plain && is_numbered(names) && is_numbered(&self.side)
    }

    /// Labels differ from each other, and most are not cells.
    fn are_names(&self, words: &[&str]) -> bool {
        let named: Vec<_> = words.iter().filter(|word| !word.is_empty()).collect();
        let is_distinct = named.iter().collect::<BTreeSet<_>>().len() == named.len();
        let is_lone_mark = matches!(named[..], [word] if word.chars().count() == 1);
        is_distinct
            && !is_lone_mark
            && 2 * named.iter().filter(|word| self.is_cell(word)).count() < named.len()
    }

    fn are_cells(&self, words: &[&str]) -> bool {
        words.iter().all(|word| self.is_cell(word))
    }

    fn is_cell(&self, word: &str) -> bool {
        let is_single = self.page.lexer.cells(word).nth(1).is_none();
        word.is_empty()
            || is_single
                && (self.page.could_be_row(word) || self.inner.contains(word) || ".-_?".contains(word))
    }
}

fn is_numbered(words: &[&str]) -> bool {
    counts(words.iter().copied())
}

/// Whether two or more words count up from 0 or 1.
pub(super) fn counts<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    let Some(first @ (0 | 1)) = words.next().and_then(number) else { return false };
    let mut rest = words.zip(first + 1..).peekable();
    rest.peek().is_some() && rest.all(|(word, expected)| number(word) == Some(expected))
}
