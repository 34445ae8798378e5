//! Every solution of a board of up to 64 rows, in lexicographic order.
//!
//! A `walk` over the upper rows cuts the search into *jobs* of a millisecond or so. Any thread can
//! do a job: it walks on down to the last rows, and leaves those to the `tail`.

mod tail;
mod walk;

use std::ops::ControlFlow;

use super::Solver;
use super::complete::{Seed, complete};
use crate::board::{Packed, Puzzle, Square};
use crate::kernel::Kernel;
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;
use tail::{Finish, Tail};
pub use walk::Rows;
use walk::{Prefix, Walk};

/// With this many rows left, a walk could be lost for ages below a prefix that leads nowhere. So it
/// first asks the completion engine whether there is any solution there.
const LOOK_AHEAD: usize = 18;

/// Some solutions, end to end.
pub type Batch = Vec<Packed>;

pub struct Lister<'a> {
    puzzle: &'a Puzzle,
    rows: Rows,
    kernel: Kernel,
    stop: &'a Stop,
}

impl<'a> Lister<'a> {
    pub fn new(Solver { puzzle, kernel, stop }: Solver<'a>) -> Self {
        Self { puzzle, rows: Rows::new(puzzle), kernel, stop }
    }

    /// The batches in order, found on this thread as they are asked for.
    pub fn batches(self) -> impl Iterator<Item = Result<Batch, Stopped>> {
        let (mut jobs, mut tail) = (Jobs::new(&self), Tail::default());
        std::iter::from_fn(move || Some(jobs.next(&self)?.map(|job| self.solve(job, &mut tail))))
    }

    /// Finds and `prepare`s the batches on many threads, and `consume`s them in order on this one.
    /// Raises the stop flag if `consume` breaks off.
    pub fn for_each<T: Send>(
        &self,
        threads: Threads,
        prepare: impl Fn(Batch) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let mut jobs = Jobs::new(self);
        let mut outcome = Ok(());
        threads.map_in_order(
            std::iter::from_fn(|| jobs.next(self)),
            |tail, job| job.map(|job| prepare(self.solve(job, tail))),
            |batch| match batch {
                // Other threads may be deep in a search for the next job.
                Ok(batch) => consume(batch).map_break(|()| self.stop.raise()),
                Err(stopped) => {
                    outcome = Err(stopped);
                    ControlFlow::Break(())
                }
            },
        );
        outcome
    }

    fn rows_left(&self, prefix: &Prefix) -> usize {
        self.rows.0.len() - prefix.depth
    }

    fn solve(&self, job: Prefix, tail: &mut Tail) -> Batch {
        let (mut walk, mut batch) = (Walk::new(job), Batch::new());
        let size = self.puzzle.size();
        let tail_rows = if size <= tail::WIDTH { tail::ROWS } else { 0 };
        loop {
            let descend = self.rows_left(walk.current()) > tail_rows;
            if !descend {
                self.kernel.run(Finish {
                    tail,
                    size,
                    rows: &self.rows,
                    prefix: walk.current(),
                    out: &mut batch,
                });
            }
            if !walk.advance(&self.rows, descend) {
                return batch;
            }
        }
    }
}

struct Jobs {
    /// `None` once it has ended.
    walk: Option<Walk>,
    /// How many rows a job has left to fill.
    rows: usize,
    /// The last solution that looking ahead found. It vouches for all its own prefixes.
    witness: Vec<Packed>,
}

impl Jobs {
    fn new(lister: &Lister) -> Self {
        // On a larger board the upper queens leave less room, so a job can take more rows.
        let rows = (5 + lister.puzzle.size() * 4 / 9).min(15);
        Self { walk: Some(Walk::new(Prefix::given(lister.puzzle))), rows, witness: Vec::new() }
    }

    fn next(&mut self, lister: &Lister) -> Option<Result<Prefix, Stopped>> {
        loop {
            let walk = self.walk.as_mut()?;
            let left = lister.rows_left(walk.current());
            let job = (left <= self.rows).then(|| walk.current().clone());
            let descend = lister.stop.check().and_then(|()| match left {
                LOOK_AHEAD.. => leads_somewhere(lister, walk.current(), &mut self.witness),
                _ => Ok(job.is_none()),
            });
            if !descend.is_ok_and(|descend| walk.advance(&lister.rows, descend)) {
                self.walk = None;
            }
            if let Some(job) = descend.map(|_| job).transpose() {
                return Some(job);
            }
        }
    }
}

fn leads_somewhere(
    lister: &Lister,
    prefix: &Prefix,
    witness: &mut Vec<Packed>,
) -> Result<bool, Stopped> {
    let rows = lister.rows.0[..prefix.depth].iter().map(|&(row, _)| row);
    if !witness.is_empty() && rows.clone().all(|row| witness[row] == prefix.columns[row]) {
        return Ok(true);
    }
    let mut puzzle = lister.puzzle.clone();
    rows.for_each(|row| puzzle.add_queen(Square::new(row, prefix.columns[row] as usize)));
    let found = complete(&puzzle, Seed::default(), lister.stop)?;
    Ok(found.map(|solution| *witness = solution).is_some())
}
