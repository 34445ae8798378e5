use proptest::prelude::*;

use super::words::OPEN;
use super::*;
use crate::board::Square;

mod shapes;

use crate::testing::{puzzles, seeded};

/// One that is off the board is `None`.
fn read_for(purpose: Purpose, base: Option<Base>, input: impl Read) -> Result<Vec<Option<Puzzle>>> {
    let mut reader = Reader::new(input, Expected { purpose, base, size: None })?;
    let mut boards = Vec::new();
    while let Some(parsed) = reader.next_board()? {
        boards.push(parsed.board.ok());
    }
    Ok(boards)
}

fn read(input: impl Read) -> Result<Vec<Option<Puzzle>>> {
    read_for(Purpose::Show, None, input)
}

fn queens(entries: &[Entry]) -> Option<Puzzle> {
    let mut puzzle = Puzzle::empty(entries.len());
    let given = entries.iter().enumerate().filter(|&(_, &entry)| entry != OPEN);
    given.for_each(|(row, &entry)| puzzle.add_queen(Square::new(row, entry as usize)));
    Some(puzzle)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

#[test]
fn every_form_of_one_board_reads_the_same_however_it_is_saved() {
    let forms = [
        ".Q..\n...Q\nQ...\n..Q.",
        "_ q _ _\n_ _ _ q\nq _ _ _\n_ _ q _",
        "·\t♛\t·\t·\n-\t-\t-\t♕\nQ,.,.,.\n., ., Q, .,",
        "0100\n0001\n1000\n0010",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        "4\n.Q..\n...Q\nQ...\n..Q.",
        "4\n\n0100\n0001\n1000\n0010",
        "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
        "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
        r#"[[".Q..","...Q","Q...","..Q."]]"#,
        "['.Q..', '...Q', 'Q...', '..Q.']",
        "[[.Q.., ...Q, Q..., ..Q.]]",
        r#"["0100", "0001", "1000", "0010"]"#,
        "[[['.','Q','.','.'],['.','.','.','Q'],['Q','.','.','.'],['.','.','Q','.']]]",
        "0 1 0 0\n\n0 0 0 1\n\n1 0 0 0\n\n0 0 1 0",
        "\t1\t2\t3\t4\n\n1\t-\tQ\t-\t-\n\n2\t-\t-\t-\tQ\n\n3\tQ\t-\t-\t-\n\n4\t-\t-\tQ\t-",
        "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
        "Qs = [2,4,1,3] ? ;",
        r#"[{"x":0,"y":1},{"y":3,"x":1},{"x":2,"y":0},{"x":3,"y":2}]"#,
        "1 3 0 2",
        "1;3;0;2",
        "1,\t3, 0 ,2,",
        r#""1","3","0","2""#,
        "(1, 3, 0, 2)",
        "{{1,3,0,2}};",
        "[\n  [\n    1,\n    3,\n    0,\n    2\n  ]\n]",
        "1\n3\n0\n2",
        "letting n = 4\nletting init = [[0,1],\n[1,3],[2,0],[3,2],\n]",
        "language ESSENCE' 1.0\n$ 1 2\nletting n be 4 $ more\nletting blocks=[]\nletting init=[[0,1],[1,3],[2,0],[3,2]]",
    ];
    for form in forms {
        let savings = [
            form.into(),
            format!("\u{feff}{form}\n").into_bytes(),
            format!("{form}\n").replace('\n', "\r\n").into_bytes(),
            form.replace('\n', "\r").into_bytes(),
            format!("\n\n  {}  \n\n", form.replace('\n', " \n\t")).into_bytes(),
            format!("Solution 3:\n{form}").into_bytes(),
            format!("N = 4\n\n=== Board #1 (first) ===\n\n{form}").into_bytes(),
            utf16(&form.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(form, u16::to_be_bytes),
        ];
        for bytes in savings {
            let boards = read(&bytes[..]).map_err(|error| error.to_string());
            assert_eq!(
                boards,
                Ok(vec![queens(&[1, 3, 0, 2])]),
                "{:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn numbers_are_a_grid_only_when_they_make_a_square() {
    let cases: [(&str, &[&[Entry]]); 12] = [
        ("0", &[&[0]]),
        ("Q", &[&[0]]),
        ("1\nQ", &[&[0]]),
        ("[[0]]", &[&[0]]),
        ("_", &[&[OPEN]]),
        ("1\n0", &[&[1, 0]]),
        ("0 1\n1 0", &[&[1, 0]]),
        ("0 1\n1 0\n0 1", &[&[0, 1], &[1, 0], &[0, 1]]),
        ("_ 1 _ ?", &[&[OPEN, 1, OPEN, OPEN]]),
        ("_\n0\n_", &[&[OPEN, 0, OPEN]]),
        ("10\n11\n0\n1\n2\n3\n4\n5\n6\n7\n8\n9", &[&[10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9]]),
        ("2\nQ.\n.Q\n2\n.Q\nQ.\nBoard 3:\n[0] [0]", &[&[0, 1], &[1, 0], &[0], &[0]]),
    ];
    for (text, boards) in cases {
        assert_eq!(
            read(text.as_bytes()).unwrap(),
            boards.iter().map(|board| queens(board)).collect::<Vec<_>>(),
            "{text:?}"
        );
    }
}

#[test]
fn doubtful_input_is_refused_with_its_line_and_cause() {
    let cases = [
        (".Q..\n...Q\nQ..\n..Q.", "line 3: expected a row of 4"),
        (".Q..\n...Q\nQ...", "line 1: this grid is 4 wide but 3 high"),
        (".Q..\n...Q\n\nQ...\n..Q.", "line 1: this grid is 4 wide but 2 high"),
        ("Q.\n.Q\nQ.\n.Q", "line 3: a grid 2 wide ends after row 2"),
        ("0100\n0001\n1000", "line 1: this grid is 4 wide but 3 high"),
        (".Q..\n..Z.\nQ...\n..Q.", "line 2: cannot read '..Z.'"),
        ("Q.\n.1", "line 2: the grid has both Q and 1"),
        ("1\n3\n\n0\n2", "line 1: it is unclear"),
        ("1\n3\nzero\n2", "line 1: it is unclear"),
        ("1 3 0 2\n1 3 zero 2\n1 3 0 2", "line 2: cannot read 'zero'"),
        ("zQzz\nzzzQ\nQzzz\nzzQz\n\n1 3 0 2", "line 1: cannot read 'zQzz'"),
        ("$ 0 0 0 0\n1 3 0 2", "line 1: a board in a comment"),
        ("1 3 0 2 wrong\n", "line 1: 'wrong' follows a board"),
        ("Solution 1: 1 3 0 2\nSolution 2: 2 0", "line 2: expected a whole board"),
        ("{\"q\": [1,3,0,2]}\n{\"q\": [2,0]}", "line 2: expected a whole board"),
        ("Solution 1:\n1 3 0 2\nSolution 2:", "line 3: 'Solution 2:' has no board"),
        ("Solution 1 1 3 0 2", "a vector of 5, or a numbered one of 4"),
        ("(0,2) (1,4) (2,1) (3,3)", "the rows count from 0 and the columns from 1"),
        ("v -1 2 -3 -4 0", "a SAT model"),
        ("0 1 0 0\n0 0 0 1\n\n1 0 0 0\n0 0 1 0", "line 1: this grid is 4 wide but 2 high"),
        ("1 3 0 2\nTraceback (most recent call last):", "line 2: 'Traceback"),
        ("1 3 0 2\nthread 'main' panicked at src/main.rs:2:5:", "crash"),
        ("1 3 0 2\nrun.sh: line 3: 4711 Killed ./queens", "crash"),
        ("1 3 0 2\njava.lang.StackOverflowError", "crash"),
        ("[[[[[[[[[[[[[1]]]]]]]]]]]]]", "line 1: brackets nest"),
        ("n = 4\nnumdiags = 2\ndiags = [[1,0]]", "numdiags is 2, but diags has only 1"),
        ("n = 4\ndiags = [[7,0]]", "line 2: '7' is off the board"),
        ("Solution 1: 1 3 0 2\nSolution 2:", "line 2: 'Solution 2:' has no board"),
        ("Solution #1: (1,3,0,2)\nSolution #2: (2, 0,", "line 2: expected a whole board"),
        ("a2 b4 c1 d3\na3 b1 c", "line 2: cannot read"),
        ("0 1 0 0\n0 0 0 2\n3 0 0 0\n0 0 4 0", "numbered queens"),
        ("0 1 0 0 1\n0 0 0 1 2\n1 0 0 0 3\n0 0 1 0 4", "numbers on its right"),
        ("1 3 0 2\nfree(): invalid pointer", "crash"),
        ("1 3 0 2\n0000", "line 2: this grid is 4 wide but 1 high"),
        ("letting init = []\nletting n = 4", "n must come before"),
        ("1 3 . 2", "line 1: '.' does not match"),
        ("1,,0,2", "line 1: an entry is missing"),
        ("_,3,_,", "line 1: the vector ends in a comma"),
        ("1,,,", "line 1: an entry is missing"),
        ("1\t\t0\t", "line 1: an entry is missing"),
        ("\tQ\t\t\n\t\t\t", "line 1: an entry is missing"),
        ("NaN NaN NaN NaN\n1 3 0 2", "line 1: cannot read 'NaN'"),
        ("Solution 1:\n\nSolution 2:\n1 3 0 2", "line 1: 'Solution 1:' has no board"),
        ("1 3 0 2\nSegmentation fault\n2 0 3 1", "line 2: 'Segmentation fault' looks like"),
        ("2\nQ.\n.Q\nQ.\n.Q", "line 4: a grid 2 wide ends after row 2"),
        ("1 . . .", "in a vector, write _"),
        (",3,0,2", "line 1: an entry is missing"),
        ("[1,,0,2]", "line 1: an entry is missing"),
        ("[,3,0,2]", "line 1: an entry is missing"),
        ("1 99999999999999999999 0 2", "line 1: the number '99999999999999999999' is too large"),
        ("[1,3,0,2", "line 1: the input ends before a bracket"),
        ("[[1,3,0,2],\n[2,0,3,1)]", "line 2: ')' does not match"),
        ("[1,3,0,2] 5", "line 1: '5' follows a board"),
        ("[1,[3],0,2]", "line 1: a list holds entries beside"),
        ("[[]]", "line 1: an empty list"),
        ("['.Q..]", "line 1: cannot read"),
        ("1 3\x000 2", "line 1: '\\0' is not text"),
        ("letting n = 99999999999", "line 1: n must be a whole number from 1 to 100,000,000"),
        ("letting blocks = []", "line 1: the first statement must be the size"),
        (
            "letting n = 4\nletting blocks = [[0,1]]",
            "line 2: '0' is off the board; this list counts from 1 to 4",
        ),
        (
            "letting n = 4\nletting init = [[4,1]]",
            "line 2: '4' is off the board; this list counts from 0 to 3",
        ),
        ("letting n = 4\nletting init = [[1,1]", "line 2: the last statement has no end"),
        ("letting n = 4\nletting n = 5", "line 2: 'n' is given twice"),
    ];
    let mut wrong = String::new();
    for (text, cause) in cases {
        let outcome =
            read(text.as_bytes()).map(|boards| boards.len()).map_err(|error| error.to_string());
        if !outcome.as_ref().is_err_and(|error| error.contains(cause)) {
            wrong += &format!("{text:?} gave {outcome:?}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn no_bad_board_passes_for_text() {
    for bad in ["Solution 1: 99 99 99 99", "q = [9, 9, 9, 9]", "sol(0,0,0,0) size(4,4)"] {
        let boards = read(format!("{bad}\n0 2 4 1 3\nTerminated after 2 solutions").as_bytes());
        assert!(boards.map_or(bad.contains("size"), |boards| boards.len() == 2), "{bad}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    for &byte in b" ,;.Q17a[]\"\0\xff" {
        assert!(read(std::io::repeat(byte)).is_err(), "{:?}", byte as char);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_input_panics_and_every_error_names_a_line(
        text in r#"([0-9Qx._ ,;"'\[\]{}()\n\r=?$-]|0 1\n|\.Q\n|10\n|letting n = 3\n|letting init = |Title:\n|\PC){0,40}"#,
        noise in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        for bytes in [text.as_bytes().to_vec(), [&noise, text.as_bytes()].concat()] {
            if let Err(error) = read(&bytes[..]) {
                prop_assert!(error.to_string().starts_with("line "));
            }
        }
    }

    #[test]
    fn a_grid_reads_back_as_it_was_drawn(puzzle in puzzles(1..=9), between in "| |\t|,|, ") {
        let size = puzzle.size();
        let mut drawn = Puzzle::empty(size);
        let mut symbol = |square: Square| {
            if puzzle.queen_in(square.row) == Some(square.column) {
                drawn.add_queen(square);
                "Q"
            } else if puzzle.is_blocked(square) {
                drawn.block(square);
                "x"
            } else {
                "."
            }
        };
        let mut row = |row| (0..size).map(|column| symbol(Square::new(row, column))).collect::<Vec<_>>().join(&between);
        let text = (0..size).map(&mut row).collect::<Vec<_>>().join("\n");
        prop_assert_eq!(read_for(Purpose::Puzzle, None, text.as_bytes()).unwrap(), vec![Some(drawn)]);
    }
}
