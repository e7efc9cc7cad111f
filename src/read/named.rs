//! States that an option names, by number or by symbol.

use super::source::number;
use crate::error::Result;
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

/// The symbols as named states: `1..3`, or `3,1,2`.
fn as_states(symbols: &[char]) -> String {
    let counts_up = symbols.windows(2).all(|pair| u32::from(pair[0]) + 1 == u32::from(pair[1]));
    if counts_up && symbols.iter().all(char::is_ascii_digit) {
        format!("{}..{}", symbols[0], symbols[symbols.len() - 1])
    } else {
        symbols.iter().map(char::to_string).collect::<Vec<_>>().join(",")
    }
}
