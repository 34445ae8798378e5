//! A count as numbered units of work, in series: one for each layer and, for a count of unique
//! solutions, one for each turn of the board.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::layer::{DARK, EVEN, Layer, ODD, Parity, layers};
use super::order::{Grid, Number};
use super::turns::Turn;
use crate::board::{Count, Open, Puzzle, Size};
use crate::count::run::tally::Tally;
use crate::limits;

pub struct Job {
    size: Size,
    unique: bool,
    pub(in crate::count) series: Vec<Series>,
}

pub(in crate::count) enum Series {
    Layer(Box<Layer>),
    Turn(Turn),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit {
    /// A position in the job's list of series.
    pub series: usize,
    pub number: Number,
}

/// A guess at the time that some work takes. Only ratios mean anything.
pub type Effort = f64;

/// Part `index` of `of`, counting from 1: that slice of every series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    fn slice(self, units: usize) -> Range<Number> {
        let edge = |index: u32| (units as u64 * u64::from(index) / u64::from(self.of)) as Number;
        edge(self.index - 1)..edge(self.index)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
        let shard = numbers.map(|(index, of)| Shard { index, of });
        let valid = shard
            .filter(|shard| (1..=shard.of).contains(&shard.index) && shard.of <= limits::SHARDS);
        valid.ok_or_else(|| {
            "write I/M, such as 3/16, with I from 1 to M and M up to 1,000,000".into()
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl Job {
    /// The given queens must be at peace. `unique` needs an empty board.
    pub fn new(puzzle: &Puzzle, unique: bool) -> Self {
        let layers = layers(&Open::new(puzzle), puzzle.is_empty()).into_iter().map(Box::new);
        let turns = [Turn::Half, Turn::Quarter].into_iter().filter(|_| unique);
        let series = layers.map(Series::Layer).chain(turns.map(Series::Turn)).collect();
        Self { size: puzzle.size(), unique, series }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_unique(&self) -> bool {
        self.unique
    }

    pub fn series_names(&self) -> impl Iterator<Item = String> {
        self.series.iter().map(|series| match series {
            Series::Layer(layer) => format!("k={}", layer.k),
            Series::Turn(Turn::Half) => "half turn".into(),
            Series::Turn(Turn::Quarter) => "quarter turn".into(),
        })
    }

    pub(in crate::count) fn grid(&self, series: usize) -> Grid {
        match &self.series[series] {
            Series::Layer(layer) => {
                Grid { height: layer.rows[EVEN].len(), width: layer.rows[ODD].len() }
            }
            Series::Turn(_) => Grid { height: self.size, width: self.size },
        }
    }

    /// Roughly what the unit at that place in the grid costs, in no particular unit.
    pub(in crate::count) fn effort(&self, series: usize, row: usize, column: usize) -> Effort {
        let Series::Layer(layer) = &self.series[series] else { return 0.0 };
        let (a, c) = (layer.rows[EVEN][row], layer.rows[ODD][column]);
        if layer.unit_weight(a, c) == 0 {
            return 0.0;
        }
        layer.effort_per_entry * (layer.visited(a, EVEN) * layer.visited(a, ODD)) as f64
    }

    /// How many entries the joins of a board without symmetries have in all.
    pub fn entries(&self) -> f64 {
        let entries = |series: &Series| {
            let Series::Layer(layer) = series else { return 0.0 };
            let sets = |parity: Parity| {
                (layer.rows[parity].len() * layer.cells(DARK, parity).len()) as f64
            };
            sets(EVEN) * sets(ODD)
        };
        self.series.iter().map(entries).sum()
    }

    /// The mean effort of each series' units, from a sample.
    pub fn mean_efforts(&self) -> Vec<Effort> {
        let mean = |series: usize| {
            let grid = self.grid(series);
            let (rows, columns) = (grid.height.min(256), grid.width.min(32));
            let efforts = (0..rows * columns).map(|at| self.effort(series, at % rows, at / rows));
            efforts.sum::<Effort>() / (rows * columns) as f64
        };
        (0..self.series.len()).map(mean).collect()
    }

    /// A tally of the shard with nothing done.
    pub fn start(&self, shard: Shard) -> Tally {
        let grids = (0..self.series.len()).map(|series| self.grid(series));
        Tally::new(grids.map(|grid| shard.slice(grid.height * grid.width)))
    }

    /// The answer, from the sum of each series over all its units.
    pub fn total(&self, sums: &[Count]) -> Count {
        let times = |series: &Series| if let Series::Turn(Turn::Quarter) = series { 2 } else { 1 };
        let sum = self.series.iter().zip(sums).map(|(series, sum)| times(series) * sum).sum();
        // Burnside's lemma: the classes are the mean number of solutions that a symmetry leaves
        // unchanged. There are two quarter turns, and the four mirrors fix only the 1 × 1 board.
        match (self.unique, self.size) {
            (false, _) => sum,
            (true, 1) => (sum + 4) / 8,
            (true, _) => sum / 8,
        }
    }
}
