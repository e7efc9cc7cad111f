//! The library's errors as Python's exceptions.

use fliptile::{Error, ErrorKind, Setting};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

/// The keyword for an option, with its value as a Python literal.
pub fn spelling(setting: Setting, value: Option<&str>) -> String {
    let keyword = match setting {
        Setting::ReadBatch => return "read_many()".into(),
        // A result has no other forms: what its text leaves out is in its attributes.
        Setting::Format if value == Some("json") => return "print(result.certificate)".into(),
        Setting::Format => return "print(result.presses)".into(),
        Setting::From => "from_".into(),
        _ => setting.to_string(),
    };
    match value {
        None => format!("{keyword}="),
        Some(number) if setting == Setting::States && number.parse::<u32>().is_ok() => {
            format!("{keyword}={number}")
        }
        Some(text) => format!("{keyword}={text:?}"),
    }
}

/// The same in the text of an analysis, which has other attributes.
pub fn spelling_in_analysis(setting: Setting, value: Option<&str>) -> String {
    if setting == Setting::Format { "its attribute `distribution`".into() } else { spelling(setting, value) }
}

pub fn exception(error: Error) -> PyErr {
    exception_at("", &error)
}

/// The same with `place` before the message.
pub fn exception_at(place: &str, error: &Error) -> PyErr {
    let message = format!("{place}{}", error.clone().spelled(spelling));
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
