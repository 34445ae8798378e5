//! What `--stats` reports.

use crate::cli::args::request::{Mode, Request};
use crate::cli::output::note;
use crate::solve::Seed;
use crate::solver::{Engine, Stats};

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
    if let Some(Stats { engine, effort, .. }) = stats {
        if engine == Engine::Plain {
            note(format_args!("squares tried: {}", effort.squares_tried));
            note(format_args!("queens placed: {}", effort.queens_placed));
        }
        if effort.by_mirror {
            note("mirror: only half of the first row was searched");
        }
        if let Engine::Completion(_) | Engine::Exact | Engine::Ordered = engine {
            note(format_args!("nodes: {}", effort.nodes));
        }
        if let Some([all, half, quarter]) = effort.terms {
            note(format_args!("all solutions: {all}"));
            note(format_args!("unchanged by a half turn: {half}"));
            note(format_args!("unchanged by a quarter turn: {quarter}"));
        }
    }
    note(format_args!("time: {:.6} s", request.clock.elapsed().as_secs_f64()));
}
