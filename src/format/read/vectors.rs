//! Rows to vectors: on one line, packed, or an entry on each line. And what a lone number is.

use std::io::Read;

use anyhow::Result;

use super::items::Item;
use super::lines::{LineNumber, at};
use super::row::{InputRow, Lead};
use super::words::{Entry, LEAST, OPEN, is_permutation, packed};
use super::{Kind, Parsed, Purpose, Reader};
use crate::board::{Base, Flaw, Puzzle, Size, Square};

const UNCLEAR: &str =
    "it is unclear where this column of numbers starts or ends; write each vector on one line";

impl<R: Read> Reader<R> {
    /// Takes the next row, which nothing else has claimed.
    pub(super) fn vector(&mut self) -> Result<()> {
        let mut row = self.take_row();
        let (line, lead, expected) =
            (row.line, row.lead, self.expected.size.or(self.last.map(|(_, size)| size)));
        if let Some(boards) = row
            .packed
            .take()
            .filter(|boards| boards.iter().all(|board| is_plausible(board)) || !row.is_vector())
        {
            return self.packed(boards.into_iter().map(|board| (line, board)).collect());
        }
        let mut entries = row.into_entries().unwrap_or_default();
        let signs = || entries.iter().filter(|&&entry| entry != OPEN);
        if signs().any(|&entry| entry < -1)
            && (entries.ends_with(&[0])
                || signs().is_sorted_by_key(|entry| entry.abs()) && entries.len() >= LEAST)
        {
            return Err(at(
                line,
                "this looks like a SAT model, whose encoding cannot be known; print the column of each row's queen",
            ));
        }
        if lead == Lead::OpenLabel
            && entries.len() > LEAST
            && !is_permutation(&entries)
            && is_permutation(&entries[1..])
            && expected != Some(entries.len())
        {
            if self.expected.size != Some(entries.len() - 1) {
                let (long, short) = (entries.len(), entries.len() - 1);
                return Err(at(
                    line,
                    format!(
                        "this could be a vector of {long}, or a numbered one of {short}; end the label with a colon, or give the size"
                    ),
                ));
            }
            entries.remove(0);
        }
        let is_heading = self.last.is_none() && matches!(entries[..], [_, _]) && {
            let next = self.after_gap()?;
            self.peek_row(next)?
                .map(size_of)
                .is_some_and(|size| size >= LEAST && entries.contains(&(size as Entry)))
        };
        let is_wild = 2 * entries
            .iter()
            .filter(|&&entry| entry > 0 && entry as usize > 3 * entries.len())
            .count()
            >= entries.len();
        let is_figures = matches!(lead, Lead::Label | Lead::OpenLabel)
            && is_wild
            && expected != Some(entries.len());
        if is_heading || is_figures {
            let text: Vec<_> = entries.iter().take(20).map(Entry::to_string).collect();
            return self.items.sorter.skipped.add(line, &text.join(" "));
        }
        self.found_vector(line, Kind::Vector, entries);
        Ok(())
    }

    /// The offset of the next item that is no gap and no text.
    fn after_gap(&mut self) -> Result<usize> {
        Ok(usize::from(matches!(self.peek(0)?, Item::Gap | Item::Text { .. })))
    }

