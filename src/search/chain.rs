//! Fix some quiet patterns, and the rest fall apart.
//!
//! Cut the buttons into a line of blocks. The quiet patterns that lie within one block, or two
//! neighbours, need not be listed: the best sum of them is a shortest path along the line. Under
//! `king` and `rowcol` the blocks are the board's columns, and only the row patterns are left to list,
//! which is the square root of the work. Among holes they are the clusters of small patterns.

use std::collections::HashMap;

use super::Nanos;
use super::coset::Coset;
use crate::algebra::howell::Howell;
use crate::algebra::span::{self, Digit};
use crate::control::{Control, Stopped};

/// Ways through one block, over all the patterns that touch it.
const MOST_MOVES: f64 = 4096.0;
/// Sums of the patterns in one cluster.
const MOST_IN_CLUSTER: f64 = 32.0;

pub(super) struct Chain {
    /// These count off the sums that must be listed.
    pub(super) outer: Vec<Digit>,
    pub(super) blocks: Vec<Block>,
}

pub(super) struct Block {
    pub(super) columns: Vec<usize>,
    /// What the inner patterns can add to those columns.
    pub(super) shifts: Vec<Vec<u8>>,
    pub(super) moves: Vec<Move>,
    /// How many sums there are of the patterns shared with the next block.
    pub(super) exits: usize,
}

/// Enter with sum `from` of the patterns shared with the last block, add `shift`, leave with sum `to`.
pub(super) struct Move {
    pub(super) from: usize,
    pub(super) shift: usize,
    pub(super) to: usize,
}

impl Chain {
    /// The chain that lists everything.
    pub(super) fn plain(coset: &Coset) -> Self {
        let (columns, moves) = ((0..coset.columns()).collect(), vec![Move { from: 0, shift: 0, to: 0 }]);
        Self {
            outer: coset.quiet.digits(),
            blocks: vec![Block { columns, shifts: vec![vec![0; coset.columns()]], moves, exits: 1 }],
        }
    }

    /// The steps that one listed sum takes.
    pub(super) fn steps(&self) -> usize {
        self.blocks.iter().map(|block| block.shifts.len() * block.columns.len() + block.moves.len()).sum()
    }

    /// The time that [`new`](Self::new) takes for this many blocks.
    pub(super) fn planning_time(coset: &Coset, blocks: usize) -> Nanos {
        let (rows, columns) = (coset.quiet.rows.len() as f64, coset.columns() as f64);
        blocks as f64 * rows * (rows * (10.0 + 0.02 * columns) + 2.0 * columns)
    }

    /// `blocks` share out all the columns. `None` if too many patterns touch one of them.
    pub(super) fn new(
        coset: &Coset,
        blocks: &[Vec<usize>],
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        let (ring, len) = (coset.quiet.ring, coset.columns());
        let mut block_of = vec![0; len];
        blocks
            .iter()
            .enumerate()
            .for_each(|(at, block)| block.iter().for_each(|&column| block_of[column] = at));
        let within = |rows: Vec<Vec<u8>>, first: usize, last: usize| {
            let outside = (0..len).filter(|&column| !(first..=last).contains(&block_of[column]));
            Ok::<_, Stopped>(Howell::new(ring, rows, outside, control)?.rest)
        };
        let (mut inner, mut chain, mut entries) = (Vec::new(), Vec::new(), vec![vec![0; len]]);
        for (at, columns) in blocks.iter().enumerate() {
            control.poll("planning", at as f64 / blocks.len() as f64)?;
            let both = within(coset.generators(), at, at + 1)?;
            let (own, next) = (within(both.clone(), at, at)?, within(both.clone(), at + 1, at + 1)?);
            let apart = Howell::reduced(ring, [&own[..], &next].concat(), control)?;
            let shared = Howell::reduced(ring, both.clone(), control)?.digits_over(&apart);
            let own = Howell::reduced(ring, own, control)?.digits();
            if entries.len() as f64 * span::size(&own) * span::size(&shared) > MOST_MOVES {
                return Ok(None);
            }
            let exits = span::all_sums(ring, len, &shared);
            chain.push(Block::new(coset, columns, &entries, &span::all_sums(ring, len, &own), &exits));
            entries = exits;
            inner.extend(both);
        }
        Ok(Some(Self {
            outer: coset.quiet.digits_over(&Howell::reduced(ring, inner, control)?),
            blocks: chain,
        }))
    }

