//! A `Board` from text.

use std::str::FromStr;

use super::{Expected, Purpose, Reader};
use crate::board::Board;
use crate::error::Error;

/// Reads any form that `nqueens --board` does: a grid, a vector that counts from 0, nested lists or
/// a CSPLib file. Every error has the kind [`Malformed`](crate::ErrorKind::Malformed).
///
/// ```
/// let grid: nqueens::Board = ".Q..\n....\n....\n....".parse()?;
/// assert_eq!(grid.first(), "1 _ _ _".parse::<nqueens::Board>()?.first());
/// # Ok::<(), nqueens::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = Expected { purpose: Purpose::Puzzle, ..Expected::default() };
        Reader::new(text.as_bytes(), expected)?.only_board_advising("a vector must count from 0")
    }
}
