//! How a run ends: its exit code, and its last words on standard error.

use std::process::ExitCode;

use anyhow::Result;

use super::ending::Ending;
use super::output::note;
use super::signals;

enum Exit {
    Answered = 0,
    Negative = 1,
    Error = 2,
    Unfinished = 3,
}

pub fn code(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::from(Exit::Answered as u8) };
    let (exit, message) = match error.downcast_ref() {
        Some(Ending::ReaderLeft) => (Exit::Answered, None),
        Some(ending @ Ending::Negative(_)) => (Exit::Negative, Some(ending.to_string())),
        Some(ending @ Ending::Unfinished(_)) => (Exit::Unfinished, Some(ending.to_string())),
        Some(&Ending::Signal(signal)) => signals::die(signal),
        Some(Ending::HungUp) | None => match error.downcast_ref::<clap::Error>() {
            Some(mistake) => (Exit::Error, Some(mistake.to_string().trim_end().into())),
            None => (Exit::Error, Some(format!("error: {error:#}"))),
        },
    };
    message.into_iter().for_each(note);
    ExitCode::from(exit as u8)
}
