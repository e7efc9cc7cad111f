//! Independent parts: quiet patterns that share no button are searched apart.
//!
//! In reduced echelon form, the parts are the groups of patterns joined by common buttons. Presses
//! and ties both add up over parts, so each one's least is the whole's least.

use super::coset::Coset;
use super::plan::{BRIEF, ForCoset, ForVotes, Plan};
use super::votes::{Signatures, Votes};
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::howell::{Howell, PivotRow};
use crate::algebra::ring::Ring;
use crate::control::Control;
use crate::limits;
use crate::options::Shard;
use crate::puzzle::Shape;

pub(crate) struct Parts {
    shape: Shape,
    parts: Vec<Part>,
}

struct Part {
    buttons: Vec<usize>,
    quiet: Quiet,
}

/// Over the part's own buttons.
enum Quiet {
    Bits { sites: BitMatrix, pivots: Vec<usize>, signatures: Signatures },
    Bytes(Howell),
}

enum Task<'a> {
    Votes { votes: Votes<'a>, plan: Plan<ForVotes>, sites: &'a BitMatrix, z: Vec<u64> },
    Coset { coset: Coset, plan: Plan<ForCoset> },
}

impl Parts {
    /// From each button's signature and each pattern's first button.
    pub(crate) fn of_bits(shape: &Shape, signatures: &BitMatrix, pivots: &[usize]) -> Self {
        let part = |(patterns, buttons): (Vec<usize>, Vec<usize>)| {
            let mut sites = BitMatrix::new(buttons.len(), patterns.len());
            for (site, &button) in buttons.iter().enumerate() {
                if patterns.len() == pivots.len() {
                    sites.row_mut(site).copy_from_slice(signatures.row(button));
                } else {
                    bits::ones(signatures.row(button))
                        .for_each(|pattern| bits::flip(sites.row_mut(site), place(&patterns, pattern)));
                }
            }
            let signatures =
                Signatures::new(&sites, |site| shape.position(buttons[site]).unwrap_or_default());
            let pivots = patterns.iter().map(|&pattern| place(&buttons, pivots[pattern])).collect();
            Part { buttons, quiet: Quiet::Bits { sites, pivots, signatures } }
        };
        let groups = groups(pivots.len(), shape.button_slots(), |button| bits::ones(signatures.row(button)));
        Self { shape: shape.clone(), parts: groups.into_iter().map(part).collect() }
    }

    pub(crate) fn of_bytes(shape: &Shape, quiet: &Howell) -> Self {
        let part = |(patterns, buttons): (Vec<usize>, Vec<usize>)| {
            let row = |row: &PivotRow| PivotRow {
                column: place(&buttons, row.column),
                values: buttons.iter().map(|&button| row.values[button]).collect(),
            };
            let rows = patterns.iter().map(|&pattern| row(&quiet.rows[pattern])).collect();
            Part { buttons, quiet: Quiet::Bytes(Howell { ring: quiet.ring, rows, rest: Vec::new() }) }
        };
        let pressing =
            |button| (0..quiet.rows.len()).filter(move |&pattern| quiet.rows[pattern].values[button] != 0);
        Self {
            shape: shape.clone(),
            parts: groups(quiet.rows.len(), shape.button_slots(), pressing).into_iter().map(part).collect(),
        }
    }

    /// Turns one solution into the least that can be found. Returns how many fewer presses a solution
    /// of this share could have, or `None` if it is proved.
    pub(crate) fn search(&self, presses: &mut [u8], control: &Control) -> Option<u64> {
        let mut tasks: Vec<_> =
            self.parts.iter().map(|part| (part, self.task(part, presses, control))).collect();
        tasks.sort_by(|a, b| a.1.time().total_cmp(&b.1.time()));
        let mut total_gap = None;
        for (done, (part, task)) in tasks.iter().enumerate() {
            // Only the dearest part is shared out, so that some one shard holds the whole answer.
            let rivals = if task.time() > 1e9 { tasks.len() - done } else { 1 };
            let control = if done + 1 == tasks.len() {
                *control
            } else {
                control.sharing(Shard::WHOLE).portion(rivals)
            };
            let gap = match task {
                Task::Votes { votes, plan, sites, z } => {
                    let outcome = plan.search(votes, &control);
                    let mut change = bits::pack(&outcome.best.choice);
                    bits::xor(&mut change, z);
                    part.buttons.iter().enumerate().for_each(|(site, &button)| {
                        presses[button] ^= u8::from(bits::dot(sites.row(site), &change))
                    });
                    outcome.gap
                }
                Task::Coset { coset, plan } => {
                    let outcome = plan.search(coset, &control);
                    part.buttons
                        .iter()
                        .zip(coset.unmerged(&outcome.best.choice))
                        .for_each(|(&button, times)| presses[button] = times);
                    outcome.gap
                }
            };
            total_gap = total_gap.into_iter().chain(gap).reduce(|sum, gap| sum + gap);
        }
        total_gap
    }

