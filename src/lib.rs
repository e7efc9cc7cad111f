//! The exact solver for Lights Out and every toggle puzzle like it.

mod algebra;
mod answer;
mod classroom;
mod control;
mod error;
mod format;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod limits;
mod options;
mod puzzle;
mod random;
mod reduce;
mod search;
mod solver;
mod study;
mod verify;

pub use algebra::count::Count;
pub use answer::{Answer, Share, Status};
pub use error::{Error, ErrorKind, Result};
pub use format::judge::{Problem, judge};
pub use format::read::{Buttons, InputFormat, ReadOptions, Reading, Size, read_presses};
pub use format::shard::{Merged, merge};
pub use format::write::lesson::Step;
pub use format::write::{OutputFormat, WriteOptions};
pub use options::{Cancel, Method, Progress, Shard, SolveOptions};
pub use puzzle::{Goal, Pattern, Puzzle, Rule, Shape, Stencil, Wrap};
pub use solver::{Solver, solve};
pub use study::analyze::Analysis;
pub use study::chase_table::{ChaseEntry, ChaseTable};
pub use study::check::{Check, Verdict};
pub use study::explain::{Explanation, Figure, FigureKind};
pub use study::generate::GenerateOptions;
