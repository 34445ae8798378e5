//! Places N queens on an N × N board so that no two attack each other.
//!
//! A solution is a vector whose entry `r` is the column of the queen in row `r`. Rows and columns
//! count from 0.
//!
//! ```
//! use nqueens::Board;
//!
//! let board = Board::new(8)?;
//! assert_eq!(board.first(), Some(vec![0, 4, 7, 5, 2, 6, 1, 3]));
//! assert_eq!(board.count()?, 92);
//! for solution in board.solutions()? {
//!     board.check(&solution)?;
//! }
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! A [`Solver`] adds threads, stopping, a timeout, progress, unique and random solutions. The
//! default feature `cli` holds the `nqueens` program; a library needs only
//! `default-features = false`.

// Without the program, nothing uses the solver's private options or the writers.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
#![warn(missing_docs)]

mod bits;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod count;
mod error;
mod format;
mod kernel;
pub mod limits;
mod solve;
mod solver;
mod stop;
#[cfg(test)]
mod testing;
mod threads;

pub use board::{Base, Board, Flaw, Square};
/// The `nqueens` program, for `main.rs` alone. It is no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_program;
pub use error::{Error, ErrorKind};
pub use solver::{Solutions, Solver};
pub use stop::Stop;

pub mod backtrack {
    //! The plain search, step by step. Its source is the place to learn backtracking from.

    pub use crate::solve::backtrack::{Backtracking, State, Step};
}

pub mod checkpoint {
    //! Long counts: stopping and resuming them, and splitting them among machines.

    pub use crate::count::{Shard, Version};
    pub use crate::solver::{Checkpoint, Series};
}

pub mod engine {
    //! Which engine answers a question, and what it did.

    pub use crate::kernel::Kernel;
    pub use crate::solver::{Engine, Outcome, Pick, Plan, Question, Solution, Stats};
}

pub mod read {
    //! Reading the boards that people and other programs write.

    pub use crate::format::read::{Expected, Form, Purpose};
    pub use crate::format::{Entry, Reader};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/usage.md")]
struct UsagePage;
