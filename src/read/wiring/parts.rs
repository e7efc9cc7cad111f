//! Gathers what each line of a wiring says.

use std::collections::{HashMap, HashSet};
use std::num::{IntErrorKind, ParseIntError};

use super::lights::Lights;
use super::lines::{KEYWORDS, arrow, folded, is_separator, keyword, sighting, statements, steps};
use super::mechanics::Mechanics;
use super::quotes::unquoted;
use super::sightings::Sighting;
use super::states::LightStates;
use super::values::Values;
use super::{check_links, check_names};
use crate::error::{Error, Result};
use crate::puzzle::{Shape, States};
use crate::read::source::{Source, quoted};

pub(super) struct Button<'a> {
    pub(super) name: &'a str,
    pub(super) is_quoted: bool,
    /// What follows the arrow, as typed. Empty for a button that was seen.
    pub(super) list: &'a str,
    /// Each light with its step, in the order of the list.
    pub(super) links: Vec<(usize, i32)>,
}

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub(super) lights: Lights<'a>,
    pub(super) buttons: Vec<Button<'a>>,
    pub(super) states: LightStates,
    pub(super) mechanics: Mechanics<'a>,
    pub(super) start: Values<'a>,
    pub(super) target: Values<'a>,
    /// A goal of one word.
    pub(super) goal: Option<&'a str>,
    /// By the number of the button.
    sightings: HashMap<usize, Vec<Sighting<'a>>>,
    button_numbers: HashMap<&'a str, usize>,
    links: usize,
}

impl<'a> Parts<'a> {
    pub(super) fn read(source: Source<'a>) -> Result<Self> {
        let mut parts = Self::default();
        // `lights` holds for the whole text, wherever it stands.
        for line in statements(source) {
            if let Some(("lights", list)) = keyword(line)
                && arrow(line).is_none()
                && sighting(line).is_none()
            {
                parts.lights.declare(source, list)?;
            }
        }
        for line in statements(source) {
            if let Some((name, list)) = arrow(line) {
                parts.add_button(source, name, list).map_err(|error| or_seen(error, name))?;
            } else if let Some((name, before, after)) = sighting(line) {
                parts.add_sighting(source, name, Sighting { before, after })?;
            } else {
                parts.add_setting(source, line)?;
            }
        }
        if parts.buttons.is_empty() {
            return Err(Error::input("the wiring has no buttons; add lines like B1 -> P1 P2"));
        }
        Ok(parts)
    }

    /// Gives each button that was seen its steps. `states` has one entry for all lights, or one for each.
    pub(super) fn wire_sightings(&mut self, source: Source, states: &[States], walls: bool) -> Result<()> {
        let walls = walls || self.mechanics.has_walls();
        for (number, button) in self.buttons.iter_mut().enumerate() {
            let Some(seen) = self.sightings.get(&number) else { continue };
            button.links = Sighting::agreed_steps(seen, source, &self.lights.names, states, walls)?;
            self.links += button.links.len();
            check_links(self.links)?;
        }
        Ok(())
    }

    pub(super) fn shape(&self, source: Source, states: Vec<States>) -> Result<Shape> {
        let lights = self.lights.names.iter().map(|&name| name.into());
        let buttons = self.buttons.iter().map(|button| (button.name.into(), button.links.clone()));
        let shape = Shape::wiring(lights.collect(), buttons.collect())?.with_light_states(states)?;
        self.mechanics.apply(source, shape, &self.button_numbers)
    }

    fn add_sighting(&mut self, source: Source, typed: &'a str, seen: Sighting<'a>) -> Result<()> {
        if !self.lights.are_declared() {
            let fault = "a button as it was seen needs the order of the lights; add a line like lights a b c";
            return source.refuse(typed, fault);
        }
        let known = self.button_numbers.get(button_name(typed).0);
        if let Some(earlier) = known.and_then(|button| self.sightings.get_mut(button)) {
            earlier.push(seen);
            return Ok(());
        }
        self.sightings.insert(self.buttons.len(), vec![seen]);
        self.add_button(source, typed, "")
    }

