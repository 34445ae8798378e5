use proptest::prelude::*;

use super::complete::Random;
use super::*;
use crate::testing::*;

fn solver<'a>(puzzle: &'a Puzzle, stop: &'a Stop) -> Solver<'a> {
    Solver { puzzle, kernel: Kernel::best(), stop }
}

fn best_counter(puzzle: &Puzzle) -> Counter {
    Counter::choose(puzzle, Wish::Fastest)
}

fn listed(puzzle: &Puzzle, kernel: Kernel, threads: usize, unique: bool) -> Vec<Vec<usize>> {
    let mut columns = Vec::new();
    let keep = |batch: Batch| {
        columns.extend(batch.into_iter().map(|column| column as usize));
        ControlFlow::Continue(())
    };
    let threads = Threads::new(threads.try_into().unwrap());
    let solver = Solver { puzzle, kernel, stop: &Stop::new() };
    solver.for_each(Searcher::BitMasks, threads, unique, &mut (), |batch| batch, keep).unwrap();
    columns.chunks(puzzle.size()).map(<[_]>::to_vec).collect()
}

fn completed(puzzle: &Puzzle, seed: u64) -> Option<Vec<usize>> {
    let found = solver(puzzle, &Stop::new()).first(Finder::Completion(Seed(seed)), &mut ());
    found.unwrap().map(|solution| solution.columns().collect())
}

fn blocked_where(size: usize, mut blocked: impl FnMut(usize, usize) -> bool) -> Puzzle {
    let mut puzzle = Puzzle::empty(size);
    let squares = (0..size * size).map(|at| Square::new(at / size, at % size));
    squares
        .filter(|square| blocked(square.row, square.column))
        .for_each(|square| puzzle.block(square));
    puzzle
}

/// A random solution with all but `open` of its queens given.
fn reopened(size: usize, open: usize, seed: u64) -> Puzzle {
    let mut queens: Vec<_> =
        completed(&Puzzle::empty(size), seed).unwrap().into_iter().enumerate().collect();
    let mut random = Random::new(Seed(seed));
    (0..open).for_each(|_| _ = queens.swap_remove(random.below(queens.len())));
    let mut puzzle = Puzzle::empty(size);
    queens.into_iter().for_each(|(row, column)| puzzle.add_queen(Square::new(row, column)));
    puzzle
}

#[test]
fn the_plain_search_agrees_with_brute_force_on_empty_boards() {
    for puzzle in (1..=9).map(Puzzle::empty) {
        let expected = brute_force(&puzzle);
        assert_eq!(plain(&puzzle), expected);
        assert_eq!(
            backtrack::count_by_mirror(&puzzle, &Stop::new(), &mut ()),
            expected.len() as Count
        );
    }
}

#[test]
fn every_kernel_lists_what_the_plain_search_does() {
    let kernels = announced_kernels("listing");
    for puzzle in (1..=13).map(Puzzle::empty) {
        let expected = plain(&puzzle);
        for (threads, &kernel) in (1..).zip(&kernels) {
            assert!(listed(&puzzle, kernel, threads, false) == expected, "{puzzle:?} {kernel:?}");
        }
    }
}

#[test]
fn unique_solutions_are_the_least_of_their_eight_images() {
    for puzzle in (1..=10).map(Puzzle::empty) {
        let size = puzzle.size();
        let turn = |columns: &Vec<usize>| {
            Some(
                (0..size)
                    .map(|row| size - 1 - columns.iter().position(|&c| c == row).unwrap())
                    .collect(),
            )
        };
        let least = |columns: Vec<usize>| {
            let turns = std::iter::successors(Some(columns), turn).take(4);
            turns.flat_map(|image| [image.iter().rev().copied().collect(), image]).min().unwrap()
        };
        let expected: std::collections::BTreeSet<_> =
            plain(&puzzle).into_iter().map(least).collect();
        assert_eq!(listed(&puzzle, Kernel::best(), 2, true), Vec::from_iter(expected));
    }
}

#[test]
fn the_closed_form_is_a_solution_at_every_size() {
    for size in 4..=2000 {
        let columns: Vec<_> = closed_form::columns(size).collect();
        assert!(solves(&Puzzle::empty(size), &columns), "N = {size}");
    }
}

#[test]
fn random_solutions_are_valid_and_reach_every_solution() {
    for puzzle in (1..=150).map(Puzzle::empty) {
        let found = completed(&puzzle, puzzle.size() as u64);
        assert_eq!(
            found.map(|columns| solves(&puzzle, &columns)),
            (!(2..=3).contains(&puzzle.size())).then_some(true)
        );
    }
    let seen: std::collections::BTreeSet<_> =
        (0..3000).map(|seed| completed(&Puzzle::empty(8), seed)).collect();
    assert_eq!(seen.len(), 92);
}

