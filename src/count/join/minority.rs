//! The minority colour's joins, which make the majority colour's `factors`.
//!
//! A count that fills its word is counted again pair by pair.

use std::collections::HashMap;

use super::axes::Windows;
use super::dense::DenseJoiner;
use super::factors::{Factors, MemberWeights, MinorityCounts};
use super::lists::{GROUPS, Member, UnitLists};
use super::matrix::Matrix;
use super::orbits::Motion;
use super::placements::CellSource;
use crate::board::Count;
use crate::count::units::LineSet;
use crate::count::units::Parity::{Even, Odd};
use crate::kernel::Vector;
use crate::stop::Stopped;

/// One thread's working memory.
pub struct MinorityJoiner<V> {
    counts: Matrix<V>,
    /// One member's counts, folded. A set of columns has too few kin for these to overflow.
    sums: Vec<u32>,
}

impl<V: Vector> MinorityJoiner<V> {
    pub fn new() -> Self {
        Self { counts: Matrix::new(), sums: Vec::new() }
    }

    /// Makes the factors of a variant that has these pairs of sets.
    pub fn join(
        &mut self,
        units: UnitLists<V>,
        pairs: &[[usize; 2]],
        joiner: &mut DenseJoiner<V>,
        factors: &mut Factors<V>,
    ) -> Result<(), Stopped> {
        let UnitLists { plan, even, odd, stop } = units;
        let (Self { counts, sums }, pooled) = (self, even.members.len());
        let (Windows { queries, stride, .. }, majority) =
            (&even.minority_windows, &even.majority_windows);
        counts.reset(pooled * stride, queries.len());
        for &[x, y] in pairs {
            for (buckets, group) in even.minority[x].iter().zip(GROUPS) {
                let cells = (plan.minority.queries.group(queries, group), queries.start);
                joiner.join(buckets, &odd.minority[y], cells, Motion::IDENTITY, stop, |part| {
                    counts.add(part)
                })?;
            }
        }
        factors.begin(pooled * majority.stride, majority.queries.len());
        for (at, member @ Member { weights, .. }) in even.members.iter().enumerate() {
            stop.check()?;
            let source = match &even.fold_map {
                Some(fold_map) => {
                    let (entries, len) = (
                        &counts.entries()[at * stride * V::WORDS..],
                        weights[0].len() * weights[1].len(),
                    );
                    sums.clear();
                    sums.resize(len, 0);
                    let sums = &mut sums[..];
                    fold_map
                        .of(member.visited)
                        .for_each(|[from, to]| sums[to] += u32::from(entries[from]));
                    MinorityCounts::Folded(sums)
                }
                None => MinorityCounts::Transposed(counts, at * stride),
            };
            if factors.set(MemberWeights { first: at * majority.stride, weights }, source)
                >= plan.full.into()
            {
                recount(units, pairs, at, counts, factors)?;
            }
        }
        Ok(())
    }
}

/// Adds to one member's factors what its full counts lack.
fn recount<V: Vector>(
    UnitLists { plan, even, odd, stop }: UnitLists<V>,
    pairs: &[[usize; 2]],
    place: usize,
    counts: &Matrix<V>,
    factors: &mut Factors<V>,
) -> Result<(), Stopped> {
    let (member, minority, majority) =
        (&even.members[place], &even.minority_windows, &even.majority_windows);
    let (height, entries) = (
        even.members.len() * minority.stride,
        &counts.entries()[place * minority.stride * V::WORDS..],
    );
    let quarters = |&[x, y]: &[usize; 2]| {
        [(Even, member.sets[x]), (Odd, odd.sets[y])].map(|(rows, set)| {
            CellSource::new(&plan.layer.quarter(plan.minority.colour, rows, set))
        })
    };
    let (mut sources, mut known) = (None, HashMap::new());
    let mut mend = |[from, to]: [usize; 2]| {
        if entries[from] >= plan.full {
            stop.check()?;
            let exact = known.entry(from).or_insert_with(|| {
                let [down, across] = Matrix::<V>::cells(height, from);
                let cells = [
                    plan.minority.patterns.cells[minority.patterns.start + down],
                    plan.minority.queries.cells[minority.queries.start + across],
                ];
                let sources: &mut Vec<_> =
                    sources.get_or_insert_with(|| pairs.iter().map(quarters).collect());
                sources.iter_mut().map(|sources| peaceful_pairs(sources, cells)).sum::<Count>()
            });
            let [down, across] = Matrix::<V>::cells(majority.stride, to);
            let weight = member.weights[0][down].min(member.weights[1][across]);
            let lacking = Count::from(weight) * (*exact - Count::from(entries[from]));
            factors.add([place * majority.stride + down, across], lacking);
        }
        Ok(())
    };
    match &even.fold_map {
        Some(fold_map) => fold_map.of(member.visited).try_for_each(mend),
        None => (0..minority.queries.len()).try_for_each(|down| {
            (0..minority.patterns.len()).try_for_each(|across| {
                mend(
                    [(height, [across, down]), (majority.stride, [down, across])]
                        .map(|(height, cells)| Matrix::<V>::position(height, cells)),
                )
            })
        }),
    }
}

/// One entry of a join, the slow way.
fn peaceful_pairs([patterns, queries]: &mut [CellSource; 2], cells: [LineSet; 2]) -> Count {
    let (patterns, queries) = (patterns.on(cells[0]), queries.on(cells[1]));
    let partners = |used: u64| queries.iter().filter(|query| query.diagonals & used == 0).count();
    patterns.iter().map(|pattern| partners(pattern.diagonals) as Count).sum()
}
