//! Random boards, written in random shapes under random decoration, read back the same.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{queens, read};
use crate::testing::seeded;

pub type Shape = fn(&[i32], i32) -> String;

fn joined(items: impl Iterator<Item = impl ToString>, between: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn vector(columns: &[i32], base: i32, between: &str) -> String {
    joined(columns.iter().map(|column| column + base), between)
}

/// Each row goes through `frame`, with its number.
fn grid(
    columns: &[i32],
    [queen, empty, between]: [&str; 3],
    frame: impl Fn(usize, String) -> String,
) -> String {
    let row = |own: i32| {
        joined((0..columns.len() as i32).map(|at| if at == own { queen } else { empty }), between)
    };
    joined(columns.iter().enumerate().map(|(at, &own)| frame(at, row(own))), "")
}

fn plain(columns: &[i32], symbols: [&str; 3]) -> String {
    grid(columns, symbols, |_, row| row + "\n").trim_end().into()
}

/// From the bottom up, since their order must not matter.
fn squares(columns: &[i32], base: i32, form: &str, between: &str) -> String {
    let square = |(row, column): (usize, &i32)| {
        form.replace('R', &(row as i32 + base).to_string())
            .replace('C', &(column + base).to_string())
    };
    joined(columns.iter().enumerate().rev().map(square), between)
}

/// These fit on a label's line.
pub const LINES: [Shape; 17] = [
    |b, base| vector(b, base, " "),
    |b, base| vector(b, base, ", "),
    |b, base| format!("[{}]", vector(b, base, ", ")),
    |b, base| format!("[{}.0]", vector(b, base, ".0 ")),
    |b, base| format!("[|{}|]", vector(b, base, "; ")),
    |b, base| format!("array([{}], dtype=int32)", vector(b, base, ", ")),
    |b, base| format!("array1d(1..{}, [{}]);", b.len(), vector(b, base, ", ")),
    |b, base| format!(r#"{{"n": {}, "q": [{}], "ok": true}}"#, b.len(), vector(b, base, ",")),
    |b, _| grid(b, ["1", "0", " "], |_, row| row + " "),
    |b, _| format!("[{}]", plain(b, ["1", "0", " "]).replace('\n', "; ")),
    |b, _| format!("[{}]", grid(b, ["Q", ".", ""], |_, row| format!("'{row}',"))),
    |b, base| squares(b, base, "(R, C)", " "),
    |b, base| format!("[{}]", squares(b, base, "R/C", ", ")),
    |b, base| format!("{{{}}}", squares(b, base, "R: C", ", ")),
    |b, base| squares(b, base, "row(R) queen(R,C)", " "),
    |b, base| format!("[{}]", squares(b, base, r#"{"row": R, "col": C}"#, ", ")),
    |b, _| {
        joined(
            b.iter()
                .enumerate()
                .map(|(row, &column)| format!("Q{}{}", (97 + column) as u8 as char, b.len() - row)),
            " ",
        )
    },
];

/// These need lines of their own.
pub const BLOCKS: [Shape; 19] = [
    |b, base| vector(b, base, ""),
    |b, base| vector(b, base, "\n"),
    |b, base| squares(b, base, "R C", "\n"),
    |b, base| squares(b, base, "queen(R,C).", "\n"),
    |b, base| squares(b, base, "R,C", " "),
    |b, base| format!("{{\n \"queens\": [\n  {}\n ],\n \"ms\": 3\n}}", vector(b, base, ",\n  ")),
    |b, _| plain(b, ["Q", ".", ""]),
    |b, _| plain(b, ["X", "O", " "]),
    |b, _| plain(b, ["*", "-", " "]),
    |b, _| plain(b, ["1", "0", ""]),
    |b, _| plain(b, ["\x1b[31m♛\x1b[0m", "·", " "]),
    |b, _| format!("[{}]", grid(b, ["1.", "0.", " "], |_, row| format!("[{row}]\n")).trim_end()),
    |b, _| format!("q = [{}|];", grid(b, ["true", "false", ", "], |_, row| format!("| {row}\n"))),
    |b, _| grid(b, ["[Q]", "[ ]", ""], |_, row| row + "\n").trim_end().into(),
    |b, _| grid(b, ["Q", " ", " | "], |_, row| format!("+-----+\n| {row} |\n")) + "+-----+",
    |b, _| {
        grid(b, ["Q", ".", " "], |at, row| format!("{} │ {row} │\n", b.len() - at)) + "  a b c d"
    },
    |b, base| {
        format!("  {}\n", joined((0..b.len() as i32).map(|at| at + base), " "))
            + grid(b, ["Q", ".", " "], |at, row| format!("{} {row}\n", at as i32 + base)).trim_end()
    },
    |b, _| {
        format!("  {}\n", joined(0..b.len(), " "))
            + grid(b, ["1", "0", " "], |at, row| format!("{at} {row}\n")).trim_end()
    },
    |b, _| grid(b, ["Q", "_", " "], |at, row| format!("Row {at}: {row}\n")).trim_end().into(),
];

/// `@` is the board's number.
pub const LABELS: [&str; 8] =
    ["", "Solution @: ", "q = ", "=> ", "@) ", "@: ", "[INFO] found #@ -> ", "Out[@]: "];
pub const TITLES: [&str; 6] = [
    "\n",
    "\nSolution no. @:\n",
    "\n=== Board @ ===\n",
    "\n\nAnswer: @\n",
    "\n--------------------\n",
    "\n```\n",
];
const HEADERS: [&str; 4] =
    ["", "N-Queens (backtracking), version 2.1\n", "% by hand\nseed = 8;\n", "$ ./queens 8\n"];
pub const FOOTERS: [&str; 5] = [
    "",
    "\n\nFound 92 solutions in 12 ms",
    "\nfailures: 21\nrestarts: 0",
    "\n==========",
    "\nTime : 0.003s (Unsat: 0.00s)",
];

fn written() -> impl Strategy<Value = (Vec<Vec<i32>>, String)> {
    // One that counts up or down is a ruler, as often as not.
    let board = |size: i32| {
        Just((0..size).collect::<Vec<_>>())
            .prop_shuffle()
            .prop_filter("a ruler", |board| !board.is_sorted() && !board.iter().rev().is_sorted())
    };
    let boards = (4..=9).prop_flat_map(move |size| prop::collection::vec(board(size), 1..4));
    let decoration =
        (select(&LABELS[..]), select(&TITLES[..]), select(&HEADERS[..]), select(&FOOTERS[..]));
    (boards, 0..LINES.len() + BLOCKS.len(), 0..2, decoration).prop_map(
        |(boards, shape, base, (label, title, header, footer))| {
            let (shape, label) = LINES
                .get(shape)
                .map_or_else(|| (BLOCKS[shape - LINES.len()], ""), |&shape| (shape, label));
            let texts = (1..).zip(&boards).map(|(number, board): (u32, _)| {
                format!("{title}{label}").replace('@', &number.to_string()) + &shape(board, base)
            });
            let text = format!("{header}{}{footer}", joined(texts, "\n"));
            (boards, text)
        },
    )
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn they_read_back((boards, text) in written()) {
        let expected: Vec<_> = boards.iter().map(|board| queens(board)).collect();
        let found = read(text.as_bytes()).map_err(|error| error.to_string());
        prop_assert!(found == Ok(expected), "{}\n{:?}", text, found.map(|boards| boards.len()));
    }

    #[test]
    fn damaged_copies_never_panic((_, text) in written(), harm in prop::collection::vec((any::<Index>(), 0..6_usize, r"[0-9Q.|,;:=(){}\[\] \n'x-]{0,3}"), 1..4)) {
        let mut bytes = text.into_bytes();
        for (place, lost, gained) in harm {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + lost), gained.bytes());
        }
        if let Err(error) = read(&bytes[..]) {
            prop_assert!(error.to_string().starts_with("line "));
        }
    }
}
