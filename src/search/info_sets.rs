//! Few presses, at any nullity: information sets, after Brouwer and Zimmermann.
//!
//! The presses on an information set of columns decide the solution. Once every solution with at most
//! r presses on a set has been listed, any other has at least r + 1 there. Sets that share no weight
//! add up, so the bound rises by one set at a time until it passes the best. A column that weighs w
//! can serve w sets. Columns borrowed to complete a set pay nothing, and could hide as many presses
//! as they can hold, which the bound gives away.

use super::{Incumbent, Nanos};
use crate::control::{Control, Stopped};
use crate::random::Random;

/// Solutions whose cost is the sum over columns of weight times presses.
pub(super) trait Space {
    fn weights(&self) -> &[u64];
    /// The most presses in one column.
    fn most_presses(&self) -> usize;
    /// Takes as the information set the earliest columns of `order` that make one, and returns them.
    fn arrange(&mut self, order: &[usize], control: &Control) -> Result<Vec<usize>, Stopped>;
    fn arrange_time(&self) -> Nanos;
    /// Offers every solution with exactly this many presses on the information set.
    fn list(&self, presses: usize, best: &Incumbent, control: &Control) -> Result<(), Stopped>;
    fn list_time(&self, presses: usize) -> Nanos;
}

/// The binomial coefficient.
pub(super) fn choose(of: usize, take: usize) -> f64 {
    (0..take).fold(1.0, |ways, taken| ways * of.saturating_sub(taken) as f64 / (taken + 1) as f64)
}

struct Set {
    columns: Vec<usize>,
    /// The weight that it took from each of its own columns.
    weight: u64,
    /// The presses that its borrowed columns can hold.
    hidden: usize,
}

/// A search that can be left and taken up again.
pub(super) struct InfoSets {
    sets: Vec<Set>,
    /// The weight that no set has taken yet.
    spare: Vec<u64>,
    /// Columns by falling spare weight, ties in a random order.
    order: Vec<usize>,
    presses: usize,
    next: usize,
    /// Every solution not yet offered costs at least this.
    pub(super) bound: u64,
}

impl InfoSets {
    pub(super) fn new(space: &impl Space) -> Self {
        let spare = space.weights().to_vec();
        let mut order: Vec<usize> = (0..spare.len()).collect();
        Random::new(0).shuffle(&mut order);
        Self { sets: Vec::new(), spare, order, presses: 0, next: 0, bound: 0 }
    }

    pub(super) fn step_time(&self, space: &impl Space) -> Nanos {
        let sorting = if self.presses == 0 { 5.0 * self.order.len() as f64 } else { 0.0 };
        sorting + space.arrange_time() + space.list_time(self.presses)
    }

    /// Lists one set at one number of presses.
    pub(super) fn step(
        &mut self,
        space: &mut impl Space,
        best: &Incumbent,
        control: &Control,
    ) -> Result<(), Stopped> {
        if self.next < self.sets.len() {
            space.arrange(&self.sets[self.next].columns, control)?;
        } else if !self.add_set(space, control)? {
            (self.presses, self.next) = (1, 0);
            return Ok(());
        }
        space.list(self.presses, best, control)?;
        let set = &self.sets[self.next];
        if self.presses >= set.columns.len() * space.most_presses() {
            self.bound = u64::MAX;
        } else if self.presses >= set.hidden {
            self.bound += set.weight;
        }
        self.next += 1;
        if self.presses > 0 && self.next == self.sets.len() {
            (self.presses, self.next) = (self.presses + 1, 0);
        }
        Ok(())
    }

    /// Whether another set was worth having. The first always is.
    fn add_set(&mut self, space: &mut impl Space, control: &Control) -> Result<bool, Stopped> {
        self.order.sort_by_key(|&column| !self.spare[column]);
        let columns = space.arrange(&self.order, control)?;
        let own: Vec<usize> = columns.iter().copied().filter(|&column| self.spare[column] > 0).collect();
        if !self.sets.is_empty() && 2 * own.len() <= columns.len() {
            return Ok(false);
        }
        let weight = own.iter().map(|&column| self.spare[column]).min().unwrap_or(0);
        own.iter().for_each(|&column| self.spare[column] -= weight);
        self.sets.push(Set { weight, hidden: (columns.len() - own.len()) * space.most_presses(), columns });
        Ok(true)
    }
}
