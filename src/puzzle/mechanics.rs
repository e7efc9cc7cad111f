//! How lights and buttons work, where that is not the classic way: each light with K states that wrap, and
//! each button pressed forwards, at any time and as often as one likes, for a cost of 1.

use super::shape::{Shape, sorted_within};
use super::{Pattern, States};
use crate::error::{Error, Result};
use crate::limits;

/// Each list is empty where the classic way holds for all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mechanics {
    /// One for all lights, or one for each.
    pub(super) states: Vec<States>,
    both_ways: Vec<bool>,
    costs: Vec<u64>,
    max_presses: Vec<Option<u64>>,
    walls: bool,
    /// Under lit-only play, each button's own light.
    own_lights: Vec<usize>,
}

/// The sorts of puzzle that need methods of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The classic mechanics, perhaps under other names.
    Classic,
    /// The same solutions at other prices: with costs, turns back or limits.
    Priced,
    /// Lights of different sizes, or of over 255 states, or counters.
    Integer,
    /// Walls or lit-only play, where the order of the presses matters.
    Ordered,
}

impl Mechanics {
    /// `states` is the number that all lights have, if there is one and it fits a byte.
    pub(super) fn kind(&self, states: Option<u8>) -> Result<Kind> {
        let has_counter = self.states.iter().any(|states| states.count().is_none());
        if self.walls || !self.own_lights.is_empty() {
            if has_counter || !self.costs.is_empty() || !self.max_presses.is_empty() {
                return Err(Error::input(
                    "walls and lit-only play do not combine with costs, limits or counters; leave out one or the other",
                ));
            }
            return Ok(Kind::Ordered);
        }
        let Some(states) = states else { return Ok(Kind::Integer) };
        // With two states, a turn back is a turn forwards, and no button is pressed twice.
        let has_other_counts = !self.both_ways.is_empty() || !self.max_presses.is_empty();
        let is_priced =
            !self.costs.is_empty() || self.max_presses.contains(&Some(0)) || has_other_counts && states > 2;
        Ok(if is_priced { Kind::Priced } else { Kind::Classic })
    }
}

