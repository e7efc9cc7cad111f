//! Puzzles from text, and a short cut for rectangles of plain numbers.

use fliptile::{Puzzle, ReadOptions, Rule, Shape, Size, WriteOptions};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};

use crate::error::{exception, parsed, spelling};

/// The options that describe a puzzle.
#[pyclass(frozen, module = "fliptile._native")]
pub struct Reader(ReadOptions);

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (*, size=None, rule=None, stencil=None, wrap=None, states=None, goal=None,
        target=None, symbols=None, hole=None, locked=None, from_=None, matrix=None, empty=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        size: Option<&str>,
        rule: Option<&str>,
        stencil: Option<&str>,
        wrap: Option<&str>,
        states: Option<u8>,
        goal: Option<&str>,
        target: Option<&[u8]>,
        symbols: Option<String>,
        hole: Option<char>,
        locked: Option<Vec<(usize, usize)>>,
        from_: Option<&str>,
        matrix: Option<(String, Bound<PyBytes>)>,
        empty: Option<String>,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.size = parsed(size)?;
        options.rule = parsed(stencil)?.map(Rule::Stencil).or(parsed(rule)?);
        options.wrap = parsed(wrap)?;
        options.states = states;
        options.goal_text = goal.map(String::from);
        options.target = target.map(Vec::from);
        options.symbols = symbols;
        options.hole = hole;
        options.empty = empty;
        options.locked = locked.unwrap_or_default();
        options.from = parsed(from_)?;
        if let Some((buttons, steps)) = matrix {
            options.matrix = Some((buttons.parse().map_err(exception)?, steps.as_bytes().into()));
        }
        Ok(Self(options))
    }

    #[getter]
    fn size(&self) -> Option<(usize, usize)> {
        self.0.size.map(|size| (size.rows(), size.cols()))
    }

    fn read(&self, py: Python, text: &[u8]) -> PyResult<Reading> {
        py.detach(|| self.0.read(text)).map(Reading::from).map_err(exception)
    }

    fn all_on(&self) -> PyResult<Reading> {
        self.0.uniform(1).map(Reading::from).map_err(exception)
    }

    /// `None` unless the board is lists of one length that hold only bytes, and agrees with the size.
    fn lists(&self, board: &Bound<PyList>) -> PyResult<Option<Reading>> {
        let first = board.iter().next().and_then(|row| row.cast_into::<PyList>().ok());
        let size = Size::new(board.len(), first.map_or(0, |row| row.len()));
        let mut states = room_for(size.rows().saturating_mul(size.cols()))?;
        for row in board {
            let Some(row) = row.cast::<PyList>().ok().filter(|row| row.len() == size.cols()) else {
                return Ok(None);
            };
            for cell in row {
                match cell.is_instance_of::<PyInt>().then(|| cell.extract()) {
                    Some(Ok(state)) => states.push(state),
                    _ => return Ok(None),
                }
            }
            board.py().check_signals()?;
        }
        self.rectangle(size, states)
    }

    /// `None` unless the array has two axes that agree with the size.
    fn array(&self, py: Python, board: PyBuffer<u8>) -> PyResult<Option<Reading>> {
        let &[rows, cols] = board.shape() else { return Ok(None) };
        self.rectangle(Size::new(rows, cols), board.to_vec(py)?)
    }
}

impl Reader {
    fn rectangle(&self, size: Size, states: Vec<u8>) -> PyResult<Option<Reading>> {
        if size.cols() == 0 || self.0.size.is_some_and(|given| given != size) {
            return Ok(None);
        }
        let mut options = self.0.clone();
        options.size = Some(size);
        let blank = Reading::from(options.uniform(0).map_err(exception)?);
        Ok(Some(Reading { puzzle: blank.puzzle.with_start(states).map_err(exception)?, ..blank }))
    }
}

/// An empty vector with that capacity, or `MemoryError` where Rust would end the process.
pub fn room_for(bytes: usize) -> PyResult<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes)
        .map_err(|_| PyMemoryError::new_err(format!("there is not enough memory for {bytes} cells")))?;
    Ok(room)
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

    /// The cells of each row; a wiring has none.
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

    fn to_json(&self) -> String {
        self.puzzle.to_json()
    }

    /// Another puzzle, to be shown with this one's symbols.
    fn reread(&self, json: &str) -> PyResult<Self> {
        Ok(Self {
            puzzle: json.parse().map_err(exception)?,
            symbols: self.symbols.clone(),
            notes: vec![],
            note_if_impossible: self.note_if_impossible.clone(),
        })
    }
}

impl Reading {
    fn names(&self, slots: fn(&Shape) -> usize, name: fn(&Shape, usize) -> String) -> Vec<String> {
        let shape = self.puzzle.shape();
        let named = if shape.rule().is_some() { 0 } else { slots(shape) };
        (0..named).map(|at| name(shape, at)).collect()
    }

    /// How to write anything about this puzzle in the user's own marks.
    pub fn style(&self) -> WriteOptions {
        let mut options = WriteOptions::default();
        options.symbols = self.symbols.clone();
        options.spelling = spelling;
        options
    }
}
