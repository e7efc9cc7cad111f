//! The path for any puzzle whose lights all wrap after the same number of states, up to 255.

use std::sync::Arc;

use super::EXTRA_TIME_TO_REDUCE;
use super::answers::Source;
use super::claim::{Claim, nothing_found};
use crate::algebra::count::Count;
use crate::algebra::howell::Howell;
use crate::algebra::odometer::Odometer;
use crate::answer::Answer;
use crate::control::{Control, Stopped};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::puzzle::model::Model;
use crate::reduce::Reduced;
use crate::reduce::general::General;
use crate::search::components::Components;
use crate::search::sink::Aim;
use crate::search::space::Board;
use crate::search::ties::TieList;
use crate::search::{Bound, Planner};
use crate::{limits, verify};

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

    /// Under limits, only a search could tell.
    pub(super) fn solutions(&self) -> Option<Count> {
        self.model.penalty.is_none().then(|| self.reduction.solutions())
    }

    pub(super) fn solve(
        &mut self,
        puzzle: &Puzzle,
        planner: Option<&mut Planner>,
        control: &Control,
    ) -> Result<Claim> {
        let (model, change) = (self.model.clone(), puzzle.required_change());
        let presses = match self.reduction.reduce(&change, &control.with_extra_time(EXTRA_TIME_TO_REDUCE))? {
            Reduced::Presses(presses) => presses,
            Reduced::Certificate(weights) => return Ok(Claim::certificate(puzzle, weights)),
        };
        let mut bound = Bound::AtLeast(model.least_cost(&change));
        let mut board = Board { model: model.clone(), change, presses };
        // Under limits even a first solution may take a search.
        let mut for_any = model
            .penalty
            .filter(|&penalty| model.total_cost(&board.presses) >= penalty)
            .map(|penalty| Planner::new(Aim::AnyBelow(penalty)));
        if let Some(planner) = planner.or(for_any.as_mut()) {
            if planner.wants_shortcut(self.reduction.solutions().to_u64())
                && let Some(result) = planner.search_undivided(&board, control)
            {
                (board.presses, bound) = (result.best.choice, bound.max(result.bound));
            }
            if !planner.aim.is_settled(model.total_cost(&board.presses), bound)
                && let Ok(components) = self.components(puzzle, control)?
            {
                bound = components.search(&mut board.presses, bound, planner, control);
            }
        }
        match model.counts(board.presses) {
            Some(counts) => Ok(Claim::Presses(counts, bound)),
            None if model.penalty.is_some_and(|penalty| bound >= Bound::AtLeast(penalty)) => {
                Ok(Claim::Exhausted)
            }
            None => Err(nothing_found()),
        }
    }

    /// The inner error is a stop or a limit, after which the presses in hand are still worth returning.
    fn components(&mut self, puzzle: &Puzzle, control: &Control) -> Result<Result<&Components>> {
        let empty = match &mut self.components {
            Some(components) => return Ok(Ok(components)),
            empty => empty,
        };
        let kernel = match self.reduction.kernel(control) {
            Ok(Some(kernel)) => kernel,
            Ok(None) => return Ok(Err(too_many_patterns())),
            Err(Stopped) => return Ok(Err(Stopped.into())),
        };
        verify::kernel(
            puzzle,
            self.model.max_reach,
            kernel.vectors(self.model.buttons()),
            self.reduction.solutions(),
        )?;
        Ok(Components::new(self.model.clone(), &kernel, control)
            .map(|made| &*empty.insert(made))
            .map_err(Error::from))
    }

    /// Every solution that ties with a proved answer.
    pub(super) fn ties(&mut self, puzzle: &Puzzle, best: &Answer, control: &Control) -> Result<TieList> {
        let presses = self.model.remainders(&best.pattern);
        self.components(puzzle, control)??.ties(presses, control)
    }

    pub(super) fn source_of(&self, mut ties: TieList) -> Source {
        let model = self.model.clone();
        Box::new(move |_| Ok(ties.next().and_then(|presses| model.counts(presses))))
    }

    /// Every solution that keeps to the limits, starting from the one that is least at each pivot.
    pub(super) fn all_solutions(&self, puzzle: &Puzzle, any: &Answer, control: &Control) -> Result<Source> {
        let (model, kernel) =
            (self.model.clone(), self.reduction.kernel(control)?.ok_or_else(too_many_patterns)?);
        verify::kernel(
            puzzle,
            self.model.max_reach,
            kernel.vectors(model.buttons()),
            self.reduction.solutions(),
        )?;
        if kernel.vectors(model.buttons()).len() as u64 * model.buttons() as u64 > limits::MAX_QUIET_BYTES {
            return Err(too_many_patterns());
        }
        let quiet = Howell::reduced(model.ring, kernel.vectors(model.buttons()).collect(), control)?;
        let mut start = model.remainders(&any.pattern);
        quiet.reduce(&mut start);
        let mut sums = Odometer::new(model.ring, start, quiet.digits());
        Ok(Box::new(move |control| {
            for (step, presses) in sums.by_ref().enumerate() {
                control.poll_every(1024, "listing", step, usize::MAX)?;
                if let Some(counts) = model.counts(presses) {
                    return Ok(Some(counts));
                }
            }
            Ok(None)
        }))
    }
}

fn too_many_patterns() -> Error {
    Error::limit(format!("the quiet patterns take over {} MiB, the limit", limits::MAX_QUIET_BYTES >> 20))
}
