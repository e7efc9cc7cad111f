//! The path for plain rectangles, where a solution is just its first row.

use std::sync::Arc;

use super::EXTRA_TIME_TO_REDUCE;
use super::claim::Claim;
use crate::algebra::bits;
use crate::algebra::count::Count;
use crate::algebra::sort;
use crate::control::{Control, Stopped};
use crate::error::Result;
use crate::options::Shard;
use crate::puzzle::chase::RequiredChange;
use crate::puzzle::{Goal, Pattern, Puzzle};
use crate::reduce::Reduced;
use crate::reduce::rectangle::{Rectangle, Tile};
use crate::search::space::{FirstRows, Signatures, Votes};
use crate::search::strategy::MAX_ESTIMATE;
use crate::search::{Bound, Planner};
use crate::verify;

pub(super) struct RectanglePath {
    reduction: Rectangle,
    /// Whether the lights may end all on as well as all off. All on can always be solved, so both can or neither.
    has_two_goals: bool,
    /// Made for the first board that needs a search.
    tile: Option<(Tile, Arc<Signatures>)>,
}

/// The best solution so far for one goal, and the bound on its others.
struct Attempt {
    space: FirstRows,
    /// Unknown at first, since counting takes a pass over the board.
    count: Option<u64>,
    bound: Bound,
}

impl RectanglePath {
    pub(super) fn new(puzzle: &Puzzle, rows: usize, cols: usize, control: &Control) -> Result<Self> {
        let reduction = Rectangle::new(rows, cols, control)?;
        verify::rectangle_nullity(rows, cols, reduction.nullity())?;
        Ok(Self { reduction, has_two_goals: *puzzle.goal() == Goal::Same, tile: None })
    }

    pub(super) fn solutions(&self) -> Count {
        Count::power(2, self.reduction.nullity() + usize::from(self.has_two_goals))
    }

    pub(super) fn quiet_patterns(&self, most: usize, control: &Control) -> Result<Vec<Pattern>, Stopped> {
        let mut patterns: Vec<_> = self.reduction.quiet_patterns(control)?.take(most).collect();
        if self.has_two_goals && patterns.len() < most {
            let all = RequiredChange::nothing(self.reduction.rows, self.reduction.cols).inverse();
            if let Reduced::Presses(first_row) = self.reduction.first_row(&all, control)? {
                patterns.push(Pattern::chased(all, first_row));
            }
        }
        Ok(patterns)
    }

    pub(super) fn solve(
        &mut self,
        puzzle: &Puzzle,
        planner: Option<&mut Planner>,
        control: &Control,
    ) -> Result<Claim> {
        let change = RequiredChange::new(puzzle.start(), &puzzle.target(), self.reduction.cols);
        let first_row =
            match self.reduction.first_row(&change, &control.with_extra_time(EXTRA_TIME_TO_REDUCE))? {
                Reduced::Presses(first_row) => first_row,
                // Since all on can be solved, this certificate's weights add to 0, as `same` asks.
                Reduced::Certificate(weights) => return Ok(Claim::certificate(puzzle, weights)),
            };
        let space = FirstRows { change, first_row };
        if self.solutions() == Count::ONE {
            return Ok(Claim::Presses(space.presses(), Bound::Proved));
        }
        let other_goal = self.has_two_goals.then(|| space.change.inverse());
        let mut attempts = vec![Attempt::new(space)];
        let mut bound =
            other_goal.as_ref().map_or(Bound::Proved, |other| Bound::AtLeast(other.fewest_possible()));
        if let Some(planner) = planner {
            if let Some(change) = other_goal
                && let Ok(Reduced::Presses(first_row)) = self.reduction.first_row(&change, control)
            {
                attempts.push(Attempt::new(FirstRows { change, first_row }));
                sort::by_key(&mut attempts, |attempt| attempt.space.change.count());
                bound = Bound::Proved;
            }
            // A shard that is stopped before it has both goals must not go on to divide one of them.
            if bound == Bound::Proved {
                self.search(&mut attempts, planner, control)?;
            }
        }
        let bound = attempts.iter().fold(bound, |bound, attempt| bound.min(attempt.bound));
        if attempts.len() > 1 && attempts[1].rank() < attempts[0].rank() {
            attempts.swap(0, 1);
        }
        Ok(Claim::Presses(attempts[0].space.presses(), bound))
    }

