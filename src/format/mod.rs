//! Puzzles and answers as text and pictures.

mod escape;
pub(crate) mod judge;
mod puzzle_json;
pub(crate) mod read;
pub(crate) mod shard;
pub(crate) mod write;
