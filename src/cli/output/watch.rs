//! `--watch`: a frame for each step of the plain search, with the board and its three vectors.
//!
//! A frame is one write that leaves the cursor shown and below it, and no colour set. So there is
//! nothing to put back, however the process ends.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use nqueens::backtrack::Step;
use nqueens::{Square, Stop};

use crate::cli::args::request::{Mode, Request};

/// The widest board whose frame fits 80 columns and 24 lines.
pub const LARGEST: usize = 16;

const LEGEND: &str = "Q queen  - attacked  . safe  [ ] just changed";

/// Where a vector has a square's line.
type IndexOf<'a> = dyn Fn(Square) -> usize + 'a;

/// Terminal codes.
const BOLD: &str = "1";
const FAINT: &str = "2";
const GREEN: &str = "1;32";
const RED: &str = "1;31";

pub struct Animation<'a> {
    request: &'a Request,
    stop: &'a Stop,
    pause: Duration,
    in_place: bool,
    in_colour: bool,
    queens: Vec<Square>,
    steps: u64,
    /// How many lines the next frame goes up by.
    above: usize,
}

impl<'a> Animation<'a> {
    pub fn new(request: &'a Request, pause: Duration, stop: &'a Stop) -> Self {
        let is_terminal = io::stderr().is_terminal();
        let in_place = is_terminal && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let in_colour =
            in_place && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let pause = if is_terminal { pause } else { Duration::ZERO };
        Self { request, stop, pause, in_place, in_colour, queens: Vec::new(), steps: 0, above: 0 }
    }

    pub fn show(&mut self, step: Step, out: &mut impl Write) -> io::Result<()> {
        match step {
            Step::Place(queen) => self.queens.push(queen),
            Step::Undo(_) => _ = self.queens.pop(),
            Step::Reject(_) => return Ok(()),
        }
        self.steps += 1;
        let lines = self.frame(step);
        if !(self.in_place && fits(lines.len())) {
            writeln!(out, "{}\n", lines.join("\n"))?;
        } else {
            let up = if self.above > 0 { format!("\r\x1b[{}A", self.above) } else { String::new() };
            out.write_all(format!("{up}{}\x1b[K\n", lines.join("\x1b[K\n")).as_bytes())?;
            // What is printed below this frame must not be drawn over.
            let is_listed =
                matches!(self.request.mode, Mode::All { .. }) && io::stdout().is_terminal();
            self.above = if is_listed && self.is_solved() { 0 } else { lines.len() };
        }
        if self.in_place || !self.pause.is_zero() {
            out.flush()?;
        }
        let (started, pause) =
            (Instant::now(), self.pause.min(self.request.clock.time_left().unwrap_or(self.pause)));
        while started.elapsed() < pause && !self.stop.is_raised() {
            std::thread::sleep(
                pause.saturating_sub(started.elapsed()).min(Duration::from_millis(50)),
            );
        }
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.queens.len() == self.request.board.size()
    }

    fn frame(&self, step: Step) -> Vec<String> {
        let (puzzle, size, base) =
            (&self.request.board, self.request.board.size(), self.request.base);
        let (verb, colour, changed) = match step {
            Step::Place(queen) => ("place", GREEN, queen),
            Step::Undo(queen) | Step::Reject(queen) => ("undo", RED, queen),
        };
        let ending = if self.is_solved() { ", a solution" } else { "" };
        let mut lines = vec![format!(
            "step {}: {} {}{ending}",
            self.steps,
            self.paint(verb, colour),
            base.name(changed)
        )];
        let numbers = (0..size).map(|column| format!("{:2} ", column + base.first()));
        lines.push(format!("   {}", numbers.collect::<String>()).trim_end().into());
        for row in 0..size {
            let cells = (0..size).map(|column| Square::new(row, column)).map(|square| {
                let (symbol, own) = match () {
                    _ if self.queens.contains(&square) => ('Q', BOLD),
                    _ if !puzzle.allows(square) => ('x', FAINT),
                    _ if self.queens.iter().any(|queen| queen.shares_a_line_with(square)) => {
                        ('-', FAINT)
                    }
                    _ => ('.', BOLD),
                };
                if square == changed {
                    self.paint(&format!("[{symbol}]"), colour)
                } else {
                    format!(" {} ", self.paint(&symbol.to_string(), own))
                }
            });
            lines.push(
                format!("{:2} {}", row + base.first(), cells.collect::<String>()).trim_end().into(),
            );
        }
        let vectors: [(&str, usize, &IndexOf); 3] = [
            ("column_taken ", size, &|square| square.column),
            ("falling_taken", 2 * size - 1, &|square| square.falling(size)),
            ("rising_taken ", 2 * size - 1, &Square::rising),
        ];
        for (name, len, index) in vectors {
            let entry = |at: usize| {
                let taken = u8::from(self.queens.iter().any(|&queen| index(queen) == at));
                match at.checked_sub(index(changed)) {
                    Some(0) => self.paint(&format!("[{taken}]"), colour),
                    Some(1) => taken.to_string(),
                    _ => format!(" {taken}"),
                }
            };
            lines.push(format!("{name} {}", (0..len).map(entry).collect::<String>()));
        }
        lines.push(if puzzle.is_empty() {
            LEGEND.into()
        } else {
            format!("{LEGEND}  x ruled out")
        });
        lines
    }

    fn paint(&self, text: &str, code: &str) -> String {
        if self.in_colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
    }
}

/// The cursor cannot go back above the top of the screen.
#[cfg(unix)]
fn fits(lines: usize) -> bool {
    let screen =
        rustix::termios::tcgetwinsize(io::stderr()).ok().filter(|screen| screen.ws_row > 0);
    // The widest line is a vector of diagonals, or the legend.
    screen.is_none_or(|screen| {
        lines < screen.ws_row.into() && (4 * lines - 10).max(59) <= screen.ws_col.into()
    })
}

#[cfg(not(unix))]
fn fits(_lines: usize) -> bool {
    true
}
