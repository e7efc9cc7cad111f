//! Every form of input, through the public API.

use std::io::{self, BufReader, Read};

use fliptile::{
    Buttons, Error, ErrorKind, Goal, Puzzle, ReadOptions, Reading, Rule, Shape, Size, Wrap, read_presses,
};
use proptest::prelude::*;

/// Options from `name=value` items parted by `&`.
fn options(given: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for (name, value) in given.split('&').filter_map(|item| item.split_once('=')) {
        match name {
            "size" => options.size = Some(value.parse().unwrap()),
            "rule" => options.rule = Some(value.parse().unwrap()),
            "wrap" => options.wrap = Some(value.parse().unwrap()),
            "states" => options.states = Some(value.parse().unwrap()),
            "goal" => options.goal = Some(value.parse().unwrap()),
            "from" => options.from = Some(value.parse().unwrap()),
            "target" => options.target = Some(value.into()),
            "symbols" => options.symbols = Some(value.into()),
            "hole" => options.hole = value.chars().next(),
            "locked" => options.locked.push(value.parse().map(|at: Size| (at.rows(), at.cols())).unwrap()),
            _ => options.matrix = Some((name.parse::<Buttons>().unwrap(), value.into())),
        }
    }
    options
}

#[track_caller]
fn read(given: &str, text: impl AsRef<[u8]>) -> Reading {
    let text = text.as_ref();
    let reading = options(given)
        .read(text)
        .unwrap_or_else(|error| panic!("{:?}: {error}", text.escape_ascii().to_string()));
    // Where the input is cut into chunks must not matter.
    assert_eq!(options(given).read(BufReader::with_capacity(1, text)).unwrap().puzzle, reading.puzzle);
    reading
}

/// A board's start as `10/_?`, with states above 9 in brackets.
fn drawn(puzzle: &Puzzle) -> String {
    let start = puzzle.start().to_vec();
    let cell = |cell: usize| match start[cell] {
        _ if puzzle.shape().is_hole(cell) => "_".into(),
        _ if puzzle.ignored().contains(&cell) => "?".into(),
        state @ 0..10 => state.to_string(),
        state => format!("({state})"),
    };
    puzzle.shape().rows().map(|row| row.map(cell).collect()).collect::<Vec<String>>().join("/")
}

#[track_caller]
fn reads_as(cases: &[(&str, &str, &str)]) {
    for (given, text, board) in cases {
        assert_eq!(drawn(&read(given, text).puzzle), *board, "{given} {text:?}");
    }
}

#[track_caller]
fn refuses(cases: &[(&str, &str, &str)]) {
    for (given, text, says) in cases {
        let outcome = options(given).read(text.as_bytes()).map(|reading| drawn(&reading.puzzle));
        assert!(
            outcome.as_ref().is_err_and(|error| error.to_string().contains(says)),
            "{given} {text:?}: {outcome:?}"
        );
    }
}

#[track_caller]
fn notes(given: &str, text: &str, says: &str) {
    let notes = read(given, text).notes;
    assert!(notes.iter().any(|note| note.contains(says)), "{text:?}: {notes:?}");
}

