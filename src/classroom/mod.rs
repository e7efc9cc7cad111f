//! The two methods that every write-up teaches. They are slow and plain, which also makes them the
//! oracles for the tests of the fast ones.

mod exhaustive;
mod first_row;

pub(crate) use exhaustive::exhaustive;
pub(crate) use first_row::first_row;

/// The solutions met so far.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    /// The least of them, as its count and its presses.
    pub(crate) best: Option<(u64, Vec<u8>)>,
    pub(crate) solutions: u64,
    /// Whether every candidate was tried.
    pub(crate) finished: bool,
}

impl Tally {
    fn add(&mut self, presses: &[u8]) {
        let count = presses.iter().map(|&times| u64::from(times)).sum();
        self.solutions += 1;
        if self.best.as_ref().is_none_or(|(fewest, least)| (count, presses) < (*fewest, least)) {
            self.best = Some((count, presses.to_vec()));
        }
    }
}

/// `states` to the power `buttons`, if that is at most `most`.
fn candidates(states: u8, buttons: usize, most: usize) -> Option<usize> {
    usize::from(states).checked_pow(buttons.try_into().ok()?).filter(|&candidates| candidates <= most)
}
