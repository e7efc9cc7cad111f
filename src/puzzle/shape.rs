//! Everything about a puzzle but the states of its lights.

use std::{ops::Range, sync::Arc};

use super::grid::Grid;
use super::rule::{Rule, Wrap};
use super::wiring::Wiring;
use crate::error::{Error, Result};

/// The lights, the buttons and what joins them. Cheap to clone.
///
/// Lights and buttons are numbered from 0. On a grid both are its cells in reading order, holes
/// included; in a wiring they keep the order in which they were given.
///
/// ```
/// use fliptile::{Rule, Shape, Wrap};
/// let torus = Shape::grid(4, 4)?.with_rule(Rule::Diagonal)?.with_wrap(Wrap::Both)?.with_states(3)?;
/// assert_eq!(torus.reach(0), [(0, 1), (5, 1), (7, 1), (13, 1), (15, 1)]);
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    states: u8,
    layout: Arc<Layout>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Layout {
    Grid(Grid),
    Wiring(Wiring),
}

impl Shape {
    /// A rectangle of two-state lights under the cross rule. Sizes past the limits are refused.
    pub fn grid(rows: usize, cols: usize) -> Result<Self> {
        Self::checked(2, Layout::Grid(Grid::new(rows, cols)?))
    }

    /// A two-state board under the hex rule, from the drawn columns of each row's cells.
    ///
    /// Neighbours lie two columns away in a row, and one column away in the rows above and below.
    pub fn hex(rows: &[Vec<usize>]) -> Result<Self> {
        Self::checked(2, Layout::Grid(Grid::hex(rows)?))
    }

    /// Two-state lights by name, and buttons by name, each with the `(light, step)` pairs that it adds.
    ///
    /// Names must differ among the lights, and among the buttons. Steps may be negative.
    pub fn wiring(lights: Vec<String>, buttons: Vec<(String, Vec<(usize, i32)>)>) -> Result<Self> {
        Self::checked(2, Layout::Wiring(Wiring::new(lights, buttons)?))
    }

    /// The same with 2 to 255 states for each light.
    pub fn with_states(self, states: u8) -> Result<Self> {
        if states < 2 {
            return Err(Error::input(format!("a light has 2 to 255 states, not {states}")));
        }
        Self::checked(states, self.layout)
    }

    /// The same grid under another rule. [`Rule::Hex`] shifts every second row half a cell right.
    pub fn with_rule(self, rule: Rule) -> Result<Self> {
        self.with_grid("a rule", |grid| grid.set_rule(rule))
    }

    /// The same grid with edges joined. A hex board does not wrap.
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self> {
        self.with_grid("wrapping", |grid| {
            grid.wrap = wrap;
            Ok(())
        })
    }

    /// The same grid with exactly these cells missing: they have no light and no button.
    pub fn with_holes(self, cells: impl IntoIterator<Item = usize>) -> Result<Self> {
        self.with_grid("holes", |grid| sorted_within(cells, grid.cells()).map(|cells| grid.holes = cells))
    }

    /// The same grid with exactly these buttons barred from being pressed. Their lights stay.
    pub fn with_locked(self, cells: impl IntoIterator<Item = usize>) -> Result<Self> {
        self.with_grid("locked buttons", |grid| {
            sorted_within(cells, grid.cells()).map(|cells| grid.locked = cells)
        })
    }

    fn with_grid(self, what: &str, change: impl FnOnce(&mut Grid) -> Result<()>) -> Result<Self> {
        let Layout::Grid(mut grid) = Arc::unwrap_or_clone(self.layout) else {
            return Err(Error::input(format!("only a grid can have {what}, and this puzzle is a wiring")));
        };
        change(&mut grid)?;
        Self::checked(self.states, Layout::Grid(grid))
    }

    fn checked(states: u8, layout: impl Into<Arc<Layout>>) -> Result<Self> {
        let shape = Self { states, layout: layout.into() };
        let Some(grid) = shape.as_grid().filter(|_| !shape.is_plain()) else { return Ok(shape) };
        grid.check_general()?;
        if grid.rule == Rule::Hex && grid.wrap != Wrap::None {
            return Err(Error::input("a hex board cannot wrap; leave out the wrap, or give it as a wiring"));
        }
        if grid.holes.len() == grid.cells() {
            return Err(Error::input("every cell is a hole; give at least one light"));
        }
        if let Some(&cell) = grid.locked.iter().find(|&&cell| grid.is_hole(cell)) {
            return Err(Error::input(format!(
                "{} is a hole, so it has no button to lock",
                shape.button_name(cell)
            )));
        }
        Ok(shape)
    }

    /// How many states a light has.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// The length of a [`Pattern`](crate::Pattern) over the lights. Holes count.
    pub fn light_slots(&self) -> usize {
        match &*self.layout {
            Layout::Grid(grid) => grid.cells(),
            Layout::Wiring(wiring) => wiring.lights.len(),
        }
    }

