//! Lightly lit puzzles of any kind, with no algebra: iterative deepening.
//!
//! Some button of the first wrong light must be pressed. Try each, and bar it while trying the later
//! ones, so that no set of presses is met twice. Wrong lights that share no button need a press each,
//! which prunes almost everything when presses are far apart. The work is capped by a count of steps.

use std::collections::BTreeSet;

use crate::algebra::ring::Ring;
use crate::algebra::sparse::Lists;
use crate::control::Control;
use crate::puzzle::{Goal, Puzzle};

const MOST_PRESSES: usize = 400;
const MOST_STEPS: usize = 50_000_000;
/// A small puzzle gets fewer steps, since the other methods will be quick on it.
const STEPS_PER_LINK: usize = 3000;

/// The answer, if at most a third of the lights are wrong and it is found within the cap.
pub(crate) fn search(puzzle: &Puzzle, control: &Control) -> Option<Vec<u8>> {
    let shape = puzzle.shape();
    let (ring, need) = (Ring::new(shape.states()), puzzle.need());
    let watched: Vec<usize> = (0..need.len()).filter(|&light| puzzle.matters(light)).collect();
    let mut right = vec![0; if *puzzle.goal() == Goal::Same { shape.states().into() } else { 1 }];
    for &light in &watched {
        right.get_mut(usize::from(need[light])).into_iter().for_each(|lights| *lights += 1);
    }
    if right.iter().all(|&right| 3 * right < 2 * watched.len()) {
        return None;
    }
    let mut buttons = Lists::new();
    (0..shape.button_slots()).for_each(|button| {
        buttons.push(shape.reach(button).into_iter().filter(|link| puzzle.matters(link.0)))
    });
    let reach = (0..buttons.len()).map(|button| buttons.get(button).len()).max().unwrap_or(0);
    let mut search = Deepen {
        ring,
        lights: buttons.transposed(need.len()),
        steps_left: MOST_STEPS.min(STEPS_PER_LINK.saturating_mul(buttons.links() + 1)),
        barred: vec![false; buttons.len()],
        claimed: vec![0; buttons.len()],
        buttons,
        need,
        wrong: BTreeSet::new(),
        pressed: Vec::new(),
        best: None,
        control,
    };
    let mut aim = None;
    for presses in 0..=MOST_PRESSES {
        // Under `same`, each common shift of the need is a goal of its own.
        for (shift, _) in
            (0..=u8::MAX).zip(&right).filter(|&(_, right)| watched.len() - right <= presses * reach)
        {
            if aim != Some(shift) {
                search.aim(&watched, ring.add_product(shift, aim.unwrap_or(0), ring.negative(1)))?;
                aim = Some(shift);
            }
            search.extend(presses)?;
        }
        if let Some(best) = search.best {
            let mut presses = vec![0; shape.button_slots()];
            best.into_iter().for_each(|button| presses[button] += 1);
            return Some(presses);
        }
    }
    None
}

/// Its methods return `None` once the steps or the time have run out.
struct Deepen<'a> {
    ring: Ring,
    /// Each button's lights, and each light's buttons.
    buttons: Lists,
    lights: Lists,
    need: Vec<u8>,
    wrong: BTreeSet<usize>,
    barred: Vec<bool>,
    /// The value of `steps_left` when a wrong light last counted on the button.
    claimed: Vec<usize>,
    pressed: Vec<usize>,
    /// Sorted. Of two such lists of one length, the greater presses later buttons and wins the tie.
    best: Option<Vec<usize>>,
    steps_left: usize,
    control: &'a Control<'a>,
}

impl Deepen<'_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        let before = self.steps_left;
        self.steps_left = before.checked_sub(steps).filter(|&left| left > 0)?;
        if before >> 18 == self.steps_left >> 18 {
            Some(())
        } else {
            self.control.poll("searching", 0.0).ok()
        }
    }

    /// Takes `shift` from every light's need.
    fn aim(&mut self, watched: &[usize], shift: u8) -> Option<()> {
        watched.iter().for_each(|&light| {
            self.need[light] = self.ring.add_product(self.need[light], self.ring.negative(shift), 1)
        });
        self.wrong = watched.iter().copied().filter(|&light| self.need[light] != 0).collect();
        self.spend(watched.len())
    }

    fn add_to_need(&mut self, button: usize, times: u8) {
        for &(light, step) in self.buttons.get(button) {
            let (light, need) = (light as usize, &mut self.need[light as usize]);
            *need = self.ring.add_product(*need, step, times);
            _ = if *need == 0 { self.wrong.remove(&light) } else { self.wrong.insert(light) };
        }
    }

    /// Whether more than `presses` wrong lights share no button that may still be pressed.
    fn needs_more_than(&mut self, presses: usize) -> Option<bool> {
        let (mut apart, mut steps) = (0, 1);
        for &light in &self.wrong {
            let open = self
                .lights
                .get(light)
                .iter()
                .map(|link| link.0 as usize)
                .filter(|&button| !self.barred[button]);
            steps += 2 + self.lights.get(light).len();
            if open.clone().all(|button| self.claimed[button] != self.steps_left) {
                open.for_each(|button| self.claimed[button] = self.steps_left);
                apart += 1;
                if apart > presses {
                    break;
                }
            }
        }
        self.spend(steps).map(|()| apart > presses)
    }

    /// Tries every way to finish within so many more presses. None was found with fewer.
    fn extend(&mut self, presses: usize) -> Option<()> {
        let Some(&light) = self.wrong.first() else {
            let mut found = self.pressed.clone();
            found.sort_unstable();
            self.best = self.best.take().max(Some(found));
            return self.spend(10 * self.pressed.len());
        };
        if self.needs_more_than(presses)? {
            return Some(());
        }
        let open: Vec<usize> = self
            .lights
            .get(light)
            .iter()
            .map(|link| link.0 as usize)
            .filter(|&button| !self.barred[button])
            .collect();
        for &button in &open {
            self.spend(10 * self.buttons.get(button).len())?;
            self.add_to_need(button, self.ring.negative(1));
            self.pressed.push(button);
            self.extend(presses - 1)?;
            self.pressed.pop();
            self.add_to_need(button, 1);
            self.barred[button] = true;
        }
        open.into_iter().for_each(|button| self.barred[button] = false);
        Some(())
    }
}
