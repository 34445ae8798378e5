//! Finding one solution or all of them, and choosing the engine for each task.

pub mod backtrack;
mod choice;
mod closed_form;
mod complete;
mod list;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use choice::{Counter, Finder, Searcher, Wish};
pub use complete::Seed;
pub use list::Batch;

use crate::board::{Column, Count, Flaw, Packed, Puzzle, Size, Square, symmetry};
use crate::kernel::Kernel;
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;
use backtrack::{Observer, Search};
use list::Lister;

/// One solution. The closed form is never held in memory, as it may have a billion rows.
pub enum Solution {
    Listed(Vec<Packed>),
    ClosedForm(Size),
}

impl Solution {
    pub fn columns(&self) -> Box<dyn Iterator<Item = Column> + '_> {
        match self {
            Solution::Listed(columns) => Box::new(columns.iter().map(|&column| column as Column)),
            Solution::ClosedForm(size) => Box::new(closed_form::columns(*size)),
        }
    }
}

/// A puzzle whose given queens are at peace, and the means to end a search of it.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub puzzle: &'a Puzzle,
    pub kernel: Kernel,
    /// A search that is broken off may raise it too, to end its other threads. So it serves one search.
    pub stop: &'a Stop,
}

impl<'a> Solver<'a> {
    pub fn first(
        self,
        finder: Finder,
        observer: &mut impl Observer,
    ) -> Result<Option<Solution>, Stopped> {
        let columns = match finder {
            Finder::ClosedForm => return Ok(Some(Solution::ClosedForm(self.puzzle.size()))),
            Finder::Completion(seed) => complete::complete(self.puzzle, seed, self.stop)?,
            Finder::Search(searcher) => {
                let mut first = None;
                let keep_first = |mut batch: Batch| {
                    batch.truncate(self.puzzle.size());
                    first = Some(batch);
                    ControlFlow::Break(())
                };
                self.for_each(searcher, Threads::ONE, false, observer, |batch| batch, keep_first)?;
                first
            }
        };
        debug_assert!(columns.iter().all(|columns| self.is_solved_by(columns)));
        Ok(columns.map(Solution::Listed))
    }

    /// Hands every solution, in lexicographic order and in batches that are never empty, first to
    /// `prepare` on any thread, and then to `consume` on this one.
    pub fn for_each<T: Send>(
        self,
        searcher: Searcher,
        threads: Threads,
        unique: bool,
        observer: &mut impl Observer,
        prepare: impl Fn(Batch) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Stopped> {
        let prepare = |mut batch: Batch| {
            if unique {
                let least =
                    batch.chunks(self.puzzle.size()).filter(|columns| symmetry::is_least(columns));
                batch = least.flatten().copied().collect();
            }
            (!batch.is_empty()).then(|| prepare(batch))
        };
        let mut consume =
            |prepared: Option<T>| prepared.map_or(ControlFlow::Continue(()), &mut consume);
        match searcher {
            Searcher::BitMasks => Lister::new(self.puzzle, self.kernel, self.stop, |_| {})
                .for_each(threads, prepare, consume),
            Searcher::Plain => {
                let pack = |queens: Vec<Column>| {
                    queens.into_iter().map(|column| column as Packed).collect()
                };
                match Search::new(self.puzzle, self.stop, observer)
                    .map(pack)
                    .map(prepare)
                    .try_for_each(&mut consume)
                {
                    ControlFlow::Break(()) => Ok(()),
                    ControlFlow::Continue(()) => self.stop.check(),
                }
            }
        }
    }

    /// Every solution, in batches, found on this thread as they are asked for.
    pub fn batches(self) -> impl Iterator<Item = Result<Batch, Stopped>> + 'a {
        Lister::new(self.puzzle, self.kernel, self.stop, |_| {}).batches()
    }

    /// Counts by visiting every solution.
    pub fn count(
        self,
        searcher: Searcher,
        threads: Threads,
        unique: bool,
        observer: &mut impl Observer,
    ) -> Result<Count, Stopped> {
        if searcher == Searcher::Plain
            && self.puzzle.is_empty()
            && !unique
            && !observer.needs_every_step()
        {
            let count = backtrack::count_by_mirror(self.puzzle, self.stop, observer);
            return self.stop.check().map(|()| count);
        }
        let mut count = 0;
        let add = |solutions: Count| {
            count += solutions;
            ControlFlow::Continue(())
        };
        if searcher == Searcher::BitMasks && !unique {
            Lister::new(self.puzzle, self.kernel, self.stop, |_| {}).count(threads, add)?;
        } else {
            self.for_each(
                searcher,
                threads,
                unique,
                observer,
                |batch| (batch.len() / self.puzzle.size()) as Count,
                add,
            )?;
        }
        Ok(count)
    }

    fn is_solved_by(self, columns: &[Packed]) -> bool {
        let mut filled = self.puzzle.clone();
        for (row, &column) in columns.iter().enumerate() {
            filled.add_queen(Square::new(row, column as Column));
        }
        Flaw::as_solution(&filled).is_none()
    }
}
