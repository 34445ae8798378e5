//! Checkpoint files: opening them, locking them, and replacing them so that a crash at any moment
//! leaves either the old one or the new.

mod record;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
pub use record::{Identity, Saved, to_json};

use super::output::note;
use crate::count::{Job, Shard, Tally};

/// Several times the largest checkpoint. Anything longer is not worth reading.
const MAX_BYTES: u64 = 1 << 20;
const LOCK: &str = ".lock";
const TEMPORARY: &str = ".saving.tmp";

/// Whether this is a lock or a half-written file, rather than a checkpoint.
pub fn is_by_product(path: &Path) -> bool {
    [LOCK, TEMPORARY]
        .iter()
        .any(|suffix| path.as_os_str().as_encoded_bytes().ends_with(suffix.as_bytes()))
}

pub fn load(path: &Path) -> Result<Saved> {
    // Opening a pipe would wait for ever.
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Saved::from_json(&bytes)
}

/// The state to start from, and the means to save later ones unless it is already finished.
pub fn open<'a>(path: &Path, job: &'a Job, shard: Shard) -> Result<(Tally, Option<Saver<'a>>)> {
    ensure!(path != "-", "--checkpoint must be a file; for one named -, write ./-");
    // A file that is refused or finished is only read, and gets no lock beside it.
    if let Some(tally) = resume(path, job, shard)?.filter(|tally| tally.units_left() == 0) {
        return Ok((tally, None));
    }
    let unwritable = |error: anyhow::Error| {
        anyhow!("{error:#}; choose a file in a folder that exists and has room")
    };
    // Replacing a link would leave the file that it points to behind.
    let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
    let lock = File::options().create(true).append(true).open(beside(&path, LOCK));
    let lock = lock.with_context(|| cannot_write(&path)).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            bail!(
                "another nqueens is using {}; wait for it to end, or choose another file",
                path.display()
            )
        }
        Err(TryLockError::Error(error)) => {
            note(format_args!(
                "warning: cannot lock {}: {error}; run only one nqueens on it",
                path.display()
            ));
        }
    }
    // Its last holder may have saved since the first look.
    let tally = resume(&path, job, shard)?.unwrap_or_else(|| Tally::new(job, shard));
    let saver = Saver { path, job, shard, _lock: lock };
    saver.save(&tally).map_err(unwritable)?;
    Ok((tally, Some(saver)))
}

/// `None` if there is no such file yet.
fn resume(path: &Path, job: &Job, shard: Shard) -> Result<Option<Tally>> {
    if fs::symlink_metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Ok(None);
    }
    let wanted = Identity { size: job.size(), unique: job.is_unique(), shard };
    let tally = load(path).and_then(|saved| {
        ensure!(saved.identity == wanted, "it belongs to {}, not to {wanted}", saved.identity);
        saved.tally(job)
    });
    tally.map(Some).map_err(|error| {
        anyhow!(
            "cannot resume from {}: {error:#}. It is untouched; name another file to start afresh",
            path.display()
        )
    })
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the checkpoint {}", path.display())
}

pub struct Saver<'a> {
    path: PathBuf,
    job: &'a Job,
    shard: Shard,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
}

impl Saver<'_> {
    pub fn save(&self, tally: &Tally) -> Result<()> {
        self.replace(&to_json(self.job, self.shard, tally))
            .with_context(|| cannot_write(&self.path))
    }

    fn replace(&self, json: &str) -> io::Result<()> {
        // The lock makes one fixed name safe, so kills leave one stray file at most.
        let temporary = tempfile::TempPath::try_from_path(beside(&self.path, TEMPORARY))?;
        let mut file = File::create(&temporary)?;
        writeln!(file, "{json}")?;
        file.sync_all()?;
        drop(file);
        temporary.persist(&self.path)?;
        // Windows cannot open a folder.
        if cfg!(unix) {
            let folder =
                self.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
            File::open(folder)?.sync_all()?;
        }
        Ok(())
    }
}
