//! The path for any puzzle whose lights all wrap after the same number of states, up to 255.

use std::sync::Arc;

use super::EXTRA_TIME_TO_REDUCE;
use super::answers::Source;
use super::claim::{Claim, nothing_found};
use crate::algebra::count::Count;
use crate::algebra::howell::Howell;
use crate::algebra::kernel::Part;
use crate::algebra::odometer::Odometer;
use crate::answer::Answer;
use crate::control::{Control, Stopped};
use crate::error::{Error, Result};
use crate::options::Shard;
use crate::puzzle::Puzzle;
use crate::puzzle::model::Model;
use crate::reduce::Reduced;
use crate::reduce::general::General;
use crate::search::components::{Components, Tasks, too_many_patterns};
use crate::search::exact::sweep::Sweep;
use crate::search::plan::Plan;
use crate::search::sink::Aim;
use crate::search::space::{Board, Equations};
use crate::search::strategy::{MAX_ESTIMATE, Nanos, Strategy};
use crate::search::ties::Ties;
use crate::search::{Bound, Planner};
use crate::{limits, verify};

/// Working out a kernel and planning its search take about this long for each pattern and button.
const NANOS_PER_KERNEL_VALUE: Nanos = 100.0;
/// A sweep that is quicker than this is run without a look at the other searches.
const MIN_KERNEL_TIME: Nanos = 1e7;
/// Before a sweep that should take longer, an answer of few presses is looked for.
const LONG_SWEEP: Nanos = 1e8;
/// How many times as long as another search a sweep for ties may take.
const SWEEP_PREFERENCE: f64 = 10.0;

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
            bound = self.search(puzzle, &mut board, bound, planner, control)?;
        }
        match model.counts(board.presses) {
            Some(counts) => Ok(Claim::Presses(counts, bound)),
            None if model.penalty.is_some_and(|penalty| bound >= Bound::AtLeast(penalty)) => {
                Ok(Claim::Exhausted)
            }
            None => Err(nothing_found()),
        }
    }

    /// Improves the board's presses and the bound. The strategies that need no kernel go first.
    fn search(
        &mut self,
        puzzle: &Puzzle,
        board: &mut Board,
        mut bound: Bound,
        planner: &mut Planner,
        control: &Control,
    ) -> Result<Bound> {
        let is_large = planner.wants_shortcut(self.reduction.solutions().to_u64());
        let (equations, kernel_time) = (is_large.then(|| self.equations(&board.presses)), self.kernel_time());
        // Estimates are rough, so a sweep leaves half of the time for finding good presses in other ways. Shards
        // must agree on the strategy whatever their time limits.
        let half = || control.with_time_share(2);
        let plan_sweep = |planner: &Planner, to_beat: Nanos| {
            let left = half().remaining().filter(|_| control.shard == Shard::WHOLE);
            let left = left.map_or(MAX_ESTIMATE, |left| left.as_nanos() as Nanos);
            planner.plan(equations.as_ref()?, to_beat.min(left), &half()).ok()
        };
        let sweep = |planner: &mut Planner, plan: Option<Plan<Equations>>| {
            let result = planner.run_undivided(plan?, equations.as_ref()?, &half())?;
            (result.bound > Bound::NOTHING).then_some(result)
        };
        if is_large && let Some(result) = planner.search_undivided(board, control) {
            (board.presses, bound) = (result.best.choice, bound.max(result.bound));
        }
        if planner.aim.is_settled(board.model.total_cost(&board.presses), bound) {
            return Ok(bound);
        }
        let quick = planner
            .wants_early_sweep(self.reduction.solutions().to_u64())
            .then(|| plan_sweep(planner, kernel_time));
        if let Some(result) = sweep(planner, quick.flatten()) {
            board.presses = result.best.choice;
            return Ok(bound.max(result.bound));
        }
        let components = self.components(puzzle, control)?.ok();
        let tasks = components.and_then(|components| components.plan(&board.presses, planner, control).ok());
        let estimate = tasks.as_ref().map_or(MAX_ESTIMATE, Tasks::estimate);
        let slow = (estimate > kernel_time).then(|| plan_sweep(planner, estimate)).flatten();
        if let (Some(components), Some(tasks), Some(plan)) = (components, &tasks, &slow)
            && (LONG_SWEEP..MAX_ESTIMATE).contains(&plan.estimate)
            && let Some(answer) = components.if_few_presses(
                tasks,
                &board.presses,
                plan.estimate,
                &half().with_shard(Shard::WHOLE),
            )
        {
            board.presses = answer;
            return Ok(Bound::Proved);
        }
        if let Some(result) = sweep(planner, slow) {
            board.presses = result.best.choice;
            return Ok(bound.max(result.bound));
        }
        Ok(components.zip(tasks).map_or(bound, |(components, tasks)| {
            components.search(&tasks, &mut board.presses, bound, planner, control)
        }))
    }

    fn equations(&self, presses: &[u8]) -> Equations {
        Equations {
            model: self.model.clone(),
            presses: presses.to_vec(),
            solutions: self.reduction.solutions(),
        }
    }

    /// About how long it takes to work out the kernel and plan a search of it.
    fn kernel_time(&self) -> Nanos {
        let values = self.reduction.solutions().max_exponent() as f64 * self.model.buttons() as f64;
        MIN_KERNEL_TIME.max(NANOS_PER_KERNEL_VALUE * values)
    }

    /// The inner error is a stop, after which the presses in hand are still worth returning.
    fn components(&mut self, puzzle: &Puzzle, control: &Control) -> Result<Result<&Components>> {
        let empty = match &mut self.components {
            Some(components) => return Ok(Ok(components)),
            empty => empty,
        };
        let Ok(parts) = self.reduction.parts(control) else { return Ok(Err(Stopped.into())) };
        // A kernel that comes in several parts is past the size that is checked.
        if let [Part { buttons, kernel: Some(kernel) }] = &parts[..]
            && buttons.len() == self.model.buttons()
        {
            let patterns = kernel.vectors(buttons.len());
            verify::kernel(puzzle, self.model.max_reach, patterns, self.reduction.solutions())?;
        }
        Ok(Components::new(self.model.clone(), parts, control)
            .map(|made| &*empty.insert(made))
            .map_err(Error::from))
    }

    /// Every solution that ties with a proved answer. A sweep holds any number of them, so it is preferred to
    /// any other search that is not far quicker.
    pub(super) fn ties(&mut self, puzzle: &Puzzle, best: &Answer, control: &Control) -> Result<Ties> {
        let (equations, planner) =
            (self.equations(&self.model.remainders(&best.pattern)), Planner::default());
        let swept = |to_beat| -> Result<_, Stopped> {
            let sweep = Sweep::plan(&equations, to_beat, control)?;
            let sweep = sweep.filter(|sweep| sweep.estimate(&equations) < to_beat);
            let paths = sweep.map(|sweep| sweep.cheapest_paths(&equations, control)).transpose()?;
            Ok(paths.filter(|paths| paths.is_complete).map(Ties::Paths))
        };
        let (is_large, kernel_time) =
            (planner.wants_shortcut(equations.solutions.to_u64()), self.kernel_time());
        if is_large && let Some(ties) = swept(kernel_time)? {
            return Ok(ties);
        }
        let components = self.components(puzzle, control)?;
        if is_large {
            let tasks = components.as_ref().ok().map(|all| all.plan(&equations.presses, &planner, control));
            let estimate = tasks.transpose()?.as_ref().map_or(MAX_ESTIMATE, Tasks::estimate);
            if let Some(ties) = swept(SWEEP_PREFERENCE * estimate.max(kernel_time))? {
                return Ok(ties);
            }
        }
        components?.ties(equations.presses, control).map(Ties::Listed)
    }

    pub(super) fn source_of(&self, mut ties: Ties) -> Source {
        let model = self.model.clone();
        Box::new(move |control| Ok(ties.next(control)?.and_then(|presses| model.counts(presses))))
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
