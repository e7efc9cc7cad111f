//! What is asked: a shape, the states of its lights, and a goal.

pub(crate) mod chase;
mod cube;
pub(crate) mod grid;
pub(crate) mod integer_model;
pub(crate) mod mechanics;
pub(crate) mod model;
mod pattern;
pub(crate) mod play;
pub(crate) mod price;
mod rule;
pub(crate) mod sequence_model;
mod shape;
mod states;
pub(crate) mod wiring;

use std::collections::BTreeMap;
use std::str::FromStr;

use mechanics::Kind;

pub use pattern::Pattern;
pub use rule::{Rule, Stencil, Wrap};
pub use shape::Shape;
pub use states::States;

use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};

/// What the lights must show in the end. It parses from `off`, `on`, `same` or a state's number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Every light in this state, counted from 0 in the order of its [`States`]. With two, 0 is off and 1 is on.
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
        Ok(Self { goal: shape.all_off(), shape, start, ignored: Vec::new() })
    }

    /// The puzzle with every light in state 1 and the goal all off. The board takes no memory.
    pub fn all_on(shape: Shape) -> Self {
        Self::uniform(shape, 1)
    }

    /// The puzzle with every light in `state`, which the shape must have, and the goal all off.
    pub(crate) fn uniform(shape: Shape, state: u8) -> Self {
        let start = without_holes(&shape, Pattern::uniform(shape.light_slots(), state));
        Self { goal: shape.all_off(), shape, start, ignored: Vec::new() }
    }

    /// The same puzzle from another start.
    pub fn with_start(&self, start: impl Into<Pattern>) -> Result<Self> {
        let start = fitted(&self.shape, start.into(), "start")?;
        Ok(Self { shape: self.shape.clone(), start, goal: self.goal.clone(), ignored: self.ignored.clone() })
    }

    /// The same puzzle with another goal.
    pub fn with_goal(self, goal: Goal) -> Result<Self> {
        let goal = match goal {
            Goal::State(state) => {
                match first_stray(&self.shape, &Pattern::uniform(self.start.len(), state)) {
                    Some((light, state)) => return Err(no_such_state(&self.shape, "the goal", light, state)),
                    None => goal,
                }
            }
            Goal::Same if self.shape.common_states().is_none() => {
                return Err(Error::input(
                    "lights with different states cannot all end the same; give each one's goal",
                ));
            }
            Goal::Target(target) if self.shape.common_states().is_none() => {
                self.shape.goal_of(fitted(&self.shape, target, "target")?.values().collect())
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
        let mut change = self.start.to_vec();
        match &self.goal {
            Goal::Target(target) => {
                for (from, to) in change.iter_mut().zip(target.iter()) {
                    *from = gap(*from, to);
                }
            }
            Goal::State(to) => {
                for from in &mut change {
                    *from = gap(*from, *to);
                }
            }
            Goal::Same => {
                for from in &mut change {
                    *from = gap(*from, 0);
                }
            }
        }
        let holes = self.shape.as_grid().map_or(&[][..], |grid| &grid.holes);
        for &light in holes.iter().chain(&self.ignored) {
            change[light] = 0;
        }
        change
    }

    /// The fewest lights that must change.
    pub(crate) fn wrong_lights(&self) -> u64 {
        let (target, mut by_gap) = (self.target(), BTreeMap::new());
        for (light, (from, to)) in self.start.values().zip(target.values()).enumerate() {
            *by_gap.entry(to - from).or_insert(0) += u64::from(self.matters(light));
        }
        let right = if self.goal == Goal::Same { by_gap.values().max() } else { by_gap.get(&0) };
        by_gap.values().sum::<u64>() - right.unwrap_or(&0)
    }

    /// Whether the lights show the goal as they stand.
    pub fn is_solved(&self) -> bool {
        self.shows_goal(self.start.values().map(i128::from))
    }
}

impl Shape {
    /// The goal of every light in its state named 0, or else its first.
    pub(crate) fn all_off(&self) -> Goal {
        match self.common_states().map(|states| u8::try_from(states.off())) {
            Some(Ok(off)) => Goal::State(off),
            _ => self.goal_of((0..self.light_slots()).map(|light| self.states_of(light).off()).collect()),
        }
    }

    /// The goal of each light in its own state, as a [`Goal::State`] if that can say it.
    pub(crate) fn goal_of(&self, states: Vec<i64>) -> Goal {
        match u8::try_from(states[0]) {
            Ok(first) if states.iter().all(|&state| state == states[0]) => Goal::State(first),
            _ => Goal::Target(without_holes(self, Pattern::from_values(states))),
        }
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
    match first_stray(shape, &states) {
        Some((light, state)) => {
            Err(no_such_state(shape, &format!("the {what} of {:?}", shape.light_name(light)), light, state))
        }
        None => Ok(states),
    }
}

/// The first light that has no such state, and that state.
fn first_stray(shape: &Shape, states: &Pattern) -> Option<(usize, i64)> {
    match shape.kind() {
        Kind::Classic | Kind::Priced => states.first_beyond(shape.states()),
        _ => states.values().enumerate().find(|&(light, state)| !shape.states_of(light).contains(state)),
    }
}

fn without_holes(shape: &Shape, states: Pattern) -> Pattern {
    fn cleared<T: Default>(mut states: Vec<T>, holes: &[usize]) -> Vec<T> {
        for &hole in holes {
            states[hole] = T::default();
        }
        states
    }
    match shape.as_grid().map_or(&[][..], |grid| &grid.holes) {
        [] => states,
        holes if states.fits_bytes() => cleared(states.to_vec(), holes).into(),
        holes => Pattern::from_values(cleared(states.values().collect(), holes)),
    }
}

fn no_such_state(shape: &Shape, what: &str, light: usize, state: i64) -> Error {
    let Some(last) = shape.states_of(light).count().map(|count| count - 1) else {
        return Error::limit(format!(
            "{what} is {state}; the limit for a counter is {} either way",
            limits::MAX_COUNT
        ));
    };
    Error::input(message!(
        "{what} is {state}, but states run from 0 to {last}; correct it, or ",
        Setting::States.raise()
    ))
}
