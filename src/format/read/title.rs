//! Tells a title from a misspelt board. A title is skipped, so a doubtful line must not pass.

use super::row::{Cell, cell, entry};

/// The most bytes in a title.
pub const MAX_LEN: usize = 200;

/// `text` is the line's words with spaces between them.
pub fn is_title(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_symbols = |word: &str| word.chars().all(|symbol| cell(symbol).is_some());
    let has_queen = |word: &str| word.chars().any(|symbol| cell(symbol) == Some(Cell::Queen));

    let is_entry = |word: &&str| {
        entry(word.trim_end_matches(':').rsplit(':').next().unwrap_or(word)).is_some()
    };
    let is_lost_entry =
        |word: &&str| ["none", "null", "nil", "nan"].contains(&&*word.to_lowercase());
    let holds_vector = words.windows(2).any(|pair| pair.iter().all(is_entry))
        || (words.first().is_some_and(is_entry) && words[1..].iter().any(is_entry))
        || words.iter().any(is_lost_entry);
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
    // `$` starts a comment in a `.param` file.
    text.starts_with('$') || (reads_as_one && !holds_vector && !holds_grid)
}

/// Whether it is like `Solution 3:`. Only such a title may stand hard under a board, where a
/// program's error message could be too.
pub fn is_heading(title: &str) -> bool {
    title.ends_with(':') || title.contains(|symbol: char| symbol.is_ascii_digit())
}

/// Whether they are like `Solution 3:` and `Solution 4:`, and so should have a board between them.
pub fn are_in_sequence(title: &str, next: &str) -> bool {
    let [title, next] =
        [title, next].map(|text| text.replace(|symbol: char| symbol.is_ascii_digit(), ""));
    title == next && !title.starts_with('$')
}
