//! Which joins are the same.

mod fold;
mod motion;
mod variants;

pub use fold::{Fold, FoldMap};
pub use motion::Motion;
pub use variants::{Variant, variants};
