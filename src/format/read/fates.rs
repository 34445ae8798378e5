//! Same shape, same fate: what carries a board anywhere in a file may nowhere be skipped as text.
//!
//! A damaged board often looks like text, and only the rest of the file shows that it is none. So
//! this keeps the shapes of all that was skipped and of all that carried a board, and compares them
//! at the end.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use lazy_regex::{regex, regex_find, regex_is_match};

use super::row::{Kind, TextRow, at};
use super::words::is_square;
use crate::format::{LineNumber, excerpt, grouped};

/// Past this many shapes only those that have carried a board are kept, so that memory stays bounded.
const MOST_SHAPES: usize = 10_000;

/// The shape of any line with several squares, and also of a numbered vector like `1: 2 4 1 3`.
const SQUARES: &str = "#:#";

/// The shape of any line that starts as a packed vector does.
const PACKED: &str = "0000";

const LOST: &str = "has no whole board, though lines like it do; was it cut short?";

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

/// The line as it was written, but with 0 for each number that is no size. A line that was cut
/// short has the start of a whole line's outline.
fn outline(line: &str) -> Cow<'_, str> {
    regex!(r"(?i-u)(\b(?:n|size)[ :=]+\d+|\d+[- ]*queens)|\d+").replace_all(line, "${1}0")
}

/// What has become of the skipped lines of one shape.
#[derive(Default)]
struct Fate {
    /// How many stood right above a board, and how many did not.
    titled: u64,
    lost: u64,
    /// Whether one stood where a title would, and whether any came next after the `last` before it.
    is_title: bool,
    is_series: bool,
    last: Box<str>,
    /// The line and the text of the last that had no board under it, or else of the first.
    example: (LineNumber, Box<str>),
}

#[derive(Default)]
pub struct Fates {
    skipped: BTreeMap<String, Fate>,
    /// The shapes of the labels that have carried a board, each with a `#` for it at its end.
    labels: BTreeSet<String>,
    /// The outlines of the lines on which a board started.
    outlines: BTreeSet<String>,
    /// The last text, until it is known whether a board comes under it.
    waiting: Option<TextRow>,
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

    pub fn skip(&mut self, row: TextRow) {
        if row.line != self.line {
            self.lines += 1;
            let quote = if row.quote.is_empty() { &*row.text } else { &row.quote };
            self.first.get_or_insert_with(|| (row.line, excerpt(quote)));
        }
        self.line = row.line;
        if regex_is_match!(r"(?-u)([ ,=(\[]\d\d?\b\D*\d*){4}"B, row.quote.as_bytes()) {
            self.suspect.get_or_insert(row.line);
        }
        self.settle(says_no(&row), false);
        self.waiting = Some(row);
    }

    /// Takes the first row of a block of boards.
    pub fn carry(&mut self, row: &TextRow) {
        if let Some(above) = &self.waiting {
            let serials = [above, row].map(|row| regex_find!("[0-9]+", &row.quote));
            // Text above a later board may as well be a footnote to the one before.
            let starts_count = matches!(serials[0], None | Some("0" | "1" | "2"));
            // `Trying (0, 1)` names a square, and counts no boards.
            let is_step = regex_is_match!(r"[0-9][, ]+[0-9]+\W*$", &above.quote);
            let is_title = self.labels.is_empty() && starts_count && !is_step;
            // `Solution 1:` above `Solution 2: 1 3 0 2` is no title. It has lost its board.
            let is_start = outline(&row.quote).starts_with(&*outline(&above.quote));
            let is_own = serials[0] == serials[1] && regex_is_match!("[ #][0-9]+:?$", &above.quote);
            self.settle(!is_start || is_own, is_title);
        }
        let label = key(row);
        if self.labels.len() < MOST_SHAPES && !self.labels.contains(&label) {
            // A label must have its board in a list too, and a numbered one also outside a list.
            let listed = format!("{}[#", label.trim_end_matches('#').trim_end_matches('['));
            self.labels.extend((label != "#").then_some(listed));
            self.labels.extend([label.replace("#:[", "#:"), label]);
            self.labels.extend((row.kind == Kind::Squares).then(|| SQUARES.into()));
            self.outlines.insert(outline(&row.quote).into());
        }
        self.line = row.line;
    }

