//! Reads boards in every form that people write them, one at a time.
//!
//! The `lexer` makes tokens, `items` makes rows of them, and this file makes boards of those. It
//! looks ahead no further than one grid. Whatever could mean two things is an error.

mod items;
mod lexer;
mod param;
mod row;
#[cfg(test)]
mod tests;
mod title;

use std::collections::VecDeque;
use std::io::Read;

use anyhow::{Context, Result};

use crate::board::{Base, Flaw, Puzzle, Size, Square};
use crate::limits;
use items::{Item, Items};
use lexer::{LineNumber, at};
use row::{Cell, Entry, InputRow, OPEN};

pub const NO_BOARD: &str =
    "there is no board in it; give a grid of Q and ., or a vector such as 1 3 0 2";

pub struct Parsed {
    /// Where it starts.
    pub line: LineNumber,
    pub form: Form,
}

pub enum Form {
    /// Its meaning depends on where it counts from.
    Vector(Vector),
    Squares(Puzzle),
}

impl Form {
    /// Says how it was read, if a bad board of this shape was likely meant another way.
    pub fn likely_slip(&self) -> Option<&'static str> {
        match self {
            Form::Vector(Vector(entries)) => match entries[..] {
                [entry] if entry > 9 => Some("read as one entry; put spaces between the columns"),
                [_, _] => Some("read as a vector for N = 2; give each row's column, not pairs"),
                _ if entries.iter().filter(|&&entry| entry != 0).eq([&1]) => {
                    Some("read as a vector; a grid must be square, with no empty line inside")
                }
                _ => None,
            },
            Form::Squares(puzzle) if !puzzle.is_empty() && puzzle.queens().next().is_none() => {
                Some("x, * and # are blocked squares; a queen is Q")
            }
            Form::Squares(_) => None,
        }
    }
}

pub struct Vector(Vec<Entry>);

impl Vector {
    fn holds_size(&self) -> bool {
        self.0.contains(&(self.0.len() as Entry))
    }

    /// Whether it holds N and no 0, which only counting from 1 explains.
    pub fn counts_from_one(&self) -> bool {
        self.holds_size() && !self.0.contains(&0)
    }

    /// Leaves the rows whose entry is 0 open, as people do who count from 1.
    fn open_zeros(&mut self) {
        self.0.iter_mut().filter(|entry| **entry == 0).for_each(|entry| *entry = OPEN);
    }

