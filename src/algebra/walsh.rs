//! The Walsh-Hadamard transform of a few terms, a cache-sized block at a time.
//!
//! For terms (signature, weight), the score of an index is the sum of the weights, each negated if its
//! signature and the index share an odd number of bits. A block fixes the index's high bits. The lowest
//! bits are the vector lanes, so a term enters as one row of signs and no butterfly crosses lanes.
//! Scores are not kept: only those that reach a threshold come out. O(dims) per lane-full of indices.

use fearless_simd::{Level, dispatch, prelude::*};

use super::bits;

/// A slab is transformed within the first-level cache.
pub(crate) const SLAB_BITS: u32 = 13;
/// A full block is sixteen slabs, which one last pass joins without storing anything.
pub(crate) const BLOCK_BITS: u32 = SLAB_BITS + 4;
/// Indices, and the end of the last piece, must fit a word.
pub(crate) const MAX_DIMS: u32 = 62;

/// A piece of work has 2^this indices. It depends on `dims` alone, so that shards agree: 64 pieces where it
/// can be, but each of two blocks to pay for setting up, and of no more than about a millisecond.
pub(crate) fn piece_bits(dims: u32) -> u32 {
    dims.saturating_sub(6).clamp(BLOCK_BITS + 1, 23).min(dims)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub(crate) index: u64,
    pub(crate) score: i64,
}

/// Which scores come out of a block.
#[derive(Clone, Copy)]
pub(crate) enum Keep {
    /// All that reach the threshold.
    All,
    /// Of those, at least all that equal the block's greatest.
    Greatest,
}

pub(crate) struct Transform {
    dims: u32,
    slabs_per_block: usize,
    /// Sorted by their bits within a block.
    signatures: Vec<u64>,
    weights: Vec<i64>,
    /// No score, and no step towards one, is larger than this.
    pub(crate) max_score: i64,
}

impl Transform {
    /// `dims` is at most [`MAX_DIMS`], and no signature has higher bits.
    pub(crate) fn new(dims: u32, terms: impl Iterator<Item = (u64, i64)>) -> Self {
        Self::with_blocks(dims, if dims >= BLOCK_BITS { 16 } else { 1 }, terms)
    }

    /// The same with blocks of one slab, for a search that wants only some of them.
    pub(crate) fn in_slabs(dims: u32, terms: impl Iterator<Item = (u64, i64)>) -> Self {
        Self::with_blocks(dims, 1, terms)
    }

    fn with_blocks(dims: u32, slabs_per_block: usize, terms: impl Iterator<Item = (u64, i64)>) -> Self {
        let mut terms: Vec<_> = terms.filter(|term| term.1 != 0).collect();
        terms.sort_unstable_by_key(|term| term.0 % (slabs_per_block << SLAB_BITS) as u64);
        let (signatures, weights): (_, Vec<i64>) = terms.into_iter().unzip();
        let max_score = weights.iter().map(|weight| weight.abs()).sum();
        Self { dims, slabs_per_block, signatures, weights, max_score }
    }

    pub(crate) fn dims(&self) -> u32 {
        self.dims
    }

    /// The standard deviation of the scores.
    pub(crate) fn deviation(&self) -> f64 {
        self.weights.iter().map(|&weight| (weight as f64).powi(2)).sum::<f64>().sqrt()
    }

    /// One index's score, term by term.
    #[cfg(test)]
    pub(crate) fn score(&self, index: u64) -> i64 {
        let mut score = 0;
        for (signature, &weight) in self.signatures.iter().zip(&self.weights) {
            score += if (signature & index).count_ones().is_multiple_of(2) { weight } else { -weight };
        }
        score
    }

    pub(crate) fn pieces(&self) -> u64 {
        1 << (self.dims - piece_bits(self.dims))
    }

    pub(crate) fn piece_of(&self, index: u64) -> u64 {
        index >> piece_bits(self.dims)
    }

    /// Transforms one piece. Each block's hits go to `visit`, which returns the next threshold.
    pub(crate) fn scan(
        &self,
        level: Level,
        piece: u64,
        threshold: i64,
        keep: Keep,
        visit: &mut dyn FnMut(&[Hit]) -> i64,
    ) {
        let size = 1u64 << piece_bits(self.dims);
        let mut blocks = (piece * size..(piece + 1) * size).step_by(self.slabs_per_block << SLAB_BITS);
        self.scan_blocks(level, &mut blocks, threshold, keep, visit);
    }

    /// The same for the blocks that start at these indices.
    pub(crate) fn scan_blocks(
        &self,
        level: Level,
        blocks: &mut dyn Iterator<Item = u64>,
        threshold: i64,
        keep: Keep,
        visit: &mut dyn FnMut(&[Hit]) -> i64,
    ) {
        dispatch!(level, simd => self.scan_with(simd, blocks, threshold, keep, visit));
    }

