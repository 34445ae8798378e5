//! The colour split of one board into layers of units, and the symmetries that spare 7 in 8.
//!
//! The dark queens hold even rows `a`, odd rows `c`, even columns `b` and odd columns `d`; the
//! light queens hold the rest. A *layer* has k queens on the even-even quarter, which fixes how many
//! the other three have. A *unit* is one (a, c): the sum over (b, d) of dark × light placements.
//!
//! Checkpoints depend on the order of `rows`, and on ranks and weights. Do not change them.

use super::order::shuffle;
use crate::bits::{lowest, ones};
use crate::board::{Open, Row, Size};
use crate::count::join::matrix::{MAX_WEIGHT, Weight};
use crate::count::join::placements::{Lines, Quarter, typical_cell};

/// Indexes anything that comes once for even lines and once for odd ones.
pub type Parity = usize;
pub const EVEN: Parity = 0;
pub const ODD: Parity = 1;

/// Row parity plus column parity, modulo 2.
pub type Colour = usize;
pub const DARK: Colour = 0;
pub const LIGHT: Colour = 1;

pub struct Layer {
    pub k: usize,
    pub size: Size,
    /// Whether the board is empty, and so has its symmetries.
    symmetric: bool,
    /// For each row and column parity, the open columns.
    squares: Vec<[Lines; 2]>,
    open_rows: [Lines; 2],
    /// Every `a` and every `c`, shuffled.
    pub rows: [Vec<Lines>; 2],
    /// For each colour and parity, its column sets: `b` and `d`, or what they leave. By rank.
    columns: [[Vec<Lines>; 2]; 2],
    /// The most that the squared offsets of the dark columns, and of the light ones, add up to.
    widest_columns: [usize; 2],
    pub effort_per_entry: f64,
}

/// The layers of a board, by k.
pub fn layers(open: &Open, symmetric: bool) -> Vec<Layer> {
    let by_parity = |lines: &mut dyn Iterator<Item = usize>| {
        let mut sets: [Lines; 2] = [0; 2];
        lines.for_each(|line| sets[line % 2] |= 1 << (line / 2));
        sets
    };
    let size = open.size();
    let squares: Vec<_> = (0..size).map(|row| by_parity(&mut ones(open.in_row(row)))).collect();
    let (open_rows, open_columns) = (by_parity(&mut open.rows()), by_parity(&mut open.columns()));
    let layer = |k: usize| {
        let odd_odd = (k + members(open_rows[ODD])).checked_sub(members(open_columns[EVEN]))?;
        let mut layer = Layer {
            k,
            size,
            symmetric,
            squares: squares.clone(),
            open_rows,
            rows: Default::default(),
            columns: Default::default(),
            widest_columns: [0; 2],
            effort_per_entry: 0.0,
        };
        for (parity, queens) in [(EVEN, k), (ODD, odd_odd)] {
            layer.rows[parity] = shuffle(layer.sets(open_rows[parity], queens, parity));
            let dark = layer.sets(open_columns[parity], queens, parity);
            layer.columns[LIGHT][parity] =
                dark.iter().map(|set| set ^ open_columns[parity]).collect();
            layer.columns[DARK][parity] = dark;
            for colour in [DARK, LIGHT] {
                let spreads =
                    layer.columns[colour][parity].iter().map(|&set| spread(size, set, parity));
                layer.widest_columns[colour] += spreads.max()?;
            }
        }
        // On an even board, a mirror swaps the colours, and so layer k with layer N/2 − k.
        let mirrored = symmetric && size.is_multiple_of(2) && 4 * k < size;
        let exists = !mirrored && layer.rows.iter().all(|sets| !sets.is_empty());
        exists.then(|| Layer { effort_per_entry: layer.guess_effort(), ..layer })
    };
    (0..=members(open_rows[EVEN])).filter_map(layer).collect()
}

impl Layer {
    /// The sets of `queens` of the given lines, by rank. An odd board's mirrors keep each line's
    /// parity, so one of each two mirror images among its even sets stands for both.
    fn sets(&self, lines: Lines, queens: usize, parity: Parity) -> Vec<Lines> {
        let halved = self.symmetric && self.size % 2 == 1 && parity == EVEN;
        let wanted = |&set: &Lines| {
            set & !lines == 0
                && members(set) == queens
                && !(halved && self.reverse(set, EVEN) < set)
        };
        let mut sets: Vec<Lines> = (0..=lines).filter(wanted).collect();
        sets.sort_by_key(|&set| self.rank(set, parity));
        sets
    }

    fn width(&self, parity: Parity) -> usize {
        (self.size + 1 - parity) / 2
    }

    fn reverse(&self, set: Lines, parity: Parity) -> Lines {
        set.reverse_bits().checked_shr(Lines::BITS - self.width(parity) as u32).unwrap_or(0)
    }

    /// The rank of a set of rows or columns is the greater of its two parities' ranks. No mirror
    /// changes that. Transposing swaps rows with columns, so only columns that rank no higher than
    /// the rows need counting.
    pub fn rank(&self, set: Lines, parity: Parity) -> Lines {
        match (self.symmetric, self.size % 2, parity) {
            (false, ..) | (_, 1, ODD) => 0,
            (_, 1, _) => set.min(self.reverse(set, EVEN)),
            _ => {
                let set = if parity == ODD { self.reverse(set, ODD) } else { set };
                set.min(set ^ lowest(self.size / 2) as Lines)
            }
        }
    }

