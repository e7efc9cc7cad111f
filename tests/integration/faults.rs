//! Closed pipes, full disks, awkward output paths and Ctrl-C: no panic, and no file harmed.

#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Child;

use crate::common::{Folder, finish, run, scrambled, signal, wait_until};

/// The commands besides `solve` that take `-o`, each reading the file `board` or `shard`.
const OTHERS: [&str; 6] = [
    "check board --presses board",
    "explain board",
    "explain --table board",
    "analyze board",
    "generate board --seed 1",
    "merge shard",
];

#[test]
fn every_command_meets_faults_as_solve_does() {
    let folder = Folder::new();
    folder.write("board", "11/11");
    folder.run("board --shard 1/1 -o shard", "").gives(0, "");
    for args in OTHERS {
        folder.shell(&format!("$0 {args} >/dev/full")).refuses("cannot write");
        folder.run(&format!("{args} -o absent/out"), "").refuses("cannot write");
        let input = if args.contains("shard") { "shard" } else { "board" };
        folder.run(&format!("{args} -o {input}"), "").refuses("also an input");

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let unread = finish(folder.command(args).stdout(writer).spawn().unwrap());
        assert_eq!(unread.gives(0, "").err, "", "{args}");
    }
    assert_eq!((folder.read("board"), folder.names().len()), ("11/11".into(), 2));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for form in ["grid", "list", "json", "pbm", "png"] {
        let ended = Folder::new().shell(&format!("($0 --all-on 3000 --to {form}; echo $? >&2) | true"));
        assert_eq!(ended.err, "0\n", "{form}");
    }
    let endless = Folder::new().shell("yes 11/11 2>/dev/null | $0 --batch --to count | head -n 1");
    assert_eq!(endless.gives(0, "4\n").err, "");
}

#[test]
fn a_full_disk_is_an_error() {
    for args in ["--all-on 3", "--all-on 3 --to png", "--batch", "--shard 1/2", "completions zsh", "--help"] {
        Folder::new().shell(&format!("echo 11/11 | $0 {args} >/dev/full")).refuses("cannot write");
    }
    run("--all-on 3 -o /dev/full", "").refuses("cannot write /dev/full");
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("out", "old");
    folder.shell("trap '' XFSZ; ulimit -f 1; $0 --all-on 100 -o out").refuses("cannot write out");
    folder.run("-o out", "no puzzle").refuses("error");
    assert_eq!((folder.read("out"), folder.names()), ("old".into(), vec!["out".into()]));
}

#[test]
fn an_unwritable_output_is_found_before_the_search() {
    let board = scrambled(254);
    for path in ["absent/out", ".", "absent/"] {
        run(&format!("--time-limit 0 -o {path}"), &board).refuses("cannot write");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("board", "11/11");
    symlink("board", folder.path("link")).unwrap();
    for args in ["board -o board", "board -o link", "-o board <board", "--all-on 2 --target link -o board"] {
        folder.shell(&format!("$0 {args}")).refuses("also an input");
    }
    assert_eq!(folder.read("board"), "11/11");
}

#[test]
fn links_and_permissions_outlast_the_write() {
    let folder = Folder::new();
    symlink("out", folder.path("link")).unwrap();
    folder.run("--all-on 1 --to count -o link", "").gives(0, "");
    fs::set_permissions(folder.path("out"), Permissions::from_mode(0o640)).unwrap();
    folder.run("--all-on 2 --to count -o link", "").gives(0, "");
    assert!(folder.path("link").is_symlink());
    assert_eq!(folder.read("out"), "4\n");
    assert_eq!(fs::metadata(folder.path("out")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn devices_and_descriptors_are_written_in_place() {
    let folder = Folder::new();
    folder.run("--all-on 2 -o /dev/null", "").gives(0, "");
    folder.write("log", "old\n");
    folder.shell("$0 --all-on 1 --to count -o /dev/stdout >>log").gives(0, "");
    folder.shell("$0 --all-on 2 --to count -o /dev/fd/3 3>>log").gives(0, "");
    assert_eq!(folder.read("log"), "old\n1\n4\n");
}

/// Sends Ctrl-C once the program has begun to listen for it.
fn interrupt(child: &Child) {
    wait_until(|| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0
    });
    signal("INT", child.id());
}

#[test]
fn ctrl_c_in_a_search_gives_the_best_so_far() {
    let folder = Folder::new();
    folder.write("board", &scrambled(254));
    for args in ["--time-limit 0 --to json", "--shard 1/2"] {
        let child = folder.command(&format!("board {args}")).spawn().unwrap();
        interrupt(&child);
        assert_eq!(finish(child).says("Ctrl-C").json(3)["status"], "feasible");
    }
}

#[test]
fn ctrl_c_is_named_as_the_cause_by_every_command() {
    let (folder, board) = (Folder::new(), scrambled(254));
    folder.write("board", &board);
    folder.write("judged", &format!("254 254 {}", board.replace('0', "0 ").replace('1', "1 ")));
    for args in ["explain board", "judge poj3279 judged", "generate --size 9 --par 38"] {
        let child = folder.command(&format!("{args} --time-limit 0")).spawn().unwrap();
        interrupt(&child);
        let stopped = finish(child);
        assert_eq!(stopped.says("stopped by Ctrl-C").exit, Some(3), "{args}");
        assert!(!stopped.err.contains("time-limit"), "{}", stopped.err);
    }
}

#[test]
fn ctrl_c_while_writing_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    folder.write("out", "old");
    let child = folder.command("--all-on 10000 --to list -o out").spawn().unwrap();
    wait_until(|| folder.names().len() == 2);
    interrupt(&child);
    finish(child).gives(130, "");
    assert_eq!((folder.read("out"), folder.names()), ("old".into(), vec!["out".into()]));
}

#[test]
fn ctrl_c_while_waiting_for_input_ends_the_program() {
    let folder = Folder::new();
    let mut child = folder.command("--batch --to count").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"11/11\n").unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "4");
    interrupt(&child);
    finish(child).gives(130, "");
}
