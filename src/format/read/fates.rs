//! Same shape, same fate: what carries a board anywhere in a file may nowhere be skipped as text.
//!
//! A damaged board often looks like text, and only the rest of the file shows that it is none. So
//! this keeps the outlines of the lines that were skipped and of those that carried a board. At the
//! end, a skipped line is refused in three cases:
//!
//! | The line | Example, beside `Solution 1: 1 3 0 2` |
//! |---|---|
//! | has a board's label, and something else in place of the board | `Solution 2: 2 0` |
//! | is the start of a board's line | `Solu` |
//! | is a title, as it stands above boards, but has none under it | `Answer 2` after `Answer 1` |

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use lazy_regex::{regex, regex_find, regex_is_match};

use super::row::{Kind, TextRow, at};
use super::words::is_square;
use crate::format::{LineNumber, excerpt};

/// No more outlines of one kind are kept, so that memory stays bounded.
const MOST_OUTLINES: usize = 10_000;

/// Squares and packed vectors are known by their looks, so these stand in for their labels.
const SQUARES: &str = " squares";
const PACKED: &str = " packed";

/// The text without spaces, and with 0 for each number: `Solution0:` for `Solution 12:`. A size
/// stays as it is, because a program that tries several has no board for some.
pub fn outline(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let number = regex!(
        r"(?xi-u) \b (n|size) [\ :=]+ (\d+) | (\d+) (?: [-\ ]* queens | \ ?x\ ?\d+ )
        | \d+ (?: \.\d+ | (?: \ ?:\ ?\d\d ){2} )*"
    );
    // The first item of a list has other brackets before it than the later ones.
    let text = text.trim_start_matches(['[', ']', ',', ' ']);
    number.replace_all(text, "${1}${2}${3}0").split_whitespace().collect()
}

/// What has become of the skipped lines with one outline.
#[derive(Default)]
struct Fate {
    /// How many stood right above a board, and how many did not.
    titled: u64,
    bare: u64,
    /// The last of those that did not.
    example: Quoted,
    /// Whether one stood where a title would, above the first board.
    is_title: bool,
    /// Whether any came next after the `last` before it, as titles do.
    is_series: bool,
    last: Box<str>,
}

/// A line's number and its text.
type Quoted = (LineNumber, Box<str>);

#[derive(Default)]
pub struct Fates {
    /// The outlines of the boards' labels, and of the lines on which they started.
    labels: BTreeSet<String>,
    starts: BTreeSet<String>,
    /// The skipped lines by their outline, and by their label if they may be damaged boards.
    skipped: BTreeMap<String, Fate>,
    damaged: BTreeMap<String, Quoted>,
    /// The last text, until it is known whether a board comes under it.
    waiting: Option<TextRow>,
}

impl Fates {
    /// Takes a row that is no board. The rest of a line is neither a title nor a line's start.
    pub fn skip(&mut self, row: TextRow, starts_line: bool) {
        if let Some(label) = label_if_damaged(&row)
            && (self.damaged.len() < MOST_OUTLINES || starts_any(&self.labels, &label))
        {
            self.damaged.insert(label, (row.line, row.quote.clone()));
        }
        if starts_line {
            self.settle(says_no(&row), false);
            self.waiting = Some(row);
        }
    }

    /// Takes the first row of a block of boards, and the outline of its label.
    pub fn carry(&mut self, row: &TextRow, label: &str) {
        self.waiting.take_if(|above| above.line == row.line);
        if let Some(above) = &self.waiting {
            let [number, own_number] = [above, row].map(|row| regex_find!("[0-9]+", &row.quote));
            // Text above a later board may as well be a footnote to the one before.
            let is_first = self.labels.is_empty() && matches!(number, None | Some("0" | "1" | "2"));
            // `Trying (0, 1)` names a square, and counts no boards.
            let is_step = regex_is_match!(r"[0-9][, ]+[0-9]+\W*$", &above.quote);
            // `Solution 1:` above `Solution 2: 1 3 0 2` is no title. It has lost its board.
            let is_cut = outline(&row.quote).starts_with(&outline(&above.quote));
            let is_own = number == own_number && regex_is_match!("[ #][0-9]+:?$", &above.quote);
            self.settle(!is_cut || is_own, is_first && !is_step);
        }
        if self.labels.len() < MOST_OUTLINES && !self.labels.contains(label) {
            self.labels.insert(label.into());
            self.starts.insert(outline(&row.quote));
        }
        if row.kind == Kind::Squares {
            self.labels.insert(SQUARES.into());
        } else if row.is_lone_number() && row.kind == Kind::Entries {
            self.labels.insert(PACKED.into());
        }
    }

