//! The path for any puzzle.

use super::{Finding, Proof, SMALL_NULLITY, TIME_TO_REDUCE};
use crate::control::Control;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::reduce::Reduced;
use crate::reduce::general::{General, Quiet};
use crate::search::deepen;
use crate::search::parts::Parts;

pub(super) struct Path {
    pub(super) general: General,
    /// Made for the first board that needs a search.
    parts: Option<Parts>,
}

impl Path {
    pub(super) fn new(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        Ok(Self { general: General::new(puzzle, control)?, parts: None })
    }

    pub(super) fn find(&mut self, puzzle: &Puzzle, any: bool, control: &Control) -> Result<Finding> {
        let mut presses = match self.general.reduce(&puzzle.need(), &control.at_least(TIME_TO_REDUCE))? {
            Reduced::Presses(presses) => presses,
            Reduced::Certificate(weights) => return Ok(Finding::Certificate(weights.into())),
        };
        let many = self.general.solutions().to_u64().is_none_or(|solutions| solutions > 1 << SMALL_NULLITY);
        if let Some(presses) = (many && !any).then(|| deepen::search(puzzle, control)).flatten() {
            return Ok(Finding::Presses { presses: presses.into(), proof: Proof::Fewest });
        }
        if self.parts.is_none() && !any {
            // Stopped or past the limit, the presses in hand are still worth returning.
            self.parts = self.general.quiet(control).ok().flatten().map(|quiet| match quiet {
                Quiet::Bits { signatures, pivots } => Parts::of_bits(puzzle.shape(), &signatures, &pivots),
                Quiet::Bytes(quiet) => Parts::of_bytes(puzzle.shape(), &quiet),
            });
        }
        let parts = self.parts.as_ref().filter(|_| !any);
        let proof = parts.map_or(Proof::None, |parts| Proof::from_gap(parts.search(&mut presses, control)));
        Ok(Finding::Presses { presses: presses.into(), proof })
    }
}
