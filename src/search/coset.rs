//! Solutions over any Z/K: one of them plus the span of the quiet patterns, a byte to a column.
//!
//! Buttons that agree in every solution merge into the column of the first, which keeps the order of ties.

use std::collections::HashMap;

use super::{Incumbent, Nanos, anytime, info_sets};
use crate::algebra::howell::{Howell, PivotRow};
use crate::algebra::span;
use crate::control::{Control, Stopped};
use crate::random::Random;

#[derive(Clone)]
pub(super) struct Coset {
    /// Columns are taken from the left, unless it has been arranged since.
    pub(super) quiet: Howell,
    pub(super) start: Vec<u8>,
    /// How many buttons each column stands for.
    pub(super) weights: Vec<u64>,
    /// The first of them.
    pub(super) buttons: Vec<usize>,
    column_of: Vec<usize>,
}

impl Coset {
    pub(super) fn new(quiet: &Howell, mut start: Vec<u8>) -> Self {
        quiet.shorten(&mut start);
        let worth_merging = quiet.order().to_u64().is_none_or(|solutions| solutions > 256);
        let (mut seen, mut buttons, mut weights) = (HashMap::new(), Vec::new(), Vec::new());
        let mut column_of = Vec::with_capacity(start.len());
        for (button, &presses) in start.iter().enumerate() {
            let key =
                || quiet.rows.iter().map(|row| row.values[button]).chain([presses]).collect::<Vec<u8>>();
            let column = if worth_merging { *seen.entry(key()).or_insert(buttons.len()) } else { button };
            if column == buttons.len() {
                buttons.push(button);
                weights.push(0);
            }
            weights[column] += 1;
            column_of.push(column);
        }
        let merged = |values: &[u8]| buttons.iter().map(|&button| values[button]).collect();
        let rows = quiet
            .rows
            .iter()
            .map(|row| PivotRow { column: column_of[row.column], values: merged(&row.values) });
        let quiet = Howell { ring: quiet.ring, rows: rows.collect(), rest: Vec::new() };
        Self { quiet, start: merged(&start), weights, buttons, column_of }
    }

    pub(super) fn columns(&self) -> usize {
        self.start.len()
    }

    pub(super) fn generators(&self) -> Vec<Vec<u8>> {
        self.quiet.rows.iter().map(|row| row.values.clone()).collect()
    }

    #[inline(always)]
    pub(super) fn cost(&self, presses: &[u8]) -> u64 {
        presses
            .iter()
            .zip(&self.weights)
            .map(|(&presses, &weight)| u64::from(presses) * u64::from(weight as u32))
            .sum()
    }

    #[inline(always)]
    pub(super) fn offer(&self, presses: &[u8], best: &Incumbent) {
        best.offer(self.cost(presses), || presses.to_vec());
    }

    pub(super) fn incumbent(&self) -> Incumbent {
        Incumbent::new(self.cost(&self.start), self.start.clone())
    }

    /// From a value for each column, one for each button.
    pub(super) fn unmerged(&self, presses: &[u8]) -> Vec<u8> {
        self.column_of.iter().map(|&column| presses[column]).collect()
    }

    fn row_time(&self) -> Nanos {
        30.0 + 0.6 * self.columns() as f64
    }

    /// Offers the solutions that agree with `presses` on the pivots before row `first` and have exactly
    /// `left` presses on the others. Only the rows that `branch` allows may be the first to be added.
    fn list_from(
        &self,
        presses: &[u8],
        first: usize,
        mut left: usize,
        branch: &dyn Fn(usize) -> bool,
        best: &Incumbent,
        control: &Control,
    ) -> Result<(), Stopped> {
        let ring = self.quiet.ring;
        for (at, row) in self.quiet.rows.iter().enumerate().skip(first) {
            let (now, pivot) = (usize::from(presses[row.column]), usize::from(row.pivot()));
            let values = (now % pivot..=left.min(usize::from(ring.modulus) - 1)).step_by(pivot);
            for value in values.filter(|&value| value != now && branch(at)) {
                if value < left || now > 0 {
                    control.poll("searching", 0.0)?;
                }
                let mut sum = presses.to_vec();
                let gap = (value + usize::from(ring.modulus) - now) % usize::from(ring.modulus);
                ring.add_row(&mut sum, &row.values, (gap / pivot) as u8);
                self.list_from(&sum, at + 1, left - value, &|_| true, best, control)?;
            }
            let Some(rest) = left.checked_sub(now) else { return Ok(()) };
            left = rest;
        }
        if left == 0 {
            self.offer(presses, best);
        }
        Ok(())
    }
}

impl info_sets::Space for Coset {
    fn weights(&self) -> &[u64] {
        &self.weights
    }

    fn most_presses(&self) -> usize {
        usize::from(self.quiet.ring.modulus) - 1
    }

    fn arrange_time(&self) -> Nanos {
        let rows = self.quiet.rows.len() as f64;
        rows * (rows + 8.0) * (10.0 + 0.06 * self.columns() as f64)
    }

    fn arrange(&mut self, order: &[usize], control: &Control) -> Result<Vec<usize>, Stopped> {
        self.quiet = Howell::new(self.quiet.ring, self.generators(), order.iter().copied(), control)?;
        self.quiet.clear_above(control)?;
        self.quiet.shorten(&mut self.start);
        Ok(self.quiet.rows.iter().map(|row| row.column).collect())
    }

    fn list_time(&self, presses: usize) -> Nanos {
        let rows = self.quiet.rows.len();
        info_sets::choose(rows + presses, presses) * (self.row_time() + 4.0 * rows as f64)
    }

    fn list(&self, presses: usize, best: &Incumbent, control: &Control) -> Result<(), Stopped> {
        if presses < 2 {
            return self.list_from(&self.start, 0, presses, &|_| true, best, control);
        }
        control.each(
            "searching",
            self.quiet.rows.len() as u64,
            || (),
            |(), piece| {
                self.list_from(
                    &self.start,
                    0,
                    presses,
                    &|row| row as u64 == piece && control.shard.owns(piece),
                    best,
                    control,
                )
            },
        )
    }
}

impl anytime::Descent for Coset {
    fn descent_time(&self) -> Nanos {
        use info_sets::Space;
        self.arrange_time() + (3 * self.quiet.rows.len() * self.most_presses()) as f64 * self.row_time()
    }

    /// Takes a random information set, and adds its rows while that helps: to the solution that is
    /// blank on the set or to the best so far.
    fn descend(&mut self, random: &mut Random, best: &Incumbent, control: &Control) -> Result<(), Stopped> {
        use info_sets::Space;
        let mut order: Vec<usize> = (0..self.columns()).collect();
        random.shuffle(&mut order);
        self.arrange(&order, control)?;
        let presses = if random.below(4) == 0 { best.best().choice } else { self.start.clone() };
        let (mut here, digits) = ((self.cost(&presses), presses), self.quiet.digits());
        loop {
            let before = here.0;
            for digit in digits.chunks(1) {
                control.poll("searching", 0.0)?;
                span::each_sum(self.quiet.ring, &here.1.clone(), digit, 1..digit[0].radix.into(), |sum| {
                    let cost = self.cost(sum);
                    if cost < here.0 {
                        here = (cost, sum.to_vec());
                    }
                });
            }
            self.offer(&here.1, best);
            if here.0 == before {
                return Ok(());
            }
        }
    }
}