    /// Takes the lines from here on that have one number each, if this is one.
    pub(super) fn lone_numbers(&mut self) -> Result<bool> {
        if self.row().lone_word().is_none() {
            return Ok(false);
        }
        let (line, mut column) = (self.row().line, InputRow::new(0, false, Lead::Nothing));
        // The lines of packed vectors, while no more than a size and a count stand beside them.
        let (mut boards, mut others) = (Vec::new(), Vec::new());
        let (mut broken, mut count) = (None, String::new());
        while let Some(word) = self.peek_row(0)?.and_then(InputRow::lone_word).map(String::from) {
            if column.len() + usize::from(broken.is_some()) == 1
                && self.grid_at(0)?.is_some_and(|size| {
                    size >= LEAST
                        || Some(size as Entry) == column.entries().map(|entries| entries[0])
                })
            {
                break;
            }
            let line = self.take_row().line;
            match packed(&word) {
                _ if others.len() > 2 => boards.clear(),
                Some(board) => boards.push((line, board)),
                None => {
                    others.push(line);
                    count = word.clone();
                }
            }
            if broken.is_none() {
                broken = column.push(&word).err().map(|cause| at(line, cause));
            }
            if let Some(error) = broken.take_if(|_| others.len() > 2) {
                return Err(error);
            }
        }
        let next = self.after_gap()?;
        let below = self.peek_row(next)?.filter(|row| !row.ornamental);
        let is_heading = below.is_some_and(|row| next == 0 || row.lone_word().is_none());
        let is_size = below.is_some_and(|row| column.lone_entry() == Some(size_of(row) as Entry));
        let is_packed = match &boards[..] {
            [] => false,
            // It could as well be a size or a count.
            [(_, board)] if others.is_empty() && !self.is_after(Kind::Packed) => {
                let fits = board.iter().all(|&entry| entry as usize <= board.len());
                let is_alike = self.last.is_none_or(|(_, size)| size == board.len());
                board[0] == 0
                    || !is_size
                        && (is_alike && is_permutation(board)
                            || self.last.is_none() && fits && !is_heading)
            }
            [(first, _), ..] => {
                others.iter().all(|&other| {
                    other < *first || boards.last().is_some_and(|&(last, _)| other > last)
                }) && others.len() <= 2
                    && !(boards.len() == 1 && others.len() == 2 && others[0] > *first)
            }
        };
        if is_packed {
            // A count looks just like a board that was cut short.
            others.last().map_or(Ok(()), |&line| self.items.sorter.skipped.add(line, &count))?;
            return self.packed(boards).map(|()| true);
        }
        let entries = broken
            .map_or(Ok(()), Err)
            .and_then(|()| column.into_entries().ok_or_else(|| at(line, UNCLEAR)))?;
        match entries[..] {
            [number] if number != OPEN => self.lone_number(line, number, next)?,
            // A size and a count.
            [(0..), (0..)] if next == 0 && is_heading => {}
            _ => self.column(line, entries, next)?,
        }
        Ok(true)
    }

    /// It is the board for N = 1, or a size, a count or a serial number. `next` is what follows.
    fn lone_number(&mut self, line: LineNumber, number: Entry, next: usize) -> Result<()> {
        let stands_alone = matches!(self.peek(0)?, Item::Text { parts: true })
            || matches!(self.peek(next)?, Item::End | Item::Param(..))
                && !matches!(self.peek(0)?, Item::Text { .. });
        let is_first_column = self.vector_base.map_or(matches!(number, 0 | 1), |base| {
            number as usize == base.first()
                || number == 0 && self.expected.purpose == Purpose::Puzzle
        });
        if stands_alone
            && is_first_column
            && self
                .expected
                .size
                .is_none_or(|size| size == 1 || self.expected.purpose == Purpose::Puzzle)
        {
            self.found_vector(line, Kind::Column, vec![number]);
            return Ok(());
        }
        let size = Size::try_from(number).map_err(|_| at(line, UNCLEAR))?;
        self.items.sorter.stated_size = Some(size);
        if self
            .grid_at(next)?
            .is_some_and(|found| found == size || self.expected.purpose != Purpose::Puzzle)
        {
            return Ok(());
        }
        // Do that many entries follow, on several lines?
        let (mut entries, mut rows) = (Vec::new(), 0);
        while entries.len() < size
            && let Some(more) = self
                .peek_row(next + rows)?
                .filter(|row| row.pair().is_none() || rows > 0)
                .and_then(InputRow::entries)
        {
            if rows == 0 && more.len() > 1 && (more.len() >= size || is_permutation(&more)) {
                break;
            }
            let is_last = rows > 0 && more.len() * rows != entries.len();
            entries.extend(&*more);
            rows += 1;
            if is_last {
                break;
            }
        }
        let in_column = self
            .peek_row(next)?
            .is_some_and(|row| row.lone_entry().is_some() && row.packed.is_none());
        if rows > 1 && entries.len() == size && (in_column || is_permutation(&entries)) {
            self.ahead.drain(..next + rows);
            self.found_vector(line, Kind::Column, entries);
        } else if in_column && (self.last.is_none() || rows > 1)
            || rows > 1 && entries.len() == size
        {
            return Err(at(line, UNCLEAR));
        } else if self.expected.purpose == Purpose::Puzzle
            && self.peek_row(next)?.is_some_and(|row| row.pair().is_none() && size_of(row) != size)
        {
            return Err(at(line, "a number alone above a board must be its size"));
        }
        Ok(())
    }

