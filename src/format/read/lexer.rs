//! A line to tokens.

use super::pairs::Pair;
use super::words::{entry, is_cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    /// A word with a `(` hard after it.
    Name(&'a str),
    /// Holds the bracket that would close it.
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    /// Or `=`, or an arrow.
    Colon,
    /// Two or more, which in a spreadsheet are a blank cell.
    Tabs,
    RowEnd,
    /// `pairs` makes these.
    Pair(Pair),
    /// `labels` makes these, of whatever is no part of a board.
    Label(&'a str),
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        match *self {
            Token::Word(word) | Token::Quoted(word) | Token::Name(word) => Some(word),
            _ => None,
        }
    }
}

pub fn lex<'a>(mut text: &'a str, tokens: &mut Vec<Token<'a>>) {
    // A quote that is not closed once is never closed, and is not looked for again.
    let mut unclosed = Vec::new();
    text = text.trim_start();
    while let Some(first) = text.chars().next() {
        let (token, len) = match first {
            ' ' | '\t' => {
                let (gap, rest) = text.split_at(text.len() - text.trim_start().len());
                tokens.extend(gap.matches('\t').nth(1).map(|_| Token::Tabs));
                text = rest;
                continue;
            }
            ',' => (Token::Comma, 1),
            ';' => (Token::Semicolon, 1),
            '|' => (Token::RowEnd, 1),
            '-' | '=' if text[1..].starts_with('>') => (Token::Colon, 2),
            ':' | '=' | '→' => (Token::Colon, first.len_utf8()),
            '[' => (Token::Open(']'), 1),
            '{' => (Token::Open('}'), 1),
            '(' => (Token::Open(')'), 1),
            ']' | '}' | ')' => (Token::Close(first), 1),
            '"' | '\'' | '`' if !unclosed.contains(&first) => {
                match text[1..].split_once(first) {
                    Some((quoted, rest)) => {
                        unquote(quoted, tokens);
                        text = rest;
                    }
                    None => unclosed.push(first),
                }
                continue;
            }
            _ => {
                let is_end = |&(at, symbol): &(usize, char)| {
                    ends_word(symbol) || text[at..].starts_with("->")
                };
                let len = text.char_indices().find(is_end).map_or(text.len(), |(at, _)| at);
                let is_name = text[len..].starts_with('(') && first.is_alphabetic();
                (if is_name { Token::Name(&text[..len]) } else { Token::Word(&text[..len]) }, len)
            }
        };
        tokens.push(token);
        // As in `np.int64(3)`.
        if let [.., Token::Name(kind), Token::Open(_), number @ Token::Word(_), Token::Close(_)] =
            tokens[..]
            && kind.starts_with("np.")
        {
            tokens.truncate(tokens.len() - 4);
            tokens.push(number);
        }
        text = &text[len..];
    }
}

fn ends_word(symbol: char) -> bool {
    matches!(
        symbol,
        ' ' | '\t' | ',' | ';' | ':' | '=' | '→' | '|' | '[' | ']' | '{' | '}' | '(' | ')'
    )
}

/// Quotes around a whole vector are its brackets.
fn unquote<'a>(quoted: &'a str, tokens: &mut Vec<Token<'a>>) {
    let mut words = quoted.split(ends_word).filter(|word| !word.is_empty());
    if !is_cells(quoted)
        && words.clone().nth(3).is_some()
        && words.all(|word| entry(word).is_some())
    {
        tokens.push(Token::Open('"'));
        lex(quoted, tokens);
        tokens.push(Token::Close('"'));
    } else {
        tokens.push(Token::Quoted(quoted));
    }
}
