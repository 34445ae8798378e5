//! Solutions, and other boards, as text.

use std::io::{self, Write};

use nqueens::{Base, Board, Column, Packed, Size, limits};

/// The formats that can be written a solution at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Board,
    Vec,
    Json,
}

impl Text {
    /// What comes before an item of a list.
    pub fn before_item(self, is_first: bool) -> &'static str {
        match (self, is_first) {
            (Text::Json, true) => "[\n",
            (Text::Json, false) => ",\n",
            (Text::Board, false) => "\n",
            _ => "",
        }
    }

    /// What comes after a whole list.
    pub fn after_list(self, is_empty: bool) -> &'static str {
        match (self, is_empty) {
            (Text::Json, true) => "[]\n",
            (Text::Json, false) => "\n]\n",
            _ => "",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub text: Text,
    pub base: Base,
    pub size: Size,
}

impl Style {
    /// What comes before, between and after the numbers of a vector.
    fn punctuation(self) -> (&'static str, u8, &'static str) {
        if self.text == Text::Json { ("[", b',', "]") } else { ("", b' ', "\n") }
    }

    /// Writes a solution that is all of the output.
    pub fn write_one(
        self,
        out: &mut impl Write,
        columns: impl Iterator<Item = Column>,
    ) -> io::Result<()> {
        self.write_item(out, columns)?;
        if self.text == Text::Json { out.write_all(b"\n") } else { Ok(()) }
    }

    /// Writes a solution of any size, in constant memory. In JSON, its line is left open.
    pub fn write_item(
        self,
        out: &mut impl Write,
        columns: impl Iterator<Item = Column>,
    ) -> io::Result<()> {
        if self.text == Text::Board {
            let mut row = self.empty_row();
            for column in columns {
                row[column] = b'Q';
                out.write_all(&row)?;
                row[column] = b'.';
            }
            return Ok(());
        }
        let (open, between, close) = self.punctuation();
        out.write_all(open.as_bytes())?;
        let mut digits = itoa::Buffer::new();
        for (row, column) in columns.enumerate() {
            if row > 0 {
                out.write_all(&[between])?;
            }
            out.write_all(digits.format((column + self.base.first()) as Packed).as_bytes())?;
        }
        out.write_all(close.as_bytes())
    }

    /// Writes any board as one of a list, which the caller closes.
    pub fn write_listed(
        self,
        out: &mut impl Write,
        board: &Board,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(self.text.before_item(is_first).as_bytes())?;
        if self.text == Text::Board {
            return writeln!(out, "{board}");
        }
        self.write_vector(out, board)
    }

    /// Writes the first queen of each row, or that the row is open.
    pub fn write_vector(self, out: &mut impl Write, board: &Board) -> io::Result<()> {
        let (open, between, close) = self.punctuation();
        let open_row = if self.text == Text::Json { "null" } else { "_" };
        let mut digits = itoa::Buffer::new();
        out.write_all(open.as_bytes())?;
        for row in 0..self.size {
            if row > 0 {
                out.write_all(&[between])?;
            }
            let entry = board
                .queen_in(row)
                .map_or(open_row, |column| digits.format(column + self.base.first()));
            out.write_all(entry.as_bytes())?;
        }
        out.write_all(close.as_bytes())
    }

    fn empty_row(self) -> Vec<u8> {
        [vec![b'.'; self.size], vec![b'\n']].concat()
    }

    /// What stands between two solutions of a list.
    fn separator(self) -> &'static str {
        self.text.before_item(false)
    }
}

/// Turns batches of solutions into text, on any thread.
///
/// Every solution uses each column once, so all are equally long. Each is its separator and then
/// itself, written over a copy of a blank one.
pub struct Renderer {
    style: Style,
    blank: Vec<u8>,
    /// For each column: its number and what follows it, padded; and their length.
    numbers: [([u8; 4], usize); limits::WORD],
}

impl Renderer {
    pub fn new(style: Style) -> Self {
        let (open, between, close) = style.punctuation();
        let numbers = std::array::from_fn(|column| {
            let digits = (column + style.base.first()).to_string();
            let mut padded = [between; 4];
            padded[..digits.len()].copy_from_slice(digits.as_bytes());
            (padded, digits.len() + 1)
        });
        let mut blank = style.separator().as_bytes().to_vec();
        if style.text == Text::Board {
            blank.extend(style.empty_row().repeat(style.size));
        } else {
            let digits =
                |column: Column| (column + style.base.first()).max(1).ilog10() as usize + 1;
            let len: usize = (0..style.size).map(|column| digits(column) + 1).sum();
            blank.extend([open, &" ".repeat(len - 1), close].concat().bytes());
        }
        Self { style, blank, numbers }
    }

    pub fn render(&self, batch: &[Packed]) -> Vec<u8> {
        let (size, len) = (self.style.size, self.blank.len());
        let mut text = self.blank.repeat(batch.len() / size);
        let start = self.style.separator().len() + self.style.punctuation().0.len();
        for (text, columns) in text.chunks_mut(len).zip(batch.chunks(size)) {
            if self.style.text == Text::Board {
                for (row, &column) in columns.iter().enumerate() {
                    text[start + row * (size + 1) + column as usize] = b'Q';
                }
                continue;
            }
            if size > limits::WORD {
                let mut place = &mut text[self.style.separator().len()..];
                let columns = columns.iter().map(|&column| column as Column);
                self.style
                    .write_item(&mut place, columns)
                    .expect("the blank is as long as any solution");
                continue;
            }
            // Copying four bytes each time is faster than asking whether it is two or three.
            let mut line = [0; 3 * limits::WORD + 4];
            let mut at = 0;
            for &column in columns {
                let (padded, len) = self.numbers[column as usize % limits::WORD];
                line[at..at + 4].copy_from_slice(&padded);
                at += len;
            }
            text[start..len - 1].copy_from_slice(&line[..at - 1]);
        }
        text
    }
}

/// Joins rendered batches into one list.
pub struct List<'a, W> {
    renderer: &'a Renderer,
    out: W,
    pub written: u64,
}

impl<'a, W: Write> List<'a, W> {
    pub fn new(renderer: &'a Renderer, out: W) -> Self {
        Self { renderer, out, written: 0 }
    }

    /// Writes at least one and at most `room` of the solutions, at once.
    pub fn push(&mut self, rendered: &[u8], room: u64) -> io::Result<()> {
        let Renderer { style, blank, .. } = self.renderer;
        let solutions = room.min((rendered.len() / blank.len()) as u64);
        let mut text = &rendered[..solutions as usize * blank.len()];
        if self.written == 0 {
            text = &text[style.separator().len()..];
            self.out.write_all(style.text.before_item(true).as_bytes())?;
        }
        self.written += solutions;
        self.out.write_all(text)?;
        self.out.flush()
    }

    pub fn close(mut self) -> io::Result<()> {
        self.out.write_all(self.renderer.style.text.after_list(self.written == 0).as_bytes())?;
        self.out.flush()
    }
}
