//! What is known of the input so far, and the rules that hold its blocks to each other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::{Result, bail};
use lazy_regex::regex_is_match;

use super::fates::{Fates, shape};
use super::names::Names;
use super::reading::{Bases, Block, Fit, Precedent, Reading};
use super::row::{Kind, TextRow};
use super::words::{SMALLEST, is_number};
use crate::board::{Base, Size};
use crate::format::stated::Claims;
use crate::format::{Entry, Expected, Form, LineNumber, Purpose};
use crate::limits;

/// The first boards wait until they have this many rows in all, in case a later line changes them.
/// After those, only the last one waits.
const HELD: usize = 1 << 12;

#[derive(Default)]
pub struct File {
    pub user: Expected,
    /// The boards that have not been given out yet.
    pub held: VecDeque<Entry>,
    last: Option<Precedent>,
    pub bases: Bases,
    pub names: Names,
    pub fates: Fates,
    pub claims: Claims,
    boards: usize,
    /// Whether every board so far is one packed number, which could as well be a seed or a count.
    is_tentative: bool,
    /// Whether a number has stood alone above a board, and was not its size.
    has_serials: bool,
    /// The line and the value of a number since the last board that could be the start of another.
    stray: Option<(LineNumber, Size)>,
    /// How many such numbers there were, and the line of the last that stood between two boards.
    strays: usize,
    cut: Option<LineNumber>,
    grid_sizes: BTreeSet<Size>,
    /// Those of the other boards, with the first line that had each.
    list_sizes: BTreeMap<Size, LineNumber>,
}

impl File {
    /// Whether the oldest board has waited long enough to be given out.
    pub fn is_full(&self) -> bool {
        !self.user.last_only && self.held.len() > 1 && self.boards * self.held[0].size >= HELD
    }

    /// That of the last board, or 0.
    pub fn last_size(&self) -> Size {
        self.last.as_ref().map_or(0, |last| last.size)
    }

