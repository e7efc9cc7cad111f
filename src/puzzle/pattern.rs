//! One number for each light or button, stored as compactly as its source allows.

use std::{borrow::Cow, fmt, sync::Arc};

use super::chase::{Chase, RequiredChange};
use crate::algebra::bits::{self, BitMatrix};

/// A number for each light or each button of a [`Shape`](crate::Shape): states, presses or weights.
/// Holes hold 0.
///
/// A giant pattern is worked out as it is read, so there is no indexing: use [`iter`](Self::iter) or
/// [`values`](Self::values).
///
/// ```
/// let pattern = fliptile::Pattern::from(vec![0, 1, 1]);
/// assert_eq!(pattern.iter().sum::<u8>(), 2);
/// ```
#[derive(Clone)]
pub struct Pattern(Store);

#[derive(Clone)]
enum Store {
    Uniform {
        len: usize,
        value: u8,
    },
    Bytes(Vec<u8>),
    /// Some number does not fit a byte.
    Wide(Vec<i64>),
    Packed(Arc<BitMatrix>),
    Chased(Arc<(RequiredChange, Vec<u64>)>),
}

impl Pattern {
    /// Numbers of any sign and size: turns back, counters, or the states of large lights.
    pub fn from_values(values: Vec<i64>) -> Self {
        let bytes = values.iter().map(|&value| u8::try_from(value).ok()).collect::<Option<_>>();
        Self(bytes.map_or(Store::Wide(values), Store::Bytes))
    }

    pub(crate) fn uniform(len: usize, value: u8) -> Self {
        Self(Store::Uniform { len, value })
    }

    /// A rectangle of bits. Its width must be that of the shape that it goes with.
    pub(crate) fn packed(bits: BitMatrix) -> Self {
        Self(Store::Packed(Arc::new(bits)))
    }

    /// The presses that chasing gives from this first row.
    pub(crate) fn chased(change: RequiredChange, first: Vec<u64>) -> Self {
        Self(Store::Chased(Arc::new((change, first))))
    }

    /// How many numbers there are.
    pub fn len(&self) -> usize {
        match &self.0 {
            Store::Uniform { len, .. } => *len,
            Store::Bytes(bytes) => bytes.len(),
            Store::Wide(values) => values.len(),
            Store::Packed(bits) => bits.rows() * bits.cols(),
            Store::Chased(chased) => chased.0.rows * chased.0.cols,
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The numbers in order, in memory proportional to one row.
    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        let wide = if let Store::Wide(values) = &self.0 { &values[..] } else { &[] };
        self.iter().enumerate().map(|(at, byte)| wide.get(at).copied().unwrap_or(byte.into()))
    }

    /// Whether every number is from 0 to 255, as in a classic puzzle it always is.
    pub fn fits_bytes(&self) -> bool {
        !matches!(self.0, Store::Wide(_))
    }

    /// The same as bytes. Unless they [fit](Self::fits_bytes), these are their remainders modulo 256.
    pub fn iter(&self) -> impl Iterator<Item = u8> + '_ {
        let mut rows = self.packed_width().map(|cols| (self.packed_rows(cols), cols, cols));
        (0..self.len()).map(move |at| match (&self.0, &mut rows) {
            (_, Some((rows, cols, col))) => {
                if col == cols {
                    rows.next_row();
                    *col = 0;
                }
                *col += 1;
                u8::from(bits::get(rows.row(), *col - 1))
            }
            (Store::Bytes(bytes), None) => bytes[at],
            (Store::Wide(values), None) => values[at] as u8,
            _ => self.as_uniform().unwrap_or(0),
        })
    }

    /// All that [`iter`](Self::iter) gives.
    pub fn to_vec(&self) -> Vec<u8> {
        self.bytes().into_owned()
    }

