//! The lines that say how buttons work: `both-ways`, `cost`, `at-most`, `walls` and `lit-only`. They are kept
//! as typed until all buttons are known.

use std::collections::HashMap;

use super::lines::{folded, items};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Shape;
use crate::read::source::{Source, quoted};

type ButtonNumbers<'a> = HashMap<&'a str, usize>;

/// Each line's keyword, and what follows it.
#[derive(Default)]
pub(super) struct Mechanics<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Mechanics<'a> {
    pub(super) fn add(
        &mut self,
        source: Source,
        line: &str,
        word: &'static str,
        list: &'a str,
    ) -> Result<()> {
        if matches!(word, "walls" | "lit-only") && !list.is_empty() {
            let fault = format!("`{word}` holds for the whole puzzle; write it alone, or remove the line");
            return source.refuse(line, fault);
        }
        self.0.push((word, list));
        Ok(())
    }

    pub(super) fn has_walls(&self) -> bool {
        self.lists("walls").next().is_some()
    }

    pub(super) fn apply(&self, source: Source, mut shape: Shape, buttons: &ButtonNumbers) -> Result<Shape> {
        for word in ["both-ways", "cost", "at-most", "walls", "lit-only"] {
            let Some(first) = self.lists(word).next() else { continue };
            let changed = match word {
                "both-ways" => shape.with_both_ways(self.turning(source, buttons)?),
                "cost" => {
                    let costs = self.numbers(source, word, 1, buttons)?;
                    shape.with_costs(costs.into_iter().map(|cost| cost.unwrap_or(1)).collect())
                }
                "at-most" => shape.with_max_presses(self.numbers(source, word, 0, buttons)?),
                "walls" => shape.with_walls(true),
                _ => shape.with_lit_only(true),
            };
            shape = changed.map_err(|error| error.on_line(source.line_of(first)))?;
        }
        Ok(shape)
    }

    fn lists(&self, word: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |line| line.0 == word).map(|line| line.1)
    }

    /// The buttons that turn back: those named, or all if a line names none.
    fn turning(&self, source: Source, buttons: &ButtonNumbers) -> Result<Vec<usize>> {
        let named = self.lists("both-ways").flat_map(|list| items(list, &[]));
        let named = named.map(|item| find(source, item.name, buttons)).collect::<Result<_>>();
        let named = named.map_err(|error| error.then("; `both-ways` alone holds for every button".into()))?;
        Ok(if self.lists("both-ways").any(str::is_empty) { (0..buttons.len()).collect() } else { named })
    }

    /// Each button's number, from lists like `A=3 B=2` and from a lone number for the rest.
    fn numbers(
        &self,
        source: Source,
        word: &str,
        least: u64,
        buttons: &ButtonNumbers,
    ) -> Result<Vec<Option<u64>>> {
        let number = |value: &str| {
            let most = limits::MAX_COUNT;
            folded(value).parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
                let fix = format!("give a whole number from {least} to {most}, like {word} A=2");
                source.place(value, Error::input(format!("`{word}` cannot be {}; {fix}", quoted(value))))
            })
        };
        let (mut own, mut rest) = (vec![None; buttons.len()], None);
        for list in self.lists(word) {
            if !folded(list).contains('=') {
                if rest.replace(number(list)?).is_some() {
                    return source.refuse(list, format!("`{word}` is given twice; keep one"));
                }
                continue;
            }
            for item in items(list, &['=']) {
                let name = quoted(item.name);
                let Some(value) = item.value else {
                    let fix = "write BUTTON=NUMBER, with a name of several words in double quotes";
                    return source.refuse(item.name, format!("{name} has no number; {fix}"));
                };
                if own[find(source, item.name, buttons)?].replace(number(value)?).is_some() {
                    return source.refuse(item.name, format!("{name} is given twice; keep one"));
                }
            }
        }
        Ok(own.into_iter().map(|own| own.or(rest)).collect())
    }
}

fn find(source: Source, name: &str, buttons: &ButtonNumbers) -> Result<usize> {
    buttons.get(name).copied().ok_or_else(|| {
        let fix = "correct the name, or put one of several words in double quotes";
        source.place(name, Error::input(format!("the wiring has no button {}; {fix}", quoted(name))))
    })
}
