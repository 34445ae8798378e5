//! What the user says of the input, and what a block of it can be read as.

use anyhow::Result;

use super::row::{LineNumber, Row};
use crate::board::{Base, Flaw, Puzzle, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Boards that claim to be solutions.
    #[default]
    Check,
    /// The same, but an entry of −1 is an open row and no flaw.
    Show,
    /// One board to finish. A mark such as `x` is a blocked square, and never a queen.
    Puzzle,
}

/// What the user has said of the input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    pub purpose: Purpose,
    /// `None` lets the first vector, and the first list of squares, settle it.
    pub base: Option<Base>,
    pub size: Option<Size>,
    /// Boards in any other form are text.
    pub form: Option<Form>,
    /// Whether only the last board counts.
    pub last_only: bool,
}

/// A run of rows that are alike, and all that a reading may know beside it.
pub struct Block<'a> {
    /// At least one.
    pub rows: &'a [Row],
    /// The next row, which tells a short board from the size of a longer one.
    pub below: Option<&'a Row>,
    pub last: Option<&'a Precedent>,
    pub purpose: Purpose,
    /// The size that the user gave, or that the input states.
    pub size: Option<Size>,
    pub bases: Bases,
}

/// How the file's last board was written.
pub struct Precedent {
    pub form: Form,
    pub size: Size,
    /// The shape of its label.
    pub label: String,
}

/// Where a file's vectors, and its squares, are known to count from.
#[derive(Clone, Copy, Default)]
pub struct Bases {
    pub vectors: Option<Base>,
    pub squares: Option<Base>,
}

/// One thing that a block could be.
pub struct Reading {
    pub form: Form,
    pub fit: Fit,
    /// Of each board.
    pub size: Size,
    /// An error if the block is meant this way, but is damaged.
    pub boards: Result<Vec<Parsed>>,
}

/// How a board is written down. The next board of a file is likely to be written the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Grid,
    Squares,
    Vector,
    /// A vector with a serial number in front.
    Numbered,
    /// A vector with each entry on a line of its own.
    Column,
    /// A vector with no spaces, as in `15863724`.
    Packed,
}

/// How well a reading suits its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Text looks like this as often as a board does, so it needs such a board before it.
    Doubtful,
    Possible,
    Likely,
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
    pub hint: Option<&'static str>,
}
