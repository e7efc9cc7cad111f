//! A puzzle lowered to dense equations over the integers, each modulo its own light's states.
//!
//! Counters, and lights between walls, have no modulus. Under the goal `same`, an equation is the difference
//! between a light and the first that matters.

use dashu_int::IBig;

use super::{Goal, Puzzle, Shape};

/// All of a puzzle but the states in which its lights start and end.
pub(crate) struct IntegerModel {
    /// Each equation's light and modulus.
    pub(crate) equations: Vec<(usize, Option<u32>)>,
    /// Under `same`, the light that the others must equal.
    pub(crate) anchor: Option<usize>,
    pub(crate) buttons: Vec<Button>,
}

pub(crate) struct Button {
    /// For each equation.
    pub(crate) steps: Vec<i64>,
    /// After so many presses, every light is back where it was.
    pub(crate) period: Option<IBig>,
    pub(crate) cost: u64,
    /// The least and the greatest count, where there is one. Half a turn counts as forwards.
    pub(crate) min: Option<IBig>,
    pub(crate) max: Option<IBig>,
}

impl IntegerModel {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let mut lights = (0..shape.light_slots()).filter(|&light| puzzle.matters(light));
        let anchor = if *puzzle.goal() == Goal::Same { lights.next() } else { None };
        let equations = lights.map(|light| (light, modulus(shape, light))).collect();
        let mut model = Self { equations, anchor, buttons: Vec::new() };
        model.buttons = (0..shape.button_slots()).map(|button| model.button(shape, button)).collect();
        model
    }

    fn button(&self, shape: &Shape, button: usize) -> Button {
        let mut steps = vec![0; shape.light_slots()];
        for (light, step) in shape.steps(button) {
            steps[light] = step.into();
        }
        let period = period(shape, button);
        let (mut back, mut max) = if shape.turns_back(button) {
            (period.as_ref().map(|period| (period - 1) / 2), period.as_ref().map(|period| period / 2))
        } else {
            (Some(IBig::ZERO), period.as_ref().map(|period| period - 1))
        };
        if let Some(most) = shape.max_presses(button).map(IBig::from) {
            [back, max] = [back, max].map(|own| own.into_iter().chain([most.clone()]).min());
        }
        Button {
            steps: self.by_equation(&steps),
            period,
            cost: shape.cost(button),
            min: back.map(|back| -back),
            max,
        }
    }

    /// What the presses must add in each equation.
    pub(crate) fn required_change(&self, puzzle: &Puzzle) -> Vec<i64> {
        let gaps = puzzle
            .target()
            .values()
            .zip(puzzle.start().values())
            .map(|(to, from)| to - from)
            .collect::<Vec<_>>();
        self.by_equation(&gaps)
    }

    fn by_equation(&self, by_light: &[i64]) -> Vec<i64> {
        let common = self.anchor.map_or(0, |anchor| by_light[anchor]);
        self.equations.iter().map(|&(light, _)| by_light[light] - common).collect()
    }
}

impl Button {
    /// What it would cost to turn an equation's light `distance` forwards, or the other way round, if presses could
    /// be cut in parts. `None` if the button does not turn it.
    pub(crate) fn cost_to_turn(&self, equation: usize, distance: u64, modulus: u64) -> Option<u64> {
        let forwards = self.steps[equation].rem_euclid(modulus as i64) as u64;
        let (step, other_way) = (forwards.min(modulus - forwards), (modulus - distance) % modulus);
        let distance = if self.allows(&IBig::NEG_ONE) {
            distance.min(other_way)
        } else if step == forwards {
            distance
        } else {
            other_way
        };
        // The limits on states and costs keep this below 2^60.
        (step > 0).then(|| (distance * self.cost).div_ceil(step))
    }

    pub(crate) fn allows(&self, count: &IBig) -> bool {
        self.min.as_ref().is_none_or(|min| min <= count) && self.max.as_ref().is_none_or(|max| count <= max)
    }
}

fn modulus(shape: &Shape, light: usize) -> Option<u32> {
    shape.states_of(light).count().filter(|_| !shape.has_walls())
}

/// The least number of presses that changes nothing, if there is one.
pub(crate) fn period(shape: &Shape, button: usize) -> Option<IBig> {
    use dashu_int::ops::Gcd;
    let mut period = IBig::ONE;
    for (light, step) in shape.steps(button) {
        let modulus = IBig::from(modulus(shape, light)?);
        period *= &modulus / (&period * step).gcd(&modulus);
    }
    Some(period)
}
