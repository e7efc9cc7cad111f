//! How to tell a wiring from a grid.

use std::collections::HashSet;

use super::lines::{ARROWS, keyword, sighting, statements};
use crate::error::Error;
use crate::read::source::Source;

/// Whether the text has a button's line. A lone arrow in the first of several lines may be a title's.
pub(crate) fn detect(source: Source) -> bool {
    if !source.text.contains('>') && !source.text.contains('=') && source.text.is_ascii() {
        return false;
    }
    if has_sightings(source) {
        return true;
    }
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty());
    let Some(first) = lines.next() else { return false };
    let is_remark = |line: &str| line.starts_with('#') && (!line.contains('.') || has_word(line));
    let mut rest = lines.filter(|line| !is_remark(line)).peekable();
    let is_start =
        |line: &str| keyword(line).is_some_and(|(word, list)| word == "start" && list.contains('='));
    if is_button(first) {
        return rest.peek().is_none() || rest.any(|line| any_arrow(line).is_some() || has_word(line));
    }
    is_start(first) || rest.any(|line| is_button(line) || is_start(line))
}

/// Whether buttons are given as they were seen. A grid's title or closing remark may look like one such line.
fn has_sightings(source: Source) -> bool {
    let declares = |line| keyword(line).is_some_and(|(word, _)| word == "lights") && !is_sighting(line);
    let is_known = |line: &&str| is_sighting(line) || keyword(line).is_some();
    statements(source).any(declares)
        && statements(source).any(is_sighting)
        && 2 * statements(source).filter(is_known).count() > statements(source).count()
}

fn is_sighting(line: &str) -> bool {
    sighting(line).is_some()
}

/// For a text that is no grid: an error, if it is a wiring but for its arrows or its `lights` line.
pub(crate) fn near_miss(source: Source) -> Option<Error> {
    let is_joined = |line: &str| {
        let sides = line.split_once("=>").or_else(|| line.split_once(':'));
        sides.is_some_and(|(name, list)| {
            name.contains(char::is_alphabetic) && list.contains(char::is_alphabetic)
        })
    };
    let first = statements(source).find(|line| keyword(line).is_none())?;
    let fix = if is_sighting(first) {
        "add a line like lights a b c"
    } else {
        "write each button like B1 -> P1 P2"
    };
    let error = Error::input(format!("this is no grid; if it is a wiring, {fix}"));
    statements(source)
        .all(|line| keyword(line).is_some() || is_joined(line) || is_sighting(line))
        .then(|| source.place(first, error))
}

fn has_word(line: &str) -> bool {
    line.split(|mark: char| !mark.is_alphabetic()).any(|word| word.chars().collect::<HashSet<_>>().len() > 2)
}

pub(crate) fn is_button(line: &str) -> bool {
    any_arrow(line).is_some_and(|(name, _)| {
        name.contains(|mark: char| !mark.is_whitespace() && mark != '-' && mark != '>')
    })
}

/// Cuts a line at an arrow, even one in quotes.
fn any_arrow(line: &str) -> Option<(&str, &str)> {
    ARROWS.into_iter().find_map(|arrow| line.split_once(arrow))
}
