use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

fn show(arguments: &str, input: &str) -> assert_cmd::assert::Assert {
    nqueens(&format!("show {arguments}")).write_stdin(input).assert()
}

#[test]
fn solutions_convert_between_all_the_text_formats() {
    for from in ["board", "vec", "json"] {
        for to in ["board", "vec", "json"] {
            show(&format!("-f {to}"), &stdout(&format!("7 -a -f {from}")))
                .success()
                .stdout(stdout(&format!("7 -a -f {to}")));
        }
    }
    show("-f vec --one-based", &stdout("4")).stdout("2 4 1 3\n");
}

#[test]
fn a_board_need_not_be_a_solution() {
    show("", "0 0 _").success().stdout("Q..\nQ..\n...\n");
    show("-f json", "[-1, 3, null, 2.0]").success().stdout("[\n[null,3,null,2]\n]\n");
    show("", "QQQ\n.x.\nQ.Q").success().stdout("QQQ\n.x.\nQ.Q\n");
    show("-f vec", "...\n.x.\nQ.Q")
        .code(2)
        .stderr(contains("row 2 has more").and(contains("--format board")));
    show("-f vec", "...\n.x.\nQ..")
        .success()
        .stdout("_ _ 0\n")
        .stderr(contains("blocked squares are left out"));
    show("", "1 3 0 9").code(2).stderr(contains("line 1: the entry 9"));
    show("", "").code(2).stderr(contains("no board"));
}

#[test]
fn a_mark_is_a_queen_except_in_a_puzzle() {
    let marks = ".*..\n...*\n*...\n..*.\n";
    show("", marks).stdout(marks.replace('*', "Q"));
    show("--board -", marks).stdout(marks.replace('*', "x"));
}

#[test]
fn a_picture_joins_the_queens_that_attack() {
    let picture = |input: &str| answer(nqueens("show -f svg").write_stdin(input));
    assert!(!picture("1 3 0 2").contains("attack"));
    assert!(picture("1 2 0 3").contains(r#"d="M1.5 0.5L2.5 1.5""#));
    let sheet = picture("1 3 0 2\n0 2 4 1 3");
    assert!(
        sheet.contains("Board 2")
            && sheet.contains(r#"id="board4""#)
            && sheet.contains(r#"id="board5""#)
    );
    show("-f svg", &stdout("11 -a -f vec"))
        .code(2)
        .stdout("")
        .stderr(contains("up to 1,000 boards"));
}
