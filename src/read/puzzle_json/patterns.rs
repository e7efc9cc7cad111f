//! JSON values that hold something for each light or button, or that pick some of them.

use std::collections::HashMap;

use super::pair;
use crate::error::{Error, Result};
use crate::puzzle::{Pattern, Shape, States};
use crate::read::draft::{cell_at, size_of};
use crate::read::json::{Json, wrong};
use crate::read::source::quoted;

pub(super) struct Names<'a>(&'static str, HashMap<&'a str, usize>);

impl<'a> Names<'a> {
    pub(super) fn new(kind: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        Self(kind, names.zip(0..).collect())
    }

    fn of(shape: &'a Shape, buttons: bool) -> Option<Self> {
        let wiring = shape.as_wiring()?;
        let (kind, names) = if buttons { ("button", &wiring.buttons) } else { ("light", &wiring.lights) };
        Some(Self::new(kind, names.iter().map(String::as_str)))
    }

    pub(super) fn find(&self, name: &str) -> Result<usize> {
        let unknown =
            || Error::input(format!("the wiring has no {} {}; correct the name", self.0, quoted(name)));
        self.1.get(name).copied().ok_or_else(unknown)
    }
}

/// Lights or buttons given by name, as `[ROW, COL]`, or as `[LAYER, ROW, COL]`.
pub(super) fn places(json: &Json, key: &str, shape: &Shape, buttons: bool) -> Result<Vec<usize>> {
    let names = Names::of(shape, buttons);
    let layer_rows = shape.as_grid().and_then(|grid| grid.layer_rows);
    let form = match (&names, layer_rows) {
        (Some(_), _) => "a list of names",
        (None, Some(_)) => "a list of [LAYER, ROW, COL] within the board",
        (None, None) => "a list of [ROW, COL]",
    };
    let bad = || wrong(&format!("{key:?}"), form);
    let in_layer = |item: &Json, rows: usize| {
        let [layer, row, col] = item.list()? else { return None };
        let layer = layer.number().filter(|layer| (1..=shape.rows().len() / rows).contains(layer))?;
        let row = row.number().filter(|row| (1..=rows).contains(row))?;
        Some(((layer - 1) * rows + row, col.number()?))
    };
    let place = |item: &Json| {
        if let Some(names) = &names {
            return names.find(item.text().ok_or_else(bad)?);
        }
        let (row, col) =
            layer_rows.map_or_else(|| pair(item), |rows| in_layer(item, rows)).ok_or_else(bad)?;
        cell_at(shape, row, col)
    };
    json.list().ok_or_else(bad)?.iter().map(place).collect()
}

pub(super) fn row_len(row: &Json) -> usize {
    row.list().map(<[_]>::len).or(row.text().map(str::len)).unwrap_or(0)
}

