//! Finishes a folder of CSPLib's blocked-queens boards, beside a SAT solver or another build.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

pub fn finish(folder: &Path, sat: Option<&str>, other: Option<&str>) -> Result<()> {
    // For each size: boards, our time, the SAT solver's and the other build's.
    let mut totals: BTreeMap<usize, (usize, Duration, Duration, Duration)> = BTreeMap::new();
    let formula = tempfile::NamedTempFile::new()?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_none_or(|ending| ending != "param") {
            continue;
        }
        let text = fs::read_to_string(&path)?;
        let numbers: Vec<usize> =
            text.split(|symbol: char| !symbol.is_ascii_digit()).flat_map(str::parse).collect();
        let (&size, blocks) = numbers.split_first().context("a board has a size")?;
        let total = totals.entry(size).or_default();
        total.0 += 1;
        let solve = |binary: &str, time: &mut Duration| {
            decide(Command::new(binary).args(["-j1", "--board"]).arg(&path), [0, 1], time)
        };
        let solvable = solve(crate::BINARY, &mut total.1)?;
        if let Some(other) = other {
            ensure!(
                solve(other, &mut total.3)? == solvable,
                "{other} disagrees on {}",
                path.display()
            );
        }
        if let Some(sat) = sat {
            fs::write(&formula, dimacs(size, blocks))?;
            let satisfiable =
                decide(Command::new(sat).arg(formula.path()), [10, 20], &mut total.2)?;
            ensure!(satisfiable == solvable, "{sat} disagrees on {}", path.display());
        }
    }
    println!("\nBlocked boards, seconds in all");
    for (size, (boards, ours, theirs, others)) in totals {
        let timed = |(name, time): (Option<&str>, Duration)| {
            Some(format!("  {} {:.2}", name?, time.as_secs_f64()))
        };
        let theirs: String =
            [(sat, theirs), (other, others)].into_iter().filter_map(timed).collect();
        println!("  N = {size}, {boards} boards: nqueens {:.2}{theirs}", ours.as_secs_f64());
    }
    Ok(())
}

/// Runs a command that answers with its exit code.
fn decide(command: &mut Command, [yes, no]: [i32; 2], time: &mut Duration) -> Result<bool> {
    let started = Instant::now();
    let code = command.output()?.status.code();
    *time += started.elapsed();
    ensure!(code == Some(yes) || code == Some(no), "{command:?} failed");
    Ok(code == Some(yes))
}

/// A variable for each free square; at least one on each row and column; no two on any line.
fn dimacs(size: usize, blocks: &[usize]) -> String {
    let blocked: HashSet<_> =
        blocks.chunks(2).map(|square| (square[0] - 1, square[1] - 1)).collect();
    let free: Vec<_> = (0..size * size)
        .map(|at| (at / size, at % size))
        .filter(|square| !blocked.contains(square))
        .collect();
    let mut clauses = vec![String::new(); 2 * size];
    for (variable, &(row, column)) in (1..).zip(&free) {
        clauses[row] += &format!("{variable} ");
        clauses[size + column] += &format!("{variable} ");
        for (earlier, other) in (1..variable).zip(&free) {
            let (down, across) = (row.abs_diff(other.0), column.abs_diff(other.1));
            if down == 0 || across == 0 || down == across {
                clauses.push(format!("-{earlier} -{variable} "));
            }
        }
    }
    format!("p cnf {} {}\n{}0\n", free.len(), clauses.len(), clauses.join("0\n"))
}
