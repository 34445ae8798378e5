//! What a unit is and how it is numbered. Checkpoints depend on all of it, so it is frozen.

pub mod job;
pub mod layer;
pub mod order;
pub mod turns;
