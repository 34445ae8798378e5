use proptest::prelude::*;

use super::exact::Exact;
use super::priced::{Branching, Priced};
use super::prices::Prices;
use super::*;
use crate::board::{Flaw, Square};
use crate::solve::closed_form;
use crate::testing::*;

/// Only these squares' diagonals are left.
fn with_diagonals_of(size: usize, kept: &[Square]) -> Puzzle {
    blocked_where(size, |row, column| {
        let square = Square::new(row, column);
        kept.iter().all(|kept| kept.rising() != square.rising())
            || kept.iter().all(|kept| kept.falling(size) != square.falling(size))
    })
}

/// A solution's queens but for the first few, and some more squares.
fn planted(size: usize, seed: u64, lost: usize, more: usize) -> Puzzle {
    let (solution, mut random) =
        (completed(&Puzzle::empty(size), seed).unwrap(), Random::new(Seed(seed)));
    let queens = (lost..size).map(|row| Square::new(row, solution[row]));
    let others = (0..more).map(|_| Square::new(random.below(size), random.below(size)));
    with_diagonals_of(size, &queens.chain(others).collect::<Vec<_>>())
}

/// Small boards with nearly as few diagonals as a solution needs.
fn tight_boards() -> impl Strategy<Value = Puzzle> {
    (5..=13_usize, any::<u64>(), 0..3_usize, 0..9_usize)
        .prop_map(|(size, seed, lost, more)| planted(size, seed, lost, more))
}

fn domain(puzzle: &Puzzle) -> Domain {
    let stop = Stop::new();
    let task = Task::new(puzzle, &stop).unwrap();
    Domain::new(
        Squares::new(&task.open, &task.lines, &stop).unwrap(),
        &task.lines,
        puzzle.size(),
        &stop,
    )
    .unwrap()
}

#[test]
fn prices_never_refute_a_solvable_board_nor_rule_out_a_square_in_use() {
    let tally = std::cell::Cell::new([0; 2]);
    proptest!(seeded(800), |(puzzle in tight_boards(), rounds in prop::sample::select(&[1, 4, 30, 300][..]))| {
        let (solutions, mut domain) = (plain(&puzzle), domain(&puzzle));
        if domain.play_forced_moves().unwrap().is_none() {
            let mut prices = Prices::new(&domain, puzzle.size());
            prices.scale(&domain, rounds);
            let too_dear: Option<Vec<_>> = prices.rule_out().map(Iterator::collect);
            prop_assert!(too_dear.is_some() || solutions.is_empty());
            let [refuted, ruled_out] = tally.get();
            let squares = too_dear.iter().flatten().filter(|_| !solutions.is_empty()).count();
            tally.set([refuted + usize::from(too_dear.is_none()), ruled_out + squares]);
            for (row, column) in too_dear.into_iter().flatten() {
                prop_assert!(solutions.iter().all(|columns| columns[row] != column));
            }
        }
    });
    assert!(tally.get().iter().all(|&times| times > 50), "prices did too little: {tally:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_search_meets_every_solution_once(puzzle in tight_boards().boxed().prop_union(peaceful_puzzles(1..=11).boxed()), limit in 1..300_u128) {
        let (expected, stop, random) = (plain(&puzzle), Stop::new(), Random::new(Seed(1)));
        let count = expected.len() as Count;
        prop_assert_eq!(count_up_to(&puzzle, limit, &stop, &mut 0), Ok(count.min(limit)));
        prop_assert_eq!(is_soon_refuted(&puzzle, &stop), Ok(count == 0));
        let found = witness(&puzzle, &stop).unwrap();
        prop_assert!(found.map_or(count == 0, |columns| expected.contains(&widened(&columns))));
        let listed: Vec<_> = wide_batches(&puzzle, stop).map(|columns| widened(&columns.unwrap())).collect();
        prop_assert!(listed == expected);

        // In short turns, which must lose nothing.
        let (mut own, mut finds) = (domain(&puzzle), Finds::new(Count::MAX));
        let mut exact = Exact::new(own.squares.side, random.clone());
        while !{ let until = own.work + 50; exact.run(&mut own, &mut finds, until).unwrap() } {}
        prop_assert_eq!(finds.count, count);
        for (branching, wanted) in [(Branching::Squares, Count::MAX), (Branching::Diagonals, 1)] {
            let priced = Priced::new(domain(&puzzle), puzzle.size(), Finds::new(wanted), random.clone()).unwrap();
            let found = priced.map_or(0, |mut priced| {
                priced.branching = branching;
                while !priced.run(priced.domain.work + 50).unwrap() {}
                priced.finds.count
            });
            prop_assert_eq!(found, count.min(wanted));
        }
    }
}

#[test]
fn guessing_diagonals_loses_no_planted_solution() {
    for seed in 0..60 {
        let (size, random) = (16, Random::new(Seed(seed)));
        let puzzle = planted(size, seed, 0, 3);
        let mut priced =
            Priced::new(domain(&puzzle), size, Finds::new(1), random).unwrap().unwrap();
        priced.branching = Branching::Diagonals;
        assert!(
            priced.run(Work::MAX).unwrap()
                && solves(&puzzle, &widened(&priced.finds.first.unwrap()))
        );
    }
}

#[test]
fn boards_near_any_image_of_the_closed_form_are_finished() {
    for (size, top, turned) in
        [(30_000, 15_000, false), (30_002, 20_000, true), (9_003, 3_000, false)]
    {
        let square = |(row, column)| {
            if turned { Square::new(column, size - 1 - row) } else { Square::new(row, column) }
        };
        let queens: Vec<_> = closed_form::columns(size).enumerate().map(square).collect();
        let mut puzzle = Puzzle::empty(size);
        // With a few queens taken away, and a few other squares blocked.
        let given = queens[..top].iter().filter(|queen| queen.row % 997 > 0);
        given.for_each(|&queen| puzzle.add_queen(queen));
        (top..size - 1)
            .step_by(997)
            .for_each(|at| puzzle.block(Square::new(queens[at].row, queens[at + 1].column)));
        for (row, column) in completed(&puzzle, 0).unwrap().into_iter().enumerate() {
            puzzle.add_queen(Square::new(row, column));
        }
        assert_eq!(Flaw::as_solution(&puzzle), None);
    }
}
