//! The path for plain rectangles, where a solution is just its first row.

use super::{Finding, Proof, SMALL_NULLITY, TIME_TO_REDUCE};
use crate::algebra::bits;
use crate::control::Control;
use crate::error::Result;
use crate::puzzle::chase::Need;
use crate::puzzle::{Goal, Pattern, Puzzle};
use crate::reduce::plain::Plain;
use crate::reduce::tile::Tile;
use crate::search::votes::Signatures;
use crate::search::{blank_rows, plan};

pub(super) struct Path {
    pub(super) plain: Plain,
    /// Made for the first board that needs a search.
    tile: Option<(Tile, Signatures)>,
}

/// The best found for one goal state.
struct Found {
    need: Need,
    first: Vec<u64>,
    count: u64,
    /// The fewest presses that a solution not yet seen could have.
    unseen: u64,
}

impl Found {
    fn rank(&self) -> (u64, Vec<u8>) {
        // Two goals may share a first row, but then their second rows differ.
        (
            self.count,
            Pattern::chased(self.need.clone(), self.first.clone()).iter().take(2 * self.need.cols).collect(),
        )
    }
}

impl Path {
    pub(super) fn new(rows: usize, cols: usize, control: &Control) -> Result<Self> {
        Ok(Self { plain: Plain::new(rows, cols, control)?, tile: None })
    }

    pub(super) fn quiet_patterns(&self, same: bool, most: usize, control: &Control) -> Result<Vec<Pattern>> {
        let mut patterns: Vec<_> = self.plain.quiet_patterns(control)?.take(most).collect();
        if same && patterns.len() < most {
            let all = Need { inverted: true, ..Need::nothing(self.plain.rows, self.plain.cols) };
            patterns.extend(self.plain.first_row(&all, control)?.map(|first| Pattern::chased(all, first)));
        }
        Ok(patterns)
    }

    pub(super) fn find(&mut self, puzzle: &Puzzle, any: bool, control: &Control) -> Result<Finding> {
        let need = Need::new(puzzle.start(), &puzzle.target(), self.plain.cols);
        let first = match self.plain.first_row(&need, &control.at_least(TIME_TO_REDUCE))? {
            Ok(first) => first,
            // All on can always be solved, so this certificate's weights add to 0, as `same` asks.
            Err(certificate) => return Ok(Finding::Certificate(certificate)),
        };
        let same = *puzzle.goal() == Goal::Same;
        let unique = self.plain.nullity() == 0 && !same;
        Ok(match (!any && !unique).then(|| self.search_goals(&need, &first, same, control)).flatten() {
            Some(found) => {
                let proof = Proof::from_gap(found.count.checked_sub(found.unseen));
                Finding::Presses { presses: Pattern::chased(found.need, found.first), proof }
            }
            None => Finding::Presses { presses: Pattern::chased(need, first), proof: Proof::None },
        })
    }

    /// `first` solves `given`, the need of the goal itself or, under `same`, of all off.
    fn search_goals(&mut self, given: &Need, first: &[u64], same: bool, control: &Control) -> Option<Found> {
        let mut needs = vec![given.clone()];
        if same {
            needs.push(Need { inverted: !given.inverted, ..given.clone() });
            needs.sort_by_cached_key(Need::count);
        }
        let mut found = Vec::new();
        if self.plain.nullity() > SMALL_NULLITY {
            // A goal with no light answer needs more presses than any goal with one.
            for need in &needs {
                let light = blank_rows::search(need, control).ok()?;
                found.extend(light.map(|(count, first)| Found {
                    need: need.clone(),
                    first,
                    count,
                    unseen: u64::MAX,
                }));
            }
        }
        let mut unsearched = u64::MAX;
        for (done, need) in needs.iter().enumerate().take(if found.is_empty() { 2 } else { 0 }) {
            if found.iter().any(|found: &Found| found.count < need.fewest_possible()) {
                continue;
            }
            let along = |done: usize| done as f64 / needs.len() as f64;
            let control = control.portion(needs.len() - done).between(along(done), along(done + 1));
            let first = match need.inverted == given.inverted {
                true => Some(first.to_vec()),
                false => self.plain.first_row(need, &control).ok().and_then(Result::ok),
            };
            match first.and_then(|first| self.search(need, first, &control)) {
                Some(best) => found.push(best),
                None => unsearched = 0,
            }
        }
        let unseen = found.iter().fold(unsearched, |unseen, found| unseen.min(found.unseen));
        found.into_iter().min_by_key(Found::rank).map(|best| Found { unseen, ..best })
    }

    /// `None` if it is stopped before the search begins, or the quiet patterns are past the limit.
    fn search(&mut self, need: &Need, mut first: Vec<u64>, control: &Control) -> Option<Found> {
        let (nullity, presses) = (self.plain.nullity(), Pattern::chased(need.clone(), first.clone()));
        if nullity == 0 {
            let mut rows = presses.packed_rows(need.cols);
            let count = (0..need.rows).map(|_| bits::count(rows.next_row())).sum();
            return Some(Found { need: need.clone(), first, count, unseen: u64::MAX });
        }
        let (tile, signatures) = match &mut self.tile {
            Some(made) => made,
            empty => {
                let tile = Tile::new(&self.plain, control).ok()??;
                let signatures = Signatures::new(&tile.signatures, |cell| tile.position(cell));
                empty.insert((tile, signatures))
            }
        };
        let (balance, count) = tile.fold(&presses, control).ok()?;
        // The pivots are the first cells of the first row; signatures have no bits past them.
        let votes = signatures.votes(balance.into_iter(), &first);
        let outcome = plan::search(&votes, control);
        let count = count - votes.cost(&first) + outcome.best.cost;
        let mut change = bits::pack(&outcome.best.choice);
        bits::xor(&mut change, &first);
        tile.add_quiet(&mut first, &change);
        Some(Found {
            need: need.clone(),
            first,
            count,
            unseen: outcome.gap.map_or(u64::MAX, |gap| count - gap),
        })
    }
}
