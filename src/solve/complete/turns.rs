//! Two searches in turns, until either has settled the board. Turns are measured in work and not
//! in time, so the outcome is the same on every machine.

use super::OpenLines;
use super::domain::{Domain, Work};
use super::exact::{Exact, Finds};
use super::priced::Priced;
use super::prices::MOST_ROWS;
use super::random::Random;
use super::squares::Squares;
use crate::board::Size;
use crate::stop::{Stop, Stopped};

/// About two milliseconds.
const TURN: Work = 1 << 17;
/// The usual head start of the exact search.
pub const GLANCE: Work = 2 * TURN;
/// A solution that the exact search finds within this much is the one given, whatever else was
/// found sooner. It keeps the solutions of easy boards the same from version to version.
pub const PRECEDENCE: Work = 100 * TURN;

pub struct Turns {
    domain: Domain,
    exact: Exact,
    finds: Finds,
    /// What the exact search has to itself before prices are first worked out.
    pub head_start: Work,
    priced: Option<Priced>,
    /// What the priced search starts from, until it has.
    start: Option<(Squares, Random)>,
    size: Size,
}

impl Turns {
    pub(super) fn new(
        squares: Squares,
        lines: &OpenLines,
        size: Size,
        finds: Finds,
        random: Random,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let start = (squares.side <= MOST_ROWS).then(|| (squares.clone(), random.clone()));
        let exact = Exact::new(squares.side, random);
        Ok(Self {
            domain: Domain::new(squares, lines, size, stop)?,
            exact,
            finds,
            head_start: GLANCE,
            priced: None,
            start,
            size,
        })
    }

    /// `None` if the exact search has done that much work first. Adds to `nodes` in any case.
    pub fn run(&mut self, until: Work, nodes: &mut u64) -> Result<Option<Finds>, Stopped> {
        let outcome = self.alternate(until);
        let domains =
            self.priced.iter_mut().map(|priced| &mut priced.domain).chain([&mut self.domain]);
        *nodes += domains.map(|domain| std::mem::take(&mut domain.nodes)).sum::<u64>();
        outcome
    }

    fn alternate(&mut self, until: Work) -> Result<Option<Finds>, Stopped> {
        let Self { domain, exact, finds, head_start, priced, .. } = self;
        while domain.work < until {
            if exact.run(domain, finds, until.min((domain.work + TURN).max(*head_start)))? {
                return Ok(Some(finds.clone()));
            }
            if let Some((squares, random)) = self.start.take() {
                let own = Domain::new(squares, &domain.lines, self.size, &domain.stop)?;
                *priced = Priced::new(own, self.size, Finds::new(finds.wanted), random)?;
                if priced.is_none() {
                    return Ok(Some(Finds::new(finds.wanted)));
                }
            }
            let Some(priced) = priced.as_mut().filter(|_| until > GLANCE) else { continue };
            if priced.run(priced.domain.work + if priced.bites { 3 * TURN } else { TURN / 20 })? {
                let yields = priced.finds.count > 0
                    && finds.wanted == 1
                    && exact.run(domain, finds, PRECEDENCE)?;
                return Ok(Some(if yields { finds } else { &mut priced.finds }.clone()));
            }
        }
        Ok(None)
    }
}
