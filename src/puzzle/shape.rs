//! Everything about a puzzle but the states of its lights.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::States;
use super::grid::Grid;
use super::mechanics::{Kind, Mechanics};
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
    /// `None` for the classic ones.
    mechanics: Option<Arc<Mechanics>>,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Layout {
    Grid(Grid),
    Wiring(Wiring),
}

impl Shape {
    /// A rectangle of two-state lights under the cross rule. Sizes past the limits are refused.
    pub fn grid(rows: usize, cols: usize) -> Result<Self> {
        Self::classic(Layout::Grid(Grid::new(rows, cols)?))
    }

    /// Rectangles of two-state lights, one on top of another. A press reaches six neighbours, or 26 under
    /// [`Rule::King`]. The [`rows`](Self::rows) are those of each layer in turn.
    pub fn layered(layers: usize, rows: usize, cols: usize) -> Result<Self> {
        let mut grid = Grid::new(layers.saturating_mul(rows), cols)?;
        grid.layer_rows = Some(rows);
        Self::classic(Layout::Grid(grid))
    }

    /// A two-state board under the hex rule, from the drawn columns of each row's cells.
    ///
    /// Neighbours lie two columns away in a row, and one column away in the rows above and below.
    pub fn hex(rows: &[Vec<usize>]) -> Result<Self> {
        Self::classic(Layout::Grid(Grid::hex(rows)?))
    }

    /// Two-state lights by name, and buttons by name, each with the `(light, step)` pairs that it adds.
    ///
    /// Names must differ among the lights, and among the buttons. Steps may be negative.
    pub fn wiring(lights: Vec<String>, buttons: Vec<(String, Vec<(usize, i32)>)>) -> Result<Self> {
        Self::classic(Layout::Wiring(Wiring::new(lights, buttons)?))
    }

    /// The same with 2 to 255 states for each light.
    pub fn with_states(self, states: u8) -> Result<Self> {
        if states < 2 {
            return Err(Error::input(format!("a light has 2 to 255 states, not {states}")));
        }
        if self.mechanics.is_none() {
            Self { states, ..self }.checked()
        } else {
            self.with_light_states(vec![States::from_zero(states)])
        }
    }

    /// The same grid under another rule. [`Rule::Hex`] shifts every second row half a cell right.
    pub fn with_rule(self, rule: Rule) -> Result<Self> {
        self.with_grid("a rule", |grid| grid.set_rule(rule))
    }

    /// The same grid with edges joined. A hex board, or one of layers, does not wrap.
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
        grid.settle()?;
        Self { layout: Layout::Grid(grid).into(), ..self }.checked()
    }

    pub(super) fn with_mechanics(mut self, change: impl FnOnce(&mut Mechanics)) -> Result<Self> {
        let mut mechanics = self.mechanics.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut mechanics);
        let mut common = Some(self.states);
        if let [first, rest @ ..] = &mechanics.states[..] {
            let count = first.count().filter(|&count| rest.iter().all(|other| other.count() == Some(count)));
            common = count.and_then(|count| count.try_into().ok());
            if common.is_some() && rest.is_empty() && first.is_from_zero() {
                mechanics.states.clear();
            }
        }
        (self.states, self.kind) = (common.unwrap_or(u8::MAX), mechanics.kind(common)?);
        self.mechanics = (mechanics != Mechanics::default()).then(|| mechanics.into());
        self.checked()
    }

    fn classic(layout: Layout) -> Result<Self> {
        Self { states: 2, layout: layout.into(), mechanics: None, kind: Kind::Classic }.checked()
    }

    fn checked(self) -> Result<Self> {
        self.check_kind()?;
        let Some(grid) = self.as_grid().filter(|_| !self.is_plain()) else { return Ok(self) };
        grid.check_general()?;
        if grid.holes.len() == grid.cells() {
            return Err(Error::input("every cell is a hole; give at least one light"));
        }
        if let Some(&cell) = grid.locked.iter().find(|&&cell| grid.is_hole(cell)) {
            return Err(Error::input(format!(
                "{} is a hole, so it has no button to lock",
                self.button_name(cell)
            )));
        }
        Ok(self)
    }

    /// How many states a light has. Where the lights differ, or have more, it is 255: see
    /// [`states_of`](Self::states_of).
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

    /// How many layers a board has, if it is made of layers.
    pub fn layers(&self) -> Option<usize> {
        self.as_grid().and_then(|grid| Some(grid.rows / grid.layer_rows?))
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.as_grid().map_or(Wrap::None, |grid| grid.wrap)
    }

    /// Whether the cell is missing.
    pub fn is_hole(&self, cell: usize) -> bool {
        self.as_grid().is_some_and(|grid| grid.is_hole(cell))
    }

    /// Whether the button is there, and neither locked nor limited to no presses.
    pub fn can_press(&self, button: usize) -> bool {
        let barred = |grid: &Grid| grid.is_hole(button) || grid.locked.binary_search(&button).is_ok();
        button < self.button_slots()
            && !self.as_grid().is_some_and(barred)
            && self.max_presses(button) != Some(0)
    }

    /// A light's name in a wiring, or from 1 on a grid its `ROW,COL` or `LAYER,ROW,COL`. Empty if there is none.
    pub fn light_name(&self, light: usize) -> String {
        match &*self.layout {
            Layout::Wiring(wiring) => wiring.lights.get(light).cloned(),
            Layout::Grid(grid) => self.position(light).map(|(row, _)| {
                let col = light - grid.row(row).start + 1;
                match grid.layer_rows {
                    Some(rows) => format!("{},{},{col}", row / rows + 1, row % rows + 1),
                    None => format!("{},{col}", row + 1),
                }
            }),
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

    /// The `(light, step)` pairs that one press adds, with lights rising and steps as they were given, but never 0.
    /// Empty where there is no button to press.
    pub fn steps(&self, button: usize) -> Vec<(usize, i32)> {
        match &*self.layout {
            _ if !self.can_press(button) => Vec::new(),
            Layout::Wiring(wiring) => {
                wiring.links[button].iter().copied().filter(|link| link.1 != 0).collect()
            }
            Layout::Grid(grid) => {
                let mut links = Vec::new();
                grid.reach(button, &mut links);
                links.into_iter().map(|(light, step)| (light, step.into())).collect()
            }
        }
    }

    /// The same modulo [`states`](Self::states), in `1..states`.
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
        self.states == 2 && self.kind == Kind::Classic && self.as_grid().is_some_and(Grid::is_plain)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether anything about its states or presses is not the classic way, be it only a name.
    pub(crate) fn has_mechanics(&self) -> bool {
        self.mechanics.is_some()
    }

    pub(super) fn mechanics(&self) -> &Mechanics {
        static CLASSIC: LazyLock<Mechanics> = LazyLock::new(Mechanics::default);
        self.mechanics.as_deref().unwrap_or_else(|| &CLASSIC)
    }

    /// Refuses a board that is too large to hold at a byte a cell.
    pub(crate) fn check_general(&self) -> Result<()> {
        self.as_grid().map_or(Ok(()), Grid::check_general)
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
