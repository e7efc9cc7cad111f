//! Which characters are cells, and which only stand between them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::names::Names;
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::{Rule, Shape, States, Wrap};
use crate::read::ReadOptions;
use crate::read::source::{fold, number, offset, quoted};

/// Enough of a line to tell prose from a row.
const SAMPLED_MARKS: usize = 4096;

/// What an empty field stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Empty {
    State(i64),
    Hole,
    Ignored,
}

/// The marks in force for one grid.
#[derive(Clone)]
pub(crate) struct Lexer {
    /// How many states there are, or 255 for more.
    pub(crate) states: u8,
    /// Present where cells are names, and not symbols or numbers that fit a byte.
    pub(super) names: Option<Arc<Names>>,
    /// Folded as the text is. Empty unless the user gave them.
    pub(super) symbols: Vec<char>,
    /// Absent when a symbol has taken `_`.
    pub(super) hole: Option<char>,
    /// Whether rows are staggered and differ in length.
    pub(super) hex: bool,
    /// Whether the board is a cube's net.
    pub(crate) is_net: bool,
    /// Whether a literal may nest three deep.
    pub(super) has_layers: bool,
    /// Whether a field holds a step of a matrix, which may have any sign and size.
    pub(crate) has_steps: bool,
    pub(crate) empty: Option<Empty>,
    /// Whether the user can set `empty` for this text: so for a board, but not for costs or presses.
    pub(super) takes_empty: bool,
    separates: [bool; 256],
}

impl Lexer {
    pub(crate) fn new(states: &States, symbols: &[char], hole: Option<char>, hex: bool) -> Self {
        let has_names = states.plain_count().is_none() && symbols.is_empty();
        let mut lexer = Self {
            states: states.count().and_then(|count| count.try_into().ok()).unwrap_or(u8::MAX),
            names: has_names.then(|| Names::new(states).into()),
            symbols: symbols.iter().copied().filter_map(fold).collect(),
            hole: None,
            hex,
            is_net: false,
            has_layers: false,
            has_steps: false,
            empty: None,
            takes_empty: false,
            separates: [false; 256],
        };
        let is_taken = |&hole: &char| {
            lexer.symbols.contains(&hole) || has_names && states.find(&hole.to_string()).is_some()
        };
        lexer.hole = Some(hole.and_then(fold).unwrap_or('_')).filter(|hole| !is_taken(hole));
        for &byte in b" \t\n\r\x0b\x0c,;|\"'`" {
            lexer.separates[usize::from(byte)] = !lexer.claims(byte.into());
        }
        lexer
    }

    /// For a second grid that is drawn as the shape is.
    pub(crate) fn for_shape(shape: &Shape, states: &States, symbols: &[char], hole: Option<char>) -> Self {
        let lexer = Self::new(states, symbols, hole, shape.rule() == Some(&Rule::Hex));
        Self { is_net: shape.wrap() == Wrap::Cube, ..lexer }
    }

    pub(crate) fn with_empty(self, empty: Option<Empty>) -> Self {
        Self { empty, takes_empty: true, ..self }
    }

    /// Digits for states and `_` for holes.
    pub(crate) fn digits(states: u8) -> Self {
        Self::new(&States::from_zero(states), &[], None, false)
    }

    /// Whether an option has made this character a cell.
    pub(crate) fn claims(&self, mark: char) -> bool {
        self.hole == Some(mark)
            || self.symbols.contains(&mark)
            || self.names.as_ref().is_some_and(|names| names.use_mark(mark))
    }

    /// Whether states have names that are not just a range of numbers.
    pub(crate) fn has_words(&self) -> bool {
        self.names.as_ref().is_some_and(|names| !names.are_numbers())
    }

    /// Whether a cell runs on to the next separator, bracket or row end.
    pub(super) fn has_long_names(&self) -> bool {
        self.names.as_ref().is_some_and(|names| names.are_long)
    }

    /// The state of a cell whose own does not matter.
    pub(super) fn off(&self) -> i64 {
        self.names.as_ref().map_or(0, |names| names.states.off())
    }

    /// Whether blanks are cells, so that indentation counts and short rows are padded.
    pub(crate) fn is_drawn(&self) -> bool {
        !self.separates[usize::from(b' ')]
    }

