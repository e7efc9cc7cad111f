//! The split search: about 2^(nullity / 2) steps. docs/algorithms.md proves its bound.
//!
//! Sort the votes into four classes by the parity of their row and column. On a plain rectangle each
//! class sees only about half of z, and two classes together fix it. With the classes in two such
//! pairings, whatever scores S has a pairing whose two scores add to at least S / 2. So transform each
//! class, and try only the pairs of indices that reach that sum, highest first.
//!
//! Only the head of each class is held. Every pair worth trying has its higher half in a head; a lower
//! half below the floor is met as a second transform streams past. A pair falls to the shard that
//! owns its lower half.

mod frame;
mod head;
mod scorer;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicI64;

pub(crate) use frame::Split;
use frame::{Class, sum_of};
use head::{Filter, Head, Probe, Prober, Scale};

use crate::algebra::walsh::{Hit, Keep};
use crate::algebra::{bits, simd};
use crate::control::{Control, Stopped};
use crate::options::Shard;
use crate::search::sink::Sink;
use crate::search::space::Votes;
use crate::search::strategy::{Bound, Nanos, PLANNING_THRESHOLD, Strategy};

/// Hits in one head, past which the search gives up: with the rest, about 1.5 GB in all.
const MAX_HITS: usize = 1 << 23;
/// Lower halves in one piece of work.
const HITS_PER_PIECE: usize = 512;
/// Pairs that go through the fine filter together, so that their cache misses overlap.
const PAIRS_PER_BATCH: usize = 256;
/// About a millisecond of the coarse filter.
const PAIRS_PER_POLL: usize = 1 << 20;
/// The time to find the classes' ranks, for each vote.
const PLANNING_NANOS_PER_VOTE: Nanos = 500.0;
/// Wider than any sum of two scores, with room to subtract a third.
const ANY_SUM: Range<i64> = i64::MIN..1 << 40;
/// Parts of the progress bar: for the heads, and then of the rest for the rounds within them.
const HEADS_PROGRESS: f64 = 0.2;
const ROUNDS_PROGRESS: f64 = 0.6;

impl Strategy<Votes> for Split {
    fn plan(votes: &Votes, to_beat: Nanos, _: &Control) -> Result<Option<Self>, Stopped> {
        let planning = PLANNING_THRESHOLD + PLANNING_NANOS_PER_VOTE * votes.weights.len() as f64;
        Ok(if to_beat > planning { Self::new(votes) } else { None })
    }

    fn estimate(&self, _: &Votes) -> Nanos {
        self.time
    }

    fn run(&self, votes: &Votes, sink: &Sink, control: &Control) -> Bound {
        // Sixteen times the square root of a class's indices is most often enough.
        let hits = 1 << (votes.nullity().div_ceil(4) + 4).min(MAX_HITS.ilog2() as usize - 2);
        self.run_from(hits, votes, sink, control)
    }

    fn offers_every_tie(&self) -> bool {
        true
    }

    fn partition(&self, _: &Votes) -> Option<Vec<u64>> {
        Some([1].into_iter().chain(self.frame()).collect())
    }
}

impl Split {
    /// Runs with heads of about so many hits at first.
    fn run_from(&self, mut hits: usize, votes: &Votes, sink: &Sink, control: &Control) -> Bound {
        let (classes, mut bound, mut max_floor) = (self.classes(votes), Bound::NOTHING, i64::MAX);
        loop {
            let floors: i64 = classes.iter().map(|class| head::floor_for(class, hits)).sum();
            let (floor, max_hits) = (floors.div_euclid(4).min(max_floor), (4 * hits).min(MAX_HITS));
            let heads = control.with_progress_range(0.0, HEADS_PROGRESS);
            let Ok(mut pairs) = Pairs::new(&classes, floor, max_hits, votes, sink, &heads) else {
                return bound;
            };
            let is_finished = pairs.run(&control.with_progress_range(HEADS_PROGRESS, 1.0));
            bound = bound.max(Bound::AtLeast(votes.cost_of(pairs.unseen_score(control.shard))));
            match is_finished {
                Ok(true) => return Bound::Proved,
                // The scores were not as high as expected, so both halves of a pair may lie below the floor.
                Ok(false) if max_hits < MAX_HITS => {
                    (hits, max_floor) = (max_hits, pairs.least_sum().div_euclid(2))
                }
                _ => return bound,
            }
        }
    }
}

/// The search through the pairs, for one floor.
struct Pairs<'a> {
    classes: &'a [Class],
    heads: Vec<Head>,
    /// For each pairing, every sum of its missing bits.
    extras: [Vec<(u128, Probe)>; 2],
    scale: Scale,
    votes: &'a Votes,
    sink: &'a Sink,
    /// Every pair within the heads that reaches this sum has been tried.
    reached: i64,
}

