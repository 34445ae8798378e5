//! The exact search: depth first, with forced moves played at once.
//!
//! It branches on the row or column that has the fewest squares for the failures it has caused
//! (dom/wdeg). So it soon works on the hard part of a board, wherever that is.

use super::domain::{Domain, Mark};
use super::random::Random;
use super::squares::{Index, Line, Squares};
use super::{OpenLines, Verdict};
use crate::board::Size;
use crate::stop::{Stop, Stopped};

/// Every line starts as if it had failed this often, so that the first few failures mislead little.
const FIRST_WEIGHT: f32 = 100.0;

/// Leaves any solution in `lines`. Gives up after `patience` failures.
pub(super) fn search(
    squares: Squares,
    lines: &mut OpenLines,
    size: Size,
    patience: u64,
    random: &mut Random,
    stop: &Stop,
) -> Result<Verdict, Stopped> {
    let mut weights = vec![FIRST_WEIGHT; 2 * squares.side];
    let mut domain = Domain::new(squares, lines, size, stop)?;
    let mut guesses: Vec<((Index, Index), Mark)> = Vec::new();
    // An unlucky early guess can bury an easy board, and starting afresh mends that. On a board
    // that is truly hard it only wastes work, so it stops after a while.
    let last_restart = (domain.squares.side as u64).pow(2);
    let (mut failures, mut restart_at) = (0_u64, 100);
    loop {
        stop.check()?;
        if let Some(line) = domain.play_forced_moves()? {
            weights[line] += 1.0;
            let Some((square, mark)) = guesses.pop() else { return Ok(Verdict::Impossible) };
            domain.undo(mark)?;
            domain.forbid(square);
            failures += 1;
            if failures == patience {
                return Ok(Verdict::Unknown);
            }
            if failures == restart_at && failures < last_restart {
                restart_at *= 2;
                if let Some((_, first)) = guesses.drain(..).next() {
                    domain.undo(first)?;
                }
            }
        } else if let Some(line) = tightest_line(&domain.squares, &weights) {
            let squares = &domain.squares;
            let across = squares.crossing(line).nth(random.below(squares.counts[line] as usize));
            let square = squares.meeting(line, across.expect("the line has that many squares"));
            guesses.push((square, domain.mark()));
            domain.place(square);
        } else {
            break;
        }
    }

    let mut columns = lines.columns.clone();
    for (row, column) in domain.placed {
        columns[row] = lines.columns[column];
    }
    lines.columns = columns;
    Ok(Verdict::Solved)
}

/// `None` when every line has its queen.
fn tightest_line(squares: &Squares, weights: &[f32]) -> Option<Line> {
    // Positive floats order as their bits do. With the line in the low bits, this vectorises.
    const LINE: i32 = 0x7fff;
    const { assert!(2 * crate::limits::EXACT <= LINE as usize) };
    let mut best = 0;
    for (line, (&count, &weight)) in squares.counts.iter().zip(weights).enumerate() {
        let score = (weight / count as i32 as f32).to_bits() as i32 & !LINE | line as i32;
        best = best.max(if count > 1 { score } else { 0 });
    }
    (best > 0).then_some((best & LINE) as Line)
}
