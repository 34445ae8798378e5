//! Prices, which show that too few diagonals are left when they are taken together.
//!
//! Give each open column a price of any sign, and each diagonal one of at least 0. A square costs
//! the sum of its three. A solution uses each column once and each diagonal at most once, so it
//! costs no more than all the prices; and no less than the cheapest square of each row. The *gap*
//! between those two must pay for whatever a solution spends above the cheapest. A diagonal that
//! is known to get a queen is like a column.
//!
//! Good prices come from scaling, in floating point. But any prices are sound, and they are rounded
//! and added up as integers, so a verdict is a proof. Only + − × ÷ are used, so every CPU agrees.

use std::collections::HashMap;

use super::domain::{Domain, Work};
use super::squares::Index;
use crate::board::Size;

/// A row, a column or a diagonal. All four kinds are numbered together.
pub type Line = u16;
/// In 1,024ths of a bit.
type Price = i64;

/// A square weighs the product of its lines' factors, and a price is minus the logarithm of one.
pub type Factors = Vec<f64>;

/// No product of four factors can overflow or vanish.
const FACTORS: [f64; 2] = [1e-60, 1e60];
/// On a larger board, lines would not fit their type.
pub const MOST_ROWS: usize = 128;

pub struct Prices {
    side: usize,
    /// For each open square: its row, its column and its two diagonals.
    lines_of: Vec<[Line; 4]>,
    pub factors: Factors,
    /// The diagonals that must get a queen.
    pub needed: Vec<Line>,
    /// The most that each factor may be. It is over 1 for a line that still needs a queen.
    caps: Vec<f64>,
    /// The free squares of the rows without a queen, by row; their weights; and their lines.
    squares: Vec<[Line; 4]>,
    weights: Vec<f64>,
    lines: [Vec<Line>; 4],
    sums: Vec<f64>,
    prices: Vec<Price>,
}

impl Prices {
    pub fn new(domain: &Domain, size: Size) -> Self {
        let (side, mut diagonals) = (domain.squares.side, HashMap::new());
        let mut lines_of = Vec::new();
        for (row, column) in (0..side * side).map(|at| (at / side, at % side)) {
            let square = domain.lines.square(row, column);
            let [falling, rising] =
                [square.falling(size), 2 * size + square.rising()].map(|diagonal| {
                    let next = 2 * side + diagonals.len();
                    *diagonals.entry(diagonal).or_insert(next)
                });
            lines_of.push([row, side + column, falling, rising].map(|line| line as Line));
        }
        const { assert!(2 * MOST_ROWS * (MOST_ROWS + 1) <= Line::MAX as usize) };
        let len = 2 * side + diagonals.len();
        let (squares, weights, lines) = Default::default();
        Self {
            side,
            lines_of,
            factors: vec![1.0; len],
            needed: Vec::new(),
            caps: vec![1.0; len],
            squares,
            weights,
            lines,
            sums: vec![0.0; len],
            prices: vec![0; len],
        }
    }

    /// In turn, scales each row and column to weigh 1, and each diagonal to weigh at most 1.
    /// Returns the work that it took. Every row without a queen must have a free square.
    pub fn scale(&mut self, domain: &Domain, rounds: usize) -> Work {
        let Self { side, lines_of, factors, squares, weights, lines, sums, needed, caps, .. } =
            self;
        caps[..2 * *side].fill(FACTORS[1]);
        caps[2 * *side..].fill(1.0);
        needed.iter().for_each(|&line| caps[usize::from(line)] = FACTORS[1]);
        for &(row, column) in &domain.placed {
            lines_of[row * *side + column].iter().for_each(|&line| caps[usize::from(line)] = 1.0);
        }
        squares.clear();
        for row in domain.open_rows() {
            squares
                .extend(domain.squares.crossing(row).map(|column| lines_of[row * *side + column]));
        }
        weights.clear();
        weights.extend(
            squares.iter().map(|square| {
                square.iter().map(|&line| factors[usize::from(line)]).product::<f64>()
            }),
        );
        for (kind, lines) in lines.iter_mut().enumerate() {
            lines.clear();
            for square in squares.iter() {
                if std::mem::replace(&mut sums[usize::from(square[kind])], 1.0) == 0.0 {
                    lines.push(square[kind]);
                }
            }
            lines.iter().for_each(|&line| sums[usize::from(line)] = 0.0);
        }
        for (square, weight) in squares.iter().zip(weights.iter()) {
            sums[usize::from(square[1])] += weight;
        }
        // Each pass applies one kind's new factors, and adds up the next kind. Rows come last.
        for kind in [1, 2, 3, 0].into_iter().cycle().take(4 * rounds) {
            for line in lines[kind].iter().map(|&line| usize::from(line)) {
                let factor = (factors[line] / sums[line]).clamp(FACTORS[0], caps[line]);
                (sums[line], factors[line]) = (factor / factors[line], factor);
            }
            for (square, weight) in squares.iter().zip(weights.iter_mut()) {
                *weight *= sums[usize::from(square[kind])];
                sums[usize::from(square[(kind + 1) % 4])] += *weight;
            }
            lines[kind].iter().for_each(|&line| sums[usize::from(line)] = 0.0);
        }
        lines[1].iter().for_each(|&line| sums[usize::from(line)] = 0.0);
        (squares.len() * (rounds + 2)) as Work
    }

