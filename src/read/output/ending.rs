//! Output that was cut off ends in the start of a board's line, or in the next board's title.

use std::collections::VecDeque;

use super::candidate::Candidate;
use super::line::Line;
use crate::read::notation::Numeral;
use crate::read::{LineNumber, Result, refusal};

/// A title stands at most this many lines above its board, with a rule or a ruler between them.
const REMEMBERED: usize = 3;

#[derive(Clone, Default)]
struct Outline {
    line: LineNumber,
    text: String,
    first_number: Option<Numeral>,
}

#[derive(Default)]
pub struct Ending {
    /// The last lines that were not empty.
    recent: VecDeque<Outline>,
    /// The line above the first clear candidate, and its own first line.
    opening: Option<(Outline, Outline)>,
}

impl Ending {
    pub fn take_line(&mut self, line: &mut Line) {
        if line.outline.is_empty() {
            return;
        }
        if self.recent.len() > REMEMBERED {
            self.recent.pop_front();
        }
        let text = std::mem::take(&mut line.outline);
        self.recent.push_back(Outline { line: line.number, text, first_number: line.first_number });
    }

    pub fn take_candidate(&mut self, candidate: &Candidate) {
        if self.opening.is_none() && candidate.is_clear() {
            let start = self.recent.iter().find(|it| it.line == candidate.line);
            let title = self
                .recent
                .iter()
                .rfind(|it| it.line < candidate.line && it.first_number.is_some());
            self.opening =
                Some((title.cloned().unwrap_or_default(), start.cloned().unwrap_or_default()));
        }
    }

    /// `boards_end` is the last line of the last of that many boards.
    pub fn check(&self, boards: u64, boards_end: LineNumber) -> Result<()> {
        let (Some((title, start)), Some(end)) = (&self.opening, self.recent.back()) else {
            return Ok(());
        };
        if boards == 0 || end.line <= boards_end {
            return Ok(());
        }
        // A number alone is a count, and marks alone are a rule.
        let is_telling = end.text != "0" && end.text.contains(char::is_alphanumeric);
        let is_start = is_telling && start.text.starts_with(&end.text) && start.text != end.text;
        let next_number = title.first_number.map(|first| i128::from(first) + i128::from(boards));
        let is_next_title = end.text == title.text
            && end.text.contains(char::is_alphabetic)
            && next_number.is_some()
            && end.first_number.map(i128::from) == next_number;
        if is_start || is_next_title {
            return Err(refusal(
                end.line,
                "a board should follow here, so the output was cut short",
            ));
        }
        Ok(())
    }
}