    /// Whether a run of digits is one cell.
    pub(crate) fn has_numbers(&self) -> bool {
        self.states > 10 && self.symbols.is_empty() && self.names.is_none() || self.has_long_names()
    }

    pub(crate) fn separates(&self, mark: char) -> bool {
        mark.is_ascii() && self.separates[mark as usize]
    }

    /// Whether a line has more different letters than a row could or, among words, more that are no states.
    pub(crate) fn is_prose(&self, line: &str) -> bool {
        if self.has_words() && self.has_long_names() {
            let words =
                || self.cells(line).filter(|cell| cell.contains(char::is_alphabetic)).take(SAMPLED_MARKS);
            return 2 * words().filter(|word| self.state(word).is_some()).count() < words().count();
        }
        let letters =
            line.chars().take(SAMPLED_MARKS).filter(|&mark| mark.is_alphabetic() && !self.claims(mark));
        letters.map(|letter| letter.to_ascii_lowercase()).collect::<BTreeSet<_>>().len() > 2
    }

    /// Whether the line holds the user's symbols, and nothing else that a row would not.
    pub(crate) fn is_in_symbols(&self, line: &str) -> bool {
        let marks = || line.chars().take(SAMPLED_MARKS).filter_map(fold);
        !self.symbols.is_empty()
            && marks().all(|mark| self.claims(mark) || self.separates(mark) || "?/[]".contains(mark))
            && marks().any(|mark| self.symbols.contains(&mark))
    }

    /// The text with look-alikes folded, and words like `true` or `1.0` turned to marks in the same column.
    pub(crate) fn clean<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let has = |is_one: fn(u8) -> bool| text.bytes().fold(false, |found, byte| found | is_one(byte));
        let folded: Cow<str> = if has(|byte| !byte.is_ascii() || byte == 0x1a) {
            text.chars().filter_map(fold).collect()
        } else {
            text.into()
        };
        if self.is_numpy(&folded) {
            return folded.replace('.', " ").into();
        }
        // Each of the words has one of these letters, and each decimal an `e` or a point before a zero.
        let may_spell = has(|byte| matches!(byte | 0x20, b'e' | b'f' | b'n')) || folded.contains(".0");
        if !may_spell || !self.symbols.is_empty() || self.has_words() || self.hole != Some('_') {
            return folded;
        }
        let ends_word = |mark| self.separates(mark) || "[](){}".contains(mark);
        let mut clean = String::with_capacity(folded.len());
        for line in folded.split_inclusive(['\n', '\r']) {
            // Alone on its line, `1.0` may be a packed row.
            let has_several_words = self.words(line).nth(1).is_some();
            for piece in line.split_inclusive(ends_word) {
                let word = piece.trim_end_matches(ends_word);
                let known =
                    WORDS.iter().find(|known| known.0.eq_ignore_ascii_case(word)).map(|known| known.1);
                let known = known.filter(|&mark| mark == "_" || self.names.is_none());
                let mark =
                    known.or_else(|| self.whole_part(word).filter(|_| has_several_words)).unwrap_or(word);
                clean.push_str(mark);
                clean.extend(std::iter::repeat_n(' ', word.len() - mark.len()));
                clean.push_str(&piece[word.len()..]);
            }
        }
        clean.into()
    }

    /// Whether the text is an array of floats as NumPy prints it: `[[1. 0.]`, with no digit after a point.
    fn is_numpy(&self, text: &str) -> bool {
        let is_float = |word: &str| {
            word.strip_suffix('.').is_some_and(|whole| number(whole).is_some() || self.state(whole).is_some())
        };
        let mut words =
            self.words(text).flat_map(|word| word.split(['[', ']'])).filter(|word| !word.is_empty());
        let (has_default_marks, call) = (self.symbols.is_empty() && !self.claims('.'), ["array(", ")"]);
        has_default_marks && text.contains("[[") && words.all(|word| is_float(word) || call.contains(&word))
    }

    /// The `1` of `1.0` or `1.000e+00`, as programs write a whole number.
    fn whole_part<'a>(&self, word: &'a str) -> Option<&'a str> {
        let mantissa =
            word.strip_suffix("+00").and_then(|rest| rest.strip_suffix(['e', 'E'])).unwrap_or(word);
        let (whole, zeros) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let digits = whole.strip_prefix('-').unwrap_or(whole);
        let is_cell = number(digits).is_some() && (digits.len() == 1 || self.has_numbers());
        (is_cell && number(zeros) == Some(0)).then_some(whole)
    }

    pub(crate) fn words<'a>(&self, row: &'a str) -> impl Iterator<Item = &'a str> {
        row.split(|mark| self.separates(mark)).filter(|word| !word.is_empty())
    }

    pub(crate) fn cells<'a>(&self, row: &'a str) -> impl Iterator<Item = &'a str> {
        let (bytes, numbers, mut at) = (row.as_bytes(), self.has_numbers(), 0);
        let has_long_names = self.has_long_names();
        let is_in_name = move |byte: &u8| {
            !self.separates[usize::from(*byte)]
                && *byte != b' '
                && (!b"[](){}/".contains(byte) || self.claims((*byte).into()))
        };
        std::iter::from_fn(move || {
            while self.separates[usize::from(*bytes.get(at)?)] {
                at += 1;
            }
            let (start, first) = (at, bytes[at]);
            at += first.leading_ones().max(1) as usize;
            while has_long_names && is_in_name(&first) && bytes.get(at).is_some_and(is_in_name) {
                at += 1;
            }
            while numbers && first.is_ascii_digit() && bytes.get(at).is_some_and(u8::is_ascii_digit) {
                at += 1;
            }
            Some(&row[start..at])
        })
    }

    /// Each cell with what stands before it.
    pub(super) fn gaps<'a>(&self, row: &'a str) -> impl Iterator<Item = (&'a [u8], &'a str)> {
        let mut end = 0;
        self.cells(row).map(move |cell| {
            let start = offset(row, cell);
            (&row.as_bytes()[std::mem::replace(&mut end, start + cell.len())..start], cell)
        })
    }

    /// The state of a cell that is one of the user's symbols or, without those, a name or a number in range.
    pub(super) fn state(&self, cell: &str) -> Option<i64> {
        self.names.as_ref().map_or_else(|| self.small_state(cell).map(i64::from), |names| names.find(cell))
    }

    /// The same where there are no names.
    pub(super) fn small_state(&self, cell: &str) -> Option<u8> {
        let state = if self.symbols.is_empty() {
            // `0010` is a packed row, not 10.
            number(cell).filter(|_| cell.len() <= 2 + usize::from(self.states > 100))?
        } else {
            self.symbols.iter().position(|&symbol| cell.starts_with(symbol))?
        };
        u8::try_from(state).ok().filter(|&state| state < self.states)
    }
}

