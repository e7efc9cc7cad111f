//! Single methods against their rivals, within one process.

use std::fs::{self, File};
use std::hint::black_box;
use std::time::Duration;

use fearless_simd::dispatch;
use fliptile::{Pattern, Puzzle, internals};

use crate::boards::{self, Dice};
use crate::stopwatch::{Bench, race, shown};

pub fn run(bench: &Bench) {
    transform_against_gray(bench);
    transform_on_two_threads(bench);
    elimination_against_m4ri(bench);
    by_nullity(bench);
}

/// The usual way to the minimum, made as quick as we can: the board fills `WORDS` words, which stay
/// in vector registers where they fit.
fn gray<const WORDS: usize>(puzzle: &Puzzle) -> u64 {
    #[derive(Clone, Copy)]
    #[repr(align(64))]
    struct Board<const WORDS: usize>([u64; WORDS]);

    let pack = |pattern: &Pattern| {
        let mut board = Board([0; WORDS]);
        pattern
            .iter()
            .enumerate()
            .for_each(|(cell, bit)| board.0[cell / 64] |= u64::from(bit) << (cell % 64));
        board
    };
    let (presses, quiet) = internals::solutions(puzzle).unwrap();
    let (start, quiet): (_, Vec<_>) = (pack(&presses), quiet.iter().map(pack).collect());
    dispatch!(internals::level(), _simd => {
        let (mut presses, mut fewest) = (start, start.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>());
        for step in 1..1u64 << quiet.len() {
            let mut count = 0;
            for (word, other) in presses.0.iter_mut().zip(&quiet[step.trailing_zeros() as usize].0) {
                *word ^= other;
                count += u64::from(word.count_ones());
            }
            fewest = fewest.min(count);
        }
        fewest
    })
}

fn transform(puzzle: &Puzzle, threads: usize) -> u64 {
    internals::fewest_by_transform(puzzle, threads).unwrap()
}

/// Both use the same vector instructions, which `FLIPTILE_SIMD` may lower.
fn transform_against_gray(bench: &Bench) {
    let name = "transform on random 64x64, one thread";
    if bench.wants(name) {
        let puzzle = boards::random(boards::square(64));
        assert_eq!(transform(&puzzle, 1), gray::<64>(&puzzle));
        let [ours, theirs] =
            race([&mut || _ = black_box(transform(&puzzle, 1)), &mut || _ = black_box(gray::<64>(&puzzle))]);
        let ratio = theirs.div_duration_f64(ours);
        println!(
            "| {name} | {} | | {ratio:.0} times as fast as Gray code's {} |",
            shown(ours),
            shown(theirs)
        );
    }
}

fn transform_on_two_threads(bench: &Bench) {
    let name = "transform on random 39x39, two threads";
    if bench.wants(name) {
        let puzzle = boards::random(boards::square(39));
        assert_eq!(transform(&puzzle, 1), transform(&puzzle, 2));
        let [one, two] = race([&mut || _ = black_box(transform(&puzzle, 1)), &mut || {
            _ = black_box(transform(&puzzle, 2))
        }]);
        println!("| {name} | {} | | {:.2} times as fast as one |", shown(two), one.div_duration_f64(two));
    }
}

fn elimination_against_m4ri(bench: &Bench) {
    const SIDE: usize = 4096;
    let name = "dense GF(2) elimination, 4096 square, to reduced form";
    if !bench.wants(name) {
        return;
    }
    let mut dice = Dice::new(1);
    let words: Vec<u64> = (0..SIDE * SIDE / 64).map(|_| dice.word()).collect();
    let rank = internals::rank(SIDE, words.clone()).unwrap();
    fs::write(bench.path("m4ri.c"), include_str!("../peers/m4ri.c")).unwrap();
    fs::write(bench.path("matrix"), words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
        .unwrap();
    let built =
        bench.command("cc", "-O2 m4ri.c -o m4ri -lm4ri -lm").output().is_ok_and(|cc| cc.status.success());
    let peer = built.then(|| {
        let mut m4ri = bench.command(bench.path("m4ri").to_str().unwrap(), &SIDE.to_string());
        let report =
            String::from_utf8(m4ri.stdin(File::open(bench.path("matrix")).unwrap()).output().unwrap().stdout)
                .unwrap();
        let (their_rank, seconds) = report.trim().split_once(' ').unwrap();
        assert_eq!(their_rank.parse(), Ok(rank));
        format!("M4RI takes {}", shown(Duration::from_secs_f64(seconds.parse().unwrap())))
    });
    let [time] = race([&mut || _ = black_box(internals::rank(SIDE, words.clone()))]);
    println!("| {name} | {} | | {} |", shown(time), peer.as_deref().unwrap_or("M4RI is not installed"));
}

/// Gray code on the sizes of benches/compare.py, which reads these rows.
fn by_nullity(bench: &Bench) {
    type Search = fn(&Puzzle) -> u64;
    let searches: [(usize, Search); 6] = [
        (5, gray::<1>),
        (9, gray::<2>),
        (19, gray::<8>),
        (30, gray::<16>),
        (64, gray::<64>),
        (39, gray::<24>),
    ];
    for (side, search) in searches {
        let name = format!("Gray code alone on random {side}x{side}");
        if bench.wants(&name) {
            let puzzle = boards::random(boards::square(side));
            assert_eq!(Some(search(&puzzle)), fliptile::solve(&puzzle).unwrap().count());
            let [time] = race([&mut || _ = black_box(search(&puzzle))]);
            println!("| {name} | {:.6} s | | |", time.as_secs_f64());
        }
    }
}
