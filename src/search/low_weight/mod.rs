//! Strategies for answers of few presses. Their time grows with the answer, and hardly with the nullity.

pub(crate) mod blank_rows;
pub(crate) mod deepening;
pub(crate) mod information_sets;
