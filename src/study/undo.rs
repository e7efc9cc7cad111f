//! Playing backwards, under any rules: which boards lead to this one.

use crate::limits;
use crate::puzzle::Shape;
use crate::puzzle::integer_model::period;

/// A button that changes something.
pub(super) struct Button {
    pub(super) steps: Vec<(usize, i32)>,
    pub(super) cost: u64,
    /// The most presses forwards, and turns back, that are allowed and that an answer could have in a row.
    pub(super) forwards: u64,
    pub(super) back: u64,
    own_light: Option<usize>,
}

pub(super) struct Undo {
    pub(super) buttons: Vec<Button>,
    /// How many states each light has: 1 at a hole, and `None` for a counter.
    pub(super) states: Vec<Option<u32>>,
    walls: bool,
}

impl Undo {
    pub(super) fn new(shape: &Shape) -> Self {
        let button = |button| {
            // A button that never comes round is bounded only by the limit on any count.
            let lap = period(shape, button).and_then(|lap| u64::try_from(lap).ok()).unwrap_or(u64::MAX);
            let most = shape.max_presses(button).unwrap_or(u64::MAX).min(limits::MAX_COUNT);
            let back = if shape.turns_back(button) { (lap - 1) / 2 } else { 0 };
            Button {
                steps: shape.steps(button),
                cost: shape.cost(button),
                forwards: (lap - 1 - back).min(most),
                back: back.min(most),
                own_light: shape.own_light(button),
            }
        };
        let buttons = (0..shape.button_slots()).map(button).filter(|button| button.forwards > 0).collect();
        Self { buttons, states: states(shape).collect(), walls: shape.has_walls() }
    }

    /// Calls `change` with each light that these presses change, and its states before and after them, given `after`.
    /// `None`, perhaps midway, if they could not have been made. Where the order matters,
    /// `times` must be 1 or -1.
    pub(super) fn undo(
        &self,
        (button, times): (&Button, i64),
        after: impl Fn(usize) -> i64,
        mut change: impl FnMut(usize, i64, i64),
    ) -> Option<()> {
        let mut own_state = button.own_light.map(&after);
        for &(light, step) in &button.steps {
            let now = after(light);
            let before = match self.states[light].map(i64::from) {
                Some(count) if self.walls => {
                    Some(now - i64::from(step) * times).filter(|state| (0..count).contains(state))?
                }
                Some(count) => (now - i64::from(step) * (times % count)).rem_euclid(count),
                None => now.checked_sub(i64::from(step).checked_mul(times)?)?,
            };
            if button.own_light == Some(light) {
                own_state = Some(before);
            }
            change(light, before, now);
        }
        (own_state != Some(0)).then_some(())
    }

    /// Where the order does not matter, a cost that no answer exceeds.
    pub(super) fn most_cost(&self) -> u64 {
        let costs = self.buttons.iter().map(|button| button.cost.saturating_mul(button.forwards));
        costs.fold(0, u64::saturating_add)
    }
}

/// How many states each light has: 1 at a hole, and `None` for a counter.
pub(super) fn states(shape: &Shape) -> impl Iterator<Item = Option<u32>> {
    (0..shape.light_slots())
        .map(|light| if shape.is_hole(light) { Some(1) } else { shape.states_of(light).count() })
}
