//! Linear algebra over GF(2) on vectors that fit one or two words.

use std::ops::BitXor;

use super::bits;

/// A span in echelon form, which remembers the inserted vectors that its rows are sums of.
#[derive(Clone, Default)]
pub(crate) struct Subspace {
    rows: Vec<(u128, u128)>,
    /// The inserted vectors that were not in the span yet.
    pub(crate) basis: Vec<u128>,
}

impl Subspace {
    pub(crate) fn of(vectors: impl IntoIterator<Item = u128>) -> Self {
        let mut span = Self::default();
        for vector in vectors {
            span.insert(vector);
        }
        span
    }

    /// What is left of a vector, and which of the basis were taken from it.
    pub(crate) fn express(&self, vector: u128) -> (u128, u128) {
        self.rows.iter().fold((vector, 0), |(left, taken), &(row, parts)| {
            // A mask, since a branch here could not be predicted.
            let mask = u128::from(left & row & row.wrapping_neg() != 0).wrapping_neg();
            (left ^ row & mask, taken ^ parts & mask)
        })
    }

    pub(crate) fn holds(&self, vector: u128) -> bool {
        self.express(vector).0 == 0
    }

    /// Whether the span has grown.
    pub(crate) fn insert(&mut self, vector: u128) -> bool {
        let (left, taken) = self.express(vector);
        if left != 0 {
            self.rows.push((left, taken | 1 << self.basis.len()));
            self.basis.push(vector);
        }
        left != 0
    }
}

/// The sum of the items that the bits of `picks` choose.
pub(crate) fn sum_of<T: Copy + Default + BitXor<Output = T>>(items: &[T], picks: u128) -> T {
    let words = [picks as u64, (picks >> 64) as u64];
    bits::ones(&words).map_while(|bit| items.get(bit)).fold(T::default(), |sum, &item| sum ^ item)
}

/// Bit i is the inner product of `rows[i]` and the vector.
pub(crate) fn product(rows: &[u128], vector: u128) -> u128 {
    rows.iter().rev().fold(0, |all, row| all << 1 | u128::from((row & vector).count_ones() % 2))
}

/// An affine map between words, which takes a lookup for each byte.
pub(crate) struct AffineMap {
    tables: Vec<[u64; 256]>,
    constant: u64,
}

impl AffineMap {
    /// `columns` has what each bit adds to the constant.
    pub(crate) fn new(columns: &[u64], constant: u64) -> Self {
        let table = |columns: &[u64]| {
            let mut sums = [0; 256];
            for (bit, column) in columns.iter().enumerate() {
                for lower in 0..1 << bit {
                    sums[lower + (1 << bit)] = sums[lower] ^ column;
                }
            }
            sums
        };
        Self { tables: columns.chunks(8).map(table).collect(), constant }
    }

    #[inline(always)]
    pub(crate) fn of(&self, mut word: u64) -> u64 {
        let mut image = self.constant;
        for table in &self.tables {
            image ^= table[word as usize % 256];
            word >>= 8;
        }
        image
    }
}
