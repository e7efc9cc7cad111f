//! The `states` lines: each light's own states, and those of the rest.

use std::collections::HashMap;

use super::lights::Lights;
use super::lines::{folded, items};
use crate::error::Result;
use crate::puzzle::States;
use crate::read::source::{Source, quoted};

#[derive(Default)]
pub(super) struct LightStates {
    own: HashMap<usize, States>,
    rest: Option<States>,
}

impl LightStates {
    /// Takes a list like `a=3 b=1..6 c=N,E,S,W`.
    pub(super) fn add_own<'a>(
        &mut self,
        source: Source,
        list: &'a str,
        lights: &mut Lights<'a>,
    ) -> Result<()> {
        let mut items = items(list, &['=']).peekable();
        while let Some(item) = items.next() {
            let Some(first) = item.value else {
                let fix =
                    "write a list like a=3 b=1..6 c=N,E,S,W, and the states of the rest on a second line";
                return source.refuse(item.name, format!("{} has no states; {fix}", quoted(item.name)));
            };
            let mut words = vec![first];
            while let Some(next) =
                items.next_if(|next| next.value.is_none() && folded(next.gap).contains(','))
            {
                words.push(next.name);
            }
            if self.own.insert(lights.number(source, item)?, parse(source, first, &words)?).is_some() {
                return source.refuse(item.name, format!("{} is given twice; keep one", quoted(item.name)));
            }
        }
        Ok(())
    }

    /// Takes a number, a range, names or `integers`.
    pub(super) fn set_rest(&mut self, source: Source, line: &str, list: &str) -> Result<()> {
        if self.rest.is_some() {
            return source.refuse(line, "`states` is given twice; keep one");
        }
        let words: Vec<&str> = items(list, &[]).map(|item| item.name).collect();
        if let Some(name) = words.iter().find(|name| name.contains(char::is_whitespace)) {
            return source.refuse(name, format!("{} cannot name a state; use one word", quoted(name)));
        }
        if let [_, .., and @ "and", _] = words[..]
            && !list.contains(',')
        {
            return source
                .refuse(and, "this would count as a state; write just one word for each, like N,E,S,W");
        }
        let states = parse(source, list, &words)?;
        if !states.listed().is_empty() {
            States::check_list(&folded(list)).map_err(|error| source.place(list, error))?;
        }
        self.rest = Some(states);
        Ok(())
    }

    pub(super) fn has(&self, light: usize) -> bool {
        self.own.contains_key(&light)
    }

    /// One entry for all lights, or one for each.
    pub(super) fn of_each(&self, lights: usize) -> Vec<States> {
        let rest = self.rest.clone().unwrap_or_else(|| States::from_zero(2));
        if self.own.is_empty() {
            return vec![rest];
        }
        (0..lights).map(|light| self.own.get(&light).unwrap_or(&rest).clone()).collect()
    }
}

fn parse(source: Source, place: &str, words: &[&str]) -> Result<States> {
    // As names, `1 to 4` would be three states.
    if let [first, "to" | "-" | "–" | "..." | "…", last] | [first, _, .., "..." | "…", last] = words
        && [first, last].iter().all(|end| end.parse::<i64>().is_ok())
    {
        return source.refuse(place, format!("write a range of states with two dots, like {first}..{last}"));
    }
    folded(&words.join(" ")).parse().map_err(|error| source.place(place, error))
}
