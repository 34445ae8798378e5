//! Checkpoints: opening one for a count, and saving to it.

mod file;
mod record;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use file::Locked;
pub use file::is_by_product;
use nqueens::checkpoint::{Checkpoint, Shard, Version};
pub use record::{Identity, Saved};

use crate::cli::runtime::input;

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
    Ok(own.or(asked).or_else(|| version_of_siblings(path, identity)).unwrap_or_default())
}

/// The lowest version among the other shards of this count that lie in the same folder.
fn version_of_siblings(path: &Path, identity: &Identity) -> Option<Version> {
    if identity.shard == Shard::WHOLE {
        return None;
    }
    let files = candidates(file::folder_of(path)).ok()?.flatten().take(MAX_FILES);
    let saved = files.flat_map(|file| load(&file)).take(MAX_SIBLINGS);
    saved.filter(|saved| saved.identity.is_sibling_of(identity)).map(|saved| saved.version).min()
}

/// The state to start from, and the means to save later ones unless it is already finished.
/// `whole` is a fresh checkpoint of the count, in that version.
pub fn open<'a>(
    path: &Path,
    identity: &'a Identity,
    version: Version,
    whole: &Checkpoint,
) -> Result<(Checkpoint, Option<Saver<'a>>)> {
    let resume = |path: &Path| {
        look(path, identity, |saved| {
            ensure!(saved.version == version, "another nqueens has just started it");
            saved.restore(whole)
        })
    };
    // A file that is refused or finished is only read, and gets no lock beside it.
    if let Some(state) = resume(path)?.filter(Checkpoint::is_finished) {
        return Ok((state, None));
    }
    let file = Locked::open(path)?;
    // Its last holder may have saved since the first look.
    let state = resume(&file.path)?.unwrap_or_else(|| whole.shard(identity.shard));
    let saver = Saver { file, identity, version };
    saver.save(&state).map_err(file::advise)?;
    Ok((state, Some(saver)))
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
            input::name(path)
        )
    })
}

pub struct Saver<'a> {
    file: Locked,
    identity: &'a Identity,
    version: Version,
}

impl Saver<'_> {
    pub fn save(&self, state: &Checkpoint) -> Result<()> {
        self.file.replace(&self.identity.to_json(self.version, state))
    }
}
