//! `nqueens 4..12 --count`: a line for each size, as its count is found.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use nqueens::Size;

use crate::cli::args::request::Request;
use crate::cli::args::{Format, Solve};
use crate::cli::commands::solve;
use crate::cli::output::print;
use crate::cli::output::text::Text;
use crate::cli::output::total::Total;
use crate::cli::runtime::monitor::Clock;

pub fn run(args: &Solve, mut sizes: RangeInclusive<Size>, clock: Clock) -> Result<()> {
    // What suits the largest size suits them all, so no refusal comes after hours of work.
    let is_json = Request::new(args, Some(*sizes.end()), clock)?.format == Format::Json;
    if args.published {
        Total::published(*sizes.end(), args.unique)?;
    }
    let (mut is_first, mut credited) = (true, None);
    let mut print_line = |total: Total| {
        if total.source != credited {
            total.credit();
            credited = total.source;
        }
        let line = if is_json {
            format!("{}{}", Text::Json.before_item(is_first), total.to_json())
        } else {
            format!("{} {}\n", total.size, total.count)
        };
        is_first = false;
        print(|out| out.write_all(line.as_bytes()))
    };
    let outcome = sizes.try_for_each(|size| {
        solve::carry_out(&Request::new(args, Some(size), clock)?, &mut print_line)
    });
    // JSON is closed whatever became of the rest.
    let closing = if is_json { Text::Json.after_list(is_first) } else { "" };
    outcome.and(print(|out| out.write_all(closing.as_bytes())))
}
