//! Links to Flip and to our own page.

use super::*;

const FLIP: &str = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/flip.html";
const PACKED: &str = "eJyrVipLLSrOzM9TsjLUUSouSSwqUbKKVjI0NFDSUTIwNASTBkqxtQAFsAsX";

#[test]
fn a_link_to_flip_gives_its_game_id() {
    reads_as(&[
        ("", &format!("{FLIP}#3x1:dd8,a\r\n"), "101"),
        ("from=flip", &format!("<{FLIP}#3x1%3Add8%2ca>"), "101"),
    ]);
    refuses(&[
        ("", &format!("{FLIP}#5x5c#123"), "random seed"),
        ("", &format!("{FLIP}#5x5r%23123"), "random seed"),
        ("", FLIP, "game ID"),
        ("", &format!("{FLIP}#3x1:dd8"), "whole"),
        ("", &format!("{}#3x1:dd8,a", FLIP.replace("flip", "net")), "\"net\""),
        ("", "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n", "save file"),
    ]);
}

#[test]
fn a_link_to_our_page_gives_its_puzzle() {
    for link in [
        "https://example.org/a/#v=1&view=play&puzzle=P",
        "#puzzle=P&new=1&v=1",
        "index.html#v%3D1%26puzzle%3DP",
    ] {
        reads_as(&[("", &link.replace('P', PACKED), "110/011/010")]);
    }
    notes("", &format!("#v=1&moves=0.6&puzzle={PACKED}"), "before the moves");
    refuses(&[
        ("", &format!("#v=2&puzzle={PACKED}"), "version \"2\""),
        ("", &format!("#v=1&puzzle={}", &PACKED[..56]), "cut short"),
        ("", "https://example.org/#v=1&view=pl", "cut short"),
    ]);
}

#[test]
fn links_go_one_a_line_in_a_batch() {
    let text = format!("{FLIP}#3x1:dd8,a\nhttps://example.org/#v=1&puzzle={PACKED}\n");
    let boards: Vec<_> =
        options("").read_batch(text.as_bytes()).map(|read| drawn(&read.unwrap().puzzle)).collect();
    assert_eq!(boards, ["101", "110/011/010"]);
}