    /// After `scale`: the squares that no solution uses, or `None` if there is no solution.
    pub fn rule_out(&mut self) -> Option<impl Iterator<Item = (Index, Index)>> {
        let mut gap = 0;
        for lines in &self.lines[1..] {
            for line in lines.iter().map(|&line| usize::from(line)) {
                let price = price(self.factors[line]);
                self.prices[line] = if self.caps[line] > 1.0 { price } else { price.max(0) };
                gap += self.prices[line];
            }
        }
        let is_needed = |line: &usize| self.caps[*line] > 1.0;
        let served =
            self.lines.iter().flatten().map(|&line| usize::from(line)).filter(is_needed).count();
        if served < (0..self.caps.len()).filter(is_needed).count()
            || self.lines.iter().any(|lines| lines.len() < self.lines[0].len())
        {
            return None;
        }
        let cost = |prices: &[Price], square: &[Line; 4]| {
            square[1..].iter().map(|&line| prices[usize::from(line)]).sum::<Price>()
        };
        for row in self.squares.chunk_by(|one, other| one[0] == other[0]) {
            let cheapest = row.iter().map(|square| cost(&self.prices, square)).min().unwrap_or(0);
            self.prices[usize::from(row[0][0])] = cheapest;
            gap -= cheapest;
        }
        let Self { prices, squares, side, .. } = &*self;
        let too_dear = squares
            .iter()
            .filter(move |square| cost(prices, square) - prices[usize::from(square[0])] > gap);
        (gap >= 0).then(|| {
            too_dear.map(|square| (usize::from(square[0]), usize::from(square[1]) - *side))
        })
    }

    /// After `scale`: the square that has the largest share of its row.
    pub fn likeliest(&self) -> (Index, Index) {
        let heaviest =
            self.squares.iter().zip(&self.weights).max_by(|one, other| one.1.total_cmp(other.1));
        let (square, _) = heaviest.expect("a row has a free square");
        (usize::from(square[0]), usize::from(square[1]) - self.side)
    }

    /// After `scale`: the diagonal that is nearest to half full, if any is far from full and empty.
    pub fn most_doubtful(&mut self) -> Option<Line> {
        let Self { squares, weights, sums, lines, caps, .. } = self;
        for (square, weight) in squares.iter().zip(weights.iter()) {
            square[2..].iter().for_each(|&line| sums[usize::from(line)] += weight);
        }
        let mut best = (0.02, None);
        for &line in lines[2..].iter().flatten() {
            let load = std::mem::take(&mut sums[usize::from(line)]);
            if load.min(1.0 - load) > best.0 && caps[usize::from(line)] == 1.0 {
                best = (load.min(1.0 - load), Some(line));
            }
        }
        best.1
    }

    /// The squares of a diagonal, free or not.
    pub fn squares_on(&self, line: Line) -> impl Iterator<Item = (Index, Index)> {
        (0..self.lines_of.len())
            .filter(move |&at| self.lines_of[at].contains(&line))
            .map(|at| (at / self.side, at % self.side))
    }

    /// After `scale`: how many diagonals have a free square, for each row. A solution needs
    /// 2, and an empty board has nearly 4.
    pub fn diagonals_per_row(&self) -> f64 {
        (self.lines[2].len() + self.lines[3].len()) as f64 / self.lines[0].len() as f64
    }

    /// After `scale`: how scarce diagonals are, as their prices in bits for each row.
    pub fn scarcity(&self) -> f64 {
        let prices =
            self.lines[2..].iter().flatten().map(|&line| price(self.factors[usize::from(line)]));
        prices.sum::<Price>() as f64 / (1024 * self.lines[0].len()) as f64
    }
}

/// The system's logarithm differs between machines. This one is a cubic in the mantissa.
fn price(factor: f64) -> Price {
    let (bits, one) = (factor.to_bits(), 1_f64.to_bits());
    let exponent = (bits >> 52) as Price - (one >> 52) as Price;
    let over = f64::from_bits(bits & ((1 << 52) - 1) | one) - 1.0;
    -1024 * exponent - (over * (1457.0 + over * (-596.0 + over * 163.0))) as Price
}
