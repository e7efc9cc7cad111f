//! The split on small random votes, against scoring each z, and on boards, against the transform.

use std::sync::Arc;

use super::*;
use crate::algebra::bits::BitMatrix;
use crate::algebra::kernel::Kernel;
use crate::puzzle::{Goal, Puzzle, Rule, Shape, Wrap};
use crate::random::Random;
use crate::search::exact::transform::WalshHadamard;
use crate::search::sink::Candidate;
use crate::search::space::Signatures;
use crate::search::strategy::Space;
use crate::search::tests::{check, kernel_of, naive_votes};

/// Gives each class its own random span, so that pairings share and lack bits.
fn with_random_votes(
    random: &mut Random,
    max_buttons: usize,
    heaviest: usize,
    test: impl FnOnce(&Votes, &Split),
) {
    let (nullity, buttons) = (2 + random.below(8), 4 + random.below(max_buttons));
    let spans = [(); 4].map(|()| {
        (0..nullity / 2 + random.below(3)).map(|_| random.word() % (1 << nullity)).collect::<Vec<_>>()
    });
    let words = (0..buttons).map(|button| sum_of(&spans[button % 4], random.word().into())).collect();
    let signatures = Signatures::new(
        &BitMatrix::from_words(buttons, nullity, words),
        |button| (button / 2, button),
        &Control::unlimited(),
    );
    let cost_to_flip = (0..buttons).map(|_| (1 + random.below(heaviest) as i64) * [1, -1][random.below(2)]);
    let votes = Votes::new(signatures.unwrap().into(), cost_to_flip, &[]);
    if let Some(plan) = Split::new(&votes) {
        test(&votes, &plan);
    }
}

#[test]
fn the_split_finds_the_least_z_from_heads_of_any_size() {
    let (mut random, mut tried) = (Random::new(11), 0);
    for case in 0..1500 {
        with_random_votes(&mut random, 60, [1, 1, 2, 500][case % 4], |votes, plan| {
            let split = |sink: &Sink, control: &Control| plan.run_from(1 << (case % 5), votes, sink, control);
            check(&naive_votes(votes), votes, split, "split");
            tried += 1;
        });
    }
    assert!(tried > 1400);
}

/// Starting from the last of the ties leaves the bounds no slack.
#[test]
fn at_every_floor_the_answer_is_found_or_within_the_bound() {
    let (mut random, control, mut outcomes) = (Random::new(16), Control::unlimited(), [0; 2]);
    for _ in 0..1500 {
        with_random_votes(&mut random, 12, 2, |votes, plan| {
            let (answer, classes) = (naive_votes(votes), plan.classes(votes));
            let ties = (0..1 << votes.nullity()).filter(|&z| votes.cost(&[z]) == answer.cost);
            let last_tie = ties.map(|z| bits::unpack(&[z], votes.nullity())).max().unwrap();
            for floor in -1..8 {
                let best = Sink::new(Candidate { cost: answer.cost, choice: last_tie.clone() });
                let mut split = Pairs::new(&classes, floor, MAX_HITS, votes, &best, &control).unwrap();
                assert!(split.unseen_score(Shard::WHOLE) >= votes.score_of(answer.cost));
                let finished = split.run(&control).unwrap();
                assert!(
                    best.best() == answer
                        || !finished && split.unseen_score(Shard::WHOLE) >= votes.score_of(answer.cost)
                );
                outcomes[usize::from(finished)] += 1;
            }
        });
    }
    assert!(outcomes.iter().all(|&count| count > 1000));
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
        let (rows, cols) = shape.board().unwrap();
        let Kernel::Binary { signatures, .. } = kernel_of(&Puzzle::all_on(shape).with_goal(goal).unwrap())
        else {
            panic!()
        };
        let signatures =
            Arc::new(Signatures::new(&signatures, |cell| (cell / cols, cell % cols), &control).unwrap());
        for style in [0, 0, 1, 1, 1, 2] {
            let presses = scramble(&mut random, rows, cols, style);
            let votes =
                Votes::new(signatures.clone(), presses.iter().map(|&times| 1 - 2 * i64::from(times)), &[]);
            let (expected, plan) = (Sink::new(votes.first()), Split::new(&votes).unwrap());
            WalshHadamard.run(&votes, &expected, &control);
            for hits in [4, 256] {
                let split = |sink: &Sink, control: &Control| plan.run_from(hits, &votes, sink, control);
                check(&expected.best(), &votes, split, &format!("{rows}x{cols}, style {style}"));
            }
        }
    }
}
