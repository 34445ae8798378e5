//! Prints a count, once it has been compared with the literature.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::args::Format;
use super::output::{self, note};
use crate::board::{Count, Puzzle, Size};
use crate::count::published::{self, Published};

pub fn print(puzzle: &Puzzle, unique: bool, count: Count, format: Format) -> Result<()> {
    let size = puzzle.size();
    let published = published::lookup(size, unique).filter(|_| puzzle.is_empty());
    if let Some(Published { count: other, source, confirmed }) =
        published.filter(|published| published.count != count)
    {
        let clash = format!("the count for N = {size} came to {count}, but {source} has {other}");
        ensure!(
            !confirmed,
            "{clash}. That means a bug or faulty hardware; count afresh with another --kernel, and please report it"
        );
        note(format_args!(
            "warning: {clash}. One of the two is wrong; recheck some shards with another --kernel"
        ));
    }
    write(size, unique, count, format)
}

pub fn print_published(size: Size, unique: bool, format: Format) -> Result<()> {
    let Published { count, source, .. } = published::lookup(size, unique).with_context(|| {
        let (with, largest) =
            (if unique { " with --unique" } else { "" }, published::largest(unique));
        format!("--published{with} has counts up to N = {largest}, not for N = {size}")
    })?;
    note(format_args!("source: {source}"));
    write(size, unique, count, format)
}

fn write(size: Size, unique: bool, count: Count, format: Format) -> Result<()> {
    if format == Format::Json && count > 1 << f64::MANTISSA_DIGITS {
        note(
            "note: jq and JavaScript will round this count, which is above 2^53; without -f json it is plain digits",
        );
    }
    output::print(|out| match format {
        Format::Json => writeln!(out, r#"{{"size":{size},"unique":{unique},"count":{count}}}"#),
        _ => writeln!(out, "{count}"),
    })
}