impl Shape {
    /// The same with these states for all lights or, in a wiring, with one entry for each light.
    ///
    /// ```
    /// use fliptile::{Puzzle, Shape, solve};
    /// let gears = Shape::wiring(vec!["a".into(), "b".into()], vec![("crank".into(), vec![(0, 1), (1, 1)])])?;
    /// let gears = gears.with_light_states(vec!["17".parse()?, "19".parse()?])?;
    /// assert_eq!(solve(&Puzzle::new(gears, vec![1, 0])?)?.count(), Some(152));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn with_light_states(self, mut states: Vec<States>) -> Result<Self> {
        if states.len() != 1 {
            one_each(states.len(), self.light_slots(), "sets of states", "lights")?;
        }
        if states.iter().all(|own| *own == states[0]) {
            states.truncate(1);
        } else if self.as_grid().is_some() {
            return Err(Error::input("the lights of a grid all have the same states; give it as a wiring"));
        }
        self.with_mechanics(|mechanics| mechanics.states = states)
    }

    /// The same, where exactly these buttons also turn back, undoing their steps, for one press.
    pub fn with_both_ways(self, buttons: impl IntoIterator<Item = usize>) -> Result<Self> {
        self.check_general()?;
        let buttons = sorted_within(buttons, self.button_slots())?;
        let mut both_ways = vec![false; if buttons.is_empty() { 0 } else { self.button_slots() }];
        for button in buttons {
            both_ways[button] = true;
        }
        self.with_mechanics(|mechanics| mechanics.both_ways = both_ways)
    }

    /// The same with a cost, from 1 to 10^12, for one press of each button. The answer then has the least cost.
    pub fn with_costs(self, costs: Vec<u64>) -> Result<Self> {
        one_each(costs.len(), self.button_slots(), "costs", "buttons")?;
        if let Some(button) = costs.iter().position(|&cost| cost == 0 || cost > limits::MAX_COUNT) {
            let (name, cost, most) = (self.button_name(button), costs[button], limits::MAX_COUNT);
            return Err(Error::input(format!("{name:?} costs {cost}; give a whole number from 1 to {most}")));
        }
        self.with_mechanics(|mechanics| mechanics.costs = costs)
    }

    /// The same with a limit, for each button, on how often it may be pressed or turned back.
    pub fn with_max_presses(self, mut max_presses: Vec<Option<u64>>) -> Result<Self> {
        one_each(max_presses.len(), self.button_slots(), "limits", "buttons")?;
        if let Some(limit) = max_presses.iter().flatten().find(|&&limit| limit > limits::MAX_COUNT) {
            let most = limits::MAX_COUNT;
            return Err(Error::limit(format!("a limit of {limit} presses is too high; give at most {most}")));
        }
        if max_presses.iter().all(Option::is_none) {
            max_presses.clear();
        }
        self.with_mechanics(|mechanics| mechanics.max_presses = max_presses)
    }

    /// The same with walls, or without. A press that would push any light past its first or last state cannot
    /// be made. The answer is then a shortest sequence, with the fewest runs of one button in one direction.
    pub fn with_walls(self, walls: bool) -> Result<Self> {
        self.with_mechanics(|mechanics| mechanics.walls = walls)
    }

    /// The same with lit-only play, or without. A button works only while its own light, which in a wiring is
    /// the one of its name, is not in the first state. The answer is then a shortest sequence.
    pub fn with_lit_only(self, lit_only: bool) -> Result<Self> {
        let mut own_lights = Vec::new();
        if lit_only {
            self.check_slots("lit-only play")?;
            own_lights =
                (0..self.button_slots()).map(|button| self.namesake(button)).collect::<Result<_>>()?;
        }
        self.with_mechanics(|mechanics| mechanics.own_lights = own_lights)
    }

    fn namesake(&self, button: usize) -> Result<usize> {
        let Some(wiring) = self.as_wiring() else { return Ok(button) };
        let name = &wiring.buttons[button];
        wiring.lights.iter().position(|light| light == name).ok_or_else(|| {
            Error::input(format!(
                "in lit-only play each button needs a light of its name, and {name:?} has none; rename it"
            ))
        })
    }

    /// Refuses a kind of puzzle that is too large for its methods.
    pub(super) fn check_kind(&self) -> Result<()> {
        if matches!(self.kind(), Kind::Integer | Kind::Ordered) {
            self.check_slots(self.kind_name())?;
        }
        if self.kind() == Kind::Priced {
            // Each button may add a penalty that is above all the allowed presses.
            let penalties =
                if self.mechanics().max_presses.is_empty() { 1 } else { 1 + self.button_slots() as u128 };
            let costs: u128 = (0..self.button_slots()).map(|button| u128::from(self.cost(button))).sum();
            if costs * u128::from(self.states()) * penalties > limits::MAX_TOTAL_COST.into() {
                return Err(Error::limit("the costs are so high that their sums could overflow; lower them"));
            }
        }
        if self.kind() == Kind::Ordered {
            self.check_packed()?;
        }
        Ok(())
    }

    fn check_slots(&self, kind: &str) -> Result<()> {
        let (slots, most) = (self.light_slots().max(self.button_slots()), limits::MAX_INTEGER_LIGHTS);
        if slots > most {
            return Err(Error::limit(format!(
                "the puzzle has {slots} lights or buttons; with {kind} the limit is {most}"
            )));
        }
        Ok(())
    }

    fn check_packed(&self) -> Result<()> {
        let most = limits::MAX_ORDERED_BITS;
        if (0..self.light_slots()).map(|light| self.bits_for(light)).sum::<u32>() > most {
            return Err(Error::limit(format!(
                "the puzzle is too large for walls or lit-only play; the limit is {most} lights of 2 states, {} of up \
                 to 4, {} of up to 8, and so on",
                most / 2,
                most / 3
            )));
        }
        Ok(())
    }

    /// The bits that hold a light's state.
    pub(crate) fn bits_for(&self, light: usize) -> u32 {
        let count = self.states_of(light).count().filter(|_| !self.is_hole(light));
        count.map_or(0, |count| (count - 1).ilog2() + 1)
    }

    /// The states of one light.
    pub fn states_of(&self, light: usize) -> States {
        let all = &self.mechanics().states;
        all.get(light).or(all.first()).cloned().unwrap_or_else(|| States::from_zero(self.states()))
    }

    /// The states that all lights have, if they are alike.
    pub(crate) fn common_states(&self) -> Option<States> {
        (self.mechanics().states.len() <= 1).then(|| self.states_of(0))
    }

    /// Whether the button also turns back.
    pub fn turns_back(&self, button: usize) -> bool {
        self.mechanics().both_ways.get(button) == Some(&true)
    }

    /// What one press of each button costs, if costs were given.
    pub fn costs(&self) -> Option<&[u64]> {
        Some(&self.mechanics().costs[..]).filter(|costs| !costs.is_empty())
    }

    pub(crate) fn cost(&self, button: usize) -> u64 {
        self.costs().map_or(1, |costs| costs[button])
    }

    /// What a count for each button costs in all.
    pub(crate) fn total_cost(&self, presses: &Pattern) -> u128 {
        let cost =
            |(button, times): (usize, i64)| u128::from(self.cost(button)) * u128::from(times.unsigned_abs());
        presses.values().enumerate().map(cost).fold(0, u128::saturating_add)
    }

    /// How often the button may be pressed or turned back, if there is a limit.
    pub fn max_presses(&self, button: usize) -> Option<u64> {
        *self.mechanics().max_presses.get(button)?
    }

    /// Whether states stop at their ends, and do not wrap.
    pub fn has_walls(&self) -> bool {
        self.mechanics().walls
    }

    /// Whether a button works only while its own light is not in the first state.
    pub fn is_lit_only(&self) -> bool {
        !self.mechanics().own_lights.is_empty()
    }

    /// The light that must be lit for the button to work.
    pub(crate) fn own_light(&self, button: usize) -> Option<usize> {
        self.mechanics().own_lights.get(button).copied()
    }

    /// Whether a count runs from 0 to below the states, and no other is allowed. With two states, turns back and
    /// limits leave the answer classic, yet they change what a player may do.
    pub(crate) fn has_classic_presses(&self) -> bool {
        self.kind() == Kind::Classic && self.mechanics().both_ways.is_empty() && !self.has_limits()
    }

    pub(crate) fn has_limits(&self) -> bool {
        !self.mechanics().max_presses.is_empty()
    }

    /// What keeps the puzzle from being classic, in words that follow "with".
    pub(crate) fn kind_name(&self) -> &'static str {
        let Mechanics { states, costs, max_presses, walls, .. } = self.mechanics();
        match self.kind() {
            Kind::Ordered if *walls => "walls",
            Kind::Ordered => "lit-only play",
            Kind::Integer if states.iter().any(|states| states.count().is_none()) => "counters",
            Kind::Integer if states.iter().any(|own| own.count() != states[0].count()) => {
                "lights of different sizes"
            }
            Kind::Integer => "over 255 states",
            _ if !costs.is_empty() => "costs",
            _ if !max_presses.is_empty() => "limits on presses",
            _ => "buttons that turn back",
        }
    }

    /// Refuses a puzzle of any other kind, by name. `task` is the subject of the sentence.
    pub(crate) fn require(&self, kinds: &[Kind], task: &str) -> Result<()> {
        if kinds.contains(&self.kind()) {
            return Ok(());
        }
        Err(Error::input(format!("{task} cannot serve a puzzle with {}", self.kind_name())))
    }
}

fn one_each(given: usize, wanted: usize, what: &str, whom: &str) -> Result<()> {
    if given != wanted {
        return Err(Error::input(format!("{given} {what} were given for {wanted} {whom}; give one each")));
    }
    Ok(())
}
