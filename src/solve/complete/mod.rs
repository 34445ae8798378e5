//! Finishes a board of any size, or proves that it cannot be done.
//!
//! The problem is NP-complete, so this tries the cheap ways first: `local` search, which fills a
//! roomy board in linear time; a `structured` start, for a board like the closed form; `matching`,
//! which refutes a board short of lines; and last a `portfolio` of the `exact` search and `branch`
//! and bound.

mod branch;
mod domain;
mod exact;
mod local;
mod look_ahead;
mod matching;
mod ordered;
mod portfolio;
mod random;
mod squares;
mod structured;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Deref;

use domain::{Domain, Ticks};
use exact::Finds;
pub use look_ahead::{LOOK_AHEAD, LookAhead};
use ordered::Ordered;
use portfolio::{HEAD_START, Portfolio};
pub use random::{Random, Seed};
use squares::FreeSquares;
use structured::Image;

use crate::board::{Count, Open, Packed, Puzzle, Row};
use crate::kernel::Kernel;
use crate::limits;
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;

/// The squares that local search looks at in about a tenth of a second.
const LOOKS: u64 = 30_000_000;
/// With more rows open, the exact search takes longer than that just to start.
const QUICK_START: usize = 2_000;
/// What the portfolio gets before the structured start is tried: about a fifth of a second.
const BEFORE_STRUCTURED: Ticks = 100 << 17;

/// The open rows and columns. Once solved, `rows[i]` has its queen on `columns[i]`.
#[derive(Clone, Default)]
struct OpenLines {
    rows: Vec<Packed>,
    columns: Vec<Packed>,
}

enum Verdict {
    Solved,
    Impossible,
    Unknown,
}

/// A solution that depends on the puzzle and the seed alone. Here and below, the given queens must
/// be at peace, and `nodes` gains the guesses that were made.
pub fn complete(
    puzzle: &Puzzle,
    seed: Seed,
    stop: &Stop,
    nodes: &mut u64,
) -> Result<Option<Vec<Packed>>, Stopped> {
    let found = Subproblem::new(puzzle, stop)?.solve(&mut Random::new(seed), nodes)?;
    found.map(|lines| whole(puzzle, &lines.rows, &lines.columns, stop)).transpose()
}

/// The lexicographically first solution. On the way, `settled` is told how many of its top rows are
/// known.
pub fn lexicographic_first(
    puzzle: &Puzzle,
    kernel: Kernel,
    threads: Threads,
    stop: &Stop,
    settled: impl Fn(Row),
    nodes: &mut u64,
) -> Result<Option<Vec<Packed>>, Stopped> {
    let Some(mut search) = Ordered::new(puzzle, kernel, threads, stop)? else { return Ok(None) };
    let first = search.next(puzzle, settled);
    *nodes += search.look_ahead.nodes;
    first
}

/// Whether a few milliseconds prove that a small board has no solution.
pub fn is_soon_refuted(puzzle: &Puzzle, stop: &Stop) -> Result<bool, Stopped> {
    let finds = Subproblem::new(puzzle, stop)?.search(
        1,
        Random::new(Seed::default()),
        HEAD_START,
        &mut 0,
    )?;
    Ok(finds.is_some_and(|finds| finds.count == 0))
}

/// The lesser of `limit`, which is at least 1, and the number of solutions.
pub fn count_up_to(
    puzzle: &Puzzle,
    limit: Count,
    stop: &Stop,
    nodes: &mut u64,
) -> Result<Count, Stopped> {
    /// A roomy board has this many solutions to give before the exact search could start.
    const FEW: Count = 100;
    let (problem, mut random) = (Subproblem::new(puzzle, stop)?, Random::new(Seed::default()));
    let mut found = HashSet::new();
    while limit <= FEW
        && let (Verdict::Solved, lines) = problem.local_search(&mut random, problem.looks())?
    {
        let mut queens: Vec<_> = lines.rows.into_iter().zip(lines.columns).collect();
        queens.sort_unstable();
        if !found.insert(queens) {
            break;
        }
        if found.len() as Count == limit {
            return Ok(limit);
        }
    }
    Ok(problem.search(limit, random, Ticks::MAX, nodes)?.map_or(0, |finds| finds.count.min(limit)))
}

/// Every solution, in lexicographic order, each a batch of its own.
pub fn wide_batches(
    puzzle: impl Deref<Target = Puzzle>,
    stop: Stop,
) -> impl Iterator<Item = Result<Vec<Packed>, Stopped>> {
    let mut search = Ordered::new(&puzzle, Kernel::best(), Threads::ONE, &stop);
    std::iter::from_fn(move || match &mut search {
        Ok(Some(search)) => search.next(&puzzle, |_| {}).transpose(),
        Ok(None) => None,
        Err(stopped) => Some(Err(*stopped)),
    })
}

