//! Finishes a board of any size, or proves that it cannot be done.
//!
//! The problem is NP-complete, so this tries the cheap ways first: `local` search, which fills a
//! roomy board in linear time; `matching`, which refutes a board short of lines; and last the
//! `exact` search.

mod domain;
mod exact;
mod local;
mod matching;
mod random;
mod squares;

pub use random::{Random, Seed};

use crate::board::{Open, Packed, Puzzle};
use crate::limits;
use crate::stop::{Stop, Stopped};
use squares::Squares;

/// The open rows and columns. Once solved, `rows[i]` has its queen on `columns[i]`.
struct OpenLines {
    rows: Vec<Packed>,
    columns: Vec<Packed>,
}

enum Verdict {
    Solved,
    Impossible,
    Unknown,
}

/// A solution that depends on the puzzle and the seed alone. The given queens must be at peace.
pub fn complete(puzzle: &Puzzle, seed: Seed, stop: &Stop) -> Result<Option<Vec<Packed>>, Stopped> {
    let (Verdict::Solved, lines) = settle(puzzle, seed, u64::MAX, stop)? else { return Ok(None) };
    let mut solution = vec![0; puzzle.size()];
    let given = puzzle.queens().map(|queen| (queen.row as Packed, queen.column as Packed));
    for (row, column) in stop.cut_short(given.chain(lines.rows.into_iter().zip(lines.columns))) {
        solution[row as usize] = column;
    }
    stop.check().map(|()| Some(solution))
}

/// Whether a few milliseconds prove that a small board has no solution.
pub fn is_soon_refuted(puzzle: &Puzzle, stop: &Stop) -> Result<bool, Stopped> {
    const FAILURES: u64 = 10_000;
    Ok(matches!(settle(puzzle, Seed::default(), FAILURES, stop)?.0, Verdict::Impossible))
}

/// The exact search gives up after `patience` failures.
fn settle(
    puzzle: &Puzzle,
    seed: Seed,
    patience: u64,
    stop: &Stop,
) -> Result<(Verdict, OpenLines), Stopped> {
    let open = Open::with_queens(puzzle, stop.cut_short(puzzle.queens()));
    stop.check()?;
    let left = open.rows().count();
    let list = |lines: &mut dyn Iterator<Item = usize>| {
        let mut list = Vec::with_capacity(left);
        list.extend(stop.cut_short(lines).map(|line| line as Packed));
        stop.check().map(|()| list)
    };
    let mut lines =
        OpenLines { rows: list(&mut open.rows())?, columns: list(&mut open.columns())? };
    let mut random = Random::new(seed);

    // Local search gets two looks at each square, up to a tenth of a second. Past the exact
    // search's limit, it is all there is.
    let left = left as u64;
    let budget =
        if left <= limits::EXACT as u64 { (2 * left * left).min(30_000_000) } else { u64::MAX };
    let mut verdict = local::search(&open, &mut lines, budget, &mut random, stop)?;
    if let Verdict::Unknown = verdict {
        lines.rows.sort_unstable();
        lines.columns.sort_unstable();
        let squares = Squares::new(&open, &lines, stop)?;
        verdict = if matching::has_enough_lines(&squares, &lines, puzzle.size(), stop)? {
            exact::search(squares, &mut lines, puzzle.size(), patience, &mut random, stop)?
        } else {
            Verdict::Impossible
        };
    }
    Ok((verdict, lines))
}