/// The two classes of the other pairing.
fn others<T>(items: &[T], class: usize) -> [&T; 2] {
    [&items[(class & 2) ^ 2], &items[(class & 2) ^ 3]]
}

impl<'a> Pairs<'a> {
    fn new(
        classes: &'a [Class],
        floor: i64,
        most: usize,
        votes: &'a Votes,
        sink: &'a Sink,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let (floor, mut hits) = (AtomicI64::new(floor), Vec::new());
        for (at, class) in (0..).zip(classes) {
            hits.push(head::collect(
                class,
                &floor,
                most,
                &control.with_progress_range(f64::from(at) / 4.0, f64::from(at + 1) / 4.0),
            )?);
        }
        let floor = floor.into_inner();
        for hits in &mut hits {
            hits.retain(|hit| hit.score >= floor);
        }
        let scale = Scale::new(floor, hits.iter().flatten().map(|hit| hit.score).max().unwrap_or(floor));
        let heads: [OnceLock<Head>; 4] = Default::default();
        control.with_progress_at(1.0).for_each_piece(4, |class| {
            let class = class as usize;
            heads[class]
                .get_or_init(|| Head::new(&classes[class], others(classes, class), &hits[class], scale));
            Ok(())
        })?;
        let extras = [0, 2].map(|class| {
            let sums =
                (0..1 << classes[class].missing.len()).map(|picks| sum_of(&classes[class].missing, picks));
            sums.map(|z| (z, Prober::of(z, others(classes, class)))).collect()
        });
        let heads: Vec<Head> = heads.into_iter().filter_map(OnceLock::into_inner).collect();
        let reached = (heads[0].top + heads[1].top).max(heads[2].top + heads[3].top) + 1;
        Ok(Self { classes, heads, extras, scale, votes, sink, reached })
    }

    /// The score to tie.
    fn score(&self) -> i64 {
        self.votes.score_of(self.sink.cost())
    }

    /// The least sum that a pair must have to be worth trying: half the score, rounded up.
    fn least_sum(&self) -> i64 {
        (self.score() + 1).div_euclid(2)
    }

    /// No solution of this share that has not been tried scores more.
    fn unseen_score(&self, shard: Shard) -> i64 {
        let pairs = |heads: &[Head]| {
            let (higher, lower) = (heads[0].top.max(heads[1].top), heads[0].top.min(heads[1].top));
            (self.reached - 1).max(higher + self.scale.floor - 1).min(higher + lower)
        };
        let [first, second] = [&self.heads[..2], &self.heads[2..]].map(pairs);
        // A shard answers for a solution's higher pair alone; the lower one may be another's.
        if shard == Shard::WHOLE { first + second } else { 2 * first.max(second) }
    }

    /// Whether the heads were deep enough to finish.
    fn run(&mut self, control: &Control) -> Result<bool, Stopped> {
        // Below this sum, both halves of a pair could be outside the heads.
        let deepest = 2 * self.scale.floor - 1;
        // Each round has about three times the pairs of the last.
        let stride =
            1 + (self.classes.iter().map(|class| class.transform.deviation()).sum::<f64>() / 16.0) as i64;
        while self.reached > self.least_sum().max(deepest) {
            let sum = (self.reached - stride).max(deepest);
            let done = |sum: i64| {
                ROUNDS_PROGRESS * 3f64.powf((self.least_sum() - sum).min(0) as f64 / stride as f64)
            };
            // The best tends to turn up early, and the sooner a shard knows it the less it must try. So
            // every shard makes the first rounds in full, up to about a third of its own share.
            let shard =
                if done(sum) < 0.2 / f64::from(control.shard.of()) { Shard::WHOLE } else { control.shard };
            self.round(sum, &control.with_progress_range(done(self.reached), done(sum)).with_shard(shard))?;
            self.reached = sum.max(self.least_sum());
        }
        if self.least_sum() < deepest {
            return Ok(false);
        }
        let streams = control.with_progress_range(ROUNDS_PROGRESS, 1.0);
        for class in 0..4 {
            self.stream(class, &streams.with_progress_range(class as f64 / 4.0, (class + 1) as f64 / 4.0))?;
        }
        Ok(true)
    }

    /// Tries the pairs within the heads from `reached` down to `sum`.
    fn round(&self, sum: i64, control: &Control) -> Result<(), Stopped> {
        let mut chunks: Vec<(usize, Range<usize>)> = Vec::new();
        for (class, head) in self.heads.iter().enumerate() {
            for shared in 0..head.buckets() {
                let end = head.end(shared, sum.max(self.least_sum()) - self.heads[class ^ 1].top, self.scale);
                let starts = (head.end(shared, i64::MAX, self.scale)..end).step_by(HITS_PER_PIECE);
                chunks.extend(starts.map(|start| (class, start..end.min(start + HITS_PER_PIECE))));
            }
        }
        control.for_each_piece(chunks.len() as u64, |chunk| {
            let (class, hits) = chunks[chunk as usize].clone();
            let owned = |hit: &&Hit| control.shard.owns(self.classes[class].transform.piece_of(hit.index));
            self.meet(
                class,
                self.heads[class].hits[hits].iter().filter(owned),
                sum..self.reached,
                &control.with_progress_at(chunk as f64 / chunks.len() as f64),
            )
        })
    }

