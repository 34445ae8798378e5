//! How a unit's value is computed. Free to tune.
//!
//! `unit` does it by two `dense` joins of `patterns` with `queries`, and a `matrix` between them.

mod bound;
mod dense;
pub(super) mod matrix;
mod patterns;
mod placements;
mod plan;
mod queries;
mod sliced;
mod table;
mod unit;

pub use plan::{Effort, Plan};
pub use unit::{Evaluator, EvenRows, OddRows};
