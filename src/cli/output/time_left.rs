//! How long the rest of a count will take.

use std::time::Duration;

#[derive(Default)]
pub struct TimeLeft {
    /// Two earlier moments, each twice as late as the one before, and how much was done by then.
    /// The pace is taken from the first of them on, because a run starts slowly, building lists
    /// that it then uses many times.
    marks: Option<[(Duration, f64); 2]>,
}

impl TimeLeft {
    /// `done` is from 0 to 1. `None` until there is a pace to go by.
    pub fn time_left(&mut self, now: Duration, done: f64) -> Option<Duration> {
        let marks = self.marks.get_or_insert([(now, done); 2]);
        if now >= 2 * marks[1].0 && done > marks[1].1 {
            *marks = [marks[1], (now, done)];
        }
        let (then, done_then) = marks[0];
        let seconds = (now - then).as_secs_f64() * (1.0 - done) / (done - done_then);
        Duration::try_from_secs_f64(if done < 1.0 { seconds } else { 0.0 }).ok()
    }
}
