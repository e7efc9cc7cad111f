//! Works out a button's steps from the lights before and after one press: `A: 1 0 2 => 2 1 2`.

use super::lines::is_separator;
use super::parts::step_too_large;
use super::values::{FIX_IN_WIRING, state_of};
use crate::error::Result;
use crate::puzzle::States;
use crate::read::source::{Source, counted, quoted};

pub(super) struct Sighting<'a> {
    pub(super) before: &'a str,
    pub(super) after: &'a str,
}

impl Sighting<'_> {
    /// The `(light, step)` pairs that all sightings of one button show. `states` has one entry for all lights,
    /// or one for each.
    pub(super) fn agreed_steps(
        seen: &[Self],
        source: Source,
        lights: &[&str],
        states: &[States],
        walls: bool,
    ) -> Result<Vec<(usize, i32)>> {
        let steps = seen[0].steps(source, lights.len(), states, walls)?;
        for again in &seen[1..] {
            let others = again.steps(source, lights.len(), states, walls)?;
            if let Some(light) = (0..lights.len()).find(|&light| steps[light] != others[light]) {
                let fault = format!(
                    "this press moves {} by {}, but the one on line {} moves it by {}; correct or remove one of them",
                    quoted(lights[light]),
                    others[light],
                    source.line_of(seen[0].before),
                    steps[light]
                );
                return source.refuse(again.before.trim_start(), fault);
            }
        }
        Ok(steps.into_iter().enumerate().filter(|link| link.1 != 0).collect())
    }

    /// Each light's step: forwards where its states wrap, and otherwise the signed difference.
    fn steps(&self, source: Source, lights: usize, states: &[States], walls: bool) -> Result<Vec<i32>> {
        let before = words(source, self.before, "before", lights)?;
        let after = words(source, self.after, "after", lights)?;
        let mut steps = Vec::new();
        for ((from, to), states) in before.into_iter().zip(after).zip(states.iter().cycle()) {
            let state = |word| state_of(source, word, states, walls, FIX_IN_WIRING);
            let start = state(from)?;
            let mut step = state(to)? - start;
            if let Some(count) = states.count().filter(|_| !walls) {
                step = step.rem_euclid(count.into());
            }
            steps.push(step.try_into().map_err(|_| source.place(to, step_too_large(&step.to_string())))?);
        }
        Ok(steps)
    }
}

/// One word for each light. States of one character may stand together, as in `102`.
fn words<'a>(source: Source, side: &'a str, when: &str, lights: usize) -> Result<Vec<&'a str>> {
    let mut words: Vec<&str> = side.split(is_separator).filter(|word| !word.is_empty()).collect();
    if let [run] = words[..]
        && run.chars().count() == lights
    {
        words = run.split_inclusive(|_| true).collect();
    }
    if words.len() != lights {
        let (given, wanted) = (counted(words.len(), "state"), counted(lights, "light"));
        let fix = "give one for each, in the order of `lights`";
        return source.refuse(side.trim_start(), format!("{given} {when} the press, for {wanted}; {fix}"));
    }
    Ok(words)
}
