//! What a file says of its puzzle, before the options have their say.

use super::grid::Cells;
use super::reader::within;
use super::{ReadOptions, Size, costs};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::puzzle::{Goal, Pattern, Puzzle, Rule, Shape, States, Wrap};

/// Where the lights are. Grids stay as figures, so that a batch need not build each one's shape.
#[derive(Clone, PartialEq)]
pub(crate) enum Layout {
    Rectangle(Size),
    /// Each row's drawn columns.
    Hex(Vec<Vec<usize>>),
    Built(Shape),
}

impl Layout {
    pub(crate) fn build(&self) -> Result<Shape> {
        match self {
            Self::Rectangle(size) => match size.layers() {
                Some(layers) => Shape::layered(layers, size.rows(), size.cols()),
                None => Shape::grid(size.rows(), size.cols()),
            },
            Self::Hex(rows) => Shape::hex(rows),
            Self::Built(shape) => Ok(shape.clone()),
        }
    }
}

/// A goal with the lights that it leaves open.
pub(crate) type Aim = (Goal, Vec<usize>);

pub(crate) struct Draft {
    pub(crate) layout: Layout,
    pub(crate) holes: Vec<usize>,
    pub(crate) start: Pattern,
    /// Lights that do not matter under any goal.
    pub(crate) ignored: Vec<usize>,
    pub(crate) aim: Aim,
    /// The marks for off and on, where they were guessed.
    pub(crate) guessed: Option<[char; 2]>,
    /// Whether a slip in a name would have made a new light.
    pub(crate) has_undeclared_lights: bool,
}

impl Draft {
    pub(crate) fn new(layout: Layout, start: impl Into<Pattern>) -> Self {
        let aim = (Goal::State(0), Vec::new());
        Self {
            layout,
            holes: Vec::new(),
            start: start.into(),
            ignored: Vec::new(),
            aim,
            guessed: None,
            has_undeclared_lights: false,
        }
    }

    pub(crate) fn of_cells(layout: Layout, cells: Cells) -> Self {
        let Cells { states, holes, ignored, guessed } = cells;
        Self { holes, ignored, guessed, ..Self::new(layout, states) }
    }

    /// The shape under the options.
    pub(super) fn shape(
        &self,
        options: &ReadOptions,
        states: Option<&States>,
        notes: &mut Vec<Message>,
    ) -> Result<Shape> {
        let mut shape = self.layout.build()?;
        if let Some(size) = options.board_size() {
            check_size(&shape, size, options.matrix.is_some())?;
        }
        if let Some(rule) = &options.rule {
            let staggers = *rule == Rule::Hex && shape.rule() != Some(rule);
            shape = shape.with_rule(rule.clone())?;
            if staggers {
                notes.push("shifted every second row half a cell right to make a hex board".into());
            }
        }
        if let Some(wrap) = options.wrap {
            shape = shape.with_wrap(wrap)?;
        }
        if let Some(states) = states {
            shape = shape.with_light_states(vec![states.clone()])?;
        }
        if !self.holes.is_empty() {
            shape = shape.with_holes(self.holes.iter().copied())?;
        }
        if !options.locked.is_empty() {
            let cells = options.locked.iter().map(|&(row, col)| cell_at(&shape, row, col));
            let cells = cells.collect::<Result<Vec<_>>>()?;
            shape = shape.with_locked(cells)?;
        }
        if let Some(bytes) = &options.costs {
            let costs = within("the costs", notes, |notes| costs::read(bytes, &shape, options.hole, notes))?;
            shape = shape.with_costs(costs)?;
        }
        with_mechanics(shape, options)
    }

    /// The puzzle on this shape, with another goal if one is given.
    pub(super) fn into_puzzle(self, shape: Shape, aim: Option<Aim>) -> Result<Puzzle> {
        let (goal, open) = aim.unwrap_or(self.aim);
        Puzzle::new(shape, self.start)?.with_goal(goal)?.with_ignored(self.ignored.into_iter().chain(open))
    }

    /// Refuses a lit cell that the options' wrap would drop.
    pub(super) fn check_net(&self, shape: &Shape) -> Result<()> {
        match &self.layout {
            Layout::Built(own) if own.wrap() == Wrap::Cube => Ok(()),
            Layout::Built(own) => check_net(shape, &self.start, |cell| own.is_hole(cell)),
            _ => check_net(shape, &self.start, |cell| self.holes.binary_search(&cell).is_ok()),
        }
    }
}

/// The shape with the options that say how its buttons work. They add to what a file says.
fn with_mechanics(mut shape: Shape, options: &ReadOptions) -> Result<Shape> {
    let buttons = shape.button_slots();
    if options.both_ways {
        shape = shape.with_both_ways(0..buttons)?;
    }
    if options.at_most.is_some() {
        shape.check_general()?;
        shape = shape.with_max_presses(vec![options.at_most; buttons])?;
    }
    if options.walls {
        shape = shape.with_walls(true)?;
    }
    if options.lit_only {
        shape = shape.with_lit_only(true)?;
    }
    Ok(shape)
}

/// Refuses a pattern with a lit cell outside a cube's net, where it has no hole of its own.
pub(super) fn check_net(shape: &Shape, states: &Pattern, is_hole: impl Fn(usize) -> bool) -> Result<()> {
    if shape.wrap() != Wrap::Cube {
        return Ok(());
    }
    let off = shape.states_of(0).off();
    match states
        .values()
        .enumerate()
        .find(|&(cell, state)| state != off && shape.is_hole(cell) && !is_hole(cell))
    {
        Some((cell, _)) => Err(Error::input(format!(
            "cell {} is lit, but lies outside the cube's net; draw a band of four faces, with one face above the \
             second and one below it",
            shape.light_name(cell)
        ))),
        None => Ok(()),
    }
}

fn check_size(shape: &Shape, size: Size, is_matrix: bool) -> Result<()> {
    let fault = match full_size_of(shape) {
        Some(own) if own != size => format!("the board is {own}"),
        None if !is_matrix => "a wiring has no rows".into(),
        None if shape.light_slots() != size.cells() => {
            format!("the matrix has {} lights", shape.light_slots())
        }
        _ => return Ok(()),
    };
    Err(Error::input(format!("the size given is {size}, but {fault}; correct it or leave it out")))
}

/// The rows, and the cells of the longest, if the shape is a board.
pub(crate) fn size_of(shape: &Shape) -> Option<Size> {
    shape.board().map(|(rows, cols)| Size::new(rows, cols))
}

/// The same, with any layers counted apart.
pub(crate) fn full_size_of(shape: &Shape) -> Option<Size> {
    let flat = size_of(shape)?;
    Some(shape.layers().map_or(flat, |layers| Size::layered(layers, flat.rows() / layers, flat.cols())))
}

/// The cell at a row and column counted from 1.
pub(crate) fn cell_at(shape: &Shape, row: usize, col: usize) -> Result<usize> {
    let Some(grid) = shape.as_grid() else {
        return Err(Error::input("a wiring has no cells to lock; remove the button from it instead"));
    };
    let fault = if (1..=grid.rows).contains(&row) {
        let cells = grid.row(row - 1);
        if (1..=cells.len()).contains(&col) {
            return Ok(cells.start + col - 1);
        }
        format!("that row's columns run from 1 to {}", cells.len())
    } else {
        format!("rows run from 1 to {}", grid.rows)
    };
    Err(Error::input(format!("there is no cell {row},{col}; {fault}")))
}
