//! Few lights, many buttons: find the fewest presses for every board at once.
//!
//! The boards form a product of cycles, and a button is a step in it. Buttons are taken from the last
//! to the first, and a board remembers the latest that made it strictly cheaper. That is the first
//! button of its answer, and what is left after one press of it is that board's own answer.
//! O(boards * buttons * log K), in 2 to 6 bytes a board.

use super::coset::Coset;
use super::{Incumbent, Nanos};
use crate::algebra::count::Count;
use crate::algebra::cyclic::{Cycle, cycles};
use crate::control::{Control, Stopped};

pub(crate) const MOST_BOARDS: u64 = 1 << 26;
/// Marks a board that has not been reached.
const FAR: u16 = u16::MAX;

/// `None` where the table would not fit.
pub(super) fn time(coset: &Coset) -> Option<Nanos> {
    let modulus = coset.quiet.ring.modulus;
    let boards = Count::power(modulus, coset.columns()).over(coset.quiet.order()).to_u64()?;
    let (columns, passes) = (coset.columns() as f64, f64::from((modulus - 1).ilog2() + 1));
    let fits = boards <= MOST_BOARDS && coset.cost(&coset.start) < FAR.into();
    fits.then_some(columns * (passes * (1000.0 + 1.2 * boards as f64) + 2.0 * columns))
}

pub(super) fn search(coset: &Coset, best: &Incumbent, control: &Control) -> Result<(), Stopped> {
    let (quiet, columns) = (&coset.quiet, coset.columns());
    let checked = (0..columns).filter(|&column| quiet.pivot_at(column) != 1);
    let cycles =
        cycles(quiet.ring.modulus, &checked.map(|column| quiet.check(column, columns)).collect::<Vec<_>>());
    let mut first = vec![0; boards(&cycles)];
    costs(&cycles, &coset.weights, quiet.ring.modulus, control, |board, column| {
        first[board] = column as u32
    })?;

    let mut presses = vec![0; columns];
    loop {
        // The board that the start makes and these presses do not.
        let place = |cycle: &Cycle| {
            let gaps =
                coset.start.iter().zip(&presses).map(|(&start, &done)| i64::from(start) - i64::from(done));
            gaps.zip(&cycle.steps)
                .map(|(gap, &step)| gap * i64::from(step))
                .sum::<i64>()
                .rem_euclid(cycle.length.into())
        };
        match cycles
            .iter()
            .rev()
            .fold(0, |board, cycle| board * usize::from(cycle.length) + place(cycle) as usize)
        {
            0 => break,
            board => presses[first[board] as usize] += 1,
        }
    }
    coset.offer(&presses, best);
    Ok(())
}

/// The par of every board that some buttons make.
pub(crate) struct Table {
    cycles: Vec<Cycle>,
    columns: usize,
    pars: Vec<u16>,
}

impl Table {
    /// `lights` has each light's step for each button, and they make at most [`MOST_BOARDS`] boards.
    pub(crate) fn new(modulus: u8, lights: &[Vec<u8>], control: &Control) -> Result<Self, Stopped> {
        let (cycles, columns) = (cycles(modulus, lights), lights.first().map_or(0, Vec::len));
        let pars = costs(&cycles, &vec![1; columns], modulus, control, |_, _| {})?;
        Ok(Self { cycles, columns, pars })
    }

    /// How many boards need 0, 1, 2, ... presses.
    pub(crate) fn distribution(&self) -> Vec<u64> {
        let mut boards = vec![0; usize::from(self.pars.iter().copied().max().unwrap_or(0)) + 1];
        self.pars.iter().for_each(|&par| boards[usize::from(par)] += 1);
        boards
    }

    /// The numbers of the boards of this par.
    pub(crate) fn boards_of(&self, par: u64) -> Vec<u32> {
        (0..).zip(&self.pars).filter(|&(_, &own)| u64::from(own) == par).map(|(board, _)| board).collect()
    }

    /// The button of each press in a shortest way to make a board.
    pub(crate) fn presses(&self, board: u32) -> Vec<usize> {
        let undone = |board: usize, column: usize| {
            let (mut rest, mut unit, mut before) = (board, 1, 0);
            for cycle in &self.cycles {
                let (length, step) = (usize::from(cycle.length), usize::from(cycle.steps[column]));
                before += (rest % length + length - step) % length * unit;
                (rest, unit) = (rest / length, unit * length);
            }
            before
        };
        // A press that is no help now is none later either, so one pass over the buttons will do.
        let (mut board, mut presses) = (board as usize, Vec::new());
        for column in 0..self.columns {
            while self.pars[undone(board, column)] + 1 == self.pars[board] {
                board = undone(board, column);
                presses.push(column);
            }
        }
        presses
    }
}

fn boards(cycles: &[Cycle]) -> usize {
    cycles.iter().map(|cycle| usize::from(cycle.length)).product()
}

/// Every board's least cost. The first cycle is the lowest digit of a board's number.
fn costs(
    cycles: &[Cycle],
    weights: &[u64],
    modulus: u8,
    control: &Control,
    mut improved: impl FnMut(usize, usize),
) -> Result<Vec<u16>, Stopped> {
    let mut costs = vec![FAR; boards(cycles)];
    costs[0] = 0;
    let (low, high) = cycles
        .split_at((0..cycles.len()).find(|&low| boards(&cycles[..low]) >= 1024).unwrap_or(cycles.len()));
    for (done, (column, &weight)) in weights.iter().enumerate().rev().enumerate() {
        // Any number of presses below K is a sum of these. Pressing more often than that never wins.
        for times in (0..=(modulus - 1).ilog2()).map(|bit| 1 << bit) {
            let extra = u16::try_from(weight * times as u64).unwrap_or(FAR);
            let (within, rows) = (moved(low, column, times), moved(high, column, times));
            for (row, &to_row) in rows.iter().enumerate() {
                if row % 256 == 0 {
                    control.poll("tabling boards", done as f64 / weights.len() as f64)?;
                }
                let (from, to) = (row * within.len(), to_row * within.len());
                for (along, &to_along) in within.iter().enumerate() {
                    let cost = costs[from + along].saturating_add(extra);
                    if cost < costs[to + to_along] {
                        costs[to + to_along] = cost;
                        improved(to + to_along, column);
                    }
                }
            }
        }
    }
    Ok(costs)
}

/// Where so many presses of a button take each place in these cycles.
fn moved(cycles: &[Cycle], column: usize, times: usize) -> Vec<usize> {
    cycles.iter().fold(vec![0], |lower, cycle| {
        let (length, step) = (usize::from(cycle.length), usize::from(cycle.steps[column]) * times);
        (0..length)
            .flat_map(|place| {
                lower.iter().map(|to| to + (place + step) % length * lower.len()).collect::<Vec<_>>()
            })
            .collect()
    })
}