    /// The least solution that is `presses` plus inner patterns.
    pub(super) fn complete(&self, coset: &Coset, presses: &[u8]) -> Vec<u8> {
        // Paths to one state have set the same columns and can end alike, so they compare as answers do.
        let mut paths = vec![(0, vec![0; presses.len()])];
        for block in &self.blocks {
            let mut next = vec![(u64::MAX, Vec::new()); block.exits];
            for step in &block.moves {
                let mut path = paths[step.from].clone();
                for (&column, &shift) in block.columns.iter().zip(&block.shifts[step.shift]) {
                    path.1[column] = coset.quiet.ring.add_product(presses[column], shift, 1);
                    path.0 += coset.weights[column] * u64::from(path.1[column]);
                }
                if path < next[step.to] {
                    next[step.to] = path;
                }
            }
            paths = next;
        }
        paths.swap_remove(0).1
    }
}

impl Block {
    fn new(
        coset: &Coset,
        columns: &[usize],
        entries: &[Vec<u8>],
        own: &[Vec<u8>],
        exits: &[Vec<u8>],
    ) -> Self {
        let (mut shifts, mut moves, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for (from, entry) in entries.iter().enumerate() {
            for (to, exit) in exits.iter().enumerate() {
                for own in own {
                    let sum =
                        |&column: &usize| [entry, own, exit].iter().map(|row| u16::from(row[column])).sum();
                    let shift: Vec<u8> =
                        columns.iter().map(|column| coset.quiet.ring.reduce(sum(column))).collect();
                    let shift = *seen.entry(shift).or_insert_with_key(|shift| {
                        shifts.push(shift.clone());
                        shifts.len() - 1
                    });
                    moves.push(Move { from, shift, to });
                }
            }
        }
        Self { columns: columns.to_vec(), shifts, moves, exits: exits.len() }
    }
}

/// The columns grouped by a label, in the labels' order.
pub(super) fn blocks_by(columns: usize, label: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..columns).collect();
    order.sort_by_key(|&column| label(column));
    order.chunk_by(|&a, &b| label(a) == label(b)).map(<[usize]>::to_vec).collect()
}

/// Blocks made of the sparsest quiet patterns, joined where they overlap; and one of all other columns.
pub(super) fn clusters(coset: &Coset) -> Vec<Vec<usize>> {
    let support = |digit: Digit| {
        ((0..digit.row.len()).filter(|&column| digit.row[column] != 0).collect::<Vec<_>>(), digit.radix)
    };
    let mut patterns: Vec<_> = coset.quiet.digits().into_iter().map(support).collect();
    patterns.sort_by_key(|pattern| pattern.0.len());
    // Cluster 0 is the columns that are in none.
    let (mut cluster_of, mut sizes) = (vec![0; coset.columns()], vec![1.0]);
    for (columns, radix) in patterns {
        let mut touched: Vec<usize> =
            columns.iter().map(|&column| cluster_of[column]).filter(|&cluster| cluster != 0).collect();
        touched.sort_unstable();
        touched.dedup();
        let size = touched.iter().fold(f64::from(radix), |size, &cluster| size * sizes[cluster]);
        if size <= MOST_IN_CLUSTER {
            cluster_of
                .iter_mut()
                .filter(|cluster| touched.contains(cluster))
                .for_each(|cluster| *cluster = sizes.len());
            columns.iter().for_each(|&column| cluster_of[column] = sizes.len());
            sizes.push(size);
        }
    }
    blocks_by(coset.columns(), |column| cluster_of[column])
}
