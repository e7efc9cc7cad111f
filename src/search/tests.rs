//! Each method, forced, against listing every solution. The boards include symmetric ones full of
//! ties, since a bound that is off by one shows only where the least tie is met last.

use super::chain::{self, Chain};
use super::code::Code;
use super::coset::Coset;
use super::incumbent::{Best, Incumbent};
use super::info_sets::Space;
use super::votes::{Signatures, Votes};
use super::{anytime, gray, split, table, transform, walk};
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::howell::Howell;
use crate::algebra::ring::Ring;
use crate::algebra::span;
use crate::control::Control;
use crate::options::Shard;
use crate::puzzle::{Goal, Puzzle, Rule, Shape, Wrap};
use crate::random::Random;
use crate::reduce::general::{General, Quiet};

/// Runs a method whole, and in three shards, and checks both against `expected`.
pub(super) fn check(
    expected: &Best,
    start: impl Fn() -> Incumbent,
    method: impl Fn(&Incumbent, &Control),
    case: &str,
) {
    let run = |number, of| {
        let best = start();
        method(&best, &Control::unlimited().sharing(Shard::new(number, of).unwrap()));
        best.best()
    };
    assert_eq!(&run(1, 1), expected, "{case}");
    assert_eq!((1..=3).map(|number| run(number, 3)).min().as_ref(), Some(expected), "{case}, in shards");
}

/// These searches are too short for the descent to start, so the sets alone must find the answer.
fn information_sets(space: impl Space + anytime::Descent, best: &Incumbent, control: &Control) {
    let bound = anytime::search(space, f64::INFINITY, best, control);
    assert!(bound > best.cost());
}

pub(super) fn naive_votes(votes: &Votes) -> Best {
    let nullity = votes.nullity();
    (0..1 << nullity)
        .map(|z| Best { cost: votes.cost(&[z]), choice: bits::unpack(&[z], nullity) })
        .min()
        .unwrap()
}

fn random_sites(random: &mut Random, sites: usize, nullity: usize) -> BitMatrix {
    BitMatrix::from_bytes(nullity, &random.bytes(sites * nullity, 2))
}

#[test]
fn methods_for_votes_agree_with_scoring_each_z() {
    let mut random = Random::new(10);
    for case in 0..400 {
        let (nullity, sites) = (1 + random.below(10), 1 + random.below(if case % 4 == 0 { 150 } else { 30 }));
        let signatures = Signatures::new(&random_sites(&mut random, sites, nullity), |site| (site / 2, site));
        let (heaviest, lean) = ([1, 1, 3, 40_000][random.below(4)], 2 + random.below(8));
        let balance: Vec<i64> = (0..sites)
            .map(|_| (1 + random.below(heaviest) as i64) * if random.below(lean) == 0 { -1 } else { 1 })
            .collect();
        let votes = signatures.votes(balance.into_iter(), &[random.word()]);
        let (expected, start) = (naive_votes(&votes), || votes.incumbent());
        check(
            &expected,
            start,
            |best, control| gray::search(&Code::new(&votes), best, control).unwrap(),
            "gray",
        );
        check(
            &expected,
            start,
            |best, control| transform::search(&votes, best, control).unwrap(),
            "transform",
        );
        check(&expected, start, |best, control| information_sets(Code::new(&votes), best, control), "sets");

        let best = start();
        anytime::Descent::descend(&mut Code::new(&votes), &mut random, &best, &Control::unlimited()).unwrap();
        assert_eq!(
            (best.cost(), votes.cost(&bits::pack(&best.best().choice))),
            (expected.cost, expected.cost)
        );
    }
}

/// Presses that are random, or mirrored both ways, or all alike.
fn scramble(random: &mut Random, rows: usize, cols: usize, style: usize) -> Vec<u8> {
    let presses = random.bytes(rows * cols, 2);
    let source = |cell: usize| {
        (cell / cols).min(rows - 1 - cell / cols) * cols + (cell % cols).min(cols - 1 - cell % cols)
    };
    (0..rows * cols).map(|cell| [presses[cell], presses[source(cell)], 1][style]).collect()
}

