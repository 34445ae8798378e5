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
    let open = Open::new(puzzle);
    let left = open.rows().count();
    let list = |lines: &mut dyn Iterator<Item = usize>| {
        let mut list = Vec::with_capacity(left);
        list.extend(lines.map(|line| line as Packed));
        list
    };
    let mut lines = OpenLines { rows: list(&mut open.rows()), columns: list(&mut open.columns()) };
    let mut random = Random::new(seed);

    // Past the exact search's limit, local search is all there is.
    let left = left as u64;
    let budget =
        if left <= limits::EXACT as u64 { (2 * left * left).min(30_000_000) } else { u64::MAX };
    let solved = match local::search(&open, &mut lines, budget, &mut random, stop)? {
        Verdict::Solved => true,
        Verdict::Impossible => false,
        Verdict::Unknown => {
            lines.rows.sort_unstable();
            lines.columns.sort_unstable();
            let squares = Squares::new(&open, &lines, stop)?;
            matching::has_enough_lines(&squares, &lines, puzzle.size(), stop)?
                && exact::search(squares, &mut lines, puzzle.size(), &mut random, stop)?
        }
    };
    Ok(solved.then(|| {
        let mut solution = vec![0; puzzle.size()];
        puzzle.queens().for_each(|queen| solution[queen.row] = queen.column as Packed);
        lines
            .rows
            .iter()
            .zip(lines.columns)
            .for_each(|(&row, column)| solution[row as usize] = column);
        solution
    }))
}
