//! Shard files: any bytes as one, and the share of any small puzzle.

#![no_main]

use fliptile::{OutputFormat, Puzzle, Shard, Share, Solver, WriteOptions, merge};
use fliptile_fuzz::{hurried, is_small, sound};

fn written(share: &Share) -> Vec<u8> {
    let mut file = Vec::new();
    share.write(&mut file).unwrap();
    file
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let solved = || {
        let puzzle: Puzzle = str::from_utf8(data).ok()?.parse().ok().filter(is_small)?;
        sound(Solver::new(hurried()).solve_shard(&puzzle, Shard::new(2, 3).unwrap()))
    };
    let Some(share) = sound(Share::read(data)).or_else(solved) else { return };
    let file = written(&share);
    let again = Share::read(&file[..]).unwrap();
    assert_eq!(written(&again), file);
    let merged = merge([share, again]).unwrap();
    let mut form = WriteOptions::default();
    form.format = Some(OutputFormat::Pretty);
    form.write(std::io::sink(), &merged.puzzle, &merged.answer).unwrap();
});
