//! The answer depends on neither the threads, the vector instructions nor the sharding.

use crate::common::{Folder, feed, scrambled};

#[test]
fn threads_and_vector_levels_agree_for_every_method() {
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
        for (level, threads) in [("best", 2), ("best", 7), ("avx2", 2), ("sse4.2", 1), ("sse2", 7)] {
            let mut command = folder.command(&format!("{puzzle} --to json --threads {threads}"));
            assert_eq!(
                feed(command.env("FLIPTILE_SIMD", level), "").json(0),
                expected,
                "{puzzle}, {level}, {threads} threads"
            );
        }
    }
}

#[test]
fn shards_run_on_unlike_machines_merge_to_the_answer() {
    let folder = Folder::new();
    folder.write("board", &scrambled(65));
    for puzzle in ["board", "--all-on 61", "--all-on 17 --rule king --states 3"] {
        for (shard, level) in [(1, "best"), (2, "avx2"), (3, "sse2")] {
            let mut command =
                folder.command(&format!("{puzzle} --shard {shard}/3 --threads {shard} -o {shard}.json"));
            feed(command.env("FLIPTILE_SIMD", level), "").gives(0, "");
        }
        let merged = folder.run("merge 1.json 2.json 3.json --to json", "").json(0);
        assert_eq!(merged, folder.run(&format!("{puzzle} --to json"), "").json(0), "{puzzle}");
    }
}
