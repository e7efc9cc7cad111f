//! What a press of each button costs: numbers laid out as the board is, or one line for a wiring.

use std::collections::HashSet;

use super::draft::full_size_of;
use super::grid::{Cells, Lexer};
use super::input::Input;
use super::source::{Source, is_blank, number, quoted};
use super::target::check_drawing;
use super::wiring;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Message;
use crate::puzzle::{Shape, States};

pub(super) fn read(
    bytes: &[u8],
    shape: &Shape,
    hole: Option<char>,
    notes: &mut Vec<Message>,
) -> Result<Vec<u64>> {
    shape.check_general()?;
    let text = Input::new(bytes)?.text(notes)?;
    let source = Source::new(&text).unfenced();
    if shape.as_wiring().is_some() {
        check_order(source, shape)?;
    }
    let with = |numbers: &States| {
        let (lexer, mut notes) = (Lexer::for_shape(shape, numbers, &[], hole), Vec::new());
        let cells = match full_size_of(shape).filter(|_| shape.as_grid().is_some()) {
            Some(size) => {
                let (layout, cells) = lexer.board(source, Some(size), &mut notes)?;
                check_drawing(&layout, shape).map(|()| cells)?
            }
            None => lexer.run(source, shape.button_slots(), "button", &mut notes)?,
        };
        Ok::<_, Error>((cells, notes))
    };
    // Digits that are packed, as in a board, make too few numbers.
    let as_digits = || with(&States::from_zero(10)).ok().filter(|(cells, _)| cells.guessed.is_none());
    let (cells, own) = with(&States::INTEGERS).or_else(|error| as_digits().ok_or(error))?;
    notes.extend(own);
    checked(&cells, shape)
}

/// Names may head the costs only in the buttons' order, since they are skipped as a title.
fn check_order(source: Source, shape: &Shape) -> Result<()> {
    let buttons: Vec<_> = (0..shape.button_slots()).map(|button| shape.button_name(button)).collect();
    let known: HashSet<&str> = buttons.iter().map(|name| &**name).collect();
    let Some(first) = source.lines().find(|line| !is_blank(line)) else { return Ok(()) };
    let is_button = |word: &&str| {
        number(word).is_none() && word.split('=').next().is_some_and(|name| known.contains(name))
    };
    let mut named = source.lines().flat_map(wiring::names).filter(is_button);
    match (named.next(), named.next()) {
        (Some(name), Some(_)) if !wiring::names(first).eq(buttons.iter().map(|name| &**name)) => {
            let order = quoted(&buttons.join(" "));
            source.refuse(
                name,
                format!("costs do not go by name here; write just the numbers, in the order {order}"),
            )
        }
        _ => Ok(()),
    }
}

/// A button that cannot be pressed needs no cost.
fn checked(cells: &Cells, shape: &Shape) -> Result<Vec<u64>> {
    let cost = |(button, cost): (usize, i64)| match u64::try_from(cost) {
        Ok(cost @ 1..) => Ok(cost),
        _ if !shape.can_press(button) => Ok(1),
        _ => {
            let is_missing = cells.holes.contains(&button) || cells.ignored.contains(&button);
            let fault = if is_missing { "has no cost".into() } else { format!("costs {cost}") };
            let (name, most) = (shape.button_name(button), limits::MAX_COUNT);
            Err(Error::input(format!("button {name:?} {fault}; give a whole number from 1 to {most}")))
        }
    };
    cells.states.values().enumerate().map(cost).collect()
}
