//! What to say about a command line that clap refuses: where we can tell, the command that was meant.

use anyhow::{Error, anyhow};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, ValueEnum};

use crate::cli::args::{Cli, Format};
use crate::cli::runtime::input;

/// Mends those of clap's messages that would send people looking the wrong way.
pub fn explain(mut mistake: clap::Error) -> Error {
    let typed: Vec<String> =
        std::env::args_os().skip(1).map(|word| input::shown(word.as_ref())).collect();
    if let [command, board @ ..] = &typed[..]
        && command == "show"
        && let Some(advice) = input::advise_piping(board, "show")
    {
        return advice;
    }
    if let Some((wrong, meant)) = command_that_was_meant(&typed) {
        return anyhow!("unexpected argument '{wrong}'; use `nqueens {meant}`");
    }
    // clap calls any word after N a subcommand.
    if let Some(word) = mistake.get(ContextKind::InvalidSubcommand) {
        return anyhow!(
            "unexpected argument '{word}'; write a mode with dashes, such as --count; a square \
             with a comma, such as 0,3; a pause as in --watch=500; and a command first, as in \
             `nqueens check FILE`"
        );
    }
    // It also suggests an option that the help hides.
    let hidden = ContextValue::String("--checkpoint-version".into());
    if mistake.get(ContextKind::SuggestedArg) == Some(&hidden) {
        mistake.remove(ContextKind::SuggestedArg);
    }
    // Its tip to pass an unknown option as a value, after `--`, leads to another error.
    mistake.remove(ContextKind::Suggested);
    mistake.into()
}

/// The first wrong word, and the whole command with each such word respelled, if that is a good one.
fn command_that_was_meant(typed: &[String]) -> Option<(&str, String)> {
    let root = Cli::command();
    let subcommand = nearest_subcommand(typed.first()?, &root);
    let command = subcommand.unwrap_or(&root);
    let mut meant = Vec::new();
    let mut wrong = None;
    let mut is_value = false;
    for (at, word) in typed.iter().enumerate() {
        let respelled = match subcommand {
            _ if is_value => None,
            Some(subcommand) if at == 0 => Some(vec![subcommand.get_name().into()]),
            _ => respell(word, command),
        };
        let words = respelled.unwrap_or_else(|| vec![word.clone()]);
        if words != [word.as_str()] {
            wrong.get_or_insert(word.as_str());
        }
        is_value = !is_value && words.last().is_some_and(|last| takes_a_value(last, command));
        meant.extend(words);
    }
    let is_whole = match Cli::try_parse_from(["nqueens".into()].iter().chain(&meant)) {
        Ok(cli) => cli.command.is_some() || cli.solve.size.is_some() || cli.solve.board.is_some(),
        Err(_) => false,
    };
    let quoted =
        |word: &String| if word.contains(' ') { format!("'{word}'") } else { word.clone() };
    is_whole.then_some((wrong?, Vec::from_iter(meant.iter().map(quoted)).join(" ")))
}

/// The command with that name, or with one that is a slip of the finger away.
fn nearest_subcommand<'a>(word: &str, root: &'a clap::Command) -> Option<&'a clap::Command> {
    root.get_subcommands().find(|command| strsim::osa_distance(word, command.get_name()) <= 1)
}

/// What stands for a word that other programs would take, or `None` to leave it as it is.
fn respell(word: &str, command: &clap::Command) -> Option<Vec<String>> {
    let is_root = command.has_subcommands();
    let has_option =
        |name: &str| command.get_arguments().any(|option| option.get_long() == Some(name));
    // After a subcommand, a bare word is a file.
    if !is_root && !word.starts_with('-') {
        return None;
    }
    let bare = word.trim_start_matches('-').to_ascii_lowercase();
    let digits = bare.find(|symbol: char| symbol.is_ascii_digit()).unwrap_or(bare.len());
    let (name, number) = (bare[..digits].trim_end_matches('='), &bare[digits..]);
    let words: Vec<&str> = match name {
        "solve" | "run" | "find" if is_root => vec![],
        "n" | "size" if is_root => vec![number],
        "n" => vec!["--size", number],
        _ if Format::from_str(&bare, false).is_ok() && !has_option(&bare) => {
            vec!["--format", &bare]
        }
        _ if has_option(&bare) => return Some(vec![format!("--{bare}")]),
        _ => return None,
    };
    Some(words.into_iter().filter(|word| !word.is_empty()).map(String::from).collect())
}

/// Whether the word after this one is its value.
fn takes_a_value(word: &str, command: &clap::Command) -> bool {
    command.get_arguments().any(|option| {
        let is_long = option.get_long().is_some_and(|long| word == format!("--{long}"));
        let is_short = option.get_short().is_some_and(|short| word == format!("-{short}"));
        (is_long || is_short)
            && option.get_action().takes_values()
            && !option.is_require_equals_set()
    })
}
