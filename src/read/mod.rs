//! Reading the boards that people and other programs write.
//!
//! There are two readers, which share no guesses. A puzzle is data, so [`puzzle`] lets every token
//! count. A program's output is mostly prose, so [`Reader`] searches it for boards.

mod lines;
mod notation;
mod output;
mod puzzle;

use std::fmt::Display;

pub use output::{Entry, Expected, Form, Purpose, Reader, Stated};
pub use puzzle::puzzle;

use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::message::grouped;

/// Counts from 1.
pub type LineNumber = u64;

type Result<T> = std::result::Result<T, Error>;

/// The refusal of a line of the input.
fn refusal(line: LineNumber, cause: impl Display) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("line {line}: {cause}"))
}

fn grid_too_wide(line: LineNumber) -> Error {
    refusal(line, format_args!("a grid is at most {} wide", grouped(limits::GRID)))
}

fn vector_too_long(line: LineNumber) -> Error {
    refusal(line, format_args!("a vector has at most {} entries", grouped(limits::VECTOR)))
}

fn too_many_pairs(line: LineNumber) -> Error {
    refusal(line, format_args!("a list has at most {} pairs", grouped(limits::PAIRS)))
}
