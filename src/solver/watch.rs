//! What watches over one call: its own stop flag, its timer and its progress.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind};
use crate::stop::{Stop, Stopped};

/// Progress is passed on when it has risen by this much, or has risen at all for `PAUSE`.
const STEP: f64 = 0.01;
const PAUSE: Duration = Duration::from_millis(50);

/// A caller's closure, which one thread at a time may call.
#[derive(Clone)]
pub struct Callback<'a, T>(Arc<dyn Fn(T) + Send + Sync + 'a>);

impl<'a, T> Callback<'a, T> {
    pub fn new(closure: impl FnMut(T) + Send + 'a) -> Self {
        let closure = Mutex::new(closure);
        // The closure's own panic has been passed on to its owner already.
        Self(Arc::new(move |value| closure.lock().unwrap_or_else(PoisonError::into_inner)(value)))
    }

    pub fn call(&self, value: T) {
        self.0(value);
    }
}

pub struct Watch<'a> {
    pub stop: Stop,
    callers_stop: Stop,
    /// Dropping it ends the timer's thread.
    _timer: Option<Sender<()>>,
    on_progress: Option<Callback<'a, f64>>,
    /// What was last passed on, and when.
    told: Mutex<(f64, Instant)>,
}

impl<'a> Watch<'a> {
    pub fn start(
        callers_stop: &Stop,
        timeout: Option<Duration>,
        on_progress: Option<Callback<'a, f64>>,
    ) -> Result<Self, Error> {
        let stop = callers_stop.inner();
        let timer = timeout.map(|timeout| start_timer(timeout, stop.clone())).transpose()?;
        on_progress.iter().for_each(|callback| callback.call(0.0));
        let (callers_stop, told) = (callers_stop.clone(), Mutex::new((0.0, Instant::now())));
        Ok(Self { stop, callers_stop, _timer: timer, on_progress, told })
    }

    /// An engine's guess at how much is done. It may fall, or reach 1 too soon.
    pub fn guess(&self, done: f64) {
        self.tell(done.min(1.0_f64.next_down()));
    }

    /// Ends the call with the engine's outcome.
    pub fn end<T>(&self, outcome: Result<T, Stopped>) -> Result<T, Error> {
        outcome.inspect(|_| self.tell(1.0)).map_err(|Stopped| self.stopped())
    }

    pub fn stopped(&self) -> Error {
        let why = if self.callers_stop.is_raised() { "was stopped" } else { "ran out of time" };
        Error::new(ErrorKind::Stopped, format_args!("the search {why}"))
    }

    fn tell(&self, done: f64) {
        let Some(callback) = &self.on_progress else { return };
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        if done > told.0 && (done == 1.0 || done >= told.0 + STEP || told.1.elapsed() >= PAUSE) {
            *told = (done, Instant::now());
            callback.call(done);
        }
    }
}

fn start_timer(timeout: Duration, stop: Stop) -> Result<Sender<()>, Error> {
    if timeout.is_zero() {
        stop.raise();
    }
    let (running, ended) = mpsc::channel();
    let timer = move || {
        if ended.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
            stop.raise();
        }
    };
    let refused = |error| Error::new(ErrorKind::Failed, format!("cannot start a thread: {error}"));
    thread::Builder::new().spawn(timer).map(|_| running).map_err(refused)
}
