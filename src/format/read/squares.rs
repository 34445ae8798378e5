//! Rows of two numbers to lists of squares.

use std::collections::HashSet;
use std::io::Read;

use anyhow::Result;

use super::lines::{LineNumber, at};
use super::pairs::Notation;
use super::row::InputRow;
use super::words::{Entry, LEAST, is_permutation};
use super::{Kind, Parsed, Purpose, Reader};
use crate::board::{Base, Puzzle, Size, Square};
use crate::limits;

impl<R: Read> Reader<R> {
    /// Takes a list of squares if one starts here.
    pub(super) fn squares(&mut self) -> Result<bool> {
        let (line, Some(first)) = (self.row().line, self.row().pair()) else { return Ok(false) };
        let notation = first.notation;
        let square = move |row: &InputRow| {
            row.pair().filter(|pair| pair.notation == notation).map(|pair| (row.line, pair.numbers))
        };
        let mut run = 1;
        while run < LEAST && self.peek_row(run)?.and_then(square).is_some() {
            run += 1;
        }
        let is_stated = self.expected.purpose == Purpose::Puzzle
            && self.stated_size().is_some_and(|size| size > 2);
        let least = if notation == Notation::Bare { LEAST } else { 2 };
        if run < least && !is_stated && !self.is_after(Kind::Squares(notation)) {
            // One like `12:30` is text, and a bare one is a vector.
            if notation != Notation::Bare {
                self.take_row();
                self.items
                    .sorter
                    .skipped
                    .add(line, &format!("{}, {}", first.numbers[0], first.numbers[1]))?;
            }
            return Ok(notation != Notation::Bare);
        }
        // The squares of one line belong together. The next line's join them if their rows are new, or
        // if they come one by one and there are too few so far.
        let (mut squares, mut rows, mut highest) = (Vec::new(), HashSet::new(), 0);
        while let Some((start, _)) = self.peek_row(0)?.and_then(square) {
            let mut more = Vec::new();
            while let Some((_, numbers)) =
                self.peek_row(more.len())?.and_then(square).filter(|&(line, _)| line == start)
            {
                more.push(numbers);
                if squares.len() + more.len() > limits::VECTOR / 10 {
                    return Err(at(
                        line,
                        "too many squares for one list; give so large a board as a vector",
                    ));
                }
            }
            let lacks_squares = more.len() == 1
                && highest as usize >= squares.len() + usize::from(!rows.contains(&0))
                && squares.len() < limits::SVG;
            if !lacks_squares && more.iter().any(|[row, _]| rows.contains(row)) {
                break;
            }
            self.ahead.drain(..more.len());
            rows.extend(more.iter().map(|[row, _]| *row));
            highest = more.as_flattened().iter().copied().fold(highest, Entry::max);
            squares.extend(more);
        }
        self.place(line, notation, &squares).map(|()| true)
    }

    fn stated_size(&self) -> Option<Size> {
        self.expected
            .size
            .or(self.items.sorter.stated_size)
            .filter(|size| (1..=limits::VECTOR).contains(size))
    }

    fn place(
        &mut self,
        line: LineNumber,
        notation: Notation,
        squares: &[[Entry; 2]],
    ) -> Result<()> {
        let [rows, columns] =
            [0, 1].map(|side| squares.iter().map(|square| square[side]).collect::<Vec<_>>());
        let [least_row, least_column] =
            [&rows, &columns].map(|numbers| numbers.iter().copied().min().unwrap_or(0));
        let highest = squares.as_flattened().iter().copied().max().unwrap_or(0).max(0) as usize;
        let is_puzzle = self.expected.purpose == Purpose::Puzzle;
        if !is_puzzle
            && least_row != least_column
            && is_permutation(&rows)
            && is_permutation(&columns)
        {
            return Err(at(
                line,
                format!(
                    "the rows count from {least_row} and the columns from {least_column}, or else a queen is off the board; count both alike"
                ),
            ));
        }
        let from_one = least_row.min(least_column) > 0
            && (least_row == 1 || !is_puzzle || Some(highest) == self.stated_size());
        let base = match notation {
            Notation::Chess => Base::One,
            _ => *self.square_base.get_or_insert(if from_one { Base::One } else { Base::Zero }),
        };
        let size = match self.stated_size() {
            Some(size) if is_puzzle => size,
            None if is_puzzle => {
                return Err(at(
                    line,
                    "a list of squares does not say how large the board is; give N too",
                ));
            }
            _ if highest > limits::SVG.max(2 * squares.len()) => {
                return Err(at(
                    line,
                    format!(
                        "{highest} is too large for a row or column among {} squares",
                        squares.len()
                    ),
                ));
            }
            _ => (highest + 1 - base.first()).max(1),
        };
        let mut puzzle = Puzzle::empty(size);
        for &[row, column] in squares {
            let line_of = |number: Entry| {
                usize::try_from(number).ok()?.checked_sub(base.first()).filter(|&line| line < size)
            };
            let Some((down, across)) = line_of(row).zip(line_of(column)) else {
                let (first, last) = (base.first(), size - 1 + base.first());
                return Err(at(
                    line,
                    format!(
                        "the square {row},{column} is off the board, where these squares count from {first} to {last}"
                    ),
                ));
            };
            puzzle.add_queen(Square::new(
                if notation == Notation::Chess { size - 1 - down } else { down },
                across,
            ));
        }
        let base = if notation == Notation::Chess {
            self.expected.base.unwrap_or(Base::Zero)
        } else {
            base
        };
        self.push(
            Kind::Squares(notation),
            Parsed { line, size, board: Ok(puzzle), base, slip: None },
        );
        Ok(())
    }
}
