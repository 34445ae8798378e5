//! Moves of a colour's rows, or of its columns, that change none of its counts: a slide by an even
//! number of lines, or a reflection in a line.

use crate::board::Size;
use crate::count::join::placements::Diagonal;
use crate::count::units::{Lines, Parity};

/// Takes line x to `by` + x, or if it flips to `by` − x. `by` is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub flips: bool,
    pub by: isize,
}

impl Motion {
    pub const STILL: Motion = Motion { flips: false, by: 0 };

    /// It may be off the board.
    #[inline(always)]
    pub fn line(self, line: usize) -> isize {
        if self.flips { self.by - line as isize } else { self.by + line as isize }
    }

    /// Makes `other`, and then undoes this motion.
    pub fn undone_after(self, other: Motion) -> Motion {
        let by = if self.flips { self.by - other.by } else { other.by - self.by };
        Motion { flips: self.flips != other.flips, by }
    }

    /// The motions that take one set to another: one, two for a palindrome, or none.
    pub fn between(from: Lines, to: Lines, parity: Parity) -> impl Iterator<Item = Motion> {
        let ends = |set: Lines| Some([parity.lines(set).next()?, parity.lines(set).last()?]);
        let motions = ends(from).zip(ends(to)).map(|([low, high], [onto, _])| {
            let slide = Motion { flips: false, by: onto as isize - low as isize };
            [slide, Motion { flips: true, by: (onto + high) as isize }]
        });
        motions.into_iter().flatten().filter(move |motion| motion.set(from, parity) == Some(to))
    }

    /// `None` if a line falls out of a set's bits.
    pub fn set(self, set: Lines, parity: Parity) -> Option<Lines> {
        let bit = |line: usize| (1 as Lines).checked_shl(u32::try_from(self.line(line)).ok()? / 2);
        parity.lines(set).map(bit).sum()
    }

    /// The diagonal that the motion of its rows takes to this one. A flip is only for the dark
    /// squares of an even board.
    #[inline(always)]
    pub fn source(self, diagonal: Diagonal, size: Size) -> Option<Diagonal> {
        let (direction, index) = (diagonal / 32, (diagonal % 32) as isize);
        let (direction, index) = match self.flips {
            false => (direction, index - self.by / 2),
            true => (1 - direction, 32 - index + (self.by - size as isize) / 2),
        };
        (0..32).contains(&index).then(|| 32 * direction + index as usize)
    }
}