/// With the given queens.
fn whole(
    puzzle: &Puzzle,
    rows: &[Packed],
    columns: &[Packed],
    stop: &Stop,
) -> Result<Vec<Packed>, Stopped> {
    let mut solution = vec![0; puzzle.size()];
    let given = puzzle.queens().map(|queen| (queen.row as Packed, queen.column as Packed));
    for (row, column) in
        stop.cut_short(given.chain(rows.iter().copied().zip(columns.iter().copied())))
    {
        solution[row as usize] = column;
    }
    stop.check().map(|()| solution)
}

struct Subproblem<'a> {
    open: Open<'a>,
    /// In order.
    lines: OpenLines,
    stop: &'a Stop,
}

impl<'a> Subproblem<'a> {
    fn new(puzzle: &'a Puzzle, stop: &'a Stop) -> Result<Self, Stopped> {
        let open = Open::with_queens(puzzle, stop.cut_short(puzzle.queens()));
        stop.check()?;
        let left = open.rows().count();
        let list = |lines: &mut dyn Iterator<Item = usize>| {
            let mut list = Vec::with_capacity(left);
            list.extend(stop.cut_short(lines).map(|line| line as Packed));
            stop.check().map(|()| list)
        };
        let lines =
            OpenLines { rows: list(&mut open.rows())?, columns: list(&mut open.columns())? };
        Ok(Self { open, lines, stop })
    }

    /// Local search gets two looks at each square, within reason.
    fn looks(&self) -> u64 {
        let left = self.lines.rows.len() as u64;
        (2 * left * left).min(LOOKS)
    }

    /// Local search from a random start.
    fn local_search(
        &self,
        random: &mut Random,
        looks: u64,
    ) -> Result<(Verdict, OpenLines), Stopped> {
        let mut lines = self.lines.clone();
        Ok((local::search(&self.open, &mut lines, 0, looks, random, self.stop)?, lines))
    }

    fn solve(
        &mut self,
        random: &mut Random,
        nodes: &mut u64,
    ) -> Result<Option<OpenLines>, Stopped> {
        let (left, stop) = (self.lines.rows.len(), self.stop);
        let nearest = || Image::nearest(&self.open, stop);
        if left > limits::EXACT {
            // Local search is all there is.
            if let Some(image) = nearest()? {
                if let (Verdict::Solved, lines) = self.local_search(random, LOOKS)? {
                    return Ok(Some(lines));
                }
                if let found @ Some(_) = image.finish(self, random)? {
                    return Ok(found);
                }
            }
            let mut lines = std::mem::take(&mut self.lines);
            let verdict = local::search(&self.open, &mut lines, 0, u64::MAX, random, stop)?;
            return Ok(matches!(verdict, Verdict::Solved).then_some(lines));
        }
        match self.local_search(random, self.looks())? {
            (Verdict::Solved, lines) => return Ok(Some(lines)),
            (Verdict::Impossible, _) => return Ok(None),
            (Verdict::Unknown, _) => {}
        }
        let follow =
            || nearest()?.map_or(Ok(None), |image| image.finish(self, &mut random.clone()));
        if left > QUICK_START
            && let found @ Some(_) = follow()?
        {
            return Ok(found);
        }
        let Some(mut portfolio) = self.portfolio(1, random.clone())? else { return Ok(None) };
        let mut finds = portfolio.run(BEFORE_STRUCTURED, nodes)?;
        if finds.is_none() {
            if left <= QUICK_START
                && let found @ Some(_) = follow()?
            {
                return Ok(found);
            }
            finds = portfolio.run(Ticks::MAX, nodes)?;
        }
        Ok(finds
            .and_then(|finds| finds.first)
            .map(|columns| OpenLines { rows: self.lines.rows.clone(), columns }))
    }

    /// `None` if there are too few lines for a solution.
    fn domain(&self) -> Result<Option<Domain>, Stopped> {
        let (squares, size) =
            (FreeSquares::new(&self.open, &self.lines, self.stop)?, self.open.size());
        if !matching::has_enough_lines(&squares, &self.lines, size, self.stop)? {
            return Ok(None);
        }
        Domain::new(squares, &self.lines, size, self.stop).map(Some)
    }

    fn portfolio(&self, wanted: Count, random: Random) -> Result<Option<Portfolio>, Stopped> {
        let portfolio =
            |domain| Portfolio::new(domain, wanted, random, Kernel::best(), Threads::ONE);
        Ok(self.domain()?.map(portfolio))
    }

    /// `None` if that much work did not settle it.
    fn search(
        &self,
        wanted: Count,
        random: Random,
        work: Ticks,
        nodes: &mut u64,
    ) -> Result<Option<Finds>, Stopped> {
        self.portfolio(wanted, random)?
            .map_or(Ok(Some(Finds::new(wanted))), |mut portfolio| portfolio.run(work, nodes))
    }
}
