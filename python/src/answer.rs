//! An answer, whose larger parts become Python's values only when they are asked for.

use fliptile::{OutputFormat, Pattern, Shape};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList};

use crate::error::exception;
use crate::reading::Reading;

/// The most cells that become lists, at eight bytes each.
const MAX_LISTED_CELLS: usize = 100_000_000;
/// The most cells that are drawn: a notebook, and a pickle, holds the whole drawing.
const MAX_DRAWN_CELLS: usize = 4096;

#[pyclass(frozen, module = "fliptile._native")]
pub struct Answer {
    pub reading: Py<Reading>,
    pub answer: fliptile::Answer,
}

#[pymethods]
impl Answer {
    #[getter]
    fn status(&self) -> String {
        self.answer.status().to_string()
    }

    #[getter]
    fn count(&self) -> Option<u64> {
        self.answer.count()
    }

    #[getter]
    fn lower_bound(&self) -> Option<u64> {
        self.answer.lower_bound()
    }

    #[getter]
    fn cost(&self) -> Option<u64> {
        self.answer.cost()
    }

    #[getter]
    fn cost_lower_bound(&self) -> Option<u64> {
        self.answer.cost_lower_bound()
    }

    #[getter]
    fn evidence(&self) -> Option<String> {
        self.answer.evidence().map(|evidence| evidence.to_string())
    }

    #[getter]
    fn modulus(&self) -> Option<u64> {
        self.answer.modulus()
    }

    /// In decimal.
    fn solutions(&self) -> Option<String> {
        self.answer.known_solutions().map(|solutions| solutions.to_string())
    }

    /// In decimal.
    fn ties(&self) -> Option<&str> {
        self.answer.ties()
    }

    /// The runs of presses, each with its button's name.
    fn sequence(&self) -> Option<Vec<(String, i64)>> {
        let shape = self.reading.get().puzzle.shape();
        Some(
            self.answer
                .sequence()?
                .iter()
                .map(|&(button, times)| (shape.button_name(button), times))
                .collect(),
        )
    }

    #[getter]
    fn reading(&self, py: Python) -> Py<Reading> {
        self.reading.clone_ref(py)
    }

    fn presses<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.answer.presses().map(|presses| self.values(py, presses, Shape::button_name)).transpose()
    }

    fn certificate<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.answer.certificate().map(|weights| self.values(py, weights, Shape::light_name)).transpose()
    }

    fn reason(&self) -> Option<String> {
        self.answer.reason(&self.reading.get().puzzle)
    }

    fn text(&self) -> PyResult<String> {
        self.write(OutputFormat::Pretty)
    }

    fn svg(&self) -> PyResult<Option<String>> {
        is_drawn(self.reading.get().puzzle.shape()).then(|| self.write(OutputFormat::Svg)).transpose()
    }
}

impl Answer {
    fn write(&self, format: OutputFormat) -> PyResult<String> {
        let (reading, mut style) = (self.reading.get(), self.reading.get().style());
        style.format = Some(format);
        written(|out| style.write(out, &reading.puzzle, &self.answer))
    }

    /// Rows with `None` at holes, those of all layers in turn, or, for a wiring, a dict by name.
    fn values<'py>(
        &self,
        py: Python<'py>,
        pattern: &Pattern,
        name: fn(&Shape, usize) -> String,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (shape, mut numbers) = (self.reading.get().puzzle.shape(), pattern.values());
        if shape.rows().len() == 0 {
            let named = numbers.enumerate().map(|(at, number)| (name(shape, at), number));
            return Ok(named.into_py_dict(py)?.into_any());
        }
        check_listable(shape)?;
        let rows = PyList::empty(py);
        for row in shape.rows() {
            rows.append(PyList::new(py, row.map(|cell| numbers.next().filter(|_| !shape.is_hole(cell))))?)?;
            py.check_signals()?;
        }
        Ok(rows.into_any())
    }
}

pub fn is_drawn(shape: &Shape) -> bool {
    shape.light_slots() * if shape.rule().is_some() { 1 } else { shape.button_slots() } <= MAX_DRAWN_CELLS
}

pub fn check_listable(shape: &Shape) -> PyResult<()> {
    match shape.light_slots() {
        ..=MAX_LISTED_CELLS => Ok(()),
        cells => Err(PyValueError::new_err(format!(
            "the board has {cells} cells; the limit for lists is {MAX_LISTED_CELLS}. solve_many gives arrays"
        ))),
    }
}

/// What one of the library's text writers writes.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> fliptile::Result<()>) -> PyResult<String> {
    let mut out = Vec::new();
    write(&mut out).map_err(exception)?;
    Ok(String::from_utf8(out)?)
}
