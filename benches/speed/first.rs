//! Times `--lex` on a range of empty boards, beside a peer if there is one.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::race::{Entrant, race};

/// Races another build over the whole range. It starts each size anew, which any build can.
pub fn against(sizes: &str, threads: &str, other: &str) -> Result<()> {
    let (least, most) = sizes.split_once("..").context("write a range, such as 33..64")?;
    let entrants = [("ours", crate::BINARY), ("other", other)].map(|(name, binary)| {
        let one = format!("'{binary}' $n --lex -f vec -j {threads}");
        Entrant::peer(name, &format!("for n in $(seq {least} {most}); do {one}; done"))
    });
    race(&format!("--lex, N = {sizes}"), &entrants)
}

/// `sizes` is a range such as 33..64. `peer` is a shell command, with {n} standing for the size.
pub fn time(sizes: &str, seconds: &str, threads: &str, peer: Option<&str>) -> Result<()> {
    let (least, most) = sizes.split_once("..").context("write a range, such as 33..64")?;
    let (mut solved, mut our_total, mut peer_total) = (0, 0.0, 0.0);
    println!("--lex with -j {threads}, within {seconds} s each");
    for size in least.parse::<usize>()?..=most.parse()? {
        let size = size.to_string();
        let started = Instant::now();
        let ours = Command::new(crate::BINARY)
            .args([&size, "--lex", "-f", "vec", "--one-based", "-j", threads, "--timeout", seconds])
            .output()?;
        let our_time = started.elapsed().as_secs_f64();
        if ours.status.code() == Some(3) {
            println!("  N = {size:3}  out of time");
            continue;
        }
        ensure!(ours.status.success(), "nqueens found no solution for N = {size}");
        solved += 1;
        our_total += our_time;
        print!("  N = {size:3}  {our_time:7.2} s");
        if let Some(peer) = peer {
            let started = Instant::now();
            let theirs = Command::new("sh").args(["-c", &peer.replace("{n}", &size)]).output()?;
            let peer_time = started.elapsed().as_secs_f64();
            let solution = String::from_utf8(ours.stdout)?;
            let agrees = String::from_utf8(theirs.stdout)?.contains(solution.trim_end());
            ensure!(agrees, "the peer does not print our solution for N = {size}");
            peer_total += peer_time;
            print!("  peer {peer_time:7.2} s");
        }
        println!();
    }
    println!("  {solved} solved, in {our_total:.2} s");
    if peer.is_some() {
        println!("  the peer took {peer_total:.2} s, or {:.2} ×", peer_total / our_total);
    }
    Ok(())
}
