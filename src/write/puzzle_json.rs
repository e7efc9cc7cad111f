//! Writes the JSON form that holds any puzzle. docs/formats.md defines it.
//!
//! Shard fingerprints are recomputed from the canonical text, so it is frozen: write a new key only when its value is
//! not the default. Order that matters is kept in lists, since JavaScript sorts keys that are numbers.

use crate::escape::is_unsafe;
use crate::puzzle::{Goal, Pattern, Puzzle, Rule, Shape};
use crate::read::puzzle_json::VERSION;

/// Boards of more cells are written briefly. Part of the canonical text, so it never changes.
const MAX_LISTED_CELLS: usize = 65_536;

impl Puzzle {
    /// The puzzle as one line of JSON, which reads back equal. Equal puzzles give equal text.
    ///
    /// ```
    /// let puzzle: fliptile::Puzzle = "10/_1".parse()?;
    /// assert!(puzzle.to_json().contains(r#""start":[[1,0],[null,1]]"#));
    /// assert_eq!(puzzle.to_json().parse::<fliptile::Puzzle>()?, puzzle);
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        let json = self.canonical_json();
        if !json.contains(is_unsafe) {
            return json;
        }
        // Such characters stand only within names, and each fits one escape.
        let spelt = |mark| if is_unsafe(mark) { format!("\\u{:04x}", u32::from(mark)) } else { mark.into() };
        json.chars().map(spelt).collect()
    }

    /// The text that a fingerprint is taken of. It may hold characters that a terminal would act on.
    pub(crate) fn canonical_json(&self) -> String {
        let shape = self.shape();
        let mut keys = vec![("version", VERSION.to_string()), ("states", shape.states().to_string())];
        let place = |&light: &usize| match shape.as_wiring() {
            Some(wiring) => string(&wiring.lights[light]),
            None => format!("[{}]", shape.light_name(light)),
        };
        if let Some(wiring) = shape.as_wiring() {
            let button = |(name, links): (&String, &Vec<(usize, i32)>)| {
                let steps = joined(links.iter().map(|(light, step)| format!("{}:{step}", place(light))));
                format!(r#"{{"name":{},"steps":{{{steps}}}}}"#, string(name))
            };
            keys.push(("lights", list(wiring.lights.iter().map(|name| string(name)))));
            keys.push(("buttons", list(wiring.buttons.iter().zip(&wiring.links).map(button))));
        }
        if let Some(grid) = shape.as_grid() {
            keys.extend([("rule", format!("\"{}\"", grid.rule)), ("wrap", format!("\"{}\"", grid.wrap))]);
            if grid.rule == Rule::Hex {
                let columns =
                    |row: std::ops::Range<usize>| list(row.map(|cell| grid.position(cell).1.to_string()));
                keys.push(("columns", list(shape.rows().map(columns))));
            }
        }
        let uniform = shape
            .as_grid()
            .filter(|grid| grid.cells() > MAX_LISTED_CELLS && grid.is_plain())
            .and_then(|grid| {
                let (start, first) = (self.start(), self.start().iter().next()?);
                let all_equal = start.as_uniform().is_some() || start.iter().all(|state| state == first);
                all_equal.then(|| {
                    [("size", format!("[{},{}]", grid.rows, grid.cols)), ("start", first.to_string())]
                })
            });
        keys.extend(uniform.map_or_else(|| vec![("start", states(shape, self.start()))], Vec::from));
        keys.push(match self.goal() {
            Goal::State(state) => ("goal", state.to_string()),
            Goal::Same => ("goal", string("same")),
            Goal::Target(target) => ("goal", states(shape, target)),
        });
        keys.extend(shape.as_grid().map(|grid| ("locked", list(grid.locked.iter().map(place)))));
        keys.push(("ignored", list(self.ignored().iter().map(place))));
        format!("{{{}}}", joined(keys.into_iter().map(|(key, value)| format!("\"{key}\":{value}"))))
    }
}

fn states(shape: &Shape, pattern: &Pattern) -> String {
    if shape.as_wiring().is_some() {
        return list(pattern.iter().map(|state| state.to_string()));
    }
    let mut states = pattern.iter();
    list(shape.rows().map(|row| {
        let cells = row.zip(states.by_ref()).map(|(cell, state)| (!shape.is_hole(cell)).then_some(state));
        if pattern.len() > MAX_LISTED_CELLS && shape.states() <= 10 {
            string(
                &cells.map(|state| state.map_or('_', |state| char::from(b'0' + state))).collect::<String>(),
            )
        } else {
            list(cells.map(|state| state.map_or("null".into(), |state| state.to_string())))
        }
    }))
}

fn string(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.reduce(|all, item| all + "," + &item).unwrap_or_default()
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", joined(items))
}
