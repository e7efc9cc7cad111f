//! What the user says about a puzzle besides its text.

use std::{fmt, str::FromStr};

use super::source::{number, quoted};
use super::{Color, Crop};
use crate::error::{Error, Result};
use crate::puzzle::{Goal, Rule, States, Wrap};

/// How to read a puzzle. What is set here overrides what a file says of itself, and what cannot
/// apply to the form that is read gives an error or a note.
///
/// ```
/// use fliptile::{Goal, ReadOptions};
/// let mut options = ReadOptions::default();
/// options.symbols = Some("OX".into());
/// options.goal = Some(Goal::State(1));
/// let reading = options.read("XOX\nOOX\n".as_bytes())?;
/// assert_eq!(reading.puzzle.start().to_vec(), [1, 0, 1, 0, 0, 1]);
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board's shape: it cuts one line of cells into rows, and any other board must agree with it.
    /// Under [`Wrap::Cube`], a square is one face.
    pub size: Option<Size>,
    /// What a press reaches.
    pub rule: Option<Rule>,
    /// Which edges are joined.
    pub wrap: Option<Wrap>,
    /// How many states a light has. Without it, as many as `symbols` or `colors` has, or the file says, or 2.
    pub states: Option<u8>,
    /// Named states, a range, counters, or more than 255 states, in place of `states`.
    pub light_states: Option<States>,
    /// Whether every button also turns back.
    pub both_ways: bool,
    /// The bytes of a file with what a press of each button costs, laid out as the board is.
    pub costs: Option<Vec<u8>>,
    /// How often each button may be pressed, or turned back.
    pub at_most: Option<u64>,
    /// Whether states stop at their ends, and do not wrap.
    pub walls: bool,
    /// Whether a button works only while its own light is not in the first state.
    pub lit_only: bool,
    /// The states of a graph's nodes, like `a=1 b=2`, the rest being 0. Without it, all are in state 1.
    pub start: Option<String>,
    /// What the lights must show in the end.
    pub goal: Option<Goal>,
    /// The goal as a user typed it, in place of `goal`: what a [`Goal`] parses from, a state's name, or one
    /// of `symbols`.
    pub goal_text: Option<String>,
    /// The bytes of a file with a pattern to reach, in place of `goal`.
    pub target: Option<Vec<u8>>,
    /// The characters for state 0, 1, and so on. They outrank every default mark and separator.
    pub symbols: Option<String>,
    /// The character for a missing cell, in place of `_`.
    pub hole: Option<char>,
    /// What an empty field of a table stands for: a state's name or symbol, `off`, `on`, `?` or `hole`.
    /// Every tab, comma, semicolon or bar then separates two cells.
    pub empty: Option<String>,
    /// The row and column, from 1, of each button that may not be pressed. Rows count on through layers.
    pub locked: Vec<(usize, usize)>,
    /// The form of the input, where detection would not find it.
    pub from: Option<InputFormat>,
    /// The bytes of a file with a wiring as a matrix of steps. The puzzle is then one line of states.
    pub matrix: Option<(Buttons, Vec<u8>)>,
    /// The part of a screenshot that holds the board, where that is not found.
    pub crop: Option<Crop>,
    /// The colours of state 0, 1, and so on in a screenshot. Each cell takes the nearest. Without them, the
    /// darkest is state 0 and the brightest the last.
    pub colors: Vec<Color>,
}

impl ReadOptions {
    /// The size of the board as it is written.
    pub(super) fn board_size(&self) -> Option<Size> {
        let size = self.size?;
        let is_face = self.wrap == Some(Wrap::Cube) && size == Size::new(size.rows, size.rows);
        Some(if is_face { Size::new(size.rows.saturating_mul(3), size.rows.saturating_mul(4)) } else { size })
    }
}

/// A board's rows and columns, and perhaps its layers. It parses from `N`, `RxC` or `LxRxC`, and prints as
/// one of the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    layers: Option<usize>,
    rows: usize,
    cols: usize,
}

impl Size {
    /// That many rows and columns. The limits are checked when a board is made.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { layers: None, rows, cols }
    }

    /// That many layers, each of that many rows and columns.
    pub fn layered(layers: usize, rows: usize, cols: usize) -> Self {
        Self { layers: Some(layers), rows, cols }
    }

    /// How many layers there are, if the board is made of layers.
    pub fn layers(self) -> Option<usize> {
        self.layers
    }

    /// The height of the board, or of one layer.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols
    }

    pub(crate) fn cells(self) -> usize {
        self.flat().rows.saturating_mul(self.cols)
    }

    /// The rectangle that the layers make, one under another.
    pub(crate) fn flat(self) -> Self {
        Self::new(self.rows.saturating_mul(self.layers.unwrap_or(1)), self.cols)
    }

    /// `LxRxC`.
    fn of_layers(text: &str) -> Option<Self> {
        let (layers, layer) = text.split_once(TIMES)?;
        let layers = number(layers.trim()).filter(|&layers| layers > 0)?;
        Some(Self { layers: Some(layers), ..Self::of_product(layer)? })
    }

    /// Both sides as numbers above 0.
    pub(crate) fn of_words(rows: &str, cols: &str) -> Option<Self> {
        Some(Self::new(number(rows.trim())?, number(cols.trim())?)).filter(|size| size.cells() > 0)
    }

    /// `RxC`, but not `N`.
    pub(super) fn of_product(text: &str) -> Option<Self> {
        text.split_once(TIMES).and_then(|(rows, cols)| Self::of_words(rows, cols))
    }
}

const TIMES: [char; 3] = ['x', 'X', '×'];

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::of_product(text)
            .or_else(|| Self::of_layers(text))
            .or_else(|| Self::of_words(text, text))
            .ok_or_else(|| {
                Error::input(format!(
                    "{} is no size; write N, ROWSxCOLS or LAYERSxROWSxCOLS, from 1, like 5 or 5x6",
                    quoted(text)
                ))
            })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(layers) = self.layers {
            write!(f, "{layers}x")?;
        }
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A form in which a puzzle is written. It parses from `grid`, `wiring`, `json`, `pbm`, `flip`,
/// `edges` or `graph6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_input_format)]
#[non_exhaustive]
pub enum InputFormat {
    /// Rows of cells, as people type them.
    Grid,
    /// Lines like `B1 -> P1 P2`.
    Wiring,
    /// What [`Puzzle::to_json`](crate::Puzzle::to_json) writes.
    Json,
    /// A Netpbm bitmap, plain or raw.
    Pbm,
    /// A game ID of Simon Tatham's Flip, or a link to a puzzle there or on fliptile's own page.
    Flip,
    /// A graph with an edge, or a lone node, on each line. It is never detected.
    Edges,
    /// A graph in nauty's graph6. It is never detected.
    Graph6,
}

fn unknown_input_format(text: &str) -> Error {
    Error::input(format!(
        "{} is no form of input; use grid, wiring, json, pbm, flip, edges or graph6",
        quoted(text)
    ))
}

/// Which way the buttons lie in a matrix of steps. It parses from `rows` or `columns`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_buttons)]
#[non_exhaustive]
pub enum Buttons {
    /// A row for each button, a column for each light.
    Rows,
    /// A column for each button, a row for each light.
    Columns,
}

fn unknown_buttons(text: &str) -> Error {
    Error::input(format!("{} does not say which way the buttons lie; use rows or columns", quoted(text)))
}
