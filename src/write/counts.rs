//! The bare text forms: `grid` and `list`.

use std::io::{self, Write};

use super::Out;
use super::rows::{each_row, write_row};
use crate::escape::printable;
use crate::puzzle::{Pattern, Shape};

pub(super) fn grid(out: &mut Out, shape: &Shape, numbers: &Pattern) -> io::Result<()> {
    each_row(shape, numbers, |first, row| {
        write_row(out, shape, (first, row), b' ', "_")?;
        out.write_all(b"\n")
    })
}

pub(super) fn list(out: &mut Out, shape: &Shape, presses: &Pattern) -> io::Result<()> {
    let mut row = 0;
    each_row(shape, presses, |_, counts| {
        row += 1;
        for (at, &times) in counts.iter().enumerate().filter(|&(_, &times)| times != 0) {
            match shape.as_named() {
                Some(wiring) => out.write_all(printable(&wiring.buttons[at]).as_bytes())?,
                None => write!(out, "{row} {}", at + 1)?,
            }
            if times > 1 { writeln!(out, " x{times}")? } else { out.write_all(b"\n")? }
        }
        Ok(())
    })
}