    pub fn block<'a>(&'a self, rows: &'a [TextRow], below: Option<&'a TextRow>) -> Block<'a> {
        let (user, mut bases) = (self.user, self.bases);
        let mut size = user.size.or(self.names.unmet.and(self.names.size));
        if user.base.is_some() || user.last_only || self.is_tentative && rows[0].len > 1 {
            bases = Bases { vectors: user.base, squares: user.base };
        }
        // A puzzle's few queens tell neither its size, nor where a vector counts from.
        if user.purpose == Purpose::Puzzle {
            size = size.or(self.names.size).filter(|size| (1..=limits::VECTOR).contains(size));
            bases.vectors.get_or_insert(Base::Zero);
        }
        Block { rows, below, last: self.last.as_ref(), purpose: user.purpose, size, bases }
    }

    /// Takes a block that is the count, or says that there is no solution, if the input may give
    /// such an answer. Says whether it did. A count that nobody asked for is still noted.
    pub fn take_answer(&mut self, rows: &[TextRow], below: Option<&TextRow>) -> bool {
        let [row] = rows else { return false };
        // A number above a board is no answer to take here: it may be a board that was cut short.
        let is_above_board = below.is_some_and(|row| row.width() >= SMALLEST);
        if row.len >= SMALLEST || row.kind == Kind::Text || is_above_board && self.last.is_some() {
            return false;
        }
        // Beside boards, two or three numbers are more likely a board that was cut short.
        let is_alone = self.last.is_none() && below.is_none_or(|row| row.kind == Kind::Text);
        let is_one_number = row.len == 1 || regex_is_match!("^[0-9]+(,[0-9]{3})+$", &row.quote);
        let has_size = row.width() > 1 && self.size() == Some(row.width());
        let is_count = row.words().all(is_number) && (is_one_number || is_alone) && !has_size;
        let says_none = match row.text.as_str() {
            "-1" | "_" => true,
            "0" => self.user.size != Some(1),
            _ => false,
        };
        let is_answer = is_count && self.user.states_count || says_none && self.user.may_be_empty;
        if is_answer || is_count && is_alone {
            self.take_claim(row);
        }
        is_answer
    }

    /// The size that the user gave, or else that of the last board.
    fn size(&self) -> Option<Size> {
        self.user.size.or(self.last.as_ref().map(|last| last.size))
    }

    fn take_claim(&mut self, row: &TextRow) {
        // The quote of a row with a label may hold a board too, and that of a column is one entry.
        if row.kind == Kind::Text || row.label.is_empty() && row.kind != Kind::Column {
            self.claims.take_text(row.line, &row.quote, self.size());
        } else {
            self.claims.take_text(row.line, &format!("{} {}", row.label, row.text), self.size());
        }
    }

    /// Takes the boards of the block that starts with that row.
    pub fn keep(&mut self, first: &TextRow, reading: Reading) -> Result<()> {
        let Reading { form, fit, size, boards } = reading;
        let (mut boards, line, label) = (boards?, first.line, shape(&first.label));
        // In `oops 4 7 5 2 6 1 3`, beside boards for N = 8, the word stands for an entry.
        if let Some(last) = self.last.as_ref().filter(|last| last.label != label) {
            let shorter = if last.size < size { &last.label } else { &label };
            if last.size.abs_diff(size) == 1 && shorter.ends_with(char::is_alphabetic) {
                bail!("line {line}: this board or the one before has a word for its first entry");
            }
        }
        // Bare numbers are packed digits only if no other form is there, or they agree in size.
        let shares_label = self.last.as_ref().is_some_and(|last| last.label == label);
        if self.is_tentative && form != Form::Packed && (label.is_empty() || !shares_label) {
            self.held.retain(|board| board.size == size);
        }
        let is_figure = form == Form::Packed && fit == Fit::Possible;
        self.is_tentative = is_figure && (self.is_tentative || self.last.is_none());
        if !self.is_tentative {
            self.names.leads |= self.names.unmet.is_some();
            self.names.check_size(&mut boards[0], self.user.purpose);
        }
        match form {
            Form::Grid => _ = self.grid_sizes.insert(size),
            Form::Squares if first.text.contains(char::is_alphabetic) => {}
            Form::Squares => self.bases.squares = Some(boards[0].base),
            _ => self.bases.vectors = Some(boards[0].base),
        }
        if form != Form::Grid && !self.is_tentative {
            self.list_sizes.entry(size).or_insert(line);
        }
        if let Some((line, _)) = self.stray.take().filter(|_| self.last_size() == size) {
            self.cut = Some(line);
        }
        self.fates.carry(first);
        self.claims.take_board(line, &first.label, size);
        self.last = Some(Precedent { form, size, label });
        self.boards += boards.len();
        self.held.extend(boards);
        if self.user.last_only {
            self.held.drain(..self.held.len() - 1);
        }
        Ok(())
    }

    /// Takes a block that is no board.
    pub fn skip(&mut self, rows: Vec<TextRow>, below: Option<&TextRow>) {
        for row in rows {
            self.take_claim(&row);
            if row.is_lone_number() {
                self.skip_number(&row, below);
            }
            let is_figure =
                row.is_lone_number() && row.width() < SMALLEST && !row.quote.contains(')');
            if !is_figure && !row.is_rule() && row.kind != Kind::Column {
                self.fates.skip(row);
            }
        }
        // A size may be stated after its board.
        if let Some(last) = self.held.back_mut() {
            let is_footnote = self.names.size == Some(last.size) && !self.names.leads;
            if is_footnote || self.names.unmet == Some(last.line) {
                self.names.check_size(last, self.user.purpose);
            }
        }
    }

    /// A number alone is a size, a serial number or a count. Any other may be a board that was cut.
    fn skip_number(&mut self, row: &TextRow, below: Option<&TextRow>) {
        let (line, number) = (row.line, row.text.parse().unwrap_or(Size::MAX));
        let below =
            below.filter(|row| row.kind != Kind::Text && !row.is_rule()).map(TextRow::width);
        let could_be_cut = self.last.as_ref().is_some_and(|last| {
            let is_bare = last.label.is_empty() || last.label.starts_with('#');
            let is_entry = last.form != Form::Grid && number <= last.size;
            is_bare && (is_entry || last.form == Form::Packed)
        });
        if below != Some(number) && could_be_cut && !self.has_serials {
            self.stray = Some((line, number));
            self.strays += 1;
        }
        self.has_serials |= below.is_some_and(|width| width != number) && !could_be_cut;
        if self.user.purpose == Purpose::Puzzle && self.last.is_none() {
            (self.names.size, self.names.unmet) = (Some(number), Some(line));
        }
    }

    /// Applies the rules that need the whole input.
    pub fn end(&mut self) -> Result<()> {
        if let Some(last) = self.held.back_mut().filter(|_| !self.names.leads) {
            self.names.check_size(last, self.user.purpose);
        }
        self.held.extend(self.names.puzzle()?);
        let stranger = self.list_sizes.iter().find(|(size, _)| !self.grid_sizes.contains(size));
        if let (Some((size, line)), Some(grid)) = (stranger, self.grid_sizes.first()) {
            self.held.clear();
            let advice = "say which are the boards with --input grid, vec or squares";
            bail!("line {line}: this would have size {size}, among grids of size {grid}; {advice}");
        }
        let from = self.held.back().filter(|_| self.user.last_only).map_or(0, |last| last.line);
        // Under the last board may stand their count, and under every board its number of attacks.
        let last = self.stray.filter(|&(_, number)| number < self.boards).map(|(line, _)| line);
        if let Some(line) = last.or(self.cut).filter(|&at| at >= from && self.strays != self.boards)
        {
            bail!("line {line}: this number is no board, size or count; was it cut short?");
        }
        self.fates.end(from)
    }
}
