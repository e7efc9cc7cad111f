//! How lights and buttons work, and the steps of a sequence, in words for `pretty` and for pictures.

use super::text::label;
use super::words::{button_name, counted, how_often, listed, nearest_to_zero};
use crate::answer::Answer;
use crate::puzzle::mechanics::Kind;
use crate::puzzle::play::Run;
use crate::puzzle::{Shape, States};

/// The most names of states that are listed, and the most steps of a sequence that are spelt out.
const MAX_LISTED_STATES: u32 = 12;
pub(super) const MAX_STEPS: usize = 500;

/// Whether all lights have the states 0, 1 and so on of a classic puzzle, so that these need no names.
pub(super) fn is_numbered(shape: &Shape) -> bool {
    shape.common_states() == Some(States::from_zero(shape.states()))
}

/// `-3 to 3`, `N, E, S and W`, `any whole number`.
pub(super) fn state_names(states: &States) -> String {
    let Some(count) = states.count() else { return "any whole number".into() };
    let name = |state: u32| label(&states.name(state.into()));
    if states.first_number().is_some() || count > MAX_LISTED_STATES {
        format!("{} to {}", name(0), name(count - 1))
    } else {
        listed(&(0..count).map(name).collect::<Vec<_>>())
    }
}

/// A button's steps. Where a light wraps, its step is the nearest number to 0 that acts the same.
pub(crate) fn shown_steps(shape: &Shape, button: usize) -> Vec<(usize, i64)> {
    let shown = |(light, step): (usize, i32)| {
        let lap = shape.states_of(light).count().filter(|_| !shape.has_walls()).unwrap_or(0);
        (light, nearest_to_zero(step.into(), lap.into()))
    };
    shape.steps(button).into_iter().map(shown).filter(|&(_, step)| step != 0).collect()
}

/// What `setting` gives for every button, if they agree.
fn common<T: PartialEq>(shape: &Shape, setting: impl Fn(usize) -> T) -> Option<T> {
    let mut settings = (0..shape.button_slots()).filter(|&button| !shape.is_hole(button)).map(setting);
    settings.next().filter(|first| settings.all(|other| other == *first))
}

/// A sentence, after a blank, for each rule of play that is not classic and that all buttons share.
pub(super) fn rules(shape: &Shape) -> String {
    let mut rules = String::new();
    if shape.kind() == Kind::Classic {
        return rules;
    }
    if common(shape, |button| shape.turns_back(button)) == Some(true) {
        rules += " Buttons also turn back.";
    }
    if let Some(Some(most)) = common(shape, |button| shape.max_presses(button)) {
        rules += &format!(" Each button takes at most {}.", counted(most, "press"));
    }
    if shape.has_walls() {
        rules += " No light may pass its first or last state.";
    }
    if shape.is_lit_only() {
        rules += " A button works only while its own light is not in the first state.";
    }
    rules
}

/// Something to say of each button: a table's column, or a panel beside a board.
pub(super) struct Column<'a> {
    pub(super) title: &'static str,
    pub(super) entry: Box<dyn Fn(usize) -> String + 'a>,
}

/// The costs, and the rules of play in which the buttons differ.
pub(super) fn button_columns(shape: &Shape) -> Vec<Column<'_>> {
    let mut columns = Vec::new();
    if shape.kind() == Kind::Classic {
        return columns;
    }
    if let Some(costs) = shape.costs() {
        columns.push(Column { title: "Cost", entry: Box::new(|button| costs[button].to_string()) });
    }
    if common(shape, |button| shape.max_presses(button)).is_none() {
        let entry = |button| shape.max_presses(button).map_or("any".into(), |most| most.to_string());
        columns.push(Column { title: "Limit", entry: Box::new(entry) });
    }
    if common(shape, |button| shape.turns_back(button)).is_none() {
        let entry = |button| if shape.turns_back(button) { "yes" } else { "no" }.into();
        columns.push(Column { title: "Turns back", entry: Box::new(entry) });
    }
    columns
}

/// The step, from 1, at which a sequence first comes to the button, with `+` if it comes back.
pub(super) fn first_step(runs: &[Run], button: usize) -> Option<String> {
    let mut steps = (1..).zip(runs).filter(|(_, run)| run.0 == button);
    let (first, _) = steps.next()?;
    Some(format!("{first}{}", if steps.next().is_some() { "+" } else { "" }))
}

/// `Press A`, `Press A twice`, `Turn A back 3 times`.
pub(crate) fn instruction(shape: &Shape, (button, times): Run) -> String {
    let name = button_name(shape, button);
    let action = if times > 0 { format!("Press {name}") } else { format!("Turn {name} back") };
    if times.abs() == 1 { action } else { format!("{action} {}", how_often(times.unsigned_abs())) }
}

/// What stands for the steps past [`MAX_STEPS`].
pub(super) fn steps_left_out(answer: &Answer) -> Option<String> {
    let more = answer.sequence()?.get(MAX_STEPS..)?.len() as u64;
    (more > 0).then(|| format!("{} not shown; the list form has them all", counted(more, "step")))
}
