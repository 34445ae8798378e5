//! The most that each part of the program takes.

use crate::board::Size;

/// Any board. An empty one's first solution streams in constant memory.
pub const SIZE: Size = 1_000_000_000;
/// A board held in memory as one column for each row.
pub const VECTOR: Size = 100_000_000;
/// A board read or written square by square.
pub const GRID: Size = 10_000;
pub const SVG: Size = 1_000;
/// Listing and the plain search. A row fits one machine word.
pub const LIST: Size = 64;
/// The colour split. A colour's diagonals fit one machine word.
pub const COUNT: Size = 28;
/// Open rows for the exact search, which keeps a bit for each square.
pub const EXACT: Size = 10_000;
/// Boards on a sheet.
pub const SHEET: usize = 1_000;
pub const SHARDS: u32 = 1_000_000;
