//! A kernel in the canonical form from which searches start.

use super::bits::{self, BitMatrix};
use super::howell::Howell;

/// A basis in reduced echelon form, with the columns taken from the left.
pub(crate) enum Kernel {
    /// Over GF(2): for each column, the basis vectors that are 1 there; and each vector's first column.
    Binary { signatures: BitMatrix, pivots: Vec<usize> },
    /// Over any other Z/K.
    Modular(Howell),
}

/// The kernel of one part of a system that shares nothing with the rest.
pub(crate) struct Part {
    /// What the kernel's columns stand for, rising.
    pub(crate) buttons: Vec<usize>,
    /// `None` if it is too large to hold.
    pub(crate) kernel: Option<Kernel>,
}

impl Kernel {
    /// The basis vectors, a byte for each of their first `columns` values.
    pub(crate) fn vectors(&self, columns: usize) -> impl ExactSizeIterator<Item = Vec<u8>> {
        let len = match self {
            Self::Binary { pivots, .. } => pivots.len(),
            Self::Modular(form) => form.rows.len(),
        };
        (0..len).map(move |vector| match self {
            Self::Binary { signatures, .. } => {
                (0..columns).map(|column| u8::from(bits::get(signatures.row(column), vector))).collect()
            }
            Self::Modular(form) => form.rows[vector].values.clone(),
        })
    }
}
