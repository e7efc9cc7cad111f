//! The pattern to reach: a second board, or a wiring's goal list.

use super::draft::{Aim, Layout, check_net, full_size_of, size_of};
use super::grid::{Empty, Lexer, no_state};
use super::input::Input;
use super::source::{Source, counted};
use super::{pbm, wiring};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::puzzle::{Goal, Pattern, Shape};

/// The marks that the start was read with.
pub(super) struct Marks<'a> {
    pub(super) given: Option<&'a [char]>,
    pub(super) guessed: Option<[char; 2]>,
    pub(super) hole: Option<char>,
    pub(super) empty: Option<Empty>,
}

pub(super) fn read(bytes: &[u8], shape: &Shape, marks: &Marks, notes: &mut Vec<Message>) -> Result<Aim> {
    let mut input = Input::new(bytes)?;
    if input.is_pbm() {
        return Ok((Goal::Target(picture(&mut input, shape, notes)?), Vec::new()));
    }
    let text = input.text(notes)?;
    let source = Source::new(&text);
    let has_backtick = marks.hole == Some('`') || marks.given.is_some_and(|given| given.contains(&'`'));
    let source = if has_backtick { source } else { source.unfenced() };
    if shape.as_wiring().is_some() && text.contains('=') {
        return wiring::read_goal(source, shape);
    }
    let Some(states) = shape.common_states() else { return one_each(source, shape) };
    let with = |symbols: &[char]| {
        let (lexer, mut notes) =
            (Lexer::for_shape(shape, &states, symbols, marks.hole).with_empty(marks.empty), Vec::new());
        let cells = match full_size_of(shape).filter(|_| shape.as_grid().is_some()) {
            Some(size) => {
                let (layout, cells) = lexer.board(source, Some(size), &mut notes)?;
                check_drawing(&layout, shape).map(|()| cells)?
            }
            None => lexer.run(source, shape.light_slots(), "light", &mut notes)?,
        };
        Ok::<_, Error>((cells, notes))
    };
    // The start's marks hold here too, but digits are clear beside any symbols that are not digits.
    let symbols = marks.given.or(marks.guessed.as_ref().map(|pair| &pair[..])).unwrap_or(&[]);
    let (cells, own) = with(symbols).or_else(|error| match (with(&[]), marks.given) {
        (plain, None) => plain,
        (Ok(plain), Some(given)) if plain.0.guessed.is_none() && !given.iter().any(char::is_ascii_digit) => {
            Ok(plain)
        }
        _ => Err(error),
    })?;
    notes.extend(own);
    if let Some(&hole) = cells.holes.iter().find(|&&hole| !shape.is_hole(hole)) {
        let name = shape.light_name(hole);
        return Err(Error::input(format!(
            "{name:?} is a hole, but the puzzle has a light there; write its state or ?"
        )));
    }
    check_net(shape, &cells.states, |cell| cells.holes.binary_search(&cell).is_ok())?;
    Ok((Goal::Target(cells.states), cells.ignored))
}

/// A word for each light, where the lights have states of their own.
fn one_each(source: Source, shape: &Shape) -> Result<Aim> {
    let words: Vec<&str> = Lexer::digits(2).words(source.text).take(shape.light_slots() + 1).collect();
    if words.len() != shape.light_slots() {
        let lights = counted(shape.light_slots(), "light");
        return Err(Error::input(format!(
            "the wiring has {lights}; give a state for each, with gaps between"
        )));
    }
    let (mut target, mut ignored) = (Vec::new(), Vec::new());
    for (light, word) in words.into_iter().enumerate() {
        let states = shape.states_of(light);
        match states.find(word) {
            Some(state) => target.push(state),
            None if word == "?" => {
                target.push(states.off());
                ignored.push(light);
            }
            None => return source.refuse(word, format!("{}; correct it", no_state(word, &states))),
        }
    }
    Ok((Goal::Target(Pattern::from_values(target)), ignored))
}

/// A lone picture that has the board's size.
pub(super) fn picture(
    input: &mut dyn std::io::BufRead,
    shape: &Shape,
    notes: &mut Vec<Message>,
) -> Result<Pattern> {
    let (size, pattern) = pbm::read_only(input, notes)?;
    if size_of(shape) != Some(size) || size.cells() != shape.light_slots() {
        return Err(Error::input(format!(
            "the picture is {size}, which is not the board's shape; make them equal"
        )));
    }
    Ok(pattern)
}

pub(super) fn check_drawing(layout: &Layout, shape: &Shape) -> Result<()> {
    let Layout::Hex(_) = layout else { return Ok(()) };
    let drawn = layout.build()?;
    let cells = drawn.light_slots().max(shape.light_slots());
    if (0..cells).any(|cell| drawn.position(cell) != shape.position(cell)) {
        return Err(Error::input("the hex board is drawn otherwise than the start; give both one shape"));
    }
    Ok(())
}
