//! Arguments, checked once and turned into a request that can be carried out.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::board::{Base, Puzzle, Size, Square};
use crate::cli::args::conflicts;
use crate::cli::args::{Engine, Format, Solve, When};
use crate::cli::output::{svg, watch};
use crate::cli::runtime::input;
use crate::cli::runtime::monitor::Clock;
use crate::count::{Shard, Version};
use crate::format::grouped;
use crate::kernel::Kernel;
use crate::limits::Limit;
use crate::solve::Seed;
use crate::solver::Question;
use crate::{Board, Error, ErrorKind, Solver, limits};

pub struct Request {
    pub board: Board,
    /// For that board, with every option set that needs no running search.
    pub solver: Solver<'static>,
    pub mode: Mode,
    pub unique: bool,
    pub format: Format,
    pub base: Base,
    pub trace: bool,
    /// The pause at each step.
    pub watch: Option<Duration>,
    pub stats: bool,
    pub progress: When,
    pub clock: Clock,
}

pub enum Mode {
    First,
    Lexicographic,
    Random(Seed),
    All { limit: u64 },
    Count { limit: Option<u64> },
    SavedCount(Saving),
    Published,
}

pub struct Saving {
    pub path: PathBuf,
    pub shard: Option<Shard>,
    /// One that was asked for by number.
    pub version: Option<Version>,
}

impl Mode {
    fn new(args: &Solve) -> Self {
        match args {
            Solve { published: true, .. } => Mode::Published,
            Solve { checkpoint: Some(path), shard, checkpoint_version, .. } => {
                Mode::SavedCount(Saving {
                    path: path.clone(),
                    shard: *shard,
                    version: *checkpoint_version,
                })
            }
            Solve { count: true, limit, .. } => Mode::Count { limit: *limit },
            Solve { all: true, limit, .. } => Mode::All { limit: limit.unwrap_or(u64::MAX) },
            Solve { random: true, seed, .. } => {
                Mode::Random(Seed(seed.unwrap_or_else(|| RandomState::new().hash_one(()))))
            }
            Solve { lex: true, .. } => Mode::Lexicographic,
            _ => Mode::First,
        }
    }

    fn question(&self) -> Option<Question> {
        match self {
            Mode::First => Some(Question::First),
            Mode::Lexicographic => Some(Question::Lexicographic),
            Mode::Random(seed) => Some(Question::Random(*seed)),
            Mode::All { .. } => Some(Question::List),
            Mode::Count { limit } => {
                Some(limit.map_or(Question::Count, |limit| Question::CountUpTo(limit.into())))
            }
            Mode::SavedCount(_) => Some(Question::SavedCount),
            Mode::Published => None,
        }
    }
}

impl Request {
    /// `size` is N, or one of a range.
    pub fn new(args: &Solve, size: Option<Size>, clock: Clock) -> Result<Self> {
        conflicts::refuse(args)?;
        let kernel = args.forced_kernel().map(kernel).transpose()?;
        let base = Base::from_one(args.one_based);
        let (mode, format) = (Mode::new(args), args.format.unwrap_or(Format::Board));
        let board = board(args, size, base, clock)?;

        let mut solver = Solver::new(&board).threads(args.threads.map_or(0, NonZero::get));
        if args.unique {
            solver = solver.unique();
        }
        let way_out = "--trace shows a larger search";
        ensure!(
            args.watch.is_none() || board.size() <= watch::LARGEST,
            too_large("--watch", watch::LARGEST, board.size(), way_out)
        );
        if args.trace || args.watch.is_some() || args.engine == Some(Engine::Backtrack) {
            solver = solver.plain();
        }
        if let Some(kernel) = kernel {
            solver = solver.kernel(kernel);
            ensure!(
                matches!(mode, Mode::First | Mode::Lexicographic) || board.size() <= limits::LIST,
                "--kernel takes N up to {}: a wider board has no choice of kernel. Leave it out",
                limits::LIST
            );
            ensure!(
                !matches!(mode, Mode::First) || solver.finder().has_kernels(),
                "--kernel cannot be used with --first on this board: the {} engine has no choice of kernel. Leave it out",
                solver.finder().name()
            );
        }
        if let Some(question) = mode.question() {
            solver.check(question).map_err(|error| name_the_option(error, args))?;
        }
        if !args.count {
            check_drawable(format, board.size())?;
        }
        let Solve { unique, trace, watch, stats, progress, .. } = *args;
        Ok(Self { board, solver, mode, unique, format, base, trace, watch, stats, progress, clock })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.board.0
    }
}

