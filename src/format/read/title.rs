//! Tells a title from a misspelt board. A title is skipped, so a doubtful line must not pass.

use super::row::{Cell, cell, entry};

/// The most bytes in a title.
pub const MAX_LEN: usize = 200;

/// `text` is the line's words with spaces between them.
pub fn is_title(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_symbols = |word: &str| word.chars().all(|symbol| cell(symbol).is_some());
    let has_queen = |word: &str| word.chars().any(|symbol| cell(symbol) == Some(Cell::Queen));

    let holds_vector = words.windows(2).any(|pair| {
        pair.iter().all(|word| entry(word.rsplit(':').next().unwrap_or(word)).is_some())
    });
    let holds_grid =
        words.iter().any(|word| is_symbols(word) && (has_queen(word) || word.contains("..")));
    // `oQoo` is a row in symbols that we do not know, and `Queens` is a word.
    let is_prose = |letters: &str| {
        letters.chars().count() >= 3
            && !is_symbols(letters)
            && !letters.chars().skip(1).any(|letter| letter == 'Q')
    };
    let reads_as_one = text.split(|symbol: char| !symbol.is_alphabetic()).any(is_prose)
        || text.trim_end().ends_with(':')
        || text.replace(' ', "").to_lowercase().starts_with("n=");
    reads_as_one && !holds_vector && !holds_grid
}
