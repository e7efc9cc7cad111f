//! The exact solver for Lights Out and every toggle puzzle like it.
//!
//! Lights have K states, and a button adds a step to each light that it reaches, modulo K. *The answer*
//! to a puzzle has the fewest presses in total, and among those the lexicographically least list of
//! counts. It never depends on the method, the threads or the processor.
//!
//! ```
//! use fliptile::{Puzzle, Status, solve};
//!
//! let puzzle: Puzzle = "1001/0110/0110/1001".parse()?;
//! let answer = solve(&puzzle)?;
//! assert_eq!((answer.status(), answer.count()), (Status::Optimal, Some(4)));
//! assert!(puzzle.after(answer.presses().unwrap())?.is_solved());
//! # Ok::<(), fliptile::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | build a puzzle | [`Shape`], [`Puzzle`], [`Goal`] |
//! | read one as people type it | [`ReadOptions`] |
//! | solve | [`solve`], or a [`Solver`] with [`SolveOptions`] |
//! | learn and design | [`Solver::explain`], [`Solver::check`], [`Solver::analyze`], [`Solver::generate`], [`Solver::pack`] |
//! | write text, JSON, pictures or an integer programme | [`WriteOptions`] |
//! | spread a search over machines | [`Solver::solve_shard`], [`merge`] |
//! | answer an online judge, or test a program as it would | [`judge`], [`Problem::check`], [`Problem::stress`] |
//!
//! The library never prints, exits or panics on input. Turn off the default feature `cli` to leave out
//! the binary's dependencies. It includes the feature `screenshots`, which reads PNG, JPEG and WebP.

mod algebra;
mod answer;
mod control;
mod error;
mod escape;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod journal;
mod judge;
mod limits;
mod message;
mod options;
mod puzzle;
mod random;
mod read;
mod reduce;
mod resume;
mod search;
mod shard;
mod solver;
mod study;
mod verify;
mod write;

pub use algebra::count::Count;
pub use answer::{Answer, Evidence, Status};
pub use error::{Error, ErrorKind, Result};
pub use judge::{Counterexample, Judgement, Problem, StressOptions, judge};
pub use message::{Action, Message, Remedy, Setting, Spelling};
pub use options::{Cancel, Method, Progress, Shard, SolveOptions};
pub use puzzle::{Goal, Pattern, Puzzle, Rule, Shape, States, Stencil, Wrap};
pub use read::screenshot::{Cells, Placement, Screenshot};
pub use read::{Buttons, Color, Crop, InputFormat, ReadOptions, Reading, Size, read_presses, read_sequence};
pub use shard::{Merged, Share, merge};
pub use solver::{Answers, Solver, solve};
pub use study::analyze::Analysis;
pub use study::chase_table::{ChaseEntry, ChaseTable};
pub use study::check::{Check, Verdict};
pub use study::explain::{Explanation, Step};
pub use study::generate::GenerateOptions;
pub use study::pack::Pack;
pub use write::figure::{Figure, FigureKind};
pub use write::{OutputFormat, WriteOptions};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;
