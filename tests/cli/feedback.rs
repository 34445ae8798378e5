//! What `check` tells a student: the count, the kinds of fault, and the summary.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::*;

fn check(arguments: &str, input: &str) -> Assert {
    nqueens(&format!("check {arguments}")).write_stdin(input).assert()
}

fn record(run: Assert) -> Value {
    serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()[0].take()
}

#[test]
fn a_stated_count_is_judged() {
    for text in ["14200", "Total: 14,200", "Found 14200 solutions for N = 12 in 0.3 s"] {
        check("--size 12 --count", text).success().stdout("says 14200, which is right\n");
    }
    check("--size 8 -c", "91")
        .code(1)
        .stdout("says 91, not 92\n")
        .stderr("the count on line 1 is wrong\n");
    check("--size 8 -cu", "12").success();
    check("--size 8 -cu", "92").code(1).stdout("says 92, not 12\n");
    check("--size 8 -c", "92 boards, 12 left").code(2).stderr(contains("92 (line 1) or 12"));
    check("--size 8 -c", "done").code(2).stderr(contains("states no count"));
    check("--count", "92").code(2).stderr(contains("--count needs --size or --board"));
    check("--size 31 --count", "92").code(2).stderr(contains("up to 30"));
    let record = record(check("--size 8 -c -f json", "91").code(1));
    assert_eq!((&record["stated"], &record["count"]), (&json!(91), &json!(92)));
}

#[test]
fn the_count_is_the_number_that_is_called_a_total() {
    let both = "Total solutions: 92\nUnique solutions: 12";
    for text in
        ["Found 92 solutions\nRecursive calls: 2057", both, "N=8: 92 solutions, 2057 nodes, 12 ms"]
    {
        check("--size 8 --count", text).success().stdout("says 92, which is right\n");
    }
    check("--size 8 --count --unique", both).success().stdout("says 12, which is right\n");
    check("--size 8 --count", "Solutions: 91\nExpected: 92").code(1).stdout("says 91, not 92\n");
}

#[test]
fn boards_beside_a_count_are_judged_too() {
    check("--size 4 -c", "1 3 0 2\n2").success();
    check("--size 4 -c -a", "1 3 0 2\n2").code(1).stdout(contains("1 missing\nsays 2, which"));
    check("--size 4 -c", "1 3 0 2\n0 1 2 3\n2").code(1).stdout(contains("1 invalid"));
}

#[test]
fn a_count_that_was_not_asked_for_gets_a_note() {
    for (arguments, text) in [("", "14200"), ("--size 12", "14200"), ("--size 8", "92")] {
        check(arguments, text).failure().stderr(contains("use --count"));
    }
    check("--size 12", "14201").failure().stderr(contains("--count").not());
    check("--size 4 -a", "1 3 0 2\n2 0 3 1\n3").success().stderr(contains("line 3 says 3, not 2"));
    check("--size 4 -a", "1 3 0 2\n2 0 3 1\n2").success().stderr("");
}

#[test]
fn no_board_is_right_only_where_there_is_no_solution() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("impossible"), "0 _ _ _").unwrap();
    fs::write(folder.path().join("possible"), "1 _ _ _").unwrap();
    for text in ["No solution", "-1", "[]", ""] {
        for (puzzle, code) in
            [("--size 3", 0), ("--size 4", 2), ("--board impossible", 0), ("--board possible", 2)]
        {
            for more in ["", "--count"] {
                let mut command = nqueens_in(&folder, &format!("check {puzzle} {more}"));
                command.write_stdin(text).assert().code(code);
            }
        }
    }
    check("--size 3", "Segmentation fault").code(2);
    check("--size 3", "0 2 1").code(1);
    check("--size 2", "Solution: 1 2").code(1);
    check("--size 3", "Row 0: Column 1").code(2).stderr(contains("may be an answer"));
    check("--size 3", "Found 0 ways to place 3 queens on a 3 x 3 board in 1 ms").success();
    check("--size 1", "0").success().stdout("1 valid, 0 invalid\n");
}

#[test]
fn each_kind_of_fault_comes_with_its_line_and_squares() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("blocked"), ".x..\n....\n....\n....").unwrap();
    fs::write(folder.path().join("given"), "2 _ _ _").unwrap();
    let cases = [
        ("", "QQ..\n...Q\nQ...\n..Q.", "too_many_queens", json!([[0, 0], [2, 0]])),
        ("", "1 3 0 _", "too_few_queens", json!([])),
        ("", "1 3 0 7", "off_board", json!([[3, 7]])),
        ("--size 5", "1 3 0 2", "wrong_size", json!([])),
        ("", "Q..Q\n....\n.Q..\n....", "shared_row", json!([[0, 0], [0, 3]])),
        ("", "1 3 1 2", "shared_column", json!([[0, 1], [2, 1]])),
        ("", "1 2 0 3", "shared_falling_diagonal", json!([[0, 1], [1, 2]])),
        ("--one-based", "2 1 4 3", "shared_rising_diagonal", json!([[1, 2], [2, 1]])),
        ("--board blocked", "1 3 0 2", "blocked_square", json!([[0, 1]])),
        ("--board given", "1 3 0 2", "given_queen_moved", json!([[0, 2]])),
    ];
    for (options, board, kind, squares) in cases {
        let mut command = nqueens_in(&folder, &format!("check -f json {options}"));
        let record = record(command.write_stdin(format!("\n{board}")).assert().code(1));
        assert_eq!(record["tally"], json!({kind: 1}));
        assert_eq!(record["faults"], json!([{"kind": kind, "line": 2, "squares": squares}]));
    }
}

