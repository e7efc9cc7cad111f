//! Votes as a binary code: a solution is a word with a bit for each vote lost, followed by its z.

use super::votes::Votes;
use super::{Incumbent, Nanos, anytime, info_sets, transform};
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::simd::vectorized;
use crate::algebra::walsh::Transform;
use crate::control::{Control, Stopped};
use crate::random::Random;

/// Bits of z that one step of the descent optimises together.
const DESCENT_BITS: usize = 22;

pub(crate) struct Code {
    /// Adding any of these to a solution gives another.
    pub(super) rows: BitMatrix,
    /// The solution that is 0 at every row's pivot, once arranged.
    pub(super) word: Vec<u64>,
    /// For each column. The padding and z weigh 0.
    weights: Vec<u64>,
    /// Row p holds bit p of every vote's weight.
    planes: BitMatrix,
    classes: Vec<u8>,
}

impl Code {
    pub(crate) fn new(votes: &Votes) -> Self {
        let live: Vec<usize> = (0..votes.weights.len()).filter(|&vote| votes.weights[vote] != 0).collect();
        let (nullity, padded) = (votes.nullity(), live.len().next_multiple_of(64));
        let heaviest = votes.weights.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
        let mut columns = BitMatrix::new(padded + nullity, nullity);
        let mut planes = BitMatrix::new(64 - heaviest.leading_zeros() as usize, padded);
        let (mut word, mut weights) = (vec![0; bits::words_for(padded + nullity)], vec![0; padded + nullity]);
        for (column, &vote) in live.iter().enumerate() {
            columns.row_mut(column).copy_from_slice(votes.signatures.rows.row(vote));
            word[column / 64] |= u64::from(votes.weights[vote] < 0) << (column % 64);
            weights[column] = votes.weights[vote].unsigned_abs();
            bits::word_ones(weights[column]).for_each(|plane| bits::flip(planes.row_mut(plane), column));
        }
        (0..nullity).for_each(|pivot| bits::flip(columns.row_mut(padded + pivot), pivot));
        let classes = live.iter().map(|&vote| votes.signatures.classes[vote]).collect();
        Self { rows: columns.transposed(), word, weights, planes, classes }
    }

    /// The time to add a row and weigh the sum.
    pub(super) fn step_time(&self) -> Nanos {
        4.0 + 0.15 * (self.word.len() * (1 + self.planes.rows())) as f64
    }

    #[inline(always)]
    pub(super) fn offer(&self, word: &[u64], best: &Incumbent) {
        let cost = self.planes.weigh(word);
        best.offer(cost, || bits::unpack(&word[self.planes.stride()..], self.rows.rows()));
    }

    /// Offers `word` plus every `more` of the rows from `first` on.
    fn list_from(
        &self,
        word: &[u64],
        first: usize,
        more: usize,
        best: &Incumbent,
        control: &Control,
    ) -> Result<(), Stopped> {
        let (mut sum, rows) = (word.to_vec(), first..(self.rows.rows() + 1).saturating_sub(more));
        match more {
            0 => self.offer(word, best),
            1 => vectorized!(for row in rows {
                sum.iter_mut()
                    .zip(word.iter().zip(self.rows.row(row)))
                    .for_each(|(sum, (word, row))| *sum = word ^ row);
                self.offer(&sum, best);
            }),
            _ => {
                for row in rows {
                    control.poll("searching", 0.0)?;
                    sum.copy_from_slice(word);
                    bits::xor(&mut sum, self.rows.row(row));
                    self.list_from(&sum, row + 1, more - 1, best, control)?;
                }
            }
        }
        Ok(())
    }
}

impl info_sets::Space for Code {
    fn weights(&self) -> &[u64] {
        &self.weights
    }

    fn most_presses(&self) -> usize {
        1
    }

    fn arrange_time(&self) -> Nanos {
        let (rows, words) = (self.rows.rows() as f64, self.word.len() as f64);
        rows * rows * (3.0 + 0.1 * words) + 64.0 * words
    }

