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

/// Counts from 1.
pub type LineNumber = u64;

type Result<T> = std::result::Result<T, Error>;

/// The refusal of a line of the input.
fn refusal(line: LineNumber, cause: impl Display) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("line {line}: {cause}"))
}
