use std::ops::RangeInclusive;

use predicates::str::{contains, starts_with};

use crate::support::*;

#[test]
fn each_format_prints_as_documented() {
    let cases = [
        ("1", "Q\n"),
        ("4", ".Q..\n...Q\nQ...\n..Q.\n"),
        ("4 --all", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"),
        ("4 -f vec --one-based", "2 4 1 3\n"),
        ("4 -a -f vec", "1 3 0 2\n2 0 3 1\n"),
        ("4 -f json", "[1,3,0,2]\n"),
        ("4 -a -f json", "[\n[1,3,0,2],\n[2,0,3,1]\n]\n"),
        ("10 -a --limit 1 -f json --one-based", "[\n[1,3,6,8,10,5,9,2,4,7]\n]\n"),
        ("8 -c -f json", "{\"size\":8,\"unique\":false,\"count\":92}\n"),
        ("8 -cu -f json", "{\"size\":8,\"unique\":true,\"count\":12}\n"),
        ("3 -c", "0\n"),
    ];
    for (arguments, expected) in cases {
        assert_eq!(stdout(arguments), expected, "{arguments}");
    }
}

#[test]
fn no_solution_is_exit_code_1_with_one_line() {
    for (arguments, printed) in
        [("2", ""), ("3 -a", ""), ("3 --random", ""), ("2 -a -f svg", ""), ("3 -a -f json", "[]\n")]
    {
        nqueens(arguments).assert().code(1).stdout(printed).stderr(starts_with("no solution: "));
        assert_eq!(stderr(arguments).lines().count(), 1);
    }
}

#[test]
fn first_solutions_are_lexicographically_first_up_to_32() {
    // Computed by two other programs, counting from 1. They agree with OEIS A141843 up to N = 12.
    for (size, expected) in (4..).zip(include_str!("../samples/first-solutions.txt").lines()) {
        assert_eq!(stdout(&format!("{size} -f vec --one-based")).trim_end(), expected);
    }
}

/// Those up to N = 61 are from OEIS A141843, which lists 62 as open. A second program agrees on it.
fn assert_lex_matches_the_samples(sizes: RangeInclusive<usize>) {
    let samples = include_str!("../samples/larger-first-solutions.txt");
    for (threads, expected) in (1..).zip(samples.lines()) {
        let size = expected.split(' ').count();
        if sizes.contains(&size) {
            let printed = stdout(&format!("{size} --lex -f vec --one-based -j {threads}"));
            assert_eq!(printed.trim_end(), expected);
        }
    }
}

#[test]
#[ignore = "slow without full optimisation"]
fn lex_finds_the_first_solution_of_the_largest_samples() {
    assert_lex_matches_the_samples(41..=62);
}

#[test]
fn lex_finds_the_first_solution_of_larger_boards() {
    assert_lex_matches_the_samples(33..=40);
    assert_ne!(stdout("40"), stdout("40 --lex"));
    nqueens("3 --lex").assert().code(1).stderr(starts_with("no solution: "));
}

fn assert_lex_starts_the_list(board: &str) {
    let listed = vectors(&stdout(&format!("{board} --all --limit 4 -f vec")));
    assert!(listed.len() == 4 && listed.is_sorted_by(|one, next| one < next));
    assert!(listed.iter().all(|columns| is_solution(columns.len(), columns)));
    assert_eq!(vectors(&stdout(&format!("{board} --lex -f vec"))), listed[..1], "{board}");
}

#[test]
#[ignore = "slow without full optimisation"]
fn lex_is_where_a_wide_list_starts() {
    assert_lex_starts_the_list("67");
    assert_eq!(stdout("67 --all --unique --limit 1"), stdout("67 --lex"));
}

#[test]
fn lex_is_where_a_list_starts_on_any_board_and_in_any_format() {
    for board in ["8", "14 --queen 5,5", "36", "30 --block 0,0 --queen 29,3"] {
        assert_lex_starts_the_list(board);
    }
    for format in ["board", "json", "svg"] {
        assert_eq!(stdout(&format!("20 --lex -f {format}")), stdout(&format!("20 -f {format}")));
    }
}

#[test]
fn lex_shows_how_many_rows_are_settled() {
    let run = nqueens("128 --lex --timeout 0.2 --progress always").assert().code(3);
    run.stderr(contains(" of 128 rows settled, "));
}

#[test]
fn larger_boards_get_a_valid_solution() {
    for size in (33..=39).chain([2000]) {
        assert!(is_solution(size, &vectors(&stdout(&format!("{size} -f vec")))[0]));
    }
}

#[test]
fn all_solutions_come_valid_and_in_order() {
    for size in [10, 12] {
        let solutions = vectors(&stdout(&format!("{size} --all --format vec")));
        assert_eq!(solutions.len() as u64, TOTAL[size - 1]);
        assert!(solutions.is_sorted_by(|a, b| a < b));
        assert!(solutions.iter().all(|columns| is_solution(size, columns)));
    }
}

#[test]
fn a_list_is_the_same_bytes_from_every_engine() {
    for options in ["", "-f json --one-based", "-u -f vec", "--limit 1500"] {
        let expected = stdout(&format!("11 -a {options} --engine backtrack"));
        for (threads, kernel) in (1..).zip(kernels()) {
            assert!(stdout(&format!("11 -a {options} -j {threads} --kernel {kernel}")) == expected);
        }
    }
}

#[test]
fn a_limit_ends_a_list_that_would_take_years() {
    let solutions = vectors(&stdout("29 -a --limit 3 -f vec -j 3"));
    assert_eq!(solutions.len(), 3);
    assert_eq!(solutions[0], vectors(&stdout("29 -f vec"))[0]);
}

/// `.ci/older-cpus` holds emulated CPUs to the same file.
#[test]
fn seeds_and_completions_get_their_pinned_solutions() {
    for line in include_str!("../samples/pinned-solutions.txt").lines() {
        let (arguments, expected) = line.split_once(": ").unwrap();
        let printed = stdout(&format!("{arguments} -f vec"));
        assert_eq!(printed.trim_end(), expected, "{arguments}");
        let solution = &vectors(&printed)[0];
        assert!(is_solution(solution.len(), solution));
    }
}

#[test]
fn a_seed_repeats_a_random_solution() {
    let run = nqueens("300 --random -f vec --stats").assert().success().stderr(contains("seed: "));
    let [printed, stats] = [&run.get_output().stdout, &run.get_output().stderr]
        .map(|bytes| String::from_utf8_lossy(bytes));
    let seed = stats.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap();
    assert!(is_solution(300, &vectors(&printed)[0]));
    assert_eq!(stdout(&format!("300 --random -f vec --seed {seed} -j 1")), printed);
    assert_ne!(stdout("300 --random -f vec"), printed);
}

#[test]
fn lex_takes_a_range_of_sizes() {
    let each = |format: &str| {
        Vec::from_iter((30..=34).map(|size| stdout(&format!("{size} --lex -f {format}"))))
    };
    assert_eq!(stdout("30..34 --lex"), each("vec").concat());
    assert_eq!(stdout("4..5 --lex -f board"), stdout("4") + "\n" + &stdout("5"));
    let run = nqueens("1..4 --lex -f json --one-based").assert().success();
    run.stdout("[\n[1],\n[2,4,1,3]\n]\n").stderr(contains("no solution").count(2));
    nqueens("2..3 --lex").assert().code(1).stdout("");
    nqueens("4..129 --lex").assert().code(2).stdout("").stderr(contains("up to 128"));
    nqueens("4..5 --lex -f svg").assert().code(2).stdout("");
}
