//! The patterns of a sparse join: all cells mixed, and split by a tree of cuts.
//!
//! A dense block keeps each cell to whole slots, so its cut ends after a few diagonals. Here a cut
//! goes on until one block is left, and a query gets through to about one block in a hundred. The
//! blocks are one vector wide: that halves the cost of a visit, for only a quarter more of them.

use crate::bits::ones;
use crate::board::Size;
use crate::count::join::placements::{CellIndex, CellSource, Diagonal, DiagonalSet, popularity};
use crate::count::join::planes::{LONG, NO_PATTERN, Planes, planes, transpose_bits};
use crate::count::units::LineSet;
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

/// The most patterns in a block: the bits of the widest vector.
const WIDEST: usize = 512;
/// A sample of this many patterns ranks the diagonals as well as all of them do.
const SAMPLE: usize = 2048;

pub struct CutTree<V> {
    /// All the patterns of a branch use its diagonal.
    pub branches: Vec<(Diagonal, CutTree<V>)>,
    pub blocks: Vec<SparseBlock<V>>,
}

pub struct SparseBlock<V> {
    pub free: Planes<V, 1>,
    /// The cell of each pattern.
    pub cells: Vec<CellIndex>,
}

/// Packed, since a list can have ten million of them.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct Pattern {
    diagonals: DiagonalSet,
    cell: CellIndex,
}

/// Adds the placements on some sets of columns, each with the number of its cell.
pub fn gather(
    patterns: &mut Vec<Pattern>,
    source: &mut CellSource,
    cells: impl Iterator<Item = (usize, LineSet)>,
    stop: &Stop,
) -> Result<(), Stopped> {
    for (number, columns) in cells {
        stop.check()?;
        let cell = CellIndex::try_from(number).expect("a pool's cells fit");
        let placements = source.on(columns).iter();
        patterns.extend(placements.map(|placed| Pattern { diagonals: placed.diagonals, cell }));
    }
    Ok(())
}

impl<V: Vector> CutTree<V> {
    const BLOCK: usize = 8 * V::BYTES;

    /// Leaves the patterns in another order.
    pub fn new(patterns: &mut [Pattern], size: Size, stop: &Stop) -> Result<Self, Stopped> {
        Self::grow(patterns, LONG, size, stop)
    }

    /// Greedy: split off the users of the most telling diagonal, in whole blocks, while there are any.
    fn grow(
        mut patterns: &mut [Pattern],
        mut unused: DiagonalSet,
        size: Size,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut branches = Vec::new();
        while patterns.len() >= Self::BLOCK && unused != 0 {
            stop.check()?;
            let (diagonal, users) = V::enter(
                #[inline(always)]
                || {
                    let diagonal = best_diagonal(patterns, unused, Self::BLOCK, size);
                    (diagonal, diagonal.map_or(0, |diagonal| users_first(patterns, diagonal)))
                },
            );
            let Some(diagonal) = diagonal else { break };
            unused ^= 1 << diagonal;
            let (branch, rest) = patterns.split_at_mut(users - users % Self::BLOCK);
            if !branch.is_empty() {
                branches.push((diagonal, Self::grow(branch, unused, size, stop)?));
            }
            patterns = rest;
        }
        let blocks = patterns.chunks(Self::BLOCK).map(SparseBlock::new).collect();
        Ok(Self { branches, blocks })
    }
}

impl<V: Vector> SparseBlock<V> {
    fn new(patterns: &[Pattern]) -> Self {
        let (mut masks, mut cells) = ([NO_PATTERN; WIDEST], vec![0; CutTree::<V>::BLOCK]);
        for (at, pattern) in patterns.iter().enumerate() {
            (masks[at], cells[at]) = (pattern.diagonals, pattern.cell);
        }
        let free = V::enter(
            #[inline(always)]
            || planes(&mut masks[..CutTree::<V>::BLOCK]),
        );
        Self { free, cells }
    }
}

/// The diagonal that rules out most pairs, if the users of any seem to fill a block.
#[inline(always)]
fn best_diagonal(
    patterns: &[Pattern],
    among: DiagonalSet,
    block: usize,
    size: Size,
) -> Option<Diagonal> {
    let step = patterns.len().div_ceil(SAMPLE);
    let mut users = [0; 64];
    for run in patterns.chunks(64 * step) {
        let mut bits = [0; 64];
        for (row, pattern) in bits.iter_mut().zip(run.iter().step_by(step)) {
            *row = pattern.diagonals;
        }
        transpose_bits(&mut bits);
        for diagonal in ones(among) {
            users[diagonal] += bits[diagonal].count_ones() as usize * step;
        }
    }
    let spared = |diagonal: Diagonal| {
        let taken = if step == 1 { users[diagonal] / block * block } else { users[diagonal] };
        taken as u64 * popularity(diagonal, size)
    };
    ones(among)
        .filter(|&diagonal| users[diagonal] >= block)
        .max_by_key(|&diagonal| spared(diagonal))
}

/// Returns how many there are.
#[inline(always)]
fn users_first(patterns: &mut [Pattern], diagonal: Diagonal) -> usize {
    let mut users = 0;
    for at in 0..patterns.len() {
        // Swapping each time is faster than a branch.
        let uses = patterns[at].diagonals >> diagonal & 1;
        patterns.swap(users, at);
        users += uses as usize;
    }
    users
}
