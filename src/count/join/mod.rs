//! How a unit's value is computed. Free to tune.

pub mod dense;
pub mod matrix;
pub mod patterns;
pub mod placements;
pub mod queries;
pub mod sliced;
pub mod table;
pub mod unit;
