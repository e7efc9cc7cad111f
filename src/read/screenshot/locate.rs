//! Decides where the board is: on a lattice of lights or, for cells that touch, in an outline that divides
//! into squares of one colour each.

use super::Placement;
use super::color::contrast;
use super::geometry::{Point, area, contains, rectangle};
use super::lattice::{Lattice, lattices};
use super::picture::Picture;
use super::regions::{outlines, patches};
use crate::read::Size;

/// The longer side of the picture that is searched. It keeps a phone's thinnest lines, at half their contrast.
const MAX_SEARCHED_SIDE_PIXELS: usize = 1400;
/// The share of its lights that a lattice must show to tell the board's size.
const MIN_SURE_COMPLETENESS: f64 = 0.8;
/// The same where the size is known and agrees. Unlit lights may look just like the background.
const MIN_COMPLETENESS: f64 = 0.2;
/// A board with less than this share of another's area is a preview or an icon.
const MIN_RIVAL_SHARE: f64 = 0.6;
/// A lattice with less than this share of the largest one's area is text or a toolbar.
const MIN_BOARD_SHARE: f64 = 0.1;
/// How much the pixels of one plain cell may differ, in JPEG at a low quality.
const MAX_PLAIN_CONTRAST: u8 = 24;

/// Why no board of the size that was asked for is taken.
pub(super) enum Miss {
    Nothing,
    /// The board has another size.
    Other(Placement),
    /// There are several; this is the largest.
    Several(Placement),
}

/// The board of this size, or of any.
pub(super) fn board(picture: &Picture, size: Option<Size>) -> Result<Placement, Miss> {
    let factor = picture.width.max(picture.height).div_ceil(MAX_SEARCHED_SIDE_PIXELS);
    let (small, scale) = (picture.reduced(factor), factor as f64);
    let found = of_lattices(&foremost(lattices(&patches(&small), size), size), size, scale);
    match (found, size) {
        (Err(miss @ (Miss::Nothing | Miss::Other(_))), Some(size)) => {
            let outlines = outlines(&small).into_iter().map(|ends| ends.map(|end| end.map(|at| at * scale)));
            gapless(picture, outlines, size).ok_or(miss)
        }
        (found, _) => found,
    }
}

/// The lattices that could be boards. One that lies within a larger is made of its marks, or of its gaps.
fn foremost(lattices: Vec<Lattice>, size: Option<Size>) -> Vec<Lattice> {
    let mut kept: Vec<Lattice> = Vec::new();
    for lattice in lattices.into_iter().map(|lattice| lattice.trimmed(size)) {
        let is_board = if Some(lattice.size()) == size {
            lattice.completeness() >= MIN_COMPLETENESS && lattice.lights() >= lattice.size().cells().min(4)
        } else {
            lattice.completeness() >= MIN_SURE_COMPLETENESS
                && lattice.size().rows().min(lattice.size().cols()) > 1
        };
        let is_hidden_by = |larger: &Lattice| {
            lattice.lit_area() < MIN_BOARD_SHARE * larger.lit_area()
                || contains(larger.placement().corners, lattice.placement().centre())
        };
        if is_board && !kept.iter().any(is_hidden_by) {
            kept.push(lattice);
        }
    }
    kept
}

fn of_lattices(lattices: &[Lattice], size: Option<Size>, scale: f64) -> Result<Placement, Miss> {
    let placed = |lattice: &Lattice| lattice.placement().moved(|corner| corner.map(|at| at * scale));
    let mut boards = lattices.iter().map(placed).filter(|board| size.is_none_or(|size| size == board.size));
    let Some(board) = boards.next() else {
        return Err(lattices.first().map(placed).map_or(Miss::Nothing, Miss::Other));
    };
    let has_rival = boards.any(|other| area(other.corners) >= MIN_RIVAL_SHARE * area(board.corners));
    if has_rival { Err(Miss::Several(board)) } else { Ok(board) }
}

/// The largest outline, or the whole picture, that is a board of plain squares.
fn gapless(picture: &Picture, outlines: impl Iterator<Item = [Point; 2]>, size: Size) -> Option<Placement> {
    let whole = [[0.0; 2], picture.end()];
    let has_square_cells = |&[first, last]: &[Point; 2], min_side_pixels: f64| {
        let (width, height) =
            ((last[0] - first[0]) / size.cols() as f64, (last[1] - first[1]) / size.rows() as f64);
        width >= min_side_pixels && (width - height).abs() <= 0.05 * width
    };
    // A letter can pass for a board of tiny cells, but a whole picture may have a pixel for each.
    outlines
        .filter(|outline| has_square_cells(outline, 8.0))
        .chain(Some(whole).filter(|whole| has_square_cells(whole, 1.0)))
        .map(|[first, last]| Placement::unchecked(rectangle(first, last), size))
        .filter(|board| plain_cells(picture, board).is_some_and(|cells| needs_every_line(&cells, size)))
        .max_by(|a, b| area(a.corners).total_cmp(&area(b.corners)))
}

/// Each cell's colour, if each has one all round its rim. Its middle may hold a mark.
fn plain_cells(picture: &Picture, board: &Placement) -> Option<Vec<[u8; 3]>> {
    const RIM: [f64; 5] = [-0.36, -0.18, 0.0, 0.18, 0.36];
    let map = board.map();
    let colour_of = |[x, y]: Point| {
        let at = |[right, down]: Point| picture.pixel_at(map.apply([x + right, y + down]));
        let mut rim = RIM
            .into_iter()
            .flat_map(|along| [RIM[0], RIM[4]].map(|out| [[along, out], [out, along]]))
            .flatten();
        let colour = at([RIM[0], 0.0]);
        rim.all(|offset| contrast(at(offset), colour) <= MAX_PLAIN_CONTRAST).then_some(colour)
    };
    board.centres().map(colour_of).collect()
}

/// Whether the colours change both across and down, and in places that no coarser grid has.
fn needs_every_line(cells: &[[u8; 3]], size: Size) -> bool {
    let cols = size.cols();
    [(1, cols), (cols, size.rows())].into_iter().all(|(stride, lines)| {
        let line_of = |cell: usize| cell / stride % lines;
        let changes = || {
            (0..cells.len()).filter(|&cell| {
                line_of(cell) > 0 && contrast(cells[cell], cells[cell - stride]) > MAX_PLAIN_CONTRAST
            })
        };
        (2..=lines).all(|step| lines % step != 0 || changes().any(|cell| line_of(cell) % step != 0))
    })
}
