//! Presses as `solve` writes them: a grid, a list, result JSON or a picture.

use std::collections::HashMap;
use std::io::BufRead;

use super::draft::{cell_at, size_of};
use super::grid::Lexer;
use super::input::Input;
use super::source::{Source, fold, is_blank, number, quoted};
use super::{target, wiring};
use crate::error::{Error, Result};
use crate::escape::printable;
use crate::limits;
use crate::puzzle::{Pattern, Puzzle, Rule, Shape};
use crate::read::puzzle_json;

/// Reads presses for a puzzle as a grid, a list, result JSON or a PBM picture, or `None` for `IMPOSSIBLE`.
///
/// Empty input is a list of no presses. Where lines could be a list of `ROW COL` or a narrow grid,
/// they are a list only if that solves the puzzle, and the grid does not in fewer presses. Whether the
/// presses are right is not checked.
///
/// ```
/// let puzzle: fliptile::Puzzle = "110/100".parse()?;
/// let presses = fliptile::read_presses(&puzzle, "1 1\n".as_bytes())?;
/// assert_eq!(presses, Some(vec![1, 0, 0, 0, 0, 0].into()));
/// assert_eq!(fliptile::read_presses(&puzzle, "IMPOSSIBLE\n".as_bytes())?, None);
/// # Ok::<(), fliptile::Error>(())
/// ```
pub fn read_presses(puzzle: &Puzzle, input: impl BufRead) -> Result<Option<Pattern>> {
    let mut input = Input::new(input)?;
    let shape = puzzle.shape();
    // A wiring's list may open with a button named P1.
    if input.is_pbm() && size_of(shape).is_some() {
        return target::picture(&mut input, shape, &mut Vec::new()).map(Some);
    }
    of_text(puzzle, Source::new(&input.text(&mut Vec::new())?).unfenced())
}

fn of_text(puzzle: &Puzzle, source: Source) -> Result<Option<Pattern>> {
    let shape = puzzle.shape();
    if is_blank(source.text) {
        return Ok(Some(Pattern::uniform(shape.button_slots(), 0)));
    }
    let as_list = list(shape, source);
    let count = |presses: &Pattern| crate::verify::replay(puzzle, presses);
    if source.text.trim().eq_ignore_ascii_case("impossible") {
        return Ok(as_list.ok().filter(|listed| count(listed).is_some()));
    }
    if as_list.is_err() && puzzle_json::detect(source.text) {
        return puzzle_json::read_presses(source, shape);
    }
    let lines = || source.lines().filter(|line| !is_blank(line));
    match (as_list, grid(shape, source)) {
        (Ok(listed), Ok(drawn)) => {
            let is_list = count(&listed).is_some_and(|own| count(&drawn).is_none_or(|other| own <= other));
            Ok(Some(if is_list { listed } else { drawn }))
        }
        (Ok(presses), _) | (_, Ok(presses)) => Ok(Some(presses)),
        (Err(of_list), Err(of_grid)) => {
            let is_narrow =
                size_of(shape).is_some_and(|size| size.cols() <= 2 && size.rows() == lines().count());
            let is_listed = lines().next().is_some_and(|line| cell_of(split_times(line).0.trim()).is_some());
            Err(if size_of(shape).is_none() || is_listed && !is_narrow { of_list } else { of_grid })
        }
    }
}

fn grid(shape: &Shape, source: Source) -> Result<Pattern> {
    // Counts that are too high are read, lest the error ask for more states.
    let (lexer, notes) = (Lexer::digits(if shape.states() > 10 { u8::MAX } else { 10 }), &mut Vec::new());
    let cells = match size_of(shape).filter(|_| shape.rule() != Some(&Rule::Hex)) {
        Some(size) => lexer.board(source, Some(size), notes)?.1,
        None => lexer.run(source, shape.button_slots(), "button", notes)?,
    };
    if let Some(button) = cells.states.iter().position(|&count| count >= shape.states()) {
        let (name, count) = (shape.button_name(button), cells.states[button]);
        return Err(Error::input(format!("{name:?} is pressed {count} times, but {}", cancel(shape))));
    }
    let real_holes = cells.holes.iter().filter(|&&cell| shape.can_press(cell));
    match real_holes.chain(&cells.ignored).next() {
        Some(&cell) => {
            Err(Error::input(format!("{:?} has no count of presses; write one", shape.button_name(cell))))
        }
        None => Ok(cells.states.into()),
    }
}

fn list(shape: &Shape, source: Source) -> Result<Pattern> {
    let buttons = || shape.as_wiring().into_iter().flat_map(|wiring| wiring.buttons.iter().zip(0..));
    // A list spells unsafe characters out, and its margins mean nothing. A true name outranks those forms.
    let mut names: HashMap<String, usize> =
        buttons().map(|(name, at)| (printable(name).trim().into(), at)).collect();
    names.extend(buttons().map(|(name, at)| (printable(name).into(), at)));
    names.extend(buttons().map(|(name, at)| (name.clone(), at)));
    let mut counts = HashMap::new();
    for line in source.lines().filter(|line| !is_blank(line)) {
        let named = [line, line.trim()].into_iter().find(|&name| names.contains_key(name));
        let (name, times) = named.map_or_else(|| split_times(line), |name| (name, 1));
        let name = if names.contains_key(name) { name } else { name.trim() };
        let name = wiring::unquoted(name).filter(|_| !names.contains_key(name)).unwrap_or(name);
        let button = match (names.get(name), cell_of(name)) {
            (Some(&button), _) => button,
            (None, Some((row, col))) if names.is_empty() => {
                cell_at(shape, row, col).map_err(|error| source.place(name, error))?
            }
            _ if names.is_empty() => {
                return source.refuse(name, "a press is ROW COL, from 1, then xN to repeat it");
            }
            _ => {
                return source
                    .refuse(name, format!("there is no button {}; give one name a line", quoted(name)));
            }
        };
        let count: &mut usize = counts.entry(button).or_default();
        *count = count.saturating_add(times);
        if *count >= shape.states().into() {
            return source.refuse(name, cancel(shape));
        }
    }
    // A list is short, so only it could make a giant board take a byte a cell.
    if shape.button_slots() > limits::MAX_LISTED_CELLS {
        let most = limits::MAX_LISTED_CELLS;
        return Err(Error::limit(format!(
            "the limit for a list of presses is a board of {most} cells; use PBM"
        )));
    }
    let mut presses = vec![0; shape.button_slots()];
    for (button, count) in counts {
        presses[button] = count as u8;
    }
    Ok(presses.into())
}

fn cancel(shape: &Shape) -> String {
    format!("{} presses of one button cancel; leave those out", shape.states())
}

/// A line's button and the `N` of its ` xN`.
fn split_times(line: &str) -> (&str, usize) {
    let times = |(name, last): (_, &str)| Some((name, number(last.strip_prefix(['x', 'X', '×'])?)?));
    line.trim_end().rsplit_once(char::is_whitespace).and_then(times).unwrap_or((line, 1))
}

fn cell_of(name: &str) -> Option<(usize, usize)> {
    let name: String = name.chars().take(64).filter_map(fold).collect();
    let name = name.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&name);
    let (row, col) = name.split_once(',').or_else(|| name.split_once(char::is_whitespace))?;
    Some((number(row.trim())?, number(col.trim())?))
}
