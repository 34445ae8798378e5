//! One thread of a count: takes strips until there are none, and records their units.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::schedule::Strip;
use super::{Finished, Run, SeriesPlan};
use crate::board::{Count, Flaw, Puzzle};
use crate::count::join::{Cost, Evaluator, LayerPlan, PatternLists, QueryLists, UnitLists};
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::Unit;
use crate::kernel::{Kernel, Task, Vector};
use crate::solve::Lister;
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;

pub struct Worker<'a> {
    pub run: &'a Run<'a>,
    pub kernel: Kernel,
    pub next_strip: &'a dyn Fn() -> Option<Arc<Strip>>,
    pub stop: &'a Stop,
    pub record: &'a dyn Fn(&[Finished]),
}

impl Task for Worker<'_> {
    type Output = Result<(), Stopped>;

    fn run<V: Vector>(self) -> Self::Output {
        let mut evaluator = Evaluator::<V>::new();
        while let Some(strip) = (self.next_strip)() {
            match &self.run.plans[strip.series] {
                SeriesPlan::Layer(plan) => self.join(plan, &strip, &mut evaluator)?,
                SeriesPlan::Rotation(rotation) => self.one_by_one(&strip, |place| {
                    rotation.count(self.run.job.size(), place, self.stop)
                })?,
                SeriesPlan::Search(prefixes) => {
                    self.one_by_one(&strip, |place| self.search(&prefixes.board(place)))?
                }
            }
        }
        Ok(())
    }
}

impl Worker<'_> {
    fn join<V: Vector>(
        &self,
        plan: &LayerPlan,
        strip: &Strip,
        evaluator: &mut Evaluator<V>,
    ) -> Result<(), Stopped> {
        let layer = plan.layer;
        let sets: Vec<_> = strip.rows.iter().map(|&row| layer.rows[Even][row]).collect();
        let mut even_rows = None;
        for column in strip.columns() {
            self.stop.check()?;
            let c = layer.rows[Odd][column];
            let weights: Vec<_> = sets.iter().map(|&a| plan.weight(a, c)).collect();
            let mut values = vec![0; sets.len()];
            if weights.iter().any(|&weight| weight > 0) {
                let even = match &even_rows {
                    Some(even) => even,
                    None => even_rows.insert(PatternLists::new(plan, &sets, self.stop)?),
                };
                let odd = strip.queries.get(column, || QueryLists::new::<V>(plan, c, self.stop))?;
                values = evaluator.values(UnitLists { plan, even, odd: &odd, stop: self.stop })?;
            }
            let finished = strip.rows.iter().enumerate().map(|(at, &row)| {
                let cost = if weights[at] > 0 { plan.cost(sets[at], c) } else { 0.0 };
                self.finished(strip, [row, column], Count::from(weights[at]) * values[at], cost)
            });
            (self.record)(&finished.collect::<Vec<_>>());
        }
        Ok(())
    }

    /// For units that share nothing.
    fn one_by_one(
        &self,
        strip: &Strip,
        value: impl Fn([usize; 2]) -> Result<Count, Stopped>,
    ) -> Result<(), Stopped> {
        let cost = self.run.plans[strip.series].mean_cost();
        for column in strip.columns() {
            for &row in &strip.rows {
                (self.record)(&[self.finished(strip, [row, column], value([row, column])?, cost)]);
            }
        }
        Ok(())
    }

    fn search(&self, puzzle: &Puzzle) -> Result<Count, Stopped> {
        self.stop.check()?;
        let mut count = 0;
        if Flaw::among_queens(puzzle).is_none() {
            Lister::new(puzzle, self.kernel, self.stop, |_| {}).count(Threads::ONE, |more| {
                count += more;
                ControlFlow::Continue(())
            })?;
        }
        Ok(count)
    }

    fn finished(
        &self,
        &Strip { series, .. }: &Strip,
        [row, column]: [usize; 2],
        value: Count,
        cost: Cost,
    ) -> Finished {
        let unit = Unit { series, number: self.run.job.grid(series).number(row, column) };
        Finished { unit, value, cost }
    }
}