    pub(crate) fn bytes(&self) -> Cow<'_, [u8]> {
        match &self.0 {
            Store::Bytes(bytes) => Cow::Borrowed(bytes),
            _ => Cow::Owned(self.iter().collect()),
        }
    }

    /// A two-state pattern of 1 to 64 numbers, as the bits of one word.
    pub(crate) fn word(&self) -> u64 {
        match self.as_uniform() {
            Some(value) => u64::from(value) * bits::last_mask(self.len()),
            None => bits::pack_word(&self.bytes()),
        }
    }

    pub(crate) fn as_uniform(&self) -> Option<u8> {
        if let Store::Uniform { value, .. } = self.0 { Some(value) } else { None }
    }

    fn packed_width(&self) -> Option<usize> {
        match &self.0 {
            Store::Packed(bits) => Some(bits.cols()),
            Store::Chased(chased) => Some(chased.0.cols),
            _ => None,
        }
    }

    /// The first place and number that is not from 0 to below `states`.
    pub(crate) fn first_beyond(&self, states: u8) -> Option<(usize, i64)> {
        match &self.0 {
            Store::Wide(_) => {
                self.values().enumerate().find(|(_, value)| !(0..states.into()).contains(value))
            }
            Store::Bytes(bytes) if bytes.iter().fold(0, |most, &byte| byte.max(most)) >= states => {
                self.values().enumerate().find(|&(_, value)| value >= states.into())
            }
            _ => self.as_uniform().filter(|&value| value >= states).map(|value| (0, value.into())),
        }
    }

    /// A two-state pattern as rows of `cols` bits, shared where it is stored that way.
    pub(crate) fn to_packed(&self, cols: usize) -> Arc<BitMatrix> {
        match &self.0 {
            Store::Packed(bits) if bits.cols() == cols => bits.clone(),
            _ => {
                let (mut rows, mut bits) = (self.packed_rows(cols), BitMatrix::new(self.len() / cols, cols));
                for row in 0..bits.rows() {
                    bits.row_mut(row).copy_from_slice(rows.next_row());
                }
                Arc::new(bits)
            }
        }
    }

    /// Reads a two-state pattern as rows of `cols` bits, one at a time.
    pub(crate) fn packed_rows(&self, cols: usize) -> PackedRows<'_> {
        let source = match &self.0 {
            Store::Uniform { value, .. } => Source::Same(bits::pack(&vec![*value; cols])),
            Store::Packed(bits) if bits.cols() == cols => Source::Held(Cow::Borrowed(bits)),
            Store::Chased(chased) if chased.0.cols == cols => {
                Source::Chased(Chase::new(&chased.0, &chased.1))
            }
            _ => Source::Held(Cow::Owned(BitMatrix::from_bytes(cols, &self.bytes()))),
        };
        PackedRows { source, read: 0 }
    }
}

/// A cursor over the packed rows of a pattern. The caller knows how many there are.
pub(crate) struct PackedRows<'a> {
    source: Source<'a>,
    read: usize,
}

enum Source<'a> {
    Same(Vec<u64>),
    Held(Cow<'a, BitMatrix>),
    Chased(Chase<'a>),
}

impl PackedRows<'_> {
    pub(crate) fn next_row(&mut self) -> &[u64] {
        if let (Source::Chased(chase), Some(above)) = (&mut self.source, self.read.checked_sub(1)) {
            chase.clear(above);
        }
        self.read += 1;
        self.row()
    }

    fn row(&self) -> &[u64] {
        match &self.source {
            Source::Same(row) => row,
            Source::Held(bits) => bits.row(self.read - 1),
            Source::Chased(chase) => chase.presses(),
        }
    }
}

impl From<Vec<u8>> for Pattern {
    fn from(values: Vec<u8>) -> Self {
        Self(Store::Bytes(values))
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.values().eq(other.values())
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A giant pattern would take minutes to print.
        const MAX_SHOWN_NUMBERS: usize = 1024;
        let mut list = f.debug_list();
        list.entries(self.values().take(MAX_SHOWN_NUMBERS));
        if self.len() > MAX_SHOWN_NUMBERS { list.finish_non_exhaustive() } else { list.finish() }
    }
}
