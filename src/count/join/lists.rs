//! The lists that units share. The quarters on even rows are the patterns, and depend on `a` alone.
//! Those on odd rows are the queries, and depend on `c` alone.
//!
//! The slight colour has a list for each set of a class. The heavy colour needs one only, since
//! the sets of a class are kin.

use super::axes::{Axes, Group, Windows};
use super::fold::{Fold, Moves};
use super::patterns::{Bucket, Pool};
use super::placements::Cells;
use super::plan::Plan;
use super::queries::Queries;
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Lines, Rank, Weight};
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

pub const GROUPS: [Group; 2] = [Group::Left, Group::Right];

/// What each of the `GROUPS` of queries meets.
pub type Grouped<T> = [T; 2];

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
    pub(super) heavy: Grouped<Vec<Bucket<V>>>,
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
        let heavy = pooled(heavy, &heavy_windows, 0)?;
        let visited = classes.iter().map(|class| class.visited).collect();
        let moves = |fold: &Fold| fold.moves::<V>(visited, [&slight_windows, &heavy_windows], stop);
        let moves = plan.fold.as_ref().map(moves).transpose()?;
        Ok(Self { classes, slight_windows, heavy_windows, moves, slight, heavy })
    }
}

/// What the units with one `c` share.
pub struct OddRows {
    pub(super) sets: Vec<Lines>,
    pub(super) slight: Vec<Queries>,
    pub(super) heavy: Queries,
}

impl OddRows {
    pub fn new<V: Vector>(plan: &Plan, c: Lines, stop: &Stop) -> Result<Self, Stopped> {
        let queries = |axes: &Axes, c: Lines| {
            Queries::new::<V>(plan.layer.quarter(axes.colour, Odd, c), &axes.queries.cells, stop)
        };
        let sets: Vec<_> = plan.layer.class(c).collect();
        let slight = sets.iter().map(|&c| queries(&plan.slight, c)).collect::<Result<_, _>>()?;
        let heavy = queries(&plan.heavy, sets[0])?;
        Ok(Self { sets, slight, heavy })
    }

    pub fn bytes(&self) -> usize {
        self.heavy.bytes() + self.slight.iter().map(Queries::bytes).sum::<usize>()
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