    /// Files the waiting text under its shape.
    fn settle(&mut self, is_above_board: bool, is_title: bool) {
        let Some(row) = self.waiting.take() else { return };
        let shape = self.damaged_shape(&row).unwrap_or_else(|| key(&row));
        let is_title = is_title || is_above_board && shape.ends_with(':');
        let is_known = self.skipped.contains_key(&shape) || self.labels.contains(&shape);
        if self.skipped.len() < MOST_SHAPES || is_known {
            let fate = self.skipped.entry(shape).or_default();
            fate.titled += u64::from(is_above_board);
            fate.lost += u64::from(!is_above_board);
            fate.is_title |= is_title;
            fate.is_series = fate.is_series || comes_next(&fate.last, &row.quote);
            if !is_above_board || fate.example.0 == 0 {
                fate.example = (row.line, row.quote.clone());
            }
            fate.last = row.quote;
        }
    }

    /// The shape that a skipped line would have had, if it is a board that was damaged.
    fn damaged_shape(&self, row: &TextRow) -> Option<String> {
        let words = row.label.split([' ', ',', '[', ']']).chain(row.words());
        let is_half_square = regex_is_match!(r"(^|\s)Q[a-z]$|^[0-9]+,[a-z]+$", &row.quote);
        if regex_is_match!("^([-a-z]*[0-9]){4,}[a-z]*$|^[0-9]{6,} ", &row.quote) {
            return Some(PACKED.into());
        } else if words.filter(|word| is_square(word)).count() > 1 || is_half_square {
            return Some(SQUARES.into());
        }
        // `[object Object]` after any label stands for a board. So does a word after a numbered one.
        let (label, rest) = row.label.rsplit_once(':').filter(|_| !says_no(row))?;
        let listed = shape(label) + ":[#";
        let is_object = regex_is_match!(r"[:=>]\s*[\[<][^\[\]]*\]?$", &row.quote);
        let is_numbered = regex_is_match!(r"[A-Za-z]\[?#:\[#$", &listed) && !rest.trim().is_empty();
        (is_object || is_numbered && self.labels.contains(&listed)).then_some(listed)
    }

    /// At the end of the input: fails if something was skipped, from that line on, that elsewhere
    /// carried a board.
    pub fn end(&mut self, from: LineNumber) -> Result<()> {
        self.settle(false, false);
        for (shape, fate @ Fate { example: (line, quote), .. }) in &self.skipped {
            // The line may have been cut anywhere before its board.
            let start = outline(quote).into_owned();
            let whole = self.outlines.range(start.clone()..).next();
            let is_cut = whole.is_some_and(|whole| whole.starts_with(&start))
                && regex_is_match!("[[:alpha:]:)•]", quote);
            // Or it goes on after a board that is damaged. The shape of bare numbers proves nothing.
            let is_label = |it: &str| it.contains(char::is_alphabetic) && self.labels.contains(it);
            let is_damaged = shape.match_indices('#').any(|(end, _)| is_label(&shape[..=end]))
                || shape != "#" && self.labels.contains(shape);
            // A line is a report of progress if it mostly has no board under it, or is no series.
            let is_regular = fate.lost <= fate.titled && fate.is_series || shape.ends_with(':');
            let is_lost = is_damaged || fate.lost > 0 && (is_cut || fate.is_title && is_regular);
            ensure!(!is_lost || *line < from, at(*line, format!("{} {LOST}", excerpt(quote))));
        }
        Ok(())
    }
}

/// `No solution` answers a title or a label as well as a board would.
fn says_no(row: &TextRow) -> bool {
    regex_is_match!(r"(?i-u)\b(no|not|impossible)\b", &row.quote)
}

/// Whether the titles are the same, or a number of the second is one more. `Attacks: 3` does not
/// come next after `Attacks: 0`.
fn comes_next(before: &str, title: &str) -> bool {
    let numbers = |text| regex!("[0-9]{1,18}").find_iter(text).flat_map(|it| it.as_str().parse());
    before == title || numbers(before).zip(numbers(title)).any(|(a, b): (u64, u64)| b == a + 1)
}

/// The shape of a line of text, or of a row's line up to its first value.
fn key(row: &TextRow) -> String {
    match row.kind {
        Kind::Entries if row.is_lone_number() => PACKED.into(),
        Kind::Text => shape(&row.label),
        Kind::Squares if row.label.is_empty() => SQUARES.into(),
        _ if row.label.is_empty() => "#".into(),
        _ => shape(&format!("{} 0", row.label)),
    }
}
