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
    show("", "QQQ\n...\nQ.Q").success().stdout("QQQ\n...\nQ.Q\n");
    show("-f vec", "...\n...\nQ.Q")
        .code(2)
        .stderr(contains("row 2 has more").and(contains("--format board")));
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

#[test]
fn a_puzzle_is_shown_whole_or_not_at_all() {
    let grid = "x..\n..Q\n.x.\n";
    let json = "{\"size\":3,\"queens\":[null,2,null],\"blocks\":[[0,0],[2,1]]}\n";
    show("--board - -f json", grid).success().stdout(json).stderr("");
    show("--board - -f vec", grid).code(2).stdout("").stderr(contains("--format board or json"));
    for grid in [grid, "QQ.\n...\n..x\n", "Q.\n.Q\n", ".Q..\n....\n....\n....\n", "x\n"] {
        for base in ["", "--one-based"] {
            let json = answer(nqueens(&format!("show --board - -f json {base}")).write_stdin(grid));
            show(&format!("--board - {base}"), &json).success().stdout(grid);
        }
    }
    let queen_on_block = "{\"size\":1,\"queens\":[0],\"blocks\":[[0,0]]}\n";
    show("--board - -f json", queen_on_block).success().stdout(queen_on_block);
    show("--board -", queen_on_block).code(2).stdout("").stderr(contains("--format json"));
}