    fn search(&mut self, attempts: &mut [Attempt], planner: &mut Planner, control: &Control) -> Result<()> {
        let nullity = self.reduction.nullity();
        for attempt in attempts.iter_mut() {
            if nullity == 0 {
                attempt.bound = Bound::Proved;
            } else if planner.wants_shortcut(Count::power(2, nullity).to_u64())
                && let Some(result) = planner.search_undivided(&attempt.space, control)
            {
                attempt.space.first_row = bits::pack(&result.best.choice);
                (attempt.count, attempt.bound) = (Some(result.best.cost), attempt.bound.max(result.bound));
            }
        }
        if attempts.iter().all(|attempt| planner.aim.is_settled(fewest(attempts), attempt.bound)) {
            return Ok(());
        }
        let Some((tile, signatures)) = self.tile(control)? else { return Ok(()) };

        // Every goal is planned before any is searched, so that all shards name the same partition.
        let mut plan = |attempt: &mut Attempt| {
            let (cost_to_flip, count) = tile.fold(&attempt.space.presses(), control)?;
            attempt.count = Some(count);
            // The pivots are the first cells of the first row; signatures have no bits past them.
            let votes = Votes::new(signatures.clone(), cost_to_flip.into_iter(), &attempt.space.first_row);
            Ok((planner.plan(&votes, MAX_ESTIMATE, control)?, votes, count))
        };
        let Ok(plans) = attempts.iter_mut().map(&mut plan).collect::<Result<Vec<_>, Stopped>>() else {
            return Ok(());
        };
        for (goal, (plan, votes, _)) in plans.iter().enumerate().filter(|_| control.shard != Shard::WHOLE) {
            planner.note_partition(plan, votes, goal);
        }
        for (goal, (plan, votes, count)) in plans.iter().enumerate() {
            if planner.aim.is_settled(fewest(attempts), attempts[goal].bound) {
                continue;
            }
            let (attempt, goals) = (&mut attempts[goal], plans.len() as f64);
            let control = control.with_time_share(plans.len() - goal);
            let control = control.with_progress_range(goal as f64 / goals, (goal + 1) as f64 / goals);
            let cost = votes.cost(&attempt.space.first_row);
            let result = planner.run(plan, (votes, goal), attempt.bound.rebased(*count, cost), &control);
            let mut flipped = bits::pack(&result.best.choice);
            bits::xor(&mut flipped, &attempt.space.first_row);
            tile.add_quiet(&mut attempt.space.first_row, &flipped);
            (attempt.count, attempt.bound) =
                (Some(count + result.best.cost - cost), result.bound.rebased(cost, *count));
        }
        Ok(())
    }

    /// `None` if stopped or past the limit, when the presses in hand are still worth returning.
    fn tile(&mut self, control: &Control) -> Result<Option<&(Tile, Arc<Signatures>)>> {
        if self.tile.is_none()
            && let Ok(Some(tile)) = Tile::new(&self.reduction, control)
            && let Ok(signatures) = Signatures::new(&tile.signatures, |cell| tile.position(cell), control)
        {
            let (rows, cols) = tile.size();
            verify::tile((self.reduction.rows, self.reduction.cols), (rows, cols), &tile.signatures)?;
            self.tile = Some((tile, Arc::new(signatures)));
        }
        Ok(self.tile.as_ref())
    }
}

impl Attempt {
    fn new(space: FirstRows) -> Self {
        Self { bound: Bound::AtLeast(space.change.fewest_possible()), count: None, space }
    }

    fn rank(&self) -> (u64, Vec<u8>) {
        // Two goals may share a first row, but then their second rows differ.
        let first_rows = self.space.presses().iter().take(2 * self.space.change.cols).collect();
        (self.count.unwrap_or_else(|| self.space.count()), first_rows)
    }
}

/// The fewest presses that any attempt is known to have.
fn fewest(attempts: &[Attempt]) -> u64 {
    attempts.iter().filter_map(|attempt| attempt.count).min().unwrap_or(u64::MAX)
}
