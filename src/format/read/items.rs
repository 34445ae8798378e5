//! Tokens to rows. Brackets end here: an innermost list is a row like any line, and the end of a
//! list of lists is a gap like any empty line.

use std::io::Read;

use anyhow::Result;

use super::lexer::{Lexer, LineNumber, Token};
use super::row::{InputRow, cell, entry};
use super::{param, title};
use crate::board::Puzzle;

/// A list of boards, each a list of rows, each a list of cells.
const MAX_DEPTH: usize = 3;

pub enum Item {
    Row(InputRow),
    Gap,
    Title(LineNumber, String),
    Param(LineNumber, Puzzle),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    Lists,
    /// Each a whole row of a grid.
    Strings,
}

pub struct Items<R> {
    lexer: Lexer<R>,
    /// The open lists: the bracket that will close each, and what it holds so far.
    lists: Vec<(char, Holds)>,
    /// Whether this line has had a list on it, and so is not empty.
    line_has_list: bool,
}

impl<R: Read> Items<R> {
    pub fn new(input: R) -> Result<Self> {
        Ok(Self { lexer: Lexer::new(input)?, lists: Vec::new(), line_has_list: false })
    }

    pub fn next(&mut self) -> Result<Item> {
        let mut after_comma = false;
        loop {
            let token = self.lexer.next()?;
            let inside = self.lists.last().map(|&(_, holds)| holds);
            match (token, inside) {
                (Token::End, None) => return Ok(Item::End),
                (Token::End, Some(_)) => return Err(self.unclosed()),
                (Token::Newline, Some(_)) => {}
                (Token::Newline, None) if self.line_has_list => {
                    (self.line_has_list, after_comma) = (false, false)
                }
                (Token::Newline, None) => return Ok(Item::Gap),
                (Token::Comma, Some(_)) if after_comma => return Err(self.missing_entry()),
                (Token::Comma, _) => after_comma = true,
                (Token::Open(_), _) if self.lists.len() == MAX_DEPTH => {
                    return Err(self
                        .lexer
                        .error("brackets nest more than three deep, which no board needs"));
                }
                (Token::Open(_), Some(Holds::Strings))
                | (Token::Word { .. }, Some(Holds::Lists)) => {
                    return Err(self.mixed_list());
                }
                (Token::Open(close), _) => {
                    self.note(Holds::Lists);
                    self.lists.push((close, Holds::Nothing));
                    (self.line_has_list, after_comma) = (true, false);
                }
                (Token::Close(close), _) => {
                    if self.close(close)? == Holds::Nothing && !self.lists.is_empty() {
                        return Err(self.lexer.error("an empty list is not a board"));
                    }
                    return Ok(Item::Gap);
                }
                (Token::Word { .. }, None) if self.line_has_list => {
                    return Err(self
                        .lexer
                        .error("there is more after the closing bracket; remove it"));
                }
                (Token::Word { .. }, None | Some(Holds::Nothing)) if after_comma => {
                    return Err(self.missing_entry());
                }
                (Token::Word { .. }, None) if self.lexer.word == "letting" => {
                    return Ok(Item::Param(self.lexer.line, param::read(&mut self.lexer)?));
                }
                (Token::Word { .. }, None) => return self.line(),
                (Token::Word { quoted }, Some(holds)) => {
                    return self.listed_row(quoted, holds).map(Item::Row);
                }
            }
        }
    }

    fn note(&mut self, holds: Holds) {
        if let Some(list) = self.lists.last_mut() {
            list.1 = holds;
        }
    }

    fn close(&mut self, bracket: char) -> Result<Holds> {
        let list = self.lists.pop().filter(|&(close, _)| close == bracket);
        let unmatched =
            || self.lexer.error(format!("'{bracket}' does not match an opening bracket"));
        list.map(|(_, holds)| holds).ok_or_else(unmatched)
    }

    fn unclosed(&self) -> anyhow::Error {
        self.lexer.error("the input ends before a bracket is closed; was it cut short?")
    }

    fn mixed_list(&self) -> anyhow::Error {
        self.lexer.error("a list holds both entries and lists; check its brackets")
    }

    fn missing_entry(&self) -> anyhow::Error {
        self.lexer.error(super::row::MISSING)
    }

    /// The row that starts with the word just read, inside a list.
    fn listed_row(&mut self, quoted: bool, holds: Holds) -> Result<InputRow> {
        let word = &self.lexer.word;
        let mut row = InputRow::new(self.lexer.line, true);
        row.push(word).map_err(|cause| self.lexer.error(cause))?;
        let is_string = word.chars().count() > 1
            && (quoted || entry(word).is_none())
            && word.chars().all(|symbol| symbol == ' ' || cell(symbol).is_some());
        if is_string || holds == Holds::Strings {
            self.note(Holds::Strings);
            return row
                .into_grid_row()
                .ok_or_else(|| self.lexer.error("expected a row of a grid, as above"));
        }
        let mut after_comma = false;
        loop {
            let token = self.lexer.next()?;
            match token {
                Token::Word { .. } => {
                    row.push(&self.lexer.word).map_err(|cause| self.lexer.error(cause))?
                }
                Token::Comma if after_comma => return Err(self.missing_entry()),
                Token::Comma => {}
                Token::Newline => continue,
                Token::Open(_) => return Err(self.mixed_list()),
                Token::Close(bracket) => return self.close(bracket).map(|_| row.finish()),
                Token::End => return Err(self.unclosed()),
            }
            after_comma = token == Token::Comma;
        }
    }

    /// The line that starts with the word just read.
    fn line(&mut self) -> Result<Item> {
        let mut row = InputRow::new(self.lexer.line, false);
        // The first reason why it is not a row, and enough of its text to tell if it is a title.
        let (mut trouble, mut text) = (None, String::new());
        let mut blank_cell = false;
        let (mut token, mut commas) = (Token::Word { quoted: false }, 0);
        loop {
            match token {
                Token::Newline | Token::End => break,
                Token::Comma => commas += 1,
                Token::Open(_) | Token::Close(_) => {
                    trouble = trouble.or_else(|| {
                        Some(
                            "a bracket in the middle of a line; put the whole vector in brackets"
                                .into(),
                        )
                    });
                }
                Token::Word { .. } => {
                    if trouble.is_none() {
                        trouble = row.push(if commas > 1 { "" } else { &self.lexer.word }).err();
                    }
                    commas = 0;
                    if text.len() <= title::MAX_LEN {
                        text.extend([&self.lexer.word, " "]);
                    }
                }
            }
            if let Some(cause) = trouble.as_ref().filter(|_| text.len() > title::MAX_LEN) {
                return Err(self.lexer.error(cause));
            }
            token = self.lexer.next()?;
            blank_cell |= self.lexer.tabs > 1;
        }
        match trouble {
            // A spreadsheet's blank cells would leave a smaller board. A grid's shape shows that up.
            None if (blank_cell || commas > 1) && (row.is_vector() || row.width() == Some(1)) => {
                Err(self.missing_entry())
            }
            None if commas > 0 && row.has_open_entry() => Err(self.lexer.error(
                "the vector ends in a comma; add _ for a last open row, or remove the comma",
            )),
            None => Ok(Item::Row(row.finish())),
            Some(_) if title::is_title(&text) => Ok(Item::Title(row.line, text.trim_end().into())),
            Some(cause) if text.contains(": ") => {
                Err(self.lexer.error(format!("{cause}. A title needs a line of its own")))
            }
            Some(cause) => Err(self.lexer.error(cause)),
        }
    }
}
