//! `nqueens 4..12 --count`: a line for each size, as its count is found.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use nqueens::Size;

use crate::cli::args::request::Request;
use crate::cli::args::{Format, Solve};
use crate::cli::commands::solve;
use crate::cli::output::print;
use crate::cli::output::total::Total;
use crate::cli::runtime::monitor::Clock;

pub fn run(args: &Solve, mut sizes: RangeInclusive<Size>, clock: Clock) -> Result<()> {
    // What suits the largest size suits them all, so no refusal comes after hours of work.
    let is_json = Request::new(args, Some(*sizes.end()), clock)?.format == Format::Json;
    if args.published {
        Total::published(*sizes.end(), args.unique)?;
    }
    let (mut lines, mut credited) = (0, None);
    let mut print_line = |total: Total| {
        if std::mem::replace(&mut credited, total.source) != total.source {
            total.credit();
        }
        lines += 1;
        match is_json {
            true => print(|out| {
                write!(out, "{}\n{}", if lines == 1 { "[" } else { "," }, total.to_json())
            }),
            false => print(|out| writeln!(out, "{} {}", total.size, total.count)),
        }
    };
    let outcome = sizes.try_for_each(|size| {
        solve::carry_out(&Request::new(args, Some(size), clock)?, &mut print_line)
    });
    // JSON is closed whatever became of the rest.
    let closing = if lines == 0 { "[]\n" } else { "\n]\n" };
    outcome.and(if is_json { print(|out| out.write_all(closing.as_bytes())) } else { Ok(()) })
}
