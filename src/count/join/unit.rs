//! The value of one unit: for each kin of its rows, the `slight` colour's joins make factors, and
//! one heavy join is multiplied by them.
//!
//! No counter can overflow. A byte that fills up has its queries swept again in halves, a word that
//! fills up is counted again, and a factor has as many digits as it needs. Products widen to 128
//! bits long before their narrower sums could wrap.

use super::axes::Windows;
use super::dense::Joiner;
use super::factors::Factors;
use super::kin::{Variant, variants};
use super::lists::{Class, GROUPS, Units};
use super::motion::Motion;
use super::slight::Slight;
use crate::board::Count;
use crate::kernel::Vector;
use crate::stop::Stopped;

/// One thread's working memory.
pub struct Evaluator<V> {
    joiner: Joiner<V>,
    slight: Slight<V>,
    factors: Factors<V>,
}

impl<V: Vector> Evaluator<V> {
    pub fn new() -> Self {
        Self { joiner: Joiner::new(), slight: Slight::new(), factors: Factors::new() }
    }

    /// The solutions of each unit, weighted by their columns but not yet by their rows.
    pub fn values(&mut self, units: Units<V>) -> Result<Vec<Count>, Stopped> {
        let Units { plan, even, odd, .. } = units;
        let mut values = vec![0; even.classes.len()];
        for Variant { motion, pairs } in variants(&even.classes[0].sets, &odd.sets) {
            let [x, y] = pairs[0];
            let has_room =
                |class: &Class| plan.bound.has_room(plan.layer, class.sets[x], odd.sets[y]);
            if even.classes.iter().any(has_room) {
                self.slight.join(units, &pairs, &mut self.joiner, &mut self.factors)?;
                self.add_heavy(units, motion, &mut values)?;
            }
        }
        Ok(values)
    }

    /// Adds the heavy join times the factors.
    fn add_heavy(
        &mut self,
        Units { plan, even, odd, stop }: Units<V>,
        motion: Motion,
        values: &mut [Count],
    ) -> Result<(), Stopped> {
        let Self { joiner, factors, .. } = self;
        let Windows { queries: window, stride, .. } = &even.heavy_windows;
        let met = GROUPS.map(|group| plan.heavy.queries.group(window, group));
        let (patterns, queries) = (&even.heavy, &odd.heavy);
        for (buckets, cells) in patterns.iter().zip(met) {
            joiner.join(buckets, queries, (cells, window.start), motion, stop, |part| {
                factors.dot(part, *stride, values)
            })?;
        }
        Ok(())
    }
}
