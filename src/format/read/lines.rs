//! Bytes to lines: encodings, line endings and terminal colours end here.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use anyhow::{Result, anyhow};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::format::excerpt;

/// Counts from 1.
pub type LineNumber = u64;

/// A longer line comes in pieces, so that a list of any length streams.
const PIECE: usize = 2 << 20;

/// An error about a line of the input.
pub fn at(line: LineNumber, cause: impl Display) -> anyhow::Error {
    anyhow!("line {line}: {cause}")
}

/// A line, or a part of a very long one.
pub struct Piece<'a> {
    pub text: Cow<'a, str>,
    pub line: LineNumber,
    pub starts_line: bool,
    pub ends_line: bool,
}

/// The input, with the bytes that told its encoding put back.
type Utf8<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

pub struct Lines<R> {
    input: BufReader<Utf8<R>>,
    /// The last piece, which has `given` of them, and what was read past it.
    bytes: Vec<u8>,
    given: usize,
    pub line: LineNumber,
    within_line: bool,
    after_return: bool,
    /// A terminal would wait for more.
    ended: bool,
}

impl<R: Read> Lines<R> {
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
        let input = BufReader::with_capacity(1 << 16, utf8);
        Ok(Self {
            input,
            bytes: Vec::new(),
            given: 0,
            line: 0,
            within_line: false,
            after_return: false,
            ended: false,
        })
    }

    pub fn next(&mut self) -> Result<Option<Piece<'_>>> {
        self.bytes.drain(..self.given);
        let starts_line = !self.within_line;
        self.within_line = true;
        while self.within_line && self.bytes.len() < PIECE {
            let buffer = if self.ended { &[] } else { self.input.fill_buf()? };
            let Some(&first) = buffer.first() else {
                (self.ended, self.within_line) = (true, false);
                break;
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let len = end.unwrap_or(buffer.len());
            self.bytes.extend(&buffer[..len]);
            (self.within_line, self.after_return) =
                (end.is_none(), buffer.get(len) == Some(&b'\r'));
            self.input.consume(len + usize::from(end.is_some()));
        }
        self.given = self.bytes.len();
        if self.ended && starts_line && self.bytes.is_empty() {
            return Ok(None);
        }
        self.line += LineNumber::from(starts_line);
        if self.within_line {
            let after = |ends: &[u8]| self.bytes.iter().rposition(|byte| ends.contains(byte));
            self.given = after(b"])}")
                .or_else(|| after(b",;"))
                .or_else(|| after(b" \t"))
                .map_or(self.given, |last| last + 1);
        }
        let text = plain_text(&self.bytes[..self.given]).map_err(|cause| at(self.line, cause))?;
        Ok(Some(Piece { text, line: self.line, starts_line, ends_line: !self.within_line }))
    }
}

/// Without what only a terminal or a font would see.
fn plain_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let text = String::from_utf8_lossy(bytes);
    if bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return Ok(text);
    }
    let (mut plain, mut symbols) = (String::new(), text.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\x1b' if symbols.as_str().starts_with('[') => {
                _ = symbols.find(char::is_ascii_alphabetic)
            }
            '\u{fe0e}' | '\u{fe0f}' => {}
            '\t' => plain.push(symbol),
            // Joined files can have a byte-order mark anywhere.
            _ if symbol.is_whitespace() || symbol == '\u{feff}' => plain.push(' '),
            _ if symbol.is_control() => {
                return Err(format!(
                    "{} is not text; is this the right file?",
                    excerpt(&symbol.to_string())
                ));
            }
            _ => plain.push(symbol),
        }
    }
    Ok(plain.into())
}
