//! Picks a certificate with few lights, so that a player can check it by hand.
//!
//! Any sum of checks is a check, and it is a certificate if the need does not weigh 0 under it.
//! Few sums are all tried. Otherwise the echelon form's rows, which are sparse, are improved greedily.

use crate::algebra::howell::Howell;
use crate::algebra::ring::Ring;
use crate::algebra::span;
use crate::control::{Control, Stopped};

/// Bytes of weights to look at.
const EFFORT: usize = 1 << 20;

/// `checks` are weights that no press moves; at least one of them tells the start from the goal.
pub(super) fn shrink(
    ring: Ring,
    checks: Vec<Vec<u8>>,
    need: &[u8],
    control: &Control,
) -> Result<Vec<u8>, Stopped> {
    let digits = Howell::reduced(ring, checks, control)?.digits();
    let mut best = (usize::MAX, u64::MAX, Vec::new());
    let offer = |best: &mut (usize, u64, Vec<u8>), weights: &[u8]| {
        let lights = weights.iter().filter(|&&weight| weight != 0).count();
        if lights <= best.0 && ring.dot(weights, need) != 0 {
            let total = weights.iter().map(|&weight| u64::from(weight)).sum();
            if (lights, total) < (best.0, best.1) {
                *best = (lights, total, weights.to_vec());
            }
        }
    };
    if span::size(&digits) <= (EFFORT / need.len()) as f64 {
        span::each_sum(ring, &vec![0; need.len()], &digits, 0..span::size(&digits) as u64, |sum| {
            offer(&mut best, sum)
        });
        return Ok(best.2);
    }
    digits.iter().for_each(|digit| offer(&mut best, &digit.row));
    for digit in
        digits.chunks(1).cycle().take((EFFORT / need.len() / usize::from(ring.modulus)).min(4 * digits.len()))
    {
        span::each_sum(ring, &best.2.clone(), digit, 1..digit[0].radix.into(), |sum| offer(&mut best, sum));
    }
    Ok(best.2)
}
