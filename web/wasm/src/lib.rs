//! What the page's WebAssembly modules share. Each program in `bin/` is one module, and holds only as much
//! of the library as it calls. Puzzles cross as their JSON form, and results as JSON whose patterns are flat
//! lists; web/src/model/types.ts has the types.

mod message;
mod work;

use fliptile::{Puzzle, Shape, States, Wrap};

pub use crate::message::{Failure, spelling};
pub use crate::work::{in_time, solver_for};

/// A value, or what is thrown to the page.
pub type Result<T> = std::result::Result<T, Failure>;

/// The most rows or columns that the page draws.
const MAX_SIDE: usize = 200;
/// The most lights, and buttons, in the page's table of a wiring.
const MAX_WIRING_LIGHTS: usize = 64;

/// Reads the JSON form, and no other.
pub fn parse(json: &str) -> Result<Puzzle> {
    drawable(Puzzle::from_json(json)?)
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
pub fn drawable(puzzle: Puzzle) -> Result<Puzzle> {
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
