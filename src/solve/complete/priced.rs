//! The priced search: depth first, with `prices` to cut branches off and to choose the next guess.

use super::domain::{Domain, Mark, Work};
use super::exact::{Exact, Finds};
use super::prices::{Factors, Line, Prices};
use super::random::Random;
use super::squares::Index;
use crate::board::Size;
use crate::stop::Stopped;

/// Rounds of scaling at the root. A node starts from its parent's prices, and needs few.
const FIRST_ROUNDS: usize = 300;
/// The exact search is faster on this many.
const LAST_ROWS: usize = 10;

/// What the search guesses about. Each was measured on CSPLib's excluded-diagonals boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    /// The likeliest square. It finds solutions.
    Squares,
    /// Whether a diagonal gets a queen. It refutes ten times sooner where diagonals are very
    /// scarce, but may meet a solution twice.
    Diagonals,
}

#[derive(Clone, Copy)]
enum Guess {
    Square((Index, Index)),
    Diagonal(Line),
}

/// A search that can be taken up again.
pub struct Priced {
    pub domain: Domain,
    prices: Prices,
    guesses: Vec<(Guess, Mark, Factors)>,
    exact: Exact,
    pub finds: Finds,
    pub branching: Branching,
    /// Whether diagonals are short enough for prices to be worth much time.
    pub bites: bool,
}

impl Priced {
    /// `None` if the board has no solution.
    pub fn new(
        mut domain: Domain,
        size: Size,
        finds: Finds,
        random: Random,
    ) -> Result<Option<Self>, Stopped> {
        let (mut prices, exact) =
            (Prices::new(&domain, size), Exact::new(domain.squares.side, random));
        if domain.play_forced_moves()?.is_some() {
            return Ok(None);
        }
        prices.scale(&domain, FIRST_ROUNDS);
        let is_possible = prices.rule_out().is_some();
        let scarcity = prices.scarcity();
        let branching = if scarcity > 8.0 && finds.wanted == 1 {
            Branching::Diagonals
        } else {
            Branching::Squares
        };
        let bites = scarcity > 1.5 || prices.diagonals_per_row() < 3.2;
        Ok(is_possible.then(|| Self {
            domain,
            prices,
            guesses: Vec::new(),
            exact,
            finds,
            branching,
            bites,
        }))
    }

    /// Returns as `Exact::run` does.
    pub fn run(&mut self, until: Work) -> Result<bool, Stopped> {
        while self.domain.work < until {
            self.domain.stop.check()?;
            if self.descend()? {
                continue;
            }
            let Self { domain, prices, guesses, finds, .. } = self;
            let Some((guess, mark, factors)) = guesses.pop().filter(|_| !finds.are_enough()) else {
                return Ok(true);
            };
            domain.undo(mark)?;
            prices.factors = factors;
            match guess {
                Guess::Square(square) => domain.forbid(square),
                Guess::Diagonal(line) => {
                    prices.needed.pop();
                    for (row, column) in prices.squares_on(line) {
                        if domain.squares.contains(row, column) {
                            domain.forbid((row, column));
                        }
                    }
                }
            }
        }
        Ok(false)
    }

    /// Takes a step down. Returns false if there is nothing more to find below.
    fn descend(&mut self) -> Result<bool, Stopped> {
        let Self { domain, prices, guesses, exact, finds, branching, .. } = self;
        if domain.play_forced_moves()?.is_some() {
            return Ok(false);
        }
        if domain.rows_left() <= LAST_ROWS {
            return exact.run(domain, finds, Work::MAX).map(|_| false);
        }
        let (by_diagonals, placed) = (*branching == Branching::Diagonals, domain.placed.len());
        // Scaling a square takes about half as long as taking one away and putting it back.
        domain.work += prices.scale(domain, if by_diagonals { 20 } else { 4 }) / 2;
        domain.nodes += 1;
        let diagonal = by_diagonals.then(|| prices.most_doubtful()).flatten();
        let guess = diagonal.map_or_else(|| Guess::Square(prices.likeliest()), Guess::Diagonal);
        let Some(too_dear) = prices.rule_out() else { return Ok(false) };
        too_dear.for_each(|square| domain.forbid(square));
        if domain.play_forced_moves()?.is_some() {
            return Ok(false);
        }
        // After a forced move the prices are stale, and the next step works them out again.
        let is_fresh = domain.placed.len() == placed;
        match guess {
            Guess::Square(square @ (row, column))
                if is_fresh && domain.squares.contains(row, column) =>
            {
                guesses.push((guess, domain.mark(), prices.factors.clone()));
                domain.place(square);
            }
            Guess::Diagonal(line) if is_fresh => {
                guesses.push((guess, domain.mark(), prices.factors.clone()));
                prices.needed.push(line);
            }
            _ => {}
        }
        Ok(true)
    }
}
