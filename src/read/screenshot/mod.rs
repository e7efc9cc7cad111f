//! Boards in screenshots and photos.
//!
//! `decode` turns a file to pixels, `locate` finds the board among them, and `cells` sorts its colours. They
//! report what they doubt. A [`Screenshot`] hands that to a person, while `strict` refuses it.

mod cells;
mod decode;
mod geometry;
mod groups;
mod lattice;
mod lighting;
mod locate;
mod pixels;
mod placement;
mod regions;
mod strict;

use image::RgbImage;

pub use cells::Cells;
pub use placement::Placement;
pub(super) use strict::read;

use super::Size;
use crate::error::{Error, Result};
use crate::limits::MAX_SCREENSHOT_SIDE_CELLS;
use locate::Miss;

/// A decoded picture of a game, for a program that lets its user place and correct the board.
/// [`ReadOptions::read`](crate::ReadOptions::read) does it all in one step, and refuses what is in doubt.
///
/// ```no_run
/// let shot = fliptile::Screenshot::decode(&std::fs::read("shot.png")?)?;
/// if let Some(board) = shot.find_board(None) {
///     let cells = shot.cells(&board, 2);
///     println!("{} cells in {:?}; sure: {}", board.size(), cells.palette, cells.is_sure());
/// }
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Screenshot(RgbImage);

impl Screenshot {
    /// Decodes a PNG, JPEG or WebP file, turns it as its EXIF data says, and puts grey behind what is transparent.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decode::picture(bytes).map(Self)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Red, green and blue for each pixel, in reading order.
    pub fn pixels(&self) -> &[u8] {
        self.0.as_raw()
    }

    /// The picture made smaller by the least whole factor that leaves no side over so many pixels.
    pub fn reduced(&self, max_side_pixels: u32) -> Self {
        Self(pixels::reduced(&self.0, pixels::factor_to_fit(&self.0, max_side_pixels)))
    }

    /// The largest board of this size, or of any size.
    pub fn find_board(&self, size: Option<Size>) -> Option<Placement> {
        size.map(check_size).transpose().ok()?;
        match locate::board(&self.0, size) {
            Ok(board) | Err(Miss::Several(board)) => check_size(board.size).ok().map(|()| board),
            Err(Miss::Nothing | Miss::Other(_)) => None,
        }
    }

    /// The board's cells, sorted into at most so many colours.
    pub fn cells(&self, board: &Placement, colors: u8) -> Cells {
        Cells::sorted(&self.0, board, colors.max(1).into())
    }
}

impl Placement {
    /// A board with these [`corners`](Self::corners), which need not make a rectangle.
    pub fn new(corners: [[f64; 2]; 4], size: Size) -> Result<Self> {
        check_size(size)?;
        if !geometry::is_convex(corners) {
            return Err(Error::input("the corners cross; give them clockwise from the top left"));
        }
        Ok(Self::unchecked(corners, size))
    }
}

fn check_size(size: Size) -> Result<()> {
    let most = MAX_SCREENSHOT_SIDE_CELLS;
    if size.layers().is_some() || size.cells() == 0 {
        Err(Error::input(format!("a screenshot shows rows and columns, not a {size} board; type the board")))
    } else if size.rows().max(size.cols()) > most {
        Err(Error::limit(format!("a {size} board is too large for a screenshot; the limit is {most}x{most}")))
    } else {
        Ok(())
    }
}
