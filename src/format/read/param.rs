//! CSPLib's `.param` files: `letting n = 28`, then `letting blocks = [[r,c], …]` counting from 1,
//! or `letting init = [[r,c], …]` counting from 0.

use std::io::Read;

use anyhow::Result;

use super::lexer::{Lexer, Token};
use crate::board::{Base, Puzzle, Size, Square};
use crate::format::grouped;
use crate::limits;

/// The most squares in one list, so that an endless one is refused before it fills the memory.
const MAX_SQUARES: usize = 10_000_000;

/// Reads the rest of the input, after its first `letting`.
pub fn read(lexer: &mut Lexer<impl Read>) -> Result<Puzzle> {
    let (name, value) = heading(lexer)?;
    if name != "n" {
        return Err(lexer.error("the first statement must be the size, as in 'letting n = 8'"));
    }
    if value.is_empty() {
        next(lexer)?;
    }
    let size = if value.is_empty() { &lexer.word } else { &value }.parse().ok();
    let size: Size = size.filter(|size| (1..=limits::VECTOR).contains(size)).ok_or_else(|| {
        lexer.error(format!("n must be a whole number from 1 to {}", grouped(limits::VECTOR)))
    })?;

    let mut puzzle = Puzzle::empty(size);
    let mut seen = Vec::new();
    loop {
        match next(lexer)? {
            Token::End => return Ok(puzzle),
            Token::Word { .. } if lexer.word == "letting" => {}
            _ => return Err(lexer.error("expected 'letting', or the end of the file")),
        }
        let (name, value) = heading(lexer)?;
        match name.as_str() {
            _ if seen.contains(&name) || name == "n" => {
                return Err(lexer.error(format!("'{name}' is given twice")));
            }
            "blocks" if value.is_empty() => {
                squares(lexer, size, Base::One, |square| puzzle.block(square))?
            }
            "init" if value.is_empty() => {
                squares(lexer, size, Base::Zero, |square| puzzle.add_queen(square))?
            }
            _ => {
                return Err(
                    lexer.error("expected 'letting blocks = [...]' or 'letting init = [...]'")
                );
            }
        }
        seen.push(name);
    }
}

/// The next token that is not a line ending or in a `$` comment. Only a word leaves any text.
fn next(lexer: &mut Lexer<impl Read>) -> Result<Token> {
    let mut comment = 0;
    loop {
        lexer.word.clear();
        match lexer.next()? {
            Token::End => return Ok(Token::End),
            Token::Newline => comment = 0,
            _ if comment > 1000 => return Err(lexer.error("the comment is too long")),
            _ if comment > 0 || lexer.word.starts_with('$') => comment += 1,
            token => return Ok(token),
        }
    }
}

/// Reads `name =` or `name be`, however it is spaced. Returns the name, and any text that the
/// equals sign had stuck to it.
fn heading(lexer: &mut Lexer<impl Read>) -> Result<(String, String)> {
    let mut text = String::new();
    for _ in 0..2 {
        next(lexer)?;
        text += if lexer.word == "be" { "=" } else { &lexer.word };
        if let Some((name, value)) = text.split_once('=') {
            return Ok((name.into(), value.into()));
        }
    }
    Err(lexer.error("expected a name and '=' after 'letting'"))
}

fn squares<R: Read>(
    lexer: &mut Lexer<R>,
    size: Size,
    base: Base,
    mut add: impl FnMut(Square),
) -> Result<()> {
    let malformed =
        |lexer: &Lexer<R>| lexer.error("expected a list of squares, as in [[1,2], [3,4]]");
    let expect = |lexer: &mut Lexer<R>, token: Token| {
        if next(lexer)? == token { Ok(()) } else { Err(malformed(lexer)) }
    };
    let coordinate = |lexer: &mut Lexer<R>| {
        expect(lexer, Token::Word { quoted: false })?;
        let number =
            lexer.word.parse::<usize>().ok().and_then(|number| number.checked_sub(base.first()));
        number.filter(|&line| line < size).ok_or_else(|| {
            let (word, first, last) = (&lexer.word, base.first(), size - 1 + base.first());
            lexer.error(format!(
                "'{word:.30}' is off the board; this list counts from {first} to {last}"
            ))
        })
    };
    expect(lexer, Token::Open(']'))?;
    for _ in 0..=MAX_SQUARES {
        match next(lexer)? {
            Token::Close(']') => return Ok(()),
            Token::Open(']') => {}
            _ => return Err(malformed(lexer)),
        }
        let row = coordinate(lexer)?;
        expect(lexer, Token::Comma)?;
        add(Square::new(row, coordinate(lexer)?));
        expect(lexer, Token::Close(']'))?;
        match next(lexer)? {
            Token::Close(']') => return Ok(()),
            Token::Comma => {}
            _ => return Err(malformed(lexer)),
        }
    }
    Err(lexer.error(format!(
        "a list can have up to {} squares; use a grid or a vector",
        grouped(MAX_SQUARES)
    )))
}
