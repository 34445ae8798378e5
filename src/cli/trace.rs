//! The plain search's observer: it serves `--trace` and `--stats`.

use std::io::{self, BufWriter, Stderr, Write};

use anyhow::{Result, anyhow};

use super::exit::Ending;
use super::output::reader_has_left;
use super::request::Request;
use crate::board::{Base, Size, Square};
use crate::solve::backtrack::Observer;
use crate::stop::Stop;

pub struct Tracer<'a> {
    pub squares_tried: u64,
    out: Option<BufWriter<Stderr>>,
    failure: Option<io::Error>,
    size: Size,
    base: Base,
    stop: &'a Stop,
}

impl<'a> Tracer<'a> {
    pub fn new(request: &Request, stop: &'a Stop) -> Self {
        let out = request.trace.then(|| BufWriter::new(io::stderr()));
        Self {
            squares_tried: 0,
            out,
            failure: None,
            size: request.puzzle.size(),
            base: request.base,
            stop,
        }
    }

    /// Writes out what is left of the trace. Fails if any of it could not be written.
    pub fn finish(&mut self) -> Result<()> {
        let flushed = self.out.as_mut().map_or(Ok(()), Write::flush);
        // Exit code 0 is only for a reader of the answer who has left, not one of the trace alone.
        let failed = |error: io::Error| {
            if reader_has_left() {
                Ending::ReaderLeft.into()
            } else {
                anyhow!("cannot write the trace: {error}")
            }
        };
        self.failure.take().map_or(flushed, Err).map_err(failed)
    }

    #[inline]
    fn step(&mut self, verb: &str, Square { row, column }: Square) {
        let Some(out) = &mut self.out else { return };
        let written =
            writeln!(out, "{verb} {} {}", row + self.base.first(), column + self.base.first());
        // A solution is about to be printed, and must come after its steps.
        let flushed =
            written.and_then(|()| if row + 1 == self.size { out.flush() } else { Ok(()) });
        if let Err(error) = flushed {
            self.failure = Some(error);
            self.stop.raise();
        }
    }
}

impl Observer for Tracer<'_> {
    fn tried(&mut self, _square: Square) {
        self.squares_tried += 1;
    }

    fn placed(&mut self, square: Square) {
        self.step("place", square);
    }

    fn undone(&mut self, square: Square) {
        self.step("undo", square);
    }

    fn needs_every_step(&self) -> bool {
        self.out.is_some()
    }
}
