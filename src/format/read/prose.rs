//! Lines of text. They are skipped, so neither a damaged board nor a crash may pass for one.

use std::collections::HashSet;

use anyhow::Result;

use super::lexer::Token;
use super::lines::{LineNumber, at};
use super::words::{Cell, LEAST, OPEN, cell, entry, is_cells};
use crate::format::excerpt;

/// What has been skipped so far.
#[derive(Default)]
pub struct Skipped {
    pub lines: u64,
    pub first: Option<(LineNumber, String)>,
    /// The first line with as many numbers as a board, which may be one in a shape that we lack.
    pub suspect: Option<LineNumber>,
    /// A title like `Solution 3:`, until its board comes.
    waiting: Option<(LineNumber, String)>,
    /// The last that had its board.
    heading: String,
}

impl Skipped {
    pub fn add(&mut self, line: LineNumber, text: &str) -> Result<()> {
        let text = text.trim();
        self.lines += 1;
        self.first.get_or_insert_with(|| (line, excerpt(text)));
        let mut small = text
            .split([' ', ',', '=', '(', ')', '[', ']'])
            .filter(|word| word.len() < 3 && entry(word).is_some());
        self.suspect = self.suspect.or(small.nth(LEAST - 1).map(|_| line));
        if self.waiting.as_ref().is_some_and(|(_, title)| are_alike(title, text)) {
            return self.missing_board();
        }
        let is_heading =
            text.ends_with(':') && text.contains(char::is_numeric) && !text.starts_with('$');
        self.waiting = is_heading.then(|| (line, text.into()));
        Ok(())
    }

    #[inline]
    pub fn board_follows(&mut self) {
        if let Some((_, title)) = self.waiting.take() {
            self.heading = title;
        }
    }

    /// `label` is the word that boards had before them on their own lines.
    pub fn end(&self, label: Option<&str>) -> Result<()> {
        let is_cut = self.waiting.as_ref().is_some_and(|(_, title)| {
            are_alike(title, &self.heading) || title.split_whitespace().next() == label
        });
        if is_cut { self.missing_board() } else { Ok(()) }
    }

    fn missing_board(&self) -> Result<()> {
        self.waiting.iter().try_for_each(|(line, title)| {
            Err(at(
                *line,
                format!("{} has no board under it; was the output cut short?", excerpt(title)),
            ))
        })
    }
}

fn are_alike(title: &str, other: &str) -> bool {
    title.replace(char::is_numeric, "") == other.replace(char::is_numeric, "")
}

/// Whether it is one of the usual lines of a shell or a language on a program that died.
pub fn reports_crash(text: &str) -> bool {
    const PHRASES: &[&str] = &[
        "free(): ",
        "double free",
        "malloc(): ",
        "stack smashing",
        "prelude.",
        "=====error",
        "index exceeds",
        "assertion failed",
        "segmentation fault",
        "segfault",
        "sigsegv",
        "core dumped",
        "bus error",
        "illegal instruction",
        "floating point exception",
        "traceback (most recent",
        "panicked at",
        "panic:",
        "exception in thread",
        "unhandled exception",
        "uncaught",
        "exception:",
        "terminate called",
        "stack overflow",
        "overflowed its stack",
        "out of memory",
        "fatal error",
        "sanitizer:",
        "time limit exceeded",
    ];
    let lower = text.to_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_report = |(at, word): (usize, &&str)| {
        let (bare, next) = (word.trim_end_matches([':', '.']), words.get(at + 1));
        // As in `Killed`, `zsh: killed ./queens` and `line 3: 4711 Killed ./queens`.
        let leads = at == 0
            && next.is_none_or(|next| *next == "trap:" || !next.starts_with(char::is_alphabetic))
            || at > 0 && words[at - 1].ends_with(':')
            || at > 0 && bare.starts_with(char::is_uppercase) && entry(words[at - 1]).is_some();
        let is_figure = next.is_some_and(|next| next.starts_with('0') || *next == "none");
        !is_figure
            && (leads
                && ["killed", "aborted", "abort", "terminated", "keyboardinterrupt"]
                    .contains(&&*bare.to_lowercase())
                && !lower.contains("normal")
                && !lower.contains("success")
                || ["Error", "Exception"]
                    .iter()
                    .any(|end| bare.len() > end.len() && bare.ends_with(end))
                || at == 0 && word.eq_ignore_ascii_case("error:"))
    };
    PHRASES.iter().any(|phrase| lower.contains(phrase)) || words.iter().enumerate().any(is_report)
}

/// Whether a line in which no board was found may still be meant as one.
pub fn is_doubtful(tokens: &[Token]) -> bool {
    let keyed = tokens.contains(&Token::Colon);
    let last = tokens.rsplit(|token| *token == Token::Colon).next().unwrap_or_default();
    let words: Vec<&str> = last.iter().filter_map(Token::word).collect();
    let is_entry = |word: &&str| {
        word.parse::<i64>().is_ok() || entry(word) == Some(OPEN) || word.eq_ignore_ascii_case("nan")
    };
    let entries = words.iter().copied().filter(is_entry).count();
    let adjacent = words.windows(2).position(|pair| pair.iter().all(is_entry));
    if adjacent.is_some_and(|at| at == 0 && !keyed || entries >= 3 && 2 * entries > words.len()) {
        return true;
    }
    // `zQzz` is a row in symbols that we do not know, and `Queens` is a word.
    let is_prose = |letters: &str| {
        (letters.len() >= 3)
            && !is_cells(letters)
            && !letters.chars().skip(1).any(|letter| letter == 'Q')
    };
    let is_figure = |word: &str| {
        let bare =
            word.trim_start_matches(|first: char| first == '#' || first.is_ascii_alphabetic());
        let parts: Vec<_> =
            bare.trim_end_matches(char::is_alphabetic).split(['-', '/', '.']).collect();
        !is_entry(&word)
            && parts.len() <= 3
            && parts.iter().all(|part| part.parse::<u32>().is_ok())
            && (parts.len() > 1 || bare.len() < word.len() || bare.len() < 4)
    };
    let symbols = words.iter().filter(|word| !is_figure(word)).flat_map(|word| word.chars());
    let telling = symbols.filter(|&symbol| {
        symbol.is_ascii_digit() || matches!(cell(symbol), Some(Cell::Queen | Cell::Empty))
    });
    let is_row = |word: &&str| {
        word.len() >= LEAST && word.contains('Q') && word.chars().collect::<HashSet<_>>().len() <= 3
    };
    // As in `b1 d2 f3 a`.
    let files: HashSet<_> = words
        .iter()
        .filter(|word| word.len() == 2 && is_figure(word))
        .map(|word| word.as_bytes()[0])
        .collect();
    !keyed
        && (telling.count() >= 3 || files.len() >= 2 || words.iter().any(is_row))
        && !words
            .iter()
            .flat_map(|word| word.split(|symbol: char| !symbol.is_alphabetic()))
            .any(is_prose)
}