#[test]
fn the_split_agrees_with_the_transform_on_boards() {
    let (mut random, control) = (Random::new(12), Control::unlimited());
    let plain = |rows, cols| Shape::grid(rows, cols).unwrap();
    let shapes = [
        (plain(19, 19), Goal::State(0)),
        (plain(30, 30), Goal::State(0)),
        (plain(23, 47), Goal::State(0)),
        (plain(19, 39), Goal::Same),
        (plain(30, 30).with_locked([97]).unwrap(), Goal::State(0)),
        (plain(19, 19).with_holes([30]).unwrap(), Goal::State(0)),
        (plain(12, 12).with_wrap(Wrap::Both).unwrap(), Goal::State(0)),
        (plain(11, 11).with_rule(Rule::King).unwrap(), Goal::State(0)),
    ];
    for (shape, goal) in shapes {
        let (rows, cols) = (shape.rows().len(), shape.light_slots() / shape.rows().len());
        let puzzle = Puzzle::all_on(shape.clone()).with_goal(goal).unwrap();
        let Some(Quiet::Bits { signatures, .. }) =
            General::new(&puzzle, &control).unwrap().quiet(&control).unwrap()
        else {
            panic!()
        };
        let signatures = Signatures::new(&signatures, |cell| (cell / cols, cell % cols));
        for style in [0, 0, 1, 1, 1, 2] {
            let votes = signatures.votes(
                scramble(&mut random, rows, cols, style).iter().map(|&times| 1 - 2 * i64::from(times)),
                &[],
            );
            let (expected, plan) = (votes.incumbent(), split::Plan::new(&votes).unwrap());
            transform::search(&votes, &expected, &control).unwrap();
            for size in [4, 256] {
                let split = |best: &Incumbent, control: &Control| {
                    split::search_from(size, &plan, &votes, best, control).unwrap()
                };
                check(
                    &expected.best(),
                    || votes.incumbent(),
                    split,
                    &format!("{rows}x{cols}, style {style}"),
                );
            }
        }
    }
}

fn check_coset(quiet: &Howell, start: Vec<u8>, blocks: impl Fn(&Coset) -> Vec<Vec<usize>>, light: bool) {
    let (digits, mut expected) = (quiet.digits(), (u64::MAX, Vec::new()));
    span::each_sum(quiet.ring, &start, &digits, 0..span::size(&digits) as u64, |presses| {
        expected =
            expected.clone().min((presses.iter().map(|&times| u64::from(times)).sum(), presses.to_vec()));
    });
    let coset = Coset::new(quiet, start);
    let best =
        Best { cost: expected.0, choice: coset.buttons.iter().map(|&button| expected.1[button]).collect() };
    assert_eq!(coset.unmerged(&best.choice), expected.1);

    let start = || coset.incumbent();
    let chains = [blocks(&coset), chain::clusters(&coset)]
        .map(|blocks| Chain::new(&coset, &blocks, &Control::unlimited()).unwrap());
    for chain in chains.into_iter().flatten().chain([Chain::plain(&coset)]) {
        check(&best, start, |best, control| walk::search(&coset, &chain, best, control).unwrap(), "walk");
    }
    if table::time(&coset).is_some_and(|time| time < 3e6) {
        check(&best, start, |best, control| table::search(&coset, best, control).unwrap(), "table");
    }
    if light {
        check(&best, start, |best, control| information_sets(coset.clone(), best, control), "sets");
    }
}

#[test]
fn methods_for_any_modulus_agree_with_listing_the_coset() {
    let mut random = Random::new(13);
    for _ in 0..500 {
        let ring = Ring::new([2, 3, 4, 5, 6, 8, 9, 12, 30][random.below(9)]);
        let (columns, patterns) =
            (2 + random.below(14), 1 + random.below(5000u32.ilog(ring.modulus.into()) as usize));
        let mut pattern = || {
            let (first, len, times) =
                (random.below(columns), 1 + random.below(columns), 1 + random.below(4) as u8);
            let mut row = ring.scaled(&random.bytes(columns, ring.modulus), times);
            (0..columns)
                .filter(|column| !(first..first + len).contains(column))
                .for_each(|column| row[column] = 0);
            row
        };
        let quiet =
            Howell::reduced(ring, (0..patterns).map(|_| pattern()).collect(), &Control::unlimited()).unwrap();
        if !quiet.rows.is_empty() {
            let blocks = |coset: &Coset| chain::blocks_by(coset.columns(), |column| column / 3);
            check_coset(&quiet, random.bytes(columns, ring.modulus), blocks, true);
        }
    }
}

#[test]
fn chains_of_columns_agree_with_listing_on_king_and_rowcol_boards() {
    let (mut random, control) = (Random::new(14), Control::unlimited());
    for (rule, side, states) in
        [(Rule::RowCol, 4, 3), (Rule::RowCol, 5, 4), (Rule::King, 5, 3), (Rule::King, 2, 30)]
    {
        let shape = Shape::grid(side, side).unwrap().with_rule(rule).unwrap().with_states(states).unwrap();
        let general = General::new(&Puzzle::all_on(shape), &control).unwrap();
        let Some(Quiet::Bytes(quiet)) = general.quiet(&control).unwrap() else { panic!() };
        let columns =
            |coset: &Coset| chain::blocks_by(coset.columns(), |column| coset.buttons[column] % side);
        for start in [
            random.bytes(side * side, states),
            (0..side * side).map(|cell| u8::from(cell % (side + 1) == 0)).collect(),
        ] {
            check_coset(&quiet, start, columns, false);
        }
    }
}

#[test]
fn the_walk_holds_costs_past_sixteen_bits() {
    let (mut random, ring) = (Random::new(15), Ring::new(255));
    let quiet = Howell::reduced(
        ring,
        vec![random.bytes(900, 255), ring.scaled(&random.bytes(900, 255), 85)],
        &Control::unlimited(),
    );
    check_coset(&quiet.unwrap(), random.bytes(900, 255), |coset| vec![(0..coset.columns()).collect()], false);
}
