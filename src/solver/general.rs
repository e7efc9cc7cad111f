//! The path for any puzzle.

use std::sync::Arc;

use super::{Claim, EXTRA_TIME_TO_REDUCE};
use crate::control::Control;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::puzzle::model::Model;
use crate::reduce::Reduced;
use crate::reduce::general::General;
use crate::search::components::Components;
use crate::search::space::Board;
use crate::search::{Bound, Planner};
use crate::verify;

pub(super) struct GeneralPath {
    pub(super) reduction: General,
    model: Arc<Model>,
    /// Made for the first board that needs a search.
    components: Option<Components>,
}

impl GeneralPath {
    pub(super) fn new(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let model = Arc::new(Model::new(puzzle, control)?);
        Ok(Self { reduction: General::new(model.clone(), control)?, model, components: None })
    }

    pub(super) fn solve(
        &mut self,
        puzzle: &Puzzle,
        planner: Option<&mut Planner>,
        control: &Control,
    ) -> Result<Claim> {
        let change = puzzle.required_change();
        let presses = match self.reduction.reduce(&change, &control.with_extra_time(EXTRA_TIME_TO_REDUCE))? {
            Reduced::Presses(presses) => presses,
            Reduced::Certificate(weights) => return Ok(Claim::Certificate(weights.into())),
        };
        let mut bound = Bound::AtLeast(self.model.least_cost(&change));
        let mut board = Board { model: self.model.clone(), change, presses };
        let Some(planner) = planner else { return Ok(Claim::Presses(board.presses.into(), bound)) };
        if planner.wants_shortcut(self.reduction.solutions().to_u64())
            && let Some(result) = planner.search_undivided(&board, control)
        {
            (board.presses, bound) = (result.best.choice, bound.max(result.bound));
        }
        if !planner.ties.is_settled(self.model.total_cost(&board.presses), bound)
            && let Some(components) = self.components(puzzle, control)?
        {
            bound = components.search(&mut board.presses, bound, planner, control);
        }
        Ok(Claim::Presses(board.presses.into(), bound))
    }

    /// `None` if stopped or past the limit, when the presses in hand are still worth returning.
    fn components(&mut self, puzzle: &Puzzle, control: &Control) -> Result<Option<&Components>> {
        if self.components.is_none() {
            let (Ok(Some(kernel)), buttons) = (self.reduction.kernel(control), self.model.buttons()) else {
                return Ok(None);
            };
            verify::kernel(puzzle, kernel.vectors(buttons), self.reduction.solutions())?;
            self.components = Components::new(self.model.clone(), &kernel, control).ok();
        }
        Ok(self.components.as_ref())
    }
}
