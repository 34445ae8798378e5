//! Boards that name their queens one by one: pairs on a line, or lines that say the same of one
//! queen after another. That covers a column of numbers too.

use std::collections::HashSet;

use super::FEWEST;
use super::Form;
use super::candidate::{Candidate, Shape, Standing};
use super::outline;
use super::sequence::{is_counting, uses_each_once};
use super::tokens::{Kind, Token};
use crate::board::{Base, Size};
use crate::limits;
use crate::read::notation::{self, Numeral};
use crate::read::{LineNumber, Result, too_many_pairs, vector_too_long};

/// `(row = 1, column = 3)` has the most tokens that a pair in brackets can have, with its quotes.
const LONGEST_PAIR: usize = 13;
/// The label of a column that has nothing but its entries.
pub const BARE: &str = "0";
/// The entry of a column's line that has only `_`.
const OPEN_ROW: Numeral = Numeral::MIN;

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    /// `(1, 3)`, `1/3` or `1: 3`.
    Pair,
    /// `c1`, as a rank and a file.
    Chess,
    /// A line whose last two numbers are a row and a column.
    Sentence,
    /// A line whose one number is a column.
    Entry,
}

/// What one line says of queens.
pub struct Mention {
    notation: Notation,
    label: String,
    queens: Vec<Queen>,
}

struct Queen {
    numbers: [Numeral; 2],
    /// Whether a bracket closes the list of her board after her.
    is_last: bool,
}

/// `is_in_list` says that the line goes on with a list, whose numbers are a run already.
pub fn mention(tokens: &[Token], is_in_list: bool) -> Option<Mention> {
    let mut pairs: Option<Mention> = None;
    let mut at = 0;
    while at < tokens.len() {
        if let Some((notation, numbers, len)) = pair(tokens, at) {
            let label = || outline::label(&tokens[..at]);
            let pairs = pairs.get_or_insert_with(|| Mention {
                notation,
                label: label(),
                queens: Vec::new(),
            });
            at += len;
            let is_last = tokens.get(at).is_some_and(|next| next.kind == Kind::Close);
            pairs.queens.push(Queen { numbers, is_last });
        } else {
            at += 1;
        }
    }
    if pairs.as_ref().is_some_and(|pairs| pairs.queens.len() > 1) {
        return pairs;
    }
    let numbers = Vec::from_iter(tokens.iter().filter_map(Token::number).take(FEWEST));
    let (notation, numbers) = match numbers[..] {
        [_, _, _, _] => return None,
        _ if pairs.is_some() && !tokens.iter().any(|token| token.kind == Kind::Stop) => {
            return pairs;
        }
        [_, _] if pairs.is_some() && tokens[0].text == "{" && tokens.len() == 5 => return pairs,
        [] if matches!(tokens, [Token { text: "_" | "?", .. }]) => (Notation::Entry, [0, OPEN_ROW]),
        [] => return pairs,
        _ if is_in_list && pairs.is_none() => return None,
        [column] => (Notation::Entry, [0, column]),
        [.., row, column] => (Notation::Sentence, [row, column]),
    };
    let label = match notation {
        Notation::Entry if tokens.len() == 1 => BARE.into(),
        Notation::Entry => outline::outline(tokens),
        _ => outline::label(tokens),
    };
    Some(Mention { notation, label, queens: vec![Queen { numbers, is_last: false }] })
}

/// The pair that starts at that place, and how many tokens it takes.
fn pair(line: &[Token], at: usize) -> Option<(Notation, [Numeral; 2], usize)> {
    let tokens = &line[at..];
    match tokens[0].kind {
        Kind::Word | Kind::Marks => {
            notation::chess_square(tokens[0].text).map(|square| (Notation::Chess, square, 1))
        }
        Kind::Open => {
            let is_bracket = |token: &Token| matches!(token.kind, Kind::Open | Kind::Close);
            let end = 1 + tokens[1..].iter().take(LONGEST_PAIR).position(is_bracket)?;
            let mut numbers = tokens[1..end].iter().filter_map(Token::number);
            let pair = [numbers.next()?, numbers.next()?];
            let is_pair = tokens[end].kind == Kind::Close && numbers.next().is_none();
            is_pair.then_some((Notation::Pair, pair, end + 1))
        }
        Kind::Number => {
            let is_pair = match (joint(tokens)?, joint(&tokens[2..])) {
                // In `1,3,0,2`, no two numbers belong together more than the others.
                (",", next) => next.is_none() && (at < 2 || joint(&line[at - 2..]) != Some(",")),
                // In `1: 2/4` and `1: 0,1`, the first number is the board's own.
                (":", Some(next)) => next == "," && !tokens[2].is_spaced,
                (_, next) => next.is_none_or(|next| next == ","),
            };
            is_pair.then_some((Notation::Pair, [tokens[0].number()?, tokens[2].number()?], 3))
        }
        _ => None,
    }
}

