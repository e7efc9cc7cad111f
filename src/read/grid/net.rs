//! A cube's net as people type it, where the corners beside the top and bottom faces may be left out.

use super::lexer::{Empty, Lexer};
use super::marks::Cells;
use super::rows::Page;
use super::sheet::Fields;
use crate::error::Result;
use crate::message::{Message, Setting, message};
use crate::puzzle::{Pattern, Shape, Wrap};
use crate::read::Size;
use crate::read::source::{Source, counted, offset};

impl Lexer {
    /// Reads a net, or gives `None` for a text that does not have three faces' rows.
    pub(super) fn net(&self, source: Source, notes: &mut Vec<Message>) -> Result<Option<(Size, Cells)>> {
        let (lexer, mut own) = (self.clone().with_empty(self.empty.or(Some(Empty::Hole))), Vec::new());
        let net =
            lexer.with_bare_page(source, &mut own, |page, notes| match page.content(None, notes)? {
                (_, Some(fields)) => {
                    if self.empty.is_none() {
                        page.check_faces_filled(&fields)?;
                    }
                    Ok(Some((fields.size, page.cells(&fields.fields, 1, notes)?)))
                }
                (lines, None) => match page.rows(&lines)? {
                    rows if rows.len().is_multiple_of(3) => page.faces(&rows, notes).map(Some),
                    _ => Ok(None),
                },
            })?;
        if net.is_some() {
            notes.append(&mut own);
        }
        Ok(net)
    }
}

impl<'a> Page<'a> {
    /// Only the fields around the faces are plainly holes.
    fn check_faces_filled(self, table: &Fields<'a>) -> Result<()> {
        let net = Shape::grid(table.size.rows(), table.size.cols())?.with_wrap(Wrap::Cube)?;
        let is_missing = |&(cell, field): &(usize, &&str)| !net.is_hole(cell) && self.is_empty(field);
        match table.fields.iter().enumerate().find(is_missing) {
            Some((_, field)) => self.source.refuse(
                field,
                message!("this field on a face is empty; write its state, or give ", Setting::Empty),
            ),
            None => Ok(()),
        }
    }

    /// The cells of the whole rectangle, with holes for those that the rows leave out.
    fn faces(self, rows: &[&'a str], notes: &mut Vec<Message>) -> Result<(Size, Cells)> {
        let side = rows.len() / 3;
        let size = Size::new(3 * side, 4 * side);
        let (mut places, mut is_flush) = (Vec::new(), false);
        for (at, row) in rows.iter().enumerate() {
            let (width, is_band) = (self.lexer.cells(row).count(), at / side == 1);
            let fits = width == size.cols() || !is_band && (width == side || width == 2 * side);
            if !fits {
                let (has, wanted) = (counted(width, "cell"), if is_band { size.cols() } else { side });
                let fault = format!(
                    "this row has {has}, but in a net of {} rows it needs {wanted}; draw a band of four faces, \
                     with one face above the second and one below it",
                    size.rows()
                );
                return self.source.refuse(row, fault);
            }
            let first = at * size.cols() + if width == side { side } else { 0 };
            places.extend(first..first + width);
            if width == side {
                match self.face_under(row, rows[side], side) {
                    0 => is_flush |= !row.contains('\t'),
                    1 => {}
                    _ => {
                        return self
                            .source
                            .refuse(row, "this row is out of line; put it above or below the second face");
                    }
                }
            }
        }
        if is_flush {
            notes.push("read the top and bottom faces as joined to the second face of the band".into());
        }
        Shape::grid(size.rows(), size.cols())?.check_general()?;
        Ok((size, spread(self.cells(rows, 0, notes)?, &places, size.cells())))
    }

    /// Which face of the band, from 0, starts nearest to the column where the row does.
    fn face_under(self, row: &str, band: &str, side: usize) -> usize {
        let column = |line: &str, cell| line[..offset(line, cell)].chars().count();
        let start = self.lexer.cells(row).next().map_or(0, |cell| column(row, cell));
        let faces = self.lexer.cells(band).step_by(side).take(4).enumerate();
        faces.min_by_key(|&(_, cell)| column(band, cell).abs_diff(start)).map_or(0, |(face, _)| face)
    }
}

/// Moves each cell to its place among `count`, and makes holes of the rest.
fn spread(cells: Cells, places: &[usize], count: usize) -> Cells {
    let (mut states, mut is_hole) = (vec![0; count], vec![true; count]);
    for (&place, state) in places.iter().zip(cells.states.values()) {
        (states[place], is_hole[place]) = (state, false);
    }
    for &hole in &cells.holes {
        is_hole[places[hole]] = true;
    }
    Cells {
        states: Pattern::from_values(states),
        holes: (0..count).filter(|&cell| is_hole[cell]).collect(),
        ignored: cells.ignored.iter().map(|&cell| places[cell]).collect(),
        guessed: cells.guessed,
    }
}
