//! Lines drawn around and between the cells of a grid.

use super::words::{Entry, LEAST, counts_up, entry, is_cells, whole_cell};

pub enum Framed {
    /// Its cells, with spaces between them.
    Row(String),
    /// Nothing but lines, or the names of columns.
    Border,
}

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║')
}

/// `None` for a line without a frame.
pub fn unframe(text: &str) -> Option<Framed> {
    let text = text.trim();
    let mut parts: Vec<&str> = if let Some(boxes) = boxes(text) {
        boxes
    } else if text.contains(is_bar) && !text.contains([',', '[', ']']) && !is_banner(text) {
        between_bars(text)
    } else {
        return is_lettering(&text.split_whitespace().collect::<Vec<_>>())
            .then_some(Framed::Border);
    };
    let written: Vec<&str> = parts.iter().flat_map(|part| part.split_whitespace()).collect();
    let is_stroke =
        |word: &&str| word.len() > 1 && word.chars().all(|symbol| "-=+:─━═┼".contains(symbol));
    let numbers: Option<Vec<Entry>> = written.iter().map(|word| entry(word)).collect();
    let has_corner = parts.first().is_some_and(|part| part.trim().is_empty());
    if !written.is_empty() && written.iter().all(is_stroke)
        || is_lettering(&written)
        || has_corner
            && numbers.is_some_and(|numbers| numbers.len() >= LEAST && counts_up(&numbers))
    {
        return Some(Framed::Border);
    }
    for part in &mut parts {
        // A cell may be shaded, or have its floor drawn.
        let bare = part.trim_matches([' ', '\t', '/', '░', '▒', '▓']);
        let floored = bare.trim_matches('_');
        *part = if floored.is_empty() {
            "."
        } else if floored.chars().count() == 1 && bare.len() <= floored.len() + 2 {
            floored
        } else {
            bare
        };
    }
    Some(Framed::Row(parts.join(" ")))
}

/// As in `Answer | 3`.
fn is_banner(text: &str) -> bool {
    let words = || text.split(is_bar).flat_map(str::split_whitespace);
    text.matches(is_bar).count() < LEAST
        && words().count() <= LEAST
        && words()
            .any(|word| word.len() > 2 && word.contains(char::is_alphabetic) && !is_cells(word))
}

/// Without a number or a letter that stands outside the frame.
fn between_bars(text: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = text.split(is_bar).collect();
    let (first, last) = (parts[0].trim(), parts[parts.len() - 1].trim());
    let is_edge = entry(first).is_some() || !is_cells(first);
    let repeats = first == last && (parts.len() == 3 || whole_cell(first).is_none());
    if first.is_empty() || is_edge && (last.is_empty() || repeats || parts.len() == 2) {
        parts.remove(0);
        if parts.len() > 1
            && (last.is_empty() || repeats || first.is_empty() && entry(last).is_some())
        {
            parts.pop();
        }
    }
    parts
}

/// The cells of a row like `[ ][Q][ ][ ]`.
fn boxes(text: &str) -> Option<Vec<&str>> {
    let boxes = text.strip_suffix(']')?.split(']').map(|part| {
        let inside = part.trim_start().strip_prefix('[')?.trim();
        whole_cell(inside).map(|_| inside)
    });
    let cells: Vec<&str> = boxes.collect::<Option<_>>()?;
    // `[0] [0] [0] [0]` is four boards.
    let is_row = cells.iter().any(|&cell| cell != cells[0] || !matches!(cell, "0" | "1" | "Q"));
    (cells.len() >= LEAST && is_row).then_some(cells)
}

/// As in `a b c d`.
fn is_lettering(words: &[&str]) -> bool {
    let is_letter = |(word, letter): (&&str, u8)| word.as_bytes().eq_ignore_ascii_case(&[letter]);
    words.len() >= LEAST && words.iter().zip(b'a'..=b'z').all(is_letter)
}
