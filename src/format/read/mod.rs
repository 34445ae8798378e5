//! Reads boards as people and programs write them, one at a time. It refuses what it is unsure of.
//!
//! A board is a vector, a grid or a list of squares, under decoration that general rules remove:
//!
//! | Step | Files |
//! |---|---|
//! | Bytes to tokens, a line at a time | `lines`, `frames`, `lexer` |
//! | Tokens to squares, labels and text | `pairs`, `labels`, `prose`, `words` |
//! | Those to rows | `items`, `lists`, `row`, `param` |
//! | Rows to boards, looking ahead by a board or two | this file, `grids`, `vectors`, `squares` |

mod frames;
mod grids;
mod items;
mod labels;
mod lexer;
mod lines;
mod lists;
mod pairs;
mod param;
mod prose;
mod row;
mod squares;
#[cfg(test)]
mod tests;
mod vectors;
mod words;

use std::collections::VecDeque;
use std::io::Read;

use anyhow::{Context, Result};
use items::{Item, Items};
pub use lines::{LineNumber, at};
use pairs::Notation;
use row::InputRow;
use words::Entry;

use crate::board::{Base, Flaw, Puzzle, Size};
use crate::format::grouped;

pub const NO_BOARD: &str = "there is no board in it; give a grid of Q and ., a vector such as 1 3 0 2, \
                            or squares such as (0,1) (1,3) (2,0) (3,2)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Boards that claim to be solutions.
    Check,
    /// The same, but an entry of −1 is an open row and no flaw.
    Show,
    /// One board to finish. A mark is never a queen.
    Puzzle,
}

/// What the user has said of the input.
#[derive(Clone, Copy)]
pub struct Expected {
    pub purpose: Purpose,
    /// `None` lets the first vector, and the first list of squares, settle it.
    pub base: Option<Base>,
    pub size: Option<Size>,
}

pub struct Parsed {
    /// Where it starts.
    pub line: LineNumber,
    pub size: Size,
    /// An error if a queen is off the board.
    pub board: Result<Puzzle, Flaw>,
    /// Where its numbers counted from.
    pub base: Base,
    /// How it was read, if a bad board of this shape was likely meant another way.
    pub slip: Option<&'static str>,
}

/// The form of a board. The next one is likely to have it too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Vector,
    Column,
    Packed,
    Grid,
    Squares(Notation),
}

