//! Reads the JSON form that holds any puzzle. docs/formats.md defines it.

use std::collections::HashMap;

use super::Size;
use super::draft::{Draft, Layout, cell_at, size_of};
use super::json::{Json, wrong};
use super::source::{Source, quoted};
use super::wiring::check_names;
use crate::error::{Error, Result};
use crate::puzzle::{Goal, Pattern, Rule, Shape};

pub(crate) const VERSION: i64 = 1;
const GRID_KEYS: [&str; 10] =
    ["version", "states", "rule", "wrap", "size", "columns", "start", "goal", "locked", "ignored"];
const WIRING_KEYS: [&str; 7] = ["version", "states", "lights", "buttons", "start", "goal", "ignored"];

/// Whether the text opens as an object does, and not as `{{0,1},{1,0}}`.
pub(crate) fn detect(text: &str) -> bool {
    let inner = text.trim_start().strip_prefix('{').map(str::trim_start);
    inner.is_some_and(|inner| {
        inner.starts_with('}') || inner.starts_with(['"', '\'', 'v']) && inner.contains(':')
    })
}

pub(super) fn parse_versioned(source: Source) -> Result<Json> {
    let json = Json::parse(source)?;
    match json.get("version").and_then(Json::number::<i64>) {
        Some(VERSION) => Ok(json),
        Some(later) if later > VERSION => Err(Error::input(format!(
            "the JSON has version {later}, but this fliptile reads {VERSION}; upgrade it"
        ))),
        _ => Err(Error::input(format!("the JSON must be an object with \"version\": {VERSION}"))),
    }
}

pub(crate) fn read(source: Source) -> Result<Draft> {
    let json = parse_versioned(source)?;
    let is_wiring = json.get("buttons").or(json.get("lights")).is_some();
    let mut shape = if is_wiring { wiring(&json)? } else { grid(&json)? };
    if let Some(states) = json.get("states") {
        shape = shape
            .with_states(states.number().ok_or_else(|| wrong("\"states\"", "a number from 2 to 255"))?)?;
    }
    let (start, holes, mut ignored) = match json.get("start") {
        None | Some(Json::Number(_)) => {
            let state = json
                .get("start")
                .map_or(Some(0), |start| state_of(start, &shape))
                .ok_or_else(|| wrong("\"start\"", "a state"))?;
            (Pattern::uniform(shape.light_slots(), state), Vec::new(), Vec::new())
        }
        Some(start) => values(start, "start", &shape, false)?,
    };
    if !holes.is_empty() {
        shape = shape.with_holes(holes)?;
    }
    if let Some(locked) = json.get("locked") {
        shape = shape.clone().with_locked(places(locked, "locked", &shape)?)?;
    }
    ignored.extend(json.get("ignored").map_or(Ok(Vec::new()), |list| places(list, "ignored", &shape))?);
    let aim = match json.get("goal") {
        None => (Goal::State(0), Vec::new()),
        Some(Json::Text(word)) => (word.parse()?, Vec::new()),
        Some(state @ Json::Number(_)) => {
            (Goal::State(state_of(state, &shape).ok_or_else(|| wrong("\"goal\"", "a state"))?), Vec::new())
        }
        Some(target) => {
            let (target, holes, open) = values(target, "goal", &shape, false)?;
            check_holes(&holes, "goal", |cell| shape.is_hole(cell))?;
            (Goal::Target(target), open)
        }
    };
    Ok(Draft { ignored, aim, ..Draft::new(Layout::Built(shape), start) })
}

/// The presses of a result, or `None` if it says that there are none.
pub(crate) fn read_presses(source: Source, shape: &Shape) -> Result<Option<Pattern>> {
    let json = parse_versioned(source)?;
    if json.get("status").and_then(Json::text) == Some("impossible") {
        return Ok(None);
    }
    let presses = json.get("presses").ok_or_else(|| wrong("\"presses\"", "given"))?;
    let (presses, holes, open) = values(presses, "presses", shape, true)?;
    check_holes(&holes, "presses", |cell| !shape.can_press(cell))?;
    if !open.is_empty() || presses.first_beyond(shape.states()).is_some() {
        return Err(wrong("\"presses\"", &format!("counts from 0 to {}", shape.states() - 1)));
    }
    Ok(Some(presses))
}

