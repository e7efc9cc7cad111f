//! Making presses one after another, by the rules of the puzzle as it was given. The verifier rests on this.

use super::mechanics::Kind;
use super::{Goal, Pattern, Puzzle, Shape};
use crate::error::{Error, Result};
use crate::limits;

/// A button, and how often it is pressed in a row. A negative number turns it back.
pub(crate) type Run = (usize, i64);

/// The first press that cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blocked {
    pub(crate) button: usize,
    /// How many presses were made before it, in all.
    pub(crate) presses_made: u64,
    pub(crate) obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// It is a hole, or locked, or there is no such button.
    NoButton,
    /// It does not turn back.
    OneWay,
    /// It may be pressed only so often.
    Limit(u64),
    /// It would push this light past a wall.
    Wall(usize),
    /// Its own light is in the first state.
    Dark,
}

impl Blocked {
    /// Why, as the rest of a sentence that starts with the button's name.
    pub(crate) fn why(&self, light_name: impl Fn(usize) -> String) -> String {
        match self.obstacle {
            Obstacle::NoButton => "is a hole or locked, so it cannot be pressed".into(),
            Obstacle::OneWay => "does not turn back".into(),
            Obstacle::Limit(1) => "may be pressed only once".into(),
            Obstacle::Limit(most) => format!("may be pressed only {most} times"),
            Obstacle::Wall(light) => format!("would push {} past its wall", light_name(light)),
            Obstacle::Dark => "is not lit, so it cannot be pressed".into(),
        }
    }
}

impl Puzzle {
    /// The puzzle that is left after pressing each button that many times, from the first button to the last.
    ///
    /// It is an error to make a press that the puzzle does not allow. The board is held at a byte a light, so
    /// it must be within the limit for grids that are not plain.
    pub fn after(&self, presses: &Pattern) -> Result<Self> {
        let shape = self.shape();
        shape.check_general()?;
        if presses.len() != shape.button_slots() {
            let (given, wanted) = (presses.len(), shape.button_slots());
            return Err(Error::input(format!(
                "{given} press counts were given for {wanted} buttons; give one each"
            )));
        }
        if shape.kind() != Kind::Classic || !presses.fits_bytes() {
            return self.after_sequence(&runs_of(presses).collect::<Vec<_>>());
        }
        let (mut lights, mut links) = (self.start().to_vec(), Vec::new());
        for (button, times) in presses.iter().enumerate().filter(|&(_, times)| times != 0) {
            if !shape.can_press(button) {
                return Err(self.refusal(Blocked { button, presses_made: 0, obstacle: Obstacle::NoButton }));
            }
            shape.reach_into(button, &mut links);
            for &(light, step) in &links {
                let sum = u32::from(lights[light]) + u32::from(step) * u32::from(times);
                lights[light] = (sum % u32::from(shape.states())) as u8;
            }
        }
        self.with_start(lights)
    }

    /// The puzzle that is left after these runs of `(button, times)`, in order. Negative times turn back.
    ///
    /// The error names the first press that cannot be made.
    pub fn after_sequence(&self, runs: &[(usize, i64)]) -> Result<Self> {
        self.shape().check_general()?;
        let lights = self.play(runs.iter().copied()).map_err(|blocked| self.refusal(blocked))?;
        let fitting =
            |&state: &i128| (state.unsigned_abs() <= limits::MAX_COUNT.into()).then_some(state as i64);
        let lights = lights.iter().map(fitting).collect::<Option<_>>();
        let too_far =
            || Error::limit(format!("the presses take a counter past {}, the limit", limits::MAX_COUNT));
        self.with_start(Pattern::from_values(lights.ok_or_else(too_far)?))
    }

    fn refusal(&self, blocked: Blocked) -> Error {
        let shape = self.shape();
        let (name, why) = (
            shape.button_name(blocked.button),
            blocked.why(|light| format!("{:?}", shape.light_name(light))),
        );
        let place = if shape.kind() == Kind::Ordered {
            format!("at press {}, ", blocked.presses_made + 1)
        } else {
            String::new()
        };
        Error::input(format!("{place}{name:?} {why}"))
    }

    /// The states that the runs leave.
    pub(crate) fn play(&self, runs: impl Iterator<Item = Run>) -> Result<Vec<i128>, Blocked> {
        let shape = self.shape();
        let mut lights: Vec<i128> = self.start().values().map(i128::from).collect();
        let (mut used, mut total) = (vec![0u64; shape.button_slots()], 0u64);
        for (button, times) in runs.filter(|run| run.1 != 0) {
            let (steps, wanted) = (shape.steps(button), times.unsigned_abs());
            let obstacles =
                obstacles(shape, &lights, (button, times), &steps, used.get(button).copied().unwrap_or(0));
            if let Some((made, obstacle)) =
                obstacles.into_iter().min_by_key(|pair| pair.0).filter(|pair| pair.0 < wanted)
            {
                return Err(Blocked { button, presses_made: total.saturating_add(made), obstacle });
            }
            for (light, step) in steps {
                let sum = lights[light].saturating_add(i128::from(step) * i128::from(times));
                lights[light] =
                    shape.states_of(light).count().map_or(sum, |count| sum.rem_euclid(count.into()));
            }
            (used[button], total) = (used[button].saturating_add(wanted), total.saturating_add(wanted));
        }
        Ok(lights)
    }

    /// Whether these states, one for each light, show the goal.
    pub(crate) fn shows_goal(&self, lights: impl Iterator<Item = i128>) -> bool {
        let target = self.target();
        let mut lights = lights.zip(target.values()).enumerate().filter(|&(light, _)| self.matters(light));
        let common =
            if *self.goal() == Goal::Same { lights.next().map(|(_, (state, _))| state) } else { None };
        lights.all(|(_, (state, target))| state == common.unwrap_or(target.into()))
    }
}

/// A count for each button, as runs in the order of the buttons.
pub(crate) fn runs_of(presses: &Pattern) -> impl Iterator<Item = Run> {
    presses.values().enumerate().filter(|run| run.1 != 0)
}

/// What lies in the way of a run, each with the number of presses that can be made before it.
fn obstacles(
    shape: &Shape,
    lights: &[i128],
    (button, times): Run,
    steps: &[(usize, i32)],
    used: u64,
) -> Vec<(u64, Obstacle)> {
    let mut obstacles =
        Vec::from_iter(shape.max_presses(button).map(|most| (most - used, Obstacle::Limit(most))));
    if !shape.can_press(button) {
        obstacles.push((0, Obstacle::NoButton));
        return obstacles;
    }
    if times < 0 && !shape.turns_back(button) {
        obstacles.push((0, Obstacle::OneWay));
    }
    let count = |light| i128::from(shape.states_of(light).count().unwrap_or(1));
    let steps = steps.iter().map(|&(light, step)| (light, i128::from(step) * i128::from(times.signum())));
    if let Some(own) = shape.own_light(button) {
        let step = steps.clone().find(|link| link.0 == own).map_or(0, |link| link.1);
        // The light's states repeat, so if it is ever dark, it is within one lap.
        let mut laps = 0..count(own).min(times.unsigned_abs().into());
        let dark = laps.find(|made| (lights[own] + made * step) % count(own) == 0);
        obstacles.extend(dark.map(|made| (made as u64, Obstacle::Dark)));
    }
    for (light, step) in steps.filter(|_| shape.has_walls()) {
        let room = if step > 0 { count(light) - 1 - lights[light] } else { lights[light] };
        obstacles.push(((room / step.abs()) as u64, Obstacle::Wall(light)));
    }
    obstacles
}
