//! Measures every speed figure in docs/performance.md and prints them as Markdown rows.
//!
//! `cargo bench --features internals [-- WORD ...]` runs the rows whose names hold one of the words.
//! Answers are checked before they are timed, and a wrong one fails the run.

mod boards;
mod commands;
mod kernels;
mod stopwatch;

fn main() {
    let bench =
        stopwatch::Bench::new(std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect());
    println!("| work | time | peak memory | result |\n|---|---|---|---|");
    kernels::run(&bench);
    commands::run(&bench);
}
