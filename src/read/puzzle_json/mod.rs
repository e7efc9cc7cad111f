//! Reads the JSON form that holds any puzzle. docs/formats.md defines it.

mod mechanics;
mod patterns;

use patterns::{Entries, Names, places, row_len, states_at};

use super::Size;
use super::draft::{Aim, Draft, Layout, size_of};
use super::input::check_size;
use super::json::{Json, wrong};
use super::source::{Source, quoted};
use super::wiring::check_names;
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::puzzle::{Goal, Pattern, Puzzle, Rule, Shape, States};

pub(crate) const VERSION: i64 = 1;
const COMMON_KEYS: [&str; 10] =
    ["version", "states", "start", "goal", "ignored", "both_ways", "costs", "at_most", "walls", "lit_only"];
const GRID_KEYS: [&str; 6] = ["rule", "wrap", "size", "layers", "columns", "locked"];
const WIRING_KEYS: [&str; 2] = ["lights", "buttons"];

impl Puzzle {
    /// Reads what [`to_json`](Self::to_json) writes, and no other form. A program that reads with this alone
    /// is built without the other readers.
    ///
    /// ```
    /// use fliptile::Puzzle;
    /// assert_eq!(Puzzle::from_json(r#"{"version": 1, "start": ["10", "_1"]}"#)?, "10/_1".parse()?);
    /// assert!(Puzzle::from_json("10/_1").is_err());
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self> {
        check_size(text.len())?;
        let draft = read(Source::new(text), None)?;
        let shape = draft.layout.build()?;
        draft.into_puzzle(shape, None)
    }
}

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

/// Reads a puzzle whose states an option may have replaced.
pub(crate) fn read(source: Source, given: Option<&States>) -> Result<Draft> {
    let json = parse_versioned(source)?;
    if json.get("levels").is_some() {
        return Err(Error::input(message!("this is a pack of levels; read it with ", Setting::ReadBatch)));
    }
    let is_wiring = json.get("buttons").or(json.get("lights")).is_some();
    let mut shape = if is_wiring { wiring(&json)? } else { grid(&json)? };
    let own = json.get("states").map(|states| mechanics::states(states, &shape)).transpose()?;
    if let Some(states) = given.map(|given| vec![given.clone()]).or(own) {
        shape = shape.with_light_states(states)?;
    }
    let walls = mechanics::is_set(&json, "walls")?;
    let (start, holes, mut ignored) = states_at(json.get("start"), "start", &shape, walls)?;
    if !holes.is_empty() {
        shape = shape.with_holes(holes)?;
    }
    if let Some(locked) = json.get("locked") {
        shape = shape.clone().with_locked(places(locked, "locked", &shape, true)?)?;
    }
    let shape = mechanics::apply(&json, shape)?;
    if let Some(list) = json.get("ignored") {
        ignored.extend(places(list, "ignored", &shape, false)?);
    }
    let aim = json.get("goal").map_or_else(|| Ok((shape.all_off(), Vec::new())), |goal| aim(goal, &shape))?;
    Ok(Draft { ignored, aim, ..Draft::new(Layout::Built(shape), start) })
}

fn aim(goal: &Json, shape: &Shape) -> Result<Aim> {
    if goal.text().is_some_and(|word| word.eq_ignore_ascii_case("same")) {
        return Ok((Goal::Same, Vec::new()));
    }
    let (target, holes, open) = states_at(Some(goal), "goal", shape, shape.has_walls())?;
    check_holes(&holes, "goal", |cell| shape.is_hole(cell))?;
    Ok((target.as_uniform().map_or(Goal::Target(target), Goal::State), open))
}

/// The presses of a result, or `None` if it says that there are none.
pub(crate) fn read_presses(source: Source, shape: &Shape) -> Result<Option<Pattern>> {
    let json = parse_versioned(source)?;
    if json.get("status").and_then(Json::text) == Some("impossible") {
        return Ok(None);
    }
    let presses = json.get("presses").ok_or_else(|| wrong("\"presses\"", "given"))?;
    let (mut counts, mut holes) = (Vec::new(), Vec::new());
    Entries::of(presses, "presses", shape, true)?.visit(|button, count| {
        if let Some(Json::Null) = count.filter(|_| shape.as_grid().is_some()) {
            holes.push(button);
            counts.push(0);
            return Ok(());
        }
        let count = count.map_or(Some(0), Json::number).filter(|&count| count < shape.states());
        counts.push(
            count.ok_or_else(|| wrong("\"presses\"", &format!("counts from 0 to {}", shape.states() - 1)))?,
        );
        Ok(())
    })?;
    check_holes(&holes, "presses", |cell| !shape.can_press(cell))?;
    Ok(Some(counts.into()))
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
    json.check_keys("a grid puzzle", &[&COMMON_KEYS[..], &GRID_KEYS].concat())?;
    let word = |key, default| {
        json.get(key).map_or(Some(default), Json::text).ok_or_else(|| wrong(&format!("{key:?}"), "a string"))
    };
    let rule: Rule = word("rule", "cross")?.parse()?;
    let size = json
        .get("size")
        .map(|size| pair(size).ok_or_else(|| wrong("\"size\"", "[ROWS, COLS]")))
        .transpose()?;
    let layers =
        json.get("layers").map(|layers| layers.number().ok_or_else(|| wrong("\"layers\"", "a number")));
    let mut rows = json.get("start").and_then(Json::list);
    if layers.is_some() {
        rows = rows.and_then(|layers| layers.first()?.list());
    }
    let rows = rows.map(|rows| (rows.len(), rows.first().map_or(0, row_len)));
    if let Some((layers, (rows, cols))) = layers.transpose()?.zip(size.or(rows)) {
        if json.get("columns").is_some() {
            return Err(wrong("\"columns\"", "left out where \"layers\" is given"));
        }
        return Shape::layered(layers, rows, cols)?
            .with_rule(rule)?
            .with_wrap(word("wrap", "none")?.parse()?);
    }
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
    json.check_keys("a wiring", &[&COMMON_KEYS[..], &WIRING_KEYS].concat())?;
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

fn pair(json: &Json) -> Option<(usize, usize)> {
    let [row, col] = json.list()? else { return None };
    Some((row.number()?, col.number()?))
}
