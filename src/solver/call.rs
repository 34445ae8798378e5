//! One call of a solver, from the choice of its engine on.

use std::ops::ControlFlow;

use super::choice::Engine;
use super::watch::{Callback, Watch};
use crate::board::{Column, Count, Flaw, Packed, Puzzle, Row, Size, Square, symmetry};
use crate::count::Run;
use crate::kernel::Kernel;
use crate::solve::backtrack::{self, Backtracking, Step};
use crate::solve::{
    Batch, Lister, closed_form, complete, count_up_to, lexicographic_first, wide_batches,
};
use crate::stop::Stopped;
use crate::threads::Threads;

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

/// What a call did, as far as its engine keeps track.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub squares_tried: u64,
    pub queens_placed: u64,
    /// Whether the plain search counted half of the solutions twice.
    pub by_mirror: bool,
    /// For a whole count of classes: all the solutions, those that a half turn leaves unchanged,
    /// and those that a quarter turn does.
    pub terms: Option<[Count; 3]>,
    /// The guesses of the exact search, and the nodes of branch and bound.
    pub nodes: u64,
}

/// The plain search's observer.
pub struct Steps<'a> {
    pub effort: Effort,
    pub trace: Option<Callback<'a, Step>>,
}

impl Steps<'_> {
    fn observe(&mut self, step: Step) {
        self.effort.squares_tried += u64::from(!matches!(step, Step::Undo(_)));
        self.effort.queens_placed += u64::from(matches!(step, Step::Place(_)));
        if let Some(trace) = &self.trace
            && !matches!(step, Step::Reject(_))
        {
            trace.call(step);
        }
    }
}

/// The puzzle's given queens are at peace.
pub struct Call<'a> {
    pub board: &'a crate::Board,
    pub puzzle: &'a Puzzle,
    pub unique: bool,
    pub engine: Engine,
    pub kernel: Kernel,
    pub threads: Threads,
    pub watch: &'a Watch<'a>,
    pub steps: Steps<'a>,
}

impl Call<'_> {
    pub fn first(&mut self) -> Result<Option<Solution>, Stopped> {
        let size = self.puzzle.size();
        let mut first = None;
        match self.engine {
            Engine::ClosedForm => return Ok(Some(Solution::ClosedForm(size))),
            Engine::Completion(seed) => {
                first = complete(self.puzzle, seed, &self.watch.stop, &mut self.steps.effort.nodes)?
            }
            Engine::Ordered => {
                let Self { puzzle, kernel, threads, watch, .. } = *self;
                let settled = |rows: Row| watch.guess(rows as f64 / size as f64);
                let nodes = &mut self.steps.effort.nodes;
                first = lexicographic_first(puzzle, kernel, threads, &watch.stop, settled, nodes)?
            }
            _ => self.for_each(
                |batch| batch[..size].to_vec(),
                |columns| {
                    first = Some(columns);
                    ControlFlow::Break(())
                },
            )?,
        }
        debug_assert!(first.iter().all(|columns| self.is_solved_by(columns)));
        Ok(first.map(Solution::Listed))
    }

    /// Hands every solution, in lexicographic order and in batches that are never empty, first to
    /// `prepare` on any thread, and then to `consume` on one at a time.
    pub fn for_each<T: Send>(
        &mut self,
        prepare: impl Fn(Batch) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Stopped> {
        let (size, unique, stop) = (self.puzzle.size(), self.unique, &self.watch.stop);
        let prepare = |batch: Batch| {
            Some(sift(batch, size, unique)).filter(|batch| !batch.is_empty()).map(&prepare)
        };
        let mut consume =
            |prepared: Option<T>| prepared.map_or(ControlFlow::Continue(()), &mut consume);
        if self.engine == Engine::Exact {
            for batch in wide_batches(self.puzzle, stop.clone()) {
                if consume(prepare(batch?)).is_break() {
                    break;
                }
            }
            return Ok(());
        }
        if self.engine != Engine::Plain {
            return self.lister().for_each(self.threads, prepare, consume);
        }
        let search = Backtracking::new(self.board, stop, |step, _| self.steps.observe(step));
        match search.map(pack).map(prepare).try_for_each(&mut consume) {
            ControlFlow::Break(()) => Ok(()),
            ControlFlow::Continue(()) => stop.check(),
        }
    }

    /// Counts by a search, up to `limit`.
    pub fn count(&mut self, limit: Count) -> Result<Count, Stopped> {
        let (puzzle, stop) = (self.puzzle, &self.watch.stop);
        let mut count: Count = 0;
        let add = |solutions: Count| {
            count += solutions;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        // A trace must show every step.
        let by_mirror = puzzle.is_empty() && limit == Count::MAX && self.steps.trace.is_none();
        match self.engine {
            Engine::Exact if !self.unique => {
                count = count_up_to(puzzle, limit, stop, &mut self.steps.effort.nodes)?
            }
            // A class has at most eight solutions, and a board with fewer than that many is small.
            Engine::Exact
                if count_up_to(
                    puzzle,
                    limit.saturating_mul(8),
                    stop,
                    &mut self.steps.effort.nodes,
                )? / 8
                    == limit =>
            {
                count = limit
            }
            Engine::Exact => {
                self.engine = Engine::BitMasks;
                return self.count(limit);
            }
            Engine::BitMasks if !self.unique => self.lister().count(self.threads, add)?,
            Engine::Plain if !self.unique && by_mirror => {
                self.steps.effort.by_mirror = true;
                count = backtrack::count_by_mirror(self.board, stop, |step, _| {
                    self.steps.observe(step)
                });
                stop.check()?;
            }
            Engine::Plain if self.unique && limit == Count::MAX => {
                let mut terms = [0; 3];
                for columns in
                    Backtracking::new(self.board, stop, |step, _| self.steps.observe(step))
                        .map(pack)
                {
                    count += Count::from(symmetry::is_least(&columns));
                    terms[0] += 1;
                    terms[1] += Count::from(symmetry::survives_half_turn(&columns));
                    terms[2] += Count::from(symmetry::survives_quarter_turn(&columns));
                }
                stop.check()?;
                self.steps.effort.terms = Some(terms);
            }
            _ => self.for_each(|batch| (batch.len() / puzzle.size()) as Count, add)?,
        }
        Ok(count.min(limit))
    }

    /// Computes the units that a run lacks.
    pub fn finish(&self, run: &Run) -> Result<(), Stopped> {
        let watch = self.watch;
        watch.guess(run.done());
        run.finish(self.kernel, self.threads, &watch.stop, &|_| watch.guess(run.done()))
    }

    fn lister(&self) -> Lister<impl Fn(f64) + Sync> {
        let watch = self.watch;
        Lister::new(self.puzzle, self.kernel, &watch.stop, move |done| watch.guess(done))
    }

    fn is_solved_by(&self, columns: &[Packed]) -> bool {
        let mut filled = self.puzzle.clone();
        for (row, &column) in columns.iter().enumerate() {
            filled.add_queen(Square::new(row, column as Column));
        }
        Flaw::as_solution(&filled).is_none()
    }
}

fn pack(queens: Vec<Column>) -> Vec<Packed> {
    queens.into_iter().map(|column| column as Packed).collect()
}

/// With `unique`, leaves only the solutions that are the least of their class.
pub fn sift(batch: Batch, size: Size, unique: bool) -> Batch {
    if !unique {
        return batch;
    }
    batch.chunks(size).filter(|columns| symmetry::is_least(columns)).flatten().copied().collect()
}
