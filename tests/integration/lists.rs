//! `--ties`, `--all` and `--all-solutions`.

use std::collections::HashSet;

use crate::common::{Folder, run, scrambled};

/// Up and down by one, for ever.
const ENDLESS: &str = "lights a\nstates integers\ngoal a=1\nUp -> a\nDown -> a*-1\n";

#[test]
fn ties_reach_the_user_in_every_form() {
    assert_eq!(run("--all-on 5 --ties --to json", "").json(0)["ties"], "4");
    assert!(run("--all-on 5 --ties --to pretty", "").text().contains("4 solutions are this short."));
    run("--all-on 5 --ties --to count", "").gives(0, "15\n").says("itself included: 4");
    run("--batch --size 1x2 --ties --to count", "00\n11\n")
        .gives(0, "0\n1\n")
        .says("puzzle 2: solutions as good");
    assert_eq!(run("--all-on 5 --to json", "").json(0).get("ties"), None);
}

#[test]
fn lists_are_written_as_a_batch_is() {
    run("--all", "11").gives(0, "0 1\n\n1 0\n");
    run("--all-on 5 --all --to count", "").gives(0, "15\n15\n15\n15\n");
    let all = run("--all-on 4 --all-solutions --to json", "");
    assert_eq!((all.text().lines().count(), all.text().lines().collect::<HashSet<_>>().len()), (16, 16));
    for list in ["--all", "--all-solutions"] {
        run(list, "10").gives(1, "IMPOSSIBLE\n").says("even number");
    }
}

#[test]
fn what_cannot_be_listed_is_refused() {
    for list in ["--all", "--all-solutions"] {
        for (other, words) in [
            ("--batch", "--batch"),
            ("--shard 1/2", "--shard"),
            ("--to svg", "one picture"),
            ("--walls", "walls"),
        ] {
            run(&format!("{list} {other}"), "11").refuses(words);
        }
    }
    run("--ties --any", "11").refuses("--any");
}

#[test]
fn the_time_limit_ends_an_endless_list() {
    let folder = Folder::new();
    folder.run("--all-solutions --time-limit 0.3 --to count -o out", ENDLESS).gives(3, "").says("cut short");
    assert!(folder.read("out").starts_with("1\n") && folder.read("out").ends_with('\n'));
}

#[test]
fn an_unproved_answer_is_listed_alone() {
    let stopped = run("--all --time-limit 1 --to json", &scrambled(254));
    assert_eq!(stopped.says("only the best so far").json(3)["status"], "feasible");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let folder = Folder::new();
    folder.write("puzzle", ENDLESS);
    let ended =
        folder.shell("($0 puzzle --all-solutions --time-limit 0 --to count; echo $? >&2) | head -n 1");
    assert_eq!(ended.gives(0, "1\n").err, "0\n");
}
