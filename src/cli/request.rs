//! Arguments, checked once and turned into a request that can be carried out.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::args::{Engine, Format, Solve, When};
use super::watch::Clock;
use super::{clashes, input};
use crate::board::{Base, Puzzle, Size, Square};
use crate::count::Shard;
use crate::format::grouped;
use crate::kernel::Kernel;
use crate::limits;
use crate::solve::{Finder, Seed, Wish};
use crate::threads::Threads;

pub struct Request {
    pub puzzle: Puzzle,
    pub mode: Mode,
    pub unique: bool,
    pub format: Format,
    pub base: Base,
    pub wish: Wish,
    /// One that was asked for by name.
    pub kernel: Option<Kernel>,
    pub threads: Threads,
    pub trace: bool,
    pub stats: bool,
    pub progress: When,
    pub clock: Clock,
}

pub enum Mode {
    First(Finder),
    Random(Seed),
    All { limit: u64 },
    Count { checkpoint: Option<PathBuf>, shard: Option<Shard> },
    Published,
}

impl Request {
    pub fn new(args: Solve) -> Result<Self> {
        let clock = Clock::start(args.timeout);
        clashes::refuse(&args)?;
        let kernel =
            args.kernel.as_deref().filter(|&name| name != "auto").map(kernel).transpose()?;
        let base = if args.one_based { Base::One } else { Base::Zero };

        let mut puzzle = match (&args.board, args.size) {
            (Some(path), _) => input::puzzle(path, base, clock)?,
            (None, Some(size)) => Puzzle::empty(size),
            (None, None) => {
                bail!("give the size of the board, as in `nqueens 8`, or a board with --board FILE")
            }
        };
        let size = puzzle.size();
        if let Some(typed) = args.size.filter(|&typed| typed != size) {
            bail!("N is {typed}, but the board in --board has {size} rows; leave N out");
        }
        let empty = puzzle.is_empty() && args.queen.is_empty() && args.block.is_empty();
        if !empty {
            clashes::refuse_unless_empty(&args)?;
        }
        let plain = args.trace || args.engine == Some(Engine::Backtrack);
        check_limits(&args, size, empty, plain)?;
        if args.random || !empty {
            check_memory(size)?;
        }
        for &typed in &args.queen {
            puzzle.add_queen(on_board("--queen", typed, &puzzle, base)?);
        }
        for &typed in &args.block {
            puzzle.block(on_board("--block", typed, &puzzle, base)?);
        }

        let wish = match (plain, kernel.is_some() || args.checkpoint.is_some()) {
            (true, _) => Wish::Plain,
            (_, true) => Wish::NotPlain,
            _ => Wish::Fastest,
        };
        let finder = Finder::choose(&puzzle, wish);
        ensure!(
            kernel.is_none() || args.all || args.count || matches!(finder, Finder::Search(_)),
            "--kernel cannot be used with --first on this board: the {} engine uses no vector instructions. Leave it out",
            finder.name()
        );
        let mode = match args {
            Solve { published: true, .. } => Mode::Published,
            Solve { count: true, checkpoint, shard, .. } => Mode::Count { checkpoint, shard },
            Solve { all: true, limit, .. } => Mode::All { limit: limit.unwrap_or(u64::MAX) },
            Solve { random: true, seed, .. } => {
                Mode::Random(Seed(seed.unwrap_or_else(|| RandomState::new().hash_one(()))))
            }
            _ => Mode::First(finder),
        };
        Ok(Self {
            puzzle,
            mode,
            unique: args.unique,
            format: args.format.unwrap_or(Format::Board),
            base,
            wish,
            kernel,
            threads: args.threads.map_or_else(|| Threads::fitting(1), Threads::new),
            trace: args.trace,
            stats: args.stats,
            progress: args.progress,
            clock,
        })
    }
}

fn kernel(name: &str) -> Result<Kernel> {
    Kernel::available().find(|kernel| kernel.name() == name).with_context(|| {
        let names: Vec<_> = Kernel::available().map(Kernel::name).collect();
        format!("this CPU cannot run --kernel {name}; use auto, {}", names.join(", "))
    })
}

fn on_board(option: &str, typed: Square, puzzle: &Puzzle, base: Base) -> Result<Square> {
    let (first, last) = (base.first(), puzzle.size() - 1 + base.first());
    let square = Square::new(typed.row.wrapping_sub(first), typed.column.wrapping_sub(first));
    let hint = if base == Base::Zero { " (or from 1 with --one-based)" } else { "" };
    let Square { row, column } = typed;
    puzzle.contains(square).then_some(square).ok_or_else(|| {
        anyhow!("{option} {row},{column} is off the board; rows and columns count from {first} to {last}{hint}")
    })
}

/// An allocation that fails would abort the process, so ask for it all beforehand.
fn check_memory(size: Size) -> Result<()> {
    /// The givens, the open rows, the open columns and the solution, and bits for the diagonals.
    const BYTES_PER_ROW: usize = 18;
    let bytes = size.saturating_mul(BYTES_PER_ROW);
    let mut probe = Vec::<u8>::new();
    let fits = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(&probe);
    ensure!(
        fits,
        "this board needs about {} MiB of memory; allow more, or use a smaller one",
        grouped(bytes >> 20)
    );
    Ok(())
}

fn check_limits(args: &Solve, size: Size, empty: bool, plain: bool) -> Result<()> {
    let computes_count = args.count && !args.published;
    let draws = |format: Format| !args.count && args.format.unwrap_or(Format::Board) == format;
    let plain_option = if args.trace { "--trace" } else { "--engine backtrack" };
    let one_instead = "leave it out to get one solution";
    let limits = [
        (
            computes_count && empty,
            "--count on an empty board",
            limits::COUNT,
            "a larger count would take centuries; leave it out to get one solution",
        ),
        (computes_count, "--count", limits::LIST, one_instead),
        (args.all, "--all", limits::LIST, one_instead),
        (plain, plain_option, limits::LIST, "leave it out for a faster engine"),
        (args.random, "--random", limits::VECTOR, one_instead),
        (
            !empty,
            "a board with --queen or --block",
            limits::VECTOR,
            "leave them out to get one solution",
        ),
        (draws(Format::Svg), "--format svg", limits::SVG, "use --format vec"),
        (draws(Format::Board), "--format board, the default,", limits::GRID, "use --format vec"),
    ];
    for (applies, what, limit, way_out) in limits {
        ensure!(
            !applies || size <= limit,
            "{what} takes N up to {}, not {}; {way_out}",
            grouped(limit),
            grouped(size)
        );
    }
    Ok(())
}
