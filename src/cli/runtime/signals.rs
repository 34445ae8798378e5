//! Signals. One that asks the process to end does so at once, unless a count must be saved or
//! priced first.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};
use std::time::Instant;

use signal_hook::consts::*;
use signal_hook::low_level;

#[cfg(unix)]
const ENDINGS: [c_int; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
#[cfg(not(unix))]
const ENDINGS: [c_int; 2] = [SIGINT, SIGTERM];

/// `timeout` and others send one signal twice, to the process and to its group. A person who
/// presses Ctrl-C twice takes longer than this.
const ECHO_MILLISECONDS: u64 = 30;

static HOLDING: AtomicBool = AtomicBool::new(false);
/// The first signal that was held, or 0; and when it came.
static HELD: AtomicI32 = AtomicI32::new(0);
static HELD_AT: AtomicU64 = AtomicU64::new(u64::MAX);

/// Handlers are needed even with nothing to save, since process 1 has no default ones.
pub fn install() -> io::Result<()> {
    let started = Instant::now();
    for signal in ENDINGS.into_iter().filter(|&signal| !is_ignored(signal)) {
        let handler = move || {
            let now = started.elapsed().as_millis() as u64;
            let waited = now.saturating_sub(HELD_AT.fetch_min(now, SeqCst));
            // A second SIGINT means that a person will not wait. Terminals and schedulers send the
            // other signals twice as a matter of course.
            if !HOLDING.load(SeqCst) || (signal == SIGINT && waited > ECHO_MILLISECONDS) {
                die(signal);
            }
            _ = HELD.compare_exchange(0, signal, SeqCst, SeqCst);
        };
        // SAFETY: the handler only reads the clock, uses atomics and ends the process.
        unsafe { low_level::register(signal, handler) }?;
    }
    // A write past the limit on a file's size then fails like any other.
    #[cfg(unix)]
    // SAFETY: ignoring a signal runs no code.
    unsafe {
        libc::signal(SIGXFSZ, libc::SIG_IGN)
    };
    Ok(())
}

/// As under `nohup`, or in the background of a script.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}

/// Signals wait for as long as this lives. See [`held`].
pub struct Hold(());

pub fn hold() -> Hold {
    HOLDING.store(true, SeqCst);
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDING.store(false, SeqCst);
    }
}

/// A signal that came during a hold, and that the process should `die` of once its work is saved.
pub fn held() -> Option<c_int> {
    Some(HELD.load(SeqCst)).filter(|&signal| signal != 0)
}

/// SIGTSTP waits for as long as this lives. Its owner should then tidy up, drop it, and [`suspend`].
#[cfg(unix)]
pub struct Suspension {
    before: libc::sighandler_t,
}

#[cfg(unix)]
static IS_SUSPENSION_DUE: AtomicBool = AtomicBool::new(false);

#[cfg(unix)]
impl Suspension {
    pub fn defer() -> Self {
        extern "C" fn take_note(_signal: c_int) {
            IS_SUSPENSION_DUE.store(true, SeqCst);
        }
        let handler = if is_ignored(SIGTSTP) {
            libc::SIG_IGN
        } else {
            take_note as *const () as libc::sighandler_t
        };
        // SAFETY: the handler only stores to an atomic.
        Self { before: unsafe { libc::signal(SIGTSTP, handler) } }
    }

    pub fn is_due(&self) -> bool {
        IS_SUSPENSION_DUE.swap(false, SeqCst)
    }
}

#[cfg(unix)]
impl Drop for Suspension {
    fn drop(&mut self) {
        // SAFETY: this puts back the action that the process had before.
        unsafe { libc::signal(SIGTSTP, self.before) };
    }
}

/// Stops the process, as SIGTSTP would have, and returns once it goes on.
pub fn suspend() {
    #[cfg(unix)]
    let _ = low_level::raise(SIGTSTP);
}

/// Whether this job has the keyboard. `None` where standard input has no job control.
pub fn is_in_foreground() -> Option<bool> {
    #[cfg(unix)]
    if let Ok(job) = rustix::termios::tcgetpgrp(io::stdin()) {
        return Some(job == rustix::process::getpgrp());
    }
    None
}

/// Signals the whole job, so that the rest of a pipeline or a script ends or stops with this process.
pub fn send_as_the_terminal_would(signal: c_int) {
    #[cfg(unix)]
    if is_in_foreground() == Some(true) {
        // SAFETY: the call takes two numbers, of which 0 stands for this process's group.
        unsafe { libc::kill(0, signal) };
    }
    if ENDINGS.contains(&signal) {
        die(signal);
    }
}

/// Ends the process as that signal. Process 1 is immune, so it exits with the shell's code for it.
pub fn die(signal: c_int) -> ! {
    // Windows has a status for Ctrl-C. Its C library would exit with 3, which is our "not finished".
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    if cfg!(windows) {
        low_level::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    }
    if std::process::id() != 1 {
        _ = low_level::emulate_default_handler(signal);
    }
    low_level::exit(128 + signal)
}