    /// How many even sets this one stands for on an odd board.
    fn mirror_images(&self, set: Lines) -> Weight {
        if self.symmetric && self.size % 2 == 1 && self.reverse(set, EVEN) != set { 2 } else { 1 }
    }

    /// How many units this one stands for; 0 if another stands for it, or it is provably empty.
    ///
    /// Of each class, the one kept has its rank from `a`. So `a` alone decides the columns to visit.
    pub fn unit_weight(&self, a: Lines, c: Lines) -> Weight {
        if !(self.has_room(DARK, a, c) && self.has_room(LIGHT, a, c)) {
            return 0;
        }
        if !self.symmetric || self.size % 2 == 1 {
            return self.mirror_images(a);
        }
        let all = self.open_rows[EVEN];
        let turned = (self.reverse(c, ODD), self.reverse(a, EVEN));
        let images = [(a, c), turned, (a ^ all, c ^ all), (turned.0 ^ all, turned.1 ^ all)];
        let kept = images.iter().max_by_key(|&&(a, c)| (members(a), self.rank(a, EVEN), a, c));
        let repeats = images.iter().filter(|&&image| image == (a, c)).count() as Weight;
        if kept == Some(&(a, c)) { 4 / repeats } else { 0 }
    }

    /// Whether a colour's queens could all have their own diagonals.
    ///
    /// Measured from the centre, (r − c)² + (r + c)² = 2r² + 2c². So the queens' rows and columns
    /// fix the sum of their diagonals' squared offsets, and it cannot be less than for the m
    /// innermost diagonals of each direction. Those are two apart, and give m(m² − 1)/3 at least.
    fn has_room(&self, colour: Colour, a: Lines, c: Lines) -> bool {
        let [even, odd] = [self.rows_of(colour, EVEN, a), self.rows_of(colour, ODD, c)];
        let queens = members(even) + members(odd);
        let rows = spread(self.size, even, EVEN) + spread(self.size, odd, ODD);
        3 * (rows + self.widest_columns[colour]) >= 4 * (queens.pow(3) - queens)
    }

    /// How many column sets of a parity to visit for `a`. They are the first of their order.
    pub fn visited(&self, a: Lines, parity: Parity) -> usize {
        let top = self.rank(a, EVEN);
        self.columns[DARK][parity].partition_point(|&set| self.rank(set, parity) <= top)
    }

    /// The weights of those column sets. A pair (b, d) weighs the lesser of its two weights.
    pub fn column_weights(&self, a: Lines, parity: Parity) -> Vec<Weight> {
        let weight = |&set: &Lines| match (self.symmetric, self.size % 2, parity) {
            (true, 1, ODD) => MAX_WEIGHT,
            _ if self.rank(set, parity) < self.rank(a, EVEN) => 2 * self.mirror_images(set),
            _ => self.mirror_images(set),
        };
        self.columns[DARK][parity][..self.visited(a, parity)].iter().map(weight).collect()
    }

    fn rows_of(&self, colour: Colour, parity: Parity, dark_rows: Lines) -> Lines {
        if colour == DARK { dark_rows } else { dark_rows ^ self.open_rows[parity] }
    }

    /// A colour's quarter on the rows of one parity, given the dark ones among those rows.
    pub fn quarter(&self, colour: Colour, parity: Parity, dark_rows: Lines) -> Quarter {
        let column_parity = colour ^ parity;
        let with_squares = |row: Row| (row, self.squares[row][column_parity]);
        let rows = ones(self.rows_of(colour, parity, dark_rows).into());
        let rows = rows.map(|index| with_squares(2 * index + parity)).collect();
        Quarter { size: self.size, column_parity, rows }
    }

    /// The column sets of that quarter.
    pub fn cells(&self, colour: Colour, row_parity: Parity) -> &[Lines] {
        &self.columns[colour][colour ^ row_parity]
    }

    fn queens(&self, colour: Colour) -> usize {
        [EVEN, ODD]
            .map(|parity| members(self.rows_of(colour, parity, self.rows[parity][0])))
            .iter()
            .sum()
    }

    /// The *slight* colour, which has fewer queens, and then the *heavy* one.
    pub fn colours(&self) -> [Colour; 2] {
        if self.queens(DARK) < self.queens(LIGHT) { [DARK, LIGHT] } else { [LIGHT, DARK] }
    }

    /// Roughly what a unit costs for each pair of cells that it visits, in no particular unit.
    /// Cuts make a join grow more slowly than its pairs; the power is fitted to N = 21.
    fn guess_effort(&self) -> f64 {
        let cell = |colour: Colour, parity: Parity| {
            let quarter = self.quarter(colour, parity, self.rows[parity][0]);
            typical_cell(quarter.width(), quarter.queens())
        };
        [DARK, LIGHT]
            .map(|colour| cell(colour, EVEN) * cell(colour, ODD))
            .iter()
            .sum::<f64>()
            .powf(0.6)
    }

    /// Roughly how many placements the two quarters on odd rows have, for one `c`.
    pub fn typical_queries(&self) -> f64 {
        let placements = |colour: Colour| {
            let quarter = self.quarter(colour, ODD, self.rows[ODD][0]);
            typical_cell(quarter.width(), quarter.queens()) * self.cells(colour, ODD).len() as f64
        };
        placements(DARK) + placements(LIGHT)
    }
}

fn members(set: Lines) -> usize {
    set.count_ones() as usize
}

/// The sum of the lines' squared offsets from the centre, in half squares.
fn spread(size: Size, set: Lines, parity: Parity) -> usize {
    ones(set.into()).map(|index| (2 * (2 * index + parity)).abs_diff(size - 1).pow(2)).sum()
}
