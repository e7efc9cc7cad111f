//! The JSON keys that say how lights and buttons work.

use super::patterns::{Entries, places};
use crate::error::Result;
use crate::puzzle::{Shape, States};
use crate::read::json::{Json, wrong};
use crate::read::source::quoted;

/// The states of all lights or, from an object, of each light.
pub(super) fn states(json: &Json, shape: &Shape) -> Result<Vec<States>> {
    if !matches!(json, Json::Object(_)) || shape.as_wiring().is_none() {
        return Ok(vec![states_of_one(json)?]);
    }
    let mut each = Vec::new();
    Entries::of(json, "states", shape, false)?.visit(|_, own| {
        each.push(own.map_or(Ok(States::from_zero(2)), states_of_one)?);
        Ok(())
    })?;
    Ok(each)
}

fn states_of_one(json: &Json) -> Result<States> {
    let bad = || wrong("\"states\"", "a number, a range like \"1..4\", a list of strings or \"integers\"");
    let states = match json {
        Json::Number(count) => count.to_string().parse(),
        Json::Text(text) => text.parse(),
        Json::List(names) => {
            let names = names.iter().map(|name| name.text().map(String::from));
            States::named(names.collect::<Option<_>>().ok_or_else(bad)?)
        }
        _ => return Err(bad()),
    };
    states.map_err(|error| error.within("the JSON's \"states\""))
}

pub(super) fn is_set(json: &Json, key: &str) -> Result<bool> {
    match json.get(key) {
        None | Some(Json::Number(0)) => Ok(false),
        Some(Json::Number(1)) => Ok(true),
        Some(_) => Err(wrong(&format!("{key:?}"), "true or false")),
    }
}

/// The shape with its turns back, costs, limits, walls and lit-only play.
pub(super) fn apply(json: &Json, mut shape: Shape) -> Result<Shape> {
    if let Some(list @ Json::List(_)) = json.get("both_ways") {
        shape = shape.clone().with_both_ways(places(list, "both_ways", &shape, true)?)?;
    } else if is_set(json, "both_ways")? {
        shape = shape.clone().with_both_ways(0..shape.button_slots())?;
    }
    if let Some(costs) = json.get("costs") {
        let costs = numbers(costs, "costs", &shape)?;
        shape = shape.with_costs(costs.into_iter().map(|cost| cost.unwrap_or(1)).collect())?;
    }
    if let Some(limits) = json.get("at_most") {
        let limits = numbers(limits, "at_most", &shape)?;
        shape = shape.with_max_presses(limits)?;
    }
    if is_set(json, "walls")? {
        shape = shape.with_walls(true)?;
    }
    if is_set(json, "lit_only")? {
        shape = shape.with_lit_only(true)?;
    }
    Ok(shape)
}

/// Each button's number, from a pattern or from one number for all. `None` where it is `null` or left out.
fn numbers(json: &Json, key: &str, shape: &Shape) -> Result<Vec<Option<u64>>> {
    shape.check_general()?;
    if let Json::Number(_) = json {
        let number = json.number().ok_or_else(|| wrong(&format!("{key:?}"), "0 or more"))?;
        return Ok(vec![Some(number); shape.button_slots()]);
    }
    let mut numbers = Vec::new();
    Entries::of(json, key, shape, true)?.visit(|button, entry| {
        let bad = || {
            let place = format!("{key:?} at {}", quoted(&shape.button_name(button)));
            wrong(&place, "null or a whole number that is not negative")
        };
        let entry = entry.filter(|entry| !matches!(entry, Json::Null));
        numbers.push(entry.map(|entry| entry.number().ok_or_else(bad)).transpose()?);
        Ok(())
    })?;
    Ok(numbers)
}
