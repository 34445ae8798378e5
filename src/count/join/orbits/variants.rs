//! Sharing a join between kin rows. They lie in one unit, so their minority matrices are added up,
//! and meet one majority join.

use super::motion::Motion;
use crate::count::units::LineSet;
use crate::count::units::Parity::{Even, Odd};

/// One majority join of a unit.
pub struct Variant {
    /// What the first `c` of its class makes, to stand beside the first `a` as all the `pairs` do.
    pub motion: Motion,
    /// Positions in the two classes.
    pub pairs: Vec<[usize; 2]>,
}

/// Sorts the pairs of two classes of rows by kin. The answer is the same for all classes of even
/// rows that have one span and one size.
pub fn variants(evens: &[LineSet], odds: &[LineSet]) -> Vec<Variant> {
    if evens.len() * odds.len() == 1 {
        return vec![Variant { motion: Motion::IDENTITY, pairs: vec![[0, 0]] }];
    }
    let mut found: Vec<(u128, Variant)> = Vec::new();
    // Rows can be moved off the board, so these sets have a margin.
    let moved =
        |motion: Motion| Odd.lines(odds[0]).map(|row| 1_u128 << (motion.line(row) + 48)).sum();
    for (y, &c) in odds.iter().enumerate() {
        let to_c = Motion::between(odds[0], c, Odd).next().expect("a class is kin");
        for (x, &a) in evens.iter().enumerate() {
            let motions = Motion::between(evens[0], a, Even).map(|to_a| to_a.undone_after(to_c));
            let motion = motions.min_by_key(|&motion| moved(motion)).expect("a class is kin");
            match found.iter_mut().find(|(rows, _)| *rows == moved(motion)) {
                Some((_, variant)) => variant.pairs.push([x, y]),
                None => found.push((moved(motion), Variant { motion, pairs: vec![[x, y]] })),
            }
        }
    }
    found.into_iter().map(|(_, variant)| variant).collect()
}
