//! The library's errors and notes as the page shows them.

use fliptile::{Remedy, Setting};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The name of the page's field for an option.
pub fn spelling(setting: Setting, value: Option<&str>) -> String {
    let name = match setting {
        Setting::ReadBatch => "the command line".into(),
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

#[wasm_bindgen]
extern "C" {
    /// JavaScript's `Error`.
    #[wasm_bindgen(js_name = Error)]
    type Exception;

    #[wasm_bindgen(constructor, js_class = "Error")]
    fn new(message: &str) -> Exception;

    #[wasm_bindgen(method, setter, js_class = "Error")]
    fn set_cause(this: &Exception, cause: &str);
}

/// What is thrown: an `Error` whose `cause` is its remedies as JSON.
pub struct Failure {
    message: String,
    remedies: Vec<Remedy>,
}

impl Failure {
    /// A failure that no option would help.
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), remedies: Vec::new() }
    }
}

impl From<fliptile::Error> for Failure {
    fn from(error: fliptile::Error) -> Self {
        let error = error.spelled(spelling);
        Self { message: error.to_string(), remedies: error.remedies().cloned().collect() }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        let remedy = |Remedy { setting, action, value, .. }: &Remedy| json!({ "setting": setting.to_string(), "action": action.to_string(), "value": value });
        let exception = Exception::new(&failure.message);
        exception.set_cause(&failure.remedies.iter().map(remedy).collect::<Value>().to_string());
        exception.into()
    }
}
