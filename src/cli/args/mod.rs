//! The command line, as clap sees it. The help, the man page and the completions all come from here.

pub mod advice;
pub mod completions;
mod conflicts;
pub mod help;
pub mod reading;
pub mod request;

use std::num::{IntErrorKind, NonZero};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use nqueens::checkpoint::{Shard, Version};
use nqueens::{Size, Square, limits};
use reading::{Check, Show};

use crate::cli::output::grouped;
use crate::cli::output::text::Text;

pub const USAGE: &str = "nqueens N [MODE] [OPTIONS]
       nqueens --board FILE [MODE] [OPTIONS]
       nqueens check | show | merge | completions | man [ARGUMENTS]";

pub const EXAMPLES: &str = "\
Examples:
  nqueens 8                            The first solution, as a board
  nqueens 10 --all --format vec        All 724, one on each line
  nqueens 18 --count                   How many there are
  nqueens 4..12 --count                The same for each N
  nqueens 8 --all --unique -f svg      A picture of the 12 that differ
  nqueens 8 --queen 0,3 --block 4,2    Finish a board
  nqueens 62 --lex -f vec              The one that backtracking would reach
  nqueens 1000 --random -f vec         A random solution
  nqueens 6 --watch                    Watch backtracking at work
  nqueens check answer.txt             Is this a solution?
  nqueens check --size 8 --all *.txt   Which of these have all 92, each once?
  nqueens check --size 12 -c out.txt   Does this say 14200?
  nqueens 24 -c --checkpoint 24.json   A long count that can be resumed

Exit codes:
  0  An answer was printed
  1  There is no solution, or check found a wrong count or a bad, repeated or missing board
  2  Bad arguments or input, a limit passed, too little memory, or a failed write
  3  Not finished: --timeout ran out, a huge board cannot be decided, or merge lacks some shards";

/// Place N queens on an N by N board so that no two attack each other
#[derive(Parser)]
#[command(
    name = "nqueens",
    version,
    override_usage = USAGE,
    after_help = "See --help for more options and examples, and COMMAND --help for a command.",
    after_long_help = EXAMPLES,
    arg_required_else_help = true,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    max_term_width = 100
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: Solve,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say whether boards are solutions, and if not, why not
    ///
    /// Reads any number of grids, vectors or lists of squares, as most programs print them. Prints
    /// a line for each bad board, and then a total. If the first board holds N and no 0, all are
    /// read as counting from 1.
    Check(Check),
    /// Draw or convert boards, without solving or judging them
    ///
    /// Prints the boards that check would read, or the puzzle that --board would. An open row is _
    /// in vec and null in json. svg joins the queens that attack each other.
    Show(Show),
    /// Add up the checkpoints of a count that was split with --shard
    Merge {
        /// Checkpoint files, or folders of them
        #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
        /// As for --count: json, or else the bare number
        #[arg(
            short,
            long,
            default_value = "board",
            hide_possible_values = true,
            hide_default_value = true
        )]
        format: Format,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct Solve {
    /// The size of the board, from 1 to 1,000,000,000; or with --count or --lex a range, such as 4..12
    #[arg(value_name = "N", value_parser = sizes, allow_negative_numbers = true, hide_short_help = true)]
    pub size: Option<Sizes>,

    /// Print one solution, the same each time (the default)
    ///
    /// It is the lexicographically first for an empty board up to N = 32, for any board up to
    /// N = 12, and under --lex or --engine backtrack.
    #[arg(long)]
    pub first: bool,
    /// Print the lexicographically first solution
    ///
    /// It is the one that plain backtracking would reach, and that --all starts with. It takes up
    /// to 128 open rows. An empty board takes seconds up to about N = 85, and can take far longer above.
    #[arg(long)]
    pub lex: bool,
    /// Print every solution, in lexicographic order
    ///
    /// It takes up to 128 open rows.
    #[arg(short, long)]
    pub all: bool,
    /// Print the number of solutions
    #[arg(short, long)]
    pub count: bool,
    /// Print a random solution (not uniform; see --seed)
    #[arg(long)]
    pub random: bool,

    /// board (the default), vec, json or svg
    #[arg(short, long, hide_possible_values = true, long_help = FORMATS)]
    pub format: Option<Format>,
    /// Count rows and columns from 1, not from 0
    #[arg(long)]
    pub one_based: bool,
    /// With --all or --count: stop after K solutions
    ///
    /// --count --limit 2 tells whether a puzzle has exactly one, on a board of up to 10,000 open
    /// rows.
    #[arg(long, value_name = "K", value_parser = positive::<u64>, allow_negative_numbers = true)]
    pub limit: Option<u64>,
    /// With --all or --count: skip rotations and reflections
    ///
    /// Keeps the least solution of each class. For empty boards only.
    #[arg(short, long)]
    pub unique: bool,
    /// Start with a queen on row R, column C (repeatable)
    #[arg(long, value_name = "R,C", value_parser = square, allow_hyphen_values = true)]
    pub queen: Vec<Square>,
    /// Keep queens off that square (repeatable)
    #[arg(long, value_name = "R,C", value_parser = square, allow_hyphen_values = true)]
    pub block: Vec<Square>,
    /// Finish the board in FILE; - is standard input
    ///
    /// A grid of Q, . and x (blocked); a vector with _ for each open row; a list of squares;
    /// JSON; or a CSPLib .param file.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub board: Option<PathBuf>,
    /// Use at most T threads (default: every core)
    ///
    /// On Linux the default is fewer if the memory would not hold that many.
    #[arg(short = 'j', long, value_name = "T", value_parser = positive::<NonZero<usize>>, allow_negative_numbers = true)]
    pub threads: Option<NonZero<usize>>,

    /// With --random: get the same solution on any machine, within one version
    ///
    /// --stats shows the seed that was used.
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true, hide_short_help = true)]
    pub seed: Option<u64>,
    /// Give up after this long, with exit code 3
    ///
    /// A solution that is being written is finished first, however slow its reader is.
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, hide_short_help = true)]
    pub timeout: Option<Duration>,
    /// backtrack forces the plain search, on one thread
    #[arg(long, hide_short_help = true)]
    pub engine: Option<EnginePreference>,
    /// Force an instruction set for counting, listing and --lex
    #[arg(long, value_parser = ["auto", "avx512", "avx2", "neon", "portable"], hide_short_help = true)]
    pub kernel: Option<String>,
    /// Show each step of the plain search on standard error: place R C, undo R C
    #[arg(long, hide_short_help = true)]
    pub trace: bool,
    /// Animate the plain search on standard error, pausing MS milliseconds (200) at each step
    ///
    /// For N up to 16. Space pauses and resumes, Enter or the right arrow takes one step, and q
    /// quits. Where standard error is no terminal, the frames are printed one after another, with
    /// no pause and no rejected squares.
    #[arg(long, value_name = "MS", value_parser = pause, num_args = 0..=1, require_equals = true, default_missing_value = "200", hide_short_help = true)]
    pub watch: Option<Duration>,
    /// Show the version, engine, kernel, threads, effort and time on standard error
    #[arg(long, hide_short_help = true)]
    pub stats: bool,
    /// auto shows a bar on a terminal after a second; always writes lines where a bar cannot be
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    pub progress: When,
    /// With --count: save progress in FILE, and resume from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, hide_short_help = true)]
    pub checkpoint: Option<PathBuf>,
    /// With --checkpoint: do part I of M, and leave the total to `nqueens merge`
    #[arg(long, value_name = "I/M", value_parser = shard, hide_short_help = true)]
    pub shard: Option<Shard>,
    /// With --checkpoint: start it in format version V, which is 1 or 2
    #[arg(long, value_name = "V", value_parser = version, allow_negative_numbers = true, hide = true)]
    pub checkpoint_version: Option<Version>,
    /// With --count: print the value from the literature instead of computing it
    #[arg(long, hide_short_help = true)]
    pub published: bool,
}

