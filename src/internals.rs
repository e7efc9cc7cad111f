//! Single methods on their own, for the benchmark. Nothing here is part of the stable API.

use crate::algebra::bits::BitMatrix;
use crate::algebra::echelon::{self, Clear};
use crate::control::Runtime;
use crate::error::{Error, Result};
use crate::options::SolveOptions;
use crate::puzzle::chase::Need;
use crate::puzzle::{Pattern, Puzzle};
use crate::reduce::plain::Plain;
use crate::reduce::tile::Tile;
use crate::search::transform;
use crate::search::votes::Signatures;

fn runtime(threads: usize) -> Runtime {
    Runtime::new(SolveOptions { threads, time_limit: None, ..SolveOptions::default() })
}

/// One solution of a solvable plain square, and the patterns that span its quiet ones.
pub fn solutions(puzzle: &Puzzle) -> Result<(Pattern, Vec<Pattern>)> {
    let (runtime, (plain, presses, _)) = (runtime(1), reduce(puzzle)?);
    Ok((presses, plain.quiet_patterns(&runtime.start())?.collect()))
}

/// The fewest presses for a solvable plain square of nullity 1 to 62, by the transform alone.
pub fn fewest_by_transform(puzzle: &Puzzle, threads: usize) -> Result<u64> {
    let (runtime, (plain, presses, first)) = (runtime(threads), reduce(puzzle)?);
    let control = runtime.start();
    let tile = Tile::new(&plain, &control)?.ok_or_else(|| Error::limit("too many quiet patterns"))?;
    let signatures = Signatures::new(&tile.signatures, |cell| tile.position(cell));
    let (balance, count) = tile.fold(&presses, &control)?;
    let votes = signatures.votes(balance.into_iter(), &first);
    let best = votes.incumbent();
    transform::search(&votes, &best, &control)?;
    Ok(count - votes.cost(&first) + best.cost())
}

fn reduce(puzzle: &Puzzle) -> Result<(Plain, Pattern, Vec<u64>)> {
    let (runtime, side) = (runtime(1), puzzle.shape().rows().len());
    let (plain, need) =
        (Plain::new(side, side, &runtime.start())?, Need::new(puzzle.start(), &puzzle.target(), side));
    let first = plain.first_row(&need, &runtime.start())?.or(Err(Error::input("the board is impossible")))?;
    Ok((plain, Pattern::chased(need, first.clone()), first))
}

/// The rank of a square matrix over GF(2), whose side is a multiple of 512, from its reduced echelon form.
pub fn rank(side: usize, words: Vec<u64>) -> Result<usize> {
    let mut matrix = BitMatrix::from_words(side, side, words);
    Ok(echelon::eliminate(&mut matrix, side / 64, Clear::AboveAndBelow, &runtime(1).start())?.len())
}

/// The vector instructions that the solver uses.
pub fn level() -> fearless_simd::Level {
    crate::algebra::simd::level()
}
