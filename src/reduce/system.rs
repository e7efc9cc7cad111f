//! A puzzle as sparse equations over Z/K: one for each light that matters.
//!
//! The unknowns are the buttons, and then helpers whose values the buttons fix, so that they add no
//! solutions. The goal `same` is a helper that steps every light. Under `rowcol` each line's total is
//! a helper with an equation of its own, which leaves three terms a light in place of a row and a column.

use crate::algebra::ring::Ring;
use crate::algebra::sparse::Lists;
use crate::puzzle::{Goal, Puzzle, Rule};

pub(super) struct System {
    pub(super) ring: Ring,
    /// Each equation's unknowns. The lights come first; one that does not matter has none.
    pub(super) equations: Lists,
    /// Each unknown's equations. The buttons come first.
    pub(super) unknowns: Lists,
    /// The unknowns that exist, in the order in which to sweep them.
    pub(super) sweep: Vec<u32>,
}

impl System {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let (ring, lights, buttons) = (Ring::new(shape.states()), shape.light_slots(), shape.button_slots());
        let matters: Vec<bool> = (0..lights).map(|light| puzzle.matters(light)).collect();
        let watched = |link: &(usize, u8)| matters.get(link.0).is_none_or(|&matters| matters);
        let lines = shape.as_grid().filter(|grid| grid.rule == Rule::RowCol);
        let less = ring.negative(1);

        let mut unknowns = Lists::new();
        let mut links = Vec::new();
        for button in 0..buttons {
            match lines.filter(|_| shape.can_press(button)) {
                // A press is in both its lines' totals but changes its own light once.
                Some(grid) => {
                    links = vec![
                        (button, less),
                        (lights + button / grid.cols, 1),
                        (lights + grid.rows + button % grid.cols, 1),
                    ]
                }
                None => shape.reach_into(button, &mut links),
            }
            unknowns.push(links.iter().copied().filter(watched));
        }
        if let Some(grid) = lines {
            let rows = (0..grid.rows).map(|row| grid.row(row).step_by(1));
            let columns = (0..grid.cols).map(|col| (col..lights).step_by(grid.cols));
            for (line, cells) in rows.chain(columns).enumerate() {
                unknowns.push(cells.map(|light| (light, 1)).filter(watched).chain([(lights + line, less)]));
            }
        }
        if *puzzle.goal() == Goal::Same && matters.contains(&true) {
            unknowns.push((0..lights).map(|light| (light, 1)).filter(watched));
        }

        // Sweeping across the shorter side leaves the fewest buttons free.
        let wide = shape.as_grid().filter(|grid| grid.cols > grid.rows && grid.rule != Rule::Hex);
        let in_sweep = |at: usize| wide.map_or(at, |grid| at % grid.rows * grid.cols + at / grid.rows);
        let pressable = (0..buttons).map(in_sweep).filter(|&button| shape.can_press(button));
        let sweep = (buttons..unknowns.len()).chain(pressable).map(|unknown| unknown as u32).collect();
        let equations = unknowns.transposed(lights + lines.map_or(0, |grid| grid.rows + grid.cols));
        Self { ring, equations, unknowns, sweep }
    }
}