    /// Files the waiting text under its outline.
    fn settle(&mut self, is_answered: bool, is_title: bool) {
        let Some(row) = self.waiting.take() else { return };
        let outline = outline(&row.quote);
        if self.skipped.len() >= MOST_OUTLINES && !self.skipped.contains_key(&outline) {
            return;
        }
        let fate = self.skipped.entry(outline).or_default();
        if is_answered {
            fate.titled += 1;
        } else {
            fate.bare += 1;
            fate.example = (row.line, row.quote.clone());
        }
        fate.is_title |= is_title;
        fate.is_series = fate.is_series || comes_next(&fate.last, &row.quote);
        fate.last = row.quote;
    }

    /// At the end of the input: fails if a board was lost, on that line or a later one.
    pub fn end(&mut self, from: LineNumber) -> Result<()> {
        self.settle(false, false);
        let refuse = |(line, quote): &Quoted| {
            let cause = "has no whole board, though lines like it do; was it cut short?";
            ensure!(*line < from, at(*line, format!("{} {cause}", excerpt(quote))));
            Ok(())
        };
        for (label, place) in &self.damaged {
            if starts_any(&self.labels, label) {
                refuse(place)?;
            }
        }
        for (outline, fate) in &self.skipped {
            // Bare numbers start like any vector, so their outline proves nothing.
            let is_cut = starts_any(&self.starts, outline) && regex_is_match!(r"[^0,;\]]", outline);
            // A line is a report of progress if it mostly has no board under it, or is no series.
            let is_regular = fate.is_title && fate.is_series && fate.bare <= fate.titled;
            let is_title = is_regular || fate.titled > 0 && outline.ends_with(':');
            if fate.bare > 0 && (is_cut || is_title) {
                refuse(&fate.example)?;
            }
        }
        Ok(())
    }
}

fn starts_any(outlines: &BTreeSet<String>, start: &String) -> bool {
    outlines.range::<String, _>(start..).next().is_some_and(|next| next.starts_with(start))
}

/// The outline of a skipped line's label, if what follows it could be a board that was damaged.
fn label_if_damaged(row: &TextRow) -> Option<String> {
    let words = row.label.split([' ', ',', '[', ']']).chain(row.words());
    // Squares that were cut short, as in `Qd8 Qg`, or have a word for a number, as in `3,oops`.
    let is_half_square = regex_is_match!(
        r"(^|[-•:=>)] )(Q?[a-z][0-9]+ )?(Q|Q?[a-z][0-9]*)$|^[0-9]+,[a-z]+$",
        &row.quote
    );
    if regex_is_match!("^([-A-Za-z]*[0-9]){3,}[A-Za-z]*$|^[0-9]{6,} ", &row.quote) {
        return Some(PACKED.into());
    } else if words.filter(|word| is_square(word)).count() > 1 || is_half_square {
        return Some(SQUARES.into());
    } else if says_no(row) || regex_is_match!(r"(?i-u)(solutions|total)[ :=]+\d+$", &row.quote) {
        return None;
    }
    let end = row.label.rfind(':').map_or(row.label.len(), |colon| colon + 1);
    let (label, rest) = (outline(&row.label[..end]), row.label[end..].trim());
    // Words after `INFO:` are a message, but after `Solution 2:` they stand for the board.
    let is_prose = regex_is_match!(r"^(\[[^\]]*\] *|[0-9]{1,5} +)?[A-Za-z]{2}", rest)
        && !regex_is_match!(r"^(undefined|NaN|nan)\b", rest)
        && !regex_is_match!("[A-Za-z]#?0:$", &label);
    let has_rest = row.kind != Kind::Text || !rest.is_empty() && !is_prose;
    (has_rest && !label.is_empty()).then_some(label)
}

/// `No solution` answers a title or a label as well as a board would.
fn says_no(row: &TextRow) -> bool {
    regex_is_match!(r"(?i-u)\b(no|not|impossible|fail(ed|ure)?)\b", &row.quote)
}

/// Whether the titles are the same, or a number of the second is one more. `Attacks: 3` does not
/// come next after `Attacks: 0`.
fn comes_next(before: &str, title: &str) -> bool {
    let numbers = |text| regex!("[0-9]{1,18}").find_iter(text).flat_map(|it| it.as_str().parse());
    before == title || numbers(before).zip(numbers(title)).any(|(a, b): (u64, u64)| b == a + 1)
}
