//! Joins the shares of one search into its answer.

use super::Share;
use crate::answer::{Answer, Status};
use crate::error::{Error, Result};
use crate::options::Shard;
use crate::puzzle::Puzzle;
use crate::search::plan::UNDIVIDED;

/// What [`merge`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The puzzle that the shares were of.
    pub puzzle: Puzzle,
    /// The best presses of any share. They are `Optimal` only if every share is there and complete.
    pub answer: Answer,
    /// The shares that the proof still needs and that were not given, rising.
    pub missing: Vec<Shard>,
    /// Those that were given, but stopped before their end, rising.
    pub unfinished: Vec<Shard>,
}

/// Joins the shares of one search. Their order does not matter, nor does a share given twice.
///
/// It holds one share at a time, and fails as soon as it draws one that is not of the same puzzle,
/// partition and number of shards as the first.
///
/// ```
/// use fliptile::{Puzzle, Shape, Shard, Share, Solver, merge, solve};
/// let puzzle = Puzzle::all_on(Shape::grid(9, 9)?);
/// let mut shares = Vec::new();
/// for number in 1..=3 {
///     let mut file = Vec::new();
///     Solver::default().solve_shard(&puzzle, Shard::new(number, 3)?)?.write(&mut file)?;
///     shares.push(Share::read(&file[..])?);
/// }
/// assert_eq!(merge(shares)?.answer, solve(&puzzle)?);
/// # Ok::<(), fliptile::Error>(())
/// ```
pub fn merge(shares: impl IntoIterator<Item = Share>) -> Result<Merged> {
    let mut shares = shares.into_iter();
    let first = shares.next().ok_or_else(|| Error::input("there are no shares to merge"))?;
    let (puzzle, mut best, of) = (first.puzzle.clone(), first.answer.clone(), first.shard.of());
    // That of the first share to have divided its search.
    let mut partition = None;
    // For each share, whether any run of it was complete, and the greatest bound that any run proved.
    let mut reached = vec![None; of as usize];
    for share in std::iter::once(first).chain(shares) {
        let Share { shard, answer, complete, .. } = &share;
        let refuse = |fault: &str| {
            Err(Error::input(format!("shard {shard} {fault}; merge only the shards of one search")))
        };
        if share.puzzle != puzzle {
            return refuse("is of another puzzle than the first");
        }
        // What an undivided search proved holds for all solutions, so it goes with any partition.
        if share.partition != UNDIVIDED
            && share.partition != *partition.get_or_insert_with(|| share.partition.clone())
        {
            return refuse("is of another partition than those before it, so of another release");
        }
        if shard.of() != of {
            return refuse(&format!("does not go with the first, which is one of {of}"));
        }
        if answer.solutions != best.solutions {
            return refuse("counts the solutions differently");
        }
        let slot = &mut reached[shard.number() as usize - 1];
        *slot = Some((*complete, answer.lower_bound)).max(*slot);
        if answer.count.cmp(&best.count).then_with(|| answer.pattern.iter().cmp(best.pattern.iter())).is_lt()
        {
            best = share.answer;
        }
    }

    let (mut missing, mut unfinished) = (Vec::new(), Vec::new());
    // One certificate settles the matter. Otherwise a complete share holds nothing below the best.
    if best.status != Status::Impossible {
        let trivial = u64::from(!puzzle.is_solved());
        best.lower_bound = best.count;
        for (number, reached) in (1..).zip(reached) {
            let (list, bound) = match reached {
                Some((true, _)) => continue,
                Some((false, bound)) => (&mut unfinished, bound.max(trivial)),
                None => (&mut missing, trivial),
            };
            list.push(Shard::new(number, of)?);
            best.lower_bound = best.lower_bound.min(bound);
        }
        best.status =
            if missing.is_empty() && unfinished.is_empty() { Status::Optimal } else { Status::Feasible };
    }
    Ok(Merged { puzzle, answer: best, missing, unfinished })
}
