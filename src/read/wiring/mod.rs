//! Wirings: lines that open with a keyword, and a line `BUTTON -> LIGHT LIGHT*STEP` for each button.
//!
//! `lines` cuts the text up and `parts` gathers what each line says, with the help of `lights`, `states`,
//! `values`, `mechanics` and `sightings`. `slips` and `warnings` then look for what the writer may not have
//! meant. A new kind of line needs a word in `lines::KEYWORDS` and an arm in `Parts::add_setting`.

mod detect;
mod lights;
mod lines;
mod mechanics;
mod parts;
mod quotes;
mod sightings;
mod slips;
mod states;
mod values;
mod warnings;

use std::collections::HashMap;

pub(super) use detect::{detect, is_button, near_miss};
use lines::{keyword, statements};
use parts::Parts;
pub(super) use quotes::unquoted;
use values::Values;
pub(super) use warnings::{lights_as_read, unreached};

use super::ReadOptions;
use super::draft::{Aim, Draft, Layout};
use super::source::{Source, quoted};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Message;
use crate::puzzle::{Goal, Pattern, Shape, States};

/// Reads a wiring whose states, and goal, an option may have replaced.
pub(super) fn read(
    source: Source,
    options: &ReadOptions,
    states: Option<States>,
    skips_goal: bool,
    notes: &mut Vec<Message>,
) -> Result<Draft> {
    let mut parts = Parts::read(source)?;
    let states = states.map_or_else(|| parts.states.of_each(parts.lights.names.len()), |given| vec![given]);
    parts.wire_sightings(source, &states, options.walls)?;
    let has_undeclared_lights = !parts.lights.are_declared();
    if has_undeclared_lights {
        notes.extend(slips::find(source, &parts)?);
    }
    notes.extend(warnings::of_text(source, &parts));

    let shape = parts.shape(source, states)?.with_walls(options.walls || parts.mechanics.has_walls())?;
    notes.extend(unreached(&shape));
    let (start, ignored) = parts.start.resolve(source, &shape, values::FIX_IN_WIRING)?;
    let aim = match parts.goal {
        _ if skips_goal => (Goal::State(0), Vec::new()),
        Some(word) => (values::goal_of(source, word, &shape)?, Vec::new()),
        None if parts.target.is_empty() => (shape.all_off(), Vec::new()),
        None => parts.target.aim(source, &shape)?,
    };
    Ok(Draft { ignored, aim, has_undeclared_lights, ..Draft::new(Layout::Built(shape), start) })
}

/// Reads a file of `NAME=STATE` items for a wiring that is already known.
pub(super) fn read_goal(source: Source, shape: &Shape) -> Result<Aim> {
    read_states(source, shape).map(|(states, open)| (Goal::Target(states), open))
}

/// The states that such a text gives, and the lights that have `?`.
pub(super) fn read_states(source: Source, shape: &Shape) -> Result<(Pattern, Vec<usize>)> {
    let numbers: HashMap<_, _> =
        (0..shape.light_slots()).map(|light| (shape.light_name(light), light)).collect();
    let mut target = Values::default();
    for line in statements(source) {
        let list = keyword(line)
            .filter(|found| found.0 == "goal" && found.1.contains('='))
            .map_or(line, |found| found.1);
        target.add(source, list, |item| match numbers.get(item.name) {
            Some(&light) => Ok(light),
            None => {
                let fault = format!("the puzzle has no light {}; correct the name", quoted(item.name));
                source.refuse(item.name, fault)
            }
        })?;
    }
    target.resolve(source, shape, "correct it")
}

/// The names on a line, without their quotes, up to any comment.
pub(super) fn names(line: &str) -> impl Iterator<Item = &str> {
    lines::items(lines::before_comment(line).unwrap_or(line), &[]).map(|item| item.name)
}

/// Whether a name that [`names`] found on this line stands in quotes.
pub(super) fn is_quoted(line: &str, name: &str) -> bool {
    lines::items(line, &[]).any(|item| item.is_quoted && item.name == name)
}

pub(crate) fn check_names(count: usize) -> Result<()> {
    if count > limits::MAX_WIRING_LIGHTS {
        return Err(Error::limit(format!(
            "a wiring may have at most {} lights, and as many buttons",
            limits::MAX_WIRING_LIGHTS
        )));
    }
    Ok(())
}

pub(crate) fn check_links(count: usize) -> Result<()> {
    if count > limits::MAX_TEXT_ITEMS {
        return Err(Error::limit(format!(
            "the buttons list over {} lights in all, the limit",
            limits::MAX_TEXT_ITEMS
        )));
    }
    Ok(())
}
