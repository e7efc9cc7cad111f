//! A puzzle that has been read: what Python asks of it, and the changes that Python's values make to it.

use fliptile::{Goal, Pattern, Puzzle, Shape, States, WriteOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::answer::{check_listable, is_drawn, written};
use crate::error::{exception, exception_at, spelling};

/// For each light its state's name, `?`, or `None` for a hole or, in a wiring, for off.
type Cells = Vec<Option<String>>;

/// A light's states, as text that they parse from, or by name.
#[derive(FromPyObject)]
pub enum GivenStates {
    Text(String),
    Names(Vec<String>),
}

impl GivenStates {
    pub fn parse(self) -> PyResult<States> {
        match self {
            Self::Text(text) => text.parse(),
            Self::Names(names) => States::named(names),
        }
        .map_err(exception)
    }
}

/// A puzzle, and how it was read.
#[pyclass(frozen, module = "fliptile._native")]
pub struct Reading {
    pub puzzle: Puzzle,
    symbols: Option<Vec<char>>,
    #[pyo3(get)]
    notes: Vec<String>,
    #[pyo3(get)]
    note_if_impossible: Option<String>,
}

impl From<fliptile::Reading> for Reading {
    fn from(reading: fliptile::Reading) -> Self {
        let fliptile::Reading { puzzle, messages, symbols, note_if_impossible, .. } = reading;
        let notes = messages.iter().map(|message| message.spelled(spelling).to_string()).collect();
        Self { puzzle, symbols, notes, note_if_impossible }
    }
}

#[pymethods]
impl Reading {
    #[getter]
    fn button_slots(&self) -> usize {
        self.puzzle.shape().button_slots()
    }

    #[getter]
    fn light_slots(&self) -> usize {
        self.puzzle.shape().light_slots()
    }

    #[getter]
    fn is_solved(&self) -> bool {
        self.puzzle.is_solved()
    }

    #[getter]
    fn layers(&self) -> Option<usize> {
        self.puzzle.shape().layers()
    }

    #[getter]
    fn has_costs(&self) -> bool {
        self.puzzle.shape().costs().is_some()
    }

    /// Whether the answer is a sequence.
    #[getter]
    fn is_ordered(&self) -> bool {
        self.puzzle.shape().has_walls() || self.puzzle.shape().is_lit_only()
    }

    /// Whether all lights have the same states, which are bytes from 0.
    #[getter]
    fn has_plain_states(&self) -> bool {
        let shape = self.puzzle.shape();
        let plain = States::range(0, i64::from(shape.states()) - 1).ok();
        let lights = if shape.rule().is_some() { 1 } else { shape.light_slots() };
        (0..lights).all(|light| Some(shape.states_of(light)) == plain)
    }

    /// Whether an answer's counts might be negative, or over 255.
    #[getter]
    pub fn has_wide_presses(&self) -> bool {
        let shape = self.puzzle.shape();
        let lights = if shape.rule().is_some() { 1 } else { shape.light_slots() };
        self.is_ordered()
            || (0..lights).any(|light| shape.states_of(light).count() != Some(shape.states().into()))
            || shape.states() > 2 && (0..shape.button_slots()).any(|button| shape.turns_back(button))
    }

    /// The cells of each row, through all layers; a wiring has none.
    fn row_lengths(&self) -> Vec<usize> {
        self.puzzle.shape().rows().map(|row| row.len()).collect()
    }

    /// The names of a wiring's lights; a grid has none.
    fn light_names(&self) -> Vec<String> {
        self.names(Shape::light_slots, Shape::light_name)
    }

    /// The names of a wiring's buttons; a grid has none.
    fn button_names(&self) -> Vec<String> {
        self.names(Shape::button_slots, Shape::button_name)
    }

    /// The name of each light's state, or `None` at a hole.
    fn start(&self) -> PyResult<Cells> {
        let shape = self.puzzle.shape();
        check_listable(shape)?;
        let name = |(light, state)| (!shape.is_hole(light)).then(|| shape.states_of(light).name(state));
        Ok(self.puzzle.start().values().enumerate().map(name).collect())
    }

    fn to_json(&self) -> String {
        self.puzzle.to_json()
    }

    fn to_lp(&self) -> PyResult<String> {
        written(|out| self.style().write_lp(out, &self.puzzle))
    }

    fn text(&self) -> PyResult<String> {
        written(|out| self.style().write_puzzle(out, &self.puzzle))
    }

    fn svg(&self) -> PyResult<Option<String>> {
        is_drawn(self.puzzle.shape())
            .then(|| written(|out| self.style().draw_puzzle(out, &self.puzzle)))
            .transpose()
    }

    fn steps(&self, button: usize) -> Vec<(usize, i32)> {
        self.puzzle.shape().steps(button)
    }

    fn after(&self, presses: &[u8]) -> PyResult<Self> {
        let (puzzle, misread) = (&self.puzzle, |error| exception_at("in the presses, ", &error));
        let after = if self.is_ordered() {
            fliptile::read_sequence(puzzle, presses)
                .map_err(misread)?
                .map(|runs| puzzle.after_sequence(&runs))
        } else {
            fliptile::read_presses(puzzle, presses).map_err(misread)?.map(|counts| puzzle.after(&counts))
        };
        let after = after.ok_or_else(|| PyValueError::new_err("there are no presses to make; give some"))?;
        Ok(self.with_puzzle(after.map_err(exception)?))
    }

    /// Another puzzle, to be shown with this one's symbols.
    fn reread(&self, json: &str) -> PyResult<Self> {
        Ok(self.with_puzzle(json.parse().map_err(exception)?))
    }

    /// This layout with these states, for all lights or for each, and this start, or else all on.
    fn with_lights(&self, states: Vec<GivenStates>, start: Option<Cells>) -> PyResult<Self> {
        let states = states.into_iter().map(GivenStates::parse).collect::<PyResult<_>>()?;
        let mut shape = self.puzzle.shape().clone().with_light_states(states).map_err(exception)?;
        let (start, ignored) = match start {
            Some(cells) => {
                if shape.rule().is_some() {
                    let holes = (0..cells.len()).filter(|&cell| cells[cell].is_none());
                    shape = shape.with_holes(holes).map_err(exception)?;
                }
                find_states("board", &shape, &cells)?
            }
            None => (all_on(&shape), Vec::new()),
        };
        let puzzle = Puzzle::new(shape, start).and_then(|puzzle| puzzle.with_ignored(ignored));
        Ok(self.with_puzzle(puzzle.map_err(exception)?))
    }

    fn with_target(&self, target: Cells) -> PyResult<Self> {
        let (target, open) = find_states("target", self.puzzle.shape(), &target)?;
        let ignored = self.puzzle.ignored().iter().copied().chain(open);
        let puzzle = self.puzzle.clone().with_goal(Goal::Target(target));
        Ok(self.with_puzzle(puzzle.and_then(|puzzle| puzzle.with_ignored(ignored)).map_err(exception)?))
    }

    fn with_both_ways(&self, buttons: Vec<usize>) -> PyResult<Self> {
        self.with_shape(|shape| shape.with_both_ways(buttons))
    }

    fn with_costs(&self, costs: Vec<u64>) -> PyResult<Self> {
        self.with_shape(|shape| shape.with_costs(costs))
    }

    fn with_max_presses(&self, max_presses: Vec<Option<u64>>) -> PyResult<Self> {
        self.with_shape(|shape| shape.with_max_presses(max_presses))
    }
}

impl Reading {
    fn names(&self, slots: fn(&Shape) -> usize, name: fn(&Shape, usize) -> String) -> Vec<String> {
        let shape = self.puzzle.shape();
        let named = if shape.rule().is_some() { 0 } else { slots(shape) };
        (0..named).map(|at| name(shape, at)).collect()
    }

    fn with_puzzle(&self, puzzle: Puzzle) -> Self {
        let (symbols, note_if_impossible) = (self.symbols.clone(), self.note_if_impossible.clone());
        Self { puzzle, symbols, notes: Vec::new(), note_if_impossible }
    }

    fn with_shape(&self, change: impl FnOnce(Shape) -> fliptile::Result<Shape>) -> PyResult<Self> {
        let old = &self.puzzle;
        let puzzle = change(old.shape().clone()).and_then(|shape| {
            let puzzle = Puzzle::new(shape, old.start().clone())?.with_goal(old.goal().clone())?;
            puzzle.with_ignored(old.ignored().iter().copied())
        });
        Ok(self.with_puzzle(puzzle.map_err(exception)?))
    }

    /// How to write anything about this puzzle in the user's own marks.
    pub fn style(&self) -> WriteOptions {
        let mut options = WriteOptions::default();
        options.symbols = self.symbols.clone();
        options.spelling = spelling;
        options
    }
}

fn all_on(shape: &Shape) -> Pattern {
    Pattern::from_values((0..shape.light_slots()).map(|light| shape.states_of(light).on()).collect())
}

/// The states of these names, and the lights that do not matter.
fn find_states(argument: &str, shape: &Shape, cells: &Cells) -> PyResult<(Pattern, Vec<usize>)> {
    let (mut values, mut open) = (Vec::new(), Vec::new());
    for (light, cell) in cells.iter().enumerate() {
        let states = shape.states_of(light);
        let refusal = |fault: String| {
            PyValueError::new_err(format!("{argument} at {:?} is {fault}", shape.light_name(light)))
        };
        values.push(match cell.as_deref() {
            _ if shape.is_hole(light) => 0,
            None if shape.rule().is_some() => {
                return Err(refusal("None, but the board has no hole there".into()));
            }
            None => states.off(),
            Some("?") => {
                open.push(light);
                states.off()
            }
            Some(name) => states.find(name).ok_or_else(|| {
                refusal(format!("{name:?}, which is not among its states ({states}); correct it, or states="))
            })?,
        });
    }
    Ok((Pattern::from_values(values), open))
}