/// A negative state counts back from 0.
fn state_of(json: &Json, shape: &Shape) -> Option<u8> {
    let state: i64 = json.number()?;
    u8::try_from(if state < 0 { state.rem_euclid(shape.states().into()) } else { state }).ok()
}

fn check_holes(holes: &[usize], key: &str, is_hole: impl Fn(usize) -> bool) -> Result<()> {
    if holes.iter().all(|&cell| is_hole(cell)) {
        Ok(())
    } else {
        Err(wrong(&format!("{key:?}"), "null only at the board's holes"))
    }
}

/// A grid's shape without its states, holes and locks.
fn grid(json: &Json) -> Result<Shape> {
    json.check_keys("a grid puzzle", &GRID_KEYS)?;
    let word = |key, default| {
        json.get(key).map_or(Some(default), Json::text).ok_or_else(|| wrong(&format!("{key:?}"), "a string"))
    };
    let rule: Rule = word("rule", "cross")?.parse()?;
    let size = json
        .get("size")
        .map(|size| pair(size).ok_or_else(|| wrong("\"size\"", "[ROWS, COLS]")))
        .transpose()?;
    let rows =
        json.get("start").and_then(Json::list).map(|rows| (rows.len(), rows.first().map_or(0, row_len)));
    let shape = match (json.get("columns"), size.or(rows)) {
        (Some(_), _) if rule != Rule::Hex => {
            return Err(wrong("\"rule\"", "\"hex\" where \"columns\" is given"));
        }
        (Some(columns), _) => {
            let row = |row: &Json| row.list()?.iter().map(Json::number).collect::<Option<Vec<usize>>>();
            let rows = columns.list().and_then(|rows| rows.iter().map(row).collect::<Option<Vec<_>>>());
            Shape::hex(&rows.ok_or_else(|| wrong("\"columns\"", "a list of each row's drawn columns"))?)?
        }
        (None, Some((rows, cols))) => Shape::grid(rows, cols)?,
        (None, None) => return Err(wrong("\"start\"", "a list of rows, unless \"size\" is given")),
    };
    if size.is_some_and(|(rows, cols)| size_of(&shape) != Some(Size::new(rows, cols))) {
        return Err(wrong("\"size\"", "that of \"columns\""));
    }
    shape.with_rule(rule)?.with_wrap(word("wrap", "none")?.parse()?)
}

fn wiring(json: &Json) -> Result<Shape> {
    json.check_keys("a wiring", &WIRING_KEYS)?;
    let names =
        json.get("lights").and_then(Json::list).and_then(|names| names.iter().map(Json::text).collect());
    let names: Vec<&str> = names.ok_or_else(|| wrong("\"lights\"", "a list of names"))?;
    let buttons = json.get("buttons").and_then(Json::list).ok_or_else(|| wrong("\"buttons\"", "a list"))?;
    check_names(names.len().max(buttons.len()))?;
    let lights = Names::new("light", names.iter().copied());
    let button = |button: &Json| {
        button.check_keys("a button", &["name", "steps"])?;
        let name = button
            .get("name")
            .and_then(Json::text)
            .ok_or_else(|| wrong("a button's \"name\"", "a string"))?;
        let bad = || {
            wrong(&format!("the \"steps\" of {}", quoted(name)), "whole numbers by light, like {\"A\": 1}")
        };
        let Some(Json::Object(steps)) = button.get("steps") else { return Err(bad()) };
        let links =
            steps.iter().map(|(light, step)| Ok((lights.find(light)?, step.number().ok_or_else(bad)?)));
        Ok((name.to_owned(), links.collect::<Result<_>>()?))
    };
    Shape::wiring(
        names.iter().map(|&name| name.into()).collect(),
        buttons.iter().map(button).collect::<Result<_>>()?,
    )
}

struct Names<'a>(&'static str, HashMap<&'a str, usize>);

impl<'a> Names<'a> {
    fn new(kind: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        Self(kind, names.zip(0..).collect())
    }

    fn of(shape: &'a Shape, buttons: bool) -> Option<Self> {
        let wiring = shape.as_wiring()?;
        let (kind, names) = if buttons { ("button", &wiring.buttons) } else { ("light", &wiring.lights) };
        Some(Self::new(kind, names.iter().map(String::as_str)))
    }

