//! Sharing a join between kin columns. It needs ranks that no `motion` changes.
//!
//! Kin columns lie in one matrix, so each join is cut down to two rectangles that hold one of
//! every kin. Take the queries' columns as the even ones, and call them *forwards* if they read no
//! higher than their reverse. A set of columns can then be moved so that the queries' are forwards
//! and touch the left edge, or else are backwards with the patterns' on the right edge. It is the
//! queries that are cut down most, since a join's cost falls in step with them.
//!
//! The minority and the majority colour have different kin. The fold takes entries from one to the other.

use std::collections::HashMap;
use std::ops::Range;

use super::motion::Motion;
use crate::board::Size;
use crate::count::join::axes::{Axes, Group, Windows};
use crate::count::join::matrix::Matrix;
use crate::count::join::placements::CellIndex;
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Colour, Layer, LineSet, Parity};
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

/// One colour's columns, in a mirror if need be, so that its queries have the even ones.
#[derive(Clone, Copy)]
struct ColumnView {
    size: Size,
    colour: Colour,
}

impl ColumnView {
    /// Its own inverse.
    fn see(self, set: LineSet) -> LineSet {
        if self.colour == Colour::Light { set } else { Even.reverse(set, self.size) }
    }

    /// Both for a palindrome.
    fn forwards_and_backwards(self, set: LineSet) -> [bool; 2] {
        let [own, reversed] = [set, set.reverse_bits()].map(|set| set >> set.trailing_zeros());
        [own <= reversed, own >= reversed]
    }

    fn axes(self, layer: &Layer) -> Axes {
        let queries = |set: LineSet| match self.forwards_and_backwards(self.see(set)) {
            [true, _] if self.see(set) & 1 == 1 => Some(Group::Right),
            [_, backwards] => backwards.then_some(Group::Left),
        };
        let on_edge = |set: LineSet| self.see(set) >> (self.size / 2 - 1) == 1;
        let patterns = |set: LineSet| if on_edge(set) { Group::Left } else { Group::Right };
        Axes::grouped(layer, self.colour, patterns, queries)
    }

    /// What takes the columns of some patterns and queries, as seen, into the rectangles.
    fn to_representative(self, patterns: LineSet, queries: LineSet) -> Motion {
        let low = Even
            .line(queries.trailing_zeros() as usize)
            .min(Odd.line(patterns.trailing_zeros() as usize));
        let high = Even.line(queries.ilog2() as usize).max(Odd.line(patterns.ilog2() as usize));
        let (low, high, last) = (low as isize, high as isize, self.size as isize - 1);
        match self.forwards_and_backwards(queries) {
            [true, _] if low % 2 == 0 => Motion { reflects: false, by: -low },
            [_, true] if high % 2 == 1 => Motion { reflects: false, by: last - high },
            [true, _] => Motion { reflects: true, by: last + low },
            _ => Motion { reflects: true, by: high },
        }
    }
}

/// Motions, by a small number.
const MOTIONS: usize = 64;

/// Where one colour keeps the entry of each (b, d): in the row for the image of `b`.
struct Representatives {
    /// For each `b`: its steps, and for each motion the cell of its image.
    evens: Vec<(usize, [CellIndex; MOTIONS])>,
    /// For each `d`: the motion, and the cell of its image. The motion depends on no more of `b`
    /// than its two ends and its direction, so many share a list.
    steps: Vec<Vec<(u16, CellIndex)>>,
}

