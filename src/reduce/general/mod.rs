//! Any puzzle: chase as far as possible, then eliminate what is left.

mod dense;
mod substitution;

use std::sync::Arc;

use dense::Dense;
use substitution::{Lanes, Substitution};

use super::Reduced;
use super::certificate::shrink;
use crate::algebra::bits::BitMatrix;
use crate::algebra::count::Count;
use crate::algebra::echelon::{self, Clear};
use crate::algebra::howell::Howell;
use crate::algebra::kernel::Kernel;
use crate::control::{Control, Stopped};
use crate::error::Result;
use crate::limits;
use crate::puzzle::model::Model;

/// Each check takes a pass over the matrix. A certificate is shrunk only if all of them take at most this
/// many steps, which is a few milliseconds.
const MAX_SHRINKING_STEPS: usize = 1 << 21;

pub(crate) struct General {
    substitution: Substitution,
    dense: Dense,
}

impl General {
    pub(crate) fn new(model: Arc<Model>, control: &Control) -> Result<Self> {
        let substitution = Substitution::new(model, control)?;
        Ok(Self { dense: Dense::new(&substitution, control)?, substitution })
    }

    fn model(&self) -> &Model {
        &self.substitution.model
    }

    /// How many solutions a solvable board has.
    pub(crate) fn solutions(&self) -> Count {
        self.dense.solutions()
    }

    /// `change` is what the presses must add to each light.
    pub(crate) fn reduce(&self, change: &[u8], control: &Control) -> Result<Reduced<Vec<u8>>, Stopped> {
        let residuals = self.substitution.forward::<[u8; 1]>(&[], change, control)?.residuals;
        match self.dense.cancel(residuals.as_flattened()) {
            Ok(free) => self.presses(&free, change, control).map(Reduced::Presses),
            Err(equation) => self.certificate(equation, change, control).map(Reduced::Certificate),
        }
    }

    fn presses(&self, free: &[u8], change: &[u8], control: &Control) -> Result<Vec<u8>, Stopped> {
        let mut presses =
            self.substitution.forward(free.as_chunks::<1>().0, change, control)?.values.into_flattened();
        presses.truncate(self.model().buttons());
        Ok(presses)
    }

    fn certificate(&self, equation: usize, change: &[u8], control: &Control) -> Result<Vec<u8>, Stopped> {
        let (model, leftover) = (self.model(), &self.substitution.leftover);
        let check =
            |equation| self.substitution.backward(&self.dense.check(equation))[..model.lights()].to_vec();
        // A light that does not matter has an empty equation, whose check says nothing.
        let is_useful =
            |&at: &usize| at == equation || !model.equations.row(leftover[at] as usize).is_empty();
        let checked: Vec<usize> = self.dense.checked().filter(is_useful).collect();
        if checked.len() > MAX_SHRINKING_STEPS / (model.equations.entries() + model.lights()) {
            return Ok(check(equation));
        }
        shrink(model.ring, checked.into_iter().map(check).collect(), change, control)
    }

    /// Patterns whose sums are all the quiet patterns, one at a time and in no special form.
    pub(crate) fn quiet_patterns(&self, control: &Control) -> impl Iterator<Item = Result<Vec<u8>, Stopped>> {
        (0..self.dense.quiet_len()).map(|number| self.presses(&self.dense.quiet(number), &[], control))
    }

    /// The quiet patterns, with a column for each button in reading order. `None` if they are past the limit.
    pub(crate) fn kernel(&self, control: &Control) -> Result<Option<Kernel>, Stopped> {
        let (ring, buttons, patterns) = (self.model().ring, self.model().buttons(), self.dense.quiet_len());
        if ring.bytes_for(patterns as u64 * buttons as u64) > limits::MAX_QUIET_BYTES {
            return Ok(None);
        }
        if ring.modulus != 2 {
            let mut rows = Vec::new();
            self.each_quiet::<[u8; 32]>(control, |first, values| {
                for lane in 0..32.min(patterns - first) {
                    rows.push(values.iter().map(|value| value[lane]).collect());
                }
            })?;
            return Ok(Some(Kernel::Modular(Howell::reduced(ring, rows, control)?)));
        }
        let mut signatures = BitMatrix::new(buttons.next_multiple_of(echelon::WIDTH_UNIT), patterns);
        self.each_quiet::<[u64; 1]>(control, |first, values| {
            for (button, &[value]) in values.iter().enumerate() {
                signatures.row_mut(button)[first / 64] = value;
            }
        })?;
        let mut rows = signatures.transposed();
        drop(signatures);
        let pivots = echelon::eliminate(&mut rows, buttons.div_ceil(64), Clear::AboveAndBelow, control)?;
        Ok(Some(Kernel::Binary { signatures: rows.transposed(), pivots }))
    }

    /// Gives the buttons' values in the quiet patterns from `first` on, a lane each.
    fn each_quiet<L: Lanes>(
        &self,
        control: &Control,
        mut visit: impl FnMut(usize, &[L]),
    ) -> Result<(), Stopped> {
        let patterns = self.dense.quiet_len();
        for first in (0..patterns).step_by(L::WIDTH) {
            let control = control.with_progress_at(first as f64 / patterns as f64);
            control.poll("chasing", 0.0)?;
            let mut free = vec![L::splat(0); self.substitution.free.len()];
            for lane in 0..L::WIDTH.min(patterns - first) {
                for (lanes, value) in free.iter_mut().zip(self.dense.quiet(first + lane)) {
                    lanes.set(lane, value);
                }
            }
            visit(first, &self.substitution.forward(&free, &[], &control)?.values[..self.model().buttons()]);
        }
        Ok(())
    }
}
