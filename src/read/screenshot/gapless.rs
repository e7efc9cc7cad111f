//! Finds a board whose cells touch: an outline that divides into squares of one colour each.

use super::Placement;
use super::color::{contrast, median};
use super::geometry::{Point, rectangle};
use super::picture::Picture;
use crate::limits::MAX_SCREENSHOT_SIDE_CELLS;
use crate::read::Size;

/// How much the pixels of one plain cell may differ from its colour, in JPEG at a low quality.
const MAX_PLAIN_CONTRAST: u8 = 24;
/// The same for the few that lie in the ripples along an edge.
const MAX_RIPPLE_CONTRAST: u8 = 48;
/// A letter can pass for a board of smaller cells.
const MIN_CELL_PIXELS: f64 = 8.0;

/// The largest board of any size among the outlines. Or, where the size is known, the whole picture, which may
/// have just a pixel for each cell.
pub(super) fn board(picture: &Picture, outlines: &[[Point; 2]], size: Option<Size>) -> Option<Placement> {
    let whole = [[0.0; 2], picture.end()];
    let of_any_size = |&[first, last]: &[Point; 2]| {
        let (width, height) = (last[0] - first[0], last[1] - first[1]);
        let most_cols = MAX_SCREENSHOT_SIDE_CELLS.min((width / MIN_CELL_PIXELS) as usize);
        let sizes =
            (2..=most_cols).map(|cols| Size::new((cols as f64 * height / width).round() as usize, cols));
        let sizes = sizes.filter(|size| (2..=MAX_SCREENSHOT_SIDE_CELLS).contains(&size.rows()));
        let wanted = size.filter(|size| size.cols() <= most_cols);
        wanted.into_iter().chain(sizes).find_map(|size| divided(picture, [first, last], size))
    };
    size.and_then(|size| divided(picture, whole, size)).or_else(|| {
        outlines.iter().chain([&whole]).filter_map(of_any_size).max_by(|a, b| a.area().total_cmp(&b.area()))
    })
}

/// The outline as a board of this size, if it is one.
fn divided(picture: &Picture, [first, last]: [Point; 2], size: Size) -> Option<Placement> {
    let (width, height) =
        ((last[0] - first[0]) / size.cols() as f64, (last[1] - first[1]) / size.rows() as f64);
    if width < 1.0 || (width - height).abs() > 0.05 * width {
        return None;
    }
    let board = Placement::unchecked(rectangle(first, last), size);
    needs_every_line(&plain_cells(picture, &board)?, size).then_some(board)
}

/// Each cell's colour, if each has one all round its rim. Its middle may hold a mark.
fn plain_cells(picture: &Picture, board: &Placement) -> Option<Vec<[u8; 3]>> {
    const RIM: [f64; 5] = [-0.36, -0.18, 0.0, 0.18, 0.36];
    let map = board.map();
    let colour_of = |[x, y]: Point| {
        let rim = RIM.map(|along| [[along, RIM[0]], [along, RIM[4]], [RIM[0], along], [RIM[4], along]]);
        let rim = rim
            .map(|offsets| offsets.map(|[right, down]| picture.pixel_at(map.apply([x + right, y + down]))));
        let rim = rim.as_flattened();
        let colour = median(rim.iter().map(|pixel| pixel.map(f32::from))).map(|channel| channel as u8);
        let beyond = |most: u8| rim.iter().filter(|&&pixel| contrast(pixel, colour) > most).count();
        (beyond(MAX_RIPPLE_CONTRAST) == 0 && beyond(MAX_PLAIN_CONTRAST) < RIM.len()).then_some(colour)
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
