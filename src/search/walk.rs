//! List the solutions over any Z/K, hundreds at a time.
//!
//! The sums of the last few quiet patterns are tabled, one to a vector lane; an odometer counts off
//! the others. Each lane takes the shortest path along the chain, which for a plain chain is just its
//! presses. O(listed sums * chain steps / lanes).

use std::ops::{Add, Mul, Sub};

use super::chain::Chain;
use super::coset::Coset;
use super::{Incumbent, Nanos};
use crate::algebra::simd::vectorized;
use crate::algebra::span;
use crate::control::{Control, Stopped};

const LANES: usize = 64;
/// Entries of the table of sums, so that it stays in the second-level cache.
const TABLE: usize = 1 << 18;
/// With no more sums than this, the table is not worth making.
const FEW: f64 = 256.0;
/// With more columns than this, even the smallest table would take too much memory.
const MOST_COLUMNS: usize = 1 << 18;

pub(super) fn time(chain: &Chain) -> Nanos {
    let (sums, steps) = (span::size(&chain.outer), chain.steps() as f64);
    steps * (0.05 * sums + 2.0 * sums.min(FEW))
}

/// The chain lists fewer than 2^53 sums.
pub(super) fn search(
    coset: &Coset,
    chain: &Chain,
    best: &Incumbent,
    control: &Control,
) -> Result<(), Stopped> {
    let (ring, sums) = (coset.quiet.ring, span::size(&chain.outer));
    if (sums <= FEW || coset.columns() > MOST_COLUMNS) && chain.steps() == coset.columns() + 1 {
        let (sums, per_piece) = (sums as u64, 1 + (1 << 22) / coset.columns() as u64);
        control.each(
            "searching",
            sums.div_ceil(per_piece),
            || (),
            |(), piece| {
                let numbers = piece * per_piece..sums.min((piece + 1) * per_piece);
                if control.shard.owns(piece) {
                    span::each_sum(ring, &coset.start, &chain.outer, numbers, |presses| {
                        coset.offer(presses, best)
                    });
                }
                Ok(())
            },
        )
    } else if (coset.weights.iter().sum::<u64>() + 1) * u64::from(ring.modulus) <= u16::MAX.into() {
        search_in::<u16>(coset, chain, best, control)
    } else {
        search_in::<u32>(coset, chain, best, control)
    }
}

/// An integer that is wide enough for the costs.
trait Lane: Copy + Ord + Sync + Into<u64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn of(value: u64) -> Self;
}

impl Lane for u16 {
    #[inline(always)]
    fn of(value: u64) -> Self {
        value as Self
    }
}

impl Lane for u32 {
    #[inline(always)]
    fn of(value: u64) -> Self {
        value as Self
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; LANES]);

fn search_in<T: Lane>(
    coset: &Coset,
    chain: &Chain,
    best: &Incumbent,
    control: &Control,
) -> Result<(), Stopped> {
    let (ring, digits) = (coset.quiet.ring, &chain.outer);
    let room = (TABLE / coset.columns()).clamp(LANES, 2048).max(ring.modulus.into()) as f64;
    let tabled =
        (0..=digits.len()).take_while(|&tabled| span::size(&digits[..tabled]) <= room).last().unwrap_or(0);
    let (low, high) = (span::all_sums(ring, coset.columns(), &digits[..tabled]), &digits[tabled..]);
    let columns = || chain.blocks.iter().flat_map(|block| &block.columns);
    // Spare lanes repeat earlier ones.
    let sum_in = |tile: usize, lane: usize| &low[(tile * LANES + lane) % low.len()];
    let tile = |tile| {
        columns()
            .map(|&column| Lanes(std::array::from_fn(|lane| T::of(sum_in(tile, lane)[column].into()))))
            .collect()
    };
    let tiles: Vec<Vec<Lanes<T>>> = (0..low.len().div_ceil(LANES)).map(tile).collect();
    let weights: Vec<T> = columns().map(|&column| T::of(coset.weights[column])).collect();

    let (turns, per_piece) = (span::size(high) as u64, 1 + (1 << 19) / (tiles.len() * chain.steps()) as u64);
    control.each("searching", turns.div_ceil(per_piece), Scratch::<T>::new, |scratch, piece| {
        let numbers = piece * per_piece..turns.min((piece + 1) * per_piece);
        let mut outcome = Ok(());
        span::each_sum(
            ring,
            &coset.start,
            high,
            if control.shard.owns(piece) { numbers } else { 0..0 },
            |presses| {
                scratch.offsets.clear();
                for block in &chain.blocks {
                    for shift in &block.shifts {
                        let offset = |(&column, &shift): (&usize, &u8)| {
                            T::of(ring.add_product(presses[column], shift, 1).into())
                        };
                        scratch.offsets.extend(block.columns.iter().zip(shift).map(offset));
                    }
                }
                for (at, tile) in tiles.iter().enumerate() {
                    let costs =
                        vectorized!(scratch.shortest(chain, tile, &weights, T::of(ring.modulus.into())));
                    let least = costs.0.iter().fold(costs.0[0], |least, &cost| least.min(cost));
                    if least.into() > best.cost() || outcome.is_err() {
                        continue;
                    }
                    for lane in (0..LANES.min(low.len() - at * LANES)).filter(|&lane| costs.0[lane] == least)
                    {
                        let mut sum = presses.to_vec();
                        ring.add_row(&mut sum, sum_in(at, lane), 1);
                        best.offer(least.into(), || chain.complete(coset, &sum));
                    }
                    // Settling ties is slow, and a symmetric board has many.
                    outcome = control.poll("searching", (piece * per_piece) as f64 / turns as f64);
                }
            },
        );
        outcome
    })
}

struct Scratch<T> {
    /// For each block, shift and column: what is added to the table's entry.
    offsets: Vec<T>,
    costs: Vec<Lanes<T>>,
    paths: Vec<Lanes<T>>,
    next: Vec<Lanes<T>>,
}

impl<T: Lane> Scratch<T> {
    fn new() -> Self {
        Self { offsets: Vec::new(), costs: Vec::new(), paths: Vec::new(), next: Vec::new() }
    }

    /// Each lane's least cost over all sums of the inner patterns.
    #[inline(always)]
    fn shortest(&mut self, chain: &Chain, tile: &[Lanes<T>], weights: &[T], modulus: T) -> Lanes<T> {
        let (mut column, mut offsets) = (0, &self.offsets[..]);
        self.paths.clear();
        self.paths.push(Lanes([T::of(0); LANES]));
        for block in &chain.blocks {
            let len = block.columns.len();
            self.costs.clear();
            for _ in &block.shifts {
                let mut cost = [T::of(0); LANES];
                for ((entries, &offset), &weight) in
                    tile[column..][..len].iter().zip(offsets).zip(&weights[column..])
                {
                    for (cost, &entry) in cost.iter_mut().zip(&entries.0) {
                        let sum = entry + offset;
                        *cost = *cost + weight * if sum >= modulus { sum - modulus } else { sum };
                    }
                }
                self.costs.push(Lanes(cost));
                offsets = &offsets[len..];
            }
            self.next.clear();
            self.next.resize(block.exits, Lanes([T::of(u64::MAX); LANES]));
            for step in &block.moves {
                let (path, cost, next) =
                    (self.paths[step.from].0, self.costs[step.shift].0, &mut self.next[step.to].0);
                for lane in 0..LANES {
                    next[lane] = next[lane].min(path[lane] + cost[lane]);
                }
            }
            std::mem::swap(&mut self.paths, &mut self.next);
            column += len;
        }
        self.paths[0]
    }
}
