//! One frame of `--watch`: the step, the board, and the search's three vectors.

use nqueens::backtrack::{State, Step};
use nqueens::{Base, Board, Column, Row, Square};

/// Terminal codes.
const BOLD: &str = "1";
const FAINT: &str = "2";
const GREEN: &str = "1;32";
const RED: &str = "1;31";
const YELLOW: &str = "1;33";

pub struct Frame<'a> {
    pub puzzle: &'a Board,
    pub base: Base,
    pub in_colour: bool,
    /// Which step this is, counting from 1.
    pub number: u64,
    pub step: Step,
    /// As the step left it. All that a frame says of queens and attacks comes from here.
    pub state: &'a State,
}

/// A square's entry in one of the three vectors.
#[derive(Clone, Copy, PartialEq)]
struct VectorEntry<'a> {
    name: &'static str,
    vector: &'a [bool],
    index: usize,
}

impl Frame<'_> {
    pub fn lines(&self) -> Vec<String> {
        let (size, first) = (self.puzzle.size(), self.base.first());
        let mut lines = vec![self.title()];
        let numbers: String = (0..size).map(|column| format!("{:3}", column + first)).collect();
        lines.push(format!("  {numbers}"));
        for row in 0..size {
            let cells: String = (0..size).map(|column| self.cell(row, column)).collect();
            lines.push(format!("{:2} {}", row + first, cells.trim_end()));
        }
        for entry in self.entries(self.square()) {
            lines.push(self.vector(entry));
        }
        let marked = if self.is_rejection() { "just tried" } else { "just changed" };
        let ruled_out = if self.puzzle.is_empty() { "" } else { "  x ruled out" };
        lines.push(format!("Q queen  - attacked  . safe  [ ] {marked}{ruled_out}"));
        lines
    }

    /// The most characters that a line can take: a vector of diagonals, or the legend.
    pub fn width(&self) -> usize {
        usize::max(4 * self.puzzle.size() + 14, 59)
    }

    pub fn is_solved(&self) -> bool {
        self.state.queens.len() == self.puzzle.size()
    }

    fn square(&self) -> Square {
        let (Step::Place(square) | Step::Undo(square) | Step::Reject(square)) = self.step;
        square
    }

    fn is_rejection(&self) -> bool {
        matches!(self.step, Step::Reject(_))
    }

    fn entries(&self, square: Square) -> [VectorEntry<'_>; 3] {
        let State { column_taken, falling_taken, rising_taken, .. } = self.state;
        let falling = square.falling(self.puzzle.size());
        [
            VectorEntry { name: "column_taken", vector: column_taken, index: square.column },
            VectorEntry { name: "falling_taken", vector: falling_taken, index: falling },
            VectorEntry { name: "rising_taken", vector: rising_taken, index: square.rising() },
        ]
    }

    /// The first of the square's entries that is taken, in the order in which the search looks.
    fn taken_entry(&self, square: Square) -> Option<VectorEntry<'_>> {
        self.entries(square).into_iter().find(|entry| entry.vector[entry.index])
    }

    fn title(&self) -> String {
        let (verb, remark) = match (self.step, self.taken_entry(self.square())) {
            (Step::Place(_), _) if self.is_solved() => ("place", ", a solution".into()),
            (Step::Place(_), _) => ("place", String::new()),
            (Step::Undo(_), _) => ("undo", String::new()),
            (Step::Reject(_), Some(VectorEntry { name, index, .. })) => {
                ("reject", format!(", as {name}[{index}] is 1"))
            }
            (Step::Reject(_), None) => ("reject", ", as the puzzle rules it out".into()),
        };
        let square = self.base.name(self.square());
        format!("step {}: {} {square}{remark}", self.number, self.highlight(verb))
    }

    fn cell(&self, row: Row, column: Column) -> String {
        let square = Square::new(row, column);
        let (symbol, code) = if self.state.queens.get(row) == Some(&column) {
            ("Q", BOLD)
        } else if !self.puzzle.allows(square) {
            ("x", FAINT)
        } else if row < self.state.queens.len() || self.taken_entry(square).is_some() {
            ("-", FAINT)
        } else {
            (".", BOLD)
        };
        if square == self.square() {
            self.highlight(&format!("[{symbol}]"))
        } else {
            format!(" {} ", self.paint(symbol, code))
        }
    }

    /// The whole vector, with brackets round the entry if the step changed it or failed on it.
    fn vector(&self, entry: VectorEntry) -> String {
        let is_marked = !self.is_rejection() || self.taken_entry(self.square()) == Some(entry);
        let mut line = format!("{:14}", entry.name);
        for (index, &is_taken) in entry.vector.iter().enumerate() {
            let digit = u8::from(is_taken);
            // The brackets take the places of the spaces on either side.
            if is_marked && index == entry.index {
                line += &self.highlight(&format!("[{digit}]"));
            } else if is_marked && index == entry.index + 1 {
                line += &format!("{digit}");
            } else {
                line += &format!(" {digit}");
            }
        }
        line
    }

    fn highlight(&self, text: &str) -> String {
        match self.step {
            Step::Place(_) => self.paint(text, GREEN),
            Step::Undo(_) => self.paint(text, RED),
            Step::Reject(_) => self.paint(text, YELLOW),
        }
    }

    fn paint(&self, text: &str, code: &str) -> String {
        if self.in_colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
    }
}
