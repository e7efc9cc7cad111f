//! The head of a class: every index that scores at least a floor, sorted, and filters made from them.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::frame::{Class, sum_of};
use crate::algebra::simd;
use crate::algebra::walsh::{Hit, Keep};
use crate::control::{Control, Stopped};

/// Bits of another class's index that a probe holds.
const PROBE_BITS: u32 = 24;
/// Two coarse filters of this many index bits fit the second-level cache.
const COARSE_BITS: u32 = 18;

/// A floor that about `size` of the class's scores reach, if they are normally distributed.
pub(super) fn floor_for(class: &Class, size: usize) -> i64 {
    let share = size as f64 / 2f64.powi(class.transform.dims() as i32);
    if share >= 0.5 {
        return -class.transform.max_score;
    }
    // Hastings' approximation to the normal quantile.
    let t = (-2.0 * share.ln()).sqrt();
    let deviations = t - (2.30753 + 0.27061 * t) / (1.0 + 0.99229 * t + 0.04481 * t * t);
    (deviations * class.transform.deviation()) as i64
}

/// Every hit that reaches `floor`, which is raised if more than `most` do.
pub(super) fn collect(
    class: &Class,
    floor: &AtomicI64,
    most: usize,
    control: &Control,
) -> Result<Vec<Hit>, Stopped> {
    let all = Mutex::new(Vec::new());
    control.for_each_piece(class.transform.pieces(), |piece| {
        class.transform.scan(simd::level(), piece, floor.load(Relaxed), Keep::All, &mut |hits| {
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            all.extend_from_slice(hits);
            if all.len() > most {
                let cut = all.select_nth_unstable_by_key(most / 2, |hit: &Hit| -hit.score).1.score;
                floor.fetch_max(cut + 1, Relaxed);
                all.retain(|hit| hit.score > cut);
            }
            floor.load(Relaxed)
        });
        Ok(())
    })?;
    Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Rounds scores up to a byte. Level 0 is everything below the floor.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) floor: i64,
    shift: u32,
}

impl Scale {
    pub(super) fn new(floor: i64, top: i64) -> Self {
        Self { floor, shift: (0..63).find(|shift| (top - floor) >> shift < 255).unwrap_or(63) }
    }

    /// The least sum of levels with which `terms` scores can add up to `score`.
    #[inline(always)]
    pub(super) fn levels(self, terms: i64, score: i64) -> i64 {
        -((terms * (self.floor - 1) - score) >> self.shift)
    }

    #[inline(always)]
    fn level(self, score: i64) -> usize {
        self.levels(1, score).clamp(1, 256) as usize
    }
}

/// The low bits of the other two classes' indices, and a level: 24, 24 and 16 bits. It is linear in
/// z, so a pair's probe is the XOR of its halves'.
pub(super) type Probe = u64;

/// Turns a class's index into a probe, a byte at a time.
pub(super) struct Prober(Vec<[Probe; 256]>);

impl Prober {
    pub(super) fn of(z: u128, others: [&Class; 2]) -> Probe {
        let [first, second] = others.map(|class| class.index(z) % (1 << PROBE_BITS));
        first | second << PROBE_BITS
    }

    fn new(class: &Class, others: [&Class; 2]) -> Self {
        let bits: Vec<Probe> = class.lifts.iter().map(|&z| Self::of(z, others)).collect();
        Self(bits.chunks(8).map(|bits| std::array::from_fn(|byte| sum_of(bits, byte as u128))).collect())
    }

    #[inline(always)]
    pub(super) fn probe(&self, index: u64) -> Probe {
        self.0
            .iter()
            .zip(index.to_le_bytes())
            .fold(0, |probe, (table, byte)| probe ^ table[usize::from(byte)])
    }
}

/// For each value of an index's low bits, the highest level of any index with them.
pub(super) struct Filter(Vec<u8>);

impl Filter {
    fn new(hits: &[Hit], bits: u32, scale: Scale) -> Self {
        let mut levels = vec![0; 1 << bits];
        for hit in hits {
            let level = &mut levels[hit.index as usize % (1 << bits)];
            *level = (scale.level(hit.score) as u8).max(*level);
        }
        Self(levels)
    }

    /// The most that the levels of the probe's own entry and of the other two classes add up to.
    #[inline(always)]
    pub(super) fn bound([first, second]: [&Self; 2]) -> impl Fn(Probe) -> u32 {
        // Lengths are powers of two; cutting to the mask lets the compiler drop the bounds checks.
        let masks = [first.0.len() - 1, second.0.len() - 1];
        let (first, second) = (&first.0[..=masks[0]], &second.0[..=masks[1]]);
        move |probe| {
            let others = u32::from(first[probe as usize & masks[0]])
                + u32::from(second[(probe >> PROBE_BITS) as usize & masks[1]]);
            others + (probe >> (2 * PROBE_BITS)) as u32
        }
    }
}

pub(super) struct Head {
    /// By shared bits, then by falling level.
    pub(super) hits: Vec<Hit>,
    /// For each hit, without its shared bits, which its partner supplies.
    pub(super) probes: Vec<Probe>,
    /// For each value of the shared bits and each level, where the hits of at least that level end.
    ends: Vec<[u32; 257]>,
    /// No score of the class is higher.
    pub(super) top: i64,
    pub(super) prober: Prober,
    /// One that stays in cache, and one that lets less through.
    pub(super) coarse: Filter,
    pub(super) fine: Filter,
}

impl Head {
    pub(super) fn new(class: &Class, others: [&Class; 2], unsorted: &[Hit], scale: Scale) -> Self {
        let dims = class.transform.dims();
        let place = |hit: &Hit| ((hit.index >> class.own_bits) as usize, scale.level(hit.score));
        let mut ends = vec![[0; 257]; 1 << (dims as usize - class.own_bits)];
        for (shared, level) in unsorted.iter().map(place) {
            ends[shared][level] += 1;
        }
        // A counting sort: each count becomes a start, and moves on to the end as its hits are placed.
        let mut start = 0;
        for count in ends.iter_mut().flat_map(|ends| ends.iter_mut().rev()) {
            start += std::mem::replace(count, start);
        }
        let mut hits = unsorted.to_vec();
        for hit in unsorted {
            let (shared, level) = place(hit);
            hits[ends[shared][level] as usize] = *hit;
            ends[shared][level] += 1;
        }
        let prober = Prober::new(class, others);
        let probe = |hit: &Hit| {
            prober.probe(hit.index % (1 << class.own_bits))
                | (scale.level(hit.score) as u64) << (2 * PROBE_BITS)
        };
        // The coarse filter has about two entries for each hit, and the fine one sixteen.
        let size = (hits.len() + 1).ilog2();
        Self {
            probes: hits.iter().map(probe).collect(),
            top: hits.iter().map(|hit| hit.score).max().unwrap_or(scale.floor - 1),
            coarse: Filter::new(&hits, (size + 1).min(COARSE_BITS).min(dims), scale),
            fine: Filter::new(&hits, (size + 4).min(PROBE_BITS).min(dims), scale),
            hits,
            ends,
            prober,
        }
    }

    /// How many values the shared bits have.
    pub(super) fn buckets(&self) -> usize {
        self.ends.len()
    }

    /// Where the hits with these shared bits end, if all that reach `score` are to be taken.
    #[inline(always)]
    pub(super) fn end(&self, shared: usize, score: i64, scale: Scale) -> usize {
        // Levels round up, but a score above the top must take nothing: rounds skip the hits that ask for it.
        self.ends[shared][if score > self.top { 256 } else { scale.level(score) }] as usize
    }
}
