//! The library as the web page calls it. Puzzles cross as their JSON form, and results as JSON whose
//! patterns are flat lists; web/src/model/types.ts has the types.

mod link;
mod message;
mod read;
mod work;

use fliptile::{InputFormat, Puzzle, ReadOptions, Shape, States, Wrap};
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

/// What the shape has that the page cannot show, if anything.
fn unknown_kind(shape: &Shape) -> Option<&'static str> {
    let numbered = States::range(0, i64::from(shape.states()) - 1).ok();
    let any_button = |has: &dyn Fn(usize) -> bool| (0..shape.button_slots()).any(has);
    let kinds = [
        (shape.has_walls(), "walls"),
        (shape.is_lit_only(), "lit-only play"),
        (shape.layers().is_some(), "layers"),
        (shape.wrap() == Wrap::Cube, "a cube"),
        (shape.costs().is_some(), "costs"),
        (any_button(&|button| shape.turns_back(button)), "buttons that turn back"),
        (any_button(&|button| shape.max_presses(button).is_some()), "limits on presses"),
        (
            (0..shape.light_slots()).any(|light| Some(shape.states_of(light)) != numbered),
            "counters, named states, lights of different sizes or over 255 states",
        ),
    ];
    kinds.into_iter().find_map(|(has, name)| has.then_some(name))
}

/// Refuses a puzzle that is too large for the page, or of a kind that it cannot show.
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
    if let Some(limit) = limit {
        return Err(Failure::new(format!("this page takes {limit}; use the command line for more")));
    }
    match unknown_kind(shape) {
        Some(kind) => Err(Failure::new(format!("this page cannot show {kind}; use the command line"))),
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
