//! Wirings: `states`, `start` and `goal` lines, and a line `BUTTON -> LIGHT LIGHT*STEP` for each button.

mod lines;

use std::collections::{HashMap, HashSet};

use lines::{arrow, folded, is_separator, items, keyword, statements};
pub(super) use lines::{detect, is_button, near_miss};

use super::draft::{Aim, Draft, Layout};
use super::source::{Source, number, quoted};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use crate::puzzle::{Goal, Shape};

/// The lights, numbered as they are first named.
#[derive(Default)]
struct Lights<'a> {
    names: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Lights<'a> {
    fn number(&mut self, source: Source, name: &'a str) -> Result<usize> {
        if name.is_empty() || name.contains(['=', '*']) || arrow(name).is_some() {
            return source
                .refuse(name, format!("{} is no light's name; write NAME, or NAME*STEP", quoted(name)));
        }
        let number = *self.numbers.entry(name).or_insert(self.names.len());
        if number == self.names.len() {
            self.names.push(name);
            check_names(self.names.len())?;
        }
        Ok(number)
    }
}

/// The values of `start` or `goal` lines as typed, by light.
#[derive(Default)]
struct Values<'a>(HashMap<usize, &'a str>);

impl<'a> Values<'a> {
    fn add(
        &mut self,
        source: Source,
        list: &'a str,
        mut light: impl FnMut(&'a str) -> Result<usize>,
    ) -> Result<()> {
        for (name, value) in items(list, &['=']) {
            let Some(value) = value else {
                return source
                    .refuse(name, format!("{} has no state; write NAME=STATE, like P1=2", quoted(name)));
            };
            if self.0.insert(light(name)?, value).is_some() {
                return source.refuse(name, format!("{} is given twice; keep one", quoted(name)));
            }
        }
        Ok(())
    }

    /// Each light's state, and the lights that have `?`.
    fn resolve(&self, source: Source, shape: &Shape) -> Result<(Vec<u8>, Vec<usize>)> {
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
}

fn state_of(source: Source, value: &str, states: u8) -> Result<u8> {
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

#[derive(Default)]
struct Parts<'a> {
    lights: Lights<'a>,
    buttons: Vec<(String, Vec<(usize, i32)>)>,
    button_names: HashSet<&'a str>,
    links: usize,
    states: Option<u8>,
    start: Values<'a>,
    target: Values<'a>,
    /// A goal of one word.
    goal: Option<&'a str>,
}

impl<'a> Parts<'a> {
    fn add_button(&mut self, source: Source, name: &'a str, list: &'a str) -> Result<()> {
        if name.is_empty() || name.contains(['=', ',', ';']) || name.ends_with('<') {
            return source.refuse(name, "one button's name must stand before the arrow, like B1 -> P1 P2");
        }
        if !self.button_names.insert(name) {
            return source.refuse(
                name,
                format!("button {} is repeated; list all its lights on one line", quoted(name)),
            );
        }
        if arrow(list).is_some() {
            return source.refuse(list, "this line has a second arrow; give each button its own line");
        }
        let (mut links, mut listed) = (Vec::new(), HashSet::new());
        for (light_name, step) in items(list, &['*', '×']) {
            let light = self.lights.number(source, light_name)?;
            if !listed.insert(light) {
                let fault = format!("{} is repeated in this button", quoted(light_name));
                return source.refuse(light_name, fault + "; list it once, with its step, like P1*2");
            }
            let parse = |step: &str| {
                let refuse =
                    |_| source.refuse(step, format!("{} is no step; write a whole number", quoted(step)));
                folded(step).parse().or_else(refuse)
            };
            links.push((light, step.map_or(Ok(1), parse)?));
        }
        self.links += links.len();
        self.buttons.push((name.into(), links));
        check_links(self.links).and(check_names(self.buttons.len()))
    }

    fn add_setting(&mut self, source: Source, line: &'a str) -> Result<()> {
        let is_list = |list| folded(list).contains('=');
        match keyword(line) {
            Some(("start", list)) => self.start.add(source, list, |name| self.lights.number(source, name))?,
            Some(("goal", list)) if is_list(list) && self.goal.is_none() => {
                self.target.add(source, list, |name| self.lights.number(source, name))?;
            }
            Some(("goal", word)) if self.goal.is_none() && self.target.0.is_empty() => {
                if folded(word).parse::<Goal>().is_err() {
                    let forms = "use off, on, same, a state, or a list like P1=1 P2=?";
                    return source.refuse(word, format!("{} is no goal; {forms}", quoted(word)));
                }
                self.goal = Some(word);
            }
            Some(("states", word)) if self.states.is_none() => match number(&folded(word)) {
                Some(states @ 2..=255) => self.states = Some(states as u8),
                _ => {
                    return source.refuse(word, format!("a light has 2 to 255 states, not {}", quoted(word)));
                }
            },
            Some((word, _)) => return source.refuse(line, format!("`{word}` is given twice; keep one")),
            None => {
                let forms = "write states, start, goal or BUTTON -> LIGHTS, or put # before a remark";
                return source.refuse(line, format!("{} is no line of a wiring; {forms}", quoted(line)));
            }
        }
        Ok(())
    }
}

/// Refuses a light that looks like a step or a piece of a list, as in `a -> [x, y -1]`, unless
/// `start` or `goal` shows it to be a name.
fn check_stray_marks(source: Source, parts: &Parts) -> Result<()> {
    let is_stray = |name: &str| {
        let is_stepped = name.rfind(['+', '-']).is_some_and(|at| {
            let (stem, (sign, step)) = (&name[..at], name[at..].split_at(1));
            number(step).is_some() && (sign == "+" || parts.lights.numbers.contains_key(stem))
        });
        let is_closing = name.ends_with([']', ')', '}']) && !name.contains(['[', '(', '{']);
        is_stepped || is_closing || name.starts_with(['+', '-', '[', '(', '{'])
    };
    let is_given = |light: &usize| parts.start.0.contains_key(light) || parts.target.0.contains_key(light);
    let stray = |name: &&&str| is_stray(name) && !is_given(&parts.lights.numbers[*name]);
    parts.lights.names.iter().find(stray).map_or(Ok(()), |name| {
        let fix = "list lights bare, with steps like P1*-1, or give this one a state under `start`";
        source.refuse(name, format!("{} looks like no light's name; {fix}", quoted(name)))
    })
}

/// Reads a wiring whose states, and goal, an option may have replaced.
pub(super) fn read(
    source: Source,
    states: Option<u8>,
    skips_goal: bool,
    notes: &mut Vec<Message>,
) -> Result<Draft> {
    let mut parts = Parts::default();
    for line in statements(source) {
        match arrow(line) {
            Some((name, list)) => parts.add_button(source, name.trim_end_matches(is_separator), list)?,
            None => parts.add_setting(source, line)?,
        }
    }
    if parts.buttons.is_empty() {
        return Err(Error::input("the wiring has no buttons; add lines like B1 -> P1 P2"));
    }
    check_stray_marks(source, &parts)?;
    let skips_own = |(name, links): &&(String, Vec<(usize, i32)>)| {
        parts.lights.numbers.get(name.as_str()).is_some_and(|&own| links.iter().all(|link| link.0 != own))
    };
    let namesakes = parts.buttons.iter().filter(skips_own).map(|button| &button.0);
    notes.extend(warning(
        "a button does not list the light of its own name, so it leaves that alone",
        namesakes,
    ));
    let phrases = parts.buttons.iter().map(|button| &button.0).filter(|name| name.contains(is_separator));
    notes.extend(warning("read several words as one button's name", phrases));
    let glued =
        |line: &&str| line.split_once('#').is_some_and(|(code, _)| code.ends_with(char::is_alphanumeric));
    if let Some(line) = source.lines().find(glued) {
        notes.push(format!("read the # on line {} as the start of a comment", source.line_of(line)).into());
    }

    let lights = parts.lights.names.iter().map(|&name| name.into()).collect();
    let shape = Shape::wiring(lights, parts.buttons)?.with_states(states.or(parts.states).unwrap_or(2))?;
    notes.extend(unreached(&shape));
    let (start, ignored) = parts.start.resolve(source, &shape)?;
    let aim = match parts.goal {
        Some(word) if folded(word).eq_ignore_ascii_case("same") => (Goal::Same, Vec::new()),
        Some(word) if !skips_goal => (Goal::State(state_of(source, word, shape.states())?), Vec::new()),
        None if !skips_goal && !parts.target.0.is_empty() => aim_of(&parts.target, source, &shape)?,
        _ => (Goal::State(0), Vec::new()),
    };
    Ok(Draft { ignored, aim, ..Draft::new(Layout::Built(shape), start) })
}

/// Reads a file of `NAME=STATE` items for a wiring that is already known.
pub(super) fn read_goal(source: Source, shape: &Shape) -> Result<Aim> {
    let numbers: HashMap<_, _> =
        (0..shape.light_slots()).map(|light| (shape.light_name(light), light)).collect();
    let mut target = Values::default();
    for line in statements(source) {
        let list = keyword(line)
            .filter(|found| found.0 == "goal" && found.1.contains('='))
            .map_or(line, |found| found.1);
        target.add(source, list, |name| match numbers.get(name) {
            Some(&light) => Ok(light),
            None => {
                source.refuse(name, format!("the wiring has no light {}; correct the name", quoted(name)))
            }
        })?;
    }
    aim_of(&target, source, shape)
}

fn aim_of(target: &Values, source: Source, shape: &Shape) -> Result<Aim> {
    target.resolve(source, shape).map(|(states, open)| (Goal::Target(states.into()), open))
}

/// A warning of the lights that no press changes.
pub(crate) fn unreached(shape: &Shape) -> Option<Message> {
    let (wiring, mut reached) = (shape.as_wiring()?, vec![false; shape.light_slots()]);
    for (light, _) in (0..shape.button_slots()).flat_map(|button| shape.reach(button)) {
        reached[light] = true;
    }
    let names = wiring.lights.iter().zip(reached).filter(|light| !light.1).map(|light| light.0);
    warning("no button reaches a light, so it never changes", names)
}

fn warning<'a>(what: &str, mut names: impl Iterator<Item = &'a String>) -> Option<Message> {
    let shown: Vec<String> = names.by_ref().take(8).map(|name| quoted(name)).collect();
    match (shown.join(", "), names.count()) {
        _ if shown.is_empty() => None,
        (shown, 0) => Some(message!("{what}: {shown}")),
        (shown, more) => Some(message!("{what}: {shown} and {more} more")),
    }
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