fn board(args: &Solve, typed: Option<Size>, base: Base, clock: Clock) -> Result<Board> {
    let puzzle = match (&args.board, typed) {
        (Some(path), _) => input::puzzle(path, base, typed, clock)?,
        (None, Some(size)) => Puzzle::empty(size),
        (None, None) => {
            bail!("give the size of the board, as in `nqueens 8`, or a board with --board FILE")
        }
    };
    let size = puzzle.size();
    if let Some(typed) = typed.filter(|&typed| typed != size) {
        bail!("N is {typed}, but the board in --board has {size} rows; leave N out");
    }
    if !(puzzle.is_empty() && args.queen.is_empty() && args.block.is_empty()) {
        conflicts::refuse_unless_empty(args)?;
    }
    let mut board = Board::of(puzzle);
    let additions = [
        ("--queen", &args.queen, Board::with_queen as fn(_, _, _) -> _),
        ("--block", &args.block, Board::with_blocked),
    ];
    for (option, squares, add) in additions {
        for &Square { row, column } in squares {
            let (first, last) = (base.first(), size - 1 + base.first());
            board = add(board, row.wrapping_sub(first), column.wrapping_sub(first)).map_err(|error| {
                if error.kind() != ErrorKind::OffBoard {
                    return name_the_option(error, args);
                }
                let hint = if base == Base::Zero { " (or from 1 with --one-based)" } else { "" };
                anyhow!("{option} {row},{column} is off the board; rows and columns count from {first} to {last}{hint}")
            })?;
        }
    }
    Ok(board)
}

fn kernel(name: &str) -> Result<Kernel> {
    Kernel::available().find(|kernel| kernel.name() == name).with_context(|| {
        let names: Vec<_> = Kernel::available().map(Kernel::name).collect();
        format!("this CPU cannot run --kernel {name}; use auto, {}", names.join(", "))
    })
}

/// Words one of the solver's limits as the user met it.
fn name_the_option(error: Error, args: &Solve) -> anyhow::Error {
    let Some((limit, size)) = error.limit() else { return error.into() };
    let one_instead = "leave it out to get one solution";
    let (what, way_out) = match limit {
        Limit::Huge | Limit::Vector => {
            ("a board with --queen or --block", "leave them out to get one solution")
        }
        Limit::Random => ("--random", one_instead),
        Limit::List => ("--all", one_instead),
        Limit::Lexicographic => ("--lex", "leave it out to get another solution"),
        Limit::Count => ("--count", "add --limit K to count up to K"),
        Limit::CountUpTo => ("--count --limit", one_instead),
        Limit::CountOfEmptyBoard => ("--count on an empty board", "add --limit K to count up to K"),
        Limit::Checkpoint => ("--checkpoint", "leave it out to count in one go"),
        Limit::PlainSearch if args.trace => ("--trace", "leave it out for a faster engine"),
        Limit::PlainSearch => ("--engine backtrack", "leave it out for a faster engine"),
    };
    if limit.is_on_open_rows() && (args.board.is_some() || !args.queen.is_empty()) {
        return anyhow!(
            "{what} takes up to {} open rows, not {}; {way_out}",
            grouped(limit.largest()),
            grouped(size)
        );
    }
    too_large(what, limit.largest(), size, way_out)
}

pub fn check_drawable(format: Format, size: Size) -> Result<()> {
    let (format, largest) = match format {
        Format::Svg => ("--format svg", svg::LARGEST),
        Format::Board => ("--format board, the default,", limits::GRID),
        Format::Vec | Format::Json => return Ok(()),
    };
    ensure!(size <= largest, too_large(format, largest, size, "use --format vec"));
    Ok(())
}

fn too_large(what: &str, largest: Size, size: Size, way_out: &str) -> anyhow::Error {
    anyhow!("{what} takes N up to {}, not {}; {way_out}", grouped(largest), grouped(size))
}