/// A pattern that is known to have the shape's layout.
pub(super) enum Entries<'a> {
    Rows(Vec<&'a Json>),
    /// `None` for a name that is left out.
    Each(Vec<Option<&'a Json>>),
}

impl<'a> Entries<'a> {
    pub(super) fn of(json: &'a Json, key: &str, shape: &Shape, buttons: bool) -> Result<Self> {
        if let Some(rows) = rows_of(json, shape) {
            return Ok(Self::Rows(rows));
        }
        let Some(names) = Names::of(shape, buttons) else {
            let form = match shape.layers() {
                Some(_) => "a list of the board's layers, each a list of its rows at full length",
                None => "a list of the board's rows, each of its full length",
            };
            return Err(wrong(&format!("{key:?}"), form));
        };
        let len = if buttons { shape.button_slots() } else { shape.light_slots() };
        match json {
            Json::List(items) if items.len() == len => Ok(Self::Each(items.iter().map(Some).collect())),
            Json::Object(pairs) => {
                let mut each = vec![None; len];
                for (name, value) in pairs {
                    if each[names.find(name)?].replace(value).is_some() {
                        let name = quoted(name);
                        return Err(Error::input(format!("{key:?} has the key {name} twice; keep one")));
                    }
                }
                Ok(Self::Each(each))
            }
            _ => {
                Err(wrong(&format!("{key:?}"), &format!("a list of {len} numbers, or a map of them by name")))
            }
        }
    }

    /// Gives each light's or button's number and entry to `take`, in order.
    pub(super) fn visit(self, mut take: impl FnMut(usize, Option<&Json>) -> Result<()>) -> Result<()> {
        let mut next = 0..;
        match self {
            Self::Each(entries) => {
                for (entry, at) in entries.into_iter().zip(next) {
                    take(at, entry)?;
                }
            }
            Self::Rows(rows) => {
                let digits: [Json; 10] = std::array::from_fn(|digit| Json::Number(digit as i64));
                for row in rows {
                    for (mark, at) in row.text().unwrap_or("").bytes().zip(&mut next) {
                        match mark {
                            b'0'..=b'9' => take(at, Some(&digits[usize::from(mark - b'0')]))?,
                            b'_' => take(at, Some(&Json::Null))?,
                            _ => take(at, Some(&Json::Text(char::from(mark).to_string().into())))?,
                        }
                    }
                    for (entry, at) in row.list().unwrap_or(&[]).iter().zip(&mut next) {
                        take(at, Some(entry))?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The rows of all layers, if they are as many and as long as the board's.
fn rows_of<'a>(json: &'a Json, shape: &Shape) -> Option<Vec<&'a Json>> {
    let size = size_of(shape)?;
    let mut rows = Vec::new();
    match shape.as_grid().and_then(|grid| grid.layer_rows) {
        Some(height) => {
            for layer in json.list()? {
                rows.extend(layer.list().filter(|layer| layer.len() == height)?);
            }
        }
        None => rows.extend(json.list()?),
    }
    let wanted = |row| shape.as_grid().map_or(size.cols(), |grid| grid.row(row).len());
    rows.iter().map(|row| row_len(row)).eq((0..shape.rows().len()).map(wanted)).then_some(rows)
}

/// Each light's state, from a pattern or from one state for all, with the places of `null` and of `"?"`.
pub(super) fn states_at(
    json: Option<&Json>,
    key: &str,
    shape: &Shape,
    walls: bool,
) -> Result<(Pattern, Vec<usize>, Vec<usize>)> {
    let (mut holes, mut open) = (Vec::new(), Vec::new());
    let Some(pattern @ (Json::List(_) | Json::Object(_))) = json else {
        return Ok((one_for_all(json, key, shape, walls)?, holes, open));
    };
    // A giant board must not take eight bytes a cell.
    let (mut bytes, mut wide) = (Vec::new(), Vec::new());
    // Nearly every entry is a plain number, which needs no look at its light's states.
    let numbered = shape.common_states().filter(States::is_from_zero).and_then(|states| states.count());
    let plain = 0..i64::from(numbered.unwrap_or(0).min(256));
    Entries::of(pattern, key, shape, false)?.visit(|light, entry| {
        if let Some(Json::Number(state)) = entry
            && plain.contains(state)
        {
            bytes.push(*state as u8);
            return Ok(());
        }
        let states = shape.states_of(light);
        let state = state_of(entry, &states, walls);
        match entry.filter(|_| state.is_none()) {
            None => {}
            Some(Json::Null) if shape.as_grid().is_some() => holes.push(light),
            Some(Json::Text(text)) if &**text == "?" => open.push(light),
            Some(_) => {
                let place = format!("{key:?} at {}", quoted(&shape.light_name(light)));
                return Err(wrong(&place, &format!("{}, \"?\", or null at a hole", a_state(&states))));
            }
        }
        if state.is_none() {
            shape.check_general()?;
        }
        let state = state.unwrap_or_else(|| states.off());
        bytes.push(state as u8);
        if u8::try_from(state).is_err() {
            wide.push((light, state));
        }
        Ok(())
    })?;
    if wide.is_empty() {
        return Ok((bytes.into(), holes, open));
    }
    let mut values: Vec<i64> = bytes.into_iter().map(i64::from).collect();
    for (light, state) in wide {
        values[light] = state;
    }
    Ok((Pattern::from_values(values), holes, open))
}

fn one_for_all(json: Option<&Json>, key: &str, shape: &Shape, walls: bool) -> Result<Pattern> {
    let own = |light| {
        let states = shape.states_of(light);
        let word = json.and_then(Json::text).map(str::to_ascii_lowercase);
        let by_word = match word.as_deref() {
            Some("off") => Some(states.off()),
            Some("on") => Some(states.on()),
            word => word.and_then(|word| state_of(Some(&Json::Number(word.parse().ok()?)), &states, walls)),
        };
        state_of(json, &states, walls).or(by_word).ok_or_else(|| {
            let words = if key == "goal" { "\"off\", \"on\", \"same\"" } else { "\"off\", \"on\"" };
            wrong(&format!("{key:?}"), &format!("{}, {words} or a pattern", a_state(&states)))
        })
    };
    match u8::try_from(own(0)?) {
        Ok(state) if shape.common_states().is_some() => Ok(Pattern::uniform(shape.light_slots(), state)),
        _ => (0..shape.light_slots()).map(own).collect::<Result<_>>().map(Pattern::from_values),
    }
}

/// A state by its name, or off if there is none. Among states that are numbered from 0 and wrap, a negative one
/// counts back from 0.
fn state_of(json: Option<&Json>, states: &States, walls: bool) -> Option<i64> {
    match json {
        None => Some(states.off()),
        Some(&Json::Number(state)) if states.is_from_zero() => match states.count() {
            Some(count) if state < 0 => (!walls).then(|| state.rem_euclid(count.into())),
            // One that is too high is refused later, since an option may yet add states.
            Some(count) => (state < count.max(256).into()).then_some(state),
            None => Some(state),
        },
        Some(Json::Number(name)) => states.find(&name.to_string()),
        Some(Json::Text(name)) if !states.are_numbers() => states.find(name),
        Some(_) => None,
    }
}

fn a_state(states: &States) -> String {
    if states.is_from_zero() {
        "a state".into()
    } else {
        format!("a state of {}", quoted(&states.to_string()))
    }
}
