//! Finds the squares in a line: `(1, 3)`, `queen(1,3)`, `1/3`, `1: 3` or `b4`.

use std::ops::Range;

use super::lexer::Token;
use super::lexer::Token::{Close, Colon, Comma, Name, Open, Word};
use super::words::{Entry, LEAST};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// It could also be a vector for N = 2.
    Bare,
    /// With a name, or with keys.
    Named,
    /// With a symbol between the two numbers.
    Joined,
    /// The rank, which counts from the bottom, and the file. Both count from 1.
    Chess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub numbers: [Entry; 2],
    pub notation: Notation,
}

/// Makes pairs of what looks like them, where there are enough in a row, or the line has no more.
pub fn find(tokens: &mut Vec<Token>, text: &str) {
    if let Some(pairs) = spaced(text) {
        *tokens = pairs;
        return;
    }
    drop_other_facts(tokens);
    let mut runs: Vec<Vec<(Range<usize>, Pair)>> = Vec::new();
    let (mut at, mut last, mut strays) = (0, None, false);
    while at < tokens.len() {
        let Some((len, pair)) = pair(&tokens[at..]) else {
            if tokens[at] == Colon || tokens[at].word().is_some_and(|word| word != ".") {
                (last, strays) = (None, true);
            }
            at += 1;
            continue;
        };
        match runs.last_mut() {
            Some(run) if last == Some(pair.notation) => run.push((at..at + len, pair)),
            _ => runs.push(vec![(at..at + len, pair)]),
        }
        (at, last) = (at + len, Some(pair.notation));
    }
    let alone = runs.len() == 1 && !strays && last != Some(Notation::Bare);
    // `q1 q2 q3 q4` is a heading.
    let is_heading = |run: &[(Range<usize>, Pair)]| {
        let [_, file] = run[0].1.numbers;
        run.len() > 1
            && file > 1
            && run
                .iter()
                .all(|(_, pair)| pair.notation == Notation::Chess && pair.numbers[1] == file)
    };
    runs.retain(|run| (alone || run.len() >= LEAST) && !is_heading(run));
    if runs.is_empty() {
        return;
    }
    let (mut kept, mut next) = (Vec::new(), 0);
    for (range, pair) in runs.into_iter().flatten() {
        kept.extend(&tokens[next..range.start]);
        kept.push(Token::Pair(pair));
        next = range.end;
    }
    kept.extend(&tokens[next..]);
    kept.retain(|token| *token != Word("."));
    *tokens = kept;
}

fn number(word: &str) -> Option<Entry> {
    word.starts_with(|first: char| first.is_ascii_digit()).then(|| word.parse().ok())?
}

/// The pair that the tokens start with, and how many of them it takes.
fn pair(tokens: &[Token]) -> Option<(usize, Pair)> {
    let numbers = |one: Token, other: Token| Some([number(one.word()?)?, number(other.word()?)?]);
    let (len, numbers, notation) = match *tokens {
        [Name(_), Open(_), ..] => {
            let (len, Pair { numbers, .. }) = pair(&tokens[1..])?;
            (len + 1, numbers, Notation::Named)
        }
        [Open(_), row, Comma, column, Close(_), ..] => (5, numbers(row, column)?, Notation::Bare),
        [Open(_), row, column, Close(_), ..] => (4, numbers(row, column)?, Notation::Bare),
        [Open(_), key, Colon, one, Comma, other_key, Colon, other, Close(_), ..] => {
            let keys = [key.word()?, other_key.word()?].map(str::to_lowercase);
            let are_keys = |row: &str, column: &str| {
                matches!(
                    (row, column),
                    ("row", "col" | "column") | ("r", "c") | ("i", "j") | ("x", "y")
                )
            };
            let in_order = are_keys(&keys[0], &keys[1]).then_some([one, other]);
            let [row, column] = in_order.or(are_keys(&keys[1], &keys[0]).then_some([other, one]))?;
            let numbers = numbers(row, column)?;
            (9, numbers, Notation::Named)
        }
        [row, Colon, column, ..] => (3, numbers(row, column)?, Notation::Joined),
        _ => {
            let word = tokens.first()?.word()?;
            let word = word.strip_suffix('.').unwrap_or(word);
            match word.split_once(['/', '-']) {
                Some((row, column)) => (1, [number(row)?, number(column)?], Notation::Joined),
                None => (
                    1,
                    chess(word).or_else(|| chess(word.strip_prefix(['Q', '♛', '♕'])?))?,
                    Notation::Chess,
                ),
            }
        }
    };
    Some((len, Pair { numbers, notation }))
}

fn chess(word: &str) -> Option<[Entry; 2]> {
    let file = word.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a' + 1;
    number(&word[1..]).filter(|rank| (1..=26).contains(rank)).map(|rank| [rank, file.into()])
}

/// A line like `0,1 1,3 2,0 3,2`, if its numbers are too small for one vector.
fn spaced<'a>(text: &str) -> Option<Vec<Token<'a>>> {
    let pair = |word: &str| {
        let (row, column) = word.split_once(',')?;
        Some([number(row)?, number(column)?])
    };
    let pairs: Vec<_> = text.split_whitespace().map(pair).collect::<Option<_>>()?;
    let fits = pairs.len() >= LEAST
        && pairs.as_flattened().iter().all(|&number| number as usize <= pairs.len());
    fits.then(|| {
        pairs
            .iter()
            .map(|&numbers| Token::Pair(Pair { numbers, notation: Notation::Joined }))
            .collect()
    })
}

/// Of several kinds of fact, keeps the queens: those whose name has a Q, or else the only pairs.
fn drop_other_facts(tokens: &mut Vec<Token>) {
    let name = |at: usize| {
        matches!(tokens[at], Name(_)).then(|| pair(&tokens[at..]).and(tokens[at].word()))?
    };
    let names: Vec<&str> = (0..tokens.len()).filter_map(name).collect();
    let is_queen = |name: &&str| {
        name.contains(['q', 'Q']) && !name.contains("square") && !name.starts_with("no")
    };
    let only = || {
        names
            .first()
            .copied()
            .filter(|first| names.len() >= LEAST && names.iter().all(|name| name == first))
    };
    let Some(queen) = names.iter().copied().find(is_queen).or_else(only) else { return };
    // A wrapper, unlike a fact, has the queens inside it.
    if tokens.windows(4).any(|four| matches!(four, [Name(_), Open(_), Open(_) | Name(_), _])) {
        return;
    }
    let mut depth = None;
    tokens.retain(|token| {
        let dropped = depth.is_some() || matches!(token, Name(name) if *name != queen);
        depth = match (depth, token) {
            (None, _) => dropped.then_some(0),
            (Some(depth), Open(_)) => Some(depth + 1),
            (Some(1), Close(_)) => None,
            (Some(depth), Close(_)) => Some(depth - 1),
            _ => depth,
        };
        !dropped
    });
}
