//! Lists the solutions of a board that is too wide for bit masks, in lexicographic order.

use super::domain::{Domain, Mark, Work};
use super::exact::{Exact, Finds};
use super::random::{Random, Seed};
use super::squares::Index;
use crate::board::Packed;
use crate::stop::Stopped;

/// With this many rows left, a search in order could be lost for ages below a guess that leads
/// nowhere. So it first asks one in any order whether there is a solution there.
pub const LOOK_AHEAD: usize = 18;

pub struct Ordered {
    domain: Domain,
    exact: Exact,
    guesses: Vec<((Index, Index), Mark)>,
    /// Whether the domain's present state has been dealt with.
    spent: bool,
}

impl Ordered {
    pub fn new(domain: Domain) -> Self {
        let exact = Exact::new(domain.squares.side, Random::new(Seed::default()));
        Self { domain, exact, guesses: Vec::new(), spent: false }
    }

    /// The columns of the open rows.
    pub fn next(&mut self) -> Result<Option<Vec<Packed>>, Stopped> {
        let Self { domain, exact, guesses, spent } = self;
        loop {
            domain.stop.check()?;
            if *spent {
                let Some((square, mark)) = guesses.pop() else { return Ok(None) };
                domain.undo(mark)?;
                domain.forbid(square);
            }
            *spent = domain.play_forced_moves()?.is_some()
                || domain.rows_left() >= LOOK_AHEAD && !leads_somewhere(domain, exact)?;
            if !*spent {
                let first =
                    |row: Index| domain.squares.crossing(row).next().map(|column| (row, column));
                let Some(square) = domain.open_rows().next().and_then(first) else {
                    *spent = true;
                    return Ok(Some(domain.solution()));
                };
                guesses.push((square, domain.mark()));
                domain.place(square);
            }
        }
    }
}

fn leads_somewhere(domain: &mut Domain, exact: &mut Exact) -> Result<bool, Stopped> {
    let (mark, mut finds) = (domain.mark(), Finds::new(1));
    exact.run(domain, &mut finds, Work::MAX)?;
    domain.undo(mark).map(|()| finds.are_enough())
}
