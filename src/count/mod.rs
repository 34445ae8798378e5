//! Counting by the colour split. `docs/algorithms.md` explains the method.

mod join;
pub mod published;
mod run;
#[cfg(test)]
mod tests;
mod units;

pub use run::{Ledger, Run, Sum, Tally};
pub use units::{Job, Number, Shard};
