//! How a unit's value is computed. Free to tune.
//!
//! Start with `unit`. It takes `lists` of `placements`, laid out by the layer's `plan`, and joins
//! them: `dense` on `patterns` and `queries`, or `sparse` on a `tree`. Both look up in a `table`.
//! `kin` and `fold` say which joins are the same, and `bound` which are empty.

mod axes;
mod bound;
mod dense;
mod factors;
mod lists;
mod matrix;
mod minority;
mod orbits;
mod placements;
mod plan;
mod planes;
mod sparse;
mod table;
#[cfg(test)]
mod tests;
mod unit;

pub use lists::{PatternLists, QueryLists, UnitLists};
#[cfg(test)]
pub use plan::JoinMethod;
pub use plan::{Cost, LayerPlan, Tuning};
pub use unit::Evaluator;
