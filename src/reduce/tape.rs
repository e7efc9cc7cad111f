//! Chasing, made general.
//!
//! While some equation has one undecided unknown whose step is a unit, that unknown is forced. When
//! none has, the next unknown of the sweep is declared free. The record of this is a tape that turns
//! values of the free unknowns into values of all, meeting every equation but those left over.
//! Making it or playing it costs one pass over the links.

use std::collections::VecDeque;

use super::system::System;
use crate::algebra::bits;
use crate::algebra::ring::Ring;
use crate::algebra::simd::vectorized;

/// `unknown` is `factor` times what `equation` sums to without it.
struct Forced {
    equation: u32,
    unknown: u32,
    factor: u8,
}

pub(super) struct Tape {
    pub(super) system: System,
    forced: Vec<Forced>,
    /// In the order declared.
    pub(super) free: Vec<u32>,
    /// In the order finished, so that each depends only on the free unknowns declared before it.
    pub(super) leftover: Vec<u32>,
}

/// The values of one unknown in several playings at once.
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

impl Tape {
    pub(super) fn new(system: System) -> Self {
        let System { ring, equations, unknowns, .. } = &system;
        let factors: Vec<_> = (0..ring.modulus)
            .map(|step| (ring.divisor(step) == 1).then(|| ring.negative(ring.normaliser(step))))
            .collect();
        let mut open: Vec<u32> =
            (0..equations.len()).map(|equation| equations.get(equation).len() as u32).collect();
        let with_open =
            |count| (0..).zip(&open).filter(move |&(_, &open)| open == count).map(|(equation, _)| equation);
        let (mut leftover, mut ready): (Vec<u32>, VecDeque<u32>) =
            (with_open(0).collect(), with_open(1).collect());
        let mut decided = vec![false; unknowns.len()];
        let (mut forced, mut free, mut sweep) = (Vec::new(), Vec::new(), system.sweep.iter());
        loop {
            let (unknown, by) = if let Some(equation) = ready.pop_front() {
                let last = equations.get(equation as usize).iter().find(|link| !decided[link.0 as usize]);
                let Some((unknown, Some(factor))) = last.map(|link| (link.0, factors[usize::from(link.1)]))
                else {
                    continue;
                };
                forced.push(Forced { equation, unknown, factor });
                (unknown, Some(equation))
            } else if let Some(&unknown) = sweep.find(|&&unknown| !decided[unknown as usize]) {
                free.push(unknown);
                (unknown, None)
            } else {
                return Self { system, forced, free, leftover };
            };
            decided[unknown as usize] = true;
            for &(equation, _) in unknowns.get(unknown as usize) {
                open[equation as usize] -= 1;
                match open[equation as usize] {
                    1 => ready.push_back(equation),
                    0 if by != Some(equation) => leftover.push(equation),
                    _ => {}
                }
            }
        }
    }

    /// From the free unknowns' values, every unknown's, and by how much each leftover equation
    /// overshoots. Equations past the end of `need` need 0.
    pub(super) fn play<L: Lanes>(&self, free: &[L], need: &[u8]) -> (Vec<L>, Vec<L>) {
        let mut values = vec![L::splat(0); self.system.unknowns.len()];
        self.free.iter().zip(free).for_each(|(&unknown, &value)| values[unknown as usize] = value);
        let mut overshoots = Vec::with_capacity(self.leftover.len());
        vectorized!({
            for step in &self.forced {
                let sum = self.overshoot(step.equation, &values, need);
                values[step.unknown as usize] = L::splat(0).plus(sum, step.factor, self.system.ring);
            }
            for &equation in &self.leftover {
                overshoots.push(self.overshoot(equation, &values, need));
            }
        });
        (values, overshoots)
    }

    #[inline(always)]
    fn overshoot<L: Lanes>(&self, equation: u32, values: &[L], need: &[u8]) -> L {
        let ring = self.system.ring;
        let mut sum = L::splat(need.get(equation as usize).map_or(0, |&need| ring.negative(need)));
        for &(unknown, step) in self.system.equations.get(equation as usize) {
            sum = sum.plus(values[unknown as usize], step, ring);
        }
        sum
    }

    /// Plays the tape backwards: extends weights on the leftover equations to all, so that no forced
    /// unknown moves the weighted sum.
    pub(super) fn weigh(&self, leftover: &[u8]) -> Vec<u8> {
        let System { ring, equations, unknowns, .. } = &self.system;
        let mut weights = vec![0; equations.len()];
        self.leftover
            .iter()
            .zip(leftover)
            .for_each(|(&equation, &weight)| weights[equation as usize] = weight);
        for step in self.forced.iter().rev() {
            let links = unknowns.get(step.unknown as usize).iter();
            let moved =
                links.fold(0, |sum, &(equation, by)| ring.add_product(sum, weights[equation as usize], by));
            weights[step.equation as usize] = ring.times(moved, step.factor);
        }
        weights
    }
}