#[test]
fn one_board_typed_many_ways() {
    for text in [
        "110\n001",
        "1 1 0\n0 0 1\n",
        "1\t1\t0\r\n0\t0\t1\r\n",
        "1, 1, 0,\r0, 0, 1\r",
        ";;\n;1;1;0\n;0;0;1\n;;;\n",
        "\"1\",\"1\",\"0\"\n\"0\",\"0\",\"1\"",
        "TRUE\tTRUE\tFALSE\nFALSE\tFALSE\tTRUE",
        "on on off\noff off on",
        "1|1|0\n0|0|1",
        "| 1 | 1 | 0 |\n|---|---|---|\n| 0 | 0 | 1 |",
        "| a | b | c |\n|:-:|:-:|:-:|\n| 1 | 1 | 0 |\n| 0 | 0 | 1 |",
        "| | | |\n|-|-|-|\n|1|1|0|\n|0|0|1|",
        "| x | x | - |\n| --- | --- | --- |\n| - | - | x |",
        "+---+---+---+\n| 1 | 1 | 0 |\n+---+---+---+\n| 0 | 0 | 1 |\n+---+---+---+",
        "```\n110\n001\n```",
        "[[1,1,0],[0,0,1]]",
        "[[1 1 0]\n [0 0 1]]",
        "[\n  [\n    1,\n    1,\n    0\n  ],\n  [\n    0,\n    0,\n    1\n  ]\n]",
        "[1 1 0; 0 0 1]",
        "[1 1 0;\n 0 0 1];",
        "[1, 1, 0],\n[0, 0, 1]",
        "{{1, 1, 0}, {0, 0, 1}}",
        "[\"110\", \"001\"]",
        "[[True, True, False], [False, False, True]]",
        "my_long_board = [[1,1,0],\n [0,0,1]]",
        "np.array([[1, 1, 0],\n [0, 0, 1]], dtype=int)",
        "110/001",
        "1 1 0 / 0 0 1",
        "110|001",
        "|110|001|",
        "1,1,0;0,0,1",
        "110 001",
        "110, 001",
        "\n\n   110  \n\n\t001\n\n",
        "\u{feff}1\u{a0}1\u{a0}0\n０\u{3000}０，１\n\u{1a}",
        "2 3\n110\n001",
        "2,3,\n1,1,0\n0,0,1",
        "2x3\n110\n001",
        "2 3 1 1 0 0 0 1",
        "2 3 110 001",
        "2 3 110/001",
        "2 3\n1 1 0 0 0 1",
        "Level 12\n2 3\n1 1 0\n0 0 1",
        "Level 1 -> 2\n110\n001",
        "P1985\n110\n001",
        "# Top\n110/001",
        "第三关\n110\n001",
        "My box\nxx.\n..x",
        "##.\n..#",
        "11-\n--1",
        "//.\n../",
        "●●.\n..●",
        "bbw\nWWB",
    ] {
        reads_as(&[("", text, "110/001"), ("size=2x3", text, "110/001")]);
    }
}

#[test]
fn encodings_are_harmless() {
    for text in ["\u{feff}110\r\n001", "110\n001", "\u{feff}P1 3 2 110001", "\u{feff}🔴🔴.\n..🔴"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                drawn(&read("", text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()).puzzle),
                "110/001"
            );
        }
    }
    let latin = read("", b"Caf\xe9\n1\xa01\n0\xa01");
    assert_eq!((drawn(&latin.puzzle).as_str(), latin.notes.len()), ("11/01", 2));
}

#[test]
fn marks_have_their_states() {
    reads_as(&[
        ("", "...\n...", "000/000"),
        ("", "xxx\n...\n...", "111/000/000"),
        ("", "bbb\nwww", "111/000"),
        ("", "bb\nbb", "11/11"),
        ("", "|x-x|\n|---|\n|xx-|", "101/000/110"),
        ("", "+--+\n-+--", "1001/0100"),
        ("", "1_?\n?01", "1_?/?01"),
        ("", "[[1,null],[None,0]]", "1_/_0"),
        ("hole=.", "1.0\n.11", "1_0/_11"),
        ("hole=0", "x0.\n..x", "1_0/001"),
        ("symbols=XO", "XOX\nOOO", "010/111"),
        ("symbols=10", "10\n00", "01/11"),
        ("symbols=_?", "_?\n??", "01/11"),
        ("symbols=/|", "/||/", "0110"),
        ("symbols=,;", ",;\n;;", "01/11"),
        ("symbols=bw", "bw\nww", "01/11"),
        ("symbols=->", "->-\n>->", "010/101"),
        ("symbols=⚪️⚫️", "⚪️⚫\n⚫️⚪", "01/10"),
        ("symbols= #", "# #\n\n #\n", "101/000/010"),
        ("symbols=RGB", "RGB\nBBR", "012/220"),
        ("symbols=0123456789ab", "a0b\n119", "(10)0(11)/119"),
        ("states=10", "19\n90", "19/90"),
        ("states=12", "11 0 _\n3 10 ?", "(11)0_/3(10)?"),
        ("states=12", "11 10 0", "(11)(10)0"),
        ("states=12", "10\n11", "(10)/(11)"),
        ("hole= ", "  1\n0 10  \n\n1", "__1_/0_10/1___"),
        ("hole= ", "2 3\n10\n 1", "10_/_1_"),
        ("size=2x3", "110001", "110/001"),
        ("size=2x3", "1;1;0;0;0;1", "110/001"),
        ("size=2", "[1, 0, 0, 1]", "10/01"),
    ]);
    assert_eq!(read("", "x.").symbols, Some(vec!['.', 'x']));
    assert_eq!(read("symbols=●○", "●○").symbols, Some(vec!['●', '○']));
    assert_eq!(read("", "10").symbols, None);
}

