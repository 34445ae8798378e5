//! Rows to grids, and the numbers along their edges.

use std::io::Read;

use anyhow::Result;

use super::items::Item;
use super::lines::{LineNumber, at};
use super::row::InputRow;
use super::words::{Cell, Entry, LEAST, MARKS, counts_up, is_permutation};
use super::{Kind, Purpose, Reader};
use crate::board::{Puzzle, Size, Square};

impl<R: Read> Reader<R> {
    /// Takes a grid if one starts here, or a ruled line that is no part of one.
    pub(super) fn grid(&mut self) -> Result<bool> {
        let row = self.row();
        let among_vectors = self.under_board && self.is_after(Kind::Vector) && row.is_vector();
        let (Some(width), false) = (row.width(), among_vectors) else { return Ok(false) };
        let (line, is_vector, queens, side) =
            (row.line, row.is_vector(), row.queens(), width.isqrt());
        self.close_up(width)?;
        let could_be_flat =
            side >= LEAST && side * side == width && (!is_vector || 2 * queens > side);
        let is_flat = could_be_flat
            && (queens == side
                || self.rows_alike(0, width)? < width
                    && (queens > 1
                        || self.rows_alike(0, width)? == 1 && !self.row().ornamental
                        || marks(self.row()) == side));
        let rows: Vec<Vec<Cell>> = if is_flat
            && self.expected.size != Some(width)
            && !(self.expected.purpose == Purpose::Puzzle && self.rows_alike(0, width)? >= width)
        {
            self.take_row().cells.unwrap_or_default().chunks(side).map(Vec::from).collect()
        } else if self.is_ornament(width)? {
            self.ahead[0] = Item::Gap;
            return Ok(true);
        } else if self.grid_at(0)?.is_some() {
            (0..width).map(|_| self.take_row().cells.unwrap_or_default()).collect()
        } else {
            let is_grid_row = |row: &InputRow| {
                row.width() == Some(width) && row.queens() == 1 && row.lone_word().is_none()
            };
            let is_cut_short = width >= LEAST
                && is_grid_row(self.row())
                && (self.is_after(Kind::Grid) || self.peek_row(1)?.is_some_and(is_grid_row));
            return if is_cut_short || !is_vector && self.row().packed.is_none() {
                Err(self.misshapen_grid()?)
            } else {
                Ok(false)
            };
        };
        let (puzzle, slip) = draw(&rows, self.expected.purpose)
            .map_err(|(row, cause)| at(line + if is_flat { 0 } else { row }, cause))?;
        self.found(line, Kind::Grid, puzzle, slip);
        Ok(true)
    }

    /// Takes the empty lines out of a grid that has one after every row.
    fn close_up(&mut self, width: Size) -> Result<()> {
        let is_row = |row: &InputRow| {
            row.width() == Some(width)
                && !row.ornamental
                && (row.queens() == 1 || row.queens() == 0 && !row.is_vector())
        };
        for offset in 0..(2 * width).saturating_sub(1) {
            let item = self.peek(offset)?;
            if width < LEAST
                || !if offset % 2 == 0 {
                    item.row().is_some_and(is_row)
                } else {
                    matches!(item, Item::Gap)
                }
            {
                return Ok(());
            }
        }
        let rows: Vec<_> = self.ahead.drain(..(2 * width).saturating_sub(1)).step_by(2).collect();
        rows.into_iter().rev().for_each(|row| self.ahead.push_front(row));
        Ok(())
    }

    /// How many rows from that offset on are `width` cells wide, counting to two grids at most.
    fn rows_alike(&mut self, start: usize, width: Size) -> Result<usize> {
        let mut rows = 0;
        while rows < 2 * width.max(1)
            && self.peek_row(start + rows)?.is_some_and(|row| row.width() == Some(width))
        {
            rows += 1;
        }
        Ok(rows)
    }

    fn is_ornament(&mut self, width: Size) -> Result<bool> {
        if !self.row().ornamental
            || self.rows_alike(0, width)? == width
                && (width > 1
                    || self.expected.purpose == Purpose::Puzzle
                    || self.last.is_none() && matches!(self.peek(1)?, Item::End))
        {
            return Ok(false);
        }
        // In a grid that is drawn with dashes, a row of them is a row.
        let symbol = self.row().cells.iter().flatten().copied().find(|&cell| cell != Cell::Empty);
        let shares = |next: &InputRow| {
            next.width() == Some(width)
                && !next.ornamental
                && next.cells.iter().flatten().any(|&cell| Some(cell) == symbol)
        };
        Ok(!self.peek_row(1)?.is_some_and(shares))
    }

