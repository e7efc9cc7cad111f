//! States that an option names, by number or by symbol.

use super::grid::Empty;
use super::source::{number, quoted};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::Goal;

/// The goal that a user typed. Where a digit is both a state's number and a symbol, it is the number.
pub(super) fn goal(text: &str, symbols: &[char], notes: &mut Vec<Message>) -> Result<Goal> {
    let Some(state) = symbols.iter().position(|&symbol| text.strip_prefix(symbol) == Some("")) else {
        return text.parse();
    };
    let Some(numbered) = number(text).filter(|&numbered| numbered < symbols.len()) else {
        return Ok(Goal::State(state as u8));
    };
    if numbered != state {
        let mark = symbols[numbered];
        notes.push(message!(
            "took the goal {text} as a state's number, from 0, which is the mark {mark:?}; for the mark '{text}', give ",
            Setting::Goal.set_to(state),
            ", or name the states with ",
            Setting::States.set_to(as_states(symbols))
        ));
    }
    Ok(Goal::State(numbered as u8))
}

/// What a user says that empty fields stand for. A field holds a mark, so a symbol outranks a number.
pub(super) fn empty(text: &str, symbols: &[char], hole: Option<char>) -> Result<Empty> {
    let is_text = |mark: char| text.strip_prefix(mark) == Some("");
    if let Some(state) = symbols.iter().position(|&symbol| is_text(symbol)) {
        return Ok(Empty::State(state as u8));
    }
    match text.parse() {
        _ if text.eq_ignore_ascii_case("hole") || is_text(hole.unwrap_or('_')) => Ok(Empty::Hole),
        _ if text == "?" => Ok(Empty::Ignored),
        Ok(Goal::State(state)) => Ok(Empty::State(state)),
        _ => Err(Error::input(message!(
            quoted(text),
            " for ",
            Setting::Empty,
            " is no state; use a state's number or symbol, ? or hole"
        ))),
    }
}

/// The symbols as named states: `1..3`, or `3,1,2`.
fn as_states(symbols: &[char]) -> String {
    let counts_up = symbols.windows(2).all(|pair| u32::from(pair[0]) + 1 == u32::from(pair[1]));
    if counts_up && symbols.iter().all(char::is_ascii_digit) {
        format!("{}..{}", symbols[0], symbols[symbols.len() - 1])
    } else {
        symbols.iter().map(char::to_string).collect::<Vec<_>>().join(",")
    }
}
