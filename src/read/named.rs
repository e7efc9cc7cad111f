//! States that an option names, by name, number or symbol.

use super::grid::{Empty, no_state};
use super::source::{number, quoted};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::{Goal, Pattern, Shape, States};

/// The goal that a user typed. A state's name outranks the words `off`, `on` and `same`.
pub(super) fn goal(text: &str, shape: &Shape, symbols: &[char], notes: &mut Vec<Message>) -> Result<Goal> {
    let common = shape.common_states();
    if common.as_ref().is_some_and(|states| states.plain_count().is_some()) {
        return numbered_goal(text, symbols, notes);
    }
    let state_in = |states: &States| {
        state(text, states, symbols).ok_or_else(|| {
            Error::input(message!(
                "for ",
                Setting::Goal,
                ", ",
                no_state(text, states),
                "; use off, on, same or a state"
            ))
        })
    };
    match common.as_ref().map(state_in) {
        Some(Ok(state)) => Ok(all_in(state, shape.light_slots())),
        _ if text.eq_ignore_ascii_case("same") => Ok(Goal::Same),
        _ => {
            let target = (0..shape.light_slots()).map(|light| state_in(&shape.states_of(light)));
            Ok(Goal::Target(Pattern::from_values(target.collect::<Result<_>>()?)))
        }
    }
}

/// The goal of so many lights in one state.
pub(super) fn all_in(state: i64, lights: usize) -> Goal {
    u8::try_from(state).map_or_else(|_| Goal::Target(uniform(state, lights)), Goal::State)
}

/// So many lights in one state.
pub(super) fn uniform(state: i64, lights: usize) -> Pattern {
    u8::try_from(state)
        .map_or_else(|_| Pattern::from_values(vec![state; lights]), |state| Pattern::uniform(lights, state))
}

/// The state of a name, a symbol, `off`, or `on`, which is the one after `off`.
fn state(text: &str, states: &States, symbols: &[char]) -> Option<i64> {
    let symbol = || symbols.iter().position(|&symbol| text.strip_prefix(symbol) == Some(""));
    let word = || ["off", "on"].iter().position(|word| text.eq_ignore_ascii_case(word));
    states.find(text).or_else(|| Some(symbol()? as i64)).or_else(|| Some(states.after_off(word()? as u8)))
}

/// Where a digit is both a state's number and a symbol, it is the number.
fn numbered_goal(text: &str, symbols: &[char], notes: &mut Vec<Message>) -> Result<Goal> {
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
pub(super) fn empty(text: &str, states: &States, symbols: &[char], hole: Option<char>) -> Result<Empty> {
    let is_text = |mark: char| text.strip_prefix(mark) == Some("");
    if let Some(state) = symbols.iter().position(|&symbol| is_text(symbol)) {
        return Ok(Empty::State(state as i64));
    }
    match state(text, states, &[]) {
        _ if hole.is_some_and(is_text) => Ok(Empty::Hole),
        Some(state) => Ok(Empty::State(state)),
        _ if text.eq_ignore_ascii_case("hole") || is_text('_') && hole.is_none() => Ok(Empty::Hole),
        _ if text == "?" => Ok(Empty::Ignored),
        _ if number(text).is_some() && states.plain_count().is_some() => Err(Error::input(message!(
            "{text} for ",
            Setting::Empty,
            " is no state; correct it, or ",
            Setting::States.raise()
        ))),
        _ => Err(Error::input(message!(
            quoted(text),
            " for ",
            Setting::Empty,
            " is no state; use a state's name or symbol, ? or hole"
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
