//! Arithmetic that knows nothing of puzzles: bit rows, GF(2) matrices and polynomials, and Z/K.

pub(crate) mod bits;
pub(crate) mod count;
pub(crate) mod simd;
