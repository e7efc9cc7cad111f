//! Solutions over any Z/K: one of them plus the span of the quiet patterns, a byte to a column.
//!
//! Buttons that agree in every solution merge into the column of the first, which keeps the order of ties.

use std::collections::HashMap;

use crate::algebra::howell::{Howell, PivotRow};
use crate::control::{Control, STEPS_PER_POLL, Stopped};
use crate::search::sink::{Candidate, Sink};
use crate::search::strategy::{Nanos, Space};

/// Listing this many solutions is quicker than looking for columns to merge.
const MAX_SOLUTIONS_UNMERGED: u64 = 256;

/// A choice is a count for each column.
#[derive(Clone)]
pub(crate) struct Coset {
    /// Its pivots are taken from the left, unless an information set has been chosen since.
    pub(crate) quiet: Howell,
    /// The solution that is least at every pivot.
    pub(crate) start: Vec<u8>,
    /// How many buttons each column stands for.
    pub(crate) weights: Vec<u64>,
    /// The row and column of the first of them.
    pub(crate) positions: Vec<(usize, usize)>,
    column_of: Vec<usize>,
}

impl Coset {
    pub(crate) fn new(
        quiet: &Howell,
        mut start: Vec<u8>,
        position: impl Fn(usize) -> (usize, usize),
        control: &Control,
    ) -> Result<Self, Stopped> {
        quiet.reduce(&mut start);
        let merges = quiet.order().to_u64().is_none_or(|solutions| solutions > MAX_SOLUTIONS_UNMERGED);
        let (mut seen, mut buttons, mut weights) = (HashMap::new(), Vec::new(), Vec::new());
        let mut column_of = Vec::with_capacity(start.len());
        for (button, &presses) in start.iter().enumerate() {
            control.poll_every(
                1 + 16 * STEPS_PER_POLL / quiet.rows.len(),
                "planning",
                button,
                start.len(),
            )?;
            let key =
                || quiet.rows.iter().map(|row| row.values[button]).chain([presses]).collect::<Vec<u8>>();
            let column = if merges { *seen.entry(key()).or_insert(buttons.len()) } else { button };
            if column == buttons.len() {
                buttons.push(button);
                weights.push(0);
            }
            weights[column] += 1;
            column_of.push(column);
        }
        let merged = |values: &[u8]| buttons.iter().map(|&button| values[button]).collect();
        let row = |row: &PivotRow| PivotRow { column: column_of[row.column], values: merged(&row.values) };
        let quiet = Howell::from_rows(quiet.ring, quiet.rows.iter().map(row).collect());
        let positions = buttons.iter().map(|&button| position(button)).collect();
        Ok(Self { quiet, start: merged(&start), weights, positions, column_of })
    }

    pub(crate) fn columns(&self) -> usize {
        self.start.len()
    }

    /// The time to add one row to a solution and work out the sum's cost.
    pub(crate) fn row_time(&self) -> Nanos {
        30.0 + 0.6 * self.columns() as f64
    }

    pub(crate) fn generators(&self) -> Vec<Vec<u8>> {
        self.quiet.rows.iter().map(|row| row.values.clone()).collect()
    }

    #[inline(always)]
    pub(crate) fn cost(&self, presses: &[u8]) -> u64 {
        // A weight counts buttons, so it fits 32 bits, and saying so lets the product be vectorised.
        let cost = |(&times, &weight): (&u8, &u64)| u64::from(times) * u64::from(weight as u32);
        presses.iter().zip(&self.weights).map(cost).sum()
    }

    #[inline(always)]
    pub(crate) fn offer(&self, presses: &[u8], sink: &Sink) {
        sink.offer(self.cost(presses), || presses.to_vec());
    }

    /// From a solution's value for each button, one for each column.
    pub(crate) fn merged(&self, presses: impl Iterator<Item = u8>) -> Vec<u8> {
        let mut merged = vec![0; self.columns()];
        for (&column, times) in self.column_of.iter().zip(presses) {
            merged[column] = times;
        }
        merged
    }

    /// From a value for each column, one for each button.
    pub(crate) fn unmerged(&self, presses: &[u8]) -> Vec<u8> {
        self.column_of.iter().map(|&column| presses[column]).collect()
    }
}

impl Space for Coset {
    type Choice = Vec<u8>;

    fn first(&self) -> Candidate {
        Candidate { cost: self.cost(&self.start), choice: self.start.clone() }
    }
}