    pub fn to_puzzle(&self, base: Base) -> Result<Puzzle, Flaw> {
        let size = self.0.len();
        let mut puzzle = Puzzle::empty(size);
        for (row, &entry) in self.0.iter().enumerate().filter(|&(_, &entry)| entry != OPEN) {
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
}

pub struct Reader<R> {
    items: Items<R>,
    ahead: VecDeque<Item>,
    /// Whether the last row was a vector. Then the next is one too, if it can be.
    among_vectors: bool,
    /// Whether the last item was part of a board.
    under_board: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Result<Self> {
        Ok(Self {
            items: Items::new(input)?,
            ahead: VecDeque::new(),
            among_vectors: false,
            under_board: false,
        })
    }

    /// A run of gaps counts as one.
    fn peek(&mut self, offset: usize) -> Result<&Item> {
        while self.ahead.len() <= offset {
            let item = self.items.next()?;
            if !matches!((&item, self.ahead.back()), (Item::Gap, Some(Item::Gap))) {
                self.ahead.push_back(item);
            }
        }
        Ok(&self.ahead[offset])
    }

    fn peek_row(&mut self, offset: usize) -> Result<Option<&InputRow>> {
        Ok(if let Item::Row(row) = self.peek(offset)? { Some(row) } else { None })
    }

    fn pop(&mut self) -> Result<Item> {
        self.ahead.pop_front().map_or_else(|| self.items.next(), Ok)
    }

    pub fn next_board(&mut self) -> Result<Option<Parsed>> {
        let stray = |line: LineNumber, text: &str| {
            at(line, format!("'{text}' is neither a board nor a title above one; remove it"))
        };
        let mut title: Option<(LineNumber, String)> = None;
        loop {
            if let Some(line) = self.peek_row(0)?.map(|row| row.line) {
                self.under_board = true;
                return self.form().map(|form| Some(Parsed { line, form }));
            }
            match (self.pop()?, &title) {
                (Item::Param(line, puzzle), _) => {
                    return Ok(Some(Parsed { line, form: Form::Squares(puzzle) }));
                }
                (Item::Title(line, text), _) if self.under_board && !title::is_heading(&text) => {
                    return Err(stray(line, &text));
                }
                (Item::Title(_, next), Some((line, text)))
                    if title::are_in_sequence(text, &next) =>
                {
                    return Err(stray(*line, text));
                }
                (Item::Title(line, text), _) => title = Some((line, text)),
                (Item::End, Some((line, text))) => return Err(stray(*line, text)),
                (Item::End, None) => return Ok(None),
                _ => {}
            }
            (self.among_vectors, self.under_board) = (false, false);
        }
    }

    /// The one board of the input. `from_one` is the advice for a vector that should count from 0,
    /// and seems to count from 1.
    pub fn only_puzzle(mut self, base: Base, from_one: &str) -> Result<Puzzle> {
        let Parsed { line, form } = self.next_board()?.context(NO_BOARD)?;
        if let Some(second) = self.next_board()? {
            return Err(at(
                second.line,
                "a second board starts here, or the grid is not square; give one board",
            ));
        }
        let mut vector = match form {
            Form::Squares(puzzle) => return Ok(puzzle),
            Form::Vector(vector) => vector,
        };
        let way_out = match base {
            Base::Zero if vector.holds_size() => from_one,
            _ => "write _ for an open row",
        };
        if base == Base::One {
            vector.open_zeros();
        }
        vector
            .to_puzzle(base)
            .map_err(|flaw| at(line, format!("{}; {way_out}", flaw.describe(base))))
    }

    /// The board that starts with the next row.
    fn form(&mut self) -> Result<Form> {
        let first = self.peek_row(0)?.map(|row| (row.lone_entry(), row.is_vector()));
        let (lone, is_vector) = first.unwrap_or_default();
        if let Some(size) = lone.and_then(|entry| Size::try_from(entry).ok()) {
            let start = if matches!(self.peek(1)?, Item::Gap) { 2 } else { 1 };
            if self.grid_at(start)? == Some(size) {
                self.ahead.drain(..start);
                return self.grid(size);
            }
            if self
                .peek_row(start)?
                .is_some_and(|row| !row.is_vector() && row.width() == Some(size))
            {
                self.ahead.drain(..start);
                return Err(self.misshapen_grid()?);
            }
        }
        if !(self.among_vectors && is_vector)
            && let Some(size) = self.grid_at(0)?
        {
            return self.grid(size);
        }
        if !is_vector {
            return Err(self.misshapen_grid()?);
        }
        self.among_vectors = true;
        let Item::Row(row) = self.pop()? else { unreachable!("a row was peeked") };
        let entries = match lone {
            Some(first) => self.column(first, row.line)?,
            None => row.into_entries().unwrap_or_default(),
        };
        Ok(Form::Vector(Vector(entries)))
    }

    /// How many rows from that offset on are `width` cells wide, counting to `width + 1` at most.
    fn rows_alike(&mut self, start: usize, width: Size) -> Result<usize> {
        let mut rows = 0;
        while rows <= width
            && self.peek_row(start + rows)?.is_some_and(|row| row.width() == Some(width))
        {
            rows += 1;
        }
        Ok(rows)
    }

    /// The size of the grid that starts at that offset, if one does.
    fn grid_at(&mut self, start: usize) -> Result<Option<Size>> {
        let Some(first) = self.peek_row(start)? else { return Ok(None) };
        let (Some(size), is_vector, in_column) =
            (first.width(), first.is_vector(), first.lone_entry().is_some())
        else {
            return Ok(None);
        };
        if (size == 1 && is_vector) || self.rows_alike(start, size)? != size {
            return Ok(None);
        }
        // Only the next grid's size may follow without a gap; and 10, 11, 3 is a column of numbers.
        let next_is_size = self.peek_row(start + size)?.map(|next| next.lone_entry().is_some());
        let ends = next_is_size.is_none_or(|lone| lone && !(in_column && size <= 2));
        Ok(ends.then_some(size))
    }

    fn grid(&mut self, size: Size) -> Result<Form> {
        self.among_vectors = false;
        let mut puzzle = Puzzle::empty(size);
        let mut queen_symbol = None;
        for (row, item) in self.ahead.drain(..size).enumerate() {
            let Item::Row(InputRow { line, cells: Some(cells), .. }) = item else {
                unreachable!("a grid was peeked")
            };
            for (column, cell) in cells.into_iter().enumerate() {
                match cell {
                    Cell::Queen | Cell::One if *queen_symbol.get_or_insert(cell) != cell => {
                        return Err(at(
                            line,
                            "the grid has both Q and 1; use one of them for the queens",
                        ));
                    }
                    Cell::Queen | Cell::One => puzzle.add_queen(Square::new(row, column)),
                    Cell::Blocked => puzzle.block(Square::new(row, column)),
                    Cell::Empty | Cell::Zero | Cell::Underscore => {}
                }
            }
        }
        Ok(Form::Squares(puzzle))
    }

    /// Says what is wrong with the grid that the next row starts.
    fn misshapen_grid(&mut self) -> Result<anyhow::Error> {
        let first = self.peek_row(0)?.map(|row| (row.line, row.width().unwrap_or(0)));
        let (line, size) = first.unwrap_or_default();
        let rows = self.rows_alike(0, size)?.min(size);
        Ok(match self.peek_row(rows)? {
            Some(row) if rows == size => at(
                row.line,
                format!(
                    "a grid {size} wide ends after row {size}; write . for an empty square, and part boards with an empty line alone"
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
                    "this grid is {size} wide but {rows} high; it must be square, with no empty line inside"
                ),
            ),
        })
    }

    /// A vector with one entry on each line.
    fn column(&mut self, first: Entry, mut line: LineNumber) -> Result<Vec<Entry>> {
        let mut entries = vec![first];
        while let Some(row) = self.peek_row(0)? {
            let Some(entry) = row.lone_entry() else {
                return Err(at(
                    line,
                    "a number alone above a row must be the size of a square grid below it",
                ));
            };
            line = row.line;
            if entries.len() == limits::VECTOR {
                return Err(at(line, row::too_long()));
            }
            entries.push(entry);
            self.ahead.pop_front();
        }
        let continues = match self.peek(0)? {
            Item::Gap => self
                .peek_row(1)?
                .is_some_and(|row| entries.len() == 1 || row.lone_entry().is_some()),
            Item::Title(_, text) => !text.ends_with(':'),
            _ => false,
        };
        if continues {
            return Err(at(
                line,
                "it is unclear whether the column of numbers ends here; write each vector on one line",
            ));
        }
        Ok(entries)
    }
}
