//! `nqueens show`: draws or converts boards, without solving or judging them.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use crate::board::{Base, Puzzle};
use crate::cli::args::Format;
use crate::cli::args::reading::Show;
use crate::cli::args::request::check_drawable;
use crate::cli::output::svg;
use crate::cli::output::text::{Style, Text};
use crate::cli::output::{self, Output, note, write_failed};
use crate::cli::runtime::input;
use crate::cli::runtime::monitor::Clock;
use crate::format::grouped;
use crate::format::read::{Expected, NO_BOARD, Parsed, Purpose, at};

pub fn run(args: &Show) -> Result<()> {
    let base = Base::from_one(args.one_based);
    let mut viewer = Viewer {
        out: output::buffered(),
        format: args.format,
        base,
        shown: 0,
        noted: false,
        sheet: Vec::new(),
        written: Ok(()),
    };
    let outcome = match &args.board {
        Some(path) => viewer.add(input::puzzle(path, base, None, Clock::start(None))?),
        None => {
            let expected = Expected {
                base: args.one_based.then_some(base),
                ..args.boards.expected(Purpose::Show)
            };
            input::with_reader(
                args.file.as_deref().unwrap_or(Path::new("-")),
                expected,
                "",
                |reader| {
                    while viewer.written.is_ok()
                        && let Some(Parsed { line, board, base, .. }) = reader.next_board()?
                    {
                        let board = board.map_err(|flaw| {
                            anyhow!("{}, so it cannot be drawn", flaw.describe(base))
                        });
                        board
                            .and_then(|board| viewer.add(board))
                            .map_err(|cause| at(line, cause))?;
                    }
                    ensure!(viewer.shown > 0, NO_BOARD);
                    Ok(())
                },
            )
        }
    };
    let closed = viewer.close(args.board.is_some());
    outcome.and(closed.map_err(write_failed))
}

struct Viewer {
    out: Output,
    format: Format,
    base: Base,
    shown: u64,
    /// Whether it has said that blocked squares are left out.
    noted: bool,
    /// A picture's layout depends on how many boards it has, so they wait here.
    sheet: Vec<Puzzle>,
    written: io::Result<()>,
}

impl Viewer {
    fn add(&mut self, board: Puzzle) -> Result<()> {
        check_drawable(self.format, board.size())?;
        match self.format.text() {
            None if self.sheet.len() == svg::SHEET => {
                self.sheet.clear();
                bail!(
                    "a sheet holds up to {} boards, and there are more; use --format vec",
                    grouped(svg::SHEET)
                );
            }
            None => self.sheet.push(board),
            Some(text) => {
                if let Some(row) = board.crowded_row().filter(|_| text != Text::Board) {
                    bail!(
                        "row {} has more than one queen, which a vector cannot hold; use --format board",
                        row + self.base.first()
                    );
                }
                if text != Text::Board
                    && board.has_blocks()
                    && !std::mem::replace(&mut self.noted, true)
                {
                    note("note: blocked squares are left out; --format board shows them");
                }
                let style = Style { text, base: self.base, size: board.size() };
                self.written = style.write_listed(&mut self.out, &board, self.shown == 0);
            }
        }
        self.shown += 1;
        Ok(())
    }

    fn close(mut self, are_given: bool) -> io::Result<()> {
        self.written?;
        match self.format {
            Format::Json if self.shown > 0 => self.out.write_all(b"\n]\n")?,
            Format::Svg if !self.sheet.is_empty() => {
                svg::write_boards(&mut self.out, &self.sheet, are_given)?
            }
            _ => {}
        }
        self.out.flush()
    }
}
