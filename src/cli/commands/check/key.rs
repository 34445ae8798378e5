//! The answer key of `check --all`: every solution, and which of them a file has had.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow, ensure};

use crate::bits::BitSet;
use crate::board::{Count, Packed, Row, Size, symmetry};
use crate::format::grouped;
use crate::solver::Question;
use crate::{Board, Error, Solver};

/// The most solutions that are kept track of.
const MOST: Count = 20_000_000;
/// An empty board up to this size is counted in a moment, and a larger one has too many classes.
const COUNTABLE: Size = 18;

pub struct Key {
    board: Board,
    unique: bool,
    open_rows: Vec<Row>,
    open_columns: Vec<Packed>,
    /// In order. Each is a byte for each open row: its place among the open columns.
    solutions: Vec<u8>,
    len: usize,
    ticked: BitSet,
    /// Most lists are in order, so this is tried before a search.
    next: usize,
}

impl Key {
    pub fn new(board: &Board, unique: bool) -> Result<Self> {
        let (puzzle, size) = (&board.0, board.size());
        ensure!(
            !unique || puzzle.is_empty(),
            "--unique cannot be used with --board: it is for empty boards only. Leave one of them out"
        );
        let solver = if unique { Solver::new(board).unique() } else { Solver::new(board) };
        let cannot = |error: Error| anyhow!("--all cannot list this board's solutions: {error}");
        if !puzzle.is_empty() {
            solver.plan(Question::All).map_err(cannot)?;
        }
        let most = MOST;
        let len = match puzzle.is_empty() {
            true if size > COUNTABLE => Ok(Count::MAX),
            true => solver.count(),
            false => solver.count_up_to(most + 1),
        };
        let len = len.map_err(cannot)?;
        ensure!(
            len <= most,
            "--all takes up to {} solutions, and there are more; leave it out to check each board alone",
            grouped(most)
        );

        let open_rows: Vec<_> = (0..size).filter(|&row| puzzle.queen_in(row).is_none()).collect();
        let mut taken = BitSet::new(size);
        puzzle.queens().for_each(|queen| _ = taken.insert(queen.column));
        let open_columns = (0..size)
            .filter(|&column| !taken.contains(column))
            .map(|column| column as Packed)
            .collect();
        let (len, ticked) = (len as usize, BitSet::new(0));
        let mut key = Self {
            board: board.clone(),
            unique,
            open_rows,
            open_columns,
            solutions: Vec::new(),
            len,
            ticked,
            next: 0,
        };
        let mut solutions = Vec::with_capacity(len * key.open_rows.len());
        if len > 0 {
            let shorten = |batch: Vec<Packed>| {
                batch.chunks(size).flat_map(|columns| key.short(columns)).collect()
            };
            solver
                .find_all(shorten, |batch: Vec<u8>| {
                    solutions.extend(batch);
                    ControlFlow::Continue(())
                })
                .answer?;
        }
        ensure!(
            solutions.len() == len * key.open_rows.len(),
            "the solutions that were listed are not those that were counted. That means a bug or faulty hardware"
        );
        key.solutions = solutions;
        Ok(key)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Starts a new file.
    pub fn forget(&mut self) {
        (self.ticked, self.next) = (BitSet::new(self.len), 0);
    }

    /// Takes a solution of the board. Returns whether it is new.
    pub fn tick(&mut self, columns: &[Packed]) -> bool {
        let wanted: Vec<u8> = if self.unique {
            let least: Vec<_> = symmetry::least(columns).iter().map(|&c| c as Packed).collect();
            self.short(&least).collect()
        } else {
            self.short(columns).collect()
        };
        let (mut low, mut high) = (0, self.len);
        if self.next < self.len && self.solution(self.next) == wanted {
            (low, high) = (self.next, self.next + 1);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if self.solution(middle) <= &wanted[..] { &mut low } else { &mut high } = middle;
        }
        self.next = low + 1;
        self.ticked.insert(low)
    }

    /// What to call a solution that is not new.
    pub fn repeat(&self) -> &'static str {
        if self.unique { "repeated, or an image of an earlier board" } else { "repeated" }
    }

    pub fn missing(&self) -> impl Iterator<Item = Vec<Packed>> {
        (0..self.len).filter(|&at| !self.ticked.contains(at)).map(|at| {
            let mut places =
                self.solution(at).iter().map(|&place| self.open_columns[usize::from(place)]);
            let given = |row: Row| self.board.0.queen_in(row).map(|column| column as Packed);
            (0..self.board.size()).filter_map(|row| given(row).or_else(|| places.next())).collect()
        })
    }

    fn solution(&self, at: usize) -> &[u8] {
        &self.solutions[at * self.open_rows.len()..][..self.open_rows.len()]
    }

    fn short(&self, columns: &[Packed]) -> impl Iterator<Item = u8> {
        let is_whole = self.open_rows.len() == columns.len();
        let place = move |column: Packed| {
            if is_whole {
                column as usize
            } else {
                self.open_columns.partition_point(|&open| open < column)
            }
        };
        self.open_rows.iter().map(move |&row| place(columns[row]) as u8)
    }
}
