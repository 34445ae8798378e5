//! What `--stats` reports.

use super::output::note;
use super::request::{Mode, Request};
use crate::solve::Seed;
use crate::solver::Engine;

/// Says nothing if no engine was needed.
pub fn show(request: &Request) {
    let stats = request.solver.stats();
    let (engine, kernel, threads) = match (&request.mode, stats) {
        (Mode::Published, _) => ("published table", None, 1),
        (_, Some(stats)) => (stats.engine.name(), stats.kernel, stats.threads.get()),
        (_, None) => return,
    };
    note(format_args!("engine: {engine}"));
    note(format_args!(
        "kernel: {}",
        kernel.map_or("none".into(), |kernel| kernel.name().to_string())
    ));
    note(format_args!("threads: {threads}"));
    if let Mode::Random(Seed(seed)) = request.mode {
        note(format_args!("seed: {seed}"));
    }
    if let Some(stats) = stats.filter(|stats| stats.engine == Engine::Plain) {
        note(format_args!("squares tried: {}", stats.effort.squares_tried));
    }
    if let Some(stats) =
        stats.filter(|stats| matches!(stats.engine, Engine::Completion(_) | Engine::Exact))
    {
        note(format_args!("nodes: {}", stats.effort.nodes));
    }
    note(format_args!("time: {:.6} s", request.clock.elapsed().as_secs_f64()));
}