    /// The length of a [`Pattern`](crate::Pattern) over the buttons. Holes and locked buttons count.
    pub fn button_slots(&self) -> usize {
        self.as_wiring().map_or(self.light_slots(), |wiring| wiring.buttons.len())
    }

    /// The cells of each row. A wiring has none, unless it lies on a board: as in a Flip ID, its lights
    /// and its buttons are then both named `ROW COL` from 1, in reading order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Range<usize>> + '_ {
        let (grid, (rows, cols)) = (self.as_grid(), self.board().unwrap_or_default());
        (0..rows).map(move |row| grid.map_or(row * cols..(row + 1) * cols, |grid| grid.row(row)))
    }

    /// A cell's row and drawn column, from 0; hex cells are two drawn columns wide. `None` off the grid.
    pub fn position(&self, cell: usize) -> Option<(usize, usize)> {
        self.as_grid().filter(|grid| cell < grid.cells()).map(|grid| grid.position(cell))
    }

    /// A grid's rule, or `None` for a wiring.
    pub fn rule(&self) -> Option<&Rule> {
        self.as_grid().map(|grid| &grid.rule)
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.as_grid().map_or(Wrap::None, |grid| grid.wrap)
    }

    /// Whether the cell is missing.
    pub fn is_hole(&self, cell: usize) -> bool {
        self.as_grid().is_some_and(|grid| grid.is_hole(cell))
    }

    /// Whether the button is there and not locked.
    pub fn can_press(&self, button: usize) -> bool {
        let barred = |grid: &Grid| grid.is_hole(button) || grid.locked.binary_search(&button).is_ok();
        button < self.button_slots() && !self.as_grid().is_some_and(barred)
    }

    /// A light's name in a wiring, or its `ROW,COL` from 1 on a grid. Empty if there is no such light.
    pub fn light_name(&self, light: usize) -> String {
        match &*self.layout {
            Layout::Wiring(wiring) => wiring.lights.get(light).cloned(),
            Layout::Grid(grid) => self
                .position(light)
                .map(|(row, _)| format!("{},{}", row + 1, light - grid.row(row).start + 1)),
        }
        .unwrap_or_default()
    }

    /// A button's name, in the manner of [`light_name`](Self::light_name).
    pub fn button_name(&self, button: usize) -> String {
        match self.as_wiring() {
            Some(wiring) => wiring.buttons.get(button).cloned().unwrap_or_default(),
            None => self.light_name(button),
        }
    }

    /// The `(light, step)` pairs that one press adds, with lights rising and steps in `1..states`.
    /// Empty where there is no button to press.
    pub fn reach(&self, button: usize) -> Vec<(usize, u8)> {
        let mut links = Vec::new();
        self.reach_into(button, &mut links);
        links
    }

    /// [`reach`](Self::reach) into a buffer that is used again.
    pub(crate) fn reach_into(&self, button: usize, links: &mut Vec<(usize, u8)>) {
        links.clear();
        if !self.can_press(button) {
            return;
        }
        match &*self.layout {
            Layout::Grid(grid) => grid.reach(button, links),
            Layout::Wiring(wiring) => links.extend(
                wiring.links[button]
                    .iter()
                    .map(|&(light, step)| (light, step.rem_euclid(self.states.into()) as u8)),
            ),
        }
        links.retain_mut(|(_, step)| {
            if *step >= self.states {
                *step %= self.states;
            }
            *step != 0
        });
    }

    /// Whether this is a whole two-state rectangle under the cross rule.
    pub(crate) fn is_plain(&self) -> bool {
        self.states == 2 && self.as_grid().is_some_and(Grid::is_plain)
    }

    pub(crate) fn as_grid(&self) -> Option<&Grid> {
        if let Layout::Grid(grid) = &*self.layout { Some(grid) } else { None }
    }

    /// The rows and columns of a grid, or of the board that a wiring lies on.
    pub(crate) fn board(&self) -> Option<(usize, usize)> {
        self.as_grid().map(|grid| (grid.rows, grid.cols)).or_else(|| self.as_wiring()?.board)
    }

    /// The wiring, unless it lies on a board and so has its results written as rows.
    pub(crate) fn as_named(&self) -> Option<&Wiring> {
        self.as_wiring().filter(|wiring| wiring.board.is_none())
    }

    pub(crate) fn as_wiring(&self) -> Option<&Wiring> {
        if let Layout::Wiring(wiring) = &*self.layout { Some(wiring) } else { None }
    }
}

/// Sorts numbers of lights, drops repeats, and refuses any that is not below `len`.
pub(super) fn sorted_within(lights: impl IntoIterator<Item = usize>, len: usize) -> Result<Vec<usize>> {
    let inside = |light| {
        if light < len {
            Ok(light)
        } else {
            Err(Error::input(format!("there is no cell or light {light}; they run from 0 to {}", len - 1)))
        }
    };
    let mut lights = lights.into_iter().map(inside).collect::<Result<Vec<_>>>()?;
    lights.sort_unstable();
    lights.dedup();
    Ok(lights)
}