    fn add_button(&mut self, source: Source, typed: &'a str, list: &'a str) -> Result<()> {
        let (name, is_quoted) = button_name(typed);
        if !is_quoted && (name.is_empty() || name.contains(['=', ',', ';']) || name.ends_with('<')) {
            return source.refuse(name, "one button's name must stand before the arrow, like B1 -> P1 P2");
        }
        if self.button_numbers.insert(name, self.buttons.len()).is_some() {
            return source.refuse(
                name,
                format!("button {} is repeated; list all its lights on one line", quoted(name)),
            );
        }
        if arrow(list).is_some() {
            return source.refuse(list, "this line has a second arrow; give each button its own line");
        }
        let (mut links, mut listed) = (Vec::new(), HashSet::new());
        for item in steps(list) {
            let light = self.lights.number(source, item)?;
            if !listed.insert(light) {
                let fault = format!("{} is repeated in this button", quoted(item.name));
                let fix =
                    "list it once, with its step, like P1*2, or put a name of several words in double quotes";
                return source.refuse(item.name, format!("{fault}; {fix}"));
            }
            links.push((light, item.value.map_or(Ok(1), |step| step_of(source, step))?));
        }
        self.links += links.len();
        self.buttons.push(Button { name, is_quoted, list, links });
        check_links(self.links).and(check_names(self.buttons.len()))
    }

    fn add_setting(&mut self, source: Source, line: &'a str) -> Result<()> {
        let is_list = |list| folded(list).contains('=');
        match keyword(line) {
            Some(("lights", _)) => {}
            Some(("start", list)) => self.start.add(source, list, |item| self.lights.number(source, item))?,
            Some(("goal", list)) if is_list(list) && self.goal.is_none() => {
                self.target.add(source, list, |item| self.lights.number(source, item))?;
            }
            Some(("goal", word)) if self.goal.is_none() && self.target.is_empty() => self.goal = Some(word),
            Some(("goal", _)) => return source.refuse(line, "`goal` is given twice; keep one"),
            Some(("states", list)) if is_list(list) => self.states.add_own(source, list, &mut self.lights)?,
            Some(("states", list)) => self.states.set_rest(source, line, list)?,
            Some((word, list)) => self.mechanics.add(source, line, word, list)?,
            None if line.contains("=>") => {
                let fault = "write a button like A -> a b or, as it was seen, like A: 1 0 2 => 2 1 2";
                return source.refuse(line, format!("{} is no line of a wiring; {fault}", quoted(line)));
            }
            None => {
                let forms =
                    format!("write {} or BUTTON -> LIGHTS, or put # before a remark", KEYWORDS.join(", "));
                return source.refuse(line, format!("{} is no line of a wiring; {forms}", quoted(line)));
            }
        }
        Ok(())
    }
}

/// Adds a remedy to the fault of a line like `A: 1 0 2 -> 2 1 2`, of which `name` stands before the arrow.
fn or_seen(error: Error, name: &str) -> Error {
    let (name, is_quoted) = button_name(name);
    if is_quoted || !name.trim_end_matches(':').contains(':') {
        return error;
    }
    error.then("; for the lights before and after a press, write => in place of the arrow".into())
}

/// The name without its quotes, and whether it had any.
fn button_name(typed: &str) -> (&str, bool) {
    let typed = typed.trim_end_matches(is_separator);
    unquoted(typed).map_or((typed, false), |name| (name, true))
}

fn step_of(source: Source, word: &str) -> Result<i32> {
    folded(word).parse().map_err(|error: ParseIntError| {
        let error = match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => step_too_large(word),
            _ => Error::input(format!("{} is no step; write a whole number", quoted(word))),
        };
        source.place(word, error)
    })
}

pub(super) fn step_too_large(step: &str) -> Error {
    Error::limit(format!("a step of {} is too large; the limit is {} either way", quoted(step), i32::MAX))
}
