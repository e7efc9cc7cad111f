//! Counting off sums of rows over Z/K like an odometer, at about one row addition each.

use std::ops::Range;

use super::ring::Ring;

/// A row that is added 0 to `radix - 1` times.
#[derive(Clone, Debug)]
pub(crate) struct Digit {
    pub(crate) row: Vec<u8>,
    pub(crate) radix: u8,
}

/// How many sums the digits make; exact up to 2^53.
pub(crate) fn size(digits: &[Digit]) -> f64 {
    digits.iter().map(|digit| f64::from(digit.radix)).product()
}

/// Visits `start` plus each of the sums with these numbers. The first digit turns fastest.
#[inline(always)]
pub(crate) fn each_sum(
    ring: Ring,
    start: &[u8],
    digits: &[Digit],
    numbers: Range<u64>,
    mut visit: impl FnMut(&[u8]),
) {
    let (mut sum, mut rest) = (start.to_vec(), numbers.start);
    let mut wheels = Vec::with_capacity(digits.len());
    for digit in digits {
        let wheel = (rest % u64::from(digit.radix)) as u8;
        ring.add_row(&mut sum, &digit.row, wheel);
        wheels.push(wheel);
        rest /= u64::from(digit.radix);
    }
    for _ in numbers {
        visit(&sum);
        for (wheel, digit) in wheels.iter_mut().zip(digits) {
            let carry = *wheel + 1 == digit.radix;
            ring.add_row(&mut sum, &digit.row, if carry { ring.negative(*wheel) } else { 1 });
            *wheel = if carry { 0 } else { *wheel + 1 };
            if !carry {
                break;
            }
        }
    }
}

/// Every sum, for digits that make few.
pub(crate) fn all_sums(ring: Ring, len: usize, digits: &[Digit]) -> Vec<Vec<u8>> {
    let mut sums = Vec::new();
    each_sum(ring, &vec![0; len], digits, 0..size(digits) as u64, |sum| sums.push(sum.to_vec()));
    sums
}
