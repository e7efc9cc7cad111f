//! The lines of a wiring: how to know one, and how to cut it into items.

use std::collections::HashSet;

use crate::error::Error;
use crate::read::source::{Source, fold};

/// Whether the text has a button's line. A lone arrow in the first of several lines may be a title's.
pub(crate) fn detect(source: Source) -> bool {
    if !source.text.contains('>') && !source.text.contains('=') && source.text.is_ascii() {
        return false;
    }
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty());
    let Some(first) = lines.next() else { return false };
    let is_remark = |line: &str| line.starts_with('#') && (!line.contains('.') || has_word(line));
    let mut rest = lines.filter(|line| !is_remark(line)).peekable();
    let is_start =
        |line: &str| keyword(line).is_some_and(|(word, list)| word == "start" && list.contains('='));
    if is_button(first) {
        return rest.peek().is_none() || rest.any(|line| arrow(line).is_some() || has_word(line));
    }
    is_start(first) || rest.any(|line| is_button(line) || is_start(line))
}

/// For a text that is no grid: an error, if it is a wiring but for its arrows.
pub(crate) fn near_miss(source: Source) -> Option<Error> {
    let is_joined = |line: &str| {
        let sides = line.split_once("=>").or_else(|| line.split_once(':'));
        sides.is_some_and(|(name, list)| {
            name.contains(char::is_alphabetic) && list.contains(char::is_alphabetic)
        })
    };
    let first = statements(source).find(|line| keyword(line).is_none())?;
    let error = Error::input("this is no grid; if it is a wiring, write each button like B1 -> P1 P2");
    statements(source)
        .all(|line| keyword(line).is_some() || is_joined(line))
        .then(|| source.place(first, error))
}

fn has_word(line: &str) -> bool {
    line.split(|mark: char| !mark.is_alphabetic()).any(|word| word.chars().collect::<HashSet<_>>().len() > 2)
}

pub(crate) fn is_button(line: &str) -> bool {
    arrow(line).is_some_and(|(name, _)| {
        name.contains(|mark: char| !mark.is_whitespace() && mark != '-' && mark != '>')
    })
}

pub(super) fn arrow(line: &str) -> Option<(&str, &str)> {
    [" -->", "->", "→", "－＞"].into_iter().find_map(|arrow| line.split_once(arrow))
}

pub(super) fn keyword(line: &str) -> Option<(&'static str, &str)> {
    let (word, rest) =
        line.split_at(line.find(|mark: char| !mark.is_ascii_alphabetic()).unwrap_or(line.len()));
    let keyword =
        ["states", "start", "goal"].into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))?;
    let parts = |mark| is_separator(mark) || matches!(fold(mark), Some(':' | '='));
    (rest.is_empty() || rest.starts_with(parts)).then(|| (keyword, rest.trim_matches(parts)))
}

pub(super) fn is_separator(mark: char) -> bool {
    fold(mark).is_none_or(|mark| mark.is_whitespace() || mark == ',' || mark == ';')
}

/// Each line without its comment and margins, unless nothing is left.
pub(super) fn statements<'a>(source: Source<'a>) -> impl Iterator<Item = &'a str> {
    let bare = |line: &'a str| line.split('#').next().unwrap_or(line).trim_matches(is_separator);
    source.lines().map(bare).filter(|line| !line.is_empty())
}

/// The `NAME` or `NAME<joint>VALUE` items of a list. Blanks may stand around the joint.
pub(super) fn items<'a>(
    mut list: &'a str,
    joints: &'a [char],
) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
    let is_joint = move |mark| fold(mark).is_some_and(|mark| joints.contains(&mark));
    let word = move |text: &'a str| {
        text.split_at(text.find(|mark| is_separator(mark) || is_joint(mark)).unwrap_or(text.len()))
    };
    std::iter::from_fn(move || {
        list = Some(list.trim_start_matches(is_separator)).filter(|list| !list.is_empty())?;
        let (name, rest) = word(list);
        let value = rest.trim_start().strip_prefix(is_joint).map(|value| word(value.trim_start()));
        list = value.map_or(rest, |value| value.1);
        Some((name, value.map(|value| value.0)))
    })
}

pub(super) fn folded(text: &str) -> String {
    text.chars().filter_map(fold).collect()
}
