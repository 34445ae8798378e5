//! The solver's private side: how a call is set up, and the options that only the program has.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};

use super::Solver;
use super::call::{Call, Effort, Solution, Steps, sift};
use super::choice::{Engine, Question, Wish};
use super::watch::{Callback, Watch};
use crate::board::{Column, Count, Flaw};
use crate::count::{Job, Run, Shard, Tally, Version};
use crate::error::{Error, ErrorKind};
use crate::kernel::Kernel;
use crate::limits;
use crate::solve::backtrack::Step;
use crate::solve::{Batch, Lister, is_soon_refuted, wide_batches};
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;

#[derive(Clone, Default)]
pub struct Private<'a> {
    plain: bool,
    kernel: Option<Kernel>,
    trace: Option<Callback<'a, Step>>,
    stats: Arc<Mutex<Option<Stats>>>,
}

/// How the latest call is, or was, carried out.
#[derive(Clone, Copy)]
pub struct Stats {
    pub engine: Engine,
    /// `None` for an engine without vector code.
    pub kernel: Option<Kernel>,
    pub threads: Threads,
    /// Once it has ended.
    pub effort: Effort,
}

impl<'a> Solver<'a> {
    /// Forces the plain search.
    pub(crate) fn plain(mut self) -> Self {
        self.private.plain = true;
        self
    }

    /// Forces the plain search, and reports each of its steps.
    pub(crate) fn trace(mut self, report: impl FnMut(Step) + Send + 'a) -> Self {
        self.private.trace = Some(Callback::new(report));
        self.plain()
    }

    pub(crate) fn kernel(mut self, kernel: Kernel) -> Self {
        self.private.kernel = Some(kernel);
        self
    }

    /// `None` until an engine is chosen.
    pub(crate) fn stats(&self) -> Option<Stats> {
        *self.stats_mut()
    }

    /// Fails as the question would, before any work, if it cannot be asked of this board.
    pub(crate) fn check(&self, question: Question) -> Result<(), Error> {
        question.check_limits(&self.board.0, self.wish())?;
        if self.is_unique(question) && !self.board.0.is_empty() {
            let why = "only an empty board has classes under rotation and reflection";
            return Err(Error::new(ErrorKind::NotEmpty, why));
        }
        Ok(())
    }

    /// The engine for one solution.
    pub(crate) fn finder(&self) -> Engine {
        Question::First.engine(&self.board.0, self.wish())
    }

    /// Like `first` and `random`, but never holds more than the engine does.
    pub(crate) fn one(&self, question: Question) -> Result<Option<Solution>, Error> {
        self.ask(question, None, |call| call.first())
    }

    /// Like `solutions`, but on many threads. See [`Call::for_each`].
    pub(crate) fn for_each<T: Send>(
        &self,
        prepare: impl Fn(Batch) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.ask(Question::List, (), |call| call.for_each(prepare, consume))
    }

    /// The count as units, for a checkpoint or a shard. The version must hold the board, whose
    /// given queens must be at peace.
    pub(crate) fn job(&self, version: Version) -> Job {
        Job::new(&self.board.0, self.unique, version)
    }

    /// Computes what a run of that job still lacks.
    pub(crate) fn finish(&self, run: &Run) -> Result<(), Error> {
        let engine = if run.job.is_search() { Engine::BitMasks } else { Engine::ColourSplit };
        let watch = self.watch()?;
        let call = self.call(Question::SavedCount, engine, &watch);
        watch.end(self.is_refuted(engine, &watch.stop).and_then(|refuted| {
            if refuted {
                run.finish_as_empty();
            }
            call.finish(run)?;
            self.stats_mut().iter_mut().for_each(|stats| stats.effort.terms = run.terms());
            Ok(())
        }))
    }

    pub(super) fn one_as_vector(&self, question: Question) -> Result<Option<Vec<Column>>, Error> {
        self.ask(question, None, |call| {
            let (Some(solution), stop) = (call.first()?, &call.watch.stop) else { return Ok(None) };
            let columns = stop.cut_short(solution.columns()).collect();
            stop.check().map(|()| Some(columns))
        })
    }

    pub(super) fn count_within(&self, limit: Option<Count>) -> Result<Count, Error> {
        let (question, limit) =
            (limit.map_or(Question::Count, Question::CountUpTo), limit.unwrap_or(Count::MAX));
        let count = self.ask(question, Ok(0), |call| {
            if limit == 0 {
                return Ok(Ok(0));
            }
            if call.engine != Engine::ColourSplit {
                return call.count(limit).map(Ok);
            }
            let job = Job::split(call.puzzle, call.unique, Version::fastest(call.puzzle));
            let run = Run::new(&job, Tally::new(&job, Shard::WHOLE));
            call.finish(&run)?;
            call.steps.effort.terms = run.terms();
            Ok(run.total().map(|total| total.min(limit)))
        });
        count?.map_err(|unsound| Error::new(ErrorKind::Failed, unsound))
    }

