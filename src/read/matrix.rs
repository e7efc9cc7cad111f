//! A wiring as a matrix of steps. Its lights and buttons are named by number, from 1.

use super::grid::{Lexer, Page};
use super::input::Input;
use super::source::{Source, counted, quoted};
use super::{Buttons, wiring};
use crate::error::Result;
use crate::message::Message;
use crate::puzzle::Shape;

pub(super) fn read(buttons: Buttons, bytes: &[u8], states: u8, notes: &mut Vec<Message>) -> Result<Shape> {
    let text = Input::new(bytes)?.text(notes)?;
    Lexer::digits(states).with_page(Source::new(&text).unfenced(), |page| {
        let rows = page.rows(&page.lines(notes)?)?;
        let width = entries(page, rows[0]).count();
        wiring::check_names(rows.len().max(width))?;
        let (count, lights) =
            if buttons == Buttons::Rows { (rows.len(), width) } else { (width, rows.len()) };
        let (mut links, mut total) = (vec![Vec::new(); count], 0);
        for (down, row) in rows.iter().enumerate() {
            let found = entries(page, row).count();
            if found != width {
                let has = counted(found, "step");
                return page
                    .source
                    .refuse(row, format!("this row has {has}, but the first has {width}; make them equal"));
            }
            for (across, entry) in entries(page, row).enumerate() {
                let Ok(step) = entry.parse::<i32>() else {
                    return page
                        .source
                        .refuse(entry, format!("{} is no step; write a whole number", quoted(entry)));
                };
                if step != 0 {
                    let (button, light) =
                        if buttons == Buttons::Rows { (down, across) } else { (across, down) };
                    links[button].push((light, step));
                    total += 1;
                }
            }
            wiring::check_links(total)?;
        }
        let shape = numbered(lights, links)?.with_states(states)?;
        notes.extend(wiring::unreached(&shape));
        Ok(shape)
    })
}

/// A row's steps: its words or, where it is one word of packed digits, those.
fn entries<'a>(page: Page<'a>, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    if page.lexer.words(row).nth(1).is_none() && !row.contains(['-', '+']) {
        Box::new(page.lexer.cells(row))
    } else {
        Box::new(page.lexer.words(row))
    }
}

/// A wiring whose lights and buttons are named 1, 2, and so on.
pub(crate) fn numbered(lights: usize, links: Vec<Vec<(usize, i32)>>) -> Result<Shape> {
    let names = || (1usize..).map(|number| number.to_string());
    Shape::wiring(names().take(lights).collect(), names().zip(links).collect())
}
