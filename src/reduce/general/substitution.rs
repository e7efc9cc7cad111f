//! Chasing, made general: forward and backward substitution in a sparse system.
//!
//! While some equation has one undecided unknown whose step is a unit, that unknown is forced. When none
//! has, the next unknown in the chase order is declared free. The record of these steps turns values of the
//! free unknowns into values of all, meeting every equation but those left over. Making the record, or
//! following it, costs one pass over the matrix.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::algebra::bits;
use crate::algebra::ring::Ring;
use crate::algebra::simd::vectorized;
use crate::control::{Control, STEPS_PER_POLL, Stopped};
use crate::puzzle::model::Model;

/// `unknown` is `factor` times the residual that `equation` has without it.
struct Forced {
    equation: u32,
    unknown: u32,
    factor: u8,
}

pub(super) struct Substitution {
    pub(super) model: Arc<Model>,
    forced: Vec<Forced>,
    /// In the order declared.
    pub(super) free: Vec<u32>,
    /// In the order finished, so that each depends only on the free unknowns declared before it.
    pub(super) leftover: Vec<u32>,
}

/// What a forward substitution gives.
pub(super) struct Substituted<L> {
    /// Of every unknown.
    pub(super) values: Vec<L>,
    /// Of the leftover equations: each one's left side less its right.
    pub(super) residuals: Vec<L>,
}

/// The values of one unknown in several substitutions at once.
pub(super) trait Lanes: Copy {
    const WIDTH: usize;
    fn splat(value: u8) -> Self;
    fn set(&mut self, lane: usize, value: u8);
    /// `self + other * times`.
    fn plus(self, other: Self, times: u8, ring: Ring) -> Self;
}

/// For two states alone, where every step is 1.
impl<const N: usize> Lanes for [u64; N] {
    const WIDTH: usize = 64 * N;

    #[inline(always)]
    fn splat(value: u8) -> Self {
        [u64::from(value).wrapping_neg(); N]
    }

    fn set(&mut self, lane: usize, value: u8) {
        self[lane / 64] |= u64::from(value) << (lane % 64);
    }

    #[inline(always)]
    fn plus(mut self, other: Self, _: u8, _: Ring) -> Self {
        bits::xor(&mut self, &other);
        self
    }
}

impl<const N: usize> Lanes for [u8; N] {
    const WIDTH: usize = N;

    #[inline(always)]
    fn splat(value: u8) -> Self {
        [value; N]
    }

    fn set(&mut self, lane: usize, value: u8) {
        self[lane] = value;
    }

    #[inline(always)]
    fn plus(mut self, other: Self, times: u8, ring: Ring) -> Self {
        for lane in 0..N {
            self[lane] = ring.add_product(self[lane], other[lane], times);
        }
        self
    }
}

impl Substitution {
    pub(super) fn new(model: Arc<Model>, control: &Control) -> Result<Self, Stopped> {
        let Model { ring, equations, unknowns, chase_order, .. } = &*model;
        let factors: Vec<_> = (0..ring.modulus)
            .map(|step| (ring.divisor(step) == 1).then(|| ring.negative(ring.normaliser(step))))
            .collect();
        let mut undecided: Vec<u32> =
            (0..equations.rows()).map(|row| equations.row(row).len() as u32).collect();
        let with_undecided =
            |count| (0..).zip(&undecided).filter(move |pair| *pair.1 == count).map(|pair| pair.0);
        let mut leftover: Vec<u32> = with_undecided(0).collect();
        let mut ready: VecDeque<u32> = with_undecided(1).collect();
        let mut is_decided = vec![false; unknowns.rows()];
        let (mut forced, mut free, mut order) = (Vec::new(), Vec::new(), chase_order.iter());
        loop {
            let (unknown, forced_by) = if let Some(equation) = ready.pop_front() {
                let last = equations.row(equation as usize).iter().find(|link| !is_decided[link.0 as usize]);
                let Some((unknown, Some(factor))) = last.map(|link| (link.0, factors[usize::from(link.1)]))
                else {
                    continue;
                };
                forced.push(Forced { equation, unknown, factor });
                (unknown, Some(equation))
            } else if let Some(&unknown) = order.find(|&&unknown| !is_decided[unknown as usize]) {
                free.push(unknown);
                (unknown, None)
            } else {
                return Ok(Self { model, forced, free, leftover });
            };
            control.poll_every(STEPS_PER_POLL, "chasing", forced.len() + free.len(), chase_order.len())?;
            is_decided[unknown as usize] = true;
            for &(equation, _) in unknowns.row(unknown as usize) {
                undecided[equation as usize] -= 1;
                match undecided[equation as usize] {
                    1 => ready.push_back(equation),
                    0 if forced_by != Some(equation) => leftover.push(equation),
                    _ => {}
                }
            }
        }
    }

    /// Follows the record from the free unknowns' values. Equations past the end of `change` must give 0.
    pub(super) fn forward<L: Lanes>(
        &self,
        free: &[L],
        change: &[u8],
        control: &Control,
    ) -> Result<Substituted<L>, Stopped> {
        let mut values = vec![L::splat(0); self.model.unknowns.rows()];
        for (&unknown, &value) in self.free.iter().zip(free) {
            values[unknown as usize] = value;
        }
        for steps in self.forced.chunks(STEPS_PER_POLL) {
            vectorized!(for step in steps {
                let residual = self.residual(step.equation, &values, change);
                values[step.unknown as usize] = L::splat(0).plus(residual, step.factor, self.model.ring);
            });
            if steps.len() == STEPS_PER_POLL {
                control.poll("chasing", 0.0)?;
            }
        }
        let mut residuals = Vec::with_capacity(self.leftover.len());
        vectorized!(for &equation in &self.leftover {
            residuals.push(self.residual(equation, &values, change));
        });
        Ok(Substituted { values, residuals })
    }

    #[inline(always)]
    fn residual<L: Lanes>(&self, equation: u32, values: &[L], change: &[u8]) -> L {
        let ring = self.model.ring;
        let mut sum = L::splat(change.get(equation as usize).map_or(0, |&change| ring.negative(change)));
        for &(unknown, step) in self.model.equations.row(equation as usize) {
            sum = sum.plus(values[unknown as usize], step, ring);
        }
        sum
    }

    /// Follows the record backwards: extends weights on the leftover equations to all, so that no forced
    /// unknown moves the weighted sum.
    pub(super) fn backward(&self, leftover: &[u8]) -> Vec<u8> {
        let Model { ring, equations, unknowns, .. } = &*self.model;
        let mut weights = vec![0; equations.rows()];
        for (&equation, &weight) in self.leftover.iter().zip(leftover) {
            weights[equation as usize] = weight;
        }
        for step in self.forced.iter().rev() {
            let links = unknowns.row(step.unknown as usize).iter();
            let moved =
                links.fold(0, |sum, &(equation, by)| ring.add_product(sum, weights[equation as usize], by));
            weights[step.equation as usize] = ring.times(moved, step.factor);
        }
        weights
    }
}
