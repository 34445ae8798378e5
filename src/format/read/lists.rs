//! Tokens to rows. Brackets end here: an innermost list is a row like any line, and the end of a
//! list of lists is a gap like any empty line.

use std::collections::VecDeque;

use super::items::Item;
use super::lexer::Token;
use super::lines::LineNumber;
use super::row::{InputRow, Lead, MISSING, misfit};
use super::words::{LEAST, OPEN, entry, is_cells};
use crate::format::excerpt;

/// Room for a list of grids, and some wrappers around it.
const MAX_DEPTH: usize = 12;
const MIXED: &str = "a list holds entries beside lists or words; check its brackets";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    /// Or labels.
    Lists,
    /// Each a whole row of a grid.
    Strings,
    /// Each ended by a semicolon.
    Rows,
}

struct List {
    close: char,
    holds: Holds,
    lead: Lead,
}

#[derive(Default)]
pub struct Lists {
    open: Vec<List>,
    row: Option<InputRow>,
    /// Since the last word or bracket.
    commas: usize,
    /// The last word of the last label, and that of the last board which had one.
    label: String,
    pub board_label: Option<String>,
    line: LineState,
}

#[derive(Default)]
struct LineState {
    lead: Option<Lead>,
    /// Whether the label has a number.
    is_numbered: bool,
    has_list: bool,
    has_board: bool,
    has_blank_cell: bool,
    /// A word after the last board, which is no key.
    trailing: Option<String>,
}

impl Lists {
    pub fn are_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// Fails with the cause.
    pub fn feed(
        &mut self,
        token: Token,
        line: LineNumber,
        out: &mut VecDeque<Item>,
    ) -> Result<(), String> {
        match token {
            Token::Comma | Token::Semicolon => self.commas += 1,
            Token::Tabs => self.line.has_blank_cell |= self.row.is_some(),
            Token::Word(word) | Token::Name(word) => self.word(word, false, line, out)?,
            Token::Quoted(word) => self.word(word, true, line, out)?,
            Token::Label(word) => self.label(word)?,
            Token::Colon => self.label(":")?,
            Token::RowEnd if self.row.is_some() => {
                self.end_row(out)?;
                self.hold(Holds::Rows);
            }
            Token::RowEnd => out.extend(out.back().is_some_and(Item::is_pair).then_some(Item::Gap)),
            Token::Pair(pair) => {
                self.begin_other()?;
                self.board(InputRow::of_pair(line, pair), out);
            }
            Token::Open(_) if self.open.len() == MAX_DEPTH => {
                return Err("brackets nest deeper than any board needs".into());
            }
            Token::Open(close) => {
                self.begin_other()?;
                let lead = self.line.lead.take().map_or(Lead::Nothing, |_| Lead::Label);
                self.open.push(List { close, holds: Holds::Nothing, lead });
                self.line.has_list = true;
            }
            Token::Close(bracket) => self.close(bracket, out)?,
        }
        if !matches!(token, Token::Comma | Token::Semicolon | Token::Tabs) {
            self.commas = 0;
        }
        Ok(())
    }

    pub fn end_line(&mut self, out: &mut VecDeque<Item>) -> Result<(), String> {
        if !self.are_closed() {
            return Ok(());
        }
        if let Some(row) = &self.row {
            // A spreadsheet's blank cells would leave a smaller board. A grid's shape shows that up.
            if (self.line.has_blank_cell || self.commas > 1)
                && (row.is_vector() || row.width() == Some(1))
            {
                return Err(MISSING.into());
            }
            if self.commas > 0 && row.entries().is_some_and(|entries| entries.contains(&OPEN)) {
                return Err(
                    "the vector ends in a comma; add _ for a last open row, or remove the comma"
                        .into(),
                );
            }
        }
        self.end_row(out)?;
        let LineState { has_list, has_board, trailing, .. } = std::mem::take(&mut self.line);
        self.commas = 0;
        out.extend((!has_list && !has_board).then_some(Item::Gap));
        trailing.map_or(Ok(()), |word| Err(follows(&word)))
    }

    fn hold(&mut self, holds: Holds) {
        if let Some(list) = self.open.last_mut() {
            list.holds = holds;
        }
    }

    /// Something that cannot be part of a row.
    fn begin_other(&mut self) -> Result<(), String> {
        if self.row.is_some() || self.open.last().is_some_and(|list| list.holds == Holds::Strings) {
            let outside = "a bracket in the middle of a line; put the whole vector in brackets";
            return Err(if self.are_closed() { outside } else { MIXED }.into());
        }
        self.hold(Holds::Lists);
        Ok(())
    }

