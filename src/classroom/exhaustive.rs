//! Try every set of presses.
//!
//! Order never matters and K presses cancel, so there are K^buttons sets. They are counted off like
//! an odometer: a wheel that moves on is one more press of its button, even from K - 1 round to 0.

use super::{Tally, candidates};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{Goal, Puzzle};

const MOST_SETS: usize = 1 << 30;

pub(crate) fn exhaustive(puzzle: &Puzzle, control: &Control) -> Result<Tally> {
    let shape = puzzle.shape();
    let states = shape.states();
    let buttons: Vec<usize> =
        (0..shape.button_slots()).filter(|&button| shape.can_press(button)).take(31).collect();
    let sets = candidates(states, buttons.len(), MOST_SETS).ok_or_else(|| {
        Error::limit("the exhaustive method tries at most 2^30 sets of presses, and this puzzle has more; use --method auto")
    })?;
    let reach: Vec<_> = buttons.iter().map(|&button| shape.reach(button)).collect();
    let watched: Vec<usize> = (0..shape.light_slots()).filter(|&light| puzzle.matters(light)).collect();

    let mut need = puzzle.need();
    let mut presses = vec![0; shape.button_slots()];
    let mut tally = Tally::default();
    for set in 0..sets {
        if control.poll_every(4096, "trying every set", set, sets).is_err() {
            return Ok(tally);
        }
        if watched
            .iter()
            .all(|&light| need[light] == if *puzzle.goal() == Goal::Same { need[watched[0]] } else { 0 })
        {
            tally.add(&presses);
        }
        for (&button, reach) in buttons.iter().zip(&reach) {
            for &(light, step) in reach {
                need[light] = need[light].checked_sub(step).unwrap_or_else(|| states - step + need[light]);
            }
            presses[button] += 1;
            if presses[button] < states {
                break;
            }
            presses[button] = 0;
        }
    }
    Ok(Tally { finished: true, ..tally })
}
