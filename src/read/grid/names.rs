//! Cells that are the names of states: words, or numbers of any sign and size.

use std::collections::{BTreeSet, HashMap};

use crate::puzzle::States;
use crate::read::source::{fold, quoted};

/// States that are not just numbers from 0 that fit a byte.
pub(super) struct Names {
    pub(super) states: States,
    /// Each name, folded as the text is, with its state. Empty for a range or a counter.
    words: HashMap<String, i64>,
    /// The characters of those names.
    marks: BTreeSet<char>,
    /// Whether some name has several characters, so that cells must stand apart.
    pub(super) are_long: bool,
}

impl Names {
    pub(super) fn new(states: &States) -> Self {
        let folded = states.listed().iter().map(|name| name.chars().filter_map(fold).collect());
        let words: HashMap<String, i64> = folded.zip(0..).collect();
        let marks = words.keys().flat_map(|word| word.chars()).collect();
        let is_long = |state: u32| states.name(state.into()).chars().filter_map(fold).nth(1).is_some();
        let are_long = states.count().is_none_or(|count| (0..count).any(is_long));
        Self { states: states.clone(), words, marks, are_long }
    }

    pub(super) fn are_numbers(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn use_mark(&self, mark: char) -> bool {
        self.marks.contains(&mark)
    }

    pub(super) fn find(&self, cell: &str) -> Option<i64> {
        if !self.are_numbers() {
            return self.words.get(cell).copied();
        }
        // `012` is a packed row, not 12.
        self.states.find(cell).filter(|_| cell == "0" || !cell.starts_with('0'))
    }
}

/// Says that a text names none of the states, and what they are.
pub(crate) fn no_state(text: &str, states: &States) -> String {
    let text = quoted(text);
    match (states.count(), states.listed()) {
        (None, _) => format!("{text} is no whole number up to 10^12 either way"),
        (Some(count), []) => {
            let [first, last] = [0, count - 1].map(|state| states.name(state.into()));
            format!("{text} is no state, as they run from {first} to {last}")
        }
        (_, names) => format!("{text} is not among the states {}", quoted(&names.join(" "))),
    }
}
