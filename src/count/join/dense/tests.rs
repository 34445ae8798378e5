//! Entries of the join on boards too large to count whole, against a count pair by pair.

use super::*;
use crate::board::Puzzle;
use crate::count::join::Plan;
use crate::count::join::matrix::Matrix;
use crate::count::join::patterns::Pool;
use crate::count::join::placements::Cells;
use crate::count::units::Colour::{Dark, Light};
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Lines, Parity, Quarter, layers};
use crate::kernel::{Kernel, Task};

/// The diagonals of every placement of a cell, by plain recursion.
fn placements(quarter: &Quarter, row: usize, columns: Lines, used: u64, out: &mut Vec<u64>) {
    let Some(&(r, _)) = quarter.rows.get(row) else { return out.push(used) };
    for index in ones(columns.into()) {
        let c = quarter.columns.line(index);
        let diagonals = 1 << ((r + c) / 2) | 1 << (32 + (r + quarter.size - c) / 2);
        if used & diagonals == 0 {
            placements(quarter, row + 1, columns ^ 1 << index, used | diagonals, out);
        }
    }
}

/// Patterns and queries, each with their cells.
#[derive(Clone, Copy)]
struct Case<'a>([(&'a Quarter, &'a [Lines]); 2]);

impl Task for Case<'_> {
    type Output = Vec<Vec<u16>>;

    fn run<V: Vector>(self) -> Self::Output {
        let (Case([(patterns, down), (queries, across)]), stop) = (self, Stop::new());
        let mut pool = Pool::new(patterns.size);
        pool.add::<V>(patterns, down, down.len(), &stop).unwrap();
        let buckets = pool.into_buckets::<V>(&stop).unwrap();
        let queries = Queries::new::<V>(queries.clone(), across, &stop).unwrap();
        let mut matrix = Matrix::new();
        matrix.reset(down.len(), across.len());
        Joiner::new()
            .join(&buckets, &queries, across.len(), &stop, |part| matrix.add(part))
            .unwrap();
        (0..down.len()).map(|x| (0..across.len()).map(|y| *matrix.entry(x, y)).collect()).collect()
    }
}

impl Case<'_> {
    /// Checks the largest cell of each side and four others. Returns the largest entry checked.
    fn check(self, kernels: &[Kernel]) -> usize {
        let [down, across] = self.0.map(|(quarter, cells)| {
            let mut source = Cells::new(quarter);
            let largest = (0..cells.len()).max_by_key(|&cell| source.on(cells[cell]).len());
            let sample = (0..4).map(|step| step * (cells.len() - 1) / 3).chain(largest);
            let list = |cell: usize| {
                let mut list = Vec::new();
                placements(quarter, 0, cells[cell], 0, &mut list);
                (cell, list)
            };
            sample.map(list).collect::<Vec<_>>()
        });
        let matrices: Vec<_> = kernels.iter().map(|kernel| kernel.run(self)).collect();
        let mut largest = 0;
        for ((x, patterns), (y, queries)) in
            down.iter().flat_map(|x| across.iter().map(move |y| (x, y)))
        {
            let pairs: usize =
                patterns.iter().map(|p| queries.iter().filter(|&q| p & q == 0).count()).sum();
            assert!(matrices.iter().all(|matrix| usize::from(matrix[*x][*y]) == pairs.min(65_535)));
            largest = largest.max(pairs);
        }
        largest
    }
}

/// Both colours of one unit from each layer, with one cell in `step`.
fn check_sampled_units(most_queens: usize, step: usize, kernels: &[Kernel]) {
    for size in 24..=28 {
        let mut largest = 0;
        for layer in layers(&Puzzle::empty(size)) {
            let plan = Plan::new(&layer);
            let mut units =
                layer.rows[Even].iter().flat_map(|&a| layer.rows[Odd].iter().map(move |&c| [a, c]));
            let Some(rows) = units.find(|&[a, c]| plan.weight(a, c) > 0) else { continue };
            for colour in [Dark, Light] {
                let quarters =
                    [Even, Odd].map(|parity| layer.quarter(colour, parity, rows[parity]));
                let cells: [Vec<_>; 2] = [Even, Odd].map(|parity| {
                    layer.cells(colour, parity).iter().copied().step_by(step).collect()
                });
                if quarters[0].queens() <= most_queens {
                    largest = largest.max(
                        Case([0, 1].map(|side| (&quarters[side], &cells[side][..]))).check(kernels),
                    );
                }
            }
        }
        assert!(largest > 0, "N = {size} compared only zeros");
    }
}

#[test]
fn sampled_entries_agree_up_to_the_largest_board() {
    check_sampled_units(8, 97, &Kernel::available().collect::<Vec<_>>());
}

#[test]
#[ignore = "takes minutes"]
fn entries_of_whole_joins_agree_up_to_the_largest_board() {
    check_sampled_units(14, 1, &[Kernel::best()]);
}

#[test]
fn a_byte_that_fills_up_loses_nothing() {
    let quarter = |parity: Parity, queens: usize| {
        let rows = (0..queens).map(|index| (parity.line(index), 0x3fff)).collect();
        Quarter { size: 28, columns: parity, rows }
    };
    let kernels: Vec<_> = Kernel::available().collect();
    // Each pattern cell is a single slot, so an entry over 255 must have filled its byte.
    for (queens, cell) in [(0, 0), (1, 1 << 13), (1, 1 << 5)] {
        let case =
            Case([(&quarter(Even, queens), &[cell]), (&quarter(Odd, 9), &[0b11_0101_1010_1011])]);
        assert!(case.check(&kernels) > 255);
    }
    let whole = Part { chunks: 0..1, present: !0 };
    let quarters = whole.halves().map(|half| half.halves().map(|quarter| quarter.present));
    assert_eq!(quarters, [[0xffff << 48, 0xffff << 32], [0xffff << 16, 0xffff]]);
}
