//! Times commands that do the same job. They take turns, so that a noisy spell hits them all, and
//! each keeps its best time.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const MOST_ROUNDS: usize = 7;
/// No new round starts after this.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Entrant {
    name: String,
    words: Vec<String>,
    /// Whether it should give the first entrant's answer.
    checked: bool,
}

impl Entrant {
    pub fn ours(name: &str, arguments: &str) -> Self {
        Self::build(name, crate::BINARY, arguments)
    }

    /// Any build of this program.
    pub fn build(name: &str, binary: &str, arguments: &str) -> Self {
        let words = [binary].into_iter().chain(arguments.split_whitespace()).map(String::from);
        Self { name: name.into(), words: words.collect(), checked: true }
    }

    pub fn peer(name: &str, command: &str) -> Self {
        Self {
            name: name.into(),
            words: ["sh", "-c", command].map(String::from).into(),
            checked: true,
        }
    }

    pub fn unchecked(self) -> Self {
        Self { checked: false, ..self }
    }

    pub fn works(&self) -> bool {
        self.run(Stdio::null()).is_ok()
    }

    fn run(&self, stdout: Stdio) -> Result<(Duration, Vec<u8>)> {
        let started = Instant::now();
        let output = Command::new(&self.words[0]).args(&self.words[1..]).stdout(stdout).output()?;
        ensure!(
            output.status.success(),
            "{} failed: {}",
            self.name,
            String::from_utf8_lossy(&output.stderr)
        );
        Ok((started.elapsed(), output.stdout))
    }
}

/// The first round checks the answers. Later ones discard them, so that no pipe is timed.
pub fn race(title: &str, entrants: &[Entrant]) -> Result<()> {
    let started = Instant::now();
    let (mut best, mut answer) = (Vec::new(), None);
    for entrant in entrants {
        let (time, printed) = entrant.run(Stdio::piped())?;
        let answer: &Vec<u8> = answer.get_or_insert_with(|| printed.clone());
        // A peer may wrap its count in words.
        let holds_count = || {
            printed.split(|byte| !byte.is_ascii_digit()).any(|number| number == answer.trim_ascii())
        };
        ensure!(
            !entrant.checked || printed == *answer || holds_count(),
            "{} disagrees on {title}",
            entrant.name
        );
        best.push(time);
    }
    let mut rounds = 1;
    while rounds < MOST_ROUNDS && started.elapsed() < PATIENCE {
        for (best, entrant) in best.iter_mut().zip(entrants) {
            *best = entrant.run(Stdio::null())?.0.min(*best);
        }
        rounds += 1;
    }
    println!("\n{title} (best of {rounds})");
    for (time, entrant) in best.iter().zip(entrants) {
        println!(
            "  {:24} {:10.4} s {:9.2} ×",
            entrant.name,
            time.as_secs_f64(),
            time.div_duration_f64(best[0])
        );
    }
    Ok(())
}
