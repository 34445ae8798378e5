//! The lists that units share. The quarters on even rows are the patterns, and depend on `a` alone.
//! Those on odd rows are the queries, and depend on `c` alone.
//!
//! The minority colour has a list for each set of a class. The majority colour needs one only, since
//! the sets of a class are kin.

use std::ops::Range;

use super::axes::{Axes, Group, Windows};
use super::dense::{Bucket, DenseQueries, Ungrouped};
use super::orbits::{Fold, FoldMap};
use super::placements::CellSource;
use super::plan::{JoinMethod, LayerPlan};
use super::sparse::{CutTree, SparseQueries, gather};
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{LineSet, Rank, Weight};
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

pub const GROUPS: [Group; 2] = [Group::Left, Group::Right];

/// What each of the `GROUPS` of queries meets.
pub type Grouped<T> = [T; 2];

pub enum Majority<Dense, Sparse> {
    Dense(Dense),
    /// `None` for lists that are too long to keep.
    Sparse(Option<Sparse>),
}

pub struct Member {
    pub sets: Vec<LineSet>,
    pub rank: Rank,
    /// How many even sets of columns it visits.
    pub visited: usize,
    /// For the cells of its majority patterns, and those of its majority queries.
    pub weights: [Vec<Weight>; 2],
}

/// The patterns of a few `a`, pooled: the more there are to choose from, the deeper the cuts.
pub struct PatternLists<V> {
    pub(super) members: Vec<Member>,
    pub(super) minority_windows: Windows,
    pub(super) majority_windows: Windows,
    pub(super) fold_map: Option<FoldMap>,
    pub(super) minority: Vec<Grouped<Vec<Bucket<V>>>>,
    pub(super) majority: Majority<Grouped<Vec<Bucket<V>>>, Grouped<CutTree<V>>>,
}

impl<V: Vector> PatternLists<V> {
    /// Their classes must be of one span and one size.
    pub fn new(plan: &LayerPlan, sets: &[LineSet], stop: &Stop) -> Result<Self, Stopped> {
        let LayerPlan { layer, minority, majority, .. } = plan;
        let top = sets.iter().map(|&a| layer.symmetry.rank(a, Even)).max().unwrap_or(0);
        let [minority_windows, majority_windows] =
            [minority, majority].map(|axes| Windows::new::<V>(axes, top));
        let Windows { patterns, queries, .. } = &majority_windows;
        let member = |&a: &LineSet| Member {
            sets: layer.class(a).collect(),
            rank: layer.symmetry.rank(a, Even),
            visited: layer.visited(a, Even),
            weights: [
                majority.patterns.weights::<V>(layer, a, patterns.clone()),
                majority.queries.weights::<V>(layer, a, queries.clone()),
            ],
        };
        let members: Vec<_> = sets.iter().map(member).collect();
        let pooled = |axes: &Axes, windows: &Windows, image: usize| {
            let mut pools = GROUPS.map(|_| Ungrouped::new(layer.size));
            for (place, member) in members.iter().enumerate() {
                let mut source =
                    CellSource::new(&layer.quarter(axes.colour, Even, member.sets[image]));
                for (pool, group) in pools.iter_mut().zip(GROUPS) {
                    let cells = windows.numbered(
                        axes,
                        place,
                        member.rank,
                        axes.met(&windows.patterns, group),
                    );
                    pool.add::<V>(&mut source, cells, stop)?;
                }
            }
            let [left, right] = pools;
            Ok([left.into_buckets(stop)?, right.into_buckets(stop)?])
        };
        let images = 0..members[0].sets.len();
        let minority = images
            .map(|image| pooled(minority, &minority_windows, image))
            .collect::<Result<_, _>>()?;
        let majority = match plan.method {
            JoinMethod::Dense => Majority::Dense(pooled(majority, &majority_windows, 0)?),
            JoinMethod::Sparse { parts } => {
                let whole =
                    || trees(plan, &members, &majority_windows, &majority_windows.patterns, stop);
                Majority::Sparse((parts == 1).then(whole).transpose()?)
            }
        };
        let visited = members.iter().map(|member| member.visited).collect();
        let fold_map =
            |fold: &Fold| fold.map::<V>(visited, [&minority_windows, &majority_windows], stop);
        let fold_map = plan.fold.as_ref().map(fold_map).transpose()?;
        Ok(Self { members, minority_windows, majority_windows, fold_map, minority, majority })
    }
}

/// The majority patterns on one part of their window.
pub fn trees<V: Vector>(
    plan: &LayerPlan,
    members: &[Member],
    windows: &Windows,
    part: &Range<usize>,
    stop: &Stop,
) -> Result<Grouped<CutTree<V>>, Stopped> {
    let (LayerPlan { layer, majority, .. }, mut patterns) = (plan, Vec::new());
    // The second tree has the first one's patterns too.
    let [left, both] = GROUPS.map(|group| {
        let cells = majority.patterns.group(part, group);
        for (place, member) in members.iter().enumerate().filter(|_| !cells.is_empty()) {
            let mut source = CellSource::new(&layer.quarter(majority.colour, Even, member.sets[0]));
            let cells = windows.numbered(majority, place, member.rank, cells.clone());
            gather(&mut patterns, &mut source, cells, stop)?;
        }
        CutTree::new(&mut patterns, layer.size, stop)
    });
    Ok([left?, both?])
}

/// The majority queries on some cells.
pub fn mixed_queries(
    plan: &LayerPlan,
    c: LineSet,
    part: Range<usize>,
    stop: &Stop,
) -> Result<SparseQueries, Stopped> {
    let quarter = plan.layer.quarter(plan.majority.colour, Odd, c);
    SparseQueries::new(quarter, &plan.majority.queries.cells, part, stop)
}

/// What the units with one `c` share.
pub struct QueryLists {
    pub(super) sets: Vec<LineSet>,
    pub(super) minority: Vec<DenseQueries>,
    pub(super) majority: Majority<DenseQueries, SparseQueries>,
}

impl QueryLists {
    pub fn new<V: Vector>(plan: &LayerPlan, c: LineSet, stop: &Stop) -> Result<Self, Stopped> {
        let queries = |axes: &Axes, c: LineSet| {
            DenseQueries::new::<V>(
                plan.layer.quarter(axes.colour, Odd, c),
                &axes.queries.cells,
                stop,
            )
        };
        let sets: Vec<_> = plan.layer.class(c).collect();
        let minority =
            sets.iter().map(|&c| queries(&plan.minority, c)).collect::<Result<_, _>>()?;
        let majority = match plan.method {
            JoinMethod::Dense => Majority::Dense(queries(&plan.majority, sets[0])?),
            JoinMethod::Sparse { parts } => {
                let all = 0..plan.majority.queries.cells.len();
                Majority::Sparse(
                    (parts == 1).then(|| mixed_queries(plan, sets[0], all, stop)).transpose()?,
                )
            }
        };
        Ok(Self { sets, minority, majority })
    }

    pub fn bytes(&self) -> usize {
        let majority = match &self.majority {
            Majority::Dense(queries) => queries.bytes(),
            Majority::Sparse(queries) => queries.as_ref().map_or(0, SparseQueries::bytes),
        };
        majority + self.minority.iter().map(DenseQueries::bytes).sum::<usize>()
    }
}

/// The lists of the units that some `a` make with one `c`.
#[derive(Clone, Copy)]
pub struct UnitLists<'a, V> {
    pub plan: &'a LayerPlan<'a>,
    pub even: &'a PatternLists<V>,
    pub odd: &'a QueryLists,
    pub stop: &'a Stop,
}
