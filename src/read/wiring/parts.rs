//! Gathers what each line of a wiring says.

use std::collections::HashSet;

use super::lights::Lights;
use super::lines::{KEYWORDS, arrow, folded, is_separator, keyword, statements, steps};
use super::quotes::unquoted;
use super::values::{Values, is_goal};
use super::{check_links, check_names};
use crate::error::{Error, Result};
use crate::puzzle::Shape;
use crate::read::source::{Source, number, quoted};

pub(super) struct Button<'a> {
    pub(super) name: &'a str,
    pub(super) is_quoted: bool,
    /// What follows the arrow, as typed.
    pub(super) list: &'a str,
    /// Each light with its step, in the order of the list.
    pub(super) links: Vec<(usize, i32)>,
}

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub(super) lights: Lights<'a>,
    pub(super) buttons: Vec<Button<'a>>,
    pub(super) states: Option<u8>,
    pub(super) start: Values<'a>,
    pub(super) target: Values<'a>,
    /// A goal of one word.
    pub(super) goal: Option<&'a str>,
    button_names: HashSet<&'a str>,
    links: usize,
}

impl<'a> Parts<'a> {
    pub(super) fn read(source: Source<'a>) -> Result<Self> {
        let mut parts = Self::default();
        // `lights` holds for the whole text, wherever it stands.
        for line in statements(source) {
            if let Some(("lights", list)) = keyword(line)
                && arrow(line).is_none()
            {
                parts.lights.declare(source, list)?;
            }
        }
        for line in statements(source) {
            match arrow(line) {
                Some((name, list)) => parts.add_button(source, name.trim_end_matches(is_separator), list)?,
                None => parts.add_setting(source, line)?,
            }
        }
        if parts.buttons.is_empty() {
            return Err(Error::input("the wiring has no buttons; add lines like B1 -> P1 P2"));
        }
        Ok(parts)
    }

    /// The lights and buttons, with two states.
    pub(super) fn shape(&self) -> Result<Shape> {
        let lights = self.lights.names.iter().map(|&name| name.into());
        let buttons = self.buttons.iter().map(|button| (button.name.into(), button.links.clone()));
        Shape::wiring(lights.collect(), buttons.collect())
    }

    fn add_button(&mut self, source: Source, typed: &'a str, list: &'a str) -> Result<()> {
        let (name, is_quoted) = unquoted(typed).map_or((typed, false), |name| (name, true));
        if !is_quoted && (name.is_empty() || name.contains(['=', ',', ';']) || name.ends_with('<')) {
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
            Some(("goal", word)) if self.goal.is_none() && self.target.is_empty() => {
                if !is_goal(word) {
                    let forms = "use off, on, same, a state, or a list like P1=1 P2=?";
                    return source.refuse(word, format!("{} is no goal; {forms}", quoted(word)));
                }
                self.goal = Some(word);
            }
            Some(("states", word)) if self.states.is_none() => self.states = Some(states_of(source, word)?),
            Some((word, _)) => return source.refuse(line, format!("`{word}` is given twice; keep one")),
            None => {
                let forms =
                    format!("write {} or BUTTON -> LIGHTS, or put # before a remark", KEYWORDS.join(", "));
                return source.refuse(line, format!("{} is no line of a wiring; {forms}", quoted(line)));
            }
        }
        Ok(())
    }
}

fn step_of(source: Source, word: &str) -> Result<i32> {
    let refuse = |_| source.refuse(word, format!("{} is no step; write a whole number", quoted(word)));
    folded(word).parse().or_else(refuse)
}

fn states_of(source: Source, word: &str) -> Result<u8> {
    match number(&folded(word)) {
        Some(states @ 2..=255) => Ok(states as u8),
        _ => source.refuse(word, format!("a light has 2 to 255 states, not {}", quoted(word))),
    }
}
