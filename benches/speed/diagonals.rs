//! Counts the excluded-diagonals boards that are settled in a given time.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Each board goes to both builds as a grid, which every version reads.
pub fn settle(folder: &Path, seconds: &str, other: Option<&str>) -> Result<()> {
    let binaries: Vec<_> = [crate::BINARY].into_iter().chain(other).collect();
    let grid = tempfile::NamedTempFile::new()?;
    // For each size and number of diagonals: the boards, and how many each build settled.
    let mut totals: BTreeMap<[String; 2], [usize; 3]> = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let text = fs::read_to_string(&path)?;
        let mut numbers =
            text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|number| !number.is_empty());
        let kind =
            numbers.next().zip(numbers.next()).context("a board starts with n and numdiags")?;
        let total = totals.entry([kind.0, kind.1].map(String::from)).or_default();
        total[0] += 1;
        let drawn = Command::new(crate::BINARY).args(["show", "--board"]).arg(&path).output()?;
        fs::write(&grid, drawn.stdout)?;
        let mut verdict = None;
        for (binary, settled) in binaries.iter().zip(&mut total[1..]) {
            let mut command = Command::new(binary);
            let code = command
                .args(["-j1", "--timeout", seconds, "--board"])
                .arg(grid.path())
                .output()?
                .status
                .code();
            ensure!(code != Some(2), "{binary} cannot read {}", path.display());
            if code != Some(3) {
                ensure!(
                    *verdict.get_or_insert(code) == code,
                    "the builds disagree on {}",
                    path.display()
                );
                *settled += 1;
            }
        }
    }
    println!("Excluded diagonals, settled within {seconds} s each");
    for ([size, diagonals], [boards, ours, theirs]) in totals {
        let theirs = other.map(|_| format!(", other {theirs}")).unwrap_or_default();
        println!("  N = {size}, {diagonals} diagonals, {boards} boards: ours {ours}{theirs}");
    }
    Ok(())
}