    /// Tries the pairs whose lower half is of this class and below the floor.
    fn stream(&self, class: usize, control: &Control) -> Result<(), Stopped> {
        let (transform, least) =
            (&self.classes[class].transform, || self.least_sum() - self.heads[class ^ 1].top);
        control.for_each_piece(transform.pieces(), |piece| {
            let (mut outcome, control) =
                (Ok(()), control.with_progress_at(piece as f64 / transform.pieces() as f64));
            if control.shard.owns(piece) && least() < self.scale.floor {
                transform.scan(simd::level(), piece, least(), Keep::All, &mut |hits| {
                    let lower = hits.iter().filter(|hit| hit.score < self.scale.floor);
                    outcome = outcome.and_then(|()| self.meet(class, lower, ANY_SUM, &control));
                    least()
                });
            }
            outcome
        })
    }

    /// Pairs each hit with the partners that score no less than it and bring the sum into this range.
    fn meet<'h>(
        &self,
        class: usize,
        hits: impl Iterator<Item = &'h Hit>,
        sums: Range<i64>,
        control: &Control,
    ) -> Result<(), Stopped> {
        let (partners, own_bits) = (&self.heads[class ^ 1], self.classes[class].own_bits);
        let coarse = Filter::bound(others(&self.heads, class).map(|head| &head.coarse));
        let (mut passed, mut unpolled) = (Vec::new(), 0);
        for hit in hits {
            // Of two equal halves, the even class's counts as the lower.
            let partner_for = |sum: i64| (sum - hit.score).max(hit.score + (class & 1) as i64);
            let end = |sum| partners.end((hit.index >> own_bits) as usize, partner_for(sum), self.scale);
            let (first, last) = (end(sums.end), end(sums.start.max(self.least_sum())));
            if first >= last {
                continue;
            }
            let levels = self.scale.levels(3, self.score() - hit.score).clamp(0, 1 << 20) as u32;
            let own = self.heads[class].prober.probe(hit.index);
            for (extra, extra_probe) in &self.extras[class / 2] {
                unpolled += last - first;
                if unpolled > PAIRS_PER_POLL {
                    unpolled = 0;
                    control.poll("searching", 0.0)?;
                }
                for (probes, start) in partners.probes[first..last].chunks(64).zip((first..).step_by(64)) {
                    // With no branch and no store for each pair, the lookups overlap.
                    let probe = |partner: &Probe| own ^ extra_probe ^ partner;
                    let mask = probes
                        .iter()
                        .rfold(0, |mask, partner| 2 * mask + u64::from(coarse(probe(partner)) >= levels));
                    for at in bits::word_ones(mask) {
                        passed.push(Pair {
                            hit,
                            partner: &partners.hits[start + at],
                            extra,
                            probe: probe(&probes[at]),
                            levels,
                        });
                    }
                    if passed.len() >= PAIRS_PER_BATCH {
                        self.try_pairs(class, &mut passed);
                        control.poll("searching", 0.0)?;
                    }
                }
            }
        }
        self.try_pairs(class, &mut passed);
        Ok(())
    }

    /// Empties the queue through the fine filter, and scores what is left.
    #[inline(never)]
    fn try_pairs(&self, class: usize, pairs: &mut Vec<Pair>) {
        let fine = Filter::bound(others(&self.heads, class).map(|head| &head.fine));
        let bounds: Vec<u32> = pairs.iter().map(|pair| fine(pair.probe)).collect();
        let (own, other, [third, fourth]) =
            (&self.classes[class], &self.classes[class ^ 1], others(self.classes, class));
        let mut scratch = Vec::new();
        for (Pair { hit, partner, extra, .. }, _) in
            pairs.drain(..).zip(bounds).filter(|(pair, bound)| *bound >= pair.levels)
        {
            let z = extra
                ^ sum_of(&own.lifts, hit.index.into())
                ^ sum_of(&other.lifts[..other.own_bits], partner.index.into());
            let score = hit.score + partner.score + third.score(z, &mut scratch);
            if score + others(&self.heads, class)[1].top >= self.score() {
                let score = score + fourth.score(z, &mut scratch);
                self.sink.offer(self.votes.cost_of(score), || {
                    bits::unpack(&[z as u64, (z >> 64) as u64], self.votes.nullity())
                });
            }
        }
    }
}

/// A pair that has passed the coarse filter.
struct Pair<'a> {
    hit: &'a Hit,
    partner: &'a Hit,
    extra: &'a u128,
    probe: Probe,
    /// What the levels must add up to.
    levels: u32,
}
