//! `--shard` and `merge`.

use crate::common::{Folder, run, scrambled};
use serde_json::{Value, json};

/// A folder with the puzzle in `board` and its shards in `1`, `2` and so on.
fn sharded(puzzle: &str, shards: u32) -> Folder {
    let folder = Folder::new();
    folder.write("board", puzzle);
    for shard in 1..=shards {
        folder.run(&format!("board --shard {shard}/{shards} -o {shard}"), "").gives(0, "");
    }
    folder
}

/// Copies a shard file, with other values for some keys.
fn edit(folder: &Folder, from: &str, to: &str, changes: Value) {
    let mut file: Value = folder.read(from).parse().unwrap();
    file.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    folder.write(to, &format!("{file:#}"));
}

/// The same file as the first release would have written it, with no checksum.
fn as_first_release(folder: &Folder, name: &str) {
    edit(folder, name, name, json!({"partition": "dearest-part-1", "checksum": null}));
}

#[test]
fn merged_shards_equal_the_whole_search() {
    let wiring = "states 6\nstart A=2 B=4\nz -> A*2\ny -> B*2\nx -> A*3 B*3\nw -> A B\n";
    for (puzzle, exit) in [(&*scrambled(19), 0), (&scrambled(39), 0), ("1_1/111", 0), (wiring, 0), ("10", 1)]
    {
        let folder = sharded(puzzle, 3);
        let whole = folder.run("board --to json", "").out;
        folder.run("merge 3 1 2 1 --to json", "").gives(exit, &whole);
        folder
            .run("merge - --to json", &["1", "2", "3"].map(|name| folder.read(name)).concat())
            .gives(exit, &whole);
    }
}

#[test]
fn missing_and_unfinished_shards_are_named_and_bound_the_proof() {
    let folder = sharded(&scrambled(19), 5);
    let fewest = folder.run("board --to json", "").json(0)["count"].as_u64().unwrap();
    let some = folder.run("merge 2 --to json", "");
    let result = some.says("shards 1,3-5 of 5 are missing").json(3);
    assert_eq!((&result["status"], &result["lower_bound"]), (&json!("feasible"), &json!(1)));
    assert!(result["count"].as_u64().unwrap() >= fewest);

    for name in ["1", "2", "3", "4", "5"] {
        as_first_release(&folder, name);
    }
    edit(&folder, "4", "early", json!({"complete": false, "lower_bound": 7}));
    let early = folder.run("merge 1 2 3 early 5 --to json", "");
    assert_eq!(early.says("shard 4/5 is unfinished").json(3)["lower_bound"], 7);
    for files in ["1 2 3 early 4 5", "1 2 3 4 early 5"] {
        folder.run(&format!("merge {files} --to count"), "").gives(0, &format!("{fewest}\n"));
    }
}

#[test]
fn a_file_that_does_not_belong_is_refused_by_name() {
    let folder = sharded("1111/1111/1111/1111", 2);
    folder.run("--all-on 5 --shard 2/2 -o other", "").gives(0, "");
    folder.run("board --shard 2/3 -o thirds", "").gives(0, "");
    folder.run("board --to json -o result", "").gives(0, "");
    folder.write("cut", &folder.read("2")[..150]);
    folder.write("empty", "");
    edit(&folder, "2", "wrong", json!({"presses": vec![[1, 0, 0, 0]; 4]}));
    edit(&folder, "2", "newer", json!({"version": 2}));
    edit(&folder, "2", "dealt", json!({"partition": "another"}));
    edit(&folder, "2", "marked", json!({"fingerprint": "0"}));
    edit(&folder, "2", "denied", json!({"status": "impossible", "certificate": vec![[1, 0, 0, 0]; 4]}));
    edit(&folder, "2", "counted", json!({"solutions": "17"}));
    for (file, words) in [
        ("other", "another puzzle"),
        ("thirds", "one of 2"),
        ("result", "no shard file"),
        ("board", "no shard file"),
        ("cut", "cut off"),
        ("empty", "cut off"),
        ("wrong", "do not solve"),
        ("newer", "version 2"),
        ("dealt", "partition"),
        ("marked", "fingerprint"),
        ("denied", "certificate"),
        ("counted", "solutions"),
        ("absent", "error"),
    ] {
        folder.run(&format!("merge 1 {file} 2"), "").says(&format!("{file}: ")).refuses(words);
    }
}

