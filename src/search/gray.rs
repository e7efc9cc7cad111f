//! Gray code: visit every solution, each one quiet pattern away from the last.
//!
//! O(2^nullity * votes / 64), with next to nothing to set up, so it serves the smallest nullities.

use super::code::Code;
use super::{Incumbent, Nanos, two_to};
use crate::algebra::bits;
use crate::algebra::simd::vectorized;
use crate::control::{Control, Stopped};

const PIECE_BITS: usize = 14;

pub(super) fn time(nullity: usize, votes: usize) -> Nanos {
    10.0 * votes as f64 + two_to(nullity) * (4.0 + 0.01 * votes as f64)
}

/// The nullity is below 64.
pub(crate) fn search(code: &Code, best: &Incumbent, control: &Control) -> Result<(), Stopped> {
    let low = code.rows.rows().min(PIECE_BITS);
    control.each(
        "searching",
        1 << (code.rows.rows() - low),
        || (),
        |(), piece| {
            if control.shard.owns(piece) {
                let mut word = code.word.clone();
                bits::word_ones(piece << low).for_each(|row| bits::xor(&mut word, code.rows.row(row)));
                code.offer(&word, best);
                vectorized!(for step in 1..1u64 << low {
                    bits::xor(&mut word, code.rows.row(step.trailing_zeros() as usize));
                    code.offer(&word, best);
                });
            }
            Ok(())
        },
    )
}

/// The answer among `presses` plus any sum of a few quiet patterns, with a bit for each button.
pub(crate) fn search_word(mut presses: u64, quiet: &[u64]) -> u64 {
    let rank = |presses: u64| (presses.count_ones(), presses.reverse_bits());
    let mut best = rank(presses);
    for step in 1..1u64 << quiet.len() {
        presses ^= quiet[step.trailing_zeros() as usize];
        best = best.min(rank(presses));
    }
    best.1.reverse_bits()
}
