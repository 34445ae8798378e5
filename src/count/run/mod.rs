//! Threads, tiles and the tally.

pub mod schedule;
pub mod tally;
pub mod worker;
