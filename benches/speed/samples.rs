//! Estimates the counts that are too long to run, from one shard of each.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

pub fn estimate() -> Result<()> {
    println!("One thread. The last column is an extrapolation.");
    for (size, of) in [(24, 256), (25, 2048), (26, 8192), (27, 32_768), (28, 262_144)] {
        let (folder, shard) = (tempfile::tempdir()?, format!("{}/{of}", of / 4 + 1));
        let started = Instant::now();
        let mut command = Command::new(crate::BINARY);
        command.args([&size.to_string(), "-c", "-j1", "--shard", &shard, "--checkpoint", "sample"]);
        let mut child = command.current_dir(&folder).spawn()?;
        let mut peak = None;
        while child.try_wait()?.is_none() {
            peak = peak_mebibytes(child.id()).or(peak);
            std::thread::sleep(Duration::from_millis(100));
        }
        ensure!(child.wait()?.success(), "shard {shard} of N = {size} failed");
        let seconds = started.elapsed().as_secs_f64();
        let (memory, hours) =
            (peak.map_or("?".into(), |peak| peak.to_string()), seconds * f64::from(of) / 3600.0);
        println!(
            "  N = {size}, shard {shard}: {seconds:.0} s, {memory} MiB; about {hours:.1} core-hours in all"
        );
    }
    Ok(())
}

/// Known on Linux only.
fn peak_mebibytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024)
}
