//! What a wiring does that its writer may not expect.

use super::lines::{before_comment, is_separator};
use super::parts::{Button, Parts};
use crate::message::{Message, message};
use crate::puzzle::Shape;
use crate::read::source::{Source, counted, quoted};

/// The most names in a warning, which should fit a line or two.
const MAX_WARNED_NAMES: usize = 8;
/// The most names in a list of all lights, which is more than anyone types by hand.
const MAX_LISTED_NAMES: usize = 200;

/// Warnings on the buttons' names and on comments.
pub(super) fn of_text(source: Source, parts: &Parts) -> impl Iterator<Item = Message> {
    let names = |is_odd: &dyn Fn(&Button) -> bool| -> Vec<&str> {
        parts.buttons.iter().filter(|button| is_odd(button)).map(|button| button.name).collect()
    };
    let namesakes = names(&|button| {
        parts.lights.find(button.name).is_some_and(|own| button.links.iter().all(|link| link.0 != own))
    });
    let phrases = names(&|button| !button.is_quoted && button.name.contains(is_separator));
    let is_glued =
        |line: &&str| before_comment(line).is_some_and(|code| code.ends_with(char::is_alphanumeric));
    let glued = source.lines().find(is_glued).map(|line| source.line_of(line));
    [
        warning("a button does not list the light of its own name, so it leaves that alone", &namesakes),
        warning("read several words as one button's name", &phrases),
        glued.map(|line| message!("read the # on line {line} as the start of a comment")),
    ]
    .into_iter()
    .flatten()
}

/// A warning of the lights that no press changes.
pub(crate) fn unreached(shape: &Shape) -> Option<Message> {
    let (wiring, mut reached) = (shape.as_wiring()?, vec![false; shape.light_slots()]);
    for &(light, step) in wiring.links.iter().flatten() {
        let turn = shape.states_of(light).count().filter(|_| !shape.has_walls());
        reached[light] |= i64::from(step) % turn.map_or(i64::MAX, i64::from) != 0;
    }
    let names: Vec<_> =
        wiring.lights.iter().zip(reached).filter(|light| !light.1).map(|light| light.0).collect();
    warning("no button reaches a light, so it never changes", &names)
}

/// All the lights, among which a slip that passed every check is easy to see.
pub(crate) fn lights_as_read(shape: &Shape) -> Option<String> {
    let names = &shape.as_wiring()?.lights;
    let (count, shown) = (counted(names.len(), "light"), listed(names, MAX_LISTED_NAMES));
    Some(format!("read {count}: {shown}; a `lights` line that names them all would catch a slip"))
}

fn warning(what: &str, names: &[impl AsRef<str>]) -> Option<Message> {
    (!names.is_empty()).then(|| format!("{what}: {}", listed(names, MAX_WARNED_NAMES)).into())
}

fn listed(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<String> = names.iter().take(most).map(|name| quoted(name.as_ref())).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
