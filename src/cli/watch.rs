//! Watches over a search from a second thread, and stops it when the time is up, a signal comes or
//! the reader leaves.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::exit::Ending;
use super::output::reader_has_left;
use crate::stop::{Stop, Stopped};

const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Clock {
    started: Instant,
    timeout: Option<Duration>,
}

impl Clock {
    pub fn start(timeout: Option<Duration>) -> Self {
        Self { started: Instant::now(), timeout }
    }

    pub fn elapsed(self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(self) -> Option<Duration> {
        self.timeout.map(|timeout| timeout.saturating_sub(self.elapsed()))
    }

    pub fn timed_out(self) -> Ending {
        let seconds = self.timeout.unwrap_or_default().as_secs_f64();
        Ending::Unfinished(format!("--timeout {seconds} ran out; allow more time"))
    }
}

pub struct Watch {
    pub stop: Stop,
    /// False for work that prints nothing.
    pub needs_reader: bool,
    clock: Clock,
    /// The last signal caught, or 0. `None` leaves signals to end the process at once.
    signal: Option<Arc<AtomicUsize>>,
    ending: OnceLock<Ending>,
}

impl Watch {
    pub fn new(clock: Clock) -> Self {
        Self {
            stop: Stop::default(),
            needs_reader: true,
            clock,
            signal: None,
            ending: OnceLock::new(),
        }
    }

    /// For work that is saved: a signal waits for that.
    pub fn hold_signals(&mut self) -> Result<()> {
        let caught = self.signal.insert(Arc::default());
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(caught), signal as usize)?;
        }
        Ok(())
    }

    /// Fails if a signal was held.
    pub fn check_signals(&self) -> Result<(), Ending> {
        match self.signal.as_ref().map(|signal| signal.load(Ordering::Relaxed)) {
            Some(signal @ 1..) => Err(Ending::Signal(signal as i32)),
            _ => Ok(()),
        }
    }

    /// Ends the search. The first reason given stands.
    pub fn end(&self, ending: Ending) {
        _ = self.ending.set(ending);
        self.stop.raise();
    }

    /// Runs `search`, and meanwhile calls `tick` many times a second. `tick` is dropped at the end.
    pub fn over<T>(
        &self,
        search: impl FnOnce() -> Result<T, Stopped>,
        mut tick: impl FnMut() + Send,
    ) -> Result<T> {
        let (running, ended) = mpsc::channel::<()>();
        let watch = move || {
            let pause = || {
                self.clock
                    .time_left()
                    .filter(|_| self.ending.get().is_none())
                    .map_or(TICK, |left| left.min(TICK))
            };
            while ended.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
                if let Err(signal) = self.check_signals() {
                    self.end(signal);
                } else if self.clock.time_left() == Some(Duration::ZERO) {
                    self.end(self.clock.timed_out());
                } else if self.needs_reader && reader_has_left() {
                    self.end(Ending::ReaderLeft);
                }
                tick();
            }
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, watch).context("cannot start a thread")?;
            let outcome = search();
            drop(running);
            outcome.map_err(|Stopped| {
                self.ending
                    .get()
                    .cloned()
                    .map_or_else(|| anyhow!("the search was cut short"), Into::into)
            })
        })
    }
}
