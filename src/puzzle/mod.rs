//! What is asked: a shape, the states of its lights, and a goal.

pub(crate) mod chase;
pub(crate) mod grid;
pub(crate) mod model;
mod pattern;
mod rule;
mod shape;
pub(crate) mod wiring;

use std::str::FromStr;

pub use pattern::Pattern;
pub use rule::{Rule, Stencil, Wrap};
pub use shape::Shape;

use crate::error::{Error, Result};
use crate::message::{Setting, message};

/// What the lights must show in the end. It parses from `off`, `on`, `same` or a state's number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Every light in this state: 0 is off and 1 is on.
    State(u8),
    /// Every light in any one state.
    Same,
    /// Each light in its own state.
    Target(Pattern),
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "off" => Ok(Self::State(0)),
            "on" => Ok(Self::State(1)),
            "same" => Ok(Self::Same),
            state => state.parse().map(Self::State).map_err(|_| {
                Error::input(format!("{text:?} is no goal; use off, on, same or a state's number"))
            }),
        }
    }
}

/// A shape, the state in which each light starts, and a goal.
///
/// ```
/// use fliptile::{Goal, Puzzle, Shape};
/// let puzzle = Puzzle::new(Shape::grid(1, 3)?, vec![0, 0, 1])?.with_goal(Goal::State(1))?;
/// assert!(puzzle.after(&vec![1, 0, 0].into())?.is_solved());
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    start: Pattern,
    goal: Goal,
    ignored: Vec<usize>,
}

impl Puzzle {
    /// A puzzle whose goal is all off. `start` has a state for each light; those at holes are dropped.
    pub fn new(shape: Shape, start: impl Into<Pattern>) -> Result<Self> {
        let start = fitted(&shape, start.into(), "start")?;
        Ok(Self { shape, start, goal: Goal::State(0), ignored: Vec::new() })
    }

    /// The puzzle with every light in state 1 and the goal all off. The board takes no memory.
    pub fn all_on(shape: Shape) -> Self {
        Self::uniform(shape, 1)
    }

    /// The puzzle with every light in `state`, which the shape must have, and the goal all off.
    pub(crate) fn uniform(shape: Shape, state: u8) -> Self {
        let start = without_holes(&shape, Pattern::uniform(shape.light_slots(), state));
        Self { shape, start, goal: Goal::State(0), ignored: Vec::new() }
    }

    /// The same puzzle from another start.
    pub fn with_start(&self, start: impl Into<Pattern>) -> Result<Self> {
        let start = fitted(&self.shape, start.into(), "start")?;
        Ok(Self { shape: self.shape.clone(), start, goal: self.goal.clone(), ignored: self.ignored.clone() })
    }

    /// The same puzzle with another goal.
    pub fn with_goal(self, goal: Goal) -> Result<Self> {
        let goal = match goal {
            Goal::State(state) if state >= self.shape.states() => {
                return Err(no_such_state(&self.shape, "the goal", state));
            }
            Goal::Target(target) => Goal::Target(fitted(&self.shape, target, "target")?),
            goal => goal,
        };
        Ok(Self { goal, ..self })
    }

    /// The same puzzle, in which the final state of exactly these lights does not matter.
    pub fn with_ignored(self, lights: impl IntoIterator<Item = usize>) -> Result<Self> {
        let mut ignored = shape::sorted_within(lights, self.shape.light_slots())?;
        ignored.retain(|&light| !self.shape.is_hole(light));
        if let Some(grid) = self.shape.as_grid().filter(|_| !ignored.is_empty()) {
            grid.check_general()?;
        }
        Ok(Self { ignored, ..self })
    }

    /// The lights and buttons.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The state in which each light starts.
    pub fn start(&self) -> &Pattern {
        &self.start
    }

    /// What the lights must show in the end.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The lights whose final state does not matter, rising.
    pub fn ignored(&self) -> &[usize] {
        &self.ignored
    }

    /// Whether the light is there and its final state matters.
    pub(crate) fn matters(&self, light: usize) -> bool {
        !self.shape.is_hole(light) && self.ignored.binary_search(&light).is_err()
    }

    /// Whether the methods for plain rectangles apply.
    pub(crate) fn is_plain(&self) -> bool {
        self.shape.is_plain() && self.ignored.is_empty()
    }

