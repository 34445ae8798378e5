//! The value of one unit: for each kin of its rows, the `slight` colour's joins make factors, and
//! one heavy join is multiplied by them.
//!
//! No counter can overflow. A byte that fills up has its queries swept again in halves, a word that
//! fills up is counted again, and a factor has as many digits as it needs. Products widen to 128
//! bits long before their narrower sums could wrap.

use std::ops::Range;

use super::axes::Windows;
use super::dense::{Bucket, Joiner, Queries};
use super::factors::Factors;
use super::lists::{Class, GROUPS, Grouped, Heavy, Units, mixed_queries, trees};
use super::orbits::{Motion, Variant, variants};
use super::plan::Method;
use super::slight::Slight;
use super::sparse::{Meeting, MixedQueries, Sieve, Tree};
use super::table::Squares;
use crate::board::Count;
use crate::kernel::Vector;
use crate::stop::Stopped;

/// The heavy colour's lists, or a part of each.
enum HeavyLists<'a, V> {
    Dense(&'a Grouped<Vec<Bucket<V>>>, &'a Queries),
    Sparse(&'a Grouped<Tree<V>>, &'a MixedQueries),
}

/// One thread's working memory.
pub struct Evaluator<V> {
    joiner: Joiner<V>,
    sieve: Sieve<V>,
    slight: Slight<V>,
    factors: Factors<V>,
}

impl<V: Vector> Evaluator<V> {
    pub fn new() -> Self {
        Self {
            joiner: Joiner::new(),
            sieve: Sieve::new(),
            slight: Slight::new(),
            factors: Factors::new(),
        }
    }

    /// The solutions of each unit, weighted by their columns but not yet by their rows.
    pub fn values(&mut self, units: Units<V>) -> Result<Vec<Count>, Stopped> {
        let Units { plan, even, odd, stop } = units;
        let mut values = vec![0; even.classes.len()];
        let mut add = |lists: HeavyLists<V>| self.add_values(units, &lists, &mut values);
        match (&even.heavy, &odd.heavy, plan.method) {
            (Heavy::Dense(patterns), Heavy::Dense(queries), _) => {
                add(HeavyLists::Dense(patterns, queries))?
            }
            (Heavy::Sparse(Some(trees)), Heavy::Sparse(Some(queries)), _) => {
                add(HeavyLists::Sparse(trees, queries))?
            }
            (_, _, method) => {
                let Method::Sparse { parts } = method else { unreachable!("dense lists are kept") };
                let Windows { patterns, queries, .. } = &even.heavy_windows;
                for part in split(patterns, plan.heavy.patterns.cells.len().div_ceil(parts)) {
                    let trees = trees(plan, &even.classes, &even.heavy_windows, &part, stop)?;
                    for part in split(queries, plan.heavy.queries.cells.len().div_ceil(parts)) {
                        add(HeavyLists::Sparse(
                            &trees,
                            &mixed_queries(plan, odd.sets[0], part, stop)?,
                        ))?;
                    }
                }
            }
        }
        Ok(values)
    }

    fn add_values(
        &mut self,
        units: Units<V>,
        lists: &HeavyLists<V>,
        values: &mut [Count],
    ) -> Result<(), Stopped> {
        let Units { plan, even, odd, .. } = units;
        for Variant { motion, pairs } in variants(&even.classes[0].sets, &odd.sets) {
            let [x, y] = pairs[0];
            let has_room =
                |class: &Class| plan.bound.has_room(plan.layer, class.sets[x], odd.sets[y]);
            if even.classes.iter().any(has_room) {
                self.slight.join(units, &pairs, &mut self.joiner, &mut self.factors)?;
                self.add_heavy(units, lists, motion, values)?;
            }
        }
        Ok(())
    }

    /// Adds the heavy join times the factors.
    fn add_heavy(
        &mut self,
        Units { plan, even, stop, .. }: Units<V>,
        lists: &HeavyLists<V>,
        motion: Motion,
        values: &mut [Count],
    ) -> Result<(), Stopped> {
        let Self { joiner, sieve, factors, .. } = self;
        let Windows { queries: window, stride, .. } = &even.heavy_windows;
        let met = GROUPS.map(|group| plan.heavy.queries.group(window, group));
        match *lists {
            HeavyLists::Sparse(trees, queries) => {
                let squares = Squares::new(&queries.quarter, motion);
                let meeting =
                    Meeting { queries, motion, squares, factors, first: window.start, stop };
                let mut sums = vec![0; values.len() * stride];
                for (tree, cells) in trees.iter().zip(met) {
                    sieve.join(tree, cells, &meeting, &mut sums)?;
                }
                for (value, sums) in values.iter_mut().zip(sums.chunks(*stride)) {
                    *value += sums.iter().sum::<Count>();
                }
            }
            HeavyLists::Dense(patterns, queries) => {
                for (buckets, cells) in patterns.iter().zip(met) {
                    joiner.join(buckets, queries, (cells, window.start), motion, stop, |part| {
                        factors.dot(part, *stride, values)
                    })?;
                }
            }
        }
        Ok(())
    }
}

/// Into equal parts of at most that many.
fn split(cells: &Range<usize>, most: usize) -> impl Iterator<Item = Range<usize>> {
    let (start, len, parts) = (cells.start, cells.len(), cells.len().div_ceil(most));
    (0..parts).map(move |part| start + len * part / parts..start + len * (part + 1) / parts)
}
