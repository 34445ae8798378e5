//! The value of one unit: for each kin of its rows, the `minority` colour's joins make factors, and
//! one majority join is multiplied by them.
//!
//! No counter can overflow. A byte that fills up has its queries swept again in halves, a word that
//! fills up is counted again, and a factor has as many digits as it needs. Products widen to 128
//! bits long before their narrower sums could wrap.

use std::ops::Range;

use super::axes::Windows;
use super::dense::{Bucket, DenseJoiner, DenseQueries};
use super::factors::Factors;
use super::lists::{GROUPS, Grouped, Majority, Member, UnitLists, mixed_queries, trees};
use super::minority::MinorityJoiner;
use super::orbits::{Motion, Variant, variants};
use super::plan::JoinMethod;
use super::sparse::{CutTree, SparseJoin, SparseJoiner, SparseQueries};
use super::table::QuerySquares;
use crate::board::Count;
use crate::kernel::Vector;
use crate::stop::Stopped;

/// The majority colour's lists, or a part of each.
enum MajorityLists<'a, V> {
    Dense(&'a Grouped<Vec<Bucket<V>>>, &'a DenseQueries),
    Sparse(&'a Grouped<CutTree<V>>, &'a SparseQueries),
}

/// One thread's working memory.
pub struct Evaluator<V> {
    joiner: DenseJoiner<V>,
    sieve: SparseJoiner<V>,
    minority: MinorityJoiner<V>,
    factors: Factors<V>,
}

impl<V: Vector> Evaluator<V> {
    pub fn new() -> Self {
        Self {
            joiner: DenseJoiner::new(),
            sieve: SparseJoiner::new(),
            minority: MinorityJoiner::new(),
            factors: Factors::new(),
        }
    }

    /// The solutions of each unit, weighted by their columns but not yet by their rows.
    pub fn values(&mut self, units: UnitLists<V>) -> Result<Vec<Count>, Stopped> {
        let UnitLists { plan, even, odd, stop } = units;
        let mut values = vec![0; even.members.len()];
        let mut add = |lists: MajorityLists<V>| self.add_values(units, &lists, &mut values);
        match (&even.majority, &odd.majority, plan.method) {
            (Majority::Dense(patterns), Majority::Dense(queries), _) => {
                add(MajorityLists::Dense(patterns, queries))?
            }
            (Majority::Sparse(Some(trees)), Majority::Sparse(Some(queries)), _) => {
                add(MajorityLists::Sparse(trees, queries))?
            }
            (_, _, method) => {
                let JoinMethod::Sparse { parts } = method else {
                    unreachable!("dense lists are kept")
                };
                let Windows { patterns, queries, .. } = &even.majority_windows;
                for part in split(patterns, plan.majority.patterns.cells.len().div_ceil(parts)) {
                    let trees = trees(plan, &even.members, &even.majority_windows, &part, stop)?;
                    for part in split(queries, plan.majority.queries.cells.len().div_ceil(parts)) {
                        add(MajorityLists::Sparse(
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
        units: UnitLists<V>,
        lists: &MajorityLists<V>,
        values: &mut [Count],
    ) -> Result<(), Stopped> {
        let UnitLists { plan, even, odd, .. } = units;
        for Variant { motion, pairs } in variants(&even.members[0].sets, &odd.sets) {
            let [x, y] = pairs[0];
            let has_room =
                |member: &Member| plan.bound.has_room(plan.layer, member.sets[x], odd.sets[y]);
            if even.members.iter().any(has_room) {
                self.minority.join(units, &pairs, &mut self.joiner, &mut self.factors)?;
                self.add_majority(units, lists, motion, values)?;
            }
        }
        Ok(())
    }

    /// Adds the majority join times the factors.
    fn add_majority(
        &mut self,
        UnitLists { plan, even, stop, .. }: UnitLists<V>,
        lists: &MajorityLists<V>,
        motion: Motion,
        values: &mut [Count],
    ) -> Result<(), Stopped> {
        let Self { joiner, sieve, factors, .. } = self;
        let Windows { queries: window, stride, .. } = &even.majority_windows;
        let met = GROUPS.map(|group| plan.majority.queries.group(window, group));
        match *lists {
            MajorityLists::Sparse(trees, queries) => {
                let squares = QuerySquares::new(&queries.quarter, motion);
                let meeting =
                    SparseJoin { queries, motion, squares, factors, first: window.start, stop };
                let mut sums = vec![0; values.len() * stride];
                for (tree, cells) in trees.iter().zip(met) {
                    sieve.join(tree, cells, &meeting, &mut sums)?;
                }
                for (value, sums) in values.iter_mut().zip(sums.chunks(*stride)) {
                    *value += sums.iter().sum::<Count>();
                }
            }
            MajorityLists::Dense(patterns, queries) => {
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
