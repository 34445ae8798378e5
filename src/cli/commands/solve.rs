//! Carries out a request: asks the solver, under watch, and prints what it finds.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};

use crate::board::{Count, Flaw, Packed};
use crate::cli::args::request::{Mode, Request};
use crate::cli::commands::resume;
use crate::cli::output::progress::{Progress, Status};
use crate::cli::output::stats;
use crate::cli::output::svg;
use crate::cli::output::text::Style;
use crate::cli::output::text::{List, Renderer};
use crate::cli::output::total::Total;
use crate::cli::output::trace::Tracer;
use crate::cli::output::{self, print, with_verdict, write_failed};
use crate::cli::runtime::exit::Ending;
use crate::cli::runtime::monitor::Monitor;
use crate::cli::runtime::signals;
use crate::format::grouped;
use crate::solver::{Engine, Question};
use crate::{Error, Solver};

pub fn run(request: &Request) -> Result<()> {
    carry_out(request, |total| total.print(request.format))
}

/// Prints any solutions, and hands a count to `print_total`.
pub fn carry_out(request: &Request, print_total: impl FnOnce(Total) -> Result<()>) -> Result<()> {
    let mut run = Run { request, monitor: Monitor::new(request.clock) };
    let outcome = run.answer(print_total);
    if request.stats {
        stats::show(request);
    }
    signals::held().map_or(outcome, |signal| Err(Ending::Signal(signal).into()))
}

struct Run<'a> {
    request: &'a Request,
    monitor: Monitor,
}

impl Run<'_> {
    fn answer(&mut self, print_total: impl FnOnce(Total) -> Result<()>) -> Result<()> {
        let request = self.request;
        match &request.mode {
            Mode::First => self.one(Question::First),
            Mode::Lexicographic => self.one(Question::Lexicographic),
            Mode::Random(seed) => self.one(Question::Random(*seed)),
            Mode::All { limit } => match self.style() {
                Some(style) => self.list(style, *limit),
                None => self.sheet(*limit),
            },
            Mode::Count { limit } => {
                let count = |solver: &Solver| {
                    limit.map_or_else(|| solver.count(), |limit| solver.count_up_to(limit.into()))
                };
                print_total(self.total(self.search(None, count)?, *limit)?)
            }
            Mode::SavedCount(_) if Flaw::among_queens(request.puzzle()).is_some() => {
                Err(self.no_solution())
            }
            Mode::SavedCount(saving) => {
                let count = resume::count(request, saving, &mut self.monitor)?;
                count.map_or(Ok(()), |count| print_total(self.total(count, None)?))
            }
            Mode::Published => print_total(Total::published(request.board.size(), request.unique)?),
        }
    }

    /// `None` for a picture.
    fn style(&self) -> Option<Style> {
        let text = self.request.format.text()?;
        Some(Style { text, base: self.request.base, size: self.request.board.size() })
    }

    /// Runs a search under watch, with a trace and signs of life if they are wanted.
    fn search<T>(
        &self,
        listed: Option<&AtomicU64>,
        search: impl FnOnce(&Solver) -> Result<T, Error>,
    ) -> Result<T> {
        let request = self.request;
        let mut tracer = Tracer::new(request, &self.monitor.stop);
        let shows_steps = request.trace || request.watch.is_some();
        let mut solver = request.solver.clone();
        if shows_steps {
            solver = solver.trace(|step| tracer.step(step));
        }
        let busy = shows_steps || (listed.is_some() && io::stdout().is_terminal());
        let mut progress = Progress::new(request.progress, busy);
        // Only the colour split knows well how much is left.
        let uses = |engine| request.solver.stats().is_some_and(|stats| stats.engine == engine);
        let status = |progress: &mut Progress, done: f64| match listed {
            Some(listed) => Status::Listed(listed.load(Ordering::Relaxed)),
            None if uses(Engine::ColourSplit) => progress.counting(done),
            None if uses(Engine::Ordered) => {
                let size = request.board.size();
                Status::Settled { rows: (done * size as f64).round() as usize, size }
            }
            None => Status::Searching,
        };
        let outcome = self.monitor.over(solver, search, |done| {
            let status = status(&mut progress, done);
            progress.tick(status);
        });
        let traced = tracer.finish();
        let status = status(&mut progress, self.monitor.done());
        progress.finish(status);
        traced.and(outcome)
    }

    fn one(&self, question: Question) -> Result<()> {
        let solution = self.search(None, |solver| solver.one(question))?;
        let solution = solution.ok_or_else(|| self.no_solution())?;
        print(|out| match self.style() {
            Some(style) => style.write_one(out, solution.columns()),
            None => svg::write_one(out, self.request.puzzle(), solution.columns()),
        })
    }

    fn total(&self, count: Count, limit: Option<u64>) -> Result<Total> {
        let request = self.request;
        // Givens that attack each other are more likely a mistake than a question.
        if count == 0 && Flaw::among_queens(request.puzzle()).is_some() {
            return Err(self.no_solution());
        }
        Total { size: request.board.size(), unique: request.unique, count, limit, source: None }
            .checked(request.puzzle())
    }

    fn list(&self, style: Style, limit: u64) -> Result<()> {
        let renderer = Renderer::new(style);
        let mut list = List::new(&renderer, output::buffered());
        let (listed, mut written) = (AtomicU64::new(0), Ok(()));
        let write = |text: Vec<u8>| {
            written = list.push(&text, limit - list.written);
            listed.store(list.written, Ordering::Relaxed);
            go_on_if(written.is_ok() && list.written < limit)
        };
        let render = |batch: Vec<Packed>| renderer.render(&batch);
        let outcome = self.search(Some(&listed), |solver| solver.for_each(render, write));
        written.map_err(write_failed)?;
        let found = || if listed.into_inner() > 0 { Ok(()) } else { Err(self.no_solution()) };
        with_verdict(list.close(), outcome.and_then(|()| found()))
    }

    /// A sheet's layout depends on how many boards it has, so all are found before any is drawn.
    fn sheet(&self, limit: u64) -> Result<()> {
        let puzzle = self.request.puzzle();
        let enough = limit.min(svg::SHEET as u64 + 1) as usize * puzzle.size();
        let mut solutions: Vec<Packed> = Vec::new();
        let keep = |batch: Vec<Packed>| {
            solutions.extend(batch.iter().take(enough - solutions.len()));
            go_on_if(solutions.len() < enough)
        };
        let outcome = self.search(None, |solver| solver.for_each(|batch| batch, keep));
        if solutions.len() > svg::SHEET * puzzle.size() {
            let most = grouped(svg::SHEET);
            bail!(
                "a sheet holds up to {most} boards, and there are more; add --limit {}, or use --format vec",
                svg::SHEET
            );
        }
        if solutions.is_empty() {
            return outcome.and(Err(self.no_solution()));
        }
        let mut out = output::buffered();
        let written = svg::write_sheet(&mut out, puzzle, &solutions).and_then(|()| out.flush());
        with_verdict(written, outcome)
    }

    /// The ending for a search that proved that there is nothing to find.
    fn no_solution(&self) -> anyhow::Error {
        let (puzzle, size) = (self.request.puzzle(), self.request.board.size());
        let why = match Flaw::among_queens(puzzle) {
            Some(flaw) => flaw.describe(self.request.base),
            None if puzzle.is_empty() => {
                format!("{size} queens cannot share a {size} by {size} board in peace")
            }
            None => "this board cannot be finished; take away a queen or a blocked square".into(),
        };
        Ending::Negative(format!("no solution: {why}")).into()
    }
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