    fn find(&self, name: &str) -> Result<usize> {
        let unknown =
            || Error::input(format!("the wiring has no {} {}; correct the name", self.0, quoted(name)));
        self.1.get(name).copied().ok_or_else(unknown)
    }
}

fn pair(json: &Json) -> Option<(usize, usize)> {
    let [row, col] = json.list()? else { return None };
    Some((row.number()?, col.number()?))
}

/// Lights given by name, or as `[ROW, COL]`.
fn places(json: &Json, key: &str, shape: &Shape) -> Result<Vec<usize>> {
    let names = Names::of(shape, false);
    let bad = || {
        wrong(&format!("{key:?}"), if names.is_some() { "a list of names" } else { "a list of [ROW, COL]" })
    };
    let place = |item: &Json| match &names {
        Some(names) => names.find(item.text().ok_or_else(bad)?),
        None => pair(item).ok_or_else(bad).and_then(|(row, col)| cell_at(shape, row, col)),
    };
    json.list().ok_or_else(bad)?.iter().map(place).collect()
}

fn row_len(row: &Json) -> usize {
    row.list().map(<[_]>::len).or(row.text().map(str::len)).unwrap_or(0)
}

/// A number for each light or button, with the places of `null` and of `"?"`.
fn values(json: &Json, key: &str, shape: &Shape, buttons: bool) -> Result<(Pattern, Vec<usize>, Vec<usize>)> {
    let len = if buttons { shape.button_slots() } else { shape.light_slots() };
    let names = Names::of(shape, buttons);
    // Checked first, so that a lying "size" reserves nothing.
    let row_lens = |size: Size| {
        (0..size.rows()).map(move |row| shape.as_grid().map_or(size.cols(), |grid| grid.row(row).len()))
    };
    let rows = json
        .list()
        .filter(|rows| size_of(shape).is_some_and(|size| rows.iter().map(row_len).eq(row_lens(size))));
    if rows.is_none() && names.is_none() {
        return Err(wrong(&format!("{key:?}"), "a list of the board's rows, each of its full length"));
    }
    let (mut states, mut holes, mut open) = (vec![0; len], Vec::new(), Vec::new());
    let mut set = |at: usize, value: &Json| {
        let number = if buttons { value.number() } else { state_of(value, shape) };
        match (value, number) {
            (_, Some(state)) => states[at] = state,
            (Json::Null, _) if names.is_none() => holes.push(at),
            (Json::Text(text), _) if &**text == "?" => open.push(at),
            _ => {
                let name = if buttons { shape.button_name(at) } else { shape.light_name(at) };
                return Err(wrong(
                    &format!("{key:?} at {}", quoted(&name)),
                    "a state, \"?\", or null at a hole",
                ));
            }
        }
        shape.as_grid().filter(|_| number.is_none()).map_or(Ok(()), |grid| grid.check_general())
    };
    match (rows, json, &names) {
        (Some(rows), ..) => {
            let mut next = 0..;
            for row in rows {
                let marks = row.text().unwrap_or("").bytes().map(|mark| match mark {
                    b'0'..=b'9' => Json::Number((mark - b'0').into()),
                    b'_' => Json::Null,
                    _ => Json::Text(char::from(mark).to_string().into()),
                });
                marks.zip(&mut next).try_for_each(|(value, at)| set(at, &value))?;
                row.list().unwrap_or(&[]).iter().zip(&mut next).try_for_each(|(value, at)| set(at, value))?;
            }
        }
        (_, Json::List(items), _) if items.len() == len => {
            items.iter().enumerate().try_for_each(|(at, value)| set(at, value))?
        }
        (_, Json::Object(pairs), Some(names)) => {
            let mut seen = vec![false; len];
            for (name, value) in pairs {
                let at = names.find(name)?;
                if std::mem::replace(&mut seen[at], true) {
                    return Err(Error::input(format!(
                        "{key:?} has the key {} twice; keep one",
                        quoted(name)
                    )));
                }
                set(at, value)?;
            }
        }
        _ => {
            return Err(wrong(
                &format!("{key:?}"),
                &format!("a list of {len} numbers, or a map of them by name"),
            ));
        }
    }
    Ok((states.into(), holes, open))
}
