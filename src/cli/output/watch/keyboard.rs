//! The keys of `--watch`, read one by one in the terminal's raw mode.

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use crate::cli::runtime::signals::{self, Hold};

pub enum Key {
    Pause,
    Step,
    /// Raw mode turns Ctrl-C and its like into keys, so their signals are ours to send.
    Signal(c_int),
    /// No key, but it too calls for the frame to be drawn again.
    Resize,
}

/// The terminal is in raw mode for as long as this lives, and signals wait until it is out of it.
pub struct Keyboard {
    _hold: Hold,
}

impl Keyboard {
    /// `None` if standard input is redirected.
    pub fn take() -> Option<Self> {
        if !io::stdin().is_terminal() {
            return None;
        }
        let keyboard = Self { _hold: signals::hold() };
        terminal::enable_raw_mode().ok()?;
        Some(keyboard)
    }

    /// Waits up to `time` for a key.
    pub fn key(&self, time: Duration) -> io::Result<Option<Key>> {
        // With no time at all, it would not even look.
        if !event::poll(time.max(Duration::from_micros(100)))? {
            return Ok(None);
        }
        Ok(match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => meaning(key),
            Event::Resize(..) => Some(Key::Resize),
            _ => None,
        })
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        _ = terminal::disable_raw_mode();
    }
}

fn meaning(key: KeyEvent) -> Option<Key> {
    use signal_hook::consts::*;
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Char(' '), false) => Some(Key::Pause),
        (KeyCode::Enter | KeyCode::Right, _) => Some(Key::Step),
        (KeyCode::Char('q' | 'Q'), false) | (KeyCode::Char('c'), true) => Some(Key::Signal(SIGINT)),
        #[cfg(unix)]
        (KeyCode::Char('z'), true) => Some(Key::Signal(SIGTSTP)),
        // A terminal sends the same byte for Ctrl-\ as for Ctrl-4.
        #[cfg(unix)]
        (KeyCode::Char('4'), true) => Some(Key::Signal(SIGQUIT)),
        _ => None,
    }
}
