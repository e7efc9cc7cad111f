//! What the fuzz targets share: options drawn from bytes, and what must hold of any puzzle that is read.

use std::time::Duration;

use fliptile::OutputFormat::{Count, Grid, Json, List, Pbm, Png, Pretty, Svg};
use fliptile::{
    ErrorKind, Goal, InputFormat, Puzzle, ReadOptions, Reading, Result, Rule, Size, SolveOptions, Solver,
    Wrap, WriteOptions, read_presses,
};

/// The most lights, or buttons, of a puzzle that is solved.
const SMALL: usize = 36;

/// Options from the first four bytes, and the rest. A byte from 16 up leaves its options unset, so
/// that plain text is a good seed.
pub fn options(data: &[u8]) -> (ReadOptions, &[u8]) {
    let mut options = ReadOptions::default();
    let Some((&[states, marks, rule, size], rest)) = data.split_first_chunk() else { return (options, data) };
    options.states = pick(states, [2, 3, 4, 6, 10, 11, 255, 0]);
    let named = pick(states.wrapping_sub(8), ["N,E,S,W", "1..4", "-3..3", "integers", "1000"]);
    options.light_states = named.and_then(|states| states.parse().ok());
    (options.both_ways, options.walls, options.lit_only) = (rule == 8, rule == 9, rule == 10);
    options.at_most = (rule == 11).then_some(1);
    options.symbols = pick(marks, ["OX", "10", " #", "a,/", "○●"]).map(String::from);
    options.hole = pick(marks.wrapping_sub(4), ['_', ' ', '.', '0']);
    options.rule = pick(rule, ["hex", "king", "rowcol", "knight"]).and_then(|name| name.parse().ok());
    options.wrap = pick(rule.wrapping_sub(3), [Wrap::Both, Wrap::Horizontal]);
    options.goal = pick(rule.wrapping_sub(5), [Goal::Same, Goal::State(1)]);
    options.locked.extend((rule == 7).then_some((1, 2)));
    options.size = pick(size, [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 3)]).map(|(r, c)| Size::new(r, c));
    options.size = options.size.or((size == 6).then(|| Size::layered(2, 2, 2)));
    options.wrap = options.wrap.or((size == 7).then_some(Wrap::Cube));
    (options, rest)
}

fn pick<T, const N: usize>(byte: u8, choices: [T; N]) -> Option<T> {
    choices.into_iter().nth(byte.into())
}

/// The bytes before the first zero, and those after it if there is one.
pub fn two_files(data: &[u8]) -> (&[u8], Option<&[u8]>) {
    data.iter().position(|&byte| byte == 0).map_or((data, None), |at| (&data[..at], Some(&data[at + 1..])))
}

/// Reads the data as one form, with options.
pub fn read_as(form: InputFormat, data: &[u8]) {
    let (mut options, text) = options(data);
    options.from = Some(form);
    exercise(options.read(text));
}

/// One thread and little time.
pub fn hurried() -> SolveOptions {
    let mut options = SolveOptions::default();
    (options.threads, options.time_limit) = (1, Some(Duration::from_millis(5)));
    options
}

/// The value, if any. An error must not be a bug, nor hold anything that a terminal would obey.
pub fn sound<T>(result: Result<T>) -> Option<T> {
    let check = |error: &fliptile::Error| {
        assert!(
            error.kind() != ErrorKind::Internal && !error.message().contains(char::is_control),
            "{error:?}"
        );
    };
    result.inspect_err(check).ok()
}

/// Whether a puzzle is quick to solve and to write.
pub fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.shape().light_slots().max(puzzle.shape().button_slots()) <= SMALL
}

/// Writes a small puzzle and its answer in every form, and reads back those that can be read.
pub fn exercise(reading: Result<Reading>) {
    let Some(Reading { puzzle, notes, symbols, note_if_impossible, .. }) = sound(reading) else { return };
    // Only the note that shows a screenshot's board has several lines.
    let is_sound = |note: &String| {
        let is_board = note.starts_with("read the picture with");
        !note.contains(|mark: char| mark.is_control() && !(is_board && mark == '\n'))
    };
    assert!(notes.iter().all(is_sound), "{notes:?}");
    assert!(!note_if_impossible.unwrap_or_default().contains(char::is_control));
    if !is_small(&puzzle) {
        return;
    }
    let json = puzzle.to_json();
    assert!(!json.contains(char::is_control), "{json:?}");
    assert_eq!(json.parse().as_ref(), Ok(&puzzle));
    text_reads_back(&puzzle);

    let mut solver = Solver::new(hurried());
    let Some(answer) = sound(solver.solve(&puzzle)) else { return };
    let mut form = WriteOptions::default();
    form.symbols = symbols;
    // Pictures and explanations take most of the time, so only some puzzles get them.
    let is_drawn = json.len().is_multiple_of(8);
    let is_ordered = puzzle.shape().has_walls() || puzzle.shape().is_lit_only();
    for format in
        [Grid, List, Json, Pbm, Count, Pretty].into_iter().chain([Png, Svg].into_iter().filter(|_| is_drawn))
    {
        form.format = Some(format);
        let mut out = Vec::new();
        let written = sound(form.write(&mut out, &puzzle, &answer));
        // A sequence has a reader of its own.
        if written.is_some() && matches!(format, Grid | List | Json | Pbm) && !is_ordered {
            let text = String::from_utf8_lossy(&out);
            assert_eq!(read_presses(&puzzle, &out[..]), Ok(answer.presses().cloned()), "{text}");
        }
    }
    form.format = None;
    if is_drawn {
        sound(solver.explain(&puzzle).and_then(|steps| form.write_explanation(std::io::sink(), &steps)));
    }
}

/// A grid's text holds its cells and holes, and a wiring's holds all of it.
fn text_reads_back(puzzle: &Puzzle) {
    let mut text = Vec::new();
    if sound(WriteOptions::default().write_puzzle(&mut text, puzzle)).is_none() {
        return;
    }
    let (shape, mut options) = (puzzle.shape(), ReadOptions::default());
    if shape.rule().is_some() {
        options.light_states = Some(shape.states_of(0));
        options.wrap = Some(shape.wrap());
    }
    if let (Some(layers), Some(row)) = (shape.layers(), shape.rows().next()) {
        options.size = Some(Size::layered(layers, shape.rows().len() / layers, row.len()));
    }
    options.rule = shape.rule().filter(|&rule| *rule == Rule::Hex).cloned();
    let shown = String::from_utf8_lossy(&text);
    let again = options.read(&text[..]).unwrap_or_else(|error| panic!("{error}\n{shown}")).puzzle;
    assert_eq!(again.start().len(), puzzle.start().len(), "{shown}");
    let mut cared_for = (0..).zip(puzzle.start().values().zip(again.start().values()));
    assert!(cared_for.all(|(light, (a, b))| a == b || again.ignored().contains(&light)), "{shown}");
    assert!(shape.rule().is_none() || again.shape().rows().eq(shape.rows()), "{shown}");
}
