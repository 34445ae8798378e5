//! Same shape, same fate: what carries a board anywhere in a file may nowhere be skipped as text.
//!
//! A damaged board often looks like text, and only the rest of the file shows that it is none. So
//! this keeps the shapes of all that was skipped and of all that carried a board, and compares them
//! at the end.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use lazy_regex::{regex, regex_find, regex_is_match};

use super::row::{Kind, LineNumber, Row, at};
use super::words::is_square;
use crate::format::{excerpt, grouped};

/// Past this many shapes only those that have carried a board are kept, so that memory stays bounded.
const MOST_SHAPES: usize = 10_000;

/// The shape of any line with several squares, and also of a numbered vector like `1: 2 4 1 3`.
const SQUARES: &str = "#:#";

/// The shape of any line that starts as a packed vector does.
const PACKED: &str = "0000";

/// The letters, colons and opening brackets of the text, with a `#` for each run of numbers and
/// cells: `Solution#:[` for `Solution 12: [`.
pub fn shape(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    // A program that tries several sizes has no board for some, so a size is part of the shape.
    let size = regex_find!(r"(?i-u)\b(n|size)[ :]+\d+|\d+[- ]*(queens|x ?\d)", text).unwrap_or("");
    let value = regex!(r"[^\s:\[]*([0-9]|\.Q|Q\.|(?-u:\b[Q_]\b)|undefined|NaN)[^\s:\[]*");
    let is_kept = |symbol: &char| symbol.is_alphabetic() || "#:[".contains(*symbol);
    let mut symbols: Vec<char> = size.chars().filter(char::is_ascii_digit).collect();
    symbols.extend(value.replace_all(text, "#").chars().filter(is_kept));
    symbols.dedup_by(|one, other| one == other && !one.is_alphanumeric());
    symbols.into_iter().collect()
}

/// What has become of the skipped lines of one shape.
#[derive(Default)]
struct Fate {
    /// How many stood right above a board, and how many did not.
    titled: u64,
    lost: u64,
    /// The text of the last, and whether any two in a row were alike or had numbers that count up.
    last: Box<str>,
    is_series: bool,
    /// The line and the text of the last that did not, or else of the first.
    example: (LineNumber, Box<str>),
}

#[derive(Default)]
pub struct Fates {
    skipped: BTreeMap<String, Fate>,
    /// The shapes that have carried a board. A label's ends in the `#` for it.
    labels: BTreeSet<String>,
    titles: BTreeSet<String>,
    /// The last text, until it is known whether a board comes under it.
    waiting: Option<Row>,
    /// How many lines were skipped, the first of them, and the last that was skipped or had a board.
    lines: u64,
    first: Option<(LineNumber, String)>,
    line: LineNumber,
    /// The first line with as many numbers as a board, which may be one in a form that we lack.
    pub suspect: Option<LineNumber>,
}

impl Fates {
    pub fn note(&self) -> Option<String> {
        let (line, quote) = self.first.as_ref()?;
        Some(match self.lines {
            1 => format!("skipped 1 line of text, line {line}: {quote}"),
            more => format!("skipped {} lines of text, first line {line}: {quote}", grouped(more)),
        })
    }

    pub fn skip(&mut self, row: Row) {
        if row.line != self.line {
            self.lines += 1;
            let quote = if row.quote.is_empty() { &*row.text } else { &row.quote };
            self.first.get_or_insert_with(|| (row.line, excerpt(quote)));
        }
        self.line = row.line;
        if regex_is_match!(r"(?-u)([ ,=(\[]\d\d?\b\D*\d*){4}"B, row.quote.as_bytes()) {
            self.suspect.get_or_insert(row.line);
        }
        // `No solution` answers a title as well as a board would.
        self.settle(regex_is_match!(r"(?i-u)\b(no|not|impossible)\b", &row.quote));
        self.waiting = Some(row);
    }

