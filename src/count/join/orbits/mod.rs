//! Which joins are the same.

mod fold;
mod motion;
mod variants;

pub use fold::{Fold, Moves};
pub use motion::Motion;
pub use variants::{Variant, variants};
