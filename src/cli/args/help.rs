//! The help, the completions and the manual page, all made from `args`.

use std::io::Write;

use anyhow::{Result, anyhow};
use clap::builder::PossibleValue;
use clap::error::ContextKind;
use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::args::Cli;
use crate::cli::output::print;

pub fn command() -> clap::Command {
    // The usage lines name the commands. Listing them again would push `-h` past one screen.
    let short = "{about}\n\n{usage-heading} {usage}\n\n{options}{after-help}";
    let long = std::env::args_os().any(|argument| argument == "--help");
    if long { Cli::command() } else { Cli::command().help_template(short) }
}

/// clap calls any word after N a subcommand, which sends people looking the wrong way.
pub fn explain(mistake: clap::Error) -> anyhow::Error {
    match mistake.get(ContextKind::InvalidSubcommand) {
        Some(word) => anyhow!(
            "unexpected argument '{word}'; write a mode with dashes, such as --count; a square \
             with a comma, such as 0,3; a pause as in --watch=500; and a command first, as in `nqueens check FILE`"
        ),
        None => mistake.into(),
    }
}

/// Replaces clap_complete's test of that name, which takes N for a command and offers no more.
const FISH_NEEDS_COMMAND: &str = "
function __fish_nqueens_needs_command
    not __fish_seen_subcommand_from check show merge completions man
end
";

pub fn print_completions(shell: Shell) -> Result<()> {
    let mut command = if shell == Shell::Zsh { flattened() } else { Cli::command() };
    // clap_complete panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "nqueens", &mut script);
    if shell == Shell::Fish {
        script.extend(FISH_NEEDS_COMMAND.bytes());
    }
    print(|out| out.write_all(&script))
}

/// The commands as values of N, and then a file. zsh's script would look for a command after N.
fn flattened() -> clap::Command {
    let whole = Cli::command();
    let commands =
        whole.get_subcommands().map(|command| PossibleValue::new(command.get_name().to_owned()));
    let options = whole.get_arguments().filter(|argument| !argument.is_positional()).cloned();
    clap::Command::new("nqueens")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options)
        .arg(Arg::new("command").value_parser(commands.collect::<Vec<_>>()))
        .arg(Arg::new("path").value_hint(ValueHint::AnyPath))
}

/// One page, with a section for each command.
pub fn print_manual() -> Result<()> {
    let commands = Cli::command();
    // clap_mangen would leave out the text of each option that `-h` hides.
    let page = Man::new(Cli::command().mut_args(|argument| argument.hide_short_help(false)));
    print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        writeln!(
            out,
            ".SH SYNOPSIS\n.nf\n{}\n.fi",
            roff(&crate::cli::args::USAGE.replace("\n       ", "\n"))
        )?;
        page.render_options_section(out)?;
        for command in commands.get_subcommands() {
            let (name, mut options) = (command.get_name(), Vec::new());
            let about = command.get_long_about().or(command.get_about()).unwrap_or_default();
            writeln!(out, ".SH \"NQUEENS {}\"\n{}", name.to_uppercase(), roff(&about.to_string()))?;
            if command.get_arguments().next().is_some() {
                Man::new(command.clone()).render_options_section(&mut options)?;
            }
            let options = String::from_utf8_lossy(&options);
            write!(out, "{}", options.split_once(".SH OPTIONS\n").unwrap_or_default().1)?;
        }
        for section in crate::cli::args::EXAMPLES.split("\n\n") {
            let (heading, body) = section.split_once(":\n").unwrap_or_default();
            writeln!(out, ".SH \"{}\"\n.nf\n{}\n.fi", heading.to_uppercase(), roff(body))?;
        }
        Ok(())
    })
}

/// A bare hyphen may be set as a dash that no shell understands.
fn roff(text: &str) -> String {
    text.replace('-', "\\-")
}
