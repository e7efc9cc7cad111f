//! Every form of input, through the public API.

mod boards_of_kinds;
mod button_grids;
mod forms;
mod graphs;
mod grids;
mod links;
mod mechanics;
mod names;
mod pictures;
mod round_trips;
mod streams;
mod tables;

use std::io::{self, BufReader, Read};

use fliptile::{
    Buttons, Error, ErrorKind, Goal, Puzzle, ReadOptions, Reading, Rule, Shape, Size, Wrap, read_presses,
};
use proptest::prelude::*;

/// Options from `name=value` items separated by `&`.
fn options(given: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for (name, value) in given.split('&').filter_map(|item| item.split_once('=')) {
        match name {
            "size" => options.size = Some(value.parse().unwrap()),
            "rule" => options.rule = Some(value.parse().unwrap()),
            "wrap" => options.wrap = Some(value.parse().unwrap()),
            "states" => options.states = Some(value.parse().unwrap()),
            "named states" => options.light_states = Some(value.parse().unwrap()),
            "walls" => options.walls = true,
            "start" => options.start = Some(value.into()),
            "costs" => options.costs = Some(value.into()),
            "goal" => options.goal = Some(value.parse().unwrap()),
            "from" => options.from = Some(value.parse().unwrap()),
            "target" => options.target = Some(value.into()),
            "symbols" => options.symbols = Some(value.into()),
            "hole" => options.hole = value.chars().next(),
            "empty" => options.empty = Some(value.into()),
            "typed goal" => options.goal_text = Some(value.into()),
            "locked" => options.locked.push(value.parse().map(|at: Size| (at.rows(), at.cols())).unwrap()),
            _ => options.matrix = Some((name.parse::<Buttons>().unwrap(), value.into())),
        }
    }
    options
}

#[track_caller]
fn read(given: &str, text: impl AsRef<[u8]>) -> Reading {
    let text = text.as_ref();
    let reading = options(given)
        .read(text)
        .unwrap_or_else(|error| panic!("{:?}: {error}", text.escape_ascii().to_string()));
    // Where the input is cut into chunks must not matter.
    assert_eq!(options(given).read(BufReader::with_capacity(1, text)).unwrap().puzzle, reading.puzzle);
    reading
}

/// A board's start as `10/_?`, with states above 9 in brackets.
fn drawn(puzzle: &Puzzle) -> String {
    let start = puzzle.start().to_vec();
    let cell = |cell: usize| match start[cell] {
        _ if puzzle.shape().is_hole(cell) => "_".into(),
        _ if puzzle.ignored().contains(&cell) => "?".into(),
        state @ 0..10 => state.to_string(),
        state => format!("({state})"),
    };
    puzzle.shape().rows().map(|row| row.map(cell).collect()).collect::<Vec<String>>().join("/")
}

#[track_caller]
fn reads_as(cases: &[(&str, &str, &str)]) {
    for (given, text, board) in cases {
        assert_eq!(drawn(&read(given, text).puzzle), *board, "{given} {text:?}");
    }
}

#[track_caller]
fn refuses(cases: &[(&str, &str, &str)]) {
    for (given, text, says) in cases {
        let outcome = options(given).read(text.as_bytes()).map(|reading| drawn(&reading.puzzle));
        assert!(
            outcome.as_ref().is_err_and(|error| error.to_string().contains(says)),
            "{given} {text:?}: {outcome:?}"
        );
    }
}

#[track_caller]
fn notes(given: &str, text: &str, says: &str) {
    let notes = read(given, text).notes;
    assert!(notes.iter().any(|note| note.contains(says)), "{text:?}: {notes:?}");
}

const PLATFORMS: &str =
    "# three dials\nstates 6\nstart b=4 a=1  # c is 0\ngoal a=2 c=?\nup -> a b*2\n7 -> c*-1, a\n";

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

const PIECES: [&str; 44] = [
    "0", "1", "1", "2", "11", " ", " ", "\n", "\n", "\r", "\t", ",", ";", "|", "/", "[", "]", "(", ")", "{",
    "}", "_", "?", ".", "-", "x", "w", "é", "\u{3000}", "\u{feff}", "->", "=", "*", "#", ":", "P1", "P4",
    "start ", "goal ", "\"", "2x2", "a", "+", "on",
];
const SETTINGS: [&str; 10] = [
    "",
    "",
    "states=12",
    "states=3",
    "rule=hex",
    "rule=hex&states=12",
    "hole= ",
    "size=2",
    "symbols= é",
    "rows=10/11",
];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_refused_or_gives_a_puzzle_that_json_holds(
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..12),
        given in prop::sample::select(&SETTINGS[..]),
    ) {
        let (text, given) = (pieces.concat(), options(given));
        let mut as_target = options("size=2");
        as_target.target = Some(text.clone().into());
        let mut as_matrix = options("");
        as_matrix.matrix = Some((Buttons::Columns, text.clone().into()));
        let others = [given.read(text.as_bytes()), as_target.uniform(1), as_matrix.uniform(0)];
        for Reading { puzzle, .. } in given.read_batch(text.as_bytes()).chain(others).flatten() {
            prop_assert_eq!(&puzzle.to_json().parse::<Puzzle>()?, &puzzle);
            if let Ok(Some(presses)) = read_presses(&puzzle, text.as_bytes()) {
                prop_assert_eq!(presses.len(), puzzle.shape().button_slots());
            }
        }
    }
}
