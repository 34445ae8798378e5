//! Branch and bound, for boards that are short of diagonals.

mod choice;
mod cholesky;
mod floats;
mod node;
mod numbering;
mod program;
mod proof;
mod relaxation;
mod visit;