    /// A vector with one entry on each line.
    fn column(&mut self, line: LineNumber, mut entries: Vec<Entry>, next: usize) -> Result<()> {
        let is_solution = |entries: &[Entry]| {
            let base = if entries.contains(&0) { Base::Zero } else { Base::One };
            to_puzzle(entries, base).is_ok_and(|puzzle| Flaw::as_solution(&puzzle).is_none())
        };
        let has_size =
            entries[0] as usize == entries.len() - 1 && self.expected.size != Some(entries.len());
        if has_size && is_solution(&entries[1..]) && !is_solution(&entries) && entries.len() > LEAST
        {
            entries.remove(0);
        }
        let titled = matches!(self.peek(0)?, Item::Text { parts: true });
        let goes_on = self.peek_row(next)?.is_some_and(|row| {
            next == 0 || !titled && (entries.len() == 1 || row.lone_word().is_some())
        });
        let is_stray =
            self.last.is_some_and(|(kind, _)| kind != Kind::Column) && entries.len() < LEAST;
        if (goes_on
            || is_stray
            || !is_plausible(&entries) && entries.iter().any(|&entry| entry > 999))
            && !(entries.len() >= LEAST && is_permutation(&entries))
        {
            return Err(at(line, UNCLEAR));
        }
        self.found_vector(line, Kind::Column, entries);
        Ok(())
    }

    fn packed(&mut self, boards: Vec<(LineNumber, Vec<Entry>)>) -> Result<()> {
        if let [(line, first), ..] = &boards[..]
            && !self.is_after(Kind::Packed)
            && boards.iter().all(|(_, board)| board.iter().all(|&entry| entry <= 1))
        {
            let (width, height) = (first.len(), boards.len());
            return Err(at(
                *line,
                format!(
                    "this grid is {width} wide but {height} high; it must be square, with no empty line or text inside"
                ),
            ));
        }
        boards
            .into_iter()
            .for_each(|(line, entries)| self.found_vector(line, Kind::Packed, entries));
        Ok(())
    }

    fn found_vector(&mut self, line: LineNumber, kind: Kind, mut entries: Vec<Entry>) {
        let size = entries.len();
        // Only counting from 1 explains a vector that holds N and no 0.
        let from_one = || entries.contains(&(size as Entry)) && !entries.contains(&0);
        let base = *self
            .vector_base
            .get_or_insert_with(|| if from_one() { Base::One } else { Base::Zero });
        let slip = match entries[..] {
            [entry] if entry > 9 => Some("read as one entry; put spaces between the columns"),
            [_, _] => Some("read as a vector for N = 2; give each row's column, not pairs"),
            _ if entries.iter().filter(|&&entry| entry != 0).eq([&1]) => {
                Some("read as a vector; a grid must be square, with no empty line inside")
            }
            _ => None,
        };
        let open: &[Entry] = match (self.expected.purpose, base) {
            (Purpose::Check, _) => &[],
            // People who count from 1 write 0 for an open row.
            (Purpose::Puzzle, Base::One) => &[-1, 0],
            _ => &[-1],
        };
        entries.iter_mut().filter(|entry| open.contains(entry)).for_each(|entry| *entry = OPEN);
        self.push(kind, Parsed { line, size, board: to_puzzle(&entries, base), base, slip });
    }
}

/// The size of the board that the row is, or is part of.
fn size_of(row: &InputRow) -> Size {
    row.width().filter(|_| row.len() == 1).unwrap_or(row.len())
}

/// Whether most of them could be columns.
fn is_plausible(entries: &[Entry]) -> bool {
    2 * entries.iter().filter(|&&entry| entry <= entries.len() as Entry).count() > entries.len()
}

fn to_puzzle(entries: &[Entry], base: Base) -> Result<Puzzle, Flaw> {
    let size = entries.len();
    let mut puzzle = Puzzle::empty(size);
    for (row, &entry) in entries.iter().enumerate().filter(|&(_, &entry)| entry != OPEN) {
        let column =
            usize::try_from(entry).ok().and_then(|column| column.checked_sub(base.first()));
        let column = column.filter(|&column| column < size);
        puzzle.add_queen(Square::new(
            row,
            column.ok_or(Flaw::OffBoard { row, entry: entry.into(), size })?,
        ));
    }
    Ok(puzzle)
}
