//! The split on small random votes, against scoring each z.

use super::*;
use crate::algebra::bits::BitMatrix;
use crate::random::Random;
use crate::search::tests::{check, naive_votes};
use crate::search::votes::Signatures;

/// Gives each class its own random span, so that pairings share and lack bits.
fn with_random_votes(
    random: &mut Random,
    most_sites: usize,
    heaviest: usize,
    test: impl FnOnce(&Votes, &Plan),
) {
    let (nullity, sites) = (2 + random.below(8), 4 + random.below(most_sites));
    let spans = [(); 4].map(|()| {
        (0..nullity / 2 + random.below(3)).map(|_| random.word() % (1 << nullity)).collect::<Vec<_>>()
    });
    let words = (0..sites).map(|site| sum_of(&spans[site % 4], random.word().into())).collect();
    let signatures = Signatures::new(&BitMatrix::from_words(sites, nullity, words), |site| (site / 2, site));
    let balance = (0..sites).map(|_| (1 + random.below(heaviest) as i64) * [1, -1][random.below(2)]);
    let votes = signatures.votes(balance, &[]);
    if let Some(plan) = Plan::new(&votes) {
        test(&votes, &plan);
    }
}

#[test]
fn the_split_finds_the_least_z_from_heads_of_any_size() {
    let (mut random, mut tried) = (Random::new(11), 0);
    for case in 0..1500 {
        with_random_votes(&mut random, 60, [1, 1, 2, 500][case % 4], |votes, plan| {
            let split = |best: &Incumbent, control: &Control| {
                search_from(1 << (case % 5), plan, votes, best, control).unwrap()
            };
            check(&naive_votes(votes), || votes.incumbent(), split, "split");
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
                let best = Incumbent::new(answer.cost, last_tie.clone());
                let mut split = Split::new(&classes, floor, MOST_HITS, votes, &best, &control).unwrap();
                assert!(split.unseen(Shard::WHOLE) >= votes.score_of(answer.cost));
                let finished = split.run(&control).unwrap();
                assert!(
                    best.best() == answer
                        || !finished && split.unseen(Shard::WHOLE) >= votes.score_of(answer.cost)
                );
                outcomes[usize::from(finished)] += 1;
            }
        });
    }
    assert!(outcomes.iter().all(|&count| count > 1000));
}
