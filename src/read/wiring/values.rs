//! The states that `start` and `goal` give. They are kept as typed until the number of states is known.

use std::collections::HashMap;

use super::lines::{Item, folded, items};
use crate::error::Result;
use crate::message::{Setting, message};
use crate::puzzle::{Goal, Shape};
use crate::read::draft::Aim;
use crate::read::source::{Source, quoted};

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

    /// Each light's state, and the lights that have `?`.
    pub(super) fn resolve(&self, source: Source, shape: &Shape) -> Result<(Vec<u8>, Vec<usize>)> {
        let (mut states, mut open) = (vec![0; shape.light_slots()], Vec::new());
        for (light, state) in states.iter_mut().enumerate() {
            let Some(value) = self.0.get(&light) else { continue };
            match folded(value).as_str() {
                "?" => open.push(light),
                _ => *state = state_of(source, value, shape.states())?,
            }
        }
        Ok((states, open))
    }

    pub(super) fn aim(&self, source: Source, shape: &Shape) -> Result<Aim> {
        self.resolve(source, shape).map(|(states, open)| (Goal::Target(states.into()), open))
    }
}

/// Whether the word is a goal for some number of states.
pub(super) fn is_goal(word: &str) -> bool {
    negative(word).is_some() || folded(word).parse::<Goal>().is_ok()
}

/// A goal of one word.
pub(super) fn goal_of(source: Source, word: &str, states: u8) -> Result<Goal> {
    if folded(word).eq_ignore_ascii_case("same") {
        return Ok(Goal::Same);
    }
    state_of(source, word, states).map(Goal::State)
}

fn negative(value: &str) -> Option<i64> {
    Some(folded(value)).filter(|value| value.starts_with('-'))?.parse().ok()
}

/// A negative state counts back from 0. One that is too high more likely means that `states` is wrong.
fn state_of(source: Source, value: &str, states: u8) -> Result<u8> {
    if let Some(state) = negative(value) {
        return Ok(state.rem_euclid(states.into()) as u8);
    }
    match folded(value).parse() {
        Ok(Goal::State(state)) if state < states => Ok(state),
        _ => source.refuse(
            value,
            message!(
                format!("{} is no state, as they run from 0 to {}; ", quoted(value), states - 1),
                "correct it or the wiring's `states` line, or ",
                Setting::States.raise()
            ),
        ),
    }
}
