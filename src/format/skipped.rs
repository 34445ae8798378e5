//! What the user is told of the lines that were no board.

use lazy_regex::regex_is_match;

use super::{LineNumber, excerpt, grouped};

#[derive(Default)]
pub struct Skipped {
    lines: u64,
    /// The first of them, as a message shows it.
    first: Option<(LineNumber, String)>,
    /// The first line with as many numbers as a board, which may be one in a form that we lack.
    pub suspect: Option<LineNumber>,
}

impl Skipped {
    pub fn add(&mut self, line: LineNumber, text: &str) {
        self.lines += 1;
        self.first.get_or_insert_with(|| (line, excerpt(text)));
        if regex_is_match!(r"(?-u)([ ,=(\[]\d\d?\b\D*\d*){4}"B, text.as_bytes()) {
            self.suspect.get_or_insert(line);
        }
    }

    pub fn note(&self) -> Option<String> {
        let (line, quote) = self.first.as_ref()?;
        Some(match self.lines {
            1 => format!("skipped 1 line of text, line {line}: {quote}"),
            more => format!("skipped {} lines of text, first line {line}: {quote}", grouped(more)),
        })
    }
}
