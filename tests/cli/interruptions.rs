//! Signals, rivals and failing disks in the middle of a count.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use predicates::str::contains;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::*;

/// Ends the count even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Running {
    /// Returns once the checkpoint `c` exists.
    fn start(folder: &Path, arguments: &str) -> Self {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).args(["-c", "--checkpoint", "c"]).current_dir(folder);
        let mut running =
            Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        while !folder.join("c").exists() && running.0.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
        running
    }

    /// Returns whether the signal is what ended it, and not the end of the count.
    fn signal(mut self, signal: i32) -> bool {
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", self.0.id())])
            .status()
            .unwrap();
        let status = self.0.wait().unwrap();
        assert!(status.signal() == Some(signal) || status.success(), "{status}");
        !status.success()
    }

    fn finish(mut self) -> (Option<i32>, String, String) {
        let out = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        let err = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        (self.0.wait().unwrap().code(), out, err)
    }
}

/// Returns how many of the signals came before the count was finished.
fn stop_at_random(size: usize, total: u64, stops: usize, longest_ms: u64) -> usize {
    let (folder, kernels) = (tempfile::tempdir().unwrap(), kernels());
    let mut random = SplitMix64::seed_from_u64(8);
    let mut below = |end: u64| random.next_u64() % end;
    let stop = |_: &usize| {
        let (threads, kernel) = (1 + below(3), kernels[below(kernels.len() as u64) as usize]);
        let running =
            Running::start(folder.path(), &format!("{size} -j {threads} --kernel {kernel}"));
        sleep(Duration::from_millis(below(longest_ms)));
        running.signal([2, 9, 15][below(3) as usize])
    };
    let stopped = (0..stops).filter(stop).count();
    assert_eq!(
        answer(&mut nqueens_in(&folder, &format!("{size} -c --checkpoint c"))),
        format!("{total}\n")
    );
    stopped
}

#[test]
fn a_count_that_is_stopped_at_random_ends_on_the_exact_total() {
    assert!(stop_at_random(19, TOTAL[18], 12, 150) > 0);
}

#[test]
#[ignore = "takes a minute"]
fn a_count_that_is_stopped_100_times_ends_on_the_exact_total() {
    assert_eq!(stop_at_random(21, 314_666_222_712, 100, 300), 100);
}

#[test]
fn a_second_process_is_refused_until_the_first_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    for signal in [9, 2, 15] {
        _ = fs::remove_file(folder.path().join("c"));
        let first = Running::start(folder.path(), "26 -j 1");
        nqueens_in(&folder, "26 -c --checkpoint c")
            .assert()
            .code(2)
            .stderr(contains("another nqueens is using c"));
        assert!(first.signal(signal));
        nqueens_in(&folder, "26 -c --checkpoint c --timeout 0.01").assert().code(3);
    }
}

#[test]
fn a_write_that_fails_costs_neither_the_last_good_file_nor_the_answer() {
    for shard in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let running =
            Running::start(folder.path(), if shard { "19 -j 1 --shard 1/1" } else { "19 -j 1" });
        // A folder in the way of the temporary file makes every later write fail.
        while fs::create_dir(folder.path().join("c.saving.tmp")).is_err() {}
        let (code, out, err) = running.finish();
        nqueens_in(&folder, "merge c").assert().code(3);
        if shard {
            assert_eq!(code, Some(2));
            fs::write(
                folder.path().join("c"),
                &err[err.find('{').unwrap()..=err.rfind('}').unwrap()],
            )
            .unwrap();
            assert_eq!(answer(&mut nqueens_in(&folder, "merge c")), format!("{}\n", TOTAL[18]));
        } else {
            assert_eq!((code, out), (Some(0), format!("{}\n", TOTAL[18])));
            assert!(err.contains("warning: cannot write the checkpoint"));
        }
    }
}
