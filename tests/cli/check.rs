use predicates::str::contains;

use crate::support::*;

#[test]
fn whatever_nqueens_prints_is_accepted() {
    for (request, boards) in [("1", 1), ("1 -a", 1), ("4 -a", 2), ("11 -a", 2680), ("101", 1)] {
        for options in
            ["-f board", "-f vec", "-f json", "-f vec --one-based", "-f json --one-based"]
        {
            let run =
                nqueens("check").write_stdin(stdout(&format!("{request} {options}"))).assert();
            let run = run.success().stdout(format!("{boards} valid, 0 invalid\n"));
            assert_eq!(run.get_output().stderr.is_empty(), !options.contains("one-based"));
        }
    }
}

#[test]
fn each_bad_board_gets_a_line_with_its_flaw() {
    let boards = "1 2 0 3\n\n1 3 0 2\n1 3 _ 2\n1 3 0 7\n1 -1 0 2\n\n1 3 1 2\n";
    let expected = "\
board 1 (line 1): the queens at 0,1 and 1,2 attack each other along a diagonal
board 3 (line 4): row 2 has no queen
board 4 (line 5): the entry 7 for row 3 is off the board, whose columns are 0 to 3
board 5 (line 6): the entry -1 for row 1 is off the board, whose columns are 0 to 3
board 6 (line 8): the queens at 0,1 and 2,1 attack each other along a column
1 valid, 5 invalid
";
    let crowded = nqueens("check").write_stdin("QQ\n..\n").assert().code(1);
    crowded.stdout(contains("the queens at 0,0 and 0,1 attack each other along a row"));
    nqueens("check")
        .write_stdin(boards)
        .assert()
        .code(1)
        .stdout(expected)
        .stderr(contains("5 boards are not solutions\n"));
}

#[test]
fn the_first_vector_settles_where_all_count_from() {
    let run = nqueens("check").write_stdin("2 4 1 3\n1 3 0 2\n").assert().code(1);
    run.stdout(contains("the entry 0 for row 3 is off the board"))
        .stderr(contains("counting from 1"));
    nqueens("check --one-based")
        .write_stdin("1 1 2")
        .assert()
        .code(1)
        .stdout(contains("1,1 and 2,1"));
}

#[test]
fn input_that_is_no_board_is_exit_code_2() {
    for (input, cause) in
        [("", "no board"), ("[]", "no board"), ("1 3 0 2\n1 3 O 2\n", "standard input: line 2")]
    {
        nqueens("check").write_stdin(input).assert().code(2).stdout("").stderr(contains(cause));
    }
    nqueens("check no-such-file").assert().code(2).stderr(contains("cannot open no-such-file"));
}
