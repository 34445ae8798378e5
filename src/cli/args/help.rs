//! The help and the manual page, both made from `args`.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use crate::cli::args::{Cli, EXAMPLES, USAGE};
use crate::cli::output::print;

pub fn command() -> clap::Command {
    // The usage lines name the commands. Listing them again would push `-h` past one screen.
    let short = "{about}\n\n{usage-heading} {usage}\n\n{options}{after-help}";
    let long = std::env::args_os().any(|argument| argument == "--help");
    if long { Cli::command() } else { Cli::command().help_template(short) }
}

/// One page, with a section for each command.
pub fn print_manual() -> Result<()> {
    let commands = Cli::command();
    // clap_mangen would leave out the text of each option that `-h` hides.
    let page = Man::new(Cli::command().mut_args(|argument| argument.hide_short_help(false)));
    print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        writeln!(out, ".SH SYNOPSIS\n.nf\n{}\n.fi", roff(&USAGE.replace("\n       ", "\n")))?;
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
        for section in EXAMPLES.split("\n\n") {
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
