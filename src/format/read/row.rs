//! One line, or one innermost list. `0 1 0 0` could be a row of a grid or a whole vector, and only
//! its neighbours can tell, so a row keeps both readings for as long as both are possible.

use super::lexer::{LineNumber, too_wide};
use crate::format::grouped;
use crate::limits;

/// A number of a vector, as written, or `OPEN`.
pub type Entry = i32;
pub const OPEN: Entry = Entry::MIN;

pub const MISSING: &str = "an entry is missing; write _ for an open row, or . for an empty square";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Queen,
    Empty,
    Blocked,
    /// These three can also be entries of a vector.
    One,
    Zero,
    Underscore,
}

pub fn cell(symbol: char) -> Option<Cell> {
    Some(match symbol {
        'Q' | 'q' | '♛' | '♕' => Cell::Queen,
        '.' | '-' | '·' => Cell::Empty,
        '*' | '#' | 'x' | 'X' => Cell::Blocked,
        '1' => Cell::One,
        '0' => Cell::Zero,
        '_' => Cell::Underscore,
        _ => return None,
    })
}

pub fn entry(word: &str) -> Option<Entry> {
    match word {
        "_" | "?" => Some(OPEN),
        _ => word.parse().ok().filter(|&number| number != OPEN),
    }
}

pub struct InputRow {
    pub line: LineNumber,
    /// Whether it stood in brackets.
    pub listed: bool,
    words: usize,
    /// Empty if it is just `cells` over again, which would cost a large grid five times the memory.
    entries: Option<Vec<Entry>>,
    pub cells: Option<Vec<Cell>>,
}

impl InputRow {
    pub fn new(line: LineNumber, listed: bool) -> Self {
        Self { line, listed, words: 0, entries: Some(Vec::new()), cells: Some(Vec::new()) }
    }

    /// Fails, with the cause, once the row can be read in neither way.
    pub fn push(&mut self, word: &str) -> Result<(), String> {
        if let Some(entries) = &mut self.entries {
            if entries.len() == limits::VECTOR {
                return Err(too_long());
            }
            match entry(word) {
                Some(entry) => entries.push(entry),
                None => self.entries = None,
            }
        }
        let mut wide = false;
        if let Some(cells) = &mut self.cells {
            // The cells are all one word, or each a word of its own.
            let before = cells.len();
            let known = word
                .chars()
                .filter(|&symbol| symbol != ' ')
                .all(|symbol| cell(symbol).map(|cell| cells.push(cell)).is_some());
            let spaced_alike =
                self.words == 0 || (before == self.words && cells.len() == before + 1);
            wide = cells.len() > limits::GRID;
            if !known || !spaced_alike || wide || cells.len() == before {
                self.cells = None;
            }
        }
        self.words += 1;
        match (&self.entries, &self.cells) {
            (None, None) if wide => Err(too_wide()),
            (None, None) => Err(misfit(word)),
            _ => Ok(()),
        }
    }

    pub fn finish(mut self) -> Self {
        match &self.cells {
            // Nobody writes the number 100 as 0100.
            Some(cells) if self.words == 1 && cells.len() > 1 && cells[0] == Cell::Zero => {
                self.entries = None
            }
            Some(cells) if self.words > 1 && cells.len() == self.words => {
                self.entries = self.entries.map(|_| Vec::new())
            }
            _ => {}
        }
        self
    }

    /// Gives up its reading as a vector.
    pub fn into_grid_row(self) -> Option<Self> {
        self.cells.is_some().then_some(Self { entries: None, ..self })
    }

    pub fn has_open_entry(&self) -> bool {
        self.entries.as_ref().is_some_and(|entries| entries.contains(&OPEN))
    }

    pub fn is_vector(&self) -> bool {
        self.entries.is_some()
    }

    /// Its entry, if it is a line with just one.
    pub fn lone_entry(&self) -> Option<Entry> {
        self.entries.as_ref()?.first().copied().filter(|_| self.words == 1 && !self.listed)
    }

    pub fn width(&self) -> Option<usize> {
        self.cells.as_ref().map(Vec::len)
    }

    pub fn into_entries(self) -> Option<Vec<Entry>> {
        let as_entry = |cell: Cell| {
            if cell == Cell::Underscore { OPEN } else { Entry::from(cell == Cell::One) }
        };
        match self.entries? {
            entries if entries.is_empty() => Some(self.cells?.into_iter().map(as_entry).collect()),
            entries => Some(entries),
        }
    }
}

pub fn too_long() -> String {
    format!("a vector can have up to {} entries", grouped(limits::VECTOR))
}

fn misfit(word: &str) -> String {
    let shown: String = word.chars().take(30).collect();
    if word.is_empty() {
        MISSING.into()
    } else if entry(word).is_none()
        && word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
        && word.len() > 9
    {
        format!("the number {shown} is too large for any board")
    } else if entry(word).is_some() || word.chars().all(|symbol| cell(symbol).is_some()) {
        format!(
            "'{shown}' does not match the rest of its row; use numbers only, or grid symbols only, evenly spaced"
        )
    } else {
        format!("cannot read '{shown}'; a vector has whole numbers, and a grid has Q, . and x")
    }
}