impl Representatives {
    fn new(layer: &Layer, axes: &Axes) -> Self {
        let view = ColumnView { size: layer.size, colour: axes.colour };
        // The rows whose quarter has `b`, and those whose quarter has `d`.
        let [with_b, with_d] = Parity::BOTH.map(|columns| axes.colour.columns(columns));
        let cell_of = |rows: Parity| {
            let (axis, seen) =
                if rows == Even { (&axes.patterns, Odd) } else { (&axes.queries, Even) };
            let mut cells = vec![0; 1 << (layer.size / 2)];
            (0..)
                .zip(&axis.cells)
                .for_each(|(cell, &set)| cells[usize::from(view.see(set))] = cell);
            move |set: LineSet, motion: Motion| {
                motion.set(set, seen).and_then(|image| cells.get(usize::from(image)).copied())
            }
        };
        let (cell_of_b, cell_of_d) = (cell_of(with_b), cell_of(with_d));
        let motions: [_; MOTIONS] = std::array::from_fn(|number| match number as isize {
            number @ ..32 => Motion { reflects: true, by: 2 * number },
            number => Motion { reflects: false, by: 2 * (number - 48) },
        });
        let (mut kinds, mut steps) = (HashMap::new(), Vec::new());
        let even = |&b: &LineSet| {
            let b = view.see(b);
            let step = |&d: &LineSet| {
                let d = view.see(d);
                let motion = if with_b == Even {
                    view.to_representative(b, d)
                } else {
                    view.to_representative(d, b)
                };
                let number = motion.by / 2 + if motion.reflects { 0 } else { 48 };
                (number as u16, cell_of_d(d, motion).expect("kin stay on the board"))
            };
            let kind = (b.trailing_zeros(), b.ilog2(), view.forwards_and_backwards(b));
            let list = *kinds.entry(kind).or_insert_with(|| {
                steps.push(layer.cells(axes.colour, with_d).iter().map(step).collect());
                steps.len() - 1
            });
            (list, motions.map(|motion| cell_of_b(b, motion).unwrap_or(0)))
        };
        let evens = layer.cells(axes.colour, with_b).iter().map(even).collect();
        Self { evens, steps }
    }

    /// For one `b` and some `d`, by their places in the layer's order: the cells of their images.
    fn of(&self, b: usize, odds: Range<usize>) -> impl Iterator<Item = [CellIndex; 2]> {
        let (steps, images) = &self.evens[b];
        let cells =
            |&(motion, cell): &(u16, CellIndex)| [images[usize::from(motion) % MOTIONS], cell];
        self.steps[*steps][odds].iter().map(cells)
    }
}

pub struct Fold {
    minority: Representatives,
    majority: Representatives,
}

/// For each (b, d) that a pool visits: a position in the minority colour's matrix, and the one in the
/// majority colour's to which it is added. They are those of the pool's first member.
pub struct FoldMap {
    list: Vec<[u32; 2]>,
}

impl Fold {
    /// With the minority and the majority colour's cells.
    pub fn new(layer: &Layer) -> (Self, [Axes; 2]) {
        let axes =
            layer.colours().map(|colour| ColumnView { size: layer.size, colour }.axes(layer));
        (
            Self {
                minority: Representatives::new(layer, &axes[0]),
                majority: Representatives::new(layer, &axes[1]),
            },
            axes,
        )
    }

    /// `visited` says how many sets of each parity each member visits. Its moves come first.
    pub fn moves<V: Vector>(
        &self,
        mut visited: Vec<usize>,
        [minority, majority]: [&Windows; 2],
        stop: &Stop,
    ) -> Result<FoldMap, Stopped> {
        /// Sets `d` that are taken together, so that their entries stay in the cache.
        const RUN: usize = 64;
        let height = visited.len() * minority.stride;
        let position = |windows: &Windows, height: usize, [down, across]: [CellIndex; 2]| {
            let cells = [
                usize::from(down) - windows.patterns.start,
                usize::from(across) - windows.queries.start,
            ];
            Matrix::<V>::position(height, cells) as u32
        };
        visited.sort_unstable();
        let mut list = Vec::with_capacity(visited.last().map_or(0, |most| most * most));
        for (&done, &sets) in [0].iter().chain(&visited).zip(&visited) {
            for (evens, odds) in [(0..done, done..sets), (done..sets, 0..sets)] {
                for first in odds.step_by(RUN) {
                    stop.check()?;
                    for b in evens.clone() {
                        let odds = first..sets.min(first + RUN);
                        let homes =
                            self.minority.of(b, odds.clone()).zip(self.majority.of(b, odds));
                        list.extend(homes.map(|([query, pattern], cells)| {
                            [
                                position(minority, height, [pattern, query]),
                                position(majority, majority.stride, cells),
                            ]
                        }));
                    }
                }
            }
        }
        Ok(FoldMap { list })
    }
}

impl FoldMap {
    /// Those of a member that visits so many sets of each parity.
    #[inline(always)]
    pub fn of(&self, visited: usize) -> impl Iterator<Item = [usize; 2]> {
        self.list[..visited * visited].iter().map(|ends| ends.map(|end| end as usize))
    }
}
