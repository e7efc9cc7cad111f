//! From all solutions to the fewest presses: a file for each method, and `plan` to pick among them.
//!
//! Two-state solutions are searched as `votes`, others as a `coset`. Every method keeps equality: it
//! drops a solution only if that costs strictly more than the best, so ties are settled exactly.

mod anytime;
pub(crate) mod blank_rows;
mod chain;
pub(crate) mod code;
mod coset;
pub(crate) mod deepen;
pub(crate) mod gray;
mod incumbent;
mod info_sets;
pub(crate) mod parts;
pub(crate) mod plan;
mod split;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod transform;
pub(crate) mod votes;
mod walk;

pub(crate) use incumbent::Incumbent;

/// An estimate of time on one core. Plans use plain arithmetic on these and never a clock, so that
/// every machine picks the same method and shards agree.
type Nanos = f64;

fn two_to(power: usize) -> f64 {
    (0..power.min(2000)).fold(1.0, |value, _| 2.0 * value)
}
