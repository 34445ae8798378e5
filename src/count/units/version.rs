//! The versions of the units, which are those of the checkpoint format.

use std::fmt;

use crate::board::Puzzle;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    One = 1,
    #[default]
    Two = 2,
}

impl Version {
    pub const ALL: [Version; 2] = [Version::One, Version::Two];

    pub fn numbered(number: u64) -> Option<Self> {
        Self::ALL.into_iter().find(|&version| version as u64 == number)
    }

    /// For a count that is not saved. Kin cost more than they spare on a small board.
    pub fn fastest(puzzle: &Puzzle) -> Self {
        if puzzle.size() < 18 && Version::One.holds(puzzle) { Version::One } else { Version::Two }
    }

    /// Whether it has units for the board.
    pub fn holds(self, puzzle: &Puzzle) -> bool {
        match self {
            Version::One => puzzle.is_empty() && puzzle.size() <= 28,
            Version::Two => puzzle.size() <= 30,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", *self as u64)
    }
}
