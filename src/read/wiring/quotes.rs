//! Names in double quotes, which may hold blanks and the marks of the syntax.
//!
//! A quote counts only around a whole name. Anywhere else, as in `5"`, it is a letter of the name.

use crate::read::source::fold;

/// Word processors curl the quotes that people type.
pub(super) fn is_quote(mark: char) -> bool {
    matches!(fold(mark), Some('"' | '“' | '”' | '„'))
}

/// The name within the quotes that open the text, and what follows them.
pub(super) fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.strip_prefix(is_quote)?.split_once(is_quote)?;
    let is_whole = !rest.starts_with(|mark: char| mark.is_alphanumeric() || is_quote(mark));
    (is_whole && !name.is_empty() && name.trim() == name).then_some((name, rest))
}

/// What the quotes hold, if they stand around the whole text.
pub(crate) fn unquoted(text: &str) -> Option<&str> {
    split_quoted(text).filter(|(_, rest)| rest.is_empty()).map(|(name, _)| name)
}

/// Cuts a line at the first `mark` that is outside quotes.
pub(super) fn split_outside<'a>(line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    if !line.contains(is_quote) {
        return line.split_once(mark);
    }
    let (mut rest, mut may_open) = (line, true);
    loop {
        if let Some(after) = rest.strip_prefix(mark) {
            return Some((&line[..line.len() - rest.len()], after));
        }
        let next = rest.chars().next()?;
        rest = match split_quoted(rest).filter(|_| may_open) {
            Some((_, after)) => after,
            None => &rest[next.len_utf8()..],
        };
        may_open = !next.is_alphanumeric();
    }
}
