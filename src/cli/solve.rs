//! Carries out a request: picks the engine, runs it under watch, and prints what it finds.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};

use super::args::Format;
use super::exit::Ending;
use super::output::{self, print, write_failed};
use super::progress::{Progress, Status};
use super::request::{Mode, Request};
use super::stats::Stats;
use super::trace::Tracer;
use super::watch::Watch;
use super::{count, total};
use crate::board::{Count, Flaw, Packed};
use crate::format::write::{List, Renderer};
use crate::format::{Style, Text, grouped, svg};
use crate::kernel::Kernel;
use crate::limits;
use crate::solve::{Counter, Finder, Searcher, Solver};
use crate::stop::Stopped;
use crate::threads::Threads;

pub fn run(request: &Request) -> Result<()> {
    let mut run = Run { request, watch: Watch::new(request.clock), stats: None };
    let outcome = run.answer();
    if let Some(stats) = run.stats.filter(|_| request.stats) {
        stats.show(request.clock.elapsed());
    }
    run.watch.check_signals()?;
    outcome
}

struct Run<'a> {
    request: &'a Request,
    watch: Watch,
    /// Set once an engine is chosen.
    stats: Option<Stats>,
}

impl Run<'_> {
    fn answer(&mut self) -> Result<()> {
        let request = self.request;
        let Request { puzzle, wish, .. } = request;
        if let Some(flaw) = Flaw::among_queens(puzzle) {
            if let (Mode::All { .. }, Some(style)) = (&request.mode, self.style()) {
                print(|out| List::new(&Renderer::new(style), out).close())?;
            }
            return Err(no_solution(flaw.describe(request.base)));
        }
        match &request.mode {
            Mode::Random(seed) => self.first(Finder::Completion(*seed)),
            Mode::First(finder) => self.first(*finder),
            Mode::All { limit } => {
                let searcher = Searcher::choose(puzzle, *wish);
                match self.style() {
                    Some(style) => self.list(searcher, style, *limit),
                    None => self.sheet(searcher, *limit),
                }
            }
            Mode::Published => {
                self.stats = Some(Stats::new("published table"));
                total::print_published(puzzle.size(), request.unique, request.format)
            }
            Mode::Count { checkpoint, shard } => {
                let count = match Counter::choose(puzzle, *wish) {
                    Counter::Search(searcher) => Some(self.count(searcher)?),
                    counter @ Counter::ColourSplit => {
                        let stats = self.stats.insert(Stats::new(counter.name()));
                        count::run(request, checkpoint.as_deref(), *shard, &mut self.watch, stats)?
                    }
                };
                count.map_or(Ok(()), |count| {
                    total::print(puzzle, request.unique, count, request.format)
                })
            }
        }
    }

    /// `None` for a picture.
    fn style(&self) -> Option<Style> {
        let text = match self.request.format {
            Format::Board => Text::Board,
            Format::Vec => Text::Vec,
            Format::Json => Text::Json,
            Format::Svg => return None,
        };
        Some(Style { text, base: self.request.base, size: self.request.puzzle.size() })
    }

    /// Runs a search under watch, with a trace and signs of life if they are wanted.
    fn search<T>(
        &mut self,
        finder: Finder,
        threads: Threads,
        listed: Option<&AtomicU64>,
        search: impl FnOnce(Solver, &mut Tracer) -> Result<T, Stopped>,
    ) -> Result<T> {
        let (request, stop) = (self.request, &self.watch.stop);
        let kernel = request.kernel.unwrap_or_else(Kernel::best);
        let mut tracer = Tracer::new(request, stop);
        let busy = request.trace || (listed.is_some() && io::stdout().is_terminal());
        let mut progress = Progress::new(request.progress, busy);
        let status = || {
            listed
                .map_or(Status::Searching, |listed| Status::Listed(listed.load(Ordering::Relaxed)))
        };

        let solver = Solver { puzzle: &request.puzzle, kernel, stop };
        let outcome = self.watch.over(|| search(solver, &mut tracer), || progress.tick(status));

        let stats = self.stats.insert(Stats::new(finder.name()));
        match finder {
            Finder::Search(Searcher::Plain) => stats.squares_tried = Some(tracer.squares_tried),
            Finder::Search(Searcher::BitMasks) => {
                (stats.kernel, stats.threads) = (Some(kernel), threads)
            }
            Finder::Completion(seed) if matches!(request.mode, Mode::Random(_)) => {
                stats.seed = Some(seed)
            }
            _ => {}
        }
        let traced = tracer.finish();
        progress.finish(status());
        traced.and(outcome)
    }

    fn first(&mut self, finder: Finder) -> Result<()> {
        let solution =
            self.search(finder, Threads::ONE, None, |solver, tracer| solver.first(finder, tracer))?;
        let solution = solution.ok_or_else(|| self.exhausted())?;
        print(|out| match self.style() {
            Some(style) => style.write_one(out, solution.columns()),
            None => svg::write_one(out, &self.request.puzzle, solution.columns()),
        })
    }

    fn count(&mut self, searcher: Searcher) -> Result<Count> {
        let Request { threads, unique, .. } = *self.request;
        self.search(Finder::Search(searcher), threads, None, |solver, tracer| {
            solver.count(searcher, threads, unique, tracer)
        })
    }

    fn list(&mut self, searcher: Searcher, style: Style, limit: u64) -> Result<()> {
        let Request { threads, unique, .. } = *self.request;
        let renderer = Renderer::new(style);
        let mut list = List::new(&renderer, output::buffered());
        let (listed, mut written) = (AtomicU64::new(0), Ok(()));
        let write = |text: Vec<u8>| {
            written = list.push(&text, limit - list.written);
            listed.store(list.written, Ordering::Relaxed);
            go_on_if(written.is_ok() && list.written < limit)
        };
        let outcome =
            self.search(Finder::Search(searcher), threads, Some(&listed), |solver, tracer| {
                solver.for_each(
                    searcher,
                    threads,
                    unique,
                    tracer,
                    |batch| renderer.render(&batch),
                    write,
                )
            });
        written.and_then(|()| list.close()).map_err(write_failed)?;
        outcome?;
        if listed.into_inner() == 0 { Err(self.exhausted()) } else { Ok(()) }
    }

    /// A sheet's layout depends on how many boards it has, so all are found before any is drawn.
    fn sheet(&mut self, searcher: Searcher, limit: u64) -> Result<()> {
        let Request { ref puzzle, threads, unique, .. } = *self.request;
        let enough = limit.min(limits::SHEET as u64 + 1) as usize * puzzle.size();
        let mut solutions: Vec<Packed> = Vec::new();
        let keep = |batch: Vec<Packed>| {
            solutions.extend(batch.iter().take(enough - solutions.len()));
            go_on_if(solutions.len() < enough)
        };
        let outcome = self.search(Finder::Search(searcher), threads, None, |solver, tracer| {
            solver.for_each(searcher, threads, unique, tracer, |batch| batch, keep)
        });
        if solutions.len() > limits::SHEET * puzzle.size() {
            let most = grouped(limits::SHEET);
            bail!(
                "a sheet holds up to {most} boards, and there are more; add --limit {}, or use --format vec",
                limits::SHEET
            );
        }
        if solutions.is_empty() {
            return outcome.and(Err(self.exhausted()));
        }
        print(|out| svg::write_sheet(out, puzzle, &solutions)).and(outcome)
    }

    /// The ending for a search that proved that there is nothing to find.
    fn exhausted(&self) -> anyhow::Error {
        let puzzle = &self.request.puzzle;
        no_solution(match puzzle.size() {
            size if puzzle.is_empty() => {
                format!("{size} queens cannot share a {size} by {size} board in peace")
            }
            _ => "this board cannot be finished; take away a queen or a blocked square".into(),
        })
    }
}

fn no_solution(why: String) -> anyhow::Error {
    Ending::Negative(format!("no solution: {why}")).into()
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
