use super::choice::Wish;
use super::*;
use crate::ErrorKind;
use crate::board::Puzzle;
use crate::kernel::Kernel;
use crate::solve::Random;
use crate::testing::*;

fn solver(puzzle: &Puzzle) -> Solver<'static> {
    Solver::new(&Board::of(puzzle.clone()))
}

fn best_counter(puzzle: &Puzzle) -> Engine {
    Question::Count.engine(puzzle, Wish::Fastest)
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
        let unique = solver(&puzzle).unique();
        for solver in [unique.clone().kernel(Kernel::best()), unique] {
            assert_eq!(solver.count(), Ok(expected.len() as Count));
            assert_eq!(solver.count_up_to(40), Ok(expected.len().min(40) as Count));
            assert!(solver.solutions().unwrap().map(Result::unwrap).eq(expected.iter().cloned()));
        }
    }
}

#[test]
fn every_engine_heeds_a_flag_that_is_raised_after_it_starts() {
    let (empty, wide) = (Puzzle::empty, blocked_where(40, |row, column| row + column == 0));
    type Ask = fn(Solver) -> Option<Error>;
    let cases: [(Puzzle, Engine, Ask); 6] = [
        (empty(60), Engine::Plain, |solver| solver.plain().first().err()),
        (empty(28), Engine::Plain, |solver| solver.plain().count().err()),
        (wide, Engine::BitMasks, |solver| solver.count().err()),
        (empty(26), Engine::ColourSplit, |solver| solver.count().err()),
        (empty(100_000_000), Engine::ClosedForm, |solver| solver.first().err()),
        (empty(50_000_000), Engine::Completion(Seed(1)), |solver| solver.random(1).err()),
    ];
    for (puzzle, engine, ask) in cases {
        let stop = Stop::new();
        let solver = solver(&puzzle).stop(stop.clone());
        let error = std::thread::scope(|scope| {
            let search = scope.spawn(|| ask(solver.clone()));
            while solver.stats().is_none() {
                std::thread::yield_now();
            }
            stop.raise();
            search.join().unwrap()
        });
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Stopped));
        assert_eq!(solver.stats().unwrap().engine, engine);
    }
}

#[test]
fn an_impossible_board_is_refuted_before_it_is_counted() {
    let dead_row = blocked_where(28, |row, _| row == 19);
    let pigeonholes = blocked_where(28, |row, column| row >= 20 && column >= 7);
    for puzzle in [dead_row, pigeonholes] {
        assert_eq!(best_counter(&puzzle), Engine::ColourSplit);
        assert_eq!(solver(&puzzle).timeout(Duration::from_secs(60)).count(), Ok(0));
    }
}

#[test]
fn a_lightly_constrained_board_is_split_and_a_tight_one_searched() {
    assert_eq!(
        best_counter(&blocked_where(18, |row, column| row + column == 0)),
        Engine::ColourSplit
    );
    assert_eq!(best_counter(&reopened(28, 26, 0)), Engine::ColourSplit);
    assert_eq!(best_counter(&reopened(28, 10, 0)), Engine::BitMasks);
    let mut random = Random::new(Seed(0));
    assert_eq!(best_counter(&blocked_where(28, |_, _| random.below(4) > 0)), Engine::BitMasks);
}
