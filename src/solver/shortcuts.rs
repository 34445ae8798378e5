//! What a board answers by itself, with a solver that has no options set.

use super::Solver;
use crate::board::{Board, Column, Count};
use crate::error::{Error, ErrorKind};

const UNSTOPPABLE: &str = "no flag, timeout or limit can end this search";

impl Board {
    /// One solution, the same each time, or `None` if there is proved to be none.
    ///
    /// It is the lexicographically first for an empty board up to size 32, and for any board up to
    /// size 12. Finishing a board is NP-complete, so a crafted one can take very long. This has no
    /// way to say that it cannot decide, so on a board with over 10,000 open rows it tries again where
    /// [`Solver::first`] gives up, and an impossible one can take for ever.
    ///
    /// ```
    /// assert_eq!(nqueens::Board::new(4)?.first(), Some(vec![1, 3, 0, 2]));
    /// assert_eq!(nqueens::Board::new(3)?.first(), None);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn first(&self) -> Option<Vec<Column>> {
        let solver = Solver::new(self);
        let mut answer = solver.first();
        let mut seed = 0;
        while answer.as_ref().is_err_and(|error| error.kind() == ErrorKind::Undecided) {
            seed += 1;
            answer = solver.random(seed);
        }
        answer.expect(UNSTOPPABLE)
    }

    /// Every solution, in lexicographic order, found on this thread as they are asked for.
    ///
    /// ```
    /// let all: Vec<_> = nqueens::Board::new(4)?.solutions()?.collect();
    /// assert_eq!(all, [[1, 3, 0, 2], [2, 0, 3, 1]]);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If over 128 rows are open.
    pub fn solutions(&self) -> Result<impl Iterator<Item = Vec<Column>> + '_, Error> {
        Ok(Solver::new(self).solutions()?.map(|solution| solution.expect(UNSTOPPABLE)))
    }

    /// The number of solutions, computed on every core.
    ///
    /// ```
    /// assert_eq!(nqueens::Board::new(16)?.count()?, 14_772_512);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an empty board is over 30 wide, or another has over 64 open rows.
    pub fn count(&self) -> Result<Count, Error> {
        Solver::new(self).count()
    }
}
