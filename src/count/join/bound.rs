//! Joins that are empty because the majority colour has too few diagonals for its queens.
//!
//! Measured from the queens' mean, (r − c)² + (r + c)² = 2r² + 2c². So their rows and columns fix
//! the sum of their diagonals' squared offsets, and it cannot be less than for m neighbouring
//! diagonals of each direction. Those are two apart, and give m(m² − 1)/3.

use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Colour, Layer, LineSet, Parity};

pub struct DiagonalBound {
    majority: Colour,
    queens: usize,
    /// The least that m times the rows' squared offsets may add up to.
    least: usize,
}

impl DiagonalBound {
    pub fn new(layer: &Layer) -> Self {
        let [_, majority] = layer.colours();
        let queens = layer.queens(majority, Even) + layer.queens(majority, Odd);
        // Offsets from the board's centre, here in half squares, add up to no less than from the mean.
        let widest = |rows: Parity| {
            let offset = |column: usize| (2 * column).abs_diff(layer.size - 1).pow(2);
            let spread =
                |&set: &LineSet| majority.columns(rows).lines(set).map(offset).sum::<usize>();
            layer.cells(majority, rows).iter().map(spread).max().unwrap_or(0)
        };
        let needed = (queens.pow(3) - queens) / 3;
        let least = (4 * needed).saturating_sub(widest(Even) + widest(Odd)) * queens / 4;
        Self { majority, queens, least }
    }

    /// False only if these dark rows have no solution. Kin get the same answer.
    pub fn has_room(&self, layer: &Layer, a: LineSet, c: LineSet) -> bool {
        let rows = |parity: Parity, dark: LineSet| {
            parity.lines(layer.rows_of(self.majority, parity, dark))
        };
        let add = |(sum, squares): (usize, usize), row: usize| (sum + row, squares + row * row);
        let (sum, squares) = rows(Even, a).chain(rows(Odd, c)).fold((0, 0), add);
        self.queens * squares - sum * sum >= self.least
    }
}
