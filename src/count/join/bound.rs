//! Units that are empty because a colour has too few diagonals for its queens.
//!
//! Measured from the centre, (r − c)² + (r + c)² = 2r² + 2c². So the queens' rows and columns fix
//! the sum of their diagonals' squared offsets, and it cannot be less than for the m innermost
//! diagonals of each direction. Those are two apart, and give m(m² − 1)/3 at least.

use crate::board::Size;
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Colour, Layer, Lines, Parity};

pub struct Bound {
    /// For each colour, the most that its columns' squared offsets add up to.
    widest_columns: [usize; 2],
}

impl Bound {
    pub fn new(layer: &Layer) -> Self {
        let widest = |colour: Colour, rows: Parity| {
            let sets = layer.cells(colour, rows).iter();
            sets.map(|&set| spread(layer.size, set, colour.columns(rows))).max().unwrap_or(0)
        };
        Self {
            widest_columns: Colour::BOTH.map(|colour| widest(colour, Even) + widest(colour, Odd)),
        }
    }

    /// False only if the unit has no solution.
    pub fn has_room(&self, layer: &Layer, a: Lines, c: Lines) -> bool {
        Colour::BOTH.into_iter().all(|colour| {
            let queens = layer.queens(colour, Even) + layer.queens(colour, Odd);
            let rows = spread(layer.size, layer.rows_of(colour, Even, a), Even)
                + spread(layer.size, layer.rows_of(colour, Odd, c), Odd);
            3 * (rows + self.widest_columns[colour]) >= 4 * (queens.pow(3) - queens)
        })
    }
}

/// The sum of the lines' squared offsets from the centre, in half squares.
fn spread(size: Size, set: Lines, parity: Parity) -> usize {
    parity.lines(set).map(|line| (2 * line).abs_diff(size - 1).pow(2)).sum()
}
