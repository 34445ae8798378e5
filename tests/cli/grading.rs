use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, ends_with};

use crate::support::*;

fn check(arguments: &str, input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    nqueens(&format!("check {arguments}")).write_stdin(input).assert()
}

#[test]
fn a_size_is_demanded_only_when_it_is_given() {
    let mixed = "1 3 0 2\n0 2 4 1 3\n0 3 1 4 2\n";
    check("", mixed).success().stdout("3 valid, 0 invalid\n").stderr(contains("--size").count(1));
    check("--size 5", mixed)
        .code(1)
        .stdout("board 1 (line 1): its size is 4, not 5\n2 valid, 1 invalid\n");
}

#[test]
fn all_wants_each_solution_once_in_any_order() {
    let all = stdout("8 -a -f vec");
    let mut lines: Vec<_> = all.lines().rev().collect();
    check("--size 8 --all", lines.join("\n"))
        .success()
        .stdout("92 valid, 0 invalid, 0 repeated, 0 missing\n");
    let lost = lines
        .splice(..3, ["0 4 7 5 2 6 1 3"])
        .rev()
        .map(|line| format!("missing: {line}\n"))
        .collect::<String>();
    let expected = format!(
        "board 90 (line 90): repeated: 0 4 7 5 2 6 1 3\n{lost}90 valid, 0 invalid, 1 repeated, 3 missing\n"
    );
    check("--size 8 -a", lines.join("\n")).code(1).stdout(expected);
    let run = check("--size 8 -a", all.repeat(2)).code(1);
    run.stdout(
        contains("repeated:")
            .count(10)
            .and(ends_with("184 valid, 0 invalid, 92 repeated, 0 missing\n")),
    );
}

#[test]
fn a_solution_that_is_printed_in_two_forms_counts_once() {
    let (vectors, grids) = (stdout("8 -a -f vec"), stdout("8 -a"));
    let pairs = vectors.lines().zip(grids.split("\n\n"));
    let twice: String = pairs.map(|(vector, grid)| format!("{vector}\n{grid}\n\n")).collect();
    check("--size 8 --all --count", twice.clone() + "92 solutions")
        .success()
        .stdout(contains("92 valid, 0 invalid, 0 repeated, 0 missing"))
        .stderr(contains("--input picks one form"));
    check("--size 8 --all --input vec", twice).success();
}

#[test]
fn input_with_no_board_is_a_list_of_none() {
    for input in ["", "No solution\n", "0\n", "[]"] {
        check("--size 3 --all", input)
            .success()
            .stdout("0 valid, 0 invalid, 0 repeated, 0 missing\n");
        check("--size 8 --all", input)
            .code(1)
            .stdout(contains("missing:").count(10).and(ends_with(" 92 missing\n")));
    }
    check("--size 1 --all", "0").success();
    check("--size 1 --all", "Solution 1: [0]").success();
    check("--size 2 --all", "Solution 1: [1, 2]\nSolution 2: [2, 1]").code(1);
    check("--size 4 --all", " *\n   *\n*\n  *").code(2).stderr(contains("may be an answer"));
    check("--size 4 --all", "x0=1 x1=3 x2=0 x3=2").code(2).stderr(contains("may be an answer"));
}

#[test]
fn unique_takes_any_image_of_each_class() {
    let upside_down =
        |columns: &Vec<usize>| format!("{:?}\n", columns.iter().rev().collect::<Vec<_>>());
    let images: String = vectors(&stdout("9 -au -f vec")).iter().map(upside_down).collect();
    check("--size 9 -au", images).success().stdout("46 valid, 0 invalid, 0 repeated, 0 missing\n");
    check("--size 9 -au", stdout("9 -a"))
        .code(1)
        .stdout(ends_with("352 valid, 0 invalid, 306 repeated, 0 missing\n"));
}

#[test]
fn a_board_must_finish_the_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p"), "......\n......\n.....Q\n......\n......\n......").unwrap();
    fs::write(folder.path().join("x"), ".x..\n....\n....\n....").unwrap();
    let check = |arguments: &str, input: String| {
        nqueens_in(&folder, &format!("check {arguments}")).write_stdin(input).assert()
    };
    check("--board p", stdout("6 -a")).code(1).stdout(contains("queen at 2,5 is missing").count(3));
    check("--board x", stdout("4 -a"))
        .code(1)
        .stdout(contains("0,1 is on a blocked square").count(1));
    check("--board p -a", stdout("6 -a --queen 2,5")).success();
    check("--board p -a", String::new()).code(1).stdout(contains("missing: 1 3 5 0 2 4\n"));
    check("--board p -au", String::new())
        .code(2)
        .stderr(contains("--unique cannot be used with --board"));
    check("--board p --size 7", String::new()).code(2).stderr(contains("--size is 7"));
}

#[test]
fn each_file_is_judged_alone_and_the_worst_sets_the_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a", "2 4 1 3\n3 1 4 2"), ("b", "1 3 0 2"), ("12", "1 3 0 2\nKilled")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let check = |arguments: &str| nqueens_in(&folder, &format!("check {arguments}")).assert();
    check("a b").success().stdout("a: 2 valid, 0 invalid\nb: 1 valid, 0 invalid\n");
    check("--size 4 -a b a").code(1).stdout(contains("b: missing: 2 0 3 1\nb: 1 valid"));
    check("12 none b")
        .code(2)
        .stdout("b: 1 valid, 0 invalid\n")
        .stderr(contains("12: line 2").and(contains("open none")));
    let run = check("--size 4 -a -f json b 12").code(2);
    let report: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    for (field, value) in [("valid", 1), ("invalid", 0), ("repeated", 0), ("missing", 1)] {
        assert_eq!(report[0][field], value);
    }
    assert!(report[1]["file"] == "12" && report[1]["error"].as_str().unwrap().contains("crash"));
    let record = r#"{"file":"b","valid":1,"invalid":0,"tally":{},"faults":[]}"#;
    check("-f json b").success().stdout(format!("[\n{record}\n]\n"));
}

#[test]
fn options_that_cannot_be_met_are_refused_before_any_input_is_read() {
    let cases = [
        ("--all", "--all needs --size or --board"),
        ("--size 8 -u", "--unique needs --all"),
        ("--size 17 -a", "up to 20,000,000 solutions"),
        ("--size 18 -au", "up to 20,000,000 solutions"),
        ("--size 5000 -a", "up to 20,000,000 solutions"),
        ("--board -", "only once"),
    ];
    for (arguments, cause) in cases {
        check(arguments, "").code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn quoted_input_is_short_and_harmless() {
    let run = check("", format!("{}\n1 3 0 2\n", "A \u{202e}title ".repeat(50))).success();
    run.stderr(contains("\\u{202e}").and(predicate::function(|note: &str| note.len() < 200)));
    check("", "1 3 0 2\x07").code(2).stderr(contains("'\\u{7}' is not text"));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_distinct() {
    use std::os::unix::ffi::OsStrExt;
    let names = [b"a\xff.txt", b"a\xfe.txt"].map(|name| std::ffi::OsStr::from_bytes(name));
    for format in ["text", "json"] {
        let run = nqueens(&format!("check -f {format}")).args(names).output().unwrap();
        let text = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert!(text.contains(r"\xff.txt") && text.contains(r"\xfe.txt"), "{text}");
    }
}