    fn arrange(&mut self, order: &[usize], control: &Control) -> Result<Vec<usize>, Stopped> {
        let (nullity, mut pivots) = (self.rows.rows(), Vec::new());
        for (step, &column) in order.iter().enumerate() {
            let rank = pivots.len();
            if rank == nullity {
                break;
            }
            control.poll_every(64, "searching", step, order.len())?;
            let Some(found) = (rank..nullity).find(|&row| bits::get(self.rows.row(row), column)) else {
                continue;
            };
            vectorized!({
                if found != rank {
                    let (first, second) = self.rows.two_rows(rank, found);
                    first.swap_with_slice(second);
                }
                for row in (0..nullity).filter(|&row| row != rank) {
                    let (row, pivot) = self.rows.two_rows(row, rank);
                    if bits::get(row, column) {
                        bits::xor(row, pivot);
                    }
                }
            });
            if bits::get(&self.word, column) {
                bits::xor(&mut self.word, self.rows.row(rank));
            }
            pivots.push(column);
        }
        Ok(pivots)
    }

    fn list_time(&self, presses: usize) -> Nanos {
        info_sets::choose(self.rows.rows(), presses) * self.step_time()
    }

    fn list(&self, presses: usize, best: &Incumbent, control: &Control) -> Result<(), Stopped> {
        if presses < 2 {
            return self.list_from(&self.word, 0, presses, best, control);
        }
        control.each(
            "searching",
            self.rows.rows() as u64,
            || (),
            |(), first| {
                let mut word = self.word.clone();
                bits::xor(&mut word, self.rows.row(first as usize));
                match control.shard.owns(first) {
                    true => self.list_from(&word, first as usize + 1, presses - 1, best, control),
                    false => Ok(()),
                }
            },
        )
    }
}

impl anytime::Descent for Code {
    fn descent_time(&self) -> Nanos {
        use info_sets::Space;
        let columns = self.weights.len() as f64;
        self.arrange_time()
            + 100.0 * columns
            + transform::time(DESCENT_BITS.min(self.rows.rows()), self.weights.len())
    }

    /// Takes the best of all solutions that differ from the best so far by a few rows. The rows
    /// chosen leave as many votes as possible of one parity class alone, so what was won there is kept.
    fn descend(&mut self, random: &mut Random, best: &Incumbent, control: &Control) -> Result<(), Stopped> {
        use info_sets::Space;
        let (nullity, first_z, class) = (self.rows.rows(), self.planes.cols(), random.below(4) as u8);
        self.arrange(&(first_z..first_z + nullity).collect::<Vec<_>>(), control)?;
        let mut word = self.word.clone();
        bits::ones(&bits::pack(&best.best().choice)).for_each(|row| bits::xor(&mut word, self.rows.row(row)));

        let mut order: Vec<usize> = (0..self.weights.len()).collect();
        random.shuffle(&mut order);
        // The votes of one class span no more than a few of them do.
        let kept = order
            .iter()
            .copied()
            .filter(|&column| self.classes.get(column) == Some(&class))
            .take(2 * nullity);
        self.arrange(&kept.chain(order.iter().copied()).collect::<Vec<_>>(), control)?;

        let moves = nullity.saturating_sub(DESCENT_BITS)..nullity;
        let words = moves.clone().flat_map(|row| self.rows.row(row)).copied().collect();
        let signatures = BitMatrix::from_words(moves.len(), self.weights.len(), words).transposed();
        let signed = |column| {
            if bits::get(&word, column) {
                -(self.weights[column] as i64)
            } else {
                self.weights[column] as i64
            }
        };
        let terms = (0..self.classes.len()).map(|column| (signatures.row(column)[0], signed(column)));
        transform::offer_greatest(&Transform::new(moves.len() as u32, terms), best, control, |index| {
            let mut moved = word.clone();
            bits::word_ones(index).for_each(|bit| bits::xor(&mut moved, self.rows.row(moves.start + bit)));
            bits::unpack(&moved[first_z / 64..], nullity)
        })
    }
}
