//! `nqueens merge`: adds up the shards of a count.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::args::Format;
use super::checkpoint::{self, Identity};
use super::ending::Ending;
use super::output::note;
use super::total;
use crate::board::Puzzle;
use crate::count::{Job, Shard, Sum};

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
    let first = files.iter().find_map(|file| Some((checkpoint::load(file).ok()?.identity, file)));
    let job = first.map(|(identity, _)| {
        Job::new(&Puzzle::empty(identity.size), identity.unique, crate::count::Version::One)
    });
    let mut merger = first.zip(job.as_ref()).map(|((identity, file), job)| Merger {
        first: (identity, file),
        job,
        shards: BTreeMap::new(),
        sum: Sum::new(job),
    });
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
    let Merger { first: (Identity { size, unique, shard }, _), shards, sum, .. } = merger.context(
        "there are no checkpoints there; give the files that --checkpoint wrote, or their folder",
    )?;

    let lacking: Vec<u32> = (1..=shard.of)
        .filter(|index| !shards.get(index).is_some_and(|&(_, finished)| finished))
        .collect();
    if !lacking.is_empty() {
        return Err(unfinished(&lacking, shard.of));
    }
    total::print(&Puzzle::empty(size), unique, sum.total()?, format)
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
        for entry in fs::read_dir(path).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            // File managers, editors, rsync and NFS all leave such files about.
            let name = entry.file_name();
            let litter = name.as_encoded_bytes().starts_with(b".")
                || name.as_encoded_bytes().ends_with(b".tmp");
            if !litter && !entry.path().is_dir() {
                files.push(entry.path());
            }
        }
        files[start..].sort();
    }
    files.retain(|file| !checkpoint::is_by_product(file));
    Ok(files)
}

struct Merger<'a> {
    /// The checkpoint that the others must match.
    first: (Identity, &'a Path),
    job: &'a Job,
    /// For each shard's index: its file, and whether it is finished.
    shards: BTreeMap<u32, (&'a Path, bool)>,
    sum: Sum<'a>,
}

impl<'a> Merger<'a> {
    fn add(&mut self, saved: &checkpoint::Saved, file: &'a Path) -> Result<()> {
        let ((first, first_file), index) = (self.first, saved.identity.shard.index);
        let sibling = Identity { shard: Shard { index, ..first.shard }, ..first };
        ensure!(
            saved.identity == sibling,
            "it belongs to {}, but {} belongs to {first}",
            saved.identity,
            first_file.display()
        );
        let tally = saved.tally(self.job)?;
        if let Some((earlier, _)) = self.shards.insert(index, (file, tally.units_left() == 0)) {
            bail!("it repeats shard {}, which is in {}", sibling.shard, earlier.display());
        }
        self.sum.add(&tally);
        Ok(())
    }
}

/// Names the shards to run, in a form that `sbatch --array` takes.
fn unfinished(lacking: &[u32], of: u32) -> anyhow::Error {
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
    let count = lacking.len();
    let why =
        format!("{count} of {of} shards are missing or unfinished; {again}run these: {ranges}");
    Ending::Unfinished(why).into()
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