impl Solve {
    /// The kernel that `--kernel` forces, by its name.
    pub fn forced_kernel(&self) -> Option<&str> {
        self.kernel.as_deref().filter(|&name| name != "auto")
    }
}

const FORMATS: &str = "How to print solutions

board, the default, is rows of . and Q, for N up to 10,000. vec is the column of each row's queen, \
with one solution on a line. json is one document. svg is a picture, or with --all a sheet of up to \
1,000 boards.";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Board,
    Vec,
    Json,
    Svg,
}

impl Format {
    /// `None` for a picture.
    pub fn text(self) -> Option<Text> {
        match self {
            Format::Board => Some(Text::Board),
            Format::Vec => Some(Text::Vec),
            Format::Json => Some(Text::Json),
            Format::Svg => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EnginePreference {
    Auto,
    Backtrack,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum When {
    Auto,
    Always,
    Never,
}

/// What was given for N.
#[derive(Clone, Copy)]
pub enum Sizes {
    One(Size),
    /// Both ends are included.
    Range(Size, Size),
}

fn sizes(text: &str) -> Result<Sizes, String> {
    let ends = text.split_once("..").filter(|_| !text.contains('/'));
    let Some((first, last)) = ends else { return size(text).map(Sizes::One) };
    match (size(first), size(last.trim_start_matches('='))) {
        (Ok(first), Ok(last)) if first <= last => Ok(Sizes::Range(first, last)),
        _ => Err("a range runs from a size to one that is no smaller, as in 4..12".into()),
    }
}

fn size(text: &str) -> Result<Size, String> {
    let range = format!("N must be a whole number from 1 to {}", grouped(limits::SIZE));
    match text.parse::<Size>() {
        Ok(size @ 1..=limits::SIZE) => Ok(size),
        _ if ["help", "first", "all", "count", "random", "version"].contains(&text) => {
            Err(format!("use --{text}"))
        }
        _ if Command::has_subcommand(text) => {
            Err(format!("a command comes before its options, as in `nqueens {text} --help`"))
        }
        Err(error)
            if *error.kind() == IntErrorKind::InvalidDigit
                && text.contains(['.', '/'])
                && text.parse::<f64>().is_err() =>
        {
            Err(format!("{range}; to read a file, use `--board FILE` or `nqueens check FILE`"))
        }
        _ => Err(format!("{range}, in digits alone, as in `nqueens 8`")),
    }
}

fn positive<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    let number = text.parse::<NonZero<u64>>().ok().and_then(|_| text.parse().ok());
    number.ok_or("use a whole number from 1 to 2^64 - 1")
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().or(Err("use a whole number from 0 to 2^64 - 1"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("use a number of seconds above 0, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn pause(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .map(Duration::from_millis)
        .or(Err("use a whole number of milliseconds, as in --watch=500"))
}

fn version(text: &str) -> Result<Version, &'static str> {
    text.parse().ok().and_then(Version::numbered).ok_or("the versions are 1 and 2")
}

fn shard(text: &str) -> Result<Shard, String> {
    let most = grouped(limits::SHARDS);
    Shard::parse(text)
        .ok_or(format!("write I/M, such as 3/16, with I from 1 to M and M up to {most}"))
}

/// The square as typed, before `--one-based` is taken into account.
fn square(text: &str) -> Result<Square, &'static str> {
    let numbers = text
        .split_once(',')
        .and_then(|(row, column)| row.trim().parse().ok().zip(column.trim().parse().ok()));
    numbers
        .map(|(row, column)| Square::new(row, column))
        .ok_or("write a row and a column, such as 0,3")
}
