//! Someone's presses for a puzzle, and the verdict on them.

#![no_main]

use fliptile::{Solver, WriteOptions, read_presses};
use fliptile_fuzz::{hurried, is_small, options, sound, two_files};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (options, rest) = options(data);
    let (text, Some(presses)) = two_files(rest) else { return };
    let Some(puzzle) = sound(options.read(text)).map(|reading| reading.puzzle).filter(is_small) else {
        return;
    };
    let Some(presses) = sound(read_presses(&puzzle, presses)) else { return };
    let check = Solver::new(hurried()).check(&puzzle, presses.as_ref());
    sound(check.and_then(|check| WriteOptions::default().write_check(std::io::sink(), &check)));
});
