//! Any puzzle: chase as far as possible, then eliminate what is left.

use super::Reduced;
use super::certificate::shrink;
use super::dense::Dense;
use super::system::System;
use super::tape::{Lanes, Tape};
use crate::algebra::bits::BitMatrix;
use crate::algebra::count::Count;
use crate::algebra::echelon::{self, Clear};
use crate::algebra::howell::Howell;
use crate::control::{Control, Stopped};
use crate::error::Result;
use crate::limits;
use crate::puzzle::Puzzle;

/// Certificates are shrunk only while checks times links is at most this.
const SHRINK_UP_TO: usize = 1 << 21;

pub(crate) struct General {
    tape: Tape,
    dense: Dense,
    lights: usize,
    buttons: usize,
}

/// The quiet patterns in reduced echelon form, with buttons in reading order.
pub(crate) enum Quiet {
    /// A row for each button, saying which patterns press it; and each pattern's first button.
    Bits {
        signatures: BitMatrix,
        pivots: Vec<usize>,
    },
    Bytes(Howell),
}

impl General {
    pub(crate) fn new(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let tape = Tape::new(System::new(puzzle));
        let dense = Dense::new(&tape, control)?;
        Ok(Self { tape, dense, lights: puzzle.shape().light_slots(), buttons: puzzle.shape().button_slots() })
    }

    /// How many solutions a solvable board has.
    pub(crate) fn solutions(&self) -> Count {
        self.dense.solutions()
    }

    pub(crate) fn reduce(&self, need: &[u8], control: &Control) -> Result<Reduced<Vec<u8>>, Stopped> {
        let overshoots = self.tape.play::<[u8; 1]>(&[], need).1;
        match self.dense.cancel(overshoots.as_flattened()) {
            Ok(free) => Ok(Reduced::Presses(self.presses(&free, need))),
            Err(equation) => self.certificate(equation, need, control).map(Reduced::Certificate),
        }
    }

    fn presses(&self, free: &[u8], need: &[u8]) -> Vec<u8> {
        let mut presses = self.tape.play(free.as_chunks::<1>().0, need).0.into_flattened();
        presses.truncate(self.buttons);
        presses
    }

    fn certificate(&self, equation: usize, need: &[u8], control: &Control) -> Result<Vec<u8>, Stopped> {
        let check = |equation| self.tape.weigh(&self.dense.check(equation))[..self.lights].to_vec();
        // A light that does not matter has an empty equation, whose check says nothing.
        let telling = |&at: &usize| {
            at == equation || !self.tape.system.equations.get(self.tape.leftover[at] as usize).is_empty()
        };
        let checked: Vec<usize> = self.dense.checked().filter(telling).collect();
        if checked.len() > SHRINK_UP_TO / (self.tape.system.equations.links() + self.lights) {
            return Ok(check(equation));
        }
        shrink(self.tape.system.ring, checked.into_iter().map(check).collect(), need, control)
    }

    /// Patterns whose sums are all the quiet patterns, one at a time and in no special form.
    pub(crate) fn quiet_patterns(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..self.dense.quiet_len()).map(|number| self.presses(&self.dense.quiet(number), &[]))
    }

    /// `None` if the patterns are past the limit.
    pub(crate) fn quiet(&self, control: &Control) -> Result<Option<Quiet>, Stopped> {
        let (ring, patterns) = (self.tape.system.ring, self.dense.quiet_len());
        if patterns as u64 * self.buttons as u64 / if ring.modulus == 2 { 8 } else { 1 }
            > limits::MAX_QUIET_BYTES
        {
            return Ok(None);
        }
        if ring.modulus != 2 {
            let mut rows = Vec::new();
            self.each_quiet::<[u8; 32]>(control, |first, values| {
                rows.extend(
                    (0..32.min(patterns - first))
                        .map(|lane| values.iter().map(|value| value[lane]).collect()),
                );
            })?;
            return Ok(Some(Quiet::Bytes(Howell::reduced(ring, rows, control)?)));
        }
        let mut signatures = BitMatrix::new(self.buttons.next_multiple_of(echelon::WIDTH_UNIT), patterns);
        self.each_quiet::<[u64; 1]>(control, |first, values| {
            values
                .iter()
                .enumerate()
                .for_each(|(button, &[value])| signatures.row_mut(button)[first / 64] = value);
        })?;
        let mut rows = signatures.transposed();
        drop(signatures);
        let pivots = echelon::eliminate(&mut rows, self.buttons.div_ceil(64), Clear::AboveAndBelow, control)?;
        Ok(Some(Quiet::Bits { signatures: rows.transposed(), pivots }))
    }

    /// Gives the buttons' values in the quiet patterns from `first` on, a lane each.
    fn each_quiet<L: Lanes>(
        &self,
        control: &Control,
        mut visit: impl FnMut(usize, &[L]),
    ) -> Result<(), Stopped> {
        let patterns = self.dense.quiet_len();
        for first in (0..patterns).step_by(L::WIDTH) {
            control.poll("chasing", first as f64 / patterns as f64)?;
            let mut free = vec![L::splat(0); self.tape.free.len()];
            for lane in 0..L::WIDTH.min(patterns - first) {
                free.iter_mut()
                    .zip(self.dense.quiet(first + lane))
                    .for_each(|(lanes, value)| lanes.set(lane, value));
            }
            visit(first, &self.tape.play(&free, &[]).0[..self.buttons]);
        }
        Ok(())
    }
}
