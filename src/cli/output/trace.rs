//! Writes the steps of the plain search, for `--trace` and `--watch`.

use std::io::{self, BufWriter, Stderr, Write};

use anyhow::{Result, anyhow};
use nqueens::backtrack::Step;
use nqueens::{Base, Size, Square, Stop};

use crate::cli::args::request::Request;
use crate::cli::output::watch::Animation;
use crate::cli::output::{Audience, audience};
use crate::cli::runtime::exit::Ending;

pub struct Tracer<'a> {
    out: BufWriter<Stderr>,
    failure: Option<io::Error>,
    size: Size,
    base: Base,
    animation: Option<Animation<'a>>,
    stop: &'a Stop,
}

impl<'a> Tracer<'a> {
    pub fn new(request: &'a Request, stop: &'a Stop) -> Self {
        let (size, base) = (request.board.size(), request.base);
        let animation = request.watch.map(|pause| Animation::new(request, pause, stop));
        Self { out: BufWriter::new(io::stderr()), failure: None, size, base, animation, stop }
    }

    /// Writes out what is left of the trace. Fails if any of it could not be written.
    pub fn finish(&mut self) -> Result<()> {
        let flushed = self.out.flush();
        // Exit code 0 is only for a reader of the answer who has left, not one of the trace alone.
        let failed = |error: io::Error| {
            if audience() == Audience::Left {
                Ending::ReaderLeft.into()
            } else {
                anyhow!("cannot write the trace: {error}")
            }
        };
        self.failure.take().map_or(flushed, Err).map_err(failed)
    }

    pub fn step(&mut self, step: Step) {
        let (Step::Place(Square { row, column }) | Step::Undo(Square { row, column })) = step
        else {
            return;
        };
        let verb = if let Step::Place(_) = step { "place" } else { "undo" };
        let out = &mut self.out;
        let written = match &mut self.animation {
            Some(animation) => animation.show(step, out),
            None => {
                writeln!(out, "{verb} {} {}", row + self.base.first(), column + self.base.first())
            }
        };
        // A solution is about to be printed, and must come after its steps.
        let flushed =
            written.and_then(|()| if row + 1 == self.size { out.flush() } else { Ok(()) });
        if let Err(error) = flushed {
            self.failure = Some(error);
            self.stop.raise();
        }
    }
}
