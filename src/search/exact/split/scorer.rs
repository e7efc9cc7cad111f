//! A class's score at one index, 64 terms at a time.

use crate::algebra::bits::{self, BitMatrix};

/// Each row holds one bit of every term.
pub(super) struct Scorer {
    /// The terms whose weight is negative.
    negative: Vec<u64>,
    /// For each bit of the index, the terms that it negates.
    negated: BitMatrix,
    /// The binary digits of the weights' sizes, lowest first.
    digits: BitMatrix,
    total: i64,
}

impl Scorer {
    /// `terms` are (signature, weight), as for a transform of `dims` bits.
    pub(super) fn new(dims: u32, terms: &[(u64, i64)]) -> Self {
        let sliced = |width: u32, part: fn(&(u64, i64)) -> u64| {
            BitMatrix::from_words(terms.len(), width.max(1) as usize, terms.iter().map(part).collect())
                .transposed()
        };
        let total = terms.iter().map(|term| term.1.abs()).sum();
        let heaviest = terms.iter().map(|term| term.1.unsigned_abs()).max().unwrap_or(0);
        Self {
            negative: sliced(1, |term| u64::from(term.1 < 0)).row(0).to_vec(),
            negated: sliced(dims, |term| term.0),
            digits: sliced(u64::BITS - heaviest.leading_zeros(), |term| term.1.unsigned_abs()),
            total,
        }
    }

    /// `signs` is a buffer.
    #[inline(always)]
    pub(super) fn score(&self, index: u64, signs: &mut Vec<u64>) -> i64 {
        signs.clone_from(&self.negative);
        for bit in bits::word_ones(index) {
            bits::xor(signs, self.negated.row(bit));
        }
        self.total - 2 * self.digits.weigh(signs) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::walsh::Transform;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_scoring_term_by_term() {
        let mut random = Random::new(21);
        for (dims, len, most) in [(0, 0, 1), (0, 1, 0), (5, 63, 1), (32, 64, 4), (48, 65, 1000), (9, 700, 3)]
        {
            let term = |_| (random.word() % (1 << dims), random.below(2 * most + 1) as i64 - most as i64);
            let terms: Vec<_> = (0..len).map(term).collect();
            let (scorer, naive) = (Scorer::new(dims, &terms), Transform::new(dims, terms.into_iter()));
            for index in (0..50).map(|_| random.word() % (1 << dims)) {
                assert_eq!(scorer.score(index, &mut Vec::new()), naive.score(index));
            }
        }
    }
}
