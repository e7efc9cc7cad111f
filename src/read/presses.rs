//! Presses as `solve` writes them: a grid, a list, result JSON or a picture.

use std::collections::HashMap;
use std::io::BufRead;

use super::draft::size_of;
use super::grid::Lexer;
use super::input::Input;
use super::json::{Json, wrong};
use super::runs::{each_run, place_of, split_times};
use super::source::{Source, fold, is_blank, quoted};
use super::target;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Pattern, Puzzle, Rule, Shape};
use crate::read::puzzle_json;

/// Reads presses for a puzzle as a grid, a list, result JSON or a PBM picture, or `None` for `IMPOSSIBLE`.
///
/// Empty input is a list of no presses. Where lines could be a list of `ROW COL` or a narrow grid,
/// they are a list only if that solves the puzzle, and the grid does not in fewer presses. Whether the
/// presses are right is not checked. Where their order matters, use [`read_sequence`](crate::read_sequence).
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
        if shape.has_classic_presses() && shape.layers().is_none() {
            return puzzle_json::read_presses(source, shape);
        }
        return of_json(shape, &puzzle_json::parse_versioned(source)?);
    }
    let lines = || source.lines().filter(|line| !is_blank(line));
    match (as_list, grid(shape, source)) {
        (Ok(listed), Ok(drawn)) => {
            let is_list = count(&listed).is_some_and(|own| count(&drawn).is_none_or(|other| own <= other));
            Ok(Some(if is_list { listed } else { drawn }))
        }
        (Ok(presses), _) | (_, Ok(presses)) => Ok(Some(presses)),
        (Err(of_list), Err(of_grid)) => {
            let axes = if shape.layers().is_some() { 3 } else { 2 };
            let is_narrow = shape.board().is_some_and(|(rows, cols)| cols <= axes && rows == lines().count());
            let place = lines().next().and_then(|line| place_of(split_times(line).0.trim()));
            let is_listed = place.is_some_and(|place| place.len() == axes);
            Err(if size_of(shape).is_none() || is_listed && !is_narrow { of_list } else { of_grid })
        }
    }
}

pub(super) fn grid(shape: &Shape, source: Source) -> Result<Pattern> {
    if !shape.has_classic_presses()
        && let Some(counts) = spaced_counts(shape, source)
    {
        return Ok(Pattern::from_values(counts));
    }
    // Counts that are too high are read, lest the error ask for more states.
    let (lexer, notes) = (Lexer::digits(if shape.states() > 10 { u8::MAX } else { 10 }), &mut Vec::new());
    let cells = match size_of(shape).filter(|_| shape.rule() != Some(&Rule::Hex)) {
        Some(size) => lexer.board(source, Some(size), notes)?.1,
        None => lexer.run(source, shape.button_slots(), "button", notes)?,
    };
    let cancelling = cells.states.iter().position(|count| count >= shape.states());
    if let Some(button) = cancelling.filter(|_| shape.has_classic_presses()) {
        let (name, count) = (shape.button_name(button), cells.states.to_vec()[button]);
        return Err(Error::input(format!("{name:?} is pressed {count} times, but {}", cancel(shape))));
    }
    let real_holes = cells.holes.iter().filter(|&&cell| shape.can_press(cell));
    match real_holes.chain(&cells.ignored).next() {
        Some(&cell) => {
            Err(Error::input(format!("{:?} has no count of presses; write one", shape.button_name(cell))))
        }
        None => Ok(cells.states),
    }
}

/// A grid of counts of any sign and size, with blanks or commas between them.
fn spaced_counts(shape: &Shape, source: Source) -> Option<Vec<i64>> {
    let (mut counts, mut row_ends) = (Vec::new(), Vec::new());
    for line in source.lines().filter(|line| !is_blank(line)) {
        let line: String = line.chars().filter_map(fold).collect();
        for word in line.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            let is_hole = word == "_" && !shape.can_press(counts.len());
            counts.push(if is_hole { 0 } else { word.parse().ok()? });
        }
        row_ends.push(counts.len());
    }
    let has_rows = row_ends.len() == 1 || shape.rows().map(|row| row.end).eq(row_ends);
    (has_rows && counts.len() == shape.button_slots()).then_some(counts)
}

/// Result JSON whose counts have any sign and size, by name or in rows, which may stand in layers.
fn of_json(shape: &Shape, json: &Json) -> Result<Option<Pattern>> {
    if json.get("status").and_then(Json::text) == Some("impossible") {
        return Ok(None);
    }
    let bad = || wrong("\"presses\"", "a whole number for each button, by name or in the board's rows");
    let mut counts = Vec::new();
    match (json.get("presses").ok_or_else(bad)?, shape.as_wiring()) {
        (Json::Object(pairs), Some(wiring)) => {
            let mut unused: HashMap<&str, usize> =
                wiring.buttons.iter().map(String::as_str).zip(0..).collect();
            counts.resize(shape.button_slots(), 0);
            for (name, count) in pairs {
                let stray = || format!("{} is no button, or is given twice; correct the name", quoted(name));
                let button = unused.remove(&**name).ok_or_else(|| Error::input(stray()))?;
                counts[button] = count.number().ok_or_else(bad)?;
            }
        }
        (presses, _) => {
            let rows = innermost_lists(presses);
            if shape.as_named().is_none()
                && !shape.rows().map(|row| row.len()).eq(rows.iter().map(|row| row.len()))
            {
                return Err(bad());
            }
            for count in rows.into_iter().flatten() {
                let is_hole = matches!(count, Json::Null) && !shape.can_press(counts.len());
                counts.push(if is_hole { 0 } else { count.number().ok_or_else(bad)? });
            }
        }
    }
    (counts.len() == shape.button_slots()).then(|| Some(Pattern::from_values(counts))).ok_or_else(bad)
}

fn innermost_lists(json: &Json) -> Vec<&[Json]> {
    let items = json.list().unwrap_or_default();
    if items.iter().all(|item| item.list().is_some()) {
        items.iter().flat_map(innermost_lists).collect()
    } else {
        vec![items]
    }
}

fn list(shape: &Shape, source: Source) -> Result<Pattern> {
    let mut counts = HashMap::new();
    each_run(shape, source, |(button, times)| {
        let count: &mut i64 = counts.entry(button).or_default();
        if count.signum() * times.signum() < 0 {
            return Err(Error::input("a press and a turn back of one button cancel; leave those out"));
        }
        *count = count.saturating_add(times);
        if shape.has_classic_presses() && *count < 0 {
            return Err(Error::input("this puzzle's buttons do not turn back; count the presses forwards"));
        }
        if shape.has_classic_presses() && *count >= shape.states().into() {
            return Err(Error::input(cancel(shape)));
        }
        Ok(())
    })?;
    // A list is short, so only it could make a giant board take a byte a cell.
    if shape.button_slots() > limits::MAX_LISTED_CELLS {
        let most = limits::MAX_LISTED_CELLS;
        return Err(Error::limit(format!(
            "the limit for a list of presses is a board of {most} cells; use PBM"
        )));
    }
    if !shape.has_classic_presses() {
        let count = |button| counts.get(&button).copied().unwrap_or(0);
        return Ok(Pattern::from_values((0..shape.button_slots()).map(count).collect()));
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
