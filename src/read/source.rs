//! Text that knows where it came from. Readers pass slices of it around, and only an error pays
//! for finding a slice's line and column.

use crate::error::{Error, Result};
use crate::message::Message;

/// Enough to find the place, while the message still fits a line or two.
const MAX_QUOTED_CHARS: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) text: &'a str,
    /// The number of its first line in the whole input.
    pub(crate) first_line: usize,
}

impl<'a> Source<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, first_line: 1 }
    }

    /// What stands within a Markdown code fence, if the text is one.
    pub(crate) fn unfenced(self) -> Self {
        let fenced = self.text.trim().strip_prefix("```").and_then(|text| text.strip_suffix("```"));
        match fenced
            .and_then(|text| text.split_once('\n'))
            .filter(|parts| parts.0.trim().chars().all(char::is_alphabetic))
        {
            Some((_, text)) => Self { text, first_line: self.line_of(text) },
            None => self,
        }
    }

    /// Lines ended by LF, CR or CRLF.
    pub(crate) fn lines(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
    }

    /// The text from the start of one slice to the end of another.
    pub(crate) fn span(self, first: &str, last: &str) -> &'a str {
        &self.text[offset(self.text, first)..offset(self.text, last) + last.len()]
    }

    pub(crate) fn line_of(self, part: &str) -> usize {
        let before = &self.text[..offset(self.text, part)];
        self.first_line + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
    }

    /// Gives an error the place at which `part` starts.
    pub(crate) fn place(self, part: &str, error: Error) -> Error {
        let before = self.text[..offset(self.text, part)].chars().rev();
        error.at(self.line_of(part), 1 + before.take_while(|mark| !matches!(mark, '\n' | '\r')).count())
    }

    pub(crate) fn refuse<T>(self, part: &str, message: impl Into<Message>) -> Result<T> {
        Err(self.place(part, Error::input(message)))
    }
}

/// Where in `whole` its slice `part` starts.
pub(crate) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr()).min(whole.len())
}

/// A user's text for a message: in quotes, escaped and cut short.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Digits alone, as a number. One too large to hold is the largest, which every limit refuses.
pub(crate) fn number(word: &str) -> Option<usize> {
    let digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| word.parse().unwrap_or(usize::MAX))
}

/// The ASCII twin of a wide or fancy character, or `None` for one that cannot be seen.
pub(crate) fn fold(mark: char) -> Option<char> {
    match mark {
        '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(mark) - 0xfee0),
        '\u{2212}' => Some('-'),
        '\u{3001}' => Some(','),
        _ if !mark.is_ascii() && mark.is_whitespace() => Some(' '),
        _ => Some(mark),
    }
}

/// Whether a line shows nothing.
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().filter_map(fold).all(char::is_whitespace)
}
