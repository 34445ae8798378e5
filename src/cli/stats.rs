//! What `--stats` reports.

use std::time::Duration;

use super::output::note;
use crate::kernel::Kernel;
use crate::solve::Seed;
use crate::threads::Threads;

pub struct Stats {
    pub engine: &'static str,
    /// `None` for an engine without vector code.
    pub kernel: Option<Kernel>,
    pub threads: Threads,
    pub seed: Option<Seed>,
    pub squares_tried: Option<u64>,
}

impl Stats {
    pub fn new(engine: &'static str) -> Self {
        Self { engine, kernel: None, threads: Threads::ONE, seed: None, squares_tried: None }
    }

    pub fn show(&self, time: Duration) {
        note(format_args!("engine: {}", self.engine));
        note(format_args!("kernel: {}", self.kernel.map_or("none", Kernel::name)));
        note(format_args!("threads: {}", self.threads.get()));
        if let Some(Seed(seed)) = self.seed {
            note(format_args!("seed: {seed}"));
        }
        if let Some(squares) = self.squares_tried {
            note(format_args!("squares tried: {squares}"));
        }
        note(format_args!("time: {:.6} s", time.as_secs_f64()));
    }
}
