//! Bytes to tokens: the encodings, line endings and spacing that change nothing end here.

use std::io::{BufReader, Bytes, Chain, Cursor, Read};

use anyhow::{Result, anyhow};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::format::grouped;
use crate::limits;

/// Counts from 1.
pub type LineNumber = u64;

/// The most spaces, commas and brackets in a row. It ends an endless line of them.
const MAX_GAP: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// Its text is the lexer's `word`.
    Word {
        quoted: bool,
    },
    /// Holds the bracket that would close it.
    Open(char),
    Close(char),
    /// Or a semicolon.
    Comma,
    Newline,
    End,
}

/// The input, with the bytes that told its encoding put back.
type Utf8<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

pub struct Lexer<R> {
    bytes: Bytes<BufReader<Utf8<R>>>,
    peeked: Option<char>,
    previous: Token,
    gap: usize,
    pub word: String,
    /// How many tabs came just before the last token.
    pub tabs: usize,
    /// Of the last token.
    pub line: LineNumber,
}

/// An error about a line of the input.
pub fn at(line: LineNumber, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("line {line}: {cause}")
}

impl<R: Read> Lexer<R> {
    pub fn new(mut input: R) -> Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(2).read_to_end(&mut start)?;
        // Without a byte-order mark, the zero byte of a first ASCII letter gives UTF-16 away.
        let encoding = match start[..] {
            [0xff, 0xfe] | [1..=255, 0] => Some(UTF_16LE),
            [0xfe, 0xff] | [0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let utf8 =
            decoder.encoding(encoding).bom_sniffing(false).build(Cursor::new(start).chain(input));
        let bytes = BufReader::with_capacity(1 << 16, utf8).bytes();
        Ok(Self {
            bytes,
            peeked: None,
            previous: Token::Comma,
            gap: 0,
            word: String::new(),
            tabs: 0,
            line: 1,
        })
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        at(self.line, cause)
    }

    #[inline]
    fn char(&mut self) -> Result<Option<char>> {
        if self.peeked.is_some() {
            return Ok(self.peeked.take());
        }
        match self.bytes.next().transpose()? {
            Some(byte) if byte.is_ascii() => Ok(Some(byte.into())),
            Some(first) => self.wide_char(first).map(Some),
            None => Ok(None),
        }
    }

    fn wide_char(&mut self, first: u8) -> Result<char> {
        let len = first.leading_ones().clamp(1, 4) as usize;
        let mut bytes = [first; 4];
        for byte in &mut bytes[1..len] {
            *byte =
                self.bytes.next().ok_or_else(|| self.error("the text ends in mid-character"))??;
        }
        str::from_utf8(&bytes[..len])
            .ok()
            .and_then(|text| text.chars().next())
            .ok_or_else(|| self.error("this is neither UTF-8 nor UTF-16; save the file as UTF-8"))
    }

    pub fn next(&mut self) -> Result<Token> {
        match self.previous {
            // A terminal would wait for more.
            Token::End => return Ok(Token::End),
            Token::Newline => (self.line, self.gap) = (self.line + 1, 0),
            Token::Word { .. } => self.gap = 0,
            _ => {}
        }
        self.tabs = 0;
        self.previous = loop {
            self.gap += 1;
            if self.gap > MAX_GAP {
                return Err(
                    self.error("over a million spaces or separators in a row; this is not a board")
                );
            }
            break match self.char()? {
                None => Token::End,
                Some('\n') => Token::Newline,
                Some('\r') => {
                    self.peeked = self.char()?.filter(|&next| next != '\n');
                    Token::Newline
                }
                Some(',' | ';') => Token::Comma,
                Some('[') => Token::Open(']'),
                Some('{') => Token::Open('}'),
                Some('(') => Token::Open(')'),
                Some(close @ (']' | '}' | ')')) => Token::Close(close),
                Some(space) if is_space(space) => {
                    self.tabs += usize::from(space == '\t');
                    continue;
                }
                Some(first) => self.word(first)?,
            };
        };
        Ok(self.previous)
    }

    fn word(&mut self, first: char) -> Result<Token> {
        self.word.clear();
        let quoted = matches!(first, '"' | '\'');
        let mut next = if quoted { self.char()? } else { Some(first) };
        for _ in 0..=if quoted { 2 * limits::GRID } else { limits::GRID } {
            match next {
                Some(quote) if quoted && quote == first => return Ok(Token::Word { quoted }),
                None | Some('\n' | '\r') if quoted => {
                    return Err(self.error(format!("the quote {first} is never closed")));
                }
                Some(symbol) if symbol.is_control() && !is_space(symbol) => {
                    return Err(
                        self.error(format!("{symbol:?} is not text; is this the right file?"))
                    );
                }
                Some(symbol) if quoted || !ends_word(symbol) => self.word.push(symbol),
                _ => {
                    self.peeked = next;
                    return Ok(Token::Word { quoted });
                }
            }
            next = self.char()?;
        }
        Err(self.error(too_wide()))
    }
}

pub fn too_wide() -> String {
    format!(
        "a grid can be up to {} squares wide; give a larger board as a vector",
        grouped(limits::GRID)
    )
}

/// Joined files can have a byte-order mark anywhere.
#[inline]
fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\u{feff}'
}

#[inline]
fn ends_word(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')') || is_space(symbol)
}
