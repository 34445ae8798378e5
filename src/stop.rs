//! The flag that ends a search early. Engines poll it; they never learn why it was raised.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that ends a search from any thread. Its clones are the same flag.
///
/// ```
/// let stop = nqueens::Stop::new();
/// let remote = stop.clone();
/// std::thread::spawn(move || remote.raise()).join().unwrap();
/// assert!(stop.is_raised());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    /// A flag that raises this one, but that this one never raises.
    outer: Option<Arc<AtomicBool>>,
}

/// The search ended early, so it proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl Stop {
    /// A flag that is not raised.
    ///
    /// ```
    /// assert!(!nqueens::Stop::new().is_raised());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search that was given this flag, now or later. It cannot be lowered again.
    ///
    /// ```
    /// use nqueens::{Board, ErrorKind, Solver, Stop};
    ///
    /// let stop = Stop::new();
    /// let solver = Solver::new(&Board::new(26)?).stop(stop.clone());
    /// let count = std::thread::spawn(move || solver.count());
    /// stop.raise();
    /// assert_eq!(count.join().unwrap().unwrap_err().kind(), ErrorKind::Stopped);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn raise(&self) {
        self.own.store(true, Ordering::Relaxed);
    }

    /// Whether anyone has raised it. A timeout never does, so this tells the two apart.
    ///
    /// ```
    /// let stop = nqueens::Stop::new();
    /// stop.raise();
    /// assert!(stop.is_raised());
    /// ```
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.own.load(Ordering::Relaxed)
            || self.outer.as_ref().is_some_and(|outer| outer.load(Ordering::Relaxed))
    }

    /// A flag for one search, which may raise it to end its own threads.
    pub(crate) fn inner(&self) -> Self {
        debug_assert!(self.outer.is_none(), "flags nest one deep");
        Self { own: Arc::default(), outer: Some(Arc::clone(&self.own)) }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.is_raised() { Err(Stopped) } else { Ok(()) }
    }

    /// The items, cut short once the flag is raised. `check` it before trusting what they gave.
    #[inline]
    pub(crate) fn cut_short<I: Iterator>(&self, items: I) -> impl Iterator<Item = I::Item> {
        items.take_while(|_| !self.is_raised())
    }
}
