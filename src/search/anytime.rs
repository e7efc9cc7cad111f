//! For searches that may not finish: take turns at raising the bound and lowering the count.

use super::info_sets::{InfoSets, Space};
use super::{Incumbent, Nanos};
use crate::control::{Control, Stopped};
use crate::options::Shard;
use crate::random::Random;

pub(super) trait Descent {
    /// Looks for a better solution at random. It proves nothing.
    fn descend(&mut self, random: &mut Random, best: &Incumbent, control: &Control) -> Result<(), Stopped>;
    fn descent_time(&self) -> Nanos;
}

/// A light scramble is proved within this much work, so the descent waits for it.
const HEAD_START: Nanos = 2e7;

/// Works until the best is proved, the budget is spent or it is stopped. Returns what every solution
/// that it has not offered costs at least.
pub(super) fn search(
    mut space: impl Space + Descent,
    budget: Nanos,
    best: &Incumbent,
    control: &Control,
) -> u64 {
    let (mut sets, mut random) = (InfoSets::new(&space), Random::new(1));
    let (mut proving, mut descending) = (0.0, HEAD_START);
    while best.gap(sets.bound).is_some() {
        let spent = if budget.is_finite() { 0.0 } else { control.spent() };
        let control = control.at(spent);
        let (step, descent) = (sets.step_time(&space), space.descent_time());
        let prove = proving + step <= descending + descent;
        if prove {
            proving += step;
        } else {
            descending += descent;
        }
        if proving + descending - HEAD_START > budget {
            break;
        }
        let outcome = control.poll("searching", 0.0).and_then(|()| match prove {
            true => sets.step(&mut space, best, &control),
            false => space.descend(&mut random, best, &control.sharing(Shard::WHOLE)),
        });
        if outcome.is_err() {
            break;
        }
    }
    sets.bound
}
