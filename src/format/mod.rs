//! Reading boards.

mod entry;
mod expected;
mod read;
mod reader;
mod skipped;
mod stated;

use std::fmt::Display;

pub use entry::Entry;
pub use expected::{Expected, Form, Purpose};
pub use reader::Reader;
pub use stated::Stated;

use crate::message::{excerpt, grouped};

/// Counts from 1.
pub type LineNumber = u64;

/// An error about a line of the input.
fn at(line: LineNumber, cause: impl Display) -> anyhow::Error {
    anyhow::anyhow!("line {line}: {cause}")
}
