//! Knows the daily game "Queens" by its grid of coloured regions. It is often taken for N-Queens.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use lazy_regex::regex_is_match;

use super::row::TextRow;
use super::rows::Rows;
use super::words::{SMALLEST, is_usual};

/// Fails if N lines of N letters start here, which use N letters in all.
pub fn refuse(first: &TextRow, rows: &mut Rows) -> Result<()> {
    let mut all = letters(first);
    let size = all.len();
    for offset in 1..size {
        match rows.peek(offset - 1)?.map(letters) {
            Some(more) if more.len() == size => all.extend(more),
            _ => return Ok(()),
        }
    }
    let colours = BTreeSet::from_iter(all);
    if size >= SMALLEST && colours.len() == size && !colours.into_iter().all(is_usual) {
        let game = "the daily game Queens, which is another puzzle than N-Queens";
        bail!("line {}: these look like the coloured regions of {game}", first.line);
    }
    Ok(())
}

/// Those of its line, if that has nothing else but what parts them.
fn letters(row: &TextRow) -> Vec<char> {
    let is_cells = regex_is_match!(r#"^[A-Za-z \t,;|"'\[\]]+$"#, &row.quote);
    row.quote.chars().filter(|symbol| is_cells && symbol.is_alphabetic()).collect()
}
