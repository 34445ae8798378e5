//! The program as its users meet it: through the binary. One file for each topic.

mod boards;
mod check;
mod checkpoints;
mod counts;
#[cfg(unix)]
mod grading;
mod interruptions;
mod learning;
#[cfg(unix)]
mod manual;
mod options;
#[cfg(unix)]
mod outputs;
mod puzzles;
mod running;
mod shards;
mod show;
mod solutions;
#[cfg(target_os = "linux")]
mod streams;
mod support;
#[cfg(target_os = "linux")]
mod terminals;
