//! Presses in the order in which they are written: the lines of a list, or the `sequence` of result JSON.

use std::collections::HashMap;
use std::io::BufRead;

use super::draft::cell_at;
use super::input::Input;
use super::json::{Json, wrong};
use super::source::{Source, fold, is_blank, number, quoted};
use super::{puzzle_json, wiring};
use crate::error::{Error, Result};
use crate::escape::printable;
use crate::limits;
use crate::puzzle::play::Run;
use crate::puzzle::{Puzzle, Shape};

/// Reads presses in order, as runs of `(button, times)`, from a list or from result JSON with a `sequence`.
/// `IMPOSSIBLE` gives `None`. Whether the presses can be made is not checked.
///
/// ```
/// let puzzle: fliptile::Puzzle = "110/100".parse()?;
/// let runs = fliptile::read_sequence(&puzzle, "2 1\n1 1 x-2\n".as_bytes())?;
/// assert_eq!(runs, Some(vec![(3, 1), (0, -2)]));
/// # Ok::<(), fliptile::Error>(())
/// ```
pub fn read_sequence(puzzle: &Puzzle, input: impl BufRead) -> Result<Option<Vec<(usize, i64)>>> {
    let (shape, input) = (puzzle.shape(), Input::new(input)?);
    if input.is_pbm() && shape.board().is_some() {
        return Err(no_order());
    }
    let text = input.text(&mut Vec::new())?;
    let (source, mut runs) = (Source::new(&text).unfenced(), Vec::new());
    let listed = each_run(shape, source, |run| {
        runs.push(run);
        Ok(())
    });
    if source.text.trim().eq_ignore_ascii_case("impossible") {
        return Ok(listed.ok().and(crate::verify::replay_sequence(puzzle, &runs)).map(|_| runs));
    }
    match listed {
        Ok(()) => Ok(Some(runs)),
        Err(_) if puzzle_json::detect(source.text) => of_json(shape, &puzzle_json::parse_versioned(source)?),
        Err(_) if super::presses::grid(shape, source).is_ok() => Err(no_order()),
        Err(error) => Err(error),
    }
}

fn no_order() -> Error {
    Error::input(
        "these presses have no order, and here the order matters; list them a line each, in the order of play",
    )
}

fn of_json(shape: &Shape, json: &Json) -> Result<Option<Vec<Run>>> {
    if json.get("status").and_then(Json::text) == Some("impossible") {
        return Ok(None);
    }
    let bad = || wrong("\"sequence\"", "a list of [BUTTON, TIMES], with a button's name or its [ROW, COL]");
    let buttons = Buttons::of(shape);
    let run = |run: &Json| {
        let Some([button, times]) = run.list() else { return Err(bad()) };
        let place = || -> Option<Vec<_>> {
            button.list()?.iter().map(|at| Some(at.number::<usize>()?.to_string())).collect()
        };
        let name = button.text().map(String::from).or_else(|| place().map(|at| at.join(" ")));
        Ok((buttons.find(&name.ok_or_else(bad)?)?, times.number().ok_or_else(bad)?))
    };
    let runs = json.get("sequence").ok_or_else(no_order)?.list().ok_or_else(bad)?;
    runs.iter().map(run).collect::<Result<_>>().map(Some)
}

/// Visits the run on each line of a list. An error gets the line's place.
pub(super) fn each_run(
    shape: &Shape,
    source: Source,
    mut visit: impl FnMut(Run) -> Result<()>,
) -> Result<()> {
    let buttons = Buttons::of(shape);
    let is_name = |name: &str| buttons.names.contains_key(name);
    for line in source.lines().filter(|line| !is_blank(line)) {
        let named = [line, line.trim()].into_iter().find(|&name| is_name(name));
        let (name, times) = named.map_or_else(|| split_times(line), |name| (name, 1));
        let name = if is_name(name) { name } else { name.trim() };
        let name = wiring::unquoted(name).filter(|_| !is_name(name)).unwrap_or(name);
        buttons
            .find(name)
            .and_then(|button| visit((button, times)))
            .map_err(|error| source.place(name, error))?;
    }
    Ok(())
}

/// Finds a button by its name in a wiring, or by its place on a grid.
struct Buttons<'a> {
    shape: &'a Shape,
    names: HashMap<String, usize>,
}

impl<'a> Buttons<'a> {
    fn of(shape: &'a Shape) -> Self {
        let buttons = || shape.as_wiring().into_iter().flat_map(|wiring| wiring.buttons.iter().zip(0..));
        // A list spells unsafe characters out, and its margins mean nothing. A true name outranks those forms.
        let mut names: HashMap<String, usize> =
            buttons().map(|(name, at)| (printable(name).trim().into(), at)).collect();
        names.extend(buttons().map(|(name, at)| (printable(name).into(), at)));
        names.extend(buttons().map(|(name, at)| (name.clone(), at)));
        Self { shape, names }
    }

    fn find(&self, name: &str) -> Result<usize> {
        let Some(grid) = self.shape.as_grid() else {
            let unknown =
                || Error::input(format!("there is no button {}; give one name a line", quoted(name)));
            return self.names.get(name).copied().ok_or_else(unknown);
        };
        match (grid.layer_rows, place_of(name).as_deref()) {
            (None, Some(&[row, col])) => cell_at(self.shape, row, col),
            (Some(rows), Some(&[layer, row, col])) => {
                let (layers, cols) = (grid.rows / rows, grid.cols);
                if [(layer, layers), (row, rows), (col, cols)].iter().any(|&(at, last)| at == 0 || at > last)
                {
                    return Err(Error::input(format!(
                        "there is no cell {layer},{row},{col}; they run from 1,1,1 to {layers},{rows},{cols}"
                    )));
                }
                Ok(((layer - 1) * rows + row - 1) * cols + col - 1)
            }
            (None, _) => Err(Error::input("a press is ROW COL, from 1, then xN to repeat it")),
            (Some(_), _) => Err(Error::input("a press is LAYER ROW COL, from 1, then xN to repeat it")),
        }
    }
}

/// A line's button and the `N` of its ` xN`. An `N` past the limit stays just past it.
pub(super) fn split_times(line: &str) -> (&str, i64) {
    let times = |(name, last): (_, &str)| {
        let last = last.strip_prefix(['x', 'X', '×'])?;
        let (sign, digits) = last.strip_prefix(['-', '−']).map_or((1, last), |digits| (-1, digits));
        number(digits)?;
        Some((name, sign * digits.parse().unwrap_or(u64::MAX).min(limits::MAX_COUNT + 1) as i64))
    };
    line.trim_end().rsplit_once(char::is_whitespace).and_then(times).unwrap_or((line, 1))
}

/// The numbers of `2 3`, `2,3` or `(1, 2, 3)`.
pub(super) fn place_of(name: &str) -> Option<Vec<usize>> {
    let name: String = name.chars().take(64).filter_map(fold).collect();
    let name = name.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&name);
    if name.contains(',') {
        name.split(',').map(|part| number(part.trim())).collect()
    } else {
        name.split_whitespace().map(number).collect()
    }
}
