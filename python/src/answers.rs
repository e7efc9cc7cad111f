//! A lazy list of answers.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::answer::Answer;
use crate::error::exception;
use crate::reading::Reading;
use crate::watch::Watch;

#[pyclass(module = "fliptile._native")]
pub struct Answers {
    pub reading: Py<Reading>,
    pub answers: fliptile::Answers,
    pub watch: Arc<Watch>,
}

#[pymethods]
impl Answers {
    fn best(&self, py: Python) -> Answer {
        Answer { reading: self.reading.clone_ref(py), answer: self.answers.best().clone() }
    }

    /// `None` at the end. An exception from a signal or the callback outranks the answer.
    fn find_next(&mut self, py: Python) -> PyResult<Option<Answer>> {
        let found = py.detach(|| self.answers.next());
        if let Some(error) = self.watch.raised(py) {
            return Err(error);
        }
        let found = found.transpose().map_err(exception)?;
        Ok(found.map(|answer| Answer { reading: self.reading.clone_ref(py), answer }))
    }
}
