//! Threads, tiles and the tally: which thread computes which unit, and what they add up to.

mod cache;
mod schedule;
mod tally;
mod worker;

use std::sync::{Mutex, MutexGuard};

pub use tally::{Ledger, Sum, Tally, Unsound};
use worker::Worker;

use super::join::{Cost, LayerPlan, Tuning};
use super::units::{Job, Prefixes, Rotation, Series, Unit};
use crate::board::Count;
use crate::kernel::Kernel;
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;

/// A count, or a shard of one, on its way. Any thread may look at it meanwhile.
pub struct Run<'a> {
    pub job: &'a Job,
    /// For each series.
    plans: Vec<SeriesPlan<'a>>,
    state: Mutex<RunState>,
}

enum SeriesPlan<'a> {
    Layer(Box<LayerPlan<'a>>),
    Rotation(Rotation),
    Search(&'a Prefixes),
}

impl SeriesPlan<'_> {
    fn mean_cost(&self) -> Cost {
        match self {
            SeriesPlan::Layer(plan) => plan.mean_cost(),
            // Next to the layers of its job, a turn is nothing.
            SeriesPlan::Rotation(_) => 0.0,
            SeriesPlan::Search(_) => 1.0,
        }
    }

    fn plan(&self) -> Option<&LayerPlan<'_>> {
        if let SeriesPlan::Layer(plan) = self { Some(plan) } else { None }
    }
}

struct RunState {
    tally: Tally,
    /// The mean cost of a unit, for each series.
    means: Vec<Cost>,
    spent: Cost,
    left: Cost,
}

pub struct Finished {
    pub unit: Unit,
    pub value: Count,
    cost: Cost,
}

impl<'a> Run<'a> {
    pub fn new(job: &'a Job, tally: Tally) -> Self {
        Self::tuned(job, tally, Tuning::default())
    }

    pub(super) fn tuned(job: &'a Job, tally: Tally, tuning: Tuning) -> Self {
        let plan = |series: &'a Series| match series {
            Series::Layer(layer) => SeriesPlan::Layer(Box::new(LayerPlan::new(layer, tuning))),
            Series::Rotation(rotation) => SeriesPlan::Rotation(*rotation),
            Series::Search(prefixes) => SeriesPlan::Search(prefixes),
        };
        let plans: Vec<_> = job.series.iter().map(plan).collect();
        let means: Vec<_> = plans.iter().map(|plan| plan.mean_cost()).collect();
        let (mut spent, mut left) = (0.0, 0.0);
        for (ledger, mean) in tally.ledgers.iter().zip(&means) {
            spent += mean * (ledger.units.len() - ledger.units_left()) as f64;
            left += mean * ledger.units_left() as f64;
        }
        Self { job, plans, state: Mutex::new(RunState { tally, means, spent, left }) }
    }

    fn state(&self) -> MutexGuard<'_, RunState> {
        self.state.lock().expect("no thread panics")
    }

    pub fn tally(&self) -> Tally {
        self.state().tally.clone()
    }

    /// The answer, once a whole count is finished.
    pub fn total(&self) -> Result<Count, Unsound> {
        let mut sum = Sum::new(self.job);
        sum.add(&self.state().tally);
        sum.total()
    }

    /// For a finished count of classes: the sums of its layers, its half turn and its quarter turn.
    pub fn terms(&self) -> Option<[Count; 3]> {
        let tally = self.tally();
        let ([layers @ .., half, quarter], Some(SeriesPlan::Rotation(_))) =
            (&tally.ledgers[..], self.plans.last())
        else {
            return None;
        };
        let is_whole = self.total().is_ok();
        is_whole.then(|| [layers.iter().map(|layer| layer.sum).sum(), half.sum, quarter.sum])
    }

    /// For a board that is known to have no solution.
    pub fn finish_as_empty(&self) {
        self.state().tally.ledgers.iter_mut().for_each(Ledger::finish_as_empty);
    }

    /// Roughly how much of the work is done, from 0 to 1.
    pub fn done(&self) -> f64 {
        let RunState { spent, left, .. } = *self.state();
        if spent > 0.0 { spent / (spent + left.max(0.0)) } else { 0.0 }
    }

    /// Computes the units that the tally lacks, and tells `report` of each batch once it is
    /// recorded. A unit cut short by `stop` is left for another time.
    pub fn finish(
        &self,
        kernel: Kernel,
        threads: Threads,
        stop: &Stop,
        report: &(dyn Fn(&[Finished]) + Sync),
    ) -> Result<(), Stopped> {
        let start = self.tally();
        let strips = Mutex::new(schedule::strips(self.job, &self.plans, &start));
        let next_strip = || strips.lock().expect("no thread panics").next();
        let record = |finished: &[Finished]| {
            self.record(finished);
            report(finished);
        };
        let work = || {
            kernel.run(Worker { run: self, kernel, next_strip: &next_strip, stop, record: &record })
        };
        threads.run(stop, work).into_iter().collect()
    }

    fn record(&self, finished: &[Finished]) {
        let mut state = self.state();
        for &Finished { unit, value, cost } in finished {
            state.tally.record(unit, value);
            state.spent += cost;
            state.left -= state.means[unit.series];
        }
    }
}
