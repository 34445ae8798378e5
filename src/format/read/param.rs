//! CSPLib's `.param` files. After `n` come `blocks`, which count from 1; `init`, the given queens,
//! which count from 0; or `numdiags` and `diags`, the excluded diagonals.

use std::collections::BTreeSet;

use super::lexer::Token;
use super::lexer::Token::{Close, Colon, Comma, Open, Semicolon, Tabs, Word};
use super::lines::LineNumber;
use crate::board::{Base, Puzzle, Size, Square};
use crate::format::{excerpt, grouped};
use crate::limits;

/// The most squares in one list, so that an endless one is refused before it fills the memory.
const MAX_SQUARES: usize = 10_000_000;
const NAMES: [&str; 5] = ["n", "blocks", "init", "numdiags", "diags"];
const MALFORMED: &str = "expected a list of pairs, as in [[1,2], [3,4]]";

pub struct Param {
    /// Where it starts.
    pub line: LineNumber,
    puzzle: Option<Puzzle>,
    /// The last of these is still being read if `within` is set.
    seen: Vec<&'static str>,
    /// How many of its brackets are open.
    within: Option<usize>,
    pair: Vec<usize>,
    pairs: usize,
    wanted_diagonals: Option<usize>,
    diagonals: Vec<[usize; 2]>,
}

impl Param {
    pub fn starts_with(tokens: &[Token]) -> bool {
        tokens.first() == Some(&Word("letting"))
            || tokens
                .first()
                .is_some_and(|first| first.word().is_some_and(|word| NAMES.contains(&word)))
                && tokens.windows(2).any(|two| matches!(two, [Word("numdiags" | "diags"), Colon]))
    }

    /// `size` is from an earlier line.
    pub fn new(line: LineNumber, size: Option<Size>) -> Self {
        let puzzle = size.filter(|size| (1..=limits::VECTOR).contains(size)).map(Puzzle::empty);
        let (seen, pair, diagonals) = Default::default();
        Self { line, puzzle, seen, within: None, pair, pairs: 0, wanted_diagonals: None, diagonals }
    }

    /// Takes a line. Fails with the cause.
    pub fn feed(&mut self, tokens: &[Token]) -> Result<(), String> {
        let is_comment =
            |token: &Token| token.word().is_some_and(|word| word.starts_with(['$', '%']));
        tokens.iter().take_while(|token| !is_comment(token)).try_for_each(|&token| self.take(token))
    }

    fn take(&mut self, token: Token) -> Result<(), String> {
        let name = self.seen.last().copied().unwrap_or_default();
        self.within = match (self.within, token) {
            (_, Tabs)
            | (None, Word("letting") | Semicolon)
            | (Some(0), Colon | Word("be"))
            | (Some(1..), Comma) => self.within,
            (None, _) => {
                let known = NAMES.into_iter().find(|&name| token == Word(name));
                let name = known
                    .ok_or("expected n, blocks, init, numdiags or diags, as in 'letting n = 8'")?;
                if name == "n" && self.seen.iter().any(|&other| !matches!(other, "n" | "numdiags"))
                {
                    return Err("n must come before the lists".into());
                }
                if self.seen.contains(&name) {
                    return Err(format!("'{name}' is given twice"));
                }
                self.seen.push(name);
                self.pairs = 0;
                Some(0)
            }
            (Some(0), _) if name == "n" => {
                let size = token
                    .word()
                    .and_then(|word| word.parse().ok())
                    .filter(|size| (1..=limits::VECTOR).contains(size));
                let size = size.ok_or(format!(
                    "n must be a whole number from 1 to {}",
                    grouped(limits::VECTOR)
                ))?;
                self.puzzle = Some(Puzzle::empty(size));
                None
            }
            (Some(0), _) if name == "numdiags" => {
                let number = token.word().and_then(|word| word.parse().ok());
                self.wanted_diagonals =
                    Some(number.ok_or("numdiags must be a whole number from 0")?);
                None
            }
            (Some(depth @ (0 | 1)), Open(']')) => Some(depth + 1),
            (Some(1), Close(']')) => None,
            (Some(2), Word(word)) if self.pair.len() < 2 => {
                let number = self.number(name, word)?;
                self.pair.push(number);
                self.within
            }
            (Some(2), Close(']')) => self.end_pair(name).map(|()| Some(1))?,
            _ => return Err(MALFORMED.into()),
        };
        Ok(())
    }

    fn puzzle(&mut self) -> Result<&mut Puzzle, String> {
        self.puzzle
            .as_mut()
            .ok_or("the first statement must be the size, as in 'letting n = 8'".into())
    }

    /// Counting from 0.
    fn number(&mut self, name: &str, word: &str) -> Result<usize, String> {
        let (size, first) =
            (self.puzzle()?.size(), if name == "blocks" { Base::One } else { Base::Zero }.first());
        let end = match (name, self.pair.len()) {
            ("diags", _) if self.wanted_diagonals.is_some_and(|wanted| self.pairs >= wanted) => {
                usize::MAX
            }
            ("diags", 0) => 2 * size - 1,
            ("diags", _) => 2,
            _ => size,
        };
        let number = word.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
        number.filter(|&number| number < end).ok_or_else(|| {
            format!(
                "{} is off the board; this list counts from {first} to {}",
                excerpt(word),
                end - 1 + first
            )
        })
    }

    fn end_pair(&mut self, name: &str) -> Result<(), String> {
        let [one, other] = self.pair[..] else { return Err(MALFORMED.into()) };
        self.pair.clear();
        self.pairs += 1;
        if self.pairs > MAX_SQUARES {
            return Err(format!(
                "a list can have up to {} pairs; use a grid or a vector",
                grouped(MAX_SQUARES)
            ));
        }
        match name {
            "blocks" => self.puzzle()?.block(Square::new(one, other)),
            "init" => self.puzzle()?.add_queen(Square::new(one, other)),
            _ => self.diagonals.push([one, other]),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Puzzle, String> {
        if self.within.is_some() {
            return Err("the last statement has no end; was the file cut short?".into());
        }
        let (size, listed) = (self.puzzle()?.size(), self.diagonals.len());
        let wanted = self.wanted_diagonals.unwrap_or(listed);
        let diagonals = self
            .diagonals
            .get(..wanted)
            .ok_or(format!("numdiags is {wanted}, but diags has only {listed} pairs"))?;
        if wanted > 0 && size > limits::GRID {
            return Err(format!(
                "a board with excluded diagonals can be up to {} wide",
                grouped(limits::GRID)
            ));
        }
        let mut puzzle = self.puzzle.take().unwrap_or(Puzzle::empty(size));
        for &[number, rises] in diagonals.iter().collect::<BTreeSet<_>>() {
            for row in number.saturating_sub(size - 1)..=number.min(size - 1) {
                puzzle.block(Square::new(
                    row,
                    if rises == 1 { number - row } else { row + size - 1 - number },
                ));
            }
        }
        Ok(puzzle)
    }
}