/// The sign between two numbers, if the tokens start like `1/3`, `1: 3`, `1=3` or `1,3`.
fn joint<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let [first, sign, second, ..] = tokens else { return None };
    let are_numbers = first.kind == Kind::Number && second.kind == Kind::Number;
    let is_tight_comma = sign.text == "," && !second.is_spaced;
    (are_numbers && (matches!(sign.text, "/" | ":" | "=") || is_tight_comma)).then_some(sign.text)
}

/// The queens of the board that is being read.
struct Group {
    notation: Notation,
    label: String,
    line: LineNumber,
    last_line: LineNumber,
    queens: Vec<[Numeral; 2]>,
    rows: HashSet<Numeral>,
}

pub struct Squares {
    group: Option<Group>,
    /// The size that is wanted.
    size: Option<Size>,
}

impl Squares {
    pub fn new(size: Option<Size>) -> Self {
        Self { group: None, size }
    }

    pub fn is_idle(&self) -> bool {
        self.group.is_none()
    }

    /// Whether the present board is four or more pairs, and so no text.
    pub fn has_whole_line(&self) -> bool {
        self.group.as_ref().is_some_and(|group| group.queens.len() >= FEWEST)
    }

    /// Says whether the line goes on with the board of the line above.
    pub fn take(
        &mut self,
        line: LineNumber,
        mention: Option<Mention>,
        found: &mut Vec<Candidate>,
    ) -> Result<bool> {
        let Some(Mention { notation, label, queens }) = mention else {
            self.end_group(found);
            return Ok(false);
        };
        let [first_row, _] = queens[0].numbers;
        let goes_on =
            self.group.as_ref().is_some_and(|group| group.goes_on(notation, &label, first_row));
        if !goes_on {
            self.end_group(found);
        }
        for Queen { numbers, is_last } in queens {
            if self.group.as_ref().is_some_and(|group| group.is_back_at_its_start(numbers[0])) {
                self.end_group(found);
            }
            let group = self.group.get_or_insert_with(|| Group {
                notation,
                label: label.clone(),
                line,
                last_line: line,
                queens: Vec::new(),
                rows: HashSet::new(),
            });
            group.add(line, numbers)?;
            // A column may have its size on top of it.
            let has_size_on_top = self.size.is_some_and(|size| group.has_size_on_top(size));
            let is_full = self
                .size
                .is_some_and(|size| group.queens.len() == size + usize::from(has_size_on_top));
            let has_own_lines = matches!(notation, Notation::Sentence | Notation::Entry);
            // A log that counts its steps would otherwise be gathered to its end.
            let is_log = notation == Notation::Entry
                && !group.is_bare_column()
                && group.queens.len() == limits::GRID;
            if is_last || is_log || is_full && has_own_lines {
                self.end_group(found);
            }
        }
        Ok(goes_on)
    }

    pub fn end_group(&mut self, found: &mut Vec<Candidate>) {
        if let Some(group) = self.group.take() {
            found.push(group.candidate(self.size));
        }
    }
}

impl Group {
    /// Whether a line that starts with a queen in that row belongs to the same board.
    fn goes_on(&self, notation: Notation, label: &str, row: Numeral) -> bool {
        let is_wrapped = label.is_empty() && matches!(notation, Notation::Pair | Notation::Chess);
        let starts_over = self.queens.len() >= FEWEST && self.rows.contains(&row);
        notation == self.notation && (label == self.label || is_wrapped) && !starts_over
    }

    /// Whether it is whole, and a queen in that row starts the next board on the same line.
    fn is_back_at_its_start(&self, row: Numeral) -> bool {
        self.queens.len() >= FEWEST
            && self.rows.len() == self.queens.len()
            && self.queens[0][0] == row
    }

    fn add(&mut self, line: LineNumber, [row, column]: [Numeral; 2]) -> Result<()> {
        match (self.notation, self.queens.len()) {
            (Notation::Entry, limits::VECTOR) => return Err(vector_too_long(line)),
            (Notation::Entry, _) => {}
            (_, limits::PAIRS) => return Err(too_many_pairs(line)),
            _ => _ = self.rows.insert(row),
        }
        self.queens.push([row, column]);
        self.last_line = line;
        Ok(())
    }

    fn numbers(&self, side: usize) -> Vec<Numeral> {
        self.queens.iter().map(|queen| queen[side]).collect()
    }

