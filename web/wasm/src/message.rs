//! The library's errors and notes as the page shows them.

use std::fmt;

use fliptile::Setting;
use wasm_bindgen::prelude::*;

/// The name of the page's field for an option.
pub fn spelling(setting: Setting, value: Option<&str>) -> String {
    let name = match setting {
        Setting::Symbols => "the marks".into(),
        Setting::From => "the form".into(),
        Setting::Empty => "the empty cells' state".into(),
        Setting::Hole => "the hole mark".into(),
        _ => format!("the {setting}").replace('_', " "),
    };
    match value {
        Some(value) => format!("{name} {value}"),
        None => name,
    }
}

/// What is wrong, in the page's words. It is thrown as an `Error`.
pub struct Failure(String);

impl Failure {
    /// A failure of the page's own.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<fliptile::Error> for Failure {
    fn from(error: fliptile::Error) -> Self {
        Self(error.spelled(spelling).to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        JsError::new(&failure.0).into()
    }
}
