//! The most that each part of the program takes.

/// Any board. An empty one's first solution streams in constant memory.
pub const SIZE: usize = 1_000_000_000;
/// A board held in memory as one column for each row.
pub const VECTOR: usize = 100_000_000;
/// A board read or written square by square.
pub const GRID: usize = 10_000;
pub const SVG: usize = 1_000;
/// The open rows for a count by search, and all the rows for bit masks and the plain search.
pub const LIST: usize = 64;
/// The colour split. A colour's diagonals fit 64 bits.
pub const COUNT: usize = 30;
/// Open rows for the exact search, which keeps a bit for each square.
pub const EXACT: usize = 10_000;
/// Open rows for branch and bound, and so for whatever must find solutions in order.
pub const BRANCH: usize = 128;
/// A frame of `--watch` fits 80 columns and 24 lines.
pub const WATCH: usize = 16;
/// Boards on a sheet.
pub const SHEET: usize = 1_000;
pub const SHARDS: u32 = 1_000_000;
/// Solutions that `check --all` keeps track of.
pub const GRADED: u64 = 20_000_000;
