//! `nqueens check`: says which boards are not solutions, and why; which are repeated or missing;
//! and whether a stated count is right.

mod exercise;
mod fault;
mod findings;
mod key;
mod report;

use anyhow::{Result, bail, ensure};
use exercise::Exercise;
use fault::{Fault, FaultKind};
use findings::{CountClaim, Findings, NAMED};
use nqueens::read::{Entry, Reader};
use nqueens::{Base, Count, Square};
use report::Report;

use crate::cli::args::reading::Check;
use crate::cli::runtime::input;

pub fn run(args: &Check) -> Result<()> {
    if let Some(advice) = input::advise_piping(&args.files, "check") {
        return Err(advice);
    }
    let mut exercise = Exercise::new(args)?;
    let mut report = Report::new(args);
    for path in &args.files {
        report.begin(path);
        let outcome = input::with_reader(path, exercise.expected, |reader| {
            let base = Base::from_one(args.one_based);
            let findings = Findings::default();
            Judge { exercise: &mut exercise, report: &mut report, findings, base }.file(reader)
        });
        report.end(path, outcome);
    }
    report.close()
}

/// Judges one file.
struct Judge<'a> {
    exercise: &'a mut Exercise,
    report: &'a mut Report,
    findings: Findings,
    /// Whether the file's last board counted from 0 or 1. Missing solutions are named likewise.
    base: Base,
}

impl Judge<'_> {
    fn file(mut self, reader: &mut Reader) -> Result<Findings> {
        let read = self.boards(reader);
        for text in reader.notes() {
            // Skipped text is the likely reason why a file that should have boards has none.
            let needs_boards = self.exercise.count.is_none() || self.exercise.key.is_some();
            if needs_boards && self.findings.boards() == 0 {
                self.report.warn(text);
            } else {
                self.report.note(text);
            }
        }
        read?;
        if let Some(kind) = self.findings.only_kind() {
            self.report.note(format_args!("every invalid board has {}", kind.words()));
        }
        self.stated_count(reader)?;
        if self.findings.boards() == 0 {
            self.no_board(reader)?;
        }
        self.missing();
        Ok(self.findings)
    }

    fn boards(&mut self, reader: &mut Reader) -> Result<()> {
        if let Some(key) = &mut self.exercise.key {
            key.forget();
        }
        let mut sizes = Vec::new();
        // Once the file has failed and the report's pipe is closed, the rest of the input, which may
        // be endless, can change nothing.
        while (self.report.is_open() || self.findings.passes())
            && let Some(entry) = reader.next().transpose()?
        {
            if self.exercise.expected.size.is_none()
                && sizes.len() < 2
                && !sizes.contains(&entry.size)
            {
                sizes.push(entry.size);
                if let [first, second] = sizes[..] {
                    self.report.note(format_args!(
                        "there are boards of size {first} and of size {second}; --size demands one"
                    ));
                }
            }
            self.board(&entry);
        }
        Ok(())
    }

    fn board(&mut self, entry: &Entry) {
        let Entry { line, base, .. } = *entry;
        let (number, board) = (self.findings.boards() + 1, entry.board.as_ref().ok());
        self.base = base;
        if let Some(flaw) = self.exercise.flaw_in(entry) {
            let fault = Fault::of_flaw(FaultKind::of(flaw, board), line, flaw, base);
            self.report.line(format_args!("board {number} (line {line}): {}", fault.detail));
            self.findings.add(&fault);
            self.findings.invalid += 1;
            return;
        }
        self.findings.valid += 1;
        if let (Some(key), Some(board)) = (&mut self.exercise.key, board)
            && !key.tick(board)
        {
            let fault = Fault::of_solution(FaultKind::Repeated, Some(line), board.queens(), base);
            if self.findings.number_of(fault.kind) < NAMED as u64 {
                let (what, vector) = (key.repeat(), &fault.detail);
                self.report.line(format_args!("board {number} (line {line}): {what}: {vector}"));
            }
            self.findings.add(&fault);
        }
    }

    /// Judges the count under `--count`. Otherwise a count that the file states is worth a note.
    fn stated_count(&mut self, reader: &Reader) -> Result<()> {
        if let Some(count) = self.exercise.count {
            let claim = match reader.stated_count()? {
                Some(stated) => CountClaim { stated: stated.count, count, line: Some(stated.line) },
                // `No solution` is a way to say 0.
                None if count == 0 && self.findings.boards() == 0 => {
                    CountClaim { stated: 0, count, line: None }
                }
                None => bail!("it states no count; print one total, as in `Solutions: 92`"),
            };
            self.findings.claim = Some(claim);
            return Ok(());
        }
        let Ok(Some(stated)) = reader.stated_count() else { return Ok(()) };
        if self.findings.boards() == 0 && self.exercise.could_be_the_count(stated.count) {
            let advice = "to judge it as one, use --count with --size or --board";
            self.report.warn(format!("{} is a number of solutions; {advice}", stated.count));
            return Ok(());
        }
        let count = if let Some(key) = &self.exercise.key {
            key.len() as Count
        } else if self.findings.boards() == 0 && self.exercise.is_impossible()? {
            0
        } else {
            return Ok(());
        };
        if stated.count != count {
            self.report.warn(format!("line {} says {}, not {count}", stated.line, stated.count));
        }
        Ok(())
    }

    /// A file without a board is an answer only if a list or a count was asked for, or there is no
    /// solution.
    fn no_board(&mut self, reader: &Reader) -> Result<()> {
        let is_asked = self.exercise.key.is_some() || self.exercise.count.is_some();
        ensure!(is_asked || self.exercise.is_impossible()?, reader.no_board());
        Ok(reader.vouch_for_none()?)
    }

    fn missing(&mut self) {
        let Some(key) = &self.exercise.key else { return };
        for columns in key.missing().take(NAMED) {
            let queens = columns.iter().enumerate().map(|(row, &column)| Square::new(row, column));
            let fault = Fault::of_solution(FaultKind::Missing, None, queens, self.base);
            self.report.line(format_args!("missing: {}", fault.detail));
            self.findings.add(&fault);
        }
        let repeated = self.findings.number_of(FaultKind::Repeated);
        let missing = key.len() as u64 + repeated - self.findings.valid;
        // Only the first few were added one by one.
        if missing > 0 {
            self.findings.tally.insert(FaultKind::Missing, missing);
        }
        (self.findings.repeated, self.findings.missing) = (Some(repeated), Some(missing));
    }
}