    #[inline(always)]
    fn scan_with<S: Simd>(
        &self,
        simd: S,
        blocks: &mut dyn Iterator<Item = u64>,
        threshold: i64,
        keep: Keep,
        visit: &mut dyn FnMut(&[Hit]) -> i64,
    ) {
        if self.max_score <= i16::MAX.into() {
            self.scan_in::<S, S::i16s>(simd, blocks, threshold, keep, visit);
        } else if self.max_score <= i32::MAX.into() {
            self.scan_in::<S, S::i32s>(simd, blocks, threshold, keep, visit);
        } else {
            self.scan_in::<S, S::i64s>(simd, blocks, threshold, keep, visit);
        }
    }

    #[inline(always)]
    fn scan_in<S: Simd, V: SimdBase<S, Element: Lane>>(
        &self,
        simd: S,
        blocks: &mut dyn Iterator<Item = u64>,
        mut threshold: i64,
        keep: Keep,
        visit: &mut dyn FnMut(&[Hit]) -> i64,
    ) {
        let lanes = V::LEN;
        let zero = V::splat(simd, Lane::of(0));
        let mut signs = [zero; 64];
        for (pattern, row) in signs.iter_mut().enumerate().take(2 * lanes) {
            for lane in 0..lanes {
                row[lane] = Lane::of(if (pattern & (lane | lanes)).count_ones() % 2 == 0 { 1 } else { -1 });
            }
        }
        let (slabs, rows) = (self.slabs_per_block, (1 << SLAB_BITS) / lanes);
        let (ends, starts) = self.row_ends(lanes);
        let longest = starts.windows(2).map(|slab| slab[1] - slab[0]).max().unwrap_or(0);
        // Running sums of the terms. A row is the difference of two, so nothing is ever cleared.
        let mut sums = vec![zero; (longest + 1).next_power_of_two()];
        // A spare row after each slab keeps the last pass's sixteen loads out of one cache set.
        let (mut slab, mut table) = (vec![zero; rows], vec![zero; slabs * (rows + 1)]);
        let mut hits = Vec::new();
        let weights: Vec<V::Element> = self.weights.iter().map(|&weight| Lane::of(weight)).collect();
        let mut patterns = vec![0u8; weights.len()];
        for base in blocks {
            if threshold > self.max_score {
                return;
            }
            for (pattern, &signature) in patterns.iter_mut().zip(&self.signatures) {
                let negated = (signature & base).count_ones() as usize % 2;
                *pattern = (signature as usize % lanes + negated * lanes) as u8;
            }
            for (at, done) in table.chunks_exact_mut(rows + 1).enumerate() {
                let (terms, mut sum) = (starts[at]..starts[at + 1], zero);
                let terms = patterns[terms.clone()].iter().zip(&weights[terms]);
                for (slot, (&pattern, &weight)) in sums[1..].iter_mut().zip(terms) {
                    sum += signs[usize::from(pattern) % 64] * V::splat(simd, weight);
                    *slot = sum;
                }
                transform_slab(&sums, &ends[at * rows..][..rows], &mut slab[..rows], done);
            }
            hits.clear();
            let least = threshold.max(-self.max_score);
            match slabs {
                16 => finish::<S, V, 16>(simd, &table, base, least, keep, &mut hits),
                _ => finish::<S, V, 1>(simd, &table, base, least, keep, &mut hits),
            }
            // A slab with fewer indices than room repeats them.
            hits.retain(|hit| hit.index >> self.dims == 0);
            threshold = visit(&hits);
        }
    }

    /// Where each row's terms end within its slab, and where each slab's start.
    fn row_ends(&self, lanes: usize) -> (Vec<u32>, Vec<usize>) {
        let rows = (1 << SLAB_BITS) / lanes;
        let (mut ends, mut starts) = (vec![0; self.slabs_per_block * rows], vec![0]);
        let (shift, mask) = (lanes.ilog2(), ends.len() - 1);
        for &signature in &self.signatures {
            ends[(signature >> shift) as usize & mask] += 1;
        }
        for slab in ends.chunks_exact_mut(rows) {
            for row in 1..rows {
                slab[row] += slab[row - 1];
            }
            starts.push(starts[starts.len() - 1] + slab[rows - 1] as usize);
        }
        (ends, starts)
    }
}

