//! `nqueens show`: draws or converts boards, without solving or judging them.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use nqueens::read::{Entry, Purpose, Reader};
use nqueens::{Base, Board, Square};

use crate::cli::args::Format;
use crate::cli::args::reading::Show;
use crate::cli::args::request::check_drawable;
use crate::cli::output::text::{Style, Text};
use crate::cli::output::{self, Output, grouped, note, svg, write_failed};
use crate::cli::runtime::input;
use crate::cli::runtime::monitor::Clock;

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
            let path = args.file.as_deref().unwrap_or(Path::new("-"));
            let expected = args.selection.expected(Purpose::Show, base);
            input::with_notes(path, expected, |reader| viewer.add_all(reader))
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
    sheet: Vec<Board>,
    written: io::Result<()>,
}

impl Viewer {
    fn add_all(&mut self, reader: &mut Reader) -> Result<()> {
        while self.written.is_ok()
            && let Some(entry) = reader.next()
        {
            let Entry { line, board, base, .. } = entry?;
            let added = match board {
                Ok(board) => self.add(board),
                Err(flaw) => Err(anyhow!("{}, so it cannot be drawn", flaw.describe(base))),
            };
            added.map_err(|cause| anyhow!("line {line}: {cause}"))?;
        }
        ensure!(self.shown > 0, reader.no_board());
        Ok(())
    }

    fn add(&mut self, board: Board) -> Result<()> {
        check_drawable(self.format, board.size())?;
        if let Some(text) = self.format.text() {
            if text != Text::Board {
                self.fit_a_vector(&board)?;
            }
            let style = Style { text, base: self.base, size: board.size() };
            self.written = style.write_listed(&mut self.out, &board, self.shown == 0);
        } else if self.sheet.len() < svg::SHEET {
            self.sheet.push(board);
        } else {
            self.sheet.clear();
            let most = grouped(svg::SHEET);
            bail!("a sheet holds up to {most} boards, and there are more; use --format vec");
        }
        self.shown += 1;
        Ok(())
    }

    /// A vector has room for one queen in each row, and for nothing else.
    fn fit_a_vector(&mut self, board: &Board) -> Result<()> {
        let is_surplus = |queen: &Square| board.queen_in(queen.row) != Some(queen.column);
        if let Some(queen) = board.queens().find(is_surplus) {
            let row = queen.row + self.base.first();
            bail!(
                "row {row} has more than one queen, which a vector cannot hold; use --format board"
            );
        }
        if !self.noted && board.blocked().next().is_some() {
            note("note: blocked squares are left out; --format board shows them");
            self.noted = true;
        }
        Ok(())
    }

    fn close(mut self, are_given: bool) -> io::Result<()> {
        self.written?;
        if !self.sheet.is_empty() {
            svg::write_boards(&mut self.out, &self.sheet, are_given)?;
        } else if self.format == Format::Json && self.shown > 0 {
            self.out.write_all(Text::Json.after_list(false).as_bytes())?;
        }
        self.out.flush()
    }
}
