//! What other programs print, from `tests/samples/`.

use std::fs;

use predicates::boolean::PredicateBooleanExt;
use predicates::str::contains;

use crate::support::*;

#[test]
fn every_sample_gets_its_verdict_or_its_refusal() {
    for folder in ["outputs", "reading"] {
        let folder = format!("{}/tests/samples/{folder}", env!("CARGO_MANIFEST_DIR"));
        let index = fs::read_to_string(format!("{folder}/index.tsv")).unwrap();
        assert!(index.lines().count() > 30);
        for sample in index.lines().skip(1) {
            let [file, command, exit, refusal, boards, ..] = Vec::from_iter(sample.split('\t'))[..]
            else {
                panic!("{sample}")
            };
            let run = |command: &str| nqueens_in(&folder, &format!("{command} {file}")).assert();
            let verdict = run(command).code(exit.parse::<i32>().unwrap());
            let expected = boards.replace('|', "\n") + "\n";
            if exit == "2" {
                verdict.stdout(contains("valid").not()).stderr(contains(refusal));
            } else if command.starts_with("-c") {
                verdict.stdout(expected);
            } else if !boards.is_empty() && !file.ends_with(".param") {
                let options = command.trim_start_matches("check").split(" --size").next().unwrap();
                run(&format!("show -f vec {options}")).success().stdout(expected);
            }
        }
    }
}

#[test]
fn input_names_the_one_form_that_is_read() {
    let mixed = "0 2 4 1 3\n.Q..\n...Q\nQ...\n..Q.\n(0,2) (1,0) (2,3) (3,1)\n";
    for (form, board) in [("vec", "0 2 4 1 3\n"), ("grid", "1 3 0 2\n"), ("squares", "2 0 3 1\n")] {
        nqueens(&format!("show -f vec --input {form}")).write_stdin(mixed).assert().stdout(board);
    }
    nqueens("check").write_stdin(mixed).assert().code(2).stdout("").stderr(contains("--input"));
    let zeros_and_ones = "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n2 0 3 1\n";
    let run = nqueens("show -f vec --input vec").write_stdin(zeros_and_ones).assert();
    run.stdout("2 0 3 1\n");
    // A damaged board of that form is still no text, though one of another form is.
    let damaged = "2 0 3 1\n1 3 zero 2\n.Q..\n...Q\nQ...\n..Q.\n";
    nqueens("check --input grid").write_stdin(damaged).assert().success();
    nqueens("check --input vec").write_stdin(damaged).assert().code(2).stderr(contains("line 2"));
    nqueens("show --input vec --board -").assert().code(2).stderr(contains("cannot be used with"));
}

#[test]
fn last_judges_only_a_hill_climbers_final_board() {
    // Only the last board shows that they count from 1.
    let steps = "Step 1: 2 2 1 3\nStep 2: 2 3 1 3\nStep 3: 2 4 1 3\n";
    nqueens("check").write_stdin(steps).assert().code(1);
    nqueens("check --last").write_stdin(steps).assert().success().stdout("1 valid, 0 invalid\n");
    nqueens("show --last -f vec").write_stdin(steps).assert().stdout("1 3 0 2\n");
    let worse = format!("{steps}Step 4: 2 4 1 1\n");
    nqueens("check --last").write_stdin(worse).assert().code(1).stdout(contains("(line 4)"));
    let cut = format!("{steps}Step 4: 2 4");
    nqueens("check --last").write_stdin(cut).assert().code(2).stdout("");
}

#[test]
fn excluded_diagonals_block_the_right_squares() {
    let file = include_str!("../samples/outputs/csplib-diags.param");
    let with_letting: String = file.lines().map(|line| format!("letting {line}\n")).collect();
    for text in [file, &with_letting, &file.replace("[1, 1]]", "[1, 1], [3, 1], [99, 7]]")] {
        assert_eq!(answer(nqueens("--board - -a -f vec").write_stdin(text)), "3 1 6 4 0 7 5 2\n");
    }
}

#[test]
fn coloured_regions_are_refused_as_another_puzzle() {
    let refusal = "the coloured regions of the daily game Queens, that is another puzzle";
    for regions in [
        "AABB\nACCB\nDCCB\nDDDB\n",
        "AAAB\nAAAB\nCCDB\nCDDD\n",
        "r r r g g\nr b b g g\nr b y y g\np b y y g\np p p p g\n",
    ] {
        nqueens("--board -")
            .write_stdin(regions)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(refusal));
    }
    nqueens("--board -")
        .write_stdin("o Q o o\nx o o o\no o X o\n")
        .assert()
        .stderr(contains("regions").not());
}
