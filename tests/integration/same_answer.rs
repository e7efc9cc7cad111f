//! The answer depends on neither the threads, the vector instructions nor the sharding.

use crate::common::{Folder, scrambled};

#[test]
fn threads_agree() {
    agrees_with_one_thread("best", 2);
    agrees_with_one_thread("best", 7);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "needs an x86-64 processor")]
fn avx2_and_sse_agree() {
    // Asked for a level that the processor lacks, the program takes its best one, which would compare nothing.
    #[cfg(target_arch = "x86_64")]
    assert!(
        fearless_simd::Level::new().as_avx2().is_some(),
        "this processor lacks AVX2; leave the test out with `cargo test -- --skip avx2`"
    );
    agrees_with_one_thread("avx2", 2);
    agrees_with_one_thread("sse4.2", 1);
    agrees_with_one_thread("sse2", 7);
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs AVX-512; scripts/test-rust runs it on a processor that has it"]
fn avx512_agrees() {
    assert!(fearless_simd::Level::new().as_avx512().is_some(), "run this on a processor with AVX-512");
    agrees_with_one_thread("avx2", 1);
}

/// Compares these vector instructions and threads with the best instructions on one thread, for every method.
fn agrees_with_one_thread(level: &str, threads: usize) {
    let folder = Folder::new();
    folder.write("split", &scrambled(61));
    folder.write("transform", &scrambled(19));
    // The all-on boards are symmetric, so they are full of ties.
    let puzzles = [
        "split",
        "transform",
        "--all-on 39",
        "--all-on 9",
        "--all-on 30 --goal same --locked 1,1",
        "--all-on 11 --rule king --states 3",
        "--all-on 7 --rule rowcol --states 6 --goal same",
        "--all-on 200x130",
        "--all-on 40 --rule knight",
    ];
    for puzzle in puzzles {
        let expected = folder.run(&format!("{puzzle} --to json --threads 1"), "").json(0);
        let args = format!("{puzzle} --to json --threads {threads}");
        assert_eq!(
            folder.run_with(&[("FLIPTILE_SIMD", level)], &args, "").json(0),
            expected,
            "{level}: {args}"
        );
    }
}

#[test]
fn shards_run_on_unlike_machines_merge_to_the_answer() {
    let folder = Folder::new();
    folder.write("board", &scrambled(65));
    for puzzle in ["board", "--all-on 61", "--all-on 17 --rule king --states 3"] {
        for (shard, level) in [(1, "best"), (2, "avx2"), (3, "sse2")] {
            let args = format!("{puzzle} --shard {shard}/3 --threads {shard} -o {shard}.json");
            folder.run_with(&[("FLIPTILE_SIMD", level)], &args, "").gives(0, "");
        }
        let merged = folder.run("merge 1.json 2.json 3.json --to json", "").json(0);
        assert_eq!(merged, folder.run(&format!("{puzzle} --to json"), "").json(0), "{puzzle}");
    }
}
