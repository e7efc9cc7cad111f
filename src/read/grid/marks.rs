//! Turns cells into states, guessing only where everyone means the same by a mark.

use std::collections::BTreeMap;

use super::lexer::Empty;
use super::names::no_state;
use super::rows::Page;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use crate::puzzle::Pattern;
use crate::read::source::quoted;

/// A board's cells in reading order.
pub(crate) struct Cells {
    pub(crate) states: Pattern,
    pub(crate) holes: Vec<usize>,
    /// The places of `?`.
    pub(crate) ignored: Vec<usize>,
    /// The marks for off and on, where they were guessed.
    pub(crate) guessed: Option<[char; 2]>,
}

/// Far more different marks than a board has. It bounds the work on text that is no board.
const MAX_COUNTED_MARKS: usize = 1000;

/// How often each mark occurs, and where first.
type MarkCounts<'a> = BTreeMap<char, (usize, &'a str)>;

impl<'a> Page<'a> {
    /// The cells of these rows, each padded to `width` with blanks, which also stand for empty fields.
    pub(crate) fn cells(self, rows: &[&'a str], width: usize, notes: &mut Vec<Message>) -> Result<Cells> {
        if let Some(names) = &self.lexer.names {
            return self.states(rows, width, Pattern::from_values, |cell| names.find(cell))?.or_else(
                |stray| {
                    let fix =
                        if names.are_long { "correct it, with gaps between all cells" } else { "correct it" };
                    self.source.refuse(stray, format!("{}; {fix}", no_state(stray, &names.states)))
                },
            );
        }
        let is_digits = |cell: &str| cell.as_bytes()[0].is_ascii_digit();
        let stray = match self.states(rows, width, Pattern::from, |cell| match cell.as_bytes() {
            &[digit @ b'0'..=b'9'] if self.lexer.symbols.is_empty() => {
                Some(digit - b'0').filter(|&state| state < self.lexer.states)
            }
            _ => self.lexer.small_state(cell),
        })? {
            Ok(cells) => return Ok(cells),
            Err(stray) => stray,
        };
        if !self.lexer.symbols.is_empty() {
            let symbols = quoted(&self.lexer.symbols.iter().collect::<String>());
            return self.source.refuse(
                stray,
                message!(
                    quoted(stray),
                    " is not among {symbols}; correct it, or change ",
                    Setting::Symbols,
                    any_light(stray)
                ),
            );
        }
        let counts = self.count_marks(rows);
        if counts.values().all(|&(_, first)| is_digits(first)) {
            let last = self.lexer.states - 1;
            let fix = if stray.len() > 1 { "separate the cells" } else { "correct it" };
            let fault = format!("{} is no state, as they run from 0 to {last}", quoted(stray));
            return self.source.refuse(stray, message!("{fault}; {fix}, or ", Setting::States.raise()));
        }
        let [off, on] = self.guess(&counts).map_or_else(|| self.unclear(&counts), Ok)?;
        let state = |cell: &str| [off, on].iter().position(|mark| first_of(cell).eq_ignore_ascii_case(mark));
        let one_mark =
            |cell: &str| state(cell).filter(|_| cell.chars().count() == 1).map(|state| state as u8);
        let cells = self.states(rows, width, Pattern::from, one_mark)?.or_else(|_| self.unclear(&counts))?;
        notes.push(message!(
            "read {off:?} as off (0) and {on:?} as on (1); ",
            Setting::Symbols,
            " says otherwise"
        ));
        Ok(Cells { guessed: Some([off, on]), ..cells })
    }

    /// The cells, or the first that is neither a state, a hole nor `?`.
    fn states<T: TryFrom<i64> + Default + Copy>(
        self,
        rows: &[&'a str],
        width: usize,
        pattern: fn(Vec<T>) -> Pattern,
        state: impl Fn(&str) -> Option<T>,
    ) -> Result<Result<Cells, &'a str>> {
        let (mut states, mut holes, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
        let off = T::try_from(self.lexer.off()).unwrap_or_default();
        let digit_hole = self.lexer.hole.filter(char::is_ascii_digit);
        for row in rows {
            let end = states.len() + width;
            let mut marks = self.lexer.cells(row);
            while let Some(cell) = marks.next().or_else(|| (states.len() < end).then_some(" ")) {
                let is_hole = |hole: char| cell.strip_prefix(hole) == Some("");
                let empty = self.lexer.empty.filter(|_| cell == " " && !self.lexer.is_drawn());
                let state = match empty {
                    Some(Empty::State(state)) => T::try_from(state).ok(),
                    _ => state(cell).filter(|_| !digit_hole.is_some_and(is_hole)),
                };
                if state.is_none() {
                    match cell {
                        _ if empty == Some(Empty::Ignored) => ignored.push(states.len()),
                        _ if empty.is_some() || self.lexer.hole.is_some_and(is_hole) => {
                            holes.push(states.len())
                        }
                        "?" => ignored.push(states.len()),
                        _ => return Ok(Err(cell)),
                    }
                    if states.len() >= limits::MAX_GRID_CELLS {
                        let most = limits::MAX_GRID_CELLS;
                        return Err(Error::limit(format!(
                            "a board with holes or ? may have at most {most} cells"
                        )));
                    }
                }
                states.push(state.unwrap_or(off));
            }
        }
        Ok(Ok(Cells { states: pattern(states), holes, ignored, guessed: None }))
    }

    fn count_marks(self, rows: &[&'a str]) -> MarkCounts<'a> {
        let mut counts = MarkCounts::new();
        for cell in rows.iter().flat_map(|row| self.lexer.cells(row)) {
            let mark = first_of(cell);
            if mark != '?' && Some(mark) != self.lexer.hole && counts.len() < MAX_COUNTED_MARKS {
                counts.entry(mark).or_insert((0, cell)).0 += 1;
            }
        }
        counts
    }

    /// The marks for off and on.
    fn guess(self, counts: &MarkCounts) -> Option<[char; 2]> {
        let marks: Vec<char> = counts.keys().copied().collect();
        if marks.iter().all(|&mark| "wWbB".contains(mark)) {
            let pair = if marks.iter().all(char::is_ascii_uppercase) { ['W', 'B'] } else { ['w', 'b'] };
            return Some(pair).filter(|pair| !pair.iter().any(|&mark| self.lexer.claims(mark)));
        }
        let is_off = |mark| mark == '.' || mark == '-';
        let is_on = |mark: char| {
            let other_state = self.lexer.states > 2 && ('2'..='9').contains(&mark);
            !".-0wW\u{fffd}".contains(mark) && !mark.is_control() && !other_state
        };
        match marks[..] {
            [off] if is_off(off) => Some([off, if self.lexer.claims('#') { '*' } else { '#' }]),
            [on] if is_on(on) && self.lexer.empty == Some(Empty::State(0)) => Some(['.', on]),
            [off, on] | [on, off] if is_off(off) && is_on(on) => Some([off, on]),
            _ => None,
        }
    }

    /// Asks for symbols, or blames the rarest mark where the others make sense without it.
    fn unclear<T>(self, counts: &MarkCounts) -> Result<T> {
        let is_digit = |mark: &char| mark.is_ascii_digit();
        let digits: usize = counts.iter().filter(|(mark, _)| is_digit(mark)).map(|(_, seen)| seen.0).sum();
        let mostly_digits = 2 * digits >= counts.values().map(|seen| seen.0).sum();
        let suspects = counts
            .iter()
            .min_by_key(|(mark, seen)| (mostly_digits && is_digit(mark), seen.0, seen.1.as_ptr()));
        let cell = suspects.map_or(self.source.text, |(_, seen)| seen.1);
        let marks: Vec<char> = counts.keys().copied().collect();
        let message = match marks[..] {
            [mark] => {
                message!("{mark:?} could be off or on; give both marks, off first, with ", Setting::Symbols)
            }
            [a, b] if !mostly_digits => {
                let [forth, back] =
                    [[a, b], [b, a]].map(|pair| Setting::Symbols.set_to(String::from_iter(pair)));
                message!("either of {a:?} and {b:?} could be off; put it first: ", forth, " or ", back)
            }
            _ => message!(
                quoted(cell),
                " is no known mark here; correct it, or give each state's mark with ",
                Setting::Symbols,
                ", or a hole's with ",
                Setting::Hole
            ),
        };
        // Only among digits does such a mark look like anything but a state.
        let any = marks.iter().map(|mark| any_light(&mark.to_string())).max().filter(|_| digits > 0);
        self.source.refuse(cell, message.then(any.unwrap_or_default()))
    }
}

/// The remedy for a mark that people write for "any state".
fn any_light(mark: &str) -> &'static str {
    if matches!(mark, "x" | "X" | "*" | "-") {
        "; a light that may end in any state is written ?"
    } else {
        ""
    }
}

fn first_of(cell: &str) -> char {
    cell.chars().next().unwrap_or(' ')
}
