//! Lines to items: takes each line's decoration off, and sorts it as rows, text or a parameter.

use std::collections::VecDeque;
use std::io::Read;

use anyhow::Result;

use super::frames::{Framed, unframe};
use super::lexer::Token::{Colon, Label, Word};
use super::lexer::{Token, lex};
use super::lines::{LineNumber, Lines, Piece, at};
use super::lists::{Lists, too_short};
use super::param::Param;
use super::prose::{Skipped, is_doubtful, reports_crash};
use super::row::{InputRow, misfit};
use super::words::{Entry, entry};
use super::{Expected, Purpose, labels, pairs};
use crate::board::{Puzzle, Size};
use crate::format::excerpt;

pub enum Item {
    Row(InputRow),
    /// An empty line, a separator, or the end of a list of lists.
    Gap,
    Text {
        /// Whether it surely ends what is above: it has a colon at its end, or a gap before it.
        parts: bool,
    },
    Param(LineNumber, Puzzle),
    End,
}

impl Item {
    pub fn row(&self) -> Option<&InputRow> {
        if let Item::Row(row) = self { Some(row) } else { None }
    }

    pub fn is_pair(&self) -> bool {
        self.row().is_some_and(|row| row.pair().is_some())
    }
}

pub struct Items<R> {
    lines: Lines<R>,
    pub sorter: Sorter,
}

pub struct Sorter {
    expected: Expected,
    lists: Lists,
    ready: VecDeque<Item>,
    /// It takes the rest of the input.
    param: Option<Param>,
    /// Whether the last row had a frame. Ruled lines then belong to its grid.
    framed: bool,
    pub skipped: Skipped,
    /// By a line like `n = 8`.
    pub stated_size: Option<Size>,
}

impl<R: Read> Items<R> {
    pub fn new(input: R, expected: Expected) -> Result<Self> {
        let (lists, ready, skipped) = Default::default();
        let sorter = Sorter {
            expected,
            lists,
            ready,
            param: None,
            framed: false,
            skipped,
            stated_size: None,
        };
        Ok(Self { lines: Lines::new(input)?, sorter })
    }

    pub fn next(&mut self) -> Result<Item> {
        let Self { lines, sorter } = self;
        loop {
            if let Some(item) = sorter.ready.pop_front() {
                if item.row().is_some() {
                    sorter.skipped.board_follows();
                }
                return Ok(item);
            }
            let Some(piece) = lines.next()? else { break };
            if let Some(text) = sorter.sort(&piece).map_err(|cause| at(piece.line, cause))? {
                sorter.skipped.add(piece.line, &piece.text)?;
                sorter.ready.extend(text);
            }
        }
        if let Some(param) = sorter.param.take() {
            return Ok(Item::Param(
                param.line,
                param.finish().map_err(|cause| at(lines.line, cause))?,
            ));
        }
        if !sorter.lists.are_closed() {
            return Err(at(
                lines.line,
                "the input ends before a bracket is closed; was it cut short?",
            ));
        }
        sorter.skipped.end(sorter.lists.board_label.as_deref()).map(|()| Item::End)
    }
}

/// For a line of text, what stands in its place.
type Text = Option<Option<Item>>;

