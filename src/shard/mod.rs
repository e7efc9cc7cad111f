//! One search over many machines: each searches a share and writes a file, and the files are merged.

mod file;
mod merge;

pub use merge::{Merged, merge};

use std::sync::Arc;

use crate::answer::{Answer, Status};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::options::{Method, Shard};
use crate::puzzle::Puzzle;
use crate::puzzle::mechanics::Kind;
use crate::resume::{Handover, Records};
use crate::search::Planner;
use crate::solver::{Solver, prepare};

/// What one shard of a search found.
#[derive(Clone, Debug)]
pub struct Share {
    puzzle: Puzzle,
    shard: Shard,
    /// The planner's name for the way that it dealt the solutions to shards.
    partition: String,
    /// Never `Optimal`. Its lower bound holds for this share of the solutions alone.
    answer: Answer,
    complete: bool,
    /// Where there are any, the solutions are left to a merge, or to a second round.
    shortlists: Vec<Handover>,
}

impl Share {
    pub(crate) fn new(puzzle: &Puzzle, shard: Shard, planner: &Planner, mut answer: Answer) -> Self {
        let complete = answer.status != Status::Feasible;
        if answer.status == Status::Optimal {
            answer.status = Status::Feasible;
        }
        Self {
            puzzle: puzzle.clone(),
            shard,
            partition: planner.partition(),
            answer,
            complete,
            shortlists: Vec::new(),
        }
    }

    /// Which share this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Whether the whole share was searched.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl Solver {
    /// Searches one share of the solutions. The shares depend only on the puzzle and their number.
    ///
    /// It fails as [`solve`](Self::solve) does, with [`SolveOptions::any`](crate::SolveOptions::any) or a
    /// classroom method, and on a board of over 4,000,000 cells.
    pub fn solve_shard(&mut self, puzzle: &Puzzle, shard: Shard) -> Result<Share> {
        let options = &self.runtime.options;
        if options.any || options.method != Method::Auto {
            let setting = if options.any { Setting::Any } else { Setting::Method };
            return Err(Error::input(message!("only the full search can be sharded; ", setting.leave_out())));
        }
        puzzle.shape().require(&[Kind::Classic], "a shard")?;
        let (cells, most) = (puzzle.shape().light_slots(), limits::MAX_GRID_CELLS);
        if cells > most {
            return Err(Error::limit(format!(
                "the board has {cells} cells; the limit for a shard is {most}. Solve it whole"
            )));
        }
        let (mut share, records) =
            self.search_share(puzzle, shard, Vec::new(), true, format!("shard {shard}"))?;
        let shortlists = records.hand_over();
        if share.complete {
            share.shortlists = shortlists;
        } else if !shortlists.is_empty() {
            // The bound left out the solutions that those lists stand for.
            share.answer.lower_bound = 0;
        }
        Ok(share)
    }

    /// Searches a share from the shortlists that are `given`, or from the checkpoint of this `task`.
    fn search_share(
        &mut self,
        puzzle: &Puzzle,
        shard: Shard,
        given: Vec<Handover>,
        is_first_round: bool,
        task: String,
    ) -> Result<(Share, Arc<Records>)> {
        let records = Arc::new(Records::new(self.checkpoint(puzzle, task)?, given, is_first_round)?);
        let (control, mut planner) = (self.runtime.start().with_shard(shard), Planner::default());
        planner.notebook = Some(records.clone());
        let answer = prepare(&mut self.prepared, puzzle, &self.runtime.options, &control)
            .and_then(|prepared| prepared.solve(puzzle, &mut planner, &control));
        records.close(answer.as_ref().is_ok_and(|answer| answer.status != Status::Feasible))?;
        Ok((Share::new(puzzle, shard, &planner, answer?), records))
    }
}