#[test]
fn guesses_and_skips_are_noted() {
    notes("", "Level three\n10\n01", "title");
    notes("", "x.\n.x", "'x' as on");
    notes("", "1 0 1 1", "1x4");
    notes("", "1|0|1", "3x1");
    notes("symbols=RGB", "RG\nGB", "3 states");
    notes("states=5", "3 2\n0 1\n1 0", "as a row");
    notes("hole=x", "P1 1 1 1", "--hole");
    notes("symbols=ox", "a -> b", "--symbols");
    assert_eq!(read("", "2 2\n1 0\n0 1").notes, [""; 0]);
}

#[test]
fn no_reading_is_better_than_a_wrong_one() {
    refuses(&[
        ("", " \n", "empty"),
        ("", "XO\nOX", "--symbols \"OX\" or --symbols \"XO\""),
        ("", "XXX\nOOO\nOOO", "--symbols"),
        ("", "●●\n●●", "--symbols"),
        ("", "0.\n.0", "--symbols"),
        ("", ".-\n-.", "--symbols"),
        ("", "X_\n_X", "--symbols"),
        ("", "1 0 O\n1 0 1", "line 1, column 5"),
        ("", "1,#VALUE!,0\n1,0,1", "line 1, column 3"),
        ("", "OOO\n101\n010", "line 1"),
        ("", "lOl\n101\n010", "line 1"),
        ("", "1x1\n101", "line 1, column 2"),
        ("", "1 0 1  # the first row\n0 1 0\n1 1 1", "line 1"),
        ("", "101\n1.1\n010", "line 2, column 2"),
        ("", "x..\n.X.\nx.x", "line 2, column 2"),
        ("", "10\r\n12", "line 2, column 2"),
        ("", "10\n12", "--states"),
        ("", "101\n10\n011", "line 2, column 1: this row has 2"),
        ("", "10\n101\n011", "line 1"),
        ("", "Title\nSecond title\n10\n01", "line 2"),
        ("", "10\n01\nThe end", "line 3"),
        ("", "1 0 1\n1 10", "line 2, column 3"),
        ("", "-1 1\n1 -1", "line 1"),
        ("", "1,,0\n1,0,", "empty"),
        ("", ",1,0\n1,0,", "empty"),
        ("", "1\t\t0\t1\n1\t0\t\t1", "empty"),
        ("", "[[1,0],[0,1]", "never closed"),
        ("", "[[1,0],1,[0,1]]", "outside"),
        ("", "[[1,0],[]]", "0 cells"),
        ("", "[1][0]\n[0][1]", "whole rows"),
        ("", "[[[1]]]", "too deep"),
        ("", "__\n__", "hole"),
        ("", "1\u{1b}\n.1", "\\u{1b}"),
        ("states=12", "0010\n0001", "separate"),
        ("states=12", "0 1\n1 12", "line 2, column 3"),
        ("symbols=XO", "xox\nXOX", "line 1, column 1"),
        ("symbols=XO", "10\n01", "--symbols"),
        ("symbols=X O", "XO", "nothing between"),
        ("symbols=XX", "XX", "repeats"),
        ("symbols=XO&states=3", "XO", "--states"),
        ("symbols=XO&hole=X", "XO", "--hole"),
        ("hole= ", "1 0 1\n0 1 0", "--hole"),
        ("hole= ", "\t1\n01", "tab"),
        ("size=2x3", "10101", "5 cells, not 6"),
        ("size=2x3", "10\n01\n11", "3 rows"),
        ("size=2x3", "10 01 11", "3 rows"),
        ("size=3x2", "2 3 1 1 0 0 0 1", "3x2"),
    ]);
}

#[test]
fn a_header_must_agree_and_be_plain() {
    reads_as(&[
        ("", "1 1\n1", "1"),
        ("", "1 1\n1 0", "11/10"),
        ("", "1 2\n1 0", "10"),
        ("", "2 1\n1\n0", "1/0"),
        ("", "1 1", "11"),
        ("", "10 11", "10/11"),
        ("", "10 1\n1\n0\n0\n0\n0\n0\n0\n0\n0\n1", "1/0/0/0/0/0/0/0/0/1"),
        ("states=3", "2 2\n0 1", "22/01"),
        ("states=3", "2 1\n0 1", "21/01"),
        ("states=5", "2 3\n0 1 4\n2 2 2", "014/222"),
        ("states=3&size=2", "2 2\n0 1\n1 0", "01/10"),
        ("states=3&size=3x2", "2 2\n0 1\n1 0", "22/01/10"),
        ("size=1x3", "1 1 0", "110"),
        ("", "1 1\nb", "1"),
    ]);
    refuses(&[
        ("states=3", "2 2\n0 1\n1 0", "--size 2x2 or --size 3x2"),
        ("states=3", "1 2 0 1", "--size"),
        ("", "1 1 0", "--size"),
        ("", "3 3\n101\n010", "3x3"),
        ("", "3 2\n101\n010", "3x2"),
        ("", "3 1\n1 0 1", "swap"),
        ("", "2 3\n101\n01", "line 3"),
        ("", "2 2 1 0 1", "header"),
        ("", "2 2 1 0 1 0 1", "header"),
        ("", "4 5", "--states"),
        ("", "2000000000 2000000000\n1 0", "header"),
    ]);
}