#[test]
fn a_relabelled_shard_cannot_give_a_false_proof() {
    let folder = sharded(&scrambled(19), 4);
    let count = folder.run("merge 2 --to json", "").json(3)["count"].as_u64().unwrap();
    for change in [
        json!({"shard": "1/1"}),
        json!({"shard": "1/1", "checksum": null}),
        json!({"complete": false}),
        json!({"partition": "undivided"}),
        json!({"lower_bound": count - 1}),
    ] {
        edit(&folder, "2", "changed", change);
        folder.run("merge changed", "").refuses("checksum");
    }
    as_first_release(&folder, "2");
    folder.run("merge 1 2", "").says("2: ").refuses("another partition");
    edit(&folder, "2", "changed", json!({"lower_bound": count + 1}));
    folder.run("merge changed", "").refuses("above its");
}

#[test]
fn a_board_too_large_for_a_shard_file_is_refused() {
    run("--all-on 5000 --shard 1/2", "").refuses("limit");
}

#[test]
fn a_shard_file_of_version_1_still_merges() {
    let stored = concat!(
        r#"{"version":1,"shard":"1/1","complete":true,"partition":"dearest-part-1","fingerprint":"0397c6ab20458505","#,
        r#""status":"feasible","count":1,"lower_bound":1,"solutions":"1","presses":[[0],[0],[1]],"#,
        r#""puzzle":{"version":1,"states":2,"rule":"cross","wrap":"none","start":[[0],[1],[1]],"goal":0,"locked":[],"ignored":[]}}"#
    );
    run("merge -", stored).gives(0, "0\n0\n1\n");
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel; scripts/test-rust runs it"]
fn gnu_parallel_resumes_a_killed_shard() {
    let folder = Folder::new();
    let version = folder.shell("parallel --version").out;
    assert!(version.starts_with("GNU parallel"), "install GNU parallel (Debian: apt-get install parallel)");
    folder.write("board", &scrambled(39));
    // Job 3 reads a pipe that nobody writes to, so it is sure to be alive when it is killed.
    folder.shell("for i in 1 2 4; do cp board board-$i; done; mkfifo board-3").gives(0, "");
    let job = "echo $$ >pid-{}; exec \"$FLIPTILE\" board-{} --threads 1 --shard {}/4 -o shard-{}.json";
    let parallel = || {
        let mut command = folder.program("parallel");
        command
            .env("FLIPTILE", crate::common::FLIPTILE)
            .env("HOME", folder.path(""))
            .env("PARALLEL_SHELL", "sh");
        command.args(["-j2", "--joblog", "log", "--resume-failed", job, ":::", "1", "2", "3", "4"]);
        command.spawn().unwrap()
    };

    let first = parallel();
    crate::common::wait_until(|| folder.path("pid-3").exists() && folder.read("pid-3").ends_with('\n'));
    crate::common::signal("KILL", folder.read("pid-3").trim());
    assert_eq!(crate::common::finish(first).exit, Some(1));
    assert_eq!(folder.shell("$0 merge shard-*.json").says("shard 3/4 is missing").exit, Some(3));

    folder.shell("rm board-3 pid-*; cp board board-3").gives(0, "");
    crate::common::finish(parallel()).gives(0, "");
    folder.shell("echo pid-*").gives(0, "pid-3\n");
    folder.shell("$0 merge shard-*.json").gives(0, &folder.run("board", "").out);
}
