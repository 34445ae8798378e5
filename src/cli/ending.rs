//! The ways in which a run can end early through no mistake of the user's.

use std::fmt;

/// Any other error has exit code 2.
#[derive(Clone, Debug)]
pub enum Ending {
    /// No solution, or a bad board.
    Negative(String),
    Unfinished(String),
    ReaderLeft,
    HungUp,
    Signal(i32),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ending::Negative(why) => f.write_str(why),
            Ending::Unfinished(why) => write!(f, "not finished: {why}"),
            Ending::ReaderLeft => f.write_str("the reader closed the pipe"),
Ending::HungUp => f.write_str("cannot write the output: the terminal hung up; use --checkpoint, or send the output to a file"),
            Ending::Signal(signal) => write!(f, "stopped by signal {signal}"),
        }
    }
}

impl std::error::Error for Ending {}
