//! Checkpoints: opening one for a count, and saving to it.

mod file;
mod record;

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use file::Locked;
pub use file::is_by_product;
pub use record::{Identity, Saved, to_json};

use crate::count::{Job, Shard, Tally};

/// Several times the largest checkpoint. Anything longer is not worth reading.
const MAX_BYTES: u64 = 1 << 20;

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
    let file = Locked::open(path)?;
    // Its last holder may have saved since the first look.
    let tally = resume(&file.path, job, shard)?.unwrap_or_else(|| Tally::new(job, shard));
    let saver = Saver { file, job, shard };
    saver.save(&tally).map_err(file::advise)?;
    Ok((tally, Some(saver)))
}

/// `None` if there is no such file yet.
fn resume(path: &Path, job: &Job, shard: Shard) -> Result<Option<Tally>> {
    if fs::metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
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

pub struct Saver<'a> {
    file: Locked,
    job: &'a Job,
    shard: Shard,
}

impl Saver<'_> {
    pub fn save(&self, tally: &Tally) -> Result<()> {
        self.file.replace(&to_json(self.job, self.shard, tally))
    }
}
