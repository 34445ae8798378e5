//! One line, or one innermost list. `0 1 0 0` could be a row of a grid or a whole vector, and only
//! its neighbours can tell, so a row keeps each reading for as long as it is possible.

use std::borrow::Cow;

use super::lines::LineNumber;
use super::pairs::{Notation, Pair};
use super::words::{Cell, Entry, LEAST, OPEN, cell, entry, packed, whole_cell};
use crate::format::{excerpt, grouped};
use crate::limits;

pub const MISSING: &str = "an entry is missing; write _ for an open row, or . for an empty square";

/// What stood just before a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Nothing,
    Label,
    /// One like `Solution 3:`.
    Numbered,
    /// Words with no colon, after which the first number could still belong to them.
    OpenLabel,
}

pub struct InputRow {
    pub line: LineNumber,
    /// Whether it stood in brackets.
    pub listed: bool,
    pub lead: Lead,
    /// Whether it could be a ruled line, or a heading like `#1`, and no row at all.
    pub ornamental: bool,
    pub framed: bool,
    pub notation: Notation,
    words: usize,
    /// Its word, while it has only one.
    first: String,
    /// Empty while it is just `cells` over again, which would cost a grid five times the memory.
    entries: Option<Vec<Entry>>,
    pub cells: Option<Vec<Cell>>,
    pub packed: Option<Vec<Vec<Entry>>>,
}

impl InputRow {
    pub fn new(line: LineNumber, listed: bool, lead: Lead) -> Self {
        let (entries, cells, packed) = (Some(Vec::new()), Some(Vec::new()), Some(Vec::new()));
        let (first, notation) = (String::new(), Notation::Bare);
        Self {
            line,
            listed,
            lead,
            ornamental: false,
            framed: false,
            notation,
            words: 0,
            first,
            entries,
            cells,
            packed,
        }
    }

    pub fn of_entries(line: LineNumber, entries: Vec<Entry>) -> Self {
        let binary =
            |entry: &Entry| [Cell::Zero, Cell::One].get(usize::try_from(*entry).ok()?).copied();
        let cells = entries
            .iter()
            .all(|entry| binary(entry).is_some())
            .then(|| entries.iter().filter_map(binary).collect());
        Self {
            words: entries.len(),
            entries: Some(entries),
            cells,
            packed: None,
            ..Self::new(line, false, Lead::Nothing)
        }
    }

    pub fn of_pair(line: LineNumber, Pair { numbers, notation }: Pair) -> Self {
        Self { notation, cells: None, ..Self::of_entries(line, numbers.into()) }
    }

    /// Fails, with the cause, once the row can be read in no way.
    pub fn push(&mut self, word: &str) -> Result<(), String> {
        if self.words == limits::VECTOR {
            return Err(format!("a vector can have up to {} entries", grouped(limits::VECTOR)));
        }
        self.words += 1;
        if self.words == 1 {
            self.first = word.into();
        }
        self.entries = self.entries.take().zip(entry(word)).map(|(mut entries, entry)| {
            entries.push(entry);
            entries
        });
        self.packed = self
            .packed
            .take()
            .and_then(|mut boards| packed(word).map(|board| boards.push(board)).map(|()| boards));
        self.cells = self.cells.take().and_then(|cells| self.more_cells(cells, word));
        if self.width().is_some_and(|width| width > limits::GRID) {
            self.cells = None;
            if self.entries.is_none() {
                let widest = grouped(limits::GRID);
                return Err(format!(
                    "a grid can be up to {widest} squares wide; give a larger board as a vector"
                ));
            }
        }
        if self.entries.is_none() && self.cells.is_none() && self.packed.is_none() {
            Err(misfit(word))
        } else {
            Ok(())
        }
    }

    /// Each word is a cell, or else each is as many cells as the first.
    fn more_cells(&self, mut cells: Vec<Cell>, word: &str) -> Option<Vec<Cell>> {
        if whole_cell(&self.first).is_some() {
            cells.push(whole_cell(word)?);
        } else {
            cells.extend(
                spelt(word).filter(|_| word.chars().count() == self.first.chars().count())?,
            );
        }
        Some(cells)
    }

