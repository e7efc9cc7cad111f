//! Finds the puzzles in a pack of levels. Their pars and presses are left unread.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::puzzle_json::{detect, parse_versioned};
use super::source::Source;
use crate::error::{Error, Result};

#[derive(Deserialize)]
struct Pack<'a> {
    #[serde(borrow)]
    levels: Vec<Level<'a>>,
}

#[derive(Deserialize)]
struct Level<'a> {
    #[serde(borrow)]
    puzzle: &'a RawValue,
}

/// Each level's part of the text, or `None` if this is no pack.
pub(super) fn puzzles(source: Source<'_>) -> Option<Result<Vec<&str>>> {
    (detect(source.text) && source.text.contains("\"levels\"")).then_some(())?;
    parse_versioned(source).ok()?.get("levels")?;
    let pack = serde_json::from_str::<Pack>(source.text).map_err(|error| {
        let line = source.first_line + error.line().saturating_sub(1);
        Error::input("in a pack, \"levels\" must be a list of objects that each have one \"puzzle\"")
            .on_line(line)
    });
    Some(pack.map(|pack| pack.levels.iter().map(|level| level.puzzle.get()).collect()))
}