/// What spreadsheets and programs write for a cell, and its mark.
const WORDS: [(&str, &str); 6] =
    [("true", "1"), ("false", "0"), ("on", "1"), ("off", "0"), ("null", "_"), ("none", "_")];

/// The user's symbols, checked against the other options.
pub(crate) fn symbols_of(options: &ReadOptions, states: Option<&States>) -> Result<Option<Vec<char>>> {
    let Some(text) = &options.symbols else { return Ok(None) };
    let refuse =
        |fault: Message| Err(Error::input(message!(quoted(text), " for ", Setting::Symbols, " ", fault)));
    let symbols: Vec<char> = text.chars().filter(|&mark| fold(mark).is_some()).collect();
    let folded: Vec<char> = text.chars().filter_map(fold).collect();
    let spaced = folded.len() > 2 && folded.iter().skip(1).step_by(2).all(|mark| " ,".contains(*mark));
    if !(2..=255).contains(&symbols.len()) || spaced && states.is_none() {
        return refuse("must be one character for each state with nothing between, like OX".into());
    }
    if symbols.iter().any(|mark| mark.is_control()) {
        return refuse("holds a control character; use marks that can be seen".into());
    }
    if folded.iter().enumerate().any(|(at, mark)| folded[..at].contains(mark)) {
        return refuse("repeats a character; give each state its own".into());
    }
    if options.hole.and_then(fold).is_some_and(|hole| folded.contains(&hole)) {
        return refuse(message!("holds the mark of ", Setting::Hole, "; change one of them"));
    }
    match states.filter(|states| states.count() != Some(symbols.len() as u32)) {
        Some(states) => {
            let named = symbols.len();
            refuse(message!("names {named} states, but ", Setting::States, " is {states}; give one each"))
        }
        None => Ok(Some(symbols)),
    }
}
