//! Score every solution at once: the scores are the Walsh-Hadamard transform of the votes.
//!
//! About a tenth of a nanosecond a solution, however many buttons there are.

use super::votes::Votes;
use super::{Incumbent, Nanos, two_to};
use crate::algebra::walsh::{Keep, Transform};
use crate::algebra::{bits, simd};
use crate::control::{Control, Stopped};

pub(super) const MOST_NULLITY: usize = 62;

pub(super) fn time(nullity: usize, votes: usize) -> Nanos {
    let blocks = (two_to(nullity) / 131_072.0).max(1.0);
    5000.0 + 10.0 * votes as f64 + 0.12 * two_to(nullity) + blocks * votes as f64
}

pub(crate) fn search(votes: &Votes, best: &Incumbent, control: &Control) -> Result<(), Stopped> {
    let nullity = votes.nullity();
    let terms =
        votes.weights.iter().enumerate().map(|(vote, &weight)| (votes.signatures.rows.row(vote)[0], weight));
    offer_greatest(&Transform::new(nullity as u32, terms), best, control, |z| bits::unpack(&[z], nullity))
}

/// Offers each block's greatest score. Of ties it takes the index that is least from bit 0 up.
pub(super) fn offer_greatest(
    transform: &Transform,
    best: &Incumbent,
    control: &Control,
    choice: impl Fn(u64) -> Vec<u8> + Sync,
) -> Result<(), Stopped> {
    let to_tie = || transform.reach - 2 * best.cost() as i64;
    control.each(
        "searching",
        transform.pieces(),
        || (),
        |(), piece| {
            if control.shard.owns(piece) {
                transform.scan(simd::level(), piece, to_tie(), Keep::Greatest, &mut |hits| {
                    if let Some(hit) = hits.iter().min_by_key(|hit| (-hit.score, hit.index.reverse_bits())) {
                        best.offer((transform.reach - hit.score) as u64 / 2, || choice(hit.index));
                    }
                    to_tie()
                });
            }
            Ok(())
        },
    )
}
