//! Ways to run the binary, and facts to hold it to.

use std::path::Path;

use assert_cmd::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_nqueens");

/// OEIS A000170, from N = 1.
pub const TOTAL: [u64; 19] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
    666090624, 4968057848,
];
/// OEIS A002562, from N = 1.
pub const UNIQUE: [u64; 18] =
    [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939, 83263591];

/// The arguments are split at spaces.
pub fn nqueens(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).timeout(std::time::Duration::from_secs(120));
    command
}

pub fn nqueens_in(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = nqueens(arguments);
    command.current_dir(folder);
    command
}

/// What a command prints, which must succeed and say nothing else.
pub fn answer(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().stderr("").get_output().stdout.clone()).unwrap()
}

/// The total that `merge` prints, which must say whether it compared that with a published one.
pub fn merged(folder: impl AsRef<Path>, arguments: &str) -> String {
    let run = nqueens_in(folder, &format!("merge {arguments}")).assert().success();
    let run = run.stderr(predicates::str::is_match("^note: .* published .*\n$").unwrap());
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn stdout(arguments: &str) -> String {
    answer(&mut nqueens(arguments))
}

pub fn stderr(arguments: &str) -> String {
    String::from_utf8(nqueens(arguments).output().unwrap().stderr).unwrap()
}

pub fn vectors(text: &str) -> Vec<Vec<usize>> {
    text.lines().map(|line| line.split(' ').map(|entry| entry.parse().unwrap()).collect()).collect()
}

/// Compares every pair of queens.
pub fn is_solution(size: usize, columns: &[usize]) -> bool {
    let mut pairs = (0..size).flat_map(|lower| (0..lower).map(move |upper| (upper, lower)));
    columns.len() == size
        && columns.iter().all(|&column| column < size)
        && pairs.all(|(a, b)| columns[a] != columns[b] && columns[a].abs_diff(columns[b]) != b - a)
}

/// The kernels that the binary accepts on this CPU.
pub fn kernels() -> Vec<&'static str> {
    let runs = |name: &&str| nqueens(&format!("4 -c --kernel {name}")).ok().is_ok();
    ["avx512", "avx2", "neon", "portable"].into_iter().filter(runs).collect()
}

/// Runs each case on a thread of its own. This is for cases that mostly wait, for a clock or a disk.
pub fn side_by_side<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| test(case));
        }
    });
}