    pub fn finish(mut self) -> Result<Self, String> {
        let is_spelt = whole_cell(&self.first).is_none();
        if self.words == 1 {
            self.cells = spelt(&self.first).filter(|cells| !cells.is_empty()).or(self.cells);
            // Nobody writes the number 100 as 0100.
            if self.first.len() > 1
                && self.first.starts_with('0')
                && !self.first.contains('.')
                && self.cells.is_some()
            {
                self.entries = None;
            }
        } else if is_spelt {
            // Several rows on one line must be the whole grid.
            self.cells = self
                .cells
                .filter(|cells| cells.len() == self.words * self.words && self.words >= LEAST);
        } else if self.cells.is_some() {
            self.entries = self.entries.map(|_| Vec::new());
        }
        self.ornamental |= !self.listed
            && match self.cells.as_deref() {
                Some([Cell::Hash, Cell::One, rest @ ..]) => rest.len() < 3,
                Some(
                    cells @ [first @ (Cell::Dash | Cell::Star | Cell::Hash | Cell::Underscore), ..],
                ) => self.entries.is_none() && cells.iter().all(|cell| cell == first),
                _ => false,
            };
        if self.entries.is_none() && self.cells.is_none() && self.packed.is_none() {
            Err(misfit(&self.first))
        } else {
            Ok(self)
        }
    }

    pub fn into_listed_vector(self) -> Self {
        Self { listed: true, cells: None, ..self }
    }

    /// Gives up its other readings.
    pub fn into_grid_row(self) -> Option<Self> {
        self.cells.is_some().then_some(Self { entries: None, packed: None, ..self })
    }

    pub fn len(&self) -> usize {
        self.words
    }

    pub fn is_vector(&self) -> bool {
        self.entries.is_some()
    }

    /// Its word, if it is a line with just one entry or one packed vector.
    pub fn lone_word(&self) -> Option<&str> {
        (self.words == 1 && !self.listed && (self.is_vector() || self.packed.is_some()))
            .then_some(&self.first)
    }

    pub fn lone_entry(&self) -> Option<Entry> {
        self.lone_word().and(self.entries.as_ref()?.first().copied())
    }

    pub fn pair(&self) -> Option<Pair> {
        let numbers = (self.words == 2).then(|| self.entries())??[..].try_into().ok()?;
        Some(Pair { numbers, notation: self.notation }).filter(|pair| !pair.numbers.contains(&OPEN))
    }

    pub fn width(&self) -> Option<usize> {
        self.cells.as_ref().map(Vec::len)
    }

    /// How many of its cells are a Q or a 1.
    pub fn queens(&self) -> usize {
        self.cells.iter().flatten().filter(|cell| matches!(cell, Cell::Queen | Cell::One)).count()
    }

    pub fn entries(&self) -> Option<Cow<'_, [Entry]>> {
        let as_entry = |cell: &Cell| {
            if *cell == Cell::Underscore { OPEN } else { Entry::from(*cell == Cell::One) }
        };
        match self.entries.as_deref()? {
            [] => Some(self.cells.as_ref()?.iter().map(as_entry).collect()),
            entries => Some(entries.into()),
        }
    }

    pub fn into_entries(mut self) -> Option<Vec<Entry>> {
        self.entries.take_if(|entries| !entries.is_empty()).or_else(|| Some(self.entries()?.into()))
    }
}

fn spelt(word: &str) -> Option<Vec<Cell>> {
    word.chars().filter(|&symbol| symbol != ' ').map(cell).collect()
}

pub fn misfit(word: &str) -> String {
    let shown = excerpt(word);
    if word.contains(char::REPLACEMENT_CHARACTER) {
        "this is neither UTF-8 nor UTF-16; save the file as UTF-8".into()
    } else if word.len() > 9
        && entry(word).is_none()
        && word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
    {
        format!("the number {shown} is too large for any board; put spaces between the columns")
    } else if entry(word).is_some() || spelt(word).is_some() {
        format!(
            "{shown} does not match the rest of its row; use numbers only, or grid symbols only, evenly spaced"
        )
    } else {
        format!(
            "cannot read {shown}; a vector has whole numbers, a grid has Q and ., and a square is like (0, 3)"
        )
    }
}
