//! The module that the page loads first: the JSON form, links, play and solving. Whatever is called from
//! here adds to the first download.

mod link;
mod search;

use fliptile_web::{Failure, Result, parse};
use wasm_bindgen::prelude::*;

fn main() {}

/// The puzzle with every key written out, or what is wrong with it.
#[wasm_bindgen]
pub fn check(puzzle: &str) -> Result<String> {
    Ok(parse(puzzle)?.to_json())
}

/// The puzzle that is left after pressing these buttons, once for each time that they are listed.
#[wasm_bindgen]
pub fn after(puzzle: &str, buttons: &[u32]) -> Result<String> {
    let puzzle = parse(puzzle)?;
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
    Ok(parse(puzzle)?.is_solved())
}
