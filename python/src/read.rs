//! Puzzles from text, and a short cut for rectangles of plain numbers.

use fliptile::{ReadOptions, Rule, Size};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};

use crate::error::{exception, parsed};
use crate::reading::{GivenStates, Reading};

/// The options that describe a puzzle.
#[pyclass(frozen, module = "fliptile._native")]
pub struct Reader(ReadOptions);

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (*, size=None, rule=None, stencil=None, wrap=None, states=None, goal=None,
        target=None, symbols=None, hole=None, locked=None, from_=None, matrix=None, empty=None,
        light_states=None, both_ways=false, costs=None, at_most=None, walls=false, lit_only=false, start=None,
        crop=None, colors=Vec::new()))]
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
        light_states: Option<GivenStates>,
        both_ways: bool,
        costs: Option<&[u8]>,
        at_most: Option<u64>,
        walls: bool,
        lit_only: bool,
        start: Option<String>,
        crop: Option<&str>,
        colors: Vec<String>,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.size = parsed(size)?;
        options.rule = parsed(stencil)?.map(Rule::Stencil).or(parsed(rule)?);
        options.wrap = parsed(wrap)?;
        options.states = states;
        options.light_states = light_states.map(GivenStates::parse).transpose()?;
        options.both_ways = both_ways;
        options.costs = costs.map(Vec::from);
        options.at_most = at_most;
        options.walls = walls;
        options.lit_only = lit_only;
        options.start = start;
        options.crop = parsed(crop)?;
        options.colors =
            colors.iter().map(|color| color.parse().map_err(exception)).collect::<PyResult<_>>()?;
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

    /// The layers, if there are any, the rows and the columns. Empty without a size.
    #[getter]
    fn size(&self) -> Vec<usize> {
        let Some(size) = self.0.size else { return Vec::new() };
        size.layers().into_iter().chain([size.rows(), size.cols()]).collect()
    }

    fn read(&self, py: Python, text: &[u8]) -> PyResult<Reading> {
        py.detach(|| self.0.read(text)).map(Reading::from).map_err(exception)
    }

    fn read_batch(&self, py: Python, text: &[u8]) -> PyResult<Vec<Reading>> {
        py.detach(|| {
            self.0.read_batch(text).map(|reading| reading.map(Reading::from)).collect::<Result<_, _>>()
        })
        .map_err(exception)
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
        let mut reading = Reading::from(options.uniform(0).map_err(exception)?);
        reading.puzzle = reading.puzzle.with_start(states).map_err(exception)?;
        Ok(Some(reading))
    }
}

/// An empty vector with that capacity, or `MemoryError` where Rust would end the process.
pub fn room_for(bytes: usize) -> PyResult<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes)
        .map_err(|_| PyMemoryError::new_err(format!("there is not enough memory for {bytes} cells")))?;
    Ok(room)
}
