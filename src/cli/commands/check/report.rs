//! What `check` prints for one file or many, and the verdict on them all.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Error, Result, anyhow};
use serde::Serialize;

use crate::cli::args::reading::{self, Check};
use crate::cli::output::{self, Output, note, with_verdict};
use crate::cli::runtime::exit::Ending;
use crate::cli::runtime::input;

#[derive(Clone, Copy, Serialize)]
pub struct Totals {
    /// A repeat is valid too.
    pub valid: u64,
    pub invalid: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeated: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<u64>,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: &'a str,
    #[serde(flatten)]
    totals: Option<Totals>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub struct Report {
    out: Output,
    /// The first failure to write.
    written: io::Result<()>,
    json: bool,
    files: usize,
    /// What each line about the present file starts with.
    pub prefix: String,
    ended: usize,
    /// Why each file failed that did, and why each could not be read.
    failures: Vec<String>,
    errors: Vec<Error>,
}

impl Report {
    pub fn new(args: &Check) -> Self {
        let (json, files) = (args.format == reading::Report::Json, args.files.len());
        let (prefix, failures, errors) = Default::default();
        Self {
            out: output::buffered(),
            written: Ok(()),
            json,
            files,
            prefix,
            ended: 0,
            failures,
            errors,
        }
    }

    pub fn is_read(&self) -> bool {
        self.written.is_ok()
    }

    pub fn begin(&mut self, path: &Path) {
        if self.files > 1 {
            self.prefix = format!("{}: ", input::name(path));
        }
    }

    pub fn line(&mut self, text: Arguments) {
        if self.is_read() && !self.json {
            self.written = writeln!(self.out, "{}{text}", self.prefix);
        }
    }

    pub fn end(&mut self, path: &Path, outcome: Result<Totals>) {
        self.ended += 1;
        if self.json && self.is_read() {
            let (totals, error) = (outcome.as_ref().ok().copied(), outcome.as_ref().err());
            let entry = Entry {
                file: &input::as_text(path),
                totals,
                error: error.map(|error| error.root_cause().to_string()),
            };
            let entry = serde_json::to_string(&entry).expect("an entry is plain data");
            let (before, after) = (
                if self.ended == 1 { "[\n" } else { "" },
                if self.ended == self.files { "\n]" } else { "," },
            );
            self.written = writeln!(self.out, "{before}{entry}{after}");
        }
        let error = outcome.map(|totals| self.total(totals)).err();
        // Standard error should come out in step.
        if self.is_read() {
            self.written = self.out.flush();
        }
        if let Some(error) = error.as_ref().filter(|_| self.files > 1) {
            note(format_args!("error: {error:#}"));
        }
        self.errors.extend(error);
    }

    fn total(&mut self, Totals { valid, invalid, repeated, missing }: Totals) {
        let or_more = if self.is_read() { "" } else { " or more" };
        let graded = repeated.zip(missing);
        let rest =
            graded.map(|(repeated, missing)| format!(", {repeated} repeated, {missing} missing"));
        self.line(format_args!("{valid} valid, {invalid} invalid{}", rest.unwrap_or_default()));
        self.failures.extend(match (invalid, graded) {
            (0, None | Some((0, 0))) => None,
            (0, _) => Some("the boards are not every solution, each once".into()),
            (1, _) => Some("1 board is not a solution".into()),
            _ => Some(format!("{invalid}{or_more} boards are not solutions")),
        });
    }

    pub fn close(mut self) -> Result<()> {
        let (files, unread, failed) = (self.files, self.errors.len(), self.failures.len());
        let verdict = match (self.errors.pop(), self.failures.pop()) {
            (Some(error), _) if files == 1 => Err(error),
            (Some(_), _) => {
                Err(anyhow!("{unread} of {files} files could not be read, and {failed} failed"))
            }
            (_, Some(why)) if files == 1 => Err(Ending::Negative(why).into()),
            (_, Some(_)) => {
                Err(Ending::Negative(format!("{failed} of {files} files failed")).into())
            }
            (None, None) => Ok(()),
        };
        with_verdict(self.written, verdict)
    }
}
