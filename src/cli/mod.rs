//! The program. `args` turns the command line into a request, a file of `commands` carries it out,
//! and `runtime::exit` turns the outcome into an exit code. Only this folder knows of clap, files,
//! terminals and signals.

mod args;
mod checkpoint;
mod commands;
mod output;
mod runtime;

use std::process::ExitCode;

use anyhow::Result;
use args::request::Request;
use args::{Cli, Command, Sizes, advice, completions, help};
use clap::FromArgMatches;
use commands::{check, merge, range, show, solve};
use runtime::monitor::Clock;
use runtime::{exit, signals};

/// Runs the program on the arguments of the process.
pub fn main() -> ExitCode {
    if let Err(error) = signals::install() {
        return exit::code(Err(error.into()));
    }
    match help::command().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => exit::code(run(cli)),
        // `--help` and `--version` arrive as errors too.
        Err(answer) if !answer.use_stderr() => {
            exit::code(answer.print().map_err(output::write_failed))
        }
        Err(mistake) => exit::code(Err(advice::explain(mistake))),
    }
}

fn run(cli: Cli) -> Result<()> {
    let reads_a_file = matches!(cli.command, Some(Command::Check(_) | Command::Show(_)))
        || cli.solve.board.is_some();
    if reads_a_file && let Some(advice) = advice::pipe_the_board() {
        return Err(advice);
    }
    match cli.command {
        None => {
            let (args, clock) = (&cli.solve, Clock::start(cli.solve.timeout));
            let size = match args.size {
                Some(Sizes::Range(first, last)) => return range::run(args, first..=last, clock),
                Some(Sizes::One(size)) => Some(size),
                None => None,
            };
            solve::run(&Request::new(args, size, clock)?)
        }
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::Merge { paths, format }) => merge::run(&paths, format),
        Some(Command::Completions { shell }) => completions::print_script(shell),
        Some(Command::Man) => help::print_manual(),
    }
}
