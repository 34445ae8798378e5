//! Checkpoints: opening one for a count, and saving to it.

mod file;
mod record;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use file::Locked;
pub use file::is_by_product;
pub use record::{Identity, Saved, Subject};

use crate::count::{Tally, Version};

/// Several times the largest checkpoint. Anything longer is not worth reading.
const MAX_BYTES: u64 = 1 << 20;
/// A new shard reads this many checkpoints, among this many files. A folder can hold a million.
const MAX_SIBLINGS: usize = 64;
const MAX_FILES: usize = 4096;

pub fn load(path: &Path) -> Result<Saved> {
    // Opening a pipe would wait for ever.
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Saved::from_json(&bytes)
}

/// The files in a folder that could be checkpoints, in no particular order.
pub fn candidates(folder: &Path) -> io::Result<impl Iterator<Item = io::Result<PathBuf>>> {
    // File managers, editors, rsync and NFS all leave such files about.
    let is_litter = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        name.starts_with(b".") || name.ends_with(b".tmp") || is_by_product(path) || path.is_dir()
    };
    let paths = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    Ok(paths.filter(move |path| !path.as_ref().is_ok_and(is_litter)))
}

/// The file's own version; or for a new one that which was asked for, or else that of its sibling
/// shards, so that a run which began before an upgrade finishes with the same script.
pub fn version(path: &Path, identity: &Identity, asked: Option<Version>) -> Result<Version> {
    ensure!(path != "-", "--checkpoint must be a file; for one named -, write ./-");
    let own = look(path, identity, |saved| match asked {
        Some(asked) if asked != saved.version => {
            bail!("it has version {}, not that of --checkpoint-version {asked}", saved.version)
        }
        _ => Ok(saved.version),
    })?;
    let siblings = || {
        let files = candidates(file::folder_of(path)).ok().filter(|_| identity.shard.of > 1)?;
        let saved = files.flatten().take(MAX_FILES).flat_map(|file| load(&file)).take(MAX_SIBLINGS);
        saved
            .filter(|saved| saved.identity.is_sibling_of(identity))
            .map(|saved| saved.version)
            .min()
    };
    Ok(own.or(asked).or_else(siblings).unwrap_or_default())
}

/// The state to start from, and the means to save later ones unless it is already finished.
pub fn open<'a>(path: &Path, subject: &'a Subject) -> Result<(Tally, Option<Saver<'a>>)> {
    let resume = |path: &Path| {
        look(path, &subject.identity, |saved| {
            ensure!(saved.version == subject.version, "another nqueens has just started it");
            saved.tally(subject.job)
        })
    };
    // A file that is refused or finished is only read, and gets no lock beside it.
    if let Some(tally) = resume(path)?.filter(|tally| tally.units_left() == 0) {
        return Ok((tally, None));
    }
    let file = Locked::open(path)?;
    // Its last holder may have saved since the first look.
    let tally =
        resume(&file.path)?.unwrap_or_else(|| Tally::new(subject.job, subject.identity.shard));
    let saver = Saver { file, subject };
    saver.save(&tally).map_err(file::advise)?;
    Ok((tally, Some(saver)))
}

/// Reads something from a checkpoint of this count. `None` if there is no such file yet.
fn look<T>(
    path: &Path,
    wanted: &Identity,
    read: impl FnOnce(Saved) -> Result<T>,
) -> Result<Option<T>> {
    if fs::metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Ok(None);
    }
    let found = load(path).and_then(|saved| {
        ensure!(saved.identity == *wanted, "it belongs to {}, not to {wanted}", saved.identity);
        read(saved)
    });
    found.map(Some).map_err(|error| {
        anyhow!(
            "cannot resume from {}: {error:#}. It is untouched; name another file to start afresh",
            path.display()
        )
    })
}

pub struct Saver<'a> {
    file: Locked,
    subject: &'a Subject<'a>,
}

impl Saver<'_> {
    pub fn save(&self, tally: &Tally) -> Result<()> {
        self.file.replace(&self.subject.to_json(tally))
    }
}
