//! Which engine answers which question about which board.

use super::complete::{Random, Seed};
use super::list::Rows;
use crate::board::{Puzzle, Size};
use crate::count::Job;
use crate::limits;

/// The plain search lists or counts a board up to this size in a few milliseconds.
const SMALL: Size = 10;
/// Any board's first solution is the lexicographically first up to this size…
const ALWAYS_LEXICOGRAPHIC: Size = 12;
/// …and an empty board's up to this one. Past it, finding that one takes seconds and then hours.
const LEXICOGRAPHIC: Size = 32;

/// What the user's options ask of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Fastest,
    Plain,
    /// A kernel or a checkpoint, neither of which the plain search has, however small the board.
    NotPlain,
}

/// An engine that visits every solution in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Searcher {
    Plain,
    BitMasks,
}

/// An engine that finds one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finder {
    Search(Searcher),
    ClosedForm,
    Completion(Seed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Search(Searcher),
    ColourSplit,
}

impl Searcher {
    pub fn choose(puzzle: &Puzzle, wish: Wish) -> Self {
        match wish {
            Wish::Plain => Searcher::Plain,
            Wish::Fastest if puzzle.size() <= SMALL => Searcher::Plain,
            _ => Searcher::BitMasks,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Searcher::Plain => "backtrack",
            Searcher::BitMasks => "bit masks",
        }
    }
}

impl Finder {
    pub fn choose(puzzle: &Puzzle, wish: Wish) -> Self {
        let ordered = if puzzle.is_empty() { LEXICOGRAPHIC } else { ALWAYS_LEXICOGRAPHIC };
        if wish == Wish::Plain || puzzle.size() <= ordered {
            Finder::Search(Searcher::choose(puzzle, wish))
        } else if puzzle.is_empty() {
            Finder::ClosedForm
        } else {
            Finder::Completion(Seed::default())
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Finder::Search(searcher) => searcher.name(),
            Finder::ClosedForm => "closed form",
            Finder::Completion(_) => "completion",
        }
    }
}

impl Counter {
    /// The given queens must be at peace.
    pub fn choose(puzzle: &Puzzle, wish: Wish) -> Self {
        let searcher = Searcher::choose(puzzle, wish);
        let splits = searcher != Searcher::Plain
            && puzzle.size() <= limits::COUNT
            && (puzzle.is_empty() || splitting_pays(puzzle));
        if splits { Counter::ColourSplit } else { Counter::Search(searcher) }
    }

    pub fn name(self) -> &'static str {
        match self {
            Counter::Search(searcher) => searcher.name(),
            Counter::ColourSplit => "colour split",
        }
    }
}

/// The colour split visits every set of open rows and columns, however few squares are free. A
/// search visits only what the free squares allow.
fn splitting_pays(puzzle: &Puzzle) -> bool {
    /// A node of the search costs about as much as this many entries of a join.
    const ENTRIES_PER_NODE: f64 = 2.0;
    let nodes = Rows::new(puzzle).estimate_nodes(&mut Random::new(Seed::default()));
    nodes > 1e6 && ENTRIES_PER_NODE * nodes > Job::new(puzzle, false).entries()
}