    pub(super) fn lazily(
        &self,
    ) -> Result<impl Iterator<Item = Result<Vec<Column>, Error>> + use<'a>, Error> {
        self.check(Question::List)?;
        let (puzzle, unique, watch) = (&self.board.0, self.unique, Arc::new(self.watch()?));
        let hopeless = Flaw::among_queens(puzzle).is_some()
            || self.is_refuted(Engine::BitMasks, &watch.stop) == Ok(true);
        let (size, reporter) = (puzzle.size(), Arc::clone(&watch));
        let (progress, is_wide) = (move |done: f64| reporter.guess(done), size > limits::LIST);
        let lister = (!hopeless && !is_wide)
            .then(|| Lister::new(puzzle, Kernel::best(), &watch.stop, progress));
        let wide =
            (!hopeless && is_wide).then(|| wide_batches(Arc::clone(puzzle), watch.stop.clone()));
        let mut batches =
            lister.into_iter().flat_map(Lister::batches).chain(wide.into_iter().flatten());
        let (mut batch, mut ended) = (Batch::new().into_iter(), false);
        Ok(std::iter::from_fn(move || {
            while !ended {
                let next = match watch.stop.check() {
                    Ok(()) if batch.len() > 0 => {
                        let columns = batch.by_ref().take(size).map(|column| column as Column);
                        return Some(Ok(columns.collect()));
                    }
                    checked => checked.and_then(|()| batches.next().transpose()),
                };
                if let Ok(Some(next)) = next {
                    batch = sift(next, size, unique).into_iter();
                } else {
                    ended = true;
                    return watch.end(next).err().map(Err);
                }
            }
            None
        }))
    }

    /// Checks the limits, picks the engine and has `answer` run it. A board that is soon seen to
    /// have no solution gets the answer `none` instead.
    pub(super) fn ask<T>(
        &self,
        question: Question,
        none: T,
        answer: impl FnOnce(&mut Call) -> Result<T, Stopped>,
    ) -> Result<T, Error> {
        self.check(question)?;
        let (puzzle, watch) = (&*self.board.0, self.watch()?);
        let outcome = || {
            let flaw = Flaw::among(puzzle, watch.stop.cut_short(puzzle.queens()));
            watch.stop.check()?;
            if flaw.is_some() {
                return Ok(none);
            }
            let mut call = self.call(question, question.engine(puzzle, self.wish()), &watch);
            if self.is_refuted(call.engine, &watch.stop)? {
                return Ok(none);
            }
            let outcome = answer(&mut call);
            self.stats_mut().iter_mut().for_each(|stats| stats.effort = call.steps.effort);
            outcome
        };
        watch.end(outcome())
    }

    fn call<'c>(&'c self, question: Question, engine: Engine, watch: &'c Watch<'c>) -> Call<'c> {
        let puzzle = &*self.board.0;
        let kernel = self.private.kernel.unwrap_or_else(Kernel::best);
        let threads = match self.threads {
            _ if !engine.has_kernels() || question == Question::First => Threads::ONE,
            Some(threads) => threads,
            None => Threads::fitting(engine.bytes_per_thread(puzzle.size())),
        };
        let used = engine.has_kernels().then_some(kernel);
        *self.stats_mut() =
            Some(Stats { engine, kernel: used, threads, effort: Effort::default() });
        let steps = Steps { effort: Effort::default(), trace: self.private.trace.clone() };
        Call {
            board: &self.board,
            puzzle,
            unique: self.is_unique(question),
            engine,
            kernel,
            threads,
            watch,
            steps,
        }
    }

    /// An engine that visits everything could take hours over a board that has a dead row.
    fn is_refuted(&self, engine: Engine, stop: &Stop) -> Result<bool, Stopped> {
        let worth_asking = engine.has_kernels() && !self.board.0.is_empty();
        Ok(worth_asking && is_soon_refuted(&self.board.0, stop)?)
    }

    fn is_unique(&self, question: Question) -> bool {
        self.unique
            && !matches!(question, Question::First | Question::Lexicographic | Question::Random(_))
    }

    fn wish(&self) -> Wish {
        match self.private {
            Private { plain: true, .. } => Wish::Plain,
            Private { kernel: Some(_), .. } => Wish::NotPlain,
            _ => Wish::Fastest,
        }
    }

    fn watch(&self) -> Result<Watch<'a>, Error> {
        Watch::start(&self.stop, self.timeout, self.on_progress.clone())
    }

    fn stats_mut(&self) -> MutexGuard<'_, Option<Stats>> {
        self.private.stats.lock().expect("nothing panics while it is held")
    }
}