#[test]
fn pigeonhole_boards_are_refuted() {
    for size in [30, 64, 65, 500] {
        assert_eq!(
            completed(&blocked_where(size, |row, column| row < 15 && column >= 14), 0),
            None
        );
        assert_eq!(
            completed(&blocked_where(size, |row, column| column < 15 && row >= 14), 0),
            None
        );
    }
    for colour in [0, 1] {
        let puzzle = blocked_where(32, |row, column| (row + column) % 2 == colour);
        assert_eq!(completed(&puzzle, 0), None);
        assert!(listed(&puzzle, Kernel::best(), 2, false).is_empty());
    }
}

#[test]
fn a_dead_line_is_refuted_on_a_board_too_large_for_the_exact_search() {
    for dead_row in [true, false] {
        let mut puzzle = Puzzle::empty(20_000);
        (0..20_000).for_each(|at| {
            puzzle.block(if dead_row { Square::new(7, at) } else { Square::new(at, 7) })
        });
        assert_eq!(completed(&puzzle, 0), None);
    }
}

#[test]
fn large_boards_are_finished_however_few_rows_are_open() {
    for open in [0, 1, 10, 63, 64, 65, 90, 130, 400, 2000] {
        let puzzle = reopened(3000, open, open as u64);
        assert!(solves(&puzzle, &completed(&puzzle, 1).unwrap()), "{open} open rows");
    }
}

#[test]
fn a_planted_solution_is_found_among_blocked_squares() {
    for (size, squares_per_row) in [(40, 7), (70, 4), (130, 3), (300, 40)] {
        let planted = completed(&Puzzle::empty(size), 5).unwrap();
        let mut random = Random::new(Seed(6));
        let puzzle = blocked_where(size, |row, column| {
            planted[row] != column && random.below(size) >= squares_per_row
        });
        assert!(solves(&puzzle, &completed(&puzzle, 0).unwrap()), "N = {size}");
    }
}

#[test]
fn wide_boards_list_what_the_plain_search_does() {
    for (size, open) in [(20, 13), (32, 14), (33, 14), (64, 18)] {
        let mut puzzle = reopened(size, open, 3);
        // The plain search meets a given queen only on reaching her row, so it needs this help.
        let free = crate::board::Open::new(&puzzle);
        let attacked: Vec<_> = free.rows().map(|row| (row, !free.in_row(row))).collect();
        let fast =
            Kernel::available().map(|kernel| listed(&puzzle, kernel, 2, false)).collect::<Vec<_>>();
        for (row, columns) in attacked {
            crate::bits::ones(columns)
                .take_while(|&column| column < size)
                .for_each(|column| puzzle.block(Square::new(row, column)));
        }
        let expected = plain(&puzzle);
        assert!(!expected.is_empty() && fast.iter().all(|list| *list == expected), "N = {size}");
    }
}

#[test]
fn a_raised_flag_stops_every_engine() {
    let (puzzle, stop) = (Puzzle::empty(30), Stop::new());
    stop.raise();
    for finder in [
        Finder::Search(Searcher::Plain),
        Finder::Search(Searcher::BitMasks),
        Finder::Completion(Seed(0)),
    ] {
        assert!(solver(&puzzle, &stop).first(finder, &mut ()).is_err());
    }
}

#[test]
fn a_lightly_constrained_board_is_split_and_a_tight_one_searched() {
    assert_eq!(
        best_counter(&blocked_where(18, |row, column| row + column == 0)),
        Counter::ColourSplit
    );
    assert_eq!(best_counter(&reopened(28, 26, 0)), Counter::ColourSplit);
    assert_eq!(best_counter(&reopened(28, 10, 0)), Counter::Search(Searcher::BitMasks));
    let mut random = Random::new(Seed(0));
    assert_eq!(
        best_counter(&blocked_where(28, |_, _| random.below(4) > 0)),
        Counter::Search(Searcher::BitMasks)
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_plain_search_agrees_with_brute_force(puzzle in puzzles(1..=7)) {
        prop_assert_eq!(plain(&puzzle), brute_force(&puzzle));
    }

    #[test]
    fn the_fast_engines_agree_with_the_plain_search(puzzle in peaceful_puzzles(1..=13), seed: u64) {
        let expected = plain(&puzzle);
        for kernel in Kernel::available() {
            prop_assert_eq!(&listed(&puzzle, kernel, 1, false), &expected);
        }
        let found = completed(&puzzle, seed);
        prop_assert!(found.map_or(expected.is_empty(), |columns| expected.contains(&columns)));
    }

    #[test]
    fn a_flaw_is_found_exactly_when_a_pair_attacks(columns in prop::collection::vec(0..5_usize, 5)) {
        let mut puzzle = Puzzle::empty(5);
        columns.iter().enumerate().for_each(|(row, &column)| puzzle.add_queen(Square::new(row, column)));
        prop_assert_eq!(Flaw::as_solution(&puzzle).is_none(), solves(&puzzle, &columns));
    }
}
