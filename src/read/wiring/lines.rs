//! Cuts a wiring into lines, and a line into its items.

use super::quotes::{split_outside, split_quoted, unquoted};
use crate::read::source::{Source, fold};

pub(super) const ARROWS: [&str; 4] = [" -->", "->", "→", "－＞"];
/// The words that open a line without an arrow.
pub(super) const KEYWORDS: [&str; 9] =
    ["states", "lights", "start", "goal", "both-ways", "cost", "at-most", "walls", "lit-only"];

/// A button's name and its list.
pub(super) fn arrow(line: &str) -> Option<(&str, &str)> {
    ARROWS.into_iter().find_map(|arrow| split_outside(line, arrow))
}

/// A button's name, and the lights before and after one press of it.
pub(super) fn sighting(line: &str) -> Option<(&str, &str, &str)> {
    let (left, after) = ["=>", "⇒", "＝＞"].into_iter().find_map(|arrow| split_outside(line, arrow))?;
    let (name, before) = [":", "："].into_iter().find_map(|colon| split_outside(left, colon))?;
    // In `start: a=>`, the state is named `>`.
    let is_setting = keyword(line).is_some() && !left.ends_with(char::is_whitespace);
    (!is_setting).then_some((name, before, after))
}

/// A line's keyword and what follows it.
pub(super) fn keyword(line: &str) -> Option<(&'static str, &str)> {
    let (word, rest) = line
        .split_at(line.find(|mark: char| !mark.is_ascii_alphabetic() && mark != '-').unwrap_or(line.len()));
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))?;
    let parts = |mark| is_separator(mark) || matches!(fold(mark), Some(':' | '='));
    (rest.is_empty() || rest.starts_with(parts)).then(|| (keyword, rest.trim_matches(parts)))
}

pub(super) fn is_separator(mark: char) -> bool {
    fold(mark).is_none_or(|mark| mark.is_whitespace() || mark == ',' || mark == ';')
}

/// What stands before a line's comment, if it has one.
pub(super) fn before_comment(line: &str) -> Option<&str> {
    split_outside(line, "#").map(|(code, _)| code)
}

/// Each line without its comment and margins, unless nothing is left.
pub(super) fn statements<'a>(source: Source<'a>) -> impl Iterator<Item = &'a str> {
    let bare = |line: &'a str| before_comment(line).unwrap_or(line).trim_matches(is_separator);
    // A spreadsheet puts quotes around a whole line that holds a comma.
    let unwrapped = move |line| unquoted(line).map_or(line, bare);
    source.lines().map(bare).map(unwrapped).filter(|line| !line.is_empty())
}

/// `NAME` or `NAME<joint>VALUE`.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) name: &'a str,
    pub(super) is_quoted: bool,
    pub(super) value: Option<&'a str>,
    /// The separators before it.
    pub(super) gap: &'a str,
}

/// The lights of a button, each with its step if it has one.
pub(super) fn steps(list: &str) -> impl Iterator<Item = Item<'_>> {
    items(list, &['*', '×'])
}

/// The items of a list. Blanks may stand around the joint.
pub(super) fn items<'a>(mut list: &'a str, joints: &'a [char]) -> impl Iterator<Item = Item<'a>> {
    let is_joint = move |mark| fold(mark).is_some_and(|mark| joints.contains(&mark));
    let ends_word = move |mark| is_separator(mark) || is_joint(mark);
    let word = move |text: &'a str| text.split_at(text.find(ends_word).unwrap_or(text.len()));
    std::iter::from_fn(move || {
        let (gap, text) = list.split_at(list.find(|mark| !is_separator(mark))?);
        let quoted = split_quoted(text).filter(|(_, rest)| rest.is_empty() || rest.starts_with(ends_word));
        let (name, rest) = quoted.unwrap_or_else(|| word(text));
        let value = rest.trim_start().strip_prefix(is_joint).map(|value| word(value.trim_start()));
        list = value.map_or(rest, |value| value.1);
        Some(Item { name, is_quoted: quoted.is_some(), value: value.map(|value| value.0), gap })
    })
}

pub(super) fn folded(text: &str) -> String {
    text.chars().filter_map(fold).collect()
}
