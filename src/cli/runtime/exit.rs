//! How a run ends: its exit code, and its last words on standard error.

use std::fmt;
use std::process::ExitCode;

use anyhow::Result;

use crate::cli::output::note;
use crate::cli::runtime::signals;

/// A way in which a run can end through no mistake of the user's. Any other error has exit code 2.
#[derive(Clone, Debug)]
pub enum Ending {
    /// No solution, or a bad board.
    Negative(String),
    Unfinished(String),
    /// All that there is to say has been said.
    Silent(Exit),
    ReaderLeft,
    HungUp,
    Signal(i32),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ending::Negative(why) => f.write_str(why),
            Ending::Unfinished(why) => write!(f, "not finished: {why}"),
            Ending::Silent(_) => Ok(()),
            Ending::ReaderLeft => f.write_str("the reader closed the pipe"),
            Ending::HungUp => f.write_str(
                "cannot write the output: the terminal hung up; use --checkpoint, or send the \
                 output to a file",
            ),
            Ending::Signal(signal) => write!(f, "stopped by signal {signal}"),
        }
    }
}

impl std::error::Error for Ending {}

#[derive(Clone, Copy, Debug)]
pub enum Exit {
    Answered = 0,
    Negative = 1,
    Error = 2,
    Unfinished = 3,
}

pub fn code(outcome: Result<()>) -> ExitCode {
    let exit = match outcome {
        Ok(()) => Exit::Answered,
        Err(error) => last_words(&error),
    };
    ExitCode::from(exit as u8)
}

fn last_words(error: &anyhow::Error) -> Exit {
    let (exit, message) = match error.downcast_ref() {
        Some(Ending::ReaderLeft) => return Exit::Answered,
        Some(&Ending::Silent(exit)) => return exit,
        Some(&Ending::Signal(signal)) => signals::die(signal),
        Some(ending @ Ending::Negative(_)) => (Exit::Negative, ending.to_string()),
        Some(ending @ Ending::Unfinished(_)) => (Exit::Unfinished, ending.to_string()),
        // clap writes its own `error:`.
        _ if error.is::<clap::Error>() => (Exit::Error, error.to_string().trim_end().into()),
        _ => (Exit::Error, format!("error: {error:#}")),
    };
    note(message);
    exit
}
