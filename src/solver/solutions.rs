//! Solutions one at a time, as they are asked for.

use std::iter::FusedIterator;
use std::vec;

use super::Solver;
use super::dispatch::{Batches, Call};
use super::outcome::Stats;
use super::plan::Question;
use crate::board::{Column, Packed};
use crate::error::Error;
use crate::stop::Stopped;
use crate::threads::Threads;

/// The iterator of [`Solver::solutions`]. It may outlive its solver.
///
/// ```
/// use nqueens::{Board, Solutions, Solver};
///
/// let mut solutions: Solutions = Solver::new(&Board::new(4)?).solutions()?;
/// assert_eq!(solutions.next(), Some(Ok(vec![1, 3, 0, 2])));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[must_use]
pub struct Solutions<'a> {
    call: Call<'a>,
    /// `None` once it has ended.
    batches: Option<Batches<'a>>,
    /// What is left of the last batch.
    batch: vec::IntoIter<Packed>,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(solver: &Solver<'a>) -> Result<Self, Error> {
        let mut call = Call::start(solver, Question::All)?;
        call.threads = Threads::ONE;
        // If the flag is raised meanwhile, the first item will say so.
        let batches = match call.is_hopeless() {
            Ok(false) => call.batches(Stats::default(), false),
            _ => Box::new(std::iter::empty()),
        };
        Ok(Self { call, batches: Some(batches), batch: vec::IntoIter::default() })
    }

    fn advance(&mut self) -> Result<Option<Vec<Column>>, Stopped> {
        let Some(batches) = &mut self.batches else { return Ok(None) };
        self.call.control.stop.check()?;
        while self.batch.len() == 0 {
            let Some(batch) = batches.next() else {
                self.call.control.finish();
                return Ok(None);
            };
            self.batch = self.call.sift(batch?).into_iter();
        }
        let columns = self.batch.by_ref().take(self.call.board.size());
        Ok(Some(columns.map(|column| column as Column).collect()))
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Vec<Column>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.advance();
        if !matches!(next, Ok(Some(_))) {
            self.batches = None;
        }
        next.map_err(Error::from).transpose()
    }
}

impl FusedIterator for Solutions<'_> {}
