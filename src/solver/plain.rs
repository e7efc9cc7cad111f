//! The path for plain rectangles, where a solution is just its first row.

use super::{Finding, Proof, TIME_TO_REDUCE};
use crate::algebra::bits;
use crate::control::{Control, Stopped};
use crate::error::Result;
use crate::puzzle::chase::Need;
use crate::puzzle::{Goal, Pattern, Puzzle};
use crate::reduce::plain::Plain;
use crate::reduce::tile::Tile;
use crate::search::votes::Signatures;
use crate::search::{blank_rows, plan};

/// Up to this nullity the full search is too quick for a shortcut to matter.
const SMALL_NULLITY: usize = 20;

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
        let searched =
            if any || unique { Err(Stopped) } else { self.search_goals(&need, &first, same, control) };
        Ok(match searched {
            Ok(found) => {
                let proof = Proof::from_gap(found.count.checked_sub(found.unseen));
                Finding::Presses { presses: Pattern::chased(found.need, found.first), proof }
            }
            Err(Stopped) => Finding::Presses { presses: Pattern::chased(need, first), proof: Proof::None },
        })
    }

    fn search_goals(
        &mut self,
        need: &Need,
        first: &[u64],
        same: bool,
        control: &Control,
    ) -> Result<Found, Stopped> {
        let mut needs = vec![need.clone()];
        needs.extend(same.then(|| Need { inverted: !need.inverted, ..need.clone() }));
        let mut found = Vec::new();
        if self.plain.nullity() > SMALL_NULLITY {
            // A goal with no light answer needs more presses than any goal with one.
            for need in &needs {
                let light = blank_rows::search(need, control)?;
                found.extend(light.map(|(count, first)| Found {
                    need: need.clone(),
                    first,
                    count,
                    unseen: u64::MAX,
                }));
            }
        }
        if found.is_empty() {
            found.push(self.search(
                need,
                first.to_vec(),
                &control.portion(needs.len()).between(0.0, 1.0 / needs.len() as f64),
            )?);
            if let Some(other) = needs.get(1) {
                let first = self.plain.first_row(other, control).ok().and_then(Result::ok);
                match first.and_then(|first| self.search(other, first, &control.between(0.5, 1.0)).ok()) {
                    Some(other) => found.push(other),
                    None => found[0].unseen = 0,
                }
            }
        }
        let unseen = found.iter().map(|found| found.unseen).min().unwrap_or(0);
        found.into_iter().min_by_key(Found::rank).map(|best| Found { unseen, ..best }).ok_or(Stopped)
    }

    /// Fails if it is stopped before the search begins, or the quiet patterns are past the limit.
    fn search(&mut self, need: &Need, mut first: Vec<u64>, control: &Control) -> Result<Found, Stopped> {
        let (nullity, presses) = (self.plain.nullity(), Pattern::chased(need.clone(), first.clone()));
        if nullity == 0 {
            let mut rows = presses.packed_rows(need.cols);
            let count = (0..need.rows).map(|_| bits::count(rows.next_row())).sum();
            return Ok(Found { need: need.clone(), first, count, unseen: u64::MAX });
        }
        let (tile, signatures) = match &mut self.tile {
            Some(made) => made,
            empty => {
                let tile = Tile::new(&self.plain, control)?.ok_or(Stopped)?;
                let signatures = Signatures::new(&tile.signatures, |cell| tile.position(cell));
                empty.insert((tile, signatures))
            }
        };
        let (balance, count) = tile.fold(&presses, control)?;
        // The pivots are the first cells of the first row; signatures have no bits past them.
        let votes = signatures.votes(balance.into_iter(), &first);
        let outcome = plan::search(&votes, control);
        let count = count - votes.cost(&first) + outcome.best.cost;
        let mut change = bits::pack(&outcome.best.choice);
        bits::xor(&mut change, &first);
        tile.add_quiet(&mut first, &change);
        Ok(Found {
            need: need.clone(),
            first,
            count,
            unseen: outcome.gap.map_or(u64::MAX, |gap| count - gap),
        })
    }
}