    fn is_bare_column(&self) -> bool {
        self.notation == Notation::Entry && self.label == BARE
    }

    /// Whether its first number is that size, and cannot be an entry of a board of that size.
    fn has_size_on_top(&self, size: Size) -> bool {
        self.is_bare_column()
            && self.queens.len() >= size
            && self.queens[0][1] as Size == size
            && !uses_each_once(&self.numbers(1)[..size])
    }

    fn candidate(self, size: Option<Size>) -> Candidate {
        let start = |shape| Candidate {
            last_line: self.last_line,
            ..Candidate::new(shape, self.line, self.label.clone(), self.queens.len())
        };
        match self.notation {
            Notation::Pair => self.pairs(start(Shape::Pairs)),
            Notation::Chess => self.chess(start(Shape::Pairs)),
            Notation::Sentence => self.sentences(start(Shape::Lines)),
            Notation::Entry => self.column(start(Shape::Lines), size),
        }
    }

    /// The highest number gives N. One that is far too high is off the board instead.
    fn pairs(&self, board: Candidate) -> Candidate {
        let len = self.queens.len();
        let numbers = self.queens.as_flattened();
        let first = usize::from(!numbers.contains(&0));
        let highest = numbers.iter().copied().fold(0, Numeral::max) as Size;
        let is_near = highest <= 2 * len;
        let (rows, columns) = (self.numbers(0), self.numbers(1));
        let is_one_each = uses_each_once(&rows) || uses_each_once(&columns);
        // Rows from 1 and columns from 0 may be meant, or may be a bug.
        let is_counted_unalike = uses_each_once(&rows)
            && uses_each_once(&columns)
            && rows.contains(&0) != columns.contains(&0);
        let is_on_one_line = self.line == self.last_line && len >= FEWEST;
        let looks_like_board = is_near && (is_one_each || is_on_one_line);
        let size = if is_near { (highest + 1 - first).max(1) } else { len };
        Candidate {
            standing: Standing::of(looks_like_board, len),
            size,
            is_piece: is_counted_unalike,
            queens: self.queens.clone(),
            ..board
        }
    }

    /// Rank N is the top row.
    fn chess(&self, board: Candidate) -> Candidate {
        let mut board = self.pairs(board);
        for [rank, _] in &mut board.queens {
            *rank = board.size as Numeral + 1 - *rank;
        }
        Candidate { base: Some(Base::One), ..board }
    }

    /// The first number is often a queen's serial number, so it has a base of its own.
    fn sentences(&self, board: Candidate) -> Candidate {
        let (rows, columns) = (self.numbers(0), self.numbers(1));
        let is_on_board =
            self.queens.as_flattened().iter().all(|&number| number <= board.size as Numeral);
        let is_one_each = uses_each_once(&rows) || uses_each_once(&columns);
        let first = Numeral::from(!rows.contains(&0));
        Candidate {
            standing: Standing::of(is_on_board && is_one_each && board.size > 1, board.size),
            queens: self
                .queens
                .iter()
                .map(|&[row, column]| [row.saturating_sub(first), column])
                .collect(),
            ..board
        }
    }

    /// A bare column may have its size above it, and a count that is no entry below it.
    fn column(&self, board: Candidate, size: Option<Size>) -> Candidate {
        let all = self.numbers(1);
        let mut entries = &all[..];
        if self.is_bare_column() && (!uses_each_once(entries) || size == Some(entries.len() - 1)) {
            if let [rest @ .., count] = entries
                && rest.len() >= FEWEST
                && *count as Size > entries.len()
                && uses_each_once(
                    rest.get(1..).filter(|_| rest[0] as Size + 1 == rest.len()).unwrap_or(rest),
                )
            {
                entries = rest;
            }
            if let [top, rest @ ..] = entries
                && *top as Size == rest.len()
                && (size == Some(rest.len()) || uses_each_once(rest))
            {
                entries = rest;
            }
        }
        let len = entries.len();
        let queens = (0..).zip(entries).map(|(row, &entry)| [row, entry]);
        let queens = Vec::from_iter(queens.filter(|&[_, entry]| entry != OPEN_ROW));
        let is_on_board = queens.iter().all(|&[_, entry]| (-1..=len as Numeral).contains(&entry));
        let is_plain = self.is_bare_column() && len >= FEWEST && is_on_board;
        let is_numbering = len > 2 && is_counting(entries.iter().copied());
        let looks_like_board = len > 1 && !is_numbering && (uses_each_once(entries) || is_plain);
        Candidate {
            form: Form::Vector,
            standing: Standing::of(looks_like_board, len),
            size: len,
            queens,
            ..board
        }
    }
}
