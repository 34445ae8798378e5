//! Counting by the colour split. `docs/algorithms.md` explains the method.
//!
//! From the top down: a [`Job`] is series of units; `schedule` deals them to threads; `layer` says
//! what a unit is; `unit` computes one, by a `join` of `patterns` with `queries` into a `matrix`.

mod join;
pub mod published;
mod run;
#[cfg(test)]
mod tests;
mod units;

use std::sync::Mutex;

use crate::kernel::Kernel;
pub use run::tally::{Ledger, Tally};
pub use units::job::{Effort, Job, Shard, Unit};
pub use units::order::Number;

use crate::board::Count;
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;
use run::schedule;
use run::worker::Worker;

pub struct Finished {
    pub unit: Unit,
    pub value: Count,
    pub effort: Effort,
}

/// Told of each finished unit, from any thread.
pub type Report<'a> = &'a (dyn Fn(Finished) + Sync);

/// The count of a whole job.
pub fn total(job: &Job, kernel: Kernel, threads: Threads, stop: &Stop) -> Result<Count, Stopped> {
    let start = job.start(Shard::WHOLE);
    let tally = Mutex::new(start.clone());
    let record =
        |done: Finished| tally.lock().expect("no thread panics").record(done.unit, done.value);
    run(job, &start, kernel, threads, stop, &record)?;
    Ok(job.total(&tally.into_inner().expect("no thread panics").sums()))
}

/// Computes the units that `tally` lacks. A unit cut short by `stop` is not reported.
pub fn run(
    job: &Job,
    tally: &Tally,
    kernel: Kernel,
    threads: Threads,
    stop: &Stop,
    report: Report,
) -> Result<(), Stopped> {
    let strips = Mutex::new(schedule::strips(job, tally));
    let next_strip = || strips.lock().expect("no thread panics").next();
    let work = || kernel.run(Worker { job, next_strip: &next_strip, stop, report });
    threads.run(work).into_iter().collect()
}
