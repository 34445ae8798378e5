//! Estimates the counts that are too long to run, from a few shards of each.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// Each N, with a number of shards that makes them long enough to be typical.
const SHARDS: [(u32, u32); 7] = [
    (23, 128),
    (24, 512),
    (25, 4096),
    (26, 16_384),
    (27, 262_144),
    (28, 1_000_000),
    (29, 1_000_000),
];
const SAMPLES: u32 = 4;

#[derive(Clone, Copy, Default)]
struct Cost {
    time: Duration,
    mebibytes: u64,
}

pub fn is_sampled(size: u32) -> bool {
    SHARDS.iter().any(|sampled| sampled.0 == size)
}

/// The same shards go to `other`, in turn with ours.
pub fn estimate(sizes: &[u32], other: Option<&Path>) -> Result<()> {
    for (size, of) in SHARDS.into_iter().filter(|(size, _)| sizes.contains(size)) {
        let binaries: Vec<_> = [Path::new(crate::BINARY)].into_iter().chain(other).collect();
        let mut costs = vec![Cost::default(); binaries.len()];
        for sample in 0..SAMPLES {
            // Fifths, so that the shards lie in different rows and columns of each grid.
            let shard = format!("{}/{of}", of / (SAMPLES + 1) * (sample + 1));
            for (binary, total) in binaries.iter().zip(&mut costs) {
                let Cost { time, mebibytes } = run(binary.as_ref(), size, &shard)?;
                *total =
                    Cost { time: total.time + time, mebibytes: total.mebibytes.max(mebibytes) };
            }
        }
        println!("\nN = {size}, the mean of {SAMPLES} shards in {of}, and an extrapolation");
        for (name, Cost { time, mebibytes }) in ["ours", "other"].iter().zip(&costs) {
            let (seconds, ratio) =
                ((*time / SAMPLES).as_secs_f64(), time.div_duration_f64(costs[0].time));
            let hours = seconds * f64::from(of) / 3600.0;
            println!(
                "  {name:5} {seconds:6.1} s {ratio:5.2} × {mebibytes:5} MiB {hours:8.1} core-hours"
            );
        }
    }
    Ok(())
}

fn run(binary: &OsStr, size: u32, shard: &str) -> Result<Cost> {
    let (folder, started) = (tempfile::tempdir()?, Instant::now());
    let mut command = Command::new(binary);
    command.args([&size.to_string(), "-c", "-j1", "--shard", shard, "--checkpoint"]);
    let mut child = command.arg(folder.path().join("sample")).spawn()?;
    let mut mebibytes = 0;
    while child.try_wait()?.is_none() {
        mebibytes = peak_mebibytes(child.id()).unwrap_or(mebibytes);
        std::thread::sleep(Duration::from_millis(50));
    }
    ensure!(child.wait()?.success(), "shard {shard} of N = {size} failed");
    Ok(Cost { time: started.elapsed(), mebibytes })
}

/// Known on Linux only.
fn peak_mebibytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024)
}