#[test]
fn hex_boards_are_read_as_drawn() {
    let hexagon = Shape::hex(&[vec![1, 3], vec![0, 2, 4], vec![1, 3]]).unwrap();
    for text in [" 0 1\n1 _ 0\n 1 1", "Hive\n3 3\n     0 1\n\n    1 _ 0\n     1 1", " . x/x _ ./ x x"] {
        let puzzle = read("rule=hex", text).puzzle;
        assert_eq!(
            (drawn(&puzzle).as_str(), puzzle.shape()),
            ("01/1_0/11", &hexagon.clone().with_holes([3]).unwrap())
        );
    }
    for text in ["  10  1\n1   11  0\n  1   1", "  10   1\n 1  11   0\n   1   1"] {
        assert_eq!(
            *read("rule=hex&states=12", text).puzzle.shape(),
            hexagon.clone().with_states(12).unwrap()
        );
    }
    assert!(!read("rule=hex&locked=2x3", " 0 1\n1 0 0\n 1 1").puzzle.shape().can_press(4));
    refuses(&[
        ("rule=hex", "0 1\n1 0", "line 2, column 1: the hex"),
        ("rule=hex", "01\n 10", "hex"),
        ("rule=hex", "010", "hex"),
        ("rule=hex&locked=1x3", " 0 1\n1 0 0", "1,3"),
        ("rule=hex&wrap=both", " 0 1\n1 0 0", "wrap"),
        ("rule=hex&target=0 1\n 1 0 0", " 0 1\n1 0 0", "drawn otherwise"),
    ]);
}

