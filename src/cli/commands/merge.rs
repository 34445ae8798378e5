//! `nqueens merge`: adds up the shards of a count.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::cli::args::Format;
use crate::cli::checkpoint::{self, Identity, Saved};
use crate::cli::output::note;
use crate::cli::output::total::Total;
use crate::cli::runtime::exit::Ending;
use crate::count::{Job, Sum, Version};

/// How many bad files, or arrays of shards, a message names.
const NAMED: usize = 10;
const SLURM_LAST_INDEX: u32 = 1000;

pub fn run(paths: &[PathBuf], format: Format) -> Result<()> {
    ensure!(
        format != Format::Svg,
        "merge cannot be used with --format svg: a count is not a picture. Leave it out"
    );
    let files = files(paths)?;
    let mut seen = HashSet::new();
    if let Some(twice) =
        files.iter().find(|file| fs::canonicalize(file).is_ok_and(|file| !seen.insert(file)))
    {
        bail!("{} is named twice, which would repeat its shard; name it once", twice.display());
    }
    // The first checkpoint that opens says which count the others must belong to.
    let first = files.iter().find_map(|file| Some((checkpoint::load(file).ok()?, file.as_path())));
    let jobs = Version::ALL.map(|_| OnceCell::new());
    let mut merger = first.map(|first| Merger { first, jobs: &jobs, versions: BTreeMap::new() });
    let mut faults = Vec::new();
    for file in &files {
        let added = checkpoint::load(file)
            .and_then(|saved| merger.as_mut().map_or(Ok(()), |merger| merger.add(&saved, file)));
        faults.extend(added.err().map(|error| format!("{}: {error:#}", file.display())));
    }
    if !faults.is_empty() {
        let more = faults.len().saturating_sub(NAMED);
        faults.truncate(NAMED);
        faults.extend((more > 0).then(|| format!("and {more} more")));
        bail!(
            "cannot merge; move these files away, and rerun any shard that is then missing:\n  {}",
            faults.join("\n  ")
        );
    }
    merger.context("there are no checkpoints there; give the files that --checkpoint wrote, or their folder")?.print(format)
}

/// The files named, and those directly in the folders named.
fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let unreadable = |error: std::io::Error| {
            anyhow!("cannot read {}: {error}; check the path", path.display())
        };
        if !fs::metadata(path).map_err(unreadable)?.is_dir() {
            files.push(path.clone());
            continue;
        }
        let start = files.len();
        for file in checkpoint::candidates(path).map_err(unreadable)? {
            files.push(file.map_err(unreadable)?);
        }
        files[start..].sort();
    }
    files.retain(|file| !checkpoint::is_by_product(file));
    Ok(files)
}

struct Merger<'a> {
    /// The checkpoint that the others must match.
    first: (Saved, &'a Path),
    /// For each version, once it is met.
    jobs: &'a [OnceCell<Job>; Version::ALL.len()],
    versions: BTreeMap<Version, Shards<'a>>,
}

struct Shards<'a> {
    /// For each shard's index: its file, and whether it is finished.
    files: BTreeMap<u32, (&'a Path, bool)>,
    sum: Sum<'a>,
}

impl<'a> Merger<'a> {
    fn add(&mut self, saved: &Saved, file: &'a Path) -> Result<()> {
        let (Saved { identity, version, board, .. }, (first, first_file)) = (saved, &self.first);
        ensure!(
            identity.is_sibling_of(&first.identity),
            "it belongs to {identity}, but {} belongs to {}",
            first_file.display(),
            first.identity
        );
        let job = self.jobs[*version as usize - 1]
            .get_or_init(|| Job::new(&board.0, identity.unique, *version));
        let tally = saved.tally(job)?;
        let new = || Shards { files: BTreeMap::new(), sum: Sum::new(job) };
        let Shards { files, sum } = self.versions.entry(*version).or_insert_with(new);
        if let Some((earlier, _)) =
            files.insert(identity.shard.index, (file, tally.units_left() == 0))
        {
            bail!("it repeats shard {}, which is in {}", identity.shard, earlier.display());
        }
        sum.add(&tally);
        Ok(())
    }

    fn print(self, format: Format) -> Result<()> {
        let Saved { identity: Identity { unique, shard, .. }, board, .. } = self.first.0;
        let mut versions: Vec<_> = self.versions.into_iter().collect();
        versions.sort_by_key(|(_, shards)| shards.files.len());
        let (kept, Shards { files, sum }) =
            versions.pop().context("a checkpoint vanished meanwhile")?;
        if let Some((other, fewer)) = versions.pop() {
            let indices: Vec<u32> = fewer.files.into_keys().collect();
            bail!(
                "cannot merge shards of checkpoint versions {other} and {kept}. Fewer have version {other}, so \
                 move their files away, give --checkpoint-version {kept}, and {}",
                to_run(&indices)
            );
        }
        let is_finished = |index: &u32| files.get(index).is_some_and(|&(_, finished)| finished);
        let lacking: Vec<u32> = (1..=shard.of).filter(|index| !is_finished(index)).collect();
        if !lacking.is_empty() {
            let (count, of, advice) = (lacking.len(), shard.of, to_run(&lacking));
            bail!(Ending::Unfinished(format!(
                "{count} of {of} shards are missing or unfinished; {advice}"
            )));
        }
        Total { size: board.size(), unique, count: sum.total()?, limit: None, source: None }
            .checked(&board.0)?
            .print(format)
    }
}

/// Names the shards to run, in a form that `sbatch --array` takes.
fn to_run(lacking: &[u32]) -> String {
    if lacking.last() > Some(&SLURM_LAST_INDEX) {
        let offset = |index: &u32| (index - 1) / SLURM_LAST_INDEX * SLURM_LAST_INDEX;
        let mut arrays = lacking.chunk_by(|one, next| offset(one) == offset(next));
        note("Slurm ends an array at 1,000 by default. For a job script that adds an offset:");
        for array in arrays.by_ref().take(NAMED) {
            let offset = offset(&array[0]);
            note(format_args!("  offset {offset}: --array={}", ranges(array, offset).0));
        }
        arrays.next().inspect(|_| note("  and merge again for the rest"));
    }
    let (ranges, whole) = ranges(lacking, 0);
    let again = if whole { "" } else { "merge again after you " };
    format!("{again}run these: {ranges}")
}

/// As in `1-3,7`, and whether that is all of them.
fn ranges(indices: &[u32], offset: u32) -> (String, bool) {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{}-{}", first - offset, last - offset),
        _ => (run[0] - offset).to_string(),
    };
    let mut runs = indices.chunk_by(|one, next| one + 1 == *next);
    // As many as one array can have, which makes a list that Slurm still takes.
    let named: Vec<_> = runs.by_ref().take(SLURM_LAST_INDEX as usize / 2).map(range).collect();
    (named.join(","), runs.next().is_none())
}