    /// The state in which each light must end; all 0 for [`Goal::Same`], where any common shift will do.
    pub(crate) fn target(&self) -> Pattern {
        match &self.goal {
            Goal::State(state) => Pattern::uniform(self.start.len(), *state),
            Goal::Same => Pattern::uniform(self.start.len(), 0),
            Goal::Target(target) => target.clone(),
        }
    }

    /// What the presses must add to each light to reach [`target`](Self::target); 0 where it does not matter.
    pub(crate) fn required_change(&self) -> Vec<u8> {
        let states = self.shape.states();
        let gap = |from: u8, to: u8| if to >= from { to - from } else { states - from + to };
        let mut need = self.start.to_vec();
        match &self.goal {
            Goal::Target(target) => {
                for (from, to) in need.iter_mut().zip(target.iter()) {
                    *from = gap(*from, to);
                }
            }
            Goal::State(to) => {
                for from in &mut need {
                    *from = gap(*from, *to);
                }
            }
            Goal::Same => {
                for from in &mut need {
                    *from = gap(*from, 0);
                }
            }
        }
        let holes = self.shape.as_grid().map_or(&[][..], |grid| &grid.holes);
        for &light in holes.iter().chain(&self.ignored) {
            need[light] = 0;
        }
        need
    }

    /// The fewest lights that must change. The board is held at a byte a light.
    pub(crate) fn wrong_lights(&self) -> u64 {
        let (mut by_need, need) = ([0u64; 256], self.required_change());
        let watched = (0..need.len()).filter(|&light| self.matters(light));
        for light in watched {
            by_need[usize::from(need[light])] += 1;
        }
        let right = if self.goal == Goal::Same { by_need.into_iter().max().unwrap_or(0) } else { by_need[0] };
        by_need.iter().sum::<u64>() - right
    }

    /// Whether the lights show the goal as they stand.
    pub fn is_solved(&self) -> bool {
        let target = self.target();
        let mut lights =
            self.start.iter().zip(target.iter()).enumerate().filter(|&(light, _)| self.matters(light));
        let common = if self.goal == Goal::Same { lights.next().map(|(_, (state, _))| state) } else { None };
        lights.all(|(_, (state, target))| state == common.unwrap_or(target))
    }

    /// The puzzle that is left after pressing each button that many times.
    ///
    /// It is an error to press a hole or a locked button. The board is held at a byte a light, so
    /// it must be within the limit for grids that are not plain.
    pub fn after(&self, presses: &Pattern) -> Result<Self> {
        let shape = &self.shape;
        if let Some(grid) = shape.as_grid() {
            grid.check_general()?;
        }
        if presses.len() != shape.button_slots() {
            let (given, wanted) = (presses.len(), shape.button_slots());
            return Err(Error::input(format!(
                "{given} press counts were given for {wanted} buttons; give one each"
            )));
        }
        let (mut lights, mut links) = (self.start.to_vec(), Vec::new());
        for (button, times) in presses.iter().enumerate().filter(|&(_, times)| times != 0) {
            if !shape.can_press(button) {
                let name = shape.button_name(button);
                return Err(Error::input(format!("{name} is a hole or locked, so it cannot be pressed")));
            }
            shape.reach_into(button, &mut links);
            for &(light, step) in &links {
                let sum = u32::from(lights[light]) + u32::from(step) * u32::from(times);
                lights[light] = (sum % u32::from(shape.states())) as u8;
            }
        }
        self.with_start(lights)
    }
}

/// Checks a pattern of states against the shape.
fn fitted(shape: &Shape, states: Pattern, what: &str) -> Result<Pattern> {
    if states.len() != shape.light_slots() {
        let (given, wanted) = (states.len(), shape.light_slots());
        return Err(Error::input(format!(
            "the {what} has {given} states for {wanted} lights; give one each"
        )));
    }
    let states = without_holes(shape, states);
    match states.first_beyond(shape.states()) {
        Some((light, state)) => {
            Err(no_such_state(shape, &format!("the {what} of {:?}", shape.light_name(light)), state))
        }
        None => Ok(states),
    }
}

fn without_holes(shape: &Shape, states: Pattern) -> Pattern {
    let Some(grid) = shape.as_grid().filter(|grid| !grid.holes.is_empty()) else { return states };
    let mut states = states.to_vec();
    for &hole in &grid.holes {
        states[hole] = 0;
    }
    states.into()
}

fn no_such_state(shape: &Shape, what: &str, state: u8) -> Error {
    let last = shape.states() - 1;
    Error::input(message!(
        "{what} is {state}, but states run from 0 to {last}; correct it, or ",
        Setting::States.raise()
    ))
}
