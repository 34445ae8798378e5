//! The lists that units share. The quarters on even rows are the patterns, and depend on `a` alone.
//! Those on odd rows are the queries, and depend on `c` alone.
//!
//! The slight colour has a list for each set of a class. The heavy colour needs one only, since
//! the sets of a class are kin.

use std::ops::Range;

use super::axes::{Axes, Group, Windows};
use super::dense::{Bucket, Pool, Queries};
use super::orbits::{Fold, Moves};
use super::placements::Cells;
use super::plan::{Method, Plan};
use super::sparse::{MixedQueries, Tree, gather};
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Lines, Rank, Weight};
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

pub const GROUPS: [Group; 2] = [Group::Left, Group::Right];

/// What each of the `GROUPS` of queries meets.
pub type Grouped<T> = [T; 2];

pub enum Heavy<Dense, Sparse> {
    Dense(Dense),
    /// `None` for lists that are too long to keep.
    Sparse(Option<Sparse>),
}

pub struct Class {
    pub sets: Vec<Lines>,
    pub rank: Rank,
    /// How many even sets of columns it visits.
    pub visited: usize,
    /// For the cells of its heavy patterns, and those of its heavy queries.
    pub weights: [Vec<Weight>; 2],
}

/// The patterns of a few `a`, pooled: the more there are to choose from, the deeper the cuts.
pub struct EvenRows<V> {
    pub(super) classes: Vec<Class>,
    pub(super) slight_windows: Windows,
    pub(super) heavy_windows: Windows,
    pub(super) moves: Option<Moves>,
    pub(super) slight: Vec<Grouped<Vec<Bucket<V>>>>,
    pub(super) heavy: Heavy<Grouped<Vec<Bucket<V>>>, Grouped<Tree<V>>>,
}

impl<V: Vector> EvenRows<V> {
    /// Their classes must be of one span and one size.
    pub fn new(plan: &Plan, sets: &[Lines], stop: &Stop) -> Result<Self, Stopped> {
        let Plan { layer, slight, heavy, .. } = plan;
        let top = sets.iter().map(|&a| layer.symmetry.rank(a, Even)).max().unwrap_or(0);
        let [slight_windows, heavy_windows] =
            [slight, heavy].map(|axes| Windows::new::<V>(axes, top));
        let Windows { patterns, queries, .. } = &heavy_windows;
        let class = |&a: &Lines| Class {
            sets: layer.class(a).collect(),
            rank: layer.symmetry.rank(a, Even),
            visited: layer.visited(a, Even),
            weights: [
                heavy.patterns.weights::<V>(layer, a, patterns.clone()),
                heavy.queries.weights::<V>(layer, a, queries.clone()),
            ],
        };
        let classes: Vec<_> = sets.iter().map(class).collect();
        let pooled = |axes: &Axes, windows: &Windows, image: usize| {
            let mut pools = GROUPS.map(|_| Pool::new(layer.size));
            for (member, class) in classes.iter().enumerate() {
                let mut source = Cells::new(&layer.quarter(axes.colour, Even, class.sets[image]));
                for (pool, group) in pools.iter_mut().zip(GROUPS) {
                    let cells = windows.numbered(
                        axes,
                        member,
                        class.rank,
                        axes.met(&windows.patterns, group),
                    );
                    pool.add::<V>(&mut source, cells, stop)?;
                }
            }
            let [left, right] = pools;
            Ok([left.into_buckets(stop)?, right.into_buckets(stop)?])
        };
        let images = 0..classes[0].sets.len();
        let slight =
            images.map(|image| pooled(slight, &slight_windows, image)).collect::<Result<_, _>>()?;
        let heavy = match plan.method {
            Method::Dense => Heavy::Dense(pooled(heavy, &heavy_windows, 0)?),
            Method::Sparse { parts } => {
                let whole = || trees(plan, &classes, &heavy_windows, &heavy_windows.patterns, stop);
                Heavy::Sparse((parts == 1).then(whole).transpose()?)
            }
        };
        let visited = classes.iter().map(|class| class.visited).collect();
        let moves = |fold: &Fold| fold.moves::<V>(visited, [&slight_windows, &heavy_windows], stop);
        let moves = plan.fold.as_ref().map(moves).transpose()?;
        Ok(Self { classes, slight_windows, heavy_windows, moves, slight, heavy })
    }
}

/// The heavy patterns on one part of their window.
pub fn trees<V: Vector>(
    plan: &Plan,
    classes: &[Class],
    windows: &Windows,
    part: &Range<usize>,
    stop: &Stop,
) -> Result<Grouped<Tree<V>>, Stopped> {
    let (Plan { layer, heavy, .. }, mut patterns) = (plan, Vec::new());
    // The second tree has the first one's patterns too.
    let [left, both] = GROUPS.map(|group| {
        let cells = heavy.patterns.group(part, group);
        for (member, class) in classes.iter().enumerate().filter(|_| !cells.is_empty()) {
            let mut source = Cells::new(&layer.quarter(heavy.colour, Even, class.sets[0]));
            let cells = windows.numbered(heavy, member, class.rank, cells.clone());
            gather(&mut patterns, &mut source, cells, stop)?;
        }
        Tree::new(&mut patterns, layer.size, stop)
    });
    Ok([left?, both?])
}

/// The heavy queries on some cells.
pub fn mixed_queries(
    plan: &Plan,
    c: Lines,
    part: Range<usize>,
    stop: &Stop,
) -> Result<MixedQueries, Stopped> {
    let quarter = plan.layer.quarter(plan.heavy.colour, Odd, c);
    MixedQueries::new(quarter, &plan.heavy.queries.cells, part, stop)
}

/// What the units with one `c` share.
pub struct OddRows {
    pub(super) sets: Vec<Lines>,
    pub(super) slight: Vec<Queries>,
    pub(super) heavy: Heavy<Queries, MixedQueries>,
}

impl OddRows {
    pub fn new<V: Vector>(plan: &Plan, c: Lines, stop: &Stop) -> Result<Self, Stopped> {
        let queries = |axes: &Axes, c: Lines| {
            Queries::new::<V>(plan.layer.quarter(axes.colour, Odd, c), &axes.queries.cells, stop)
        };
        let sets: Vec<_> = plan.layer.class(c).collect();
        let slight = sets.iter().map(|&c| queries(&plan.slight, c)).collect::<Result<_, _>>()?;
        let heavy = match plan.method {
            Method::Dense => Heavy::Dense(queries(&plan.heavy, sets[0])?),
            Method::Sparse { parts } => {
                let all = 0..plan.heavy.queries.cells.len();
                Heavy::Sparse(
                    (parts == 1).then(|| mixed_queries(plan, sets[0], all, stop)).transpose()?,
                )
            }
        };
        Ok(Self { sets, slight, heavy })
    }

    pub fn bytes(&self) -> usize {
        let heavy = match &self.heavy {
            Heavy::Dense(queries) => queries.bytes(),
            Heavy::Sparse(queries) => queries.as_ref().map_or(0, MixedQueries::bytes),
        };
        heavy + self.slight.iter().map(Queries::bytes).sum::<usize>()
    }
}

/// The lists of the units that some `a` make with one `c`.
#[derive(Clone, Copy)]
pub struct Units<'a, V> {
    pub plan: &'a Plan<'a>,
    pub even: &'a EvenRows<V>,
    pub odd: &'a OddRows,
    pub stop: &'a Stop,
}
