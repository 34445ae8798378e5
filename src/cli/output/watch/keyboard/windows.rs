//! Keys from a Windows console.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;
use signal_hook::consts::SIGINT;

use super::Key;

pub struct RawMode(());

impl RawMode {
    pub fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode().map(Self)
    }

    pub fn key(&mut self, time: Duration) -> io::Result<Option<Key>> {
        // With no time at all, it would not even look.
        if !event::poll(time.max(Duration::from_micros(100)))? {
            return Ok(None);
        }
        let Event::Key(key) = event::read()? else { return Ok(None) };
        Ok(match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            _ if key.kind == KeyEventKind::Release => None,
            (KeyCode::Char(' '), false) => Some(Key::Pause),
            (KeyCode::Enter | KeyCode::Right, _) => Some(Key::Step),
            (KeyCode::Char('q' | 'Q'), false) | (KeyCode::Char('c'), true) => {
                Some(Key::Signal(SIGINT))
            }
            _ => None,
        })
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        _ = terminal::disable_raw_mode();
    }
}
