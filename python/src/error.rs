//! The library's errors as Python's exceptions.

use fliptile::{Error, ErrorKind};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

const FLAGS: &str = "any count from goal hole impossible locked matrix method par rule seed size states \
                     stencil symbols target threads time-limit wrap";

/// Spells the command line's flags as keywords: `--time-limit` is `time_limit=`.
#[pyfunction]
pub fn reword(message: &str) -> String {
    let batch = ["give --batch for several puzzles", "give --batch to solve each"];
    let message =
        batch.iter().fold(message.to_owned(), |message, mend| message.replace(mend, "give one at a time"));
    FLAGS.split(' ').fold(message, |message, flag| {
        let (keyword, mut pieces) = (flag.replace('-', "_").replace("from", "from_"), Vec::new());
        for piece in message.split(&format!("--{flag}")) {
            let is_value = |rest: &&str| rest.starts_with(|mark: char| mark.is_ascii_digit() || mark == '"');
            pieces.push(piece.strip_prefix(' ').filter(is_value).unwrap_or(piece));
        }
        pieces.join(&format!("{keyword}="))
    })
}

pub fn exception(error: Error) -> PyErr {
    exception_at("", &error)
}

/// The same with `place` before the message.
pub fn exception_at(place: &str, error: &Error) -> PyErr {
    let message = reword(&format!("{place}{error}"));
    match error.kind() {
        ErrorKind::Stopped => PyTimeoutError::new_err(message),
        ErrorKind::Internal => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// An option that the library reads from a word.
pub fn parsed<T: std::str::FromStr<Err = Error>>(word: Option<&str>) -> PyResult<Option<T>> {
    word.map(str::parse).transpose().map_err(exception)
}
