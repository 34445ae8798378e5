//! Good output of every shape, with one board damaged, passes only if no harm was done.

use std::sync::LazyLock;

use lazy_regex::{regex, regex_is_match};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use super::shapes::{BLOCKS, FOOTERS, LABELS, LINES, TITLES};
use super::{queens, read_for};
use crate::board::{Flaw, Puzzle};
use crate::format::Purpose;
use crate::testing::{plain, seeded};

const SIZE: usize = 8;

static SOLUTIONS: LazyLock<Vec<Vec<i32>>> = LazyLock::new(|| {
    let narrow = |columns: &Vec<usize>| columns.iter().map(|&column| column as i32).collect();
    plain(&Puzzle::empty(SIZE)).iter().map(narrow).collect()
});

#[derive(Clone, Debug)]
enum Harm {
    /// Takes the place of an entry or a queen.
    Word(&'static str),
    LineCut,
    RowLost,
}

fn harms() -> impl Strategy<Value = Harm> {
    let words = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "-1", "-3", "oops", "undefined"];
    prop_oneof![3 => select(words.to_vec()).prop_map(Harm::Word), 2 => Just(Harm::LineCut), 1 => Just(Harm::RowLost)]
}

/// The board after its label, which only a cut can harm.
fn damaged(label: &str, board: &str, harm: &Harm, which: Index, place: Index) -> String {
    let mut lines: Vec<String> = board.lines().map(String::from).collect();
    let at = which.index(lines.len());
    lines[0].insert_str(0, label);
    let (line, start) = (lines[at].clone(), if at == 0 { label.len() } else { 0 });
    // A terminal's escapes are no part of the board.
    let found = regex!(r"\x1b\[\d+m|([0-9Q♛X*]|true)").captures_iter(&line);
    let values = found.filter_map(|found| found.get(1));
    let values: Vec<_> = values.filter(|value| value.start() >= start).collect();
    match harm {
        Harm::Word(word) if !values.is_empty() => {
            lines[at].replace_range(place.get(&values).range(), word)
        }
        Harm::LineCut => lines[at] = line.chars().take(place.index(line.chars().count())).collect(),
        Harm::RowLost => _ = lines.remove(at),
        _ => {}
    }
    lines.join("\n")
}

/// Whether a good program would never print what is left of a board. A line that is lost whole
/// shows only under a title. One number shows only between boards, since elsewhere it may be a
/// size or a count, and so may two numbers that start with the size.
fn leaves_a_trace(title: &str, rest: &str, is_between: bool) -> bool {
    let is_figures = regex_is_match!(r"^(8[, ]+)?[0-9]+\.?[, ]*$", rest);
    let is_nothing = !rest.contains(char::is_alphanumeric);
    title.contains(char::is_alphabetic) || !is_nothing && (is_between || !is_figures)
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_damaged_board_passes_or_vanishes(
        boards in subsequence(SOLUTIONS.clone(), 2..4),
        (shape, base) in (0..LINES.len() + BLOCKS.len(), 0..2),
        (label, title, footer) in (select(&LABELS[..]), select(&TITLES[..]), select(&FOOTERS[..])),
        (victim, harm, which, place) in (any::<Index>(), harms(), any::<Index>(), any::<Index>()),
    ) {
        let (shape, label) = match LINES.get(shape) {
            Some(&shape) => (shape, label),
            None => (BLOCKS[shape - LINES.len()], ""),
        };
        let victim = victim.index(boards.len());
        let mut text = String::new();
        for (at, board) in boards.iter().enumerate() {
            let [title, label] = [title, label].map(|it| it.replace('@', &(at + 1).to_string()));
            let mut written = shape(board, base);
            if at == victim {
                written = damaged(&label, &written, &harm, which, place);
                let is_between = at > 0 && at + 1 < boards.len();
                if !leaves_a_trace(&title, &written, is_between) {
                    return Ok(());
                }
            } else {
                written.insert_str(0, &label);
            }
            text += &format!("\n{title}{written}");
        }
        text += footer;

        let is_solution = |board: &Option<Puzzle>| board.as_ref().is_some_and(|board| Flaw::as_solution(board).is_none());
        if let Ok(found) = read_for(Purpose::Check, None, text.as_bytes())
            && !found.is_empty()
            && found.iter().all(is_solution)
        {
            prop_assert_eq!(found.len(), boards.len(), "{}", text);
            for (at, (found, board)) in found.iter().zip(&boards).enumerate() {
                // A solution with a queen in a corner is still one without her row and column.
                let is_smaller = at == victim && found.as_ref().is_some_and(|found| found.size() < SIZE);
                let columns = |board: &Option<Puzzle>| board.as_ref().map(|board| board.queens().collect::<Vec<_>>());
                prop_assert!(is_smaller || columns(found) == columns(&queens(board)), "{}", text);
            }
        }
    }
}
