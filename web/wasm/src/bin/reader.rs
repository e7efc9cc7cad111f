//! The module that reads pasted text and opened files. It is loaded when first needed.

use std::{fmt::Display, str::FromStr};

use fliptile::ReadOptions;
use fliptile_web::{Failure, Result, drawable, spelling};
use serde_json::Value;
use wasm_bindgen::prelude::*;

fn main() {}

/// The most bytes that are read. Reading happens on the page's own thread, so it must be brief.
const MAX_INPUT_BYTES: usize = 2 << 20;

/// Reads any form. `fields` is a JSON object of the options as typed; empty ones are unset.
#[wasm_bindgen]
pub fn read(input: &[u8], fields: &str) -> Result<String> {
    if input.len() + fields.len() > MAX_INPUT_BYTES {
        return Err(Failure::new("this page reads up to 2 MiB; use the command line for more"));
    }
    let fields: Value = serde_json::from_str(fields).map_err(Failure::new)?;
    let file = |name| field(&fields, name).map(|text| text.map(String::into_bytes));
    let mut options = ReadOptions::default();
    options.size = field(&fields, "size")?;
    options.rule = field(&fields, "rule")?;
    options.states = field(&fields, "states")?;
    options.symbols = field(&fields, "symbols")?;
    options.hole = field(&fields, "hole")?;
    options.empty = field(&fields, "empty")?;
    options.from = field(&fields, "from")?;
    options.target = file("target")?;
    options.matrix = field(&fields, "buttons")?.zip(file("matrix")?);
    let reading = options.read(input)?;
    let notes: Value = reading.messages.iter().map(|note| note.spelled(spelling).to_string()).collect();
    Ok(format!(r#"{{"puzzle":{},"notes":{notes}}}"#, drawable(reading.puzzle)?.to_json()))
}

fn field<T: FromStr<Err: Display>>(fields: &Value, name: &str) -> Result<Option<T>> {
    let text = fields[name].as_str().filter(|text| !text.is_empty());
    text.map(str::parse)
        .transpose()
        .map_err(|error| Failure::new(format!("in the field for {name}, {error}")))
}