    /// The size of the grid that starts at that offset, if one does.
    pub(super) fn grid_at(&mut self, start: usize) -> Result<Option<Size>> {
        let Some(first) = self.peek_row(start)? else { return Ok(None) };
        let (Some(size), is_vector, in_column) =
            (first.width(), first.is_vector(), first.lone_entry().is_some())
        else {
            return Ok(None);
        };
        let rows = self.rows_alike(start, size)?;
        if size == 1 && is_vector || rows < size {
            return Ok(None);
        }
        let queens: usize =
            self.ahead.range(start..start + size).filter_map(Item::row).map(InputRow::queens).sum();
        let cells = |offset: usize| {
            self.ahead.get(start + offset).and_then(Item::row).map(|row| &row.cells)
        };
        // One row over and over is a program that is stuck, and no stack of grids.
        let varies = (1..rows).any(|offset| cells(offset) != cells(0));
        let ends = self.peek_row(start + size)?.is_none_or(|next| {
            // The next grid's size may follow; but 10, 11, 3 is a column of numbers.
            let is_size = rows == size && next.lone_entry().is_some() && !(in_column && size <= 2);
            let is_other = rows == size || rows == 2 * size && varies || next.ornamental;
            is_size || is_other && size >= LEAST && (!is_vector || queens == size)
        });
        Ok(ends.then_some(size))
    }

    /// Says what is wrong with the grid that the next row starts.
    pub(super) fn misshapen_grid(&mut self) -> Result<anyhow::Error> {
        let (line, size) = (self.row().line, self.row().width().unwrap_or(0));
        let rows = self.rows_alike(0, size)?.min(size);
        Ok(match self.peek_row(rows)? {
            Some(row) if rows == size => at(
                row.line,
                format!(
                    "a grid {size} wide ends after row {size}; write . for an empty square, and part boards with an empty line"
                ),
            ),
            Some(row) => at(
                row.line,
                format!("expected a row of {size} squares, like the one on line {line}"),
            ),
            None if rows == 1 => at(
                line,
                "a grid needs as many rows as columns; in a vector, write _ for an open row",
            ),
            None => at(
                line,
                format!(
                    "this grid is {size} wide but {rows} high; it must be square, with no empty line or text inside"
                ),
            ),
        })
    }

    /// Takes the numbers of a grid's columns, and says so. Takes the number off a numbered row too.
    pub(super) fn margin(&mut self) -> Result<bool> {
        let len = self.row().len();
        if len < LEAST || self.under_board && self.is_after(Kind::Vector) && self.serial.is_none() {
            return Ok(false);
        }
        if self.row().entries().is_some_and(|entries| counts_up(&entries)) {
            let (under_grid, next) =
                (self.under_board && self.last == Some((Kind::Grid, len)), self.after(0)?);
            let is_grid_row = |row: &InputRow| {
                row.width() == Some(len) && (!row.is_vector() || row.queens() == 1)
            };
            let is_above = self.peek_row(next)?.is_some_and(is_grid_row)
                && (next == 1
                    || self.ahead[next].row().is_some_and(|row| row.framed || !row.is_vector()))
                || self.numbering(next)?.is_some();
            if under_grid || is_above {
                self.take_row();
                return Ok(true);
            }
        }
        self.serial = match self.serial {
            Some([next, _]) if self.row().entries().is_some_and(|entries| entries[0] == next) => {
                self.serial
            }
            _ => self.numbering(0)?,
        };
        let mut queen_before_number = |offset: usize| -> Result<_> {
            let entries =
                self.peek_row(offset)?.filter(|row| row.len() > LEAST).and_then(InputRow::entries);
            Ok(entries.and_then(|entries| {
                let (&number, cells) = entries.split_last()?;
                let cells = cells.strip_prefix(&[number]).filter(|_| number > 1).unwrap_or(cells);
                cells.iter().filter(|&&cell| cell != 0).eq([&1]).then_some(number)
            }))
        };
        if let Some(number @ 2..) = queen_before_number(2)?
            && queen_before_number(3)?.is_some_and(|next| next.abs_diff(number) == 1)
        {
            return Err(at(
                self.row().line,
                "a grid of 0 and 1 cannot have numbers on its right; leave them out",
            ));
        }
        let mut only_number = |offset: usize, number: Entry| -> Result<bool> {
            let entries = self.peek_row(offset)?.and_then(InputRow::entries);
            Ok(entries
                .is_some_and(|entries| entries.iter().filter(|&&entry| entry != 0).eq([&number])))
        };
        if only_number(0, 1)? && only_number(1, 2)? && only_number(2, 3)? {
            return Err(at(
                self.row().line,
                "this looks like a grid with numbered queens; write 1 or Q for each",
            ));
        }
        // As many as a grid has, so that it can be seen whole.
        let is_binary = self
            .row()
            .entries()
            .is_some_and(|entries| entries[1..].iter().all(|entry| matches!(entry, 0 | 1)));
        for offset in 0..if is_binary { len - 1 } else { 1 } {
            let Some([next, step]) = self.serial else { break };
            let numbered = |row: &InputRow| {
                Some((row.line, row.entries()?.strip_prefix(&[next])?.to_vec()))
                    .filter(|_| row.len() > LEAST)
            };
            let Some((line, entries)) = self.peek_row(offset)?.and_then(numbered) else { break };
            self.ahead[offset] = Item::Row(InputRow::of_entries(line, entries));
            self.serial =
                (!is_binary || offset + 2 < len).then_some([next.saturating_add(step), step]);
        }
        Ok(false)
    }

