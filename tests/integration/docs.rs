//! Runs every `console` block of the README and docs/: each `$ ` line must print the lines under it,
//! and exit with 0, or with what a `$ echo $?` after it shows.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `cargo run ... -- ARGS` stands for the binary under test; scripts/test-install runs the real thing.
const PRELUDE: &str = r#"PATH="$(dirname "$0"):$PATH"
cargo() { while [ "$1" != -- ]; do shift; done; shift; fliptile "$@"; }
"#;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([Path::new(ROOT).join("README.md")])
        .collect()
}

/// Each command of a page, with what the page shows under it.
fn examples(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    examples.map(|example| example.split_once('\n').unwrap_or((example, "")))
}

#[test]
fn commands_print_what_the_docs_show() {
    let mut ran = 0;
    for page in pages() {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), Folder::new());
        std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path("examples")).unwrap();
        let mut examples = examples(&text).peekable();
        while let Some((command, shown)) = examples.next() {
            let exit = examples.next_if(|&(next, _)| next == "echo $?").map_or("0", |(_, exit)| exit);
            let run = folder.shell(&format!("{PRELUDE}{command}"));
            let context = format!("{}: {command}\n{}", page.display(), run.err);
            assert_eq!(run.out.trim_end(), shown.trim_end(), "{context}");
            assert_eq!(run.exit, Some(exit.parse().unwrap()), "{context}");
            ran += 1;
        }
    }
    assert!(ran > 30);
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}

#[test]
fn the_b_file_agrees_with_the_table_and_with_the_solver_where_that_is_quick() {
    let (lines, page) = (include_str!("../../docs/b075464.txt"), include_str!("../../docs/performance.md"));
    let counts: Vec<&str> =
        (1..).zip(lines.lines()).map(|(n, line)| line.strip_prefix(&format!("{n} ")).unwrap()).collect();
    assert_eq!(counts.len(), 158);
    for (first, row) in (79..).step_by(10).zip(counts[78..].chunks(10)) {
        assert!(page.contains(&format!("| **{first}** | {} |", row.join(" | "))), "{first}");
    }
    for n in (1..=158).filter(|n| ![79, 95, 123, 125, 126, 128, 129, 131, 135].contains(n)) {
        let answer =
            fliptile::solve(&fliptile::Puzzle::all_on(fliptile::Shape::grid(n, n).unwrap())).unwrap();
        assert_eq!(answer.count(), counts[n - 1].parse().ok(), "{n}");
    }
}