impl Sorter {
    fn sort(&mut self, piece: &Piece) -> Result<Text, String> {
        let &Piece { ref text, line, starts_line, ends_line } = piece;
        let outside = starts_line && self.lists.are_closed() && self.param.is_none();
        if outside
            && ends_line
            && let Some(entries) = plain_vector(text)
        {
            self.framed = false;
            self.ready.push_back(Item::Row(InputRow::of_entries(line, entries)));
            return Ok(None);
        }
        let is_stroke = self.framed
            && text.len() > 2
            && text.trim().chars().all(|symbol| symbol == '-')
            && !text.trim().is_empty();
        let cells = match (outside && ends_line).then(|| unframe(text)).flatten() {
            Some(Framed::Row(cells)) => Some(cells),
            Some(Framed::Border) => return Ok(self.ruled_line()),
            None if is_stroke => return Ok(None),
            None => None,
        };
        let mut tokens = Vec::new();
        lex(cells.as_deref().unwrap_or(text), &mut tokens);
        if !ends_line && tokens.iter().all(|token| token.word().is_none()) {
            return Err("over a million spaces or separators in a row; this is not a board".into());
        }
        if outside && Param::starts_with(&tokens) {
            self.param = Some(Param::new(line, self.stated_size));
        }
        if let Some(param) = &mut self.param {
            return param.feed(&tokens).map(|()| None);
        }
        self.note_size(&tokens);
        let written = tokens.clone();
        pairs::find(&mut tokens, text);
        if labels::mark(&mut tokens, outside) {
            if reports_crash(text) {
                return Err(format!(
                    "{} looks like the report of a crash; run the program again",
                    excerpt(text.trim())
                ));
            }
            let is_comment = text.trim_start().starts_with('$');
            let has_board = labels::has_board(&tokens)
                && !(is_comment && self.expected.purpose == Purpose::Puzzle);
            if outside && !has_board && ends_line {
                // Only the size can vouch for so short a board.
                let list = written
                    .rsplit(|token| *token == Colon)
                    .next()
                    .filter(|list| matches!(list, [Token::Open(_), .., Token::Close(_)]));
                let entries: Option<Vec<_>> =
                    list.and_then(|list| list.iter().filter_map(Token::word).map(entry).collect());
                if let Some(entries) =
                    entries.filter(|entries| Some(entries.len()) == self.expected.size)
                {
                    let row = InputRow::of_entries(line, entries);
                    self.ready.extend([Item::Row(row.into_listed_vector()), Item::Gap]);
                    return Ok(None);
                }
                return self.text(text, &written, is_comment);
            }
            if outside
                && (is_comment
                    || matches!(
                        (&written[..], &tokens[..]),
                        ([Word("#" | "%" | "//"), ..], [_, Word(_) | Token::Open(_), ..])
                    ))
            {
                return Err(
                    "a board in a comment; take the comment's mark away, or the whole line".into(),
                );
            }
            if !ends_line && !has_board {
                return Err(first_misfit(&tokens));
            }
        }
        labels::settle_semicolons(&mut tokens);
        tokens.into_iter().try_for_each(|token| self.lists.feed(token, line, &mut self.ready))?;
        if ends_line {
            self.lists.end_line(&mut self.ready)?;
        }
        self.framed = cells.is_some();
        // The heading of a Markdown table may be blank.
        if let (Some(cells), Some(Item::Row(row))) = (cells, self.ready.back_mut()) {
            row.framed = true;
            row.ornamental |= cells.chars().all(|symbol| matches!(symbol, '.' | ' '));
        }
        Ok(None)
    }

    fn ruled_line(&mut self) -> Text {
        self.ready.extend((!self.framed).then_some(Item::Gap));
        None
    }

    /// A line with a label, and no board.
    fn text(&mut self, text: &str, written: &[Token], is_comment: bool) -> Result<Text, String> {
        if !is_comment && is_doubtful(written) {
            let mut tokens = written.to_vec();
            tokens.drain(..written.iter().rposition(|token| *token == Colon).unwrap_or(0));
            return Err(first_misfit(&tokens));
        }
        if !text.contains(char::is_alphanumeric) {
            return Ok(self.ruled_line());
        }
        if matches!(
            written,
            [Word("n"), Colon, Word(_)] | [Word("n"), Colon, Word(_), Token::Semicolon]
        ) && self.expected.purpose == Purpose::Puzzle
        {
            return Ok(None);
        }
        let is_cut = |label: &&str| {
            let is_list = |four: &[Token]| {
                four[0].word() == Some(label)
                    && matches!(four[1..], [Colon, Token::Open(_), Word(_)])
            };
            matches!(*written, [Word(first), Word(serial), Colon, _, ..] if first == *label && serial.contains(char::is_numeric))
                || written.windows(4).any(is_list)
        };
        if let Some(label) = self.lists.board_label.as_deref().filter(is_cut) {
            return Err(too_short(label));
        }
        self.framed = false;
        // Other facts may stand among the squares of one board.
        let is_fact = matches!(written, [Token::Name(_), .., Word(".")]);
        Ok(Some((!is_fact).then(|| Item::Text { parts: written.last() == Some(&Colon) })))
    }

    fn note_size(&mut self, tokens: &[Token]) {
        for three in tokens.windows(3).filter(|three| three[1] == Colon) {
            if let (Some("n" | "N" | "size"), Some(size)) = (three[0].word(), three[2].word()) {
                self.stated_size = size.parse().ok();
            }
        }
    }
}

/// Names the word that is least like a part of a board.
fn first_misfit(tokens: &[Token]) -> String {
    let words = || {
        tokens
            .iter()
            .filter_map(|token| if let Label(word) = token { Some(*word) } else { token.word() })
    };
    misfit(words().find(|word| entry(word).is_none()).or(words().next()).unwrap_or_default())
}

/// Our own `vec` output takes this short cut: short numbers, with one space between each two.
#[inline]
fn plain_vector(text: &str) -> Option<Vec<Entry>> {
    let (mut entries, mut number, mut digits) =
        (Vec::with_capacity(text.len().min(64) / 2 + 1), 0, 0);
    for byte in text.bytes().chain([b' ']) {
        match byte {
            b'0'..=b'9' if digits < 3 && (digits == 0 || number > 0) => {
                (number, digits) = (10 * number + Entry::from(byte - b'0'), digits + 1)
            }
            b' ' if digits > 0 => {
                entries.push(number);
                (number, digits) = (0, 0);
            }
            _ => return None,
        }
    }
    (entries.len() > 1 && entries.iter().any(|&entry| entry > 1)).then_some(entries)
}