    /// The first number and the step, if the rows from there on are whole without their first
    /// entries, and those count up or down.
    fn numbering(&mut self, start: usize) -> Result<Option<[Entry; 2]>> {
        let mut firsts = Vec::new();
        for offset in start..start + 3 {
            let Some(entries) =
                self.peek_row(offset)?.filter(|row| row.len() > LEAST).and_then(InputRow::entries)
            else {
                break;
            };
            let (first, rest) = (entries[0], &entries[1..]);
            if rest.iter().filter(|&&entry| entry != 0).eq([&1]) {
                firsts.push(first);
            } else if firsts.len() < 2 && (0..=2).contains(&first) && is_permutation(rest) {
                firsts.push(first);
                if let [first @ (0 | 1), second] = firsts[..]
                    && second == first + 1
                {
                    return Ok(Some([first, 1]));
                }
            } else {
                break;
            }
        }
        Ok(match firsts[..] {
            [first @ (0 | 1), second, third] if [second, third] == [first + 1, first + 2] => {
                Some([first, 1])
            }
            [first @ (3..), second, third] if [second, third] == [first - 1, first - 2] => {
                Some([first, -1])
            }
            _ => None,
        })
    }
}

/// How many of its cells are the rarest mark that it has.
fn marks(row: &InputRow) -> usize {
    let count = |mark: Cell| row.cells.iter().flatten().filter(|&&cell| cell == mark).count();
    MARKS.map(count).into_iter().filter(|&count| count > 0).min().unwrap_or(0)
}

/// With a word on what was likely meant. Fails with a row, from 0, and a cause.
fn draw(
    rows: &[Vec<Cell>],
    purpose: Purpose,
) -> Result<(Puzzle, Option<&'static str>), (LineNumber, &'static str)> {
    let first_with = |wanted: Cell| rows.iter().position(|row| row.contains(&wanted));
    let stands_once =
        |mark: &Cell| rows.iter().all(|row| row.iter().filter(|&cell| cell == mark).count() == 1);
    let queen = match (first_with(Cell::Queen), first_with(Cell::One)) {
        (Some(one), Some(other)) => {
            return Err((
                one.max(other) as LineNumber,
                "the grid has both Q and 1; use one of them for the queens",
            ));
        }
        (Some(_), None) => Some(Cell::Queen),
        (None, Some(_)) => Some(Cell::One),
        _ if purpose == Purpose::Puzzle => None,
        _ => <[Cell; 1]>::try_from(MARKS.into_iter().filter(stands_once).collect::<Vec<_>>())
            .ok()
            .map(|[mark]| mark),
    };
    if let Some(row) = first_with(Cell::Ring)
        .filter(|_| purpose == Purpose::Puzzle && first_with(Cell::Empty).is_some())
    {
        return Err((row as LineNumber, "an o could be a queen or a blocked square; write Q or x"));
    }
    let (mut puzzle, mut has_marks) = (Puzzle::empty(rows.len()), false);
    for (row, cells) in rows.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            if Some(cell) == queen {
                puzzle.add_queen(Square::new(row, column));
            } else if MARKS.contains(&cell) {
                has_marks = true;
                if cell != Cell::Ring {
                    puzzle.block(Square::new(row, column));
                }
            }
        }
    }
    Ok((
        puzzle,
        (has_marks && queen.is_none()).then_some("x, * and # are blocked squares; a queen is Q"),
    ))
}