    /// Takes the first row of a block of boards.
    pub fn carry(&mut self, row: &Row) {
        let label = key(row);
        if let Some(above) = &self.waiting {
            let title = key(above);
            let serials = [above, row].map(|row| regex_find!("[0-9]+", &row.quote));
            // Text above a later board may as well be a footnote to the one before.
            let starts_count = matches!(serials[0], None | Some("0" | "1" | "2"));
            // `Trying (0, 1)` names a square, and counts no boards.
            let is_step = regex_is_match!(r"[0-9][, ]+[0-9]+\W*$", &above.quote);
            let is_first = self.labels.is_empty() && starts_count && !is_step;
            // `Solution 1:` above `Solution 2: 1 3 0 2` is no title. It has lost its board.
            let is_stump = label.starts_with(&title) && serials[0] != serials[1];
            if (is_first || title.ends_with(':')) && self.titles.len() < MOST_SHAPES {
                self.titles.insert(title);
            }
            self.settle(!is_stump);
        }
        if self.labels.len() < MOST_SHAPES {
            // A numbered label must have its board whether or not a bracket follows it.
            self.labels.extend([label.replace("#:[", "#:"), label]);
            if row.kind == Kind::Squares {
                self.labels.extend([SQUARES.into(), shape(&format!("{} [ 0", row.label))]);
            }
        }
        self.line = row.line;
    }

    fn settle(&mut self, is_above_board: bool) {
        let Some(row) = self.waiting.take() else { return };
        let words = row.label.split([' ', ',', '[', ']']).chain(row.words());
        let has_squares = words.filter(|word| is_square(word)).count() > 1;
        let shape = match regex_is_match!("^([-a-z]*[0-9]){4,}[a-z]*$|^[0-9]{6,} ", &row.quote) {
            true => PACKED.into(),
            false if has_squares => SQUARES.into(),
            false => key(&row),
        };
        let is_known = self.skipped.contains_key(&shape) || self.labels.contains(&shape);
        if self.skipped.len() < MOST_SHAPES || is_known || self.titles.contains(&shape) {
            let fate = self.skipped.entry(shape).or_default();
            fate.titled += u64::from(is_above_board);
            fate.lost += u64::from(!is_above_board);
            fate.is_series = fate.is_series || comes_next(&fate.last, &row.quote);
            if !is_above_board || fate.example.0 == 0 {
                fate.example = (row.line, row.quote.clone());
            }
            fate.last = row.quote;
        }
    }

    /// At the end of the input: fails if something was skipped, from that line on, that elsewhere
    /// carried a board.
    pub fn end(&mut self, from: LineNumber) -> Result<()> {
        self.settle(false);
        for (shape, Fate { titled, lost, is_series, example: (line, quote), .. }) in &self.skipped {
            // The line may have been cut anywhere before its board.
            let next = self.labels.range(shape.clone()..).next();
            let is_cut = next.is_some_and(|it| it == shape || it.starts_with(shape) && *lost > 0);
            // Or it goes on after a board that is damaged.
            let is_label = |it: &str| it.contains(char::is_alphabetic) && self.labels.contains(it);
            let is_damaged = shape.match_indices('#').any(|(end, _)| is_label(&shape[..=end]));
            // A line is a report of progress if it mostly has no board under it, or is no series.
            let is_regular = lost <= titled && *is_series || shape.ends_with(':');
            let is_title = self.titles.contains(shape) && is_regular;
            // Every line of bare numbers has the shape `#`, so that shape proves nothing.
            if shape != "#" && *line >= from && (is_cut || is_damaged || is_title && *lost > 0) {
                let cause = "has no whole board, though lines like it do; was it cut short?";
                return Err(at(*line, format!("{} {cause}", excerpt(quote))));
            }
        }
        Ok(())
    }
}

/// Whether the titles are the same, or a number of the second is one more. `Attacks: 3` does not
/// come next after `Attacks: 0`.
fn comes_next(before: &str, title: &str) -> bool {
    let numbers = |text| regex!("[0-9]{1,18}").find_iter(text).flat_map(|it| it.as_str().parse());
    before == title || numbers(before).zip(numbers(title)).any(|(a, b): (u64, u64)| b == a + 1)
}

/// The shape of a line of text, or of a row's line up to its first value.
fn key(row: &Row) -> String {
    match row.kind {
        Kind::Entries if row.is_lone_number() => PACKED.into(),
        Kind::Text => shape(&row.label),
        Kind::Squares if row.label.is_empty() => SQUARES.into(),
        _ if row.label.is_empty() => "#".into(),
        _ => shape(&format!("{} 0", row.label)),
    }
}
