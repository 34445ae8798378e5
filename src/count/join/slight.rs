//! The slight colour's joins, which make the heavy colour's `factors`.
//!
//! A count that fills its word is counted again pair by pair.

use std::collections::HashMap;

use super::axes::Windows;
use super::dense::Joiner;
use super::factors::{Factors, Member, Source};
use super::lists::{Class, GROUPS, Units};
use super::matrix::Matrix;
use super::orbits::Motion;
use super::placements::Cells;
use crate::board::Count;
use crate::count::units::Lines;
use crate::count::units::Parity::{Even, Odd};
use crate::kernel::Vector;
use crate::stop::Stopped;

/// One thread's working memory.
pub struct Slight<V> {
    counts: Matrix<V>,
    /// One member's counts, folded. A set of columns has too few kin for these to overflow.
    sums: Vec<u32>,
}

impl<V: Vector> Slight<V> {
    pub fn new() -> Self {
        Self { counts: Matrix::new(), sums: Vec::new() }
    }

    /// Makes the factors of a variant that has these pairs of sets.
    pub fn join(
        &mut self,
        units: Units<V>,
        pairs: &[[usize; 2]],
        joiner: &mut Joiner<V>,
        factors: &mut Factors<V>,
    ) -> Result<(), Stopped> {
        let Units { plan, even, odd, stop } = units;
        let (Self { counts, sums }, members) = (self, even.classes.len());
        let (Windows { queries, stride, .. }, heavy) = (&even.slight_windows, &even.heavy_windows);
        counts.reset(members * stride, queries.len());
        for &[x, y] in pairs {
            for (buckets, group) in even.slight[x].iter().zip(GROUPS) {
                let cells = (plan.slight.queries.group(queries, group), queries.start);
                joiner.join(buckets, &odd.slight[y], cells, Motion::STILL, stop, |part| {
                    counts.add(part)
                })?;
            }
        }
        factors.begin(members * heavy.stride, heavy.queries.len());
        for (at, class @ Class { weights, .. }) in even.classes.iter().enumerate() {
            stop.check()?;
            let source = match &even.moves {
                Some(moves) => {
                    let (entries, len) = (
                        &counts.entries()[at * stride * V::WORDS..],
                        weights[0].len() * weights[1].len(),
                    );
                    sums.clear();
                    sums.resize(len, 0);
                    let sums = &mut sums[..];
                    moves
                        .of(class.visited)
                        .for_each(|[from, to]| sums[to] += u32::from(entries[from]));
                    Source::Folded(sums)
                }
                None => Source::Transposed(counts, at * stride),
            };
            if factors.set(Member { first: at * heavy.stride, weights }, source) >= plan.full.into()
            {
                recount(units, pairs, at, counts, factors)?;
            }
        }
        Ok(())
    }
}

/// Adds to one member's factors what its full counts lack.
fn recount<V: Vector>(
    Units { plan, even, odd, stop }: Units<V>,
    pairs: &[[usize; 2]],
    member: usize,
    counts: &Matrix<V>,
    factors: &mut Factors<V>,
) -> Result<(), Stopped> {
    let (class, slight, heavy) = (&even.classes[member], &even.slight_windows, &even.heavy_windows);
    let (height, entries) = (
        even.classes.len() * slight.stride,
        &counts.entries()[member * slight.stride * V::WORDS..],
    );
    let quarters = |&[x, y]: &[usize; 2]| {
        [(Even, class.sets[x]), (Odd, odd.sets[y])]
            .map(|(rows, set)| Cells::new(&plan.layer.quarter(plan.slight.colour, rows, set)))
    };
    let (mut sources, mut known) = (None, HashMap::new());
    let mut mend = |[from, to]: [usize; 2]| {
        if entries[from] >= plan.full {
            stop.check()?;
            let exact = known.entry(from).or_insert_with(|| {
                let [down, across] = Matrix::<V>::cells(height, from);
                let cells = [
                    plan.slight.patterns.cells[slight.patterns.start + down],
                    plan.slight.queries.cells[slight.queries.start + across],
                ];
                let sources: &mut Vec<_> =
                    sources.get_or_insert_with(|| pairs.iter().map(quarters).collect());
                sources.iter_mut().map(|sources| peaceful_pairs(sources, cells)).sum::<Count>()
            });
            let [down, across] = Matrix::<V>::cells(heavy.stride, to);
            let weight = class.weights[0][down].min(class.weights[1][across]);
            let lacking = Count::from(weight) * (*exact - Count::from(entries[from]));
            factors.add([member * heavy.stride + down, across], lacking);
        }
        Ok(())
    };
    match &even.moves {
        Some(moves) => moves.of(class.visited).try_for_each(mend),
        None => (0..slight.queries.len()).try_for_each(|down| {
            (0..slight.patterns.len()).try_for_each(|across| {
                mend(
                    [(height, [across, down]), (heavy.stride, [down, across])]
                        .map(|(height, cells)| Matrix::<V>::position(height, cells)),
                )
            })
        }),
    }
}

/// One entry of a join, the slow way.
fn peaceful_pairs([patterns, queries]: &mut [Cells; 2], cells: [Lines; 2]) -> Count {
    let (patterns, queries) = (patterns.on(cells[0]), queries.on(cells[1]));
    let partners = |used: u64| queries.iter().filter(|query| query.diagonals & used == 0).count();
    patterns.iter().map(|pattern| partners(pattern.diagonals) as Count).sum()
}
