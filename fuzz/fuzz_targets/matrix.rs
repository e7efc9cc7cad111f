//! Matrices, each way round, with a line of states or without.

#![no_main]

use fliptile::Buttons;
use fliptile_fuzz::{exercise, options, two_files};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut options, rest) = options(data);
    let (matrix, start) = two_files(rest);
    for buttons in [Buttons::Rows, Buttons::Columns] {
        options.matrix = Some((buttons, matrix.into()));
        exercise(start.map_or_else(|| options.uniform(1), |start| options.read(start)));
    }
});
