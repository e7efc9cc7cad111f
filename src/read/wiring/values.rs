//! The states that `start` and `goal` give. They are kept as typed until the lights' states are known.

use std::collections::HashMap;

use super::lines::{Item, folded, items};
use super::quotes::unquoted;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::puzzle::{Goal, Pattern, Shape, States};
use crate::read::draft::Aim;
use crate::read::source::{Source, number, quoted};

/// The remedy for an unknown state in a wiring's own text.
pub(super) const FIX_IN_WIRING: &str = "correct it or the wiring's `states` line";

/// The values of `NAME=STATE` lists, by light.
#[derive(Default)]
pub(super) struct Values<'a>(HashMap<usize, &'a str>);

impl<'a> Values<'a> {
    pub(super) fn add(
        &mut self,
        source: Source,
        list: &'a str,
        mut light: impl FnMut(Item<'a>) -> Result<usize>,
    ) -> Result<()> {
        for item @ Item { name, value, .. } in items(list, &['=']) {
            let Some(value) = value else {
                let fix = "write NAME=STATE, like P1=2, with a name of several words in double quotes";
                return source.refuse(name, format!("{} has no state; {fix}", quoted(name)));
            };
            if self.0.insert(light(item)?, value).is_some() {
                return source.refuse(name, format!("{} is given twice; keep one", quoted(name)));
            }
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn has(&self, light: usize) -> bool {
        self.0.contains_key(&light)
    }

    /// Each light's state, which is off if it is left out, and the lights that have `?`. `fix` is the
    /// remedy for an unknown state.
    pub(super) fn resolve(&self, source: Source, shape: &Shape, fix: &str) -> Result<(Pattern, Vec<usize>)> {
        let (mut values, mut open) = (Vec::new(), Vec::new());
        for light in 0..shape.light_slots() {
            let states = shape.states_of(light);
            values.push(match self.0.get(&light) {
                Some(value) if folded(value) == "?" => {
                    open.push(light);
                    states.off()
                }
                Some(value) => state_of(source, value, &states, shape.has_walls(), fix)?,
                None => states.off(),
            });
        }
        Ok((Pattern::from_values(values), open))
    }

    pub(super) fn aim(&self, source: Source, shape: &Shape) -> Result<Aim> {
        self.resolve(source, shape, FIX_IN_WIRING).map(|(states, open)| (Goal::Target(states), open))
    }
}

/// A goal of one word. A state's name outranks `off` and `on`.
pub(super) fn goal_of(source: Source, word: &str, shape: &Shape) -> Result<Goal> {
    let (bare, first) = (folded(word), shape.states_of(0));
    if bare.eq_ignore_ascii_case("same") {
        if shape.common_states().is_none() {
            return source
                .refuse(word, "lights with different states cannot all end the same; give each one's goal");
        }
        return Ok(Goal::Same);
    }
    if first.is_from_zero() && !is_number(&bare) && bare.parse::<Goal>().is_err() {
        let forms = "use off, on, same, a state, or a list like P1=1 P2=?";
        return source.refuse(word, format!("{} is no goal; {forms}", quoted(word)));
    }
    // `001` is a state for each of three lights, not 1 for all.
    let is_run = bare.starts_with('0') && bare.len() == shape.light_slots() && number(&bare) > Some(0);
    if is_run && first.plain_count().is_some_and(|count| count <= 10) {
        return source
            .refuse(word, format!("{} is not one state; write a list like P1=0 P2=1", quoted(word)));
    }
    let own = |light| state_of(source, word, &shape.states_of(light), shape.has_walls(), FIX_IN_WIRING);
    Ok(shape.goal_of((0..shape.light_slots()).map(own).collect::<Result<_>>()?))
}

/// A state by its name. Among states that are numbered from 0 and wrap, a negative one counts back from 0.
pub(super) fn state_of(source: Source, value: &str, states: &States, walls: bool, fix: &str) -> Result<i64> {
    let bare = folded(unquoted(value).unwrap_or(value));
    let counted_back = || {
        let count = states.count().filter(|_| states.is_from_zero() && !walls && bare.starts_with('-'))?;
        Some(bare.parse::<i64>().ok()?.rem_euclid(count.into()))
    };
    let by_word = || match bare.to_ascii_lowercase().as_str() {
        "off" => Some(states.off()),
        "on" => Some(states.on()),
        _ => None,
    };
    let state = states.find(value).or_else(|| states.find(&bare)).or_else(by_word).or_else(counted_back);
    state.ok_or_else(|| source.place(value, no_state(value, states, fix)))
}

fn is_number(word: &str) -> bool {
    number(word.strip_prefix(['-', '+']).unwrap_or(word)).is_some()
}

/// A state that is too high may well mean that `states` is wrong.
fn no_state(value: &str, states: &States, fix: &str) -> Error {
    let shown = quoted(value);
    match states.count() {
        None if is_number(&folded(value)) => Error::limit(format!(
            "{shown} is too large; the limit for a counter is {} either way",
            limits::MAX_COUNT
        )),
        None => Error::input(format!("{shown} is no state of a counter; write a whole number")),
        Some(count) if states.is_from_zero() => Error::input(message!(
            format!("{shown} is no state, as they run from 0 to {}; {fix}, or ", count - 1),
            Setting::States.raise()
        )),
        Some(_) => {
            Error::input(format!("{shown} is none of the states {}; {fix}", quoted(&states.to_string())))
        }
    }
}
