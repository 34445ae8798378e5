//! What a unit is and how it is numbered. Checkpoints depend on all of it, so it is frozen: a
//! change to any unit's number or value needs a new version in `docs/checkpoints.md`.

mod job;
mod layer;
mod lines;
mod order;
mod prefixes;
mod shard;
mod symmetry;
mod turns;
mod version;

pub use job::{Job, Series, Unit};
#[cfg(test)]
pub use layer::layers;
pub use layer::{Layer, Quarter};
pub use lines::{Colour, Lines, Parity};
pub use order::{Grid, Number, shuffle};
pub use prefixes::Prefixes;
pub use shard::Shard;
pub use symmetry::{Build, Rank, Weight};
pub use turns::Turn;
pub use version::Version;

/// How far past its first unfinished unit a series is kept track of. It bounds a checkpoint's
/// size, and a smaller one would refuse files that were already written.
pub const WINDOW: usize = 1 << 16;
