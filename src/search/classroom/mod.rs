//! The two methods that every write-up teaches. They are slow and simple, which also makes them the
//! oracles for the tests of the fast ones.

mod exhaustive;
mod first_row;

pub(crate) use exhaustive::exhaustive;
pub(crate) use first_row::first_row;

use super::Bound;
use super::sink::Candidate;

/// The solutions met so far.
#[derive(Debug)]
pub(crate) struct Tally {
    pub(crate) best: Option<Candidate>,
    pub(crate) solutions: u64,
    pub(crate) bound: Bound,
}

impl Tally {
    const EMPTY: Self = Self { best: None, solutions: 0, bound: Bound::NOTHING };

    fn add(&mut self, presses: &[u8]) {
        let cost = presses.iter().map(|&times| u64::from(times)).sum();
        self.solutions += 1;
        if self.best.as_ref().is_none_or(|best| (cost, presses) < (best.cost, &best.choice)) {
            self.best = Some(Candidate { cost, choice: presses.to_vec() });
        }
    }
}

/// `states` to the power `buttons`, if that is at most `most`.
fn candidates(states: u8, buttons: usize, most: usize) -> Option<usize> {
    usize::from(states).checked_pow(buttons.try_into().ok()?).filter(|&candidates| candidates <= most)
}