pub struct Reader<R> {
    items: Items<R>,
    expected: Expected,
    ahead: VecDeque<Item>,
    ready: VecDeque<Parsed>,
    /// Of the last board.
    last: Option<(Kind, Size)>,
    /// Whether nothing has come since it.
    under_board: bool,
    /// The number that starts the next row, and the step to the one after, if rows are numbered.
    serial: Option<[Entry; 2]>,
    vector_base: Option<Base>,
    square_base: Option<Base>,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R, expected: Expected) -> Result<Self> {
        let is_puzzle = expected.purpose == Purpose::Puzzle;
        Ok(Self {
            items: Items::new(input, expected)?,
            expected,
            ahead: VecDeque::new(),
            ready: VecDeque::new(),
            last: None,
            under_board: false,
            serial: None,
            vector_base: expected.base.or(is_puzzle.then_some(Base::Zero)),
            square_base: expected.base,
        })
    }

    pub fn next_board(&mut self) -> Result<Option<Parsed>> {
        while self.ready.is_empty() {
            if self.peek_row(0)?.is_some() {
                // Each takes the rows that are its own, if the next one is.
                if !(self.squares()? || self.margin()? || self.grid()? || self.lone_numbers()?) {
                    self.vector()?;
                }
                continue;
            }
            match self.ahead.pop_front() {
                Some(Item::Param(line, puzzle)) => self.found(line, Kind::Grid, puzzle, None),
                Some(Item::End) => return Ok(None),
                _ => self.under_board = false,
            }
        }
        Ok(self.ready.pop_front())
    }

    /// The one board of the input. `from_one` is the advice for a vector that should count from 0,
    /// and seems to count from 1.
    pub fn only_puzzle(&mut self, from_one: &str) -> Result<Puzzle> {
        let Parsed { line, board, base, .. } = self.next_board()?.context(NO_BOARD)?;
        if let Some(second) = self.next_board()? {
            return Err(at(
                second.line,
                "a second board starts here, or the grid is not square; give one board",
            ));
        }
        board.map_err(|flaw| {
            let holds_size =
                matches!(flaw, Flaw::OffBoard { entry, size, .. } if entry == size as i128);
            let way_out =
                if holds_size && base == Base::Zero { from_one } else { "write _ for an open row" };
            at(line, format!("{}; {way_out}", flaw.describe(base)))
        })
    }

    /// For input in which no board was found: fails if it may hold some all the same.
    pub fn vouch_for_none(&self) -> Result<()> {
        self.items.sorter.skipped.suspect.map_or(Ok(()), |line| {
            Err(at(line, format!("this is full of numbers, but {NO_BOARD}")))
        })
    }

    /// What the user should know of how the input was read so far.
    pub fn notes(&self) -> Vec<String> {
        let (mut notes, skipped) = (Vec::new(), &self.items.sorter.skipped);
        if self.expected.base.is_none() && self.vector_base == Some(Base::One) {
            notes.push(
                "the first vector holds N and no 0, so all are read as counting from 1".into(),
            );
        }
        if self.expected.base.is_none() && self.square_base == Some(Base::One) {
            notes.push("the first squares have no 0, so all are read as counting from 1".into());
        }
        notes.extend(skipped.first.iter().map(|(line, text)| match skipped.lines {
            1 => format!("skipped 1 line of text, line {line}: {text}"),
            lines => format!("skipped {} lines of text, first line {line}: {text}", grouped(lines)),
        }));
        notes
    }

    /// A run of gaps and text counts as one.
    fn peek(&mut self, offset: usize) -> Result<&Item> {
        while self.ahead.len() <= offset {
            let item = self.items.next()?;
            match (self.ahead.back_mut(), &item) {
                (Some(last @ Item::Gap), Item::Text { .. }) => *last = Item::Text { parts: true },
                (Some(Item::Gap | Item::Text { .. }), Item::Gap | Item::Text { .. }) => {}
                _ => self.ahead.push_back(item),
            }
        }
        Ok(&self.ahead[offset])
    }

    fn peek_row(&mut self, offset: usize) -> Result<Option<&InputRow>> {
        self.peek(offset).map(Item::row)
    }

    /// The offset of what comes after that one and any gap or text.
    fn after(&mut self, offset: usize) -> Result<usize> {
        let is_gap = matches!(self.peek(offset + 1)?, Item::Gap | Item::Text { .. });
        self.peek(offset + 1 + usize::from(is_gap)).map(|_| offset + 1 + usize::from(is_gap))
    }

    /// The next item, which has been seen to be a row.
    fn row(&self) -> &InputRow {
        self.ahead.front().and_then(Item::row).expect("a row was peeked")
    }

    fn take_row(&mut self) -> InputRow {
        let Some(Item::Row(row)) = self.ahead.pop_front() else { unreachable!("a row was peeked") };
        row
    }

    fn is_after(&self, kind: Kind) -> bool {
        self.last.is_some_and(|(last, _)| last == kind)
    }

    fn found(&mut self, line: LineNumber, kind: Kind, puzzle: Puzzle, slip: Option<&'static str>) {
        let base = self.vector_base.unwrap_or(Base::Zero);
        self.push(kind, Parsed { line, size: puzzle.size(), board: Ok(puzzle), base, slip });
    }

    fn push(&mut self, kind: Kind, parsed: Parsed) {
        (self.last, self.under_board) = (Some((kind, parsed.size)), true);
        self.ready.push_back(parsed);
    }
}
