//! How far a count has come, and how long the rest will take.

use std::time::{Duration, Instant};

use super::progress::Status;
use crate::count::{Effort, Finished, Job, Tally};

pub struct Pace {
    pub tally: Tally,
    /// For each series.
    mean_efforts: Vec<Effort>,
    started: Instant,
    /// What this run has finished.
    spent: Effort,
    /// Two earlier moments, each twice as late as the one before. The pace is taken from the first
    /// of them on, because a run starts slowly, building lists that it then uses many times.
    marks: [(Duration, Effort); 2],
}

impl Pace {
    pub fn new(job: &Job, tally: Tally) -> Self {
        let mean_efforts = job.mean_efforts();
        Self { tally, mean_efforts, started: Instant::now(), spent: 0.0, marks: Default::default() }
    }

    pub fn record(&mut self, Finished { unit, value, effort }: Finished) {
        self.tally.record(unit, value);
        self.spent += effort;
    }

    pub fn tick(&mut self) {
        let (now, last) = (self.started.elapsed(), self.marks[1]);
        if now >= 2 * last.0 && self.spent > last.1 {
            self.marks = [last, (now, self.spent)];
        }
    }

    pub fn status(&self) -> Status {
        let (mut all, mut left) = (0.0, 0.0);
        for (ledger, mean) in self.tally.ledgers.iter().zip(&self.mean_efforts) {
            all += mean * ledger.units.len() as f64;
            left += mean * ledger.units_left() as f64;
        }
        if left == 0.0 {
            return Status::Counting { done: 1.0, left: Some(Duration::ZERO) };
        }
        let (then, spent_then) = self.marks[0];
        let seconds =
            (self.started.elapsed() - then).as_secs_f64() * left / (self.spent - spent_then);
        Status::Counting { done: 1.0 - left / all, left: Duration::try_from_secs_f64(seconds).ok() }
    }
}
