//! Tells the board in a line from what stands around it.
//!
//! A word that can be no part of a board is a label, and so is a key. So are a few numbers that
//! only follow a label, as in `restarts: 0`. What is left is a board if there is enough of it.

use super::lexer::Token;
use super::lexer::Token::{
    Close, Colon, Comma, Label, Name, Open, Pair, Quoted, RowEnd, Semicolon, Word,
};
use super::words::{Cell, LEAST, OPEN, cell, entry, is_cells, is_permutation, packed, whole_cell};

/// `outside` says that the tokens start a line outside any bracket. Returns whether any is a label.
pub fn mark(tokens: &mut Vec<Token>, outside: bool) -> bool {
    if let [.., Open(_) | Semicolon, Word("...")] | [.., Close(_), Word(".")] = tokens[..] {
        tokens.pop();
    }
    // Prolog's prompt for another answer.
    if let [.., Close(_), Word("?"), Semicolon] | [.., _, Close(_), Word("?")] = tokens[..] {
        tokens.retain(|token| *token != Word("?"));
    }
    if outside {
        mark_margins(tokens);
    }
    for at in 0..tokens.len() {
        let is_key = tokens.get(at + 1) == Some(&Colon);
        let is_text = |word: &str| {
            entry(word).is_none()
                && whole_cell(word).is_none()
                && !is_cells(word)
                && packed(word).is_none()
        };
        match tokens[at..] {
            [Colon, ..] => tokens[at] = Label(":"),
            [Name(word), ..] => tokens[at] = Label(word),
            [Word(word) | Quoted(word), ..] if is_key || is_text(word) => tokens[at] = Label(word),
            // `(1):`, `[1] 2 4 1 3` and `1) 2 4 1 3`
            [Open(_), Word(_), Close(_), Word(_) | Colon, ..] if outside => {
                tokens[at..at + 3].fill(Label(":"))
            }
            [Word(_), Close(')'), ..]
                if outside
                    && at < LEAST
                    && !tokens[..at].iter().any(|token| matches!(token, Open(_))) =>
            {
                tokens[at..at + 2].fill(Label(":"))
            }
            _ => {}
        }
    }
    mark_asides(tokens, outside);
    tokens.iter().any(|token| matches!(token, Label(_)))
}

/// Bullets, banners, and the number beside a row of a grid.
fn mark_margins(tokens: &mut Vec<Token>) {
    let words: Vec<&str> = tokens.iter().filter_map(Token::word).collect();
    let width = |word: &&str| if whole_cell(word).is_some() { 1 } else { word.chars().count() };
    let is_row = |words: &[&str]| {
        words.iter().all(|word| {
            (is_cells(word) || whole_cell(word).is_some()) && width(word) == width(&words[0])
        })
    };
    match tokens[..] {
        [Word(word)]
            if word.len() > 2 && word.chars().all(char::is_alphabetic) && !is_cells(word) =>
        {
            tokens[0] = Label(word)
        }
        [Word(first), Word(next), ..]
            if first.ends_with('.')
                && entry(first).is_some()
                && entry(next).is_some()
                && !next.contains('.') =>
        {
            tokens[0] = Label(":")
        }
        [Word(first), .., last] if matches!(tokens[1], Word(_)) && first.parse::<u32>().is_ok() => {
            let twice = last == Word(first);
            let rest = &words[1..(words.len() - usize::from(twice)).max(1)];
            let has = |wanted: &[Cell]| {
                rest.iter()
                    .flat_map(|word| word.chars())
                    .any(|symbol| cell(symbol).is_some_and(|cell| wanted.contains(&cell)))
            };
            // A first 0 or 1 may be a cell itself.
            let is_cell = rest.len() > 1
                && (first == "1" && !has(&[Cell::Queen])
                    || first == "0" && !has(&[Cell::Empty, Cell::Dash, Cell::Underscore]));
            let is_drawn =
                rest.iter().any(|word| entry(word).is_none()) && !has(&[Cell::Zero, Cell::One]);
            if is_row(rest)
                && is_drawn
                && !is_cell
                && rest.iter().map(width).sum::<usize>() >= LEAST
            {
                tokens.truncate(tokens.len() - usize::from(twice));
                tokens.remove(0);
                return;
            }
        }
        _ => {}
    }
    if !is_row(&words) {
        let last = tokens.len() - 1;
        for at in [0, last] {
            if let Word(word) = tokens[at]
                && word.chars().all(|symbol| "-*#".contains(symbol))
            {
                tokens[at] = Label(":");
            }
        }
    }
}

