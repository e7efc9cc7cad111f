//! The JSON result, written by hand so that a giant one streams.

use std::io::{self, Write};

use super::Out;
use super::rows::{each_row, write_row};
use crate::answer::Answer;
use crate::escape::is_unsafe;
use crate::puzzle::{Pattern, Puzzle, Shape};

/// The version of results and of shard files.
pub(crate) const VERSION: u64 = 1;

pub(super) fn write(out: &mut Out, puzzle: &Puzzle, answer: &Answer) -> io::Result<()> {
    write!(out, r#"{{"version":{VERSION},"#)?;
    write_keys(out, puzzle, answer)?;
    out.write_all(b"}\n")
}

/// The keys after `version`, which a shard file has too.
pub(crate) fn write_keys(out: &mut Out, puzzle: &Puzzle, answer: &Answer) -> io::Result<()> {
    let Answer { status, pattern, count, lower_bound, solutions } = answer;
    let shape = puzzle.shape();
    write!(out, r#""status":"{status}","#)?;
    if let Some(reason) = answer.reason(puzzle) {
        write!(out, r#""solutions":"{solutions}","reason":"#)?;
        write_string(out, &reason)?;
        out.write_all(br#","certificate":"#)?;
        write_lights(out, shape, pattern)
    } else {
        write!(out, r#""count":{count},"lower_bound":{lower_bound},"solutions":"{solutions}","presses":"#)?;
        write_presses(out, shape, pattern)
    }
}

pub(super) fn write_lights(out: &mut Out, shape: &Shape, pattern: &Pattern) -> io::Result<()> {
    write_pattern(out, shape, pattern, shape.as_named().map(|wiring| &wiring.lights[..]))
}

pub(super) fn write_presses(out: &mut Out, shape: &Shape, pattern: &Pattern) -> io::Result<()> {
    write_pattern(out, shape, pattern, shape.as_named().map(|wiring| &wiring.buttons[..]))
}

pub(super) fn write_list<T>(
    out: &mut Out,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Out, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (at, item) in items.into_iter().enumerate() {
        out.write_all(if at == 0 { b"" } else { b"," })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}

/// An object if there are names, else an array of rows.
fn write_pattern(
    out: &mut Out,
    shape: &Shape,
    pattern: &Pattern,
    names: Option<&[String]>,
) -> io::Result<()> {
    let Some(names) = names else {
        each_row(shape, pattern, |first, row| {
            out.write_all(if first == 0 { b"[[" } else { b"],[" })?;
            write_row(out, shape, (first, row), b',', "null")
        })?;
        return out.write_all(b"]]");
    };
    for (at, (name, number)) in names.iter().zip(pattern.iter()).enumerate() {
        out.write_all(if at == 0 { b"{" } else { b"," })?;
        write_string(out, name)?;
        write!(out, ":{number}")?;
    }
    out.write_all(b"}")
}

/// Escapes more than JSON asks for: all that a terminal would act on.
pub(super) fn write_string(out: &mut Out, text: &str) -> io::Result<()> {
    out.write_all(b"\"")?;
    let mut written = 0;
    for (at, mark) in text.char_indices().filter(|&(_, mark)| matches!(mark, '"' | '\\') || is_unsafe(mark)) {
        write!(out, "{}\\u{:04x}", &text[written..at], u32::from(mark))?;
        written = at + mark.len_utf8();
    }
    out.write_all(&text.as_bytes()[written..])?;
    out.write_all(b"\"")
}
