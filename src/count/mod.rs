//! Counting by the colour split. `docs/algorithms.md` explains the method, with an example.
//!
//! Read `reference` first: it is the whole idea in plain code. Then `units` says what a unit of
//! work is, `join` computes one fast, and `run` deals them to threads and adds them up.
//!
//! | Term | Meaning |
//! |---|---|
//! | `a`, `c`, `b`, `d` | The even rows, odd rows, even columns and odd columns that hold dark queens |
//! | Quarter | The squares of one row parity and one column parity. Two quarters make a colour. |
//! | Placement | Queens at peace on some rows of a quarter, one on each |
//! | Cell | All of a quarter's placements on given rows and given columns |
//! | Pattern, query | A placement on even rows, and one on odd rows |
//! | Join | For each cell of patterns and each of queries, how many pairs share no diagonal |
//! | Layer | The units with k rows in `a` |
//! | Majority, minority | The colour that has more queens in a layer, and the other one |
//! | Orbit | The sets of lines that slides and reflections take to each other |
//! | Class | The sets `a`, or `c`, that share their units: one set, or a whole orbit |
//! | Unit | A class of `a` and a class of `c` |
//! | Variant | The pairs (a, c) of a unit that lie in one orbit |
//! | Rank, weight | The order that decides which mirror image is counted, and how many it stands for |
//! | Factor | The minority colour's weighted count, by which one of the majority's is multiplied |
//! | Block | One or two vectors of patterns, a bit for each. A *slot* is one byte of it. |
//! | Cut | Diagonals that all of a block's patterns use, so that a query on one skips the block |
//! | Tile, strip | Units that share their queries, and a few rows of them for one thread |
//! | Pool | A strip's rows, its *members*, whose patterns share their blocks |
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

pub use run::{Finished, Forecast, Run, Sum, Tally};
pub use units::{Job, Number, Shard, Version};
