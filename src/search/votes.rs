//! Two-state solutions as votes.
//!
//! A solution is named by z, the presses of the pivot buttons in reading order, so z sorts as the
//! presses do. Any other button is flipped by the pivots in its signature. Buttons of one signature
//! merge into one vote, weighing those unpressed at z = 0 less those pressed. A vote is lost when
//! the larger side is pressed; z's cost is the weight lost, which differs from its presses by a constant.

use std::collections::HashMap;

use super::Incumbent;
use crate::algebra::bits::{self, BitMatrix};

/// What the votes of all boards of one shape share.
pub(crate) struct Signatures {
    /// Distinct, and none 0. Bit i is the i-th pivot.
    pub(super) rows: BitMatrix,
    /// Twice the row's parity plus the column's, for the first site with each signature.
    pub(super) classes: Vec<u8>,
    vote_of: Vec<Option<u32>>,
}

impl Signatures {
    /// `sites` has the signature of each button, or of each group of buttons known to share one.
    pub(crate) fn new(sites: &BitMatrix, position: impl Fn(usize) -> (usize, usize)) -> Self {
        let (mut words, mut classes, mut seen) =
            (Vec::new(), Vec::new(), HashMap::with_capacity(sites.rows()));
        let mut vote = |site| {
            let signature = Some(sites.row(site)).filter(|words| words.iter().any(|&word| word != 0))?;
            Some(*seen.entry(signature).or_insert_with(|| {
                let (row, col) = position(site);
                words.extend_from_slice(signature);
                classes.push((row % 2 * 2 + col % 2) as u8);
                classes.len() as u32 - 1
            }))
        };
        let vote_of = (0..sites.rows()).map(&mut vote).collect();
        Self { rows: BitMatrix::from_words(classes.len(), sites.cols(), words), classes, vote_of }
    }

    /// The votes of a board, from one solution: each site's unpressed buttons less its pressed ones,
    /// and that solution's z.
    pub(crate) fn votes(&self, balance: impl Iterator<Item = i64>, z: &[u64]) -> Votes<'_> {
        let mut weights = vec![0; self.rows.rows()];
        for (vote, balance) in self.vote_of.iter().zip(balance) {
            if let Some(vote) = *vote {
                weights[vote as usize] += balance;
            }
        }
        for (vote, weight) in weights.iter_mut().enumerate() {
            if bits::dot(self.rows.row(vote), z) {
                *weight = -*weight;
            }
        }
        Votes { signatures: self, total: weights.iter().map(|weight| weight.abs()).sum(), weights }
    }
}

pub(crate) struct Votes<'a> {
    pub(super) signatures: &'a Signatures,
    pub(super) weights: Vec<i64>,
    /// The score, which is weight won less weight lost, if nothing were lost.
    pub(super) total: i64,
}

impl Votes<'_> {
    pub(super) fn nullity(&self) -> usize {
        self.signatures.rows.cols()
    }

    pub(crate) fn cost(&self, z: &[u64]) -> u64 {
        let lost =
            |&(vote, &weight): &(usize, &i64)| bits::dot(self.signatures.rows.row(vote), z) == (weight > 0);
        self.weights.iter().enumerate().filter(lost).map(|(_, weight)| weight.unsigned_abs()).sum()
    }

    /// Starts a search at z = 0.
    pub(crate) fn incumbent(&self) -> Incumbent {
        Incumbent::new(self.cost(&[]), vec![0; self.nullity()])
    }

    pub(super) fn score_of(&self, cost: u64) -> i64 {
        self.total - 2 * cost as i64
    }

    /// The least cost of anything that scores at most this.
    pub(super) fn cost_of(&self, score: i64) -> u64 {
        u64::try_from(self.total - score).map_or(0, |twice| twice.div_ceil(2))
    }
}
