//! A certificate as an argument that a player can check by hand.
//!
//! No press changes the weighted sum of the states, and the goal's sum is not the start's. With two
//! states that is a statement about even and odd; with more, the sum is written out.

use super::words::{light_name, listed, signed};
use crate::algebra::bits;
use crate::answer::Answer;
use crate::puzzle::{Goal, Pattern, Puzzle, Shape};

/// The most lights that a reason names in full, and how many it names of more.
const MAX_NAMED_LIGHTS: usize = 16;
const SAMPLED_LIGHTS: usize = 4;

impl Answer {
    /// Why the puzzle is impossible, in words that a player can check by hand. `None` if it is not, or
    /// if this is another puzzle's answer. The wording may change between releases.
    ///
    /// ```
    /// use fliptile::{Puzzle, Shape, solve};
    /// let puzzle = Puzzle::new(Shape::grid(1, 2)?, vec![1, 0])?;
    /// let reason = solve(&puzzle)?.reason(&puzzle).unwrap();
    /// assert!(reason.starts_with("Every press changes an even number of lights (1,1) and (1,2)"));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        let sums = Sums::of(puzzle, self.certificate().filter(|_| self.fits(puzzle))?);
        let (shape, same) = (puzzle.shape(), *puzzle.goal() == Goal::Same);
        Some(if shape.states() == 2 { sums.by_parity(shape, same) } else { sums.by_total(shape, same) })
    }
}

/// What one pass over a certificate gathers.
#[derive(Default)]
struct Sums {
    /// The lights that have a weight.
    lights: u64,
    /// The first of them, with their weights.
    first: Vec<(usize, u8)>,
    /// How many of them differ from the target.
    wrong: u64,
    /// The weighted sums, which only the argument for more than two states needs.
    start: u64,
    target: u64,
}

impl Sums {
    fn of(puzzle: &Puzzle, weights: &Pattern) -> Self {
        let (mut sums, target) = (Self::default(), puzzle.target());
        if let Some(grid) = puzzle.shape().as_grid().filter(|_| puzzle.is_plain()) {
            let mut rows = [weights, puzzle.start(), &target].map(|pattern| pattern.packed_rows(grid.cols));
            for row in 0..grid.rows {
                let [weights, start, target] = rows.each_mut().map(|rows| rows.next_row());
                let lights = bits::ones(weights).map(|col| (row * grid.cols + col, 1));
                sums.first.extend(lights.take(MAX_NAMED_LIGHTS - sums.first.len()));
                sums.lights += bits::count(weights);
                for ((weights, start), target) in weights.iter().zip(start).zip(target) {
                    sums.wrong += u64::from((weights & (start ^ target)).count_ones());
                }
            }
            return sums;
        }
        let lights = weights.iter().zip(puzzle.start().iter().zip(target.iter())).enumerate();
        for (light, (weight, (start, target))) in lights.filter(|(_, (weight, _))| *weight != 0) {
            if sums.first.len() < MAX_NAMED_LIGHTS {
                sums.first.push((light, weight));
            }
            sums.lights += 1;
            sums.wrong += u64::from(start != target);
            sums.start += u64::from(weight) * u64::from(start);
            sums.target += u64::from(weight) * u64::from(target);
        }
        sums
    }

    fn is_abridged(&self) -> bool {
        self.lights > MAX_NAMED_LIGHTS as u64
    }

    /// `lights a, b and c`, or the first few of many.
    fn named(&self, shape: &Shape) -> String {
        let names: Vec<String> = self.first.iter().map(|&(light, _)| light_name(shape, light)).collect();
        if self.is_abridged() {
            format!("the certificate's {} lights ({}, ...)", self.lights, names[..SAMPLED_LIGHTS].join(", "))
        } else if names.len() == 1 {
            format!("light {}", names[0])
        } else {
            format!("lights {}", listed(&names))
        }
    }

    fn by_parity(&self, shape: &Shape, same: bool) -> String {
        let (lights, wrong) = (self.named(shape), self.wrong);
        if self.lights == 1 {
            return format!("No press changes {lights}, but it must change.");
        }
        let but = match (same, wrong, self.lights - wrong) {
            (false, 1, _) | (true, 1, 1) => "one of them must change".into(),
            (false, _, _) => format!("an odd number of them ({wrong}) must change"),
            (true, on, off) => {
                format!("an odd number of them must change: the {on} on, or else the {off} off")
            }
        };
        format!("Every press changes an even number of {lights}, but {but}.")
    }

    fn by_total(&self, shape: &Shape, same: bool) -> String {
        let states = shape.states();
        let total = if self.is_abridged() {
            format!("Multiply the state of each of {} by its weight, and add up", self.named(shape))
        } else {
            format!("Take each light as its state, and work out {}", self.formula(shape))
        };
        let (start, target) = (self.start % u64::from(states), self.target % u64::from(states));
        let goal = if same { "whenever the lights are all the same" } else { "at the goal" };
        format!(
            "{total}. No press changes this total modulo {states}, \
             but it is {start} at the start and {target} {goal}."
        )
    }

    /// Like `A - 2*B`.
    fn formula(&self, shape: &Shape) -> String {
        let mut formula = String::new();
        for &(light, weight) in &self.first {
            let (weight, name) = (signed(weight, shape.states()), light_name(shape, light));
            formula += match (formula.is_empty(), weight < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if weight.abs() > 1 {
                formula += &format!("{}*", weight.abs());
            }
            // A name such as `2` or `a-b` must not read as arithmetic.
            let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
            formula += &if is_word || shape.as_named().is_none() { name } else { format!("(light {name})") };
        }
        formula
    }
}
