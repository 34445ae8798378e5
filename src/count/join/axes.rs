//! The order of a join's cells, in which those that a unit visits are one run.
//!
//! A unit visits the cells up to some rank. A cell of queries meets either all of those patterns,
//! or only some; see `fold`. So each side has two groups, whose ranks rise away from the middle:
//!
//! ```text
//!                         middle
//!   queries    ◀ rank ──────┼────── rank ▶
//!                  │        │  ╱  │          the right group meets both groups of patterns,
//!   patterns   ◀ rank ──────┼────── rank ▶   and the left group only the left
//! ```

use std::ops::Range;

use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Colour, Layer, LineSet, Parity, Rank, Weight};
use crate::kernel::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Left,
    Right,
}

/// One side of a join.
pub struct Axis {
    /// The columns of each cell.
    pub cells: Vec<LineSet>,
    /// The dark columns that go with them, which have the ranks and the weights.
    dark: Vec<LineSet>,
    ranks: Vec<Rank>,
    parity: Parity,
    pub middle: usize,
}

impl Axis {
    /// A cell without a group is left out.
    fn new(
        layer: &Layer,
        colour: Colour,
        rows: Parity,
        group: impl Fn(LineSet) -> Option<Group>,
    ) -> Self {
        let parity = colour.columns(rows);
        let all = || layer.cells(colour, rows).iter().zip(layer.cells(Colour::Dark, parity));
        let left = || all().rev().filter(|(cell, _)| group(**cell) == Some(Group::Left));
        let right = all().filter(|(cell, _)| group(**cell) == Some(Group::Right));
        let (cells, dark): (Vec<LineSet>, Vec<LineSet>) = left().chain(right).unzip();
        let ranks = dark.iter().map(|&set| layer.symmetry.rank(set, parity)).collect();
        Self { cells, dark, ranks, parity, middle: left().count() }
    }

    /// The cells that rank no higher than `top`.
    pub fn window(&self, top: Rank) -> Range<usize> {
        let (left, right) = self.ranks.split_at(self.middle);
        left.partition_point(|&rank| rank > top)
            ..self.middle + right.partition_point(|&rank| rank <= top)
    }

    /// The part of a window that is in that group.
    pub fn group(&self, window: &Range<usize>, group: Group) -> Range<usize> {
        let middle = self.middle.clamp(window.start, window.end);
        if group == Group::Left { window.start..middle } else { middle..window.end }
    }

    /// The weights that `a` gives the cells of a window, padded with zeros to whole bands.
    pub fn weights<V: Vector>(
        &self,
        layer: &Layer,
        a: LineSet,
        window: Range<usize>,
    ) -> Vec<Weight> {
        let len = window.len().next_multiple_of(V::WORDS);
        let top = layer.symmetry.rank(a, Even);
        let weight = |cell: usize| {
            layer.symmetry.column_weight(self.ranks[cell].cmp(&top), self.dark[cell], self.parity)
        };
        window.map(weight).chain(std::iter::repeat(0)).take(len).collect()
    }
}

/// The cells of one colour.
pub struct Axes {
    pub colour: Colour,
    pub patterns: Axis,
    pub queries: Axis,
}

impl Axes {
    /// Every cell of patterns meets every cell of queries.
    pub fn whole(layer: &Layer, colour: Colour) -> Self {
        Self::grouped(layer, colour, |_| Group::Right, |_| Some(Group::Right))
    }

    pub fn grouped(
        layer: &Layer,
        colour: Colour,
        patterns: impl Fn(LineSet) -> Group,
        queries: impl Fn(LineSet) -> Option<Group>,
    ) -> Self {
        let patterns = Axis::new(layer, colour, Even, |cell| Some(patterns(cell)));
        Self { colour, patterns, queries: Axis::new(layer, colour, Odd, queries) }
    }

    /// The cells, of a window of patterns, that a group of queries meets.
    pub fn met(&self, window: &Range<usize>, group: Group) -> Range<usize> {
        if group == Group::Left { self.patterns.group(window, group) } else { window.clone() }
    }
}

/// The cells of one colour that a pool visits. Matrices count from their starts.
pub struct Windows {
    pub patterns: Range<usize>,
    pub queries: Range<usize>,
    /// The cell numbers set aside for each member: its patterns', in whole bands.
    pub stride: usize,
}

impl Windows {
    pub fn new<V: Vector>(axes: &Axes, top: Rank) -> Self {
        let (patterns, queries) = (axes.patterns.window(top), axes.queries.window(top));
        Self { stride: patterns.len().next_multiple_of(V::WORDS), patterns, queries }
    }

    /// The numbers and the columns of some cells of patterns, as far as a member visits them.
    pub fn numbered(
        &self,
        axes: &Axes,
        member: usize,
        rank: Rank,
        cells: Range<usize>,
    ) -> impl Iterator<Item = (usize, LineSet)> {
        let own = axes.patterns.window(rank);
        let number = move |cell: usize| member * self.stride + cell - self.patterns.start;
        (cells.start.max(own.start)..cells.end.min(own.end))
            .map(move |cell| (number(cell), axes.patterns.cells[cell]))
    }
}
