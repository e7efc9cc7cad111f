//! The worst case with two states, which is the covering radius of the code of quiet patterns.
//!
//! A group's *balance* is its unpressed buttons less its pressed ones. Adding the quiet pattern z negates the balance of
//! each group that z holds, and the sum of the balances is then z's *score*. The shortest solution has the highest
//! score, so the hardest board has the balances whose highest score is least.

use std::ops::{Add, Sub};

use super::branch_and_bound::balances_within;
use super::tabu;
use crate::algebra::simd::vectorized;
use crate::control::{Control, Stopped};

/// With more quiet patterns, the scores are too many to work out at each step of a search.
pub(super) const MAX_NULLITY: u64 = 16;
/// With more groups, the simplex method gets nowhere within its budget.
const MAX_BRANCHED_GROUPS: usize = 300;
/// A plain rectangle of nullity 8 has at most this many groups, and they get a larger budget.
const FEW_GROUPS: usize = 64;
/// Budgets, in steps of about a multiplication. Counts and never clocks decide, so the bounds are the same anywhere.
const TABU_STEPS: u64 = 1 << 30;
const BRANCHING_STEPS: u64 = 1 << 32;
const BRANCHING_STEPS_FOR_FEW_GROUPS: u64 = 1 << 35;

/// The groups that lie in some quiet pattern.
pub(super) struct Code {
    pub(super) nullity: u32,
    /// For each group, the basic quiet patterns that hold it, as bits.
    pub(super) signatures: Vec<usize>,
    pub(super) sizes: Vec<i64>,
}

impl Code {
    /// What the quiet pattern z multiplies a group's balance by.
    #[inline(always)]
    pub(super) fn sign(&self, group: usize, z: usize) -> i64 {
        1 - 2 * i64::from((self.signatures[group] & z).count_ones() % 2)
    }

    /// The score of each z.
    pub(super) fn scores<T: Number>(&self, balances: &[T]) -> Vec<T> {
        let mut scores = vec![T::default(); 1 << self.nullity];
        for (&signature, &balance) in self.signatures.iter().zip(balances) {
            scores[signature] = balance;
        }
        walsh_hadamard(&mut scores);
        scores
    }

    /// The highest score, and its z.
    pub(super) fn highest(&self, balances: &[i64]) -> (i64, usize) {
        self.scores(balances).into_iter().zip(0..).max().unwrap_or_default()
    }

    /// The steps that [`scores`](Self::scores) takes.
    pub(super) fn scoring_steps(&self) -> u64 {
        u64::from(self.nullity + 4) << self.nullity
    }
}

pub(super) trait Number: Copy + Default + Add<Output = Self> + Sub<Output = Self> {}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> Number for T {}

pub(super) fn walsh_hadamard<T: Number>(values: &mut [T]) {
    #[inline(always)]
    fn stages<T: Number>(values: &mut [T], mut half: usize) {
        while half < values.len() {
            for block in values.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
            half *= 2;
        }
    }
    // Blocks of a fixed length let the compiler unroll the first stages.
    vectorized!({
        let (blocks, rest) = values.as_chunks_mut::<8>();
        stages(rest, 1);
        for block in blocks {
            stages(block, 1);
        }
        stages(values, 8);
    });
}

/// What a search may still spend.
pub(super) struct Budget<'a> {
    pub(super) steps: u64,
    pub(super) control: &'a Control<'a>,
}

impl Budget<'_> {
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Stopped> {
        self.steps = self.steps.checked_sub(steps).ok_or(Stopped)?;
        self.control.poll("bounding the worst case", 0.0)
    }
}

/// Takes each group's signature and size. Gives how many of each to press for as long a shortest solution as was found,
/// and a par that no board exceeds.
pub(super) fn deepest(groups: &[(u64, u64)], nullity: u64, control: &Control) -> (Vec<u64>, u64) {
    let (signatures, sizes): (_, Vec<_>) =
        groups.iter().filter(|group| group.0 != 0).map(|&(bits, size)| (bits as usize, size as i64)).unzip();
    // With no balance below 0, no z scores more than 0 does.
    let mut balances: Vec<i64> = sizes.iter().map(|size| size % 2).collect();
    let total: i64 = sizes.iter().sum();
    let mut floor = total % 2;
    if nullity <= MAX_NULLITY && balances.iter().sum::<i64>() > floor {
        let code = Code { nullity: nullity as u32, signatures, sizes };
        tabu::improve(&code, &mut balances, &mut Budget { steps: TABU_STEPS, control });
        floor = raise_floor(&code, &mut balances, floor, control);
        let (_, z) = code.highest(&balances);
        for (group, balance) in balances.iter_mut().enumerate() {
            *balance *= code.sign(group, z);
        }
    }
    let mut balances = balances.into_iter();
    let pressed = |&(signature, size): &(u64, u64)| match signature {
        0 => size,
        _ => size.saturating_add_signed(-balances.next().unwrap_or(0)) / 2,
    };
    let never_quiet: u64 = groups.iter().filter(|group| group.0 == 0).map(|group| group.1).sum();
    (groups.iter().map(pressed).collect(), never_quiet + (total - floor) as u64 / 2)
}

/// Rules out one highest score after another, from `floor` up, and gives the least that is left.
fn raise_floor(code: &Code, balances: &mut Vec<i64>, mut floor: i64, control: &Control) -> i64 {
    let steps = match code.sizes.len() {
        groups if groups <= FEW_GROUPS && code.nullity <= 8 => BRANCHING_STEPS_FOR_FEW_GROUPS,
        ..=MAX_BRANCHED_GROUPS => BRANCHING_STEPS,
        _ => 0,
    };
    let mut budget = Budget { steps, control };
    while floor < code.highest(balances).0 {
        match balances_within(code, floor, &mut budget) {
            Ok(None) => floor += 2,
            Ok(Some(better)) => *balances = better,
            Err(Stopped) => break,
        }
    }
    floor
}
