//! One thread of a count: takes strips until there are none, and reports their units.

use super::schedule::Strip;
use crate::board::Count;
use crate::count::join::unit::{Evaluator, EvenRows, OddRows};
use crate::count::units::job::{Job, Series, Unit};
use crate::count::units::layer::{EVEN, Layer, ODD};
use crate::count::{Finished, Report};
use crate::kernel::{Task, Vector};
use crate::stop::{Stop, Stopped};

pub struct Worker<'a> {
    pub job: &'a Job,
    pub next_strip: &'a dyn Fn() -> Option<Strip>,
    pub stop: &'a Stop,
    pub report: Report<'a>,
}

impl Task for Worker<'_> {
    type Output = Result<(), Stopped>;

    fn run<V: Vector>(self) -> Self::Output {
        let mut evaluator = Evaluator::<V>::new();
        while let Some(strip) = (self.next_strip)() {
            match &self.job.series[strip.series] {
                Series::Layer(layer) => self.join(layer, &strip, &mut evaluator)?,
                Series::Turn(turn) => {
                    for &row in &strip.rows {
                        for &column in &strip.columns {
                            let value = turn.count(self.job.size(), [row, column], self.stop)?;
                            self.finish(&strip, row, column, value);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl Worker<'_> {
    fn join<V: Vector>(
        &self,
        layer: &Layer,
        strip: &Strip,
        evaluator: &mut Evaluator<V>,
    ) -> Result<(), Stopped> {
        let sets: Vec<_> = strip.rows.iter().map(|&row| layer.rows[EVEN][row]).collect();
        let mut even_rows = None;
        for &column in &strip.columns {
            self.stop.check()?;
            let c = layer.rows[ODD][column];
            let weights: Vec<_> = sets.iter().map(|&a| layer.unit_weight(a, c)).collect();
            let mut values = vec![0; sets.len()];
            if weights.iter().any(|&weight| weight > 0) {
                let even = match &even_rows {
                    Some(even) => even,
                    None => even_rows.insert(EvenRows::new(layer, &sets, self.stop)?),
                };
                let odd = strip.shelf.get(column, || OddRows::new::<V>(layer, c, self.stop))?;
                values = evaluator.values(layer, even, &odd, self.stop)?;
            }
            for ((&row, weight), value) in strip.rows.iter().zip(weights).zip(values) {
                self.finish(strip, row, column, Count::from(weight) * value);
            }
        }
        Ok(())
    }

    fn finish(&self, &Strip { series, .. }: &Strip, row: usize, column: usize, value: Count) {
        let unit = Unit { series, number: self.job.grid(series).number(row, column) };
        (self.report)(Finished { unit, value, effort: self.job.effort(series, row, column) });
    }
}