/// An integer that is wide enough for the scores.
trait Lane: Copy + Into<i64> {
    fn of(value: i64) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn of(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}
lanes!(i16, i32, i64);

trait Butterfly: Copy + std::ops::Add<Output = Self> + std::ops::Sub<Output = Self> {}
impl<V: Copy + std::ops::Add<Output = V> + std::ops::Sub<Output = V>> Butterfly for V {}

/// Transforms one slab of at least 256 rows from the running sums into `done`, by way of `slab`.
#[inline(always)]
fn transform_slab<V: Butterfly>(sums: &[V], ends: &[u32], slab: &mut [V], done: &mut [V]) {
    // The length is a power of two; cutting to the mask lets the compiler drop the bounds checks.
    let mask = sums.len() - 1;
    let (sums, mut before) = (&sums[..=mask], sums[0]);
    for (group, group_ends) in slab.as_chunks_mut::<16>().0.iter_mut().zip(ends.as_chunks::<16>().0) {
        let mut rows = [before; 16];
        for at in 0..16 {
            let sum = sums[group_ends[at] as usize & mask];
            (rows[at], before) = (sum - before, sum);
        }
        *group = joined(rows);
    }
    let stride = slab.len() / 16;
    match stride / 16 {
        1 => {}
        2 => middle_pass::<V, 2>(slab),
        4 => middle_pass::<V, 4>(slab),
        8 => middle_pass::<V, 8>(slab),
        _ => middle_pass::<V, 16>(slab),
    }
    for first in 0..stride {
        let rows = joined::<V, 16>(strided(slab, first, stride));
        for at in 0..16 {
            done[first + at * stride] = rows[at];
        }
    }
}

/// The levels that narrow vectors need between the first four and the last four.
#[inline(always)]
fn middle_pass<V: Butterfly, const RADIX: usize>(slab: &mut [V]) {
    for group in slab.chunks_exact_mut(16 * RADIX) {
        for first in 0..16 {
            let rows = joined::<V, RADIX>(strided(group, first, 16));
            for at in 0..RADIX {
                group[first + at * 16] = rows[at];
            }
        }
    }
}

#[inline(always)]
fn strided<V: Copy, const RADIX: usize>(table: &[V], first: usize, stride: usize) -> [V; RADIX] {
    let column = &table[first..][..=(RADIX - 1) * stride];
    let mut rows = [column[0]; RADIX];
    for at in 1..RADIX {
        rows[at] = column[at * stride];
    }
    rows
}

/// The transform of a few rows, in registers.
#[inline(always)]
fn joined<V: Butterfly, const RADIX: usize>(mut rows: [V; RADIX]) -> [V; RADIX] {
    for half in [1, 2, 4, 8] {
        for low in 0..RADIX {
            if low & half == 0 && half < RADIX {
                (rows[low], rows[low + half]) = (rows[low] + rows[low + half], rows[low] - rows[low + half]);
            }
        }
    }
    rows
}

/// Joins the slabs and collects the hits.
#[inline(always)]
fn finish<S: Simd, V: SimdBase<S, Element: Lane>, const SLABS: usize>(
    simd: S,
    table: &[V],
    base: u64,
    threshold: i64,
    keep: Keep,
    hits: &mut Vec<Hit>,
) {
    let slab_rows = (1 << SLAB_BITS) / V::LEN;
    let table = &table[..SLABS * (slab_rows + 1)];
    let mut least = V::splat(simd, Lane::of(threshold));
    for row in 0..slab_rows {
        let scores = joined::<V, SLABS>(strided(table, row, slab_rows + 1));
        let mut most = scores[0];
        for &scores in &scores[1..] {
            most = most.max(scores);
        }
        if most.simd_ge(least).any_true() {
            if let Keep::Greatest = keep {
                least = V::splat(simd, most.reduce_max());
            }
            let mut masks = [0; SLABS];
            let mut slabs = 0;
            for slab in 0..SLABS {
                masks[slab] = scores[slab].simd_ge(least).to_bitmask();
                slabs |= u64::from(masks[slab] != 0) << slab;
            }
            let spilled = scores;
            for slab in bits::word_ones(slabs) {
                for lane in bits::word_ones(masks[slab]) {
                    let index = base + ((slab * slab_rows + row) * V::LEN + lane) as u64;
                    hits.push(Hit { index, score: spilled[slab][lane].into() });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::simd;
    use crate::random::Random;

    #[test]
    fn every_back_end_agrees_with_scoring_term_by_term() {
        let mut random = Random::new(5);
        for (dims, scale) in [(0, 1), (3, 1), (5, 900), (9, 1), (13, 1), (15, 1 << 40), (17, 9000), (19, 1)] {
            let terms = (0..12).map(|_| (random.word() % (1 << dims), (random.below(7) as i64 - 3) * scale));
            let transform = Transform::new(dims, terms);
            let threshold = transform.score(random.word() % (1 << dims));
            let scored = (0..1 << dims).map(|index| Hit { index, score: transform.score(index) });
            let expected: Vec<_> = scored.filter(|hit| hit.score >= threshold).collect();
            for (name, level) in simd::levels() {
                let mut found = Vec::new();
                for piece in 0..transform.pieces() {
                    transform.scan(level, piece, threshold, Keep::All, &mut |hits| {
                        found.extend_from_slice(hits);
                        threshold
                    });
                }
                found.sort_by_key(|hit| hit.index);
                assert!(found == expected, "{name}, {dims} bits");
            }
        }
    }

    #[test]
    fn the_largest_score_of_each_lane_width_does_not_overflow() {
        for max_score in [32767, 32768, (1 << 31) - 1, 1 << 31] {
            let mut found = Vec::new();
            Transform::new(6, [(1, 1), (62, max_score - 1)].into_iter()).scan(
                simd::level(),
                0,
                0,
                Keep::Greatest,
                &mut |hits| {
                    found.extend(hits.iter().map(|hit| hit.score));
                    0
                },
            );
            assert_eq!(found.into_iter().max(), Some(max_score));
        }
    }
}
