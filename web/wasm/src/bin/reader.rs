//! The module that reads pasted text and opened files. It is loaded when first needed.

use std::{fmt::Display, str::FromStr};

use fliptile::{Buttons, Error, InputFormat, ReadOptions, Reading, Remedy, Spelling};
use fliptile_web::{Failure, Result, drawable, spelling};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The most bytes that are read. Reading happens on the page's own thread, so it must be brief.
const MAX_INPUT_BYTES: usize = 2 << 20;

fn main() {}

/// Reads any form. `fields` is a JSON object of the options as typed; empty ones are unset. The result holds
/// the puzzle or an error, as web/src/engine/reader.ts describes.
#[wasm_bindgen]
pub fn read(input: &[u8], fields: &str) -> String {
    outcome(input, fields)
        .unwrap_or_else(|failure| json!({ "error": { "text": failure.to_string(), "remedies": [] } }))
        .to_string()
}

fn outcome(input: &[u8], fields: &str) -> Result<Value> {
    if input.len() + fields.len() > MAX_INPUT_BYTES {
        return Err(Failure::new("this page reads up to 2 MiB; use the command line for more"));
    }
    let fields = serde_json::from_str(fields).map_err(|error| Failure::new(error.to_string()))?;
    let options = options(&fields)?;
    let read = |options: &ReadOptions| {
        let first = fields["first"].is_string().then(|| options.read_batch(input).next());
        first.flatten().unwrap_or_else(|| options.read(input))
    };
    let Reading { puzzle, messages, .. } = match read(&options) {
        Ok(reading) => reading,
        Err(error) => return Ok(json!({ "error": fault(&error) })),
    };
    let is_bare = [InputFormat::Grid, InputFormat::Pbm].into_iter().any(|form| {
        let mut as_form = options.clone();
        as_form.from = Some(form);
        read(&as_form).is_ok_and(|reading| reading.puzzle == puzzle)
    });
    let notes: Value = messages
        .iter()
        .map(|note| remark(|spelling| note.spelled(spelling).to_string(), note.remedies()))
        .collect();
    Ok(json!({ "json": drawable(puzzle)?.to_json(), "notes": notes, "isBare": is_bare }))
}

fn options(fields: &Value) -> Result<ReadOptions> {
    let file = |name| field(fields, name).map(|text| text.map(String::into_bytes));
    let mut options = ReadOptions::default();
    options.size = field(fields, "size")?;
    options.rule = field(fields, "rule")?;
    options.wrap = field(fields, "wrap")?;
    options.light_states = field(fields, "states")?;
    options.symbols = field(fields, "symbols")?;
    options.hole = field(fields, "hole")?;
    options.empty = field(fields, "empty")?;
    options.from = field(fields, "from")?;
    options.goal_text = field(fields, "goal")?;
    options.target = file("target")?;
    options.matrix = Some(field(fields, "buttons")?.unwrap_or(Buttons::Rows)).zip(file("matrix")?);
    options.at_most = field(fields, "at_most")?;
    options.both_ways = fields["both_ways"].is_string();
    options.walls = fields["walls"].is_string();
    options.lit_only = fields["lit_only"].is_string();
    Ok(options)
}

fn field<T: FromStr<Err: Display>>(fields: &Value, name: &str) -> Result<Option<T>> {
    let text = fields[name].as_str().filter(|text| !text.is_empty());
    text.map(str::parse)
        .transpose()
        .map_err(|error| Failure::new(format!("in the field for {name}, {error}")))
}

fn fault(error: &Error) -> Value {
    let mut fault = remark(|spelling| error.clone().spelled(spelling).to_string(), error.remedies());
    (fault["line"], fault["column"]) = (error.line().into(), error.column().into());
    fault
}

/// An error or a note. Its text stops before the first clause that names an option, since the page offers
/// the remedies as buttons.
fn remark<'a>(text: impl Fn(Spelling) -> String, remedies: impl Iterator<Item = &'a Remedy>) -> Value {
    // The library refuses this character in input.
    let marked = text(|_, _| "\0".into());
    let opening = marked.split_once('\0').and_then(|(before, _)| {
        let end = ["; ", ", or ", " ("].into_iter().filter_map(|joint| before.rfind(joint)).max()?;
        Some(before[..end].to_owned())
    });
    let remedy = |remedy: &Remedy| json!({ "setting": remedy.setting.to_string(), "value": remedy.value });
    json!({ "text": opening.unwrap_or_else(|| text(spelling)), "remedies": remedies.map(remedy).collect::<Value>() })
}