    fn task<'a>(&self, part: &'a Part, presses: &[u8], control: &Control) -> Task<'a> {
        let start: Vec<u8> = part.buttons.iter().map(|&button| presses[button]).collect();
        let as_coset = |quiet: &Howell, to_beat| {
            let coset = Coset::new(quiet, start.clone());
            let plan =
                Plan::for_coset(&coset, |site| self.shape.position(part.buttons[site]), to_beat, control);
            Task::Coset { coset, plan }
        };
        let (sites, pivots, signatures) = match &part.quiet {
            Quiet::Bytes(quiet) => return as_coset(quiet, f64::INFINITY),
            Quiet::Bits { sites, pivots, signatures } => (sites, pivots, signatures),
        };
        let z = bits::pack(&pivots.iter().map(|&site| start[site]).collect::<Vec<_>>());
        let votes = signatures.votes(start.iter().map(|&times| 1 - 2 * i64::from(times)), &z);
        let plan = Plan::for_votes(&votes);
        let bytes = sites.rows() as u64 * sites.cols() as u64;
        // The methods for any K see structure that those for votes do not.
        if plan.time > 10.0 * BRIEF + 50.0 * bytes as f64 && bytes <= limits::MAX_QUIET_BYTES / 2 {
            let patterns = sites.transposed();
            let row = |(pattern, &column)| PivotRow {
                column,
                values: bits::unpack(patterns.row(pattern), sites.rows()),
            };
            let rows = pivots.iter().enumerate().map(row).collect();
            let rival = as_coset(&Howell { ring: Ring::new(2), rows, rest: Vec::new() }, plan.time);
            if rival.time() < plan.time {
                return rival;
            }
        }
        Task::Votes { votes, plan, sites, z }
    }
}

impl Task<'_> {
    fn time(&self) -> f64 {
        match self {
            Self::Votes { plan, .. } => plan.time,
            Self::Coset { plan, .. } => plan.time,
        }
    }
}

/// Where an item stands in a sorted list that holds it.
fn place(sorted: &[usize], item: usize) -> usize {
    sorted.partition_point(|&other| other < item)
}

/// The patterns and the buttons of each part, rising. `pressing` lists the patterns that press a button.
fn groups<I: Iterator<Item = usize>>(
    patterns: usize,
    buttons: usize,
    pressing: impl Fn(usize) -> I,
) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut leader: Vec<usize> = (0..patterns).collect();
    let mut joins = 0;
    for button in 0..buttons {
        let mut pressing = pressing(button).take(if joins + 1 < patterns { patterns } else { 0 });
        let Some(first) = pressing.next().map(|pattern| root(&mut leader, pattern)) else { continue };
        for pattern in pressing {
            let other = root(&mut leader, pattern);
            joins += usize::from(other != first);
            leader[other] = first;
        }
    }
    let mut groups = vec![(Vec::new(), Vec::new()); patterns];
    (0..patterns).for_each(|pattern| groups[root(&mut leader, pattern)].0.push(pattern));
    for button in 0..buttons {
        if let Some(pattern) = pressing(button).next() {
            groups[root(&mut leader, pattern)].1.push(button);
        }
    }
    groups.retain(|group| !group.0.is_empty());
    groups
}

fn root(leader: &mut [usize], mut item: usize) -> usize {
    while leader[item] != item {
        leader[item] = leader[leader[item]];
        item = leader[item];
    }
    item
}
