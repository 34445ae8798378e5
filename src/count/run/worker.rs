//! One thread of a count: takes strips until there are none, and records their units.

use super::schedule::Strip;
use super::{Finished, Run, Work};
use crate::board::Count;
use crate::count::join::{Effort, Evaluator, EvenRows, OddRows, Plan};
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Turn, Unit};
use crate::kernel::{Task, Vector};
use crate::stop::{Stop, Stopped};

pub struct Worker<'a> {
    pub run: &'a Run<'a>,
    pub next_strip: &'a dyn Fn() -> Option<Strip>,
    pub stop: &'a Stop,
    pub record: &'a dyn Fn(&[Finished]),
}

impl Task for Worker<'_> {
    type Output = Result<(), Stopped>;

    fn run<V: Vector>(self) -> Self::Output {
        let mut evaluator = Evaluator::<V>::new();
        while let Some(strip) = (self.next_strip)() {
            match &self.run.work[strip.series] {
                Work::Layer(plan) => self.join(plan, &strip, &mut evaluator)?,
                Work::Turn(turn) => self.search(*turn, &strip)?,
            }
        }
        Ok(())
    }
}

impl Worker<'_> {
    fn join<V: Vector>(
        &self,
        plan: &Plan,
        strip: &Strip,
        evaluator: &mut Evaluator<V>,
    ) -> Result<(), Stopped> {
        let layer = plan.layer;
        let sets: Vec<_> = strip.rows.iter().map(|&row| layer.rows[Even][row]).collect();
        let efforts: Vec<_> = sets.iter().map(|&a| plan.effort(a)).collect();
        let mut even_rows = None;
        for &column in &strip.columns {
            self.stop.check()?;
            let c = layer.rows[Odd][column];
            let weights: Vec<_> = sets.iter().map(|&a| plan.weight(a, c)).collect();
            let mut values = vec![0; sets.len()];
            if weights.iter().any(|&weight| weight > 0) {
                let even = match &even_rows {
                    Some(even) => even,
                    None => even_rows.insert(EvenRows::new(layer, &sets, self.stop)?),
                };
                let odd = strip.queries.get(column, || OddRows::new::<V>(layer, c, self.stop))?;
                values = evaluator.values(layer, even, &odd, self.stop)?;
            }
            let finished = strip.rows.iter().enumerate().map(|(at, &row)| {
                let effort = if weights[at] > 0 { efforts[at] } else { 0.0 };
                self.finished(strip, [row, column], Count::from(weights[at]) * values[at], effort)
            });
            (self.record)(&finished.collect::<Vec<_>>());
        }
        Ok(())
    }

    fn search(&self, turn: Turn, strip: &Strip) -> Result<(), Stopped> {
        for &row in &strip.rows {
            for &column in &strip.columns {
                let value = turn.count(self.run.job.size(), [row, column], self.stop)?;
                (self.record)(&[self.finished(strip, [row, column], value, 0.0)]);
            }
        }
        Ok(())
    }

    fn finished(
        &self,
        &Strip { series, .. }: &Strip,
        [row, column]: [usize; 2],
        value: Count,
        effort: Effort,
    ) -> Finished {
        let unit = Unit { series, number: self.run.job.grid(series).number(row, column) };
        Finished { unit, value, effort }
    }
}
