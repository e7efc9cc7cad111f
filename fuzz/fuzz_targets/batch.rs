//! Batches, which must read the same however their bytes arrive.

#![no_main]

use std::io::BufReader;

use fliptile_fuzz::{exercise, options};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (options, text) = options(data);
    let whole: Vec<_> = options.read_batch(text).collect();
    let dripped = options.read_batch(BufReader::with_capacity(1, text));
    assert!(dripped.flatten().map(|one| one.puzzle).eq(whole.iter().flatten().map(|one| one.puzzle.clone())));
    whole.into_iter().take(3).for_each(exercise);
});
