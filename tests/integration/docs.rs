//! Runs every `console` block of the README and docs/: each `$ ` line must print the lines under it.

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

#[test]
fn commands_print_what_the_docs_show() {
    let mut ran = 0;
    for page in pages() {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), Folder::new());
        std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path("examples")).unwrap();
        for block in text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next()) {
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let run = folder.shell(&format!("{PRELUDE}{command}"));
                assert_eq!(
                    run.out.trim_end(),
                    shown.trim_end(),
                    "{}: {command}\n{}",
                    page.display(),
                    run.err
                );
                assert!(matches!(run.exit, Some(0..=3)), "{}: {command}\n{}", page.display(), run.err);
                ran += 1;
            }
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