#[test]
fn json_tallies_every_fault_and_lists_ten() {
    let record = record(check("--size 8 -a -f json", &stdout("8 -f vec").repeat(3)));
    assert_eq!(record["tally"], json!({"repeated": 2, "missing": 91}));
    let lines = record["faults"].as_array().unwrap().iter().map(|fault| fault["line"].as_u64());
    assert!(lines.eq([Some(2), Some(3)].into_iter().chain([None; 8])));
}

#[test]
fn a_note_names_the_one_kind_that_all_bad_boards_have() {
    let note = "every invalid board has a shared ↗ diagonal";
    check("", "1 0 3 2\n1 3 0 2\n3 2 1 0").code(1).stderr(contains(note));
    check("", "1 0 3 2\n0 1 2 3").code(1).stderr(contains("note").not());
    check("--size 4 -a", "1 3 0 2\n1 3 0 2").code(1).stderr(contains("note").not());
}

#[test]
fn the_summary_tells_each_classic_bug_from_the_others() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/students");
    for (name, clue) in [
        ("one_diagonal", "a shared ↗ diagonal in"),
        ("stale_undo", "too many queens in 4 of 4 boards"),
        ("off_by_one", "too few queens in 40 of 40 boards (line 1: row 5 has no queen)"),
        ("mirror_half", "2 of 4 solutions missing (first: 3 0 4 1 5 2); says 4, which is right"),
        ("first_only", "3 of 4 solutions missing (first: 2 5 1 4 0 3); says 1, not 4"),
        ("wrong_count", "says 5, not 4 (line 5)\n"),
    ] {
        let run = nqueens_in(folder, &format!("check --size 6 -ac --summary {name}.txt")).assert();
        run.code(1).stderr("").stdout(contains(format!("{name}.txt: failed: {clue}")));
    }
}

#[test]
fn the_summary_has_one_line_for_each_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good"), "Here it is:\n2 4 1 3").unwrap();
    fs::write(folder.path().join("crash"), "1 3 0 2\nSegmentation fault \x1b[2J\x07").unwrap();
    let run = nqueens_in(&folder, "check --summary good crash").arg("lo\nst").assert();
    let text = String::from_utf8(run.code(2).stderr("").get_output().stdout.clone()).unwrap();
    let starts =
        ["good: passed: 1 valid", "crash: unreadable: line 2", r"lo\nst: unreadable", "1 of 3"];
    assert_eq!(text.lines().count(), starts.len(), "{text}");
    for (line, start) in text.lines().zip(starts) {
        assert!(line.starts_with(start) && !line.contains(char::is_control), "{line}");
    }
    check("--summary -f json", "").code(2).stderr(contains("--summary cannot be used"));
}

#[test]
fn the_summary_keeps_what_could_change_a_grade() {
    for (options, text, clue) in [
        ("--size 12", "14200", "use --count"),
        ("--size 8", "92", "use --count"),
        ("--size 3", "Found 5 solutions", "note: line 1 says 5, not 0"),
        ("--size 4 -a", "1 3 0 2\n2 0 3 1\nTotal: 3", "note: line 3 says 3, not 2"),
        ("--size 4 -a", "The first queen is on the left", "note: skipped 1 line"),
        ("--size 4 -a", "1 3 0 2\n1 3 0 2\n1 3 0 2\n0 0 0 0", "failed: a shared column in 1 of 4"),
    ] {
        check(&format!("--summary {options}"), text).stderr("").stdout(contains(clue));
    }
}

#[test]
fn no_search_starts_before_a_file_has_called_for_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wide"), "n = 60\nblocks = [[1,1]]").unwrap();
    for options in ["--size 30 -c", "--board wide -c", "--board wide -a"] {
        let run = nqueens_in(&folder, &format!("check {options} nosuch.txt")).assert();
        run.code(2).stderr(contains("cannot open nosuch.txt"));
    }
    check("--size 30 -c -j 1 --timeout 1 - nosuch.txt", "1")
        .code(3)
        .stderr(contains("cannot open nosuch.txt"));
    check("--size 30 -c", "Done").code(2).stderr(contains("states no count"));
    check("--size 24 -c", "227514171973736").success();
    check("--size 24 -cu", "227514171973736").code(1).stdout(contains("not 28439272956934"));
}

#[test]
fn a_search_for_the_true_answer_takes_threads_and_a_timeout() {
    check("--size 8 -ac -j 1 --timeout 100", &(stdout("8 -a") + "92")).success();
    check("--size 30 -c -j 1 --timeout 0.1", "1")
        .code(3)
        .stdout("")
        .stderr(contains("not finished"));
    check("--size 16 -a --timeout 0.01 -f json", "").code(3).stdout("[]\n");
}