    fn label(&mut self, word: &str) -> Result<(), String> {
        if let Some(row) = &self.row {
            return Err(if self.are_closed() && row.len() >= LEAST {
                follows(word)
            } else {
                misfit(word)
            });
        }
        self.begin_other().map_err(|_| misfit(word))?;
        let is_keyed = self.line.lead == Some(Lead::Label);
        if word == ":" {
            self.line.trailing = None;
        } else if self.are_closed() && self.line.has_board && !is_keyed {
            self.line.trailing.get_or_insert_with(|| word.into());
        }
        if word.contains(char::is_alphabetic) {
            self.label = word.into();
        }
        self.line.is_numbered |= word.ends_with(char::is_numeric);
        self.line.lead = Some(if word == ":" { Lead::Label } else { Lead::OpenLabel });
        Ok(())
    }

    fn word(
        &mut self,
        word: &str,
        quoted: bool,
        line: LineNumber,
        out: &mut VecDeque<Item>,
    ) -> Result<(), String> {
        if let Some(row) = &mut self.row {
            return if self.commas > 1 || word.is_empty() && !row.listed {
                Err(MISSING.into())
            } else {
                row.push(word)
            };
        }
        let (holds, lead) = match (self.open.last(), self.line.lead.take()) {
            (Some(list), _) => (Some(list.holds), list.lead),
            (None, None) if self.line.has_list => return Err(follows(word)),
            (None, lead) => (None, lead.unwrap_or(Lead::Nothing)),
        };
        match holds {
            Some(Holds::Lists) => return Err(MIXED.into()),
            None if lead != Lead::Nothing => {}
            None | Some(Holds::Nothing)
                if self.commas > 0 || holds.is_none() && word.is_empty() =>
            {
                return Err(MISSING.into());
            }
            _ => {}
        }
        let mut row = InputRow::new(line, holds.is_some(), lead);
        row.push(word)?;
        let is_string =
            word.chars().count() > 1 && (quoted || entry(word).is_none()) && is_cells(word);
        if holds.is_some() && is_string || holds == Some(Holds::Strings) {
            self.hold(Holds::Strings);
            let row = row.finish()?.into_grid_row().ok_or("expected a row of a grid, as above")?;
            self.board(row, out);
        } else {
            self.row = Some(row);
        }
        Ok(())
    }

    fn close(&mut self, bracket: char, out: &mut VecDeque<Item>) -> Result<(), String> {
        let list = self.open.pop().filter(|list| list.close == bracket);
        let list = list.ok_or_else(|| format!("'{bracket}' does not match an opening bracket"))?;
        let is_short = list.holds == Holds::Nothing
            && self.row.as_ref().is_none_or(|row| row.len() < LEAST && row.packed.is_none());
        self.line.lead = None;
        if is_short && list.lead == Lead::Label {
            // As in `"size": [8, 8]`.
            self.row = None;
            if self.board_label.as_ref() == Some(&self.label) {
                return Err(too_short(&self.label));
            }
        } else if is_short && self.row.is_none() && !self.are_closed() {
            return Err("an empty list is not a board".into());
        } else {
            let is_row = list.holds == Holds::Nothing && self.row.is_some();
            self.end_row(out)?;
            out.extend((!is_row).then_some(Item::Gap));
        }
        Ok(())
    }

    fn end_row(&mut self, out: &mut VecDeque<Item>) -> Result<(), String> {
        if let Some(mut row) = self.row.take() {
            if row.lead == Lead::Label && self.line.is_numbered {
                row.lead = Lead::Numbered;
            }
            if row.lead != Lead::Nothing && self.board_label.as_ref() != Some(&self.label) {
                self.board_label = Some(self.label.clone());
            }
            self.board(row.finish()?, out);
        }
        Ok(())
    }

    fn board(&mut self, row: InputRow, out: &mut VecDeque<Item>) {
        (self.line.has_board, self.line.trailing, self.line.lead) = (true, None, None);
        out.push_back(Item::Row(row));
    }
}

fn follows(word: &str) -> String {
    format!("{} follows a board; end the line with the board", excerpt(word))
}

pub fn too_short(label: &str) -> String {
    format!("expected a whole board after {}, as there was above", excerpt(label))
}
