//! Runs a count that has a checkpoint, and saves it along the way.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use crate::board::Count;
use crate::cli::args::request::{Request, Saving};
use crate::cli::checkpoint::{self, Identity, Saver, Subject};
use crate::cli::output::note;
use crate::cli::output::progress::Progress;
use crate::cli::runtime::exit::Ending;
use crate::cli::runtime::monitor::{Monitor, Purpose};
use crate::cli::runtime::signals;
use crate::count::{Run, Shard, Tally};

/// Returns the count, or `None` for a shard, whose part of it is in the checkpoint.
pub fn count(request: &Request, saving: &Saving, monitor: &mut Monitor) -> Result<Option<Count>> {
    let Saving { ref path, shard, .. } = *saving;
    let identity = Identity::new(&request.board, request.unique, shard.unwrap_or(Shard::WHOLE));
    let version = checkpoint::version(path, &identity, saving.version)?;
    ensure!(
        version.holds(request.puzzle()),
        "--checkpoint-version {version} holds only empty boards up to N = 28; leave it out"
    );
    let job = request.solver.job(version);
    let subject = Subject { identity, version, job: &job };
    let _hold = signals::hold();
    monitor.purpose = if shard.is_some() { Purpose::Save } else { Purpose::SaveAndPrint };
    let (start, saver) = checkpoint::open(path, &subject)?;

    let run = Run::new(&job, start);
    let mut progress = Progress::new(request.progress, false);
    let mut save_at = Duration::from_secs(1);
    let tick = |done: f64| {
        let status = progress.counting(done);
        progress.tick(status);
        let elapsed = request.clock.elapsed();
        if let Some(saver) = saver.as_ref().filter(|_| elapsed >= save_at) {
            // Often at first, since a job that is killed early is likely to be killed again.
            save_at =
                elapsed + (elapsed / 4).clamp(Duration::from_secs(1), Duration::from_secs(30));
            if let Err(error) = saver.save(&run.tally()) {
                progress
                    .warn(&format!("warning: {error:#}; the count goes on, and will try again"));
            }
        }
    };
    let outcome = monitor.over(request.solver.clone(), |solver| solver.finish(&run), tick);
    let status = progress.counting(monitor.done());
    progress.finish(status);

    let tally = run.tally();
    let saved = saver.as_ref().map(|saver| save_for_good(saver, &tally));
    match (outcome, saved) {
        (Ok(()), Some(Err(error))) if shard.is_some() => {
            note(subject.to_json(&tally));
            Err(anyhow!("{error:#}. The finished shard is printed above; copy it into that file"))
        }
        (Err(ending), Some(Ok(())))
            if matches!(ending.downcast_ref(), Some(Ending::Unfinished(_))) =>
        {
            Err(Ending::Unfinished(
                "--timeout ran out; the same command resumes from the checkpoint".into(),
            )
            .into())
        }
        (outcome, saved) => {
            if let Some(Err(error)) = saved {
                note(format_args!(
                    "warning: {error:#}; it keeps the last state that could be saved"
                ));
            }
            outcome.and_then(|()| Ok(shard.is_none().then(|| run.total()).transpose()?))
        }
    }
}

/// There will be no later chance, so this one gets a few tries.
fn save_for_good(saver: &Saver, tally: &Tally) -> Result<()> {
    (0..3).fold(saver.save(tally), |saved, _| {
        saved.or_else(|_| {
            std::thread::sleep(Duration::from_millis(100));
            saver.save(tally)
        })
    })
}
