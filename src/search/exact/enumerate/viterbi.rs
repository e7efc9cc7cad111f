//! Shortest paths through a trellis for a tile of sums at once, one to a vector lane.

use std::ops::{Add, Mul, Sub};

use crate::search::space::Coset;
use crate::search::space::trellis::Trellis;

/// Sums in one tile: a whole number of vectors on every processor.
pub(super) const LANES: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes<T>(pub(super) [T; LANES]);

/// An integer that is wide enough for the costs.
pub(super) trait Lane:
    Copy + Ord + Sync + Into<u64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// The cost of breaking a limit. Sums saturate at it.
    const NOT_ALLOWED: Self;
    fn of(value: u64) -> Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const NOT_ALLOWED: Self = Self::MAX;

            #[inline(always)]
            fn of(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )*};
}
lanes!(u16, u32, u64);

/// A column's price, in lanes' integers.
#[derive(Clone, Copy)]
pub(super) struct LanePrice<T> {
    weight: T,
    /// Values above this are reached by turning back.
    half: T,
    max_presses: T,
}

impl<T: Lane> LanePrice<T> {
    pub(super) fn new(coset: &Coset, column: usize) -> Self {
        let modulus = coset.quiet.ring.modulus;
        let turns =
            coset.prices.get(column).map_or((modulus, 0), |price| (price.turns.forwards, price.turns.back));
        let half = if turns.1 > 0 { modulus / 2 } else { modulus };
        Self {
            weight: T::of(coset.weights[column]),
            half: T::of(half.into()),
            max_presses: T::of(turns.0.into()),
        }
    }

    /// `sum` plus the cost of a value. Where `IS_LINEAR`, no column turns back or has a limit.
    #[inline(always)]
    fn added<const IS_LINEAR: bool>(self, sum: T, value: T, modulus: T) -> T {
        if IS_LINEAR {
            return sum + self.weight * value;
        }
        let presses = if value > self.half { modulus - value } else { value };
        sum.plus(if presses > self.max_presses { T::NOT_ALLOWED } else { self.weight * presses })
    }
}

/// It keeps its buffers between tiles.
pub(super) struct Viterbi<T> {
    /// For each section, label and column: what is added to the tile's entry.
    offsets: Vec<T>,
    label_costs: Vec<Lanes<T>>,
    paths: Vec<Lanes<T>>,
    next: Vec<Lanes<T>>,
}

impl<T: Lane> Viterbi<T> {
    pub(super) fn new() -> Self {
        Self { offsets: Vec::new(), label_costs: Vec::new(), paths: Vec::new(), next: Vec::new() }
    }

    pub(super) fn start_from(&mut self, coset: &Coset, trellis: &Trellis, presses: &[u8]) {
        let offset = |(&column, &added): (&usize, &u8)| {
            T::of(coset.quiet.ring.add_product(presses[column], added, 1).into())
        };
        self.offsets.clear();
        for section in &trellis.sections {
            for label in &section.labels {
                self.offsets.extend(section.columns.iter().zip(label).map(offset));
            }
        }
    }

    /// Each lane's least cost over all sums of the inner patterns.
    #[inline(always)]
    pub(super) fn least_costs<const IS_LINEAR: bool>(
        &mut self,
        trellis: &Trellis,
        tile: &[Lanes<T>],
        prices: &[LanePrice<T>],
        modulus: T,
    ) -> Lanes<T> {
        let (mut column, mut offsets) = (0, &self.offsets[..]);
        self.paths.clear();
        self.paths.push(Lanes([T::of(0); LANES]));
        for section in &trellis.sections {
            let len = section.columns.len();
            self.label_costs.clear();
            for _ in &section.labels {
                let mut cost = [T::of(0); LANES];
                for ((entries, &offset), &price) in
                    tile[column..][..len].iter().zip(offsets).zip(&prices[column..])
                {
                    for (cost, &entry) in cost.iter_mut().zip(&entries.0) {
                        let sum = entry + offset;
                        *cost = price.added::<IS_LINEAR>(
                            *cost,
                            if sum >= modulus { sum - modulus } else { sum },
                            modulus,
                        );
                    }
                }
                self.label_costs.push(Lanes(cost));
                offsets = &offsets[len..];
            }
            self.next.clear();
            self.next.resize(section.states, Lanes([T::NOT_ALLOWED; LANES]));
            for edge in &section.edges {
                let (path, cost) = (self.paths[edge.from].0, self.label_costs[edge.label].0);
                let next = &mut self.next[edge.to].0;
                for lane in 0..LANES {
                    next[lane] = next[lane].min(if IS_LINEAR {
                        path[lane] + cost[lane]
                    } else {
                        path[lane].plus(cost[lane])
                    });
                }
            }
            std::mem::swap(&mut self.paths, &mut self.next);
            column += len;
        }
        self.paths[0]
    }
}
