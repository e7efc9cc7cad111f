//! The library as the web page calls it. Puzzles cross as their JSON form, and results as JSON whose
//! patterns are flat lists; web/src/model/types.ts has the types.

mod link;
mod message;
mod read;
mod work;

use fliptile::{InputFormat, Puzzle, ReadOptions};
use wasm_bindgen::prelude::*;

use crate::message::Failure;

type Result<T> = std::result::Result<T, Failure>;

/// The most rows or columns that the page draws.
const MAX_SIDE: usize = 200;
/// The most lights, and buttons, in the page's table of a wiring.
const MAX_WIRING_LIGHTS: usize = 64;

/// Reads the JSON form, and no other.
fn parse(json: &[u8]) -> Result<Puzzle> {
    let mut options = ReadOptions::default();
    options.from = Some(InputFormat::Json);
    drawable(options.read(json)?.puzzle)
}

/// Refuses a puzzle that is too large for the page.
fn drawable(puzzle: Puzzle) -> Result<Puzzle> {
    let shape = puzzle.shape();
    let limit = match shape.rule() {
        None => (shape.light_slots().max(shape.button_slots()) > MAX_WIRING_LIGHTS)
            .then(|| format!("wirings of up to {MAX_WIRING_LIGHTS} lights and {MAX_WIRING_LIGHTS} buttons")),
        Some(rule) => {
            let columns = if *rule == fliptile::Rule::Hex { 2 * MAX_SIDE } else { MAX_SIDE };
            let too_wide = |cell| shape.position(cell).is_some_and(|(_, column)| column >= columns);
            (shape.rows().len() > MAX_SIDE || shape.rows().any(|row| too_wide(row.end - 1)))
                .then(|| format!("boards of up to {MAX_SIDE}x{MAX_SIDE}"))
        }
    };
    match limit {
        Some(limit) => Err(Failure::new(format!("this page takes {limit}; use the command line for more"))),
        None => Ok(puzzle),
    }
}

/// The puzzle with every key written out, or what is wrong with it.
#[wasm_bindgen]
pub fn check(puzzle: &str) -> Result<String> {
    Ok(parse(puzzle.as_bytes())?.to_json())
}

/// The puzzle that is left after pressing these buttons, once for each time that they are listed.
#[wasm_bindgen]
pub fn after(puzzle: &str, buttons: &[u32]) -> Result<String> {
    let puzzle = parse(puzzle.as_bytes())?;
    let mut presses = vec![0; puzzle.shape().button_slots()];
    for &button in buttons {
        let times = presses.get_mut(button as usize).ok_or_else(|| Failure::new("a move names no button"))?;
        *times = (*times + 1) % puzzle.shape().states();
    }
    Ok(puzzle.after(&presses.into())?.to_json())
}

/// Whether the lights show the goal.
#[wasm_bindgen(js_name = isSolved)]
pub fn is_solved(puzzle: &str) -> Result<bool> {
    Ok(parse(puzzle.as_bytes())?.is_solved())
}
