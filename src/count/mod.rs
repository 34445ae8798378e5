//! Counting by the colour split. `docs/algorithms.md` explains the method.
//!
//! Read `reference` first: it is the whole idea in plain code. Then `units` says what a unit is,
//! `join` computes one fast, and `run` deals them to threads and adds them up.
//!
//! | Term | Meaning |
//! |---|---|
//! | Quarter | The squares of one row parity and one column parity. Two quarters make a colour. |
//! | Placement | Queens at peace on some rows of a quarter, one on each |
//! | Cell | All of a quarter's placements on given rows and given columns |
//! | Kin | Sets of lines that a slide or a reflection takes to each other |
//! | Member | The even rows `a`, or the odd rows `c`, that hold dark queens: one set, or all its kin |
//! | Unit | A class of `a` and a class of `c`. A *variant* is those of its pairs that are kin. |
//! | Layer | The units with k rows in `a`. Its *majority* colour has more queens than its *minority* one. |
//! | Pattern, query | A placement on even rows, and one on odd rows |
//! | Join | For each cell of patterns and each of queries, how many pairs share no diagonal |
//! | Factor | The minority colour's count for two cells, weighted, and added up over kin |
//! | Block | One or two vectors of patterns, a bit for each. A *slot* is one byte of it. |
//! | Cut | Diagonals that all of a block's patterns use, so that a query on one skips the block |
//! | Tile, strip | Units that share their queries, and a few rows of them for one thread |
//! | Pool | The patterns of a strip's rows, its *members*, which share their blocks |
//!
//! As in `kernel`, a *word* is 16 bits of a vector and a *lane* is 32.

mod join;
pub mod published;
#[cfg(test)]
mod reference;
mod run;
#[cfg(test)]
mod tests;
mod units;

pub use run::{Finished, Run, Sum, Tally};
pub use units::{Job, Number, Shard, Version};