/// The few words between a label and the next label or list.
fn mark_asides(tokens: &mut [Token], outside: bool) {
    let (mut start, mut serial) = (outside.then_some(0_usize), false);
    for at in 0..=tokens.len() {
        let token = tokens.get(at).copied();
        if matches!(token, Some(Word(_) | Quoted(_) | Comma | Semicolon | Token::Tabs)) {
            continue;
        }
        let before = start.and_then(|start| start.checked_sub(1)).map(|before| tokens[before]);
        let is_aside = matches!(before, Some(Label(_))) || matches!(token, Some(Open(_) | Pair(_)));
        if let Some(run) = start
            .map(|start| &mut tokens[start..at])
            .filter(|run| is_aside && !is_enough(run, serial))
        {
            run.iter_mut().for_each(|token| *token = token.word().map_or(*token, Label));
        }
        serial |= matches!(token, Some(Label(word)) if word.ends_with(|last: char| last.is_ascii_digit()));
        let wraps =
            matches!(token, Some(Open(')'))) && at > 0 && matches!(tokens[at - 1], Label(_));
        start = (wraps || matches!(token, Some(Label(_)))).then_some(at + 1);
    }
}

/// Whether the tokens make a board, or a row of one. `serial` says that their label has a number.
fn is_enough(tokens: &[Token], serial: bool) -> bool {
    let words = || tokens.iter().filter_map(Token::word);
    let cells =
        || words().filter(|word| entry(word).is_none()).flat_map(str::chars).filter_map(cell);
    // `-*-*-` is a flourish, and `nodes: 2413` a figure.
    let is_drawn = cells().any(|cell| cell == Cell::Queen)
        || cells().any(|cell| cell == Cell::Empty)
            && cells().any(|cell| cell != Cell::Empty && cell != Cell::Dash)
            && words().all(|word| {
                word.split_once("..").is_none_or(|(from, to)| entry(from).and(entry(to)).is_none())
            });
    let weight = |word: &str| match packed(word) {
        Some(entries) if is_permutation(&entries) && (serial || entries.len() > 5) => LEAST,
        _ if entry(word).is_some() || word.len() > 3 && whole_cell(word).is_some() => 1,
        _ if is_drawn => word.chars().count(),
        _ => 0,
    };
    words().map(weight).sum::<usize>() >= LEAST
        || tokens.iter().any(|token| matches!(token, Pair(_)))
}

/// Whether a marked line has a board in it, or opens a list that may have one.
pub fn has_board(tokens: &[Token]) -> bool {
    let is_bracket = |token: &&Token| matches!(token, Open(_) | Close(_));
    let depth: isize = tokens
        .iter()
        .filter(is_bracket)
        .map(|token| if matches!(token, Open(_)) { 1 } else { -1 })
        .sum();
    let stretches = || tokens.split(|token| matches!(token, Label(_)));
    let opens = stretches()
        .next_back()
        .is_some_and(|last| last.iter().any(|token| matches!(token, Open(']' | '}'))));
    stretches().any(|stretch| is_enough(stretch, true))
        || depth > 0 && (opens || matches!(tokens, [Open('}'), ..] | [Open(']'), Open(_), ..]))
}

/// Semicolons end rows if they part whole rows or squares, unless the line is one whole vector.
pub fn settle_semicolons(tokens: &mut [Token]) {
    if !tokens.contains(&Semicolon) {
        return;
    }
    let len = |part: &[Token]| match *part {
        [Word(word)] if is_cells(word) && (entry(word).is_none() || word.starts_with('0')) => {
            word.chars().count()
        }
        _ => part.iter().filter(|token| matches!(token, Word(_) | Quoted(_) | Pair(_))).count(),
    };
    let parts = tokens.split(|token| matches!(token, Semicolon | Open(_) | Close(_)));
    let lens: Vec<_> = parts.map(len).filter(|&len| len > 0).collect();
    let entries: Option<Vec<_>> = tokens.iter().filter_map(Token::word).map(entry).collect();
    let is_vector = lens.len() > 1
        && entries.is_some_and(|entries| is_permutation(&entries) || entries.contains(&OPEN));
    let are_rows = lens.iter().all(|&len| len >= LEAST)
        || lens.len() >= LEAST && lens.iter().all(|&len| len == 2);
    let meaning = if are_rows && !is_vector && !lens.is_empty() { RowEnd } else { Comma };
    tokens.iter_mut().filter(|token| **token == Semicolon).for_each(|token| *token = meaning);
}