#[test]
fn options_shape_the_puzzle() {
    let shape = Shape::grid(2, 2).unwrap().with_rule(Rule::King).unwrap().with_wrap(Wrap::Both).unwrap();
    let shape = shape.with_states(3).unwrap().with_locked([1]).unwrap();
    let expected = Puzzle::new(shape, vec![2; 4]).unwrap().with_goal(Goal::Same).unwrap();
    let given = "rule=king&wrap=both&states=3&locked=1x2&goal=same&size=2";
    assert_eq!(read(given, "22/22").puzzle, expected);
    assert_eq!(options(given).uniform(2).unwrap().puzzle, expected);
    assert_eq!(
        read(given, r#"{"version":1,"rule":"knight","states":9,"start":["22","22"],"goal":7}"#).puzzle,
        expected
    );
    assert_eq!(options("size=100000").uniform(1).unwrap().puzzle.start().len(), 10_000_000_000);
    assert!(options("").uniform(1).is_err() && options("size=2").uniform(2).is_err());
    assert!(options("size=2&from=pbm").uniform(1).is_err());
    assert!(["0", "2x", "-1", "2x3x4"].iter().all(|size| size.parse::<Size>().is_err()));
}

#[test]
fn a_target_is_read_like_the_start() {
    let target = |given: &str, text: &str| {
        let puzzle = read(given, text).puzzle;
        let Goal::Target(target) = puzzle.goal() else { panic!("no target") };
        (target.to_vec(), puzzle.ignored().to_vec())
    };
    assert_eq!(target("target=1?\n_1", "?0\n_0"), (vec![1, 0, 0, 1], vec![0, 1]));
    assert_eq!(target("target=xxxx", "x./..").0, [1; 4]);
    assert_eq!(target("symbols=OX&target=XO/OO", "XX/XX").0, [1, 0, 0, 0]);
    assert_eq!(target("symbols=OX&target=10/00", "XX/XX").0, [1, 0, 0, 0]);
    assert_eq!(target("target=P1 2 2 0110", "11/11").0, [0, 1, 1, 0]);
    assert_eq!(target("target=b=1", "goal a=?\nx -> a b"), (vec![0, 1], vec![]));
    assert_eq!(target("target=1 0", "x -> a b").0, [1, 0]);
    refuses(&[
        ("target=101\n010", "10\n01", "in the target, line 1"),
        ("target=1_\n00", "10\n01", "hole"),
        ("target=P1 1 4 0110", "10\n01", "4x1"),
        ("target=c=1", "x -> a", "no light \"c\""),
        ("target=1&goal=on", "1", "one of them"),
    ]);
}

const PLATFORMS: &str =
    "# three dials\nstates 6\nstart b=4 a=1  # c is 0\ngoal a=2 c=?\nup -> a b*2\n7 -> c*-1, a\n";

#[test]
fn wirings_name_things() {
    let buttons = vec![("up".into(), vec![(1, 1), (0, 2)]), ("7".into(), vec![(2, -1), (1, 1)])];
    let shape =
        Shape::wiring(["b", "a", "c"].map(String::from).into(), buttons).unwrap().with_states(6).unwrap();
    let start = Puzzle::new(shape, vec![4, 1, 0]).unwrap();
    let expected =
        start.clone().with_goal(Goal::Target(vec![0, 2, 0].into())).unwrap().with_ignored([2]).unwrap();
    let loose = "\u{feff}States: 6\r\n  start b = 4\r\nstart a=１\r\n\r\nGOAL a=2, c=?\r\nup→a,b * 2;\r\n7->c*-1\u{a0}a";
    for text in [PLATFORMS, loose, &format!("```text\n{PLATFORMS}```\n")] {
        let reading = read("", text);
        assert_eq!((reading.puzzle, reading.notes), (expected.clone(), vec![]));
    }
    assert_eq!(read("goal=same", PLATFORMS).puzzle, start.with_goal(Goal::Same).unwrap());
    assert_eq!(read("states=9", PLATFORMS).puzzle.shape().reach(1), [(1, 1), (2, 8)]);
    assert_eq!(read("", "P1 -> P1\nstart -> goal P1").puzzle.shape().button_name(1), "start");
    assert_eq!(*read("", "1 -> 1 2\ngoal on").puzzle.goal(), Goal::State(1));
    assert_eq!(*read("states=2&goal=off", "states 4\ngoal 3\nx -> a").puzzle.goal(), Goal::State(0));
    notes("", "start lost=1\nx -> a", "\"lost\"");
    notes("", "x -> a b*2", "\"b\"");
    notes("", "a -> b\nb -> a b", "own name, so it leaves that alone: \"a\"");
    notes("", "x -> C# D", "comment");
    refuses(&[
        ("", "x -> a\nx -> b", "line 2, column 1: button \"x\" is repeated"),
        ("", "x -> a b a*2", "line 1, column 10"),
        ("", "x -> a*two", "no step"),
        ("", "x -> a*", "no step"),
        ("", "x -> a -> b", "second arrow"),
        ("", "x -> a\n-> b", "line 2"),
        ("", "x -> a=1", "no light's name"),
        ("", "start a=2\nx -> a", "line 1, column 9"),
        ("", "start a\nx -> a", "NAME=STATE"),
        ("", "start a=1 a=0\nx -> a", "twice"),
        ("", "states 1\nx -> a", "2 to 255"),
        ("", "goal on\ngoal off\nx -> a", "twice"),
        ("", "goal up\nx -> a", "no goal"),
        ("", "strat a=1\nx -> a", "line 1"),
        ("", "start a=1", "no buttons"),
        ("states=3", PLATFORMS, "line 3, column 9"),
        ("rule=king", PLATFORMS, "wiring"),
        ("wrap=both", PLATFORMS, "wiring"),
        ("locked=1x1", PLATFORMS, "wiring"),
        ("size=1x3", PLATFORMS, "wiring"),
        ("from=grid", PLATFORMS, "line"),
    ]);
}

#[test]
fn a_matrix_has_its_buttons_either_way() {
    for given in ["rows=1 0 2\n0 -1 1", "columns=[[1,0],[0,-1],[2,1]]", "rows=102\n021"] {
        let puzzle = read(&format!("states=3&{given}"), "2 1 0").puzzle;
        assert_eq!([0, 1].map(|button| puzzle.shape().reach(button)), [[(0, 1), (2, 2)], [(1, 2), (2, 1)]]);
        assert_eq!(puzzle.start().to_vec(), [2, 1, 0]);
    }
    assert_eq!(options("rows=10/11").uniform(1).unwrap().puzzle.start().to_vec(), [1, 1]);
    refuses(&[
        ("rows=1 0\n1", "1 0", "in the matrix, line 2"),
        ("rows=1 0\n1 0.5", "1 0", "no step"),
        ("rows=1 0\n1 1", "1 0 1", "3 cells for 2 lights"),
        ("rows=1 0\n1 1", "1 _", "holes"),
    ]);
}

#[test]
fn flip_ids_give_a_grid_or_a_wiring() {
    // Three wide and one high: 110 111 011, then 101.
    reads_as(&[("", "3x1:dd8,a", "101"), ("from=flip", " 3x1c:DD8,A\n", "101"), ("", "1r:8,8", "1")]);
    let puzzle = read("", "2:c421,9").puzzle;
    assert_eq!([0, 1].map(|button| puzzle.shape().reach(button)), [vec![(0, 1), (1, 1)], vec![(1, 1)]]);
    assert_eq!((puzzle.shape().button_name(2), puzzle.start().to_vec()), ("2 1".into(), vec![1, 0, 0, 1]));
    refuses(&[
        ("", "3x1:dd,a", "needs 3"),
        ("", "3x1:dd8,a0", "needs 1"),
        ("", "3x1:dg8,a", "column 6"),
        ("", "5x5c#12345", "seed"),
        ("", "99999x99999:0,0", "at most"),
    ]);
}

#[test]
fn pictures_follow_the_specification() {
    for bytes in [
        &b"P1\n# a comment\n3 2\n1 1 0\n0 0 1\n"[..],
        b"P1 3 2 1100\r\n01 the end",
        b"P1#\n0#within a number\n3\t2\n110 # row\n001",
        b"P4\n3 2\n\xdf\x20",
        b"P4 3 2#comment\n \xc0\x3f\n",
    ] {
        assert_eq!(drawn(&read("", bytes).puzzle), "110/001");
    }
    for cols in [1, 8, 63, 64, 65, 200] {
        let raster: Vec<u8> = (0..3 * usize::div_ceil(cols, 8)).map(|at| (at * 37 + 10) as u8).collect();
        let bit = |cell: usize| {
            raster[cell / cols * cols.div_ceil(8) + cell % cols / 8] >> (7 - cell % cols % 8) & 1
        };
        let expected = Puzzle::new(Shape::grid(3, cols).unwrap(), (0..3 * cols).map(bit).collect::<Vec<_>>());
        assert_eq!(Ok(read("", [format!("P4\n{cols} 3\n").as_bytes(), &raster].concat()).puzzle), expected);
    }
    refuses(&[
        ("", "P1 3 2 11000", "ends in row 2"),
        ("", "P1 3 2 1100011", "left after"),
        ("", "P1 3 2 110201", "row 2, column 1"),
        ("", "P4 3 2\r\na ", "left after"),
        ("", "P4 300000 300000\nab", "ends in row 1"),
        ("", "P4 2000000000 2000000000\n", "too large"),
        ("", "P1 0 2", "no cells"),
        ("", "P1 1 1 1 P1 1 1 0", "--batch"),
        ("", "P5 1 1 255 \0", "PBM"),
        ("from=pbm", "10/01", "P1 or P4"),
    ]);
}

#[test]
fn json_is_strict_and_its_text_is_frozen() {
    let grid = r#"{"version":1,"states":3,"rule":"hex","wrap":"none","columns":[[1],[0,2]],"start":[[2],[null,1]],"goal":[[1],[null,0]],"locked":[[1,1]],"ignored":[[2,2]]}"#;
    let wiring = r#"{"version":1,"states":6,"lights":["b","a","c"],"buttons":[{"name":"up","steps":{"b":2,"a":1}},{"name":"7","steps":{"a":1,"c":-1}}],"start":[4,1,0],"goal":[0,2,0],"ignored":["c"]}"#;
    let large = r#"{"version":1,"states":2,"rule":"cross","wrap":"none","size":[300,300],"start":1,"goal":0,"locked":[],"ignored":[]}"#;
    assert_eq!(read("rule=hex&states=3&locked=1x1&target= 1\n_ ?", " 2\n_ 1").puzzle.to_json(), grid);
    assert_eq!(read("", PLATFORMS).puzzle.to_json(), wiring);
    assert_eq!(read("size=300", "1".repeat(90_000)).puzzle.to_json(), large);
    for text in [grid, wiring, large] {
        assert_eq!(read("", text).puzzle.to_json(), text);
    }
    let holed = read("size=300", "10_".repeat(30_000)).puzzle;
    assert_eq!(read("", holed.to_json()).puzzle, holed);
    reads_as(&[("", "{\n \"version\": 1,\n \"start\": [\"1_\", [\"?\", 1]]\n}", "1_/?1")]);
    refuses(&[
        ("", "// mine\n{\"version\":1}", "JSON is broken"),
        ("", r#"{"start":[[1]]}"#, "version"),
        ("", r#"{"version":2,"new":1}"#, "version 2"),
        ("", r#"{"version":1,"start":[[1]],"gaol":1}"#, "\"gaol\""),
        ("", r#"{"version":1,"start":[[1]],"start":[[0]]}"#, "twice"),
        ("", r#"{"version":1,"start":[[1],[0,1]]}"#, "rows"),
        ("", r#"{"version":1,"start":[[0.5]]}"#, "1,1"),
        ("", r#"{"version":1,"start":[[1]],"size":[9999,9999]}"#, "rows"),
        ("", r#"{"version":1,"start":[[1,0]],"goal":[[1,null]]}"#, "holes"),
        ("", r#"{"version":1,"lights":["a"],"buttons":[{"name":"x","steps":{"b":1}}]}"#, "no light \"b\""),
        ("", r#"{"version":1,"lights":["a"],"buttons":[{"name":"x","steps":{"a":1,"a":1}}]}"#, "twice"),
        ("", "{\"version\":1,\n\"é\":[1,]}", "line 2, column 8"),
        ("", &format!("{{\"start\":{}", "[".repeat(100_000)), "recursion"),
    ]);
}

/// Each puzzle's board, or `!` and the line of its error.
fn batch(given: &str, text: &str) -> String {
    let shown = |reading: Result<Reading, Error>| match reading {
        Ok(reading) if reading.puzzle.shape().rule().is_none() => reading.puzzle.shape().button_name(0),
        Ok(reading) => drawn(&reading.puzzle),
        Err(error) => format!("!{}", error.line().unwrap_or(0)),
    };
    options(given)
        .read_batch(BufReader::with_capacity(3, text.as_bytes()))
        .map(shown)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_batch_keeps_every_puzzle_in_its_place() {
    for (given, text, expected) in [
        ("", "", ""),
        ("", "10/01\r\n1/11\r\n\r\nx.|..\rjunk\n1/0", "10/01 !2 10/00 !5 1/0"),
        ("", "junk\n1x\n10/01", "!1 !2 10/01"),
        ("", "--|--\nx-|--\n---|---", "00/00 10/00 000/000"),
        ("", "\n10\n01\n\n\n10\n0\n \nLevel 1/3\n1 2\n11\n", "10/01 !7 11"),
        ("", "|1|0|\n|---|---|\n|0|1|\n\n1|1\n---|---\n0|0", "10/01 11/00"),
        ("", "# easy ones\n10/01\n# harder ones\n11/11", "10/01 11/11"),
        ("", "[[1,0],[0,1]]\n[1 1; 0 0]\n\n[[1,1],\n [1,1]]", "10/01 11/00 11/11"),
        ("", "1 0; 0 1\n\n1;1\n0;0", "10/01 11/00"),
        ("size=2", "100\n10\n1001\n10011\n1\n1 1 1 1", "!1 !2 10/01 !4 !5 11/11"),
        ("size=2", "100\n111", "!1 !2"),
        ("size=2", "10\n01\n\n111\n00\n\n11\n11", "10/01 !4 11/11"),
        ("size=1x3", "101\n11\n010", "101 !2 010"),
        ("size=3x2&states=3", "2 2\n0 1\n1 0\n\n0 0\n0 0\n0 0", "22/01/10 00/00/00"),
        ("", "{\"version\":1,\n{\"version\":1,\"start\":[[1]]}\n{\"version\":1}", "!1 1 !3"),
        ("", "{\n \"version\":1,\n \"start\":[[1]]\n}\n\n{\"version\":1,\"start\":[[0]]}", "1 0"),
        ("", "3x1:dd8,a\n3x1:dd,a\n3x1:dd8,4", "101 !2 010"),
        ("", "x -> a\ny -> a\n\nstart a/b=1\nz -> a/b\n\nw -> a\nw -> b", "x z !8"),
        ("rows=10/11", "10\n1\n01", "1 !2 1"),
        ("", "P1 2 1 10\nP4 1 1\n\u{7f}P1 1 1 1\nP1 1", "10 0 1 !0"),
        ("", "1/0\n1\0\n0/1", "1/0 !2"),
        ("symbols=X", "X/X\nX/X", "!0"),
    ] {
        assert_eq!(batch(given, text), expected, "{given} {text:?}");
    }
}

#[test]
fn endless_input_is_refused_or_streamed() {
    let endless = |head: &'static str, byte| BufReader::new(head.as_bytes().chain(io::repeat(byte)));
    let options = ReadOptions::default();
    assert_eq!(options.read(endless("", b'1')).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(options.read(endless("", 0)).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(options.read(endless("P1 #", b'x')).unwrap_err().kind(), ErrorKind::Limit);
    assert!(options.read_batch(endless("10/01\n", b'1')).next().unwrap().is_ok());
    assert_eq!(options.read("1/".repeat(4_000_001).as_bytes()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn presses_are_read_as_solve_writes_them() {
    let presses = |given: &str, board: &str, text: &str| {
        read_presses(&read(given, board).puzzle, text.as_bytes())
            .map(|presses| presses.map(|presses| presses.to_vec()))
    };
    for (given, board, text, expected) in [
        ("", "10_/011", "0 1 _\n1 0 0\n", &[0, 1, 0, 1, 0, 0][..]),
        ("", "10_/011", "1 2\n2 1\n", &[0, 1, 0, 1, 0, 0]),
        (
            "",
            "10_/011",
            r#"{"version":1,"status":"optimal","presses":[[0,1,null],[1,0,0]]}"#,
            &[0, 1, 0, 1, 0, 0],
        ),
        ("", "100/011", "P1 3 2 010100", &[0, 1, 0, 1, 0, 0]),
        ("", "10/01", "\n", &[0; 4]),
        ("states=3", "10/01", "1,2 x2\n", &[0, 2, 0, 0]),
        ("rule=hex&states=3", " 1\n0 1", "2\n0 1\n", &[2, 0, 1]),
        // Both a list and a grid: as a list it solves the first board only.
        ("states=3", "12/21", "1 2\n2 1\n", &[0, 1, 1, 0]),
        ("states=3", "00/01", "1 2\n2 1\n", &[1, 2, 2, 1]),
        ("", PLATFORMS, "7 x5\nup\n", &[1, 5]),
        ("", PLATFORMS, r#"{"version":1,"presses":{"7":5,"up":1}}"#, &[1, 5]),
        ("", "P1 -> a\n1 -> a", "P1\n1\n", &[1, 1]),
        ("", "2:c421,9", "2 1\n", &[0, 0, 1, 0]),
        ("", "2:c421,9", "0 0\n1 0\n", &[0, 0, 1, 0]),
    ] {
        assert_eq!(presses(given, board, text), Ok(Some(expected.into())), "{text:?}");
    }
    for text in ["IMPOSSIBLE\n", r#"{"version":1,"status":"impossible"}"#] {
        assert_eq!(presses("", "10", text), Ok(None));
    }
    for (board, text, says) in [
        ("100/011", "3 1", "no cell 3,1"),
        ("100/011", "1 1\n1 1", "cancel"),
        ("100/011", "0 1 0\n1 0", "line 2"),
        ("100/011", "0 1 0\n1 0 2", "line 2, column 5"),
        ("100/011", "0 1 _\n1 0 0", "1,3"),
        (PLATFORMS, "down", "no button"),
    ] {
        assert!(presses("", board, text).unwrap_err().to_string().contains(says), "{text:?}");
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

const PIECES: [&str; 44] = [
    "0", "1", "1", "2", "11", " ", " ", "\n", "\n", "\r", "\t", ",", ";", "|", "/", "[", "]", "(", ")", "{",
    "}", "_", "?", ".", "-", "x", "w", "é", "\u{3000}", "\u{feff}", "->", "=", "*", "#", ":", "P1", "P4",
    "start ", "goal ", "\"", "2x2", "a", "+", "on",
];
const SETTINGS: [&str; 10] = [
    "",
    "",
    "states=12",
    "states=3",
    "rule=hex",
    "rule=hex&states=12",
    "hole= ",
    "size=2",
    "symbols= é",
    "rows=10/11",
];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_refused_or_gives_a_puzzle_that_json_holds(
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..12),
        given in prop::sample::select(&SETTINGS[..]),
    ) {
        let (text, given) = (pieces.concat(), options(given));
        let mut as_target = options("size=2");
        as_target.target = Some(text.clone().into());
        let mut as_matrix = options("");
        as_matrix.matrix = Some((Buttons::Columns, text.clone().into()));
        let others = [given.read(text.as_bytes()), as_target.uniform(1), as_matrix.uniform(0)];
        for Reading { puzzle, .. } in given.read_batch(text.as_bytes()).chain(others).flatten() {
            prop_assert_eq!(&puzzle.to_json().parse::<Puzzle>()?, &puzzle);
            if let Ok(Some(presses)) = read_presses(&puzzle, text.as_bytes()) {
                prop_assert_eq!(presses.len(), puzzle.shape().button_slots());
            }
        }
    }
}
