//! A seed gives the same puzzles in every release. These hashes are of what the first release printed, so add
//! to them and never change one.

use crate::common::run;

const SEEDS: [u64; 3] = [0, 1, u64::MAX];
const WIRING: &str = "states 8\nstart P1=0 P2=4 P3=2\nB1 -> P1 P2 P3\nB2 -> P2*2 P3*2\nB3 -> P1*2, P2*2\n";

/// Each case is the arguments of `generate`, its input, and the FNV-1a hash of its outputs for all the seeds.
#[track_caller]
fn assert_unchanged(cases: &[(&str, &str, u64)]) {
    for &(args, input, expected) in cases {
        let mut hash = 0xcbf29ce484222325;
        for seed in SEEDS {
            for byte in run(&format!("generate {args} --seed {seed}"), input).text().bytes() {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3);
            }
        }
        assert_eq!(hash, expected, "generate {args}");
    }
}

#[test]
fn solvable_and_impossible_boards_are_as_released() {
    assert_unchanged(&[
        ("--size 5 --count 20", "", 0x649a49b660e7826d),
        ("--size 70x130", "", 0x5abb0467a03c2bbd),
        ("--size 2 --count 16", "", 0x5ac111dd587c0fb3),
        ("--size 4 --states 6 --rule king --wrap both --count 5 --to json", "", 0xf2af757fbf402fe0),
        ("--size 4 --rule hex --goal same --locked 1,1 --count 5", "", 0x934669161a3668a3),
        ("--count 5", "1_10/0?11/1101", 0x299bcaef563d18d4),
        ("--count 5", WIRING, 0x5b515e5338fa7d05),
        ("--size 5 --impossible --count 20", "", 0x82da994a3f2cc2fb),
        ("--size 5 --states 3 --impossible --count 5", "", 0xbf0710a8fe4b2be5),
        ("--for poj1222 --count 5", "", 0xd2ecdd5f2e215830),
        ("--for poj3279 --size 9", "", 0xc7230f8bc427d411),
    ]);
}

#[test]
fn boards_that_climb_to_a_par_are_as_released() {
    assert_unchanged(&[
        ("--size 5 --par 8 --count 10", "", 0xc5b429baa8ae88f3),
        ("--size 5 --par 14 --count 3", "", 0xcbb63e56442291cf),
        ("--size 9 --par 28 --count 3", "", 0x1232d73d0a4c337a),
        ("--size 7 --par 20 --count 5", "", 0xc3e959eb5dd748ad),
        ("--size 19 --par 110", "", 0x80c9c7afc68826c6),
        ("--size 5 --states 3 --par 18 --count 3", "", 0x25d092e1a01d583d),
        ("--size 6 --goal same --par 12 --count 3", "", 0x5ac029a42a330153),
    ]);
}

/// The table of all boards takes over after a number of climbs that depends on its size. These ask for more
/// boards than those climbs find, so they pin both the table and the moment at which it takes over.
#[test]
fn boards_drawn_from_the_table_are_as_released() {
    assert_unchanged(&[
        ("--size 4 --par 7 --count 32", "", 0x4adc52b13a37b42d),
        ("--size 4 --par 5 --count 300", "", 0xd42a933893ba770d),
        ("--size 4 --goal same --par 4 --count 100", "", 0xe2434853c59ea82f),
        ("--size 3 --states 3 --wrap both --par 4 --count 100", "", 0xc755440f92ed25e0),
        ("--size 4x6 --rule diagonal --wrap horizontal --par 5 --count 300", "", 0x13001ca4304ada91),
        ("--size 2x11 --par 9 --count 700", "", 0x5dc640dd2b7359ad),
        ("--par 4 --count 3", WIRING, 0x48f41ec1fcd20ead),
    ]);
}
