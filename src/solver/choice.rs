//! Which engine answers which question about which board, and which boards are too large.

use crate::board::{Count, Puzzle, Size};
use crate::count::{Job, Version};
use crate::error::Error;
use crate::limits::{self, Limit};
use crate::solve::{OpenRows, Random, Seed};

/// The plain search lists or counts a board up to this size in a few milliseconds.
const SMALL: Size = 10;
/// Any board's first solution is the lexicographically first up to this size…
const ALWAYS_LEXICOGRAPHIC: Size = 12;
/// …and an empty board's up to this one. Past it, that one must be asked for.
const LEXICOGRAPHIC: Size = 32;
/// Up to this many solutions, the exact search wins by not getting lost. Then bit masks are faster.
const FEW_SOLUTIONS: Count = 1_000;
/// Meeting a solution costs about as much as this many entries of a join.
const ENTRIES_PER_SOLUTION: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    First,
    Lexicographic,
    Random(Seed),
    List,
    Count,
    CountUpTo(Count),
    /// One that is made of numbered units.
    SavedCount,
}

/// What the options ask of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Fastest,
    Plain,
    /// A kernel was named, and the plain search has none, however small the board.
    NotPlain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Plain,
    BitMasks,
    ClosedForm,
    /// The search in order, as far as its first solution.
    Ordered,
    Completion(Seed),
    /// The completion engine's searches, for more than one solution.
    Exact,
    ColourSplit,
}

impl Question {
    pub fn check_limits(self, puzzle: &Puzzle, wish: Wish) -> Result<(), Error> {
        let own = match self {
            Question::First => None,
            Question::Lexicographic => Some(Limit::Lexicographic),
            Question::Random(_) => Some(Limit::Random),
            Question::List => Some(Limit::List),
            Question::Count | Question::SavedCount if puzzle.is_empty() => {
                Some(Limit::CountOfEmptyBoard)
            }
            Question::Count => Some(Limit::Count),
            Question::CountUpTo(_) => Some(Limit::CountUpTo),
            Question::SavedCount => Some(Limit::Checkpoint),
        };
        let plain = (wish == Wish::Plain).then_some(Limit::PlainSearch);
        let measure = |limit: Limit| {
            puzzle.size() - if limit.is_on_open_rows() { puzzle.given_rows() } else { 0 }
        };
        own.into_iter().chain(plain).try_for_each(|limit| limit.check(measure(limit)))
    }

    /// For a count, the given queens must be at peace.
    pub fn engine(self, puzzle: &Puzzle, wish: Wish) -> Engine {
        let (size, empty) = (puzzle.size(), puzzle.is_empty());
        match self {
            Question::Random(seed) => Engine::Completion(seed),
            _ if wish == Wish::Plain || (wish == Wish::Fastest && size <= SMALL) => Engine::Plain,
            Question::Lexicographic => Engine::Ordered,
            Question::First if empty && size > LEXICOGRAPHIC => Engine::ClosedForm,
            Question::First if !empty && size > ALWAYS_LEXICOGRAPHIC => {
                Engine::Completion(Seed::default())
            }
            _ if size > limits::LIST => Engine::Exact,
            Question::CountUpTo(limit)
                if wish == Wish::Fastest && (limit <= FEW_SOLUTIONS || size > LEXICOGRAPHIC) =>
            {
                Engine::Exact
            }
            Question::CountUpTo(limit)
                if size > limits::COUNT
                    || limit as f64 * ENTRIES_PER_SOLUTION < entries(puzzle) =>
            {
                Engine::BitMasks
            }
            Question::Count | Question::CountUpTo(_)
                if size <= limits::COUNT && (empty || splitting_pays(puzzle)) =>
            {
                Engine::ColourSplit
            }
            _ => Engine::BitMasks,
        }
    }
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Engine::Plain => "backtrack",
            Engine::BitMasks => "bit masks",
            Engine::ClosedForm => "closed form",
            Engine::Ordered => "branch and bound",
            Engine::Completion(_) => "completion",
            Engine::Exact => "exact search",
            Engine::ColourSplit => "colour split",
        }
    }

    pub fn has_kernels(self) -> bool {
        matches!(self, Engine::BitMasks | Engine::Ordered | Engine::ColourSplit)
    }

    /// The memory to allow for each thread, in bytes. `docs/performance.md` has the peaks.
    pub fn bytes_per_thread(self, size: Size) -> u64 {
        let mebibytes = match (self, size) {
            (Engine::ColourSplit, 29..) => 4096,
            (Engine::ColourSplit, 27..) => 2048,
            (Engine::ColourSplit, 23..) => 1024,
            (Engine::ColourSplit, 19..) => 256,
            // Far less is used, but the C library reserves this much address space for a thread.
            _ => 128,
        };
        mebibytes << 20
    }
}

/// The colour split visits every set of open rows and columns, however few squares are free. A
/// search visits only what the free squares allow.
fn splitting_pays(puzzle: &Puzzle) -> bool {
    /// A node of the search costs about as much as this many entries of a join.
    const ENTRIES_PER_NODE: f64 = 2.0;
    /// A search of fewer nodes is over in milliseconds.
    const FEW_NODES: f64 = 1e6;
    let nodes = OpenRows::new(puzzle).estimate_nodes(&mut Random::new(Seed::default()));
    nodes > FEW_NODES && ENTRIES_PER_NODE * nodes > entries(puzzle)
}

fn entries(puzzle: &Puzzle) -> f64 {
    Job::split(puzzle, false, Version::default()).entries()
}
