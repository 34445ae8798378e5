//! `nqueens check`: says which boards are not solutions, and why.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use super::ending::Ending;
use super::input;
use super::output::{self, with_verdict};
use crate::board::{Base, Flaw};
use crate::format::read::{Expected, NO_BOARD, Parsed, Purpose};

pub fn run(path: &Path, one_based: bool) -> Result<()> {
    let base = one_based.then_some(Base::One);
    let expected = Expected { purpose: Purpose::Check, base, size: None };
    let (mut valid, mut invalid) = (0_u64, 0_u64);
    let mut out = output::buffered();
    let mut written = Ok(());
    input::with_reader(path, expected, "", |reader| {
        while written.is_ok()
            && let Some(Parsed { line, board, base, slip, .. }) = reader.next_board()?
        {
            match board.map_or_else(Some, |puzzle| Flaw::as_solution(&puzzle)) {
                None => valid += 1,
                Some(flaw) => {
                    invalid += 1;
                    let flaw = flaw.describe(base);
                    let hint = slip.map(|slip| format!(" ({slip})")).unwrap_or_default();
                    written =
                        writeln!(out, "board {} (line {line}): {flaw}{hint}", valid + invalid);
                }
            }
        }
        ensure!(valid + invalid > 0, NO_BOARD);
        Ok(())
    })?;
    let totalled = written.and_then(|()| writeln!(out, "{valid} valid, {invalid} invalid"));
    let verdict = match invalid {
        0 => Ok(()),
        1 => Err(Ending::Negative("1 board is not a solution".into())),
        _ if totalled.is_err() => {
            Err(Ending::Negative(format!("{invalid} or more boards are not solutions")))
        }
        _ => Err(Ending::Negative(format!("{invalid} boards are not solutions"))),
    };
    with_verdict(totalled.and_then(|()| out.flush()), verdict.map_err(Into::into))
}
