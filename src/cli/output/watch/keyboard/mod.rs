//! The keys of `--watch`, read one by one in the terminal's raw mode.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod raw;

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::time::Duration;

use raw::RawMode;

use crate::cli::runtime::signals::{self, Hold};

pub enum Key {
    Pause,
    Step,
    /// Raw mode turns Ctrl-C and its like into keys, so their signals are ours to send.
    Signal(c_int),
    /// No key, but a signal to stop that has waited for the terminal to be given back.
    #[cfg_attr(not(unix), allow(dead_code))]
    Suspend,
    /// No key either: the job was stopped, and the shell has had the terminal since.
    #[cfg_attr(not(unix), allow(dead_code))]
    Resumed,
}

/// The terminal is in raw mode for as long as this lives, and signals wait until it is out of it.
pub struct Keyboard {
    // Fields are dropped in this order.
    raw: RawMode,
    _hold: Hold,
}

impl Keyboard {
    /// `None` if standard input is redirected.
    pub fn take() -> Option<Self> {
        if !io::stdin().is_terminal() {
            return None;
        }
        let _hold = signals::hold();
        Some(Self { raw: RawMode::enter().ok()?, _hold })
    }

    /// Waits up to `time` for a key.
    pub fn key(&mut self, time: Duration) -> io::Result<Option<Key>> {
        self.raw.key(time)
    }
}
