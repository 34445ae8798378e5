use predicates::str::contains;

use crate::support::*;

#[test]
fn squares_tried_equal_the_published_ones() {
    // OEIS A140450.
    let tried = [
        1, 6, 18, 26, 15, 171, 42, 876, 333, 975, 517, 3066, 1365, 26495, 20280, 160712, 91222,
        743229, 48184, 3992510, 179592,
    ];
    for (size, expected) in (1..).zip(tried) {
        assert!(
            stderr(&format!("{size} --engine backtrack --stats"))
                .contains(&format!("squares tried: {expected}\n"))
        );
    }
}

/// The boards that a trace fills, and the queens that it ends with.
fn replay(size: usize, trace: &str) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut full, mut queens) = (Vec::new(), Vec::new());
    for line in trace.lines() {
        let (verb, square) = line.split_once(' ').unwrap();
        let square = &vectors(square)[0];
        if verb == "place" {
            assert_eq!(square[0], queens.len());
            queens.push(square[1]);
            full.extend((queens.len() == size).then(|| queens.clone()));
        } else {
            assert_eq!((verb, queens.pop(), queens.len()), ("undo", Some(square[1]), square[0]));
        }
    }
    (full, queens)
}

#[test]
fn replaying_a_trace_ends_on_the_printed_solution() {
    for arguments in ["8 -f vec --trace", "8 -f vec --trace --queen 4,4"] {
        let printed = String::from_utf8(nqueens(arguments).unwrap().stdout).unwrap();
        assert_eq!(replay(8, &stderr(arguments)).1, vectors(&printed)[0]);
    }
    assert!(stderr("4 --trace --one-based").starts_with("place 1 1\nplace 2 3\nundo 2 3\n"));
}

#[test]
fn a_traced_count_takes_no_shortcut() {
    assert_eq!(replay(7, &stderr("7 -c --trace")), (vectors(&stdout("7 -a -f vec")), vec![]));
}

#[test]
fn a_picture_shows_each_kind_of_square_and_needs_no_font() {
    let picture = stdout("8 -f svg --queen 0,3 --block 1,1 --block 2,2");
    let squares = |class: &str| {
        let path = picture.lines().find(|line| line.contains(&format!("class=\"{class}\"")));
        let moves = path.unwrap().split('M').skip(1);
        Vec::from_iter(moves.map(|text| &text[..3]))
    };
    assert_eq!((squares("given"), squares("blocked")), (vec!["3 0"], vec!["1 1", "2 2"]));
    assert_eq!(squares("queen").len(), 7);
    assert_eq!(picture.matches("<use ").count(), picture.matches(" xlink:href=").count());
    assert!(!picture.contains("<text") && picture.ends_with("</svg>\n"));
    assert_eq!(stdout("11 -a --limit 1000 -f svg").matches("<use href=\"#board").count(), 1000);
}

#[test]
fn a_large_sheet_stays_within_what_renderers_take() {
    let boards = stdout("1000 -f vec").repeat(26);
    let sheet = answer(nqueens("show -f svg").write_stdin(boards));
    assert!(sheet.contains(r#"height="16384""#) || sheet.contains(r#"width="16384""#));
    assert!(sheet.matches('<').count() < 500);
    // Blocked squares are drawn once for all boards, and by a few elements.
    let blocks: String = (0..8).map(|column| format!(" --block 0,{column}")).collect();
    let sheet = stdout(&format!("16 --all --limit 100 -f svg {blocks}"));
    assert_eq!(sheet.matches(r#"class="blocked""#).count(), 2);
}

#[test]
fn the_readmes_picture_is_what_the_tool_draws() {
    assert!(stdout("8 --all --unique --format svg") == include_str!("../../docs/unique-8.svg"));
}

#[test]
fn completions_and_the_manual_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        nqueens(&format!("completions {shell}")).assert().success().stdout(contains("checkpoint"));
    }
    let page = stdout("man");
    for expected in [
        ".TH nqueens 1",
        r"\-\-checkpoint",
        "Give up after this long",
        "NQUEENS MERGE",
        "EXIT CODES",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
}

#[test]
fn stats_say_what_the_engine_did() {
    let placed = stderr("8 --trace").matches("place").count();
    assert!(stderr("8 --stats").contains(&format!("queens placed: {placed}\n")));
    assert!(
        stderr("8 -c --stats").contains("mirror") && !stderr("8 -a --stats").contains("mirror")
    );
    assert!(stderr("12 -c --limit 500 --stats").contains("engine: exact search\n"));
    assert!(!stderr("12 -c --limit 500 --stats").contains("nodes: 0\n"));
    for engine in ["auto", "backtrack"] {
        let terms =
            "all solutions: 14200\nunchanged by a half turn: 80\nunchanged by a quarter turn: 8\n";
        assert!(stderr(&format!("12 -cu --stats --engine {engine}")).contains(terms));
    }
}

#[test]
fn in_a_pipe_each_step_is_a_plain_frame_and_each_undo_restores_the_vectors() {
    let run = nqueens("6 -a --watch=60000").assert();
    let text = String::from_utf8(run.get_output().stderr.clone()).unwrap();
    let frames: Vec<_> = text.split_terminator("\n\n").collect();
    let trace = stderr("6 -a --trace");
    // An undo must bring back the very vectors that there were before its queen.
    let vectors = |frame: &str| {
        frame.lines().skip(8).take(3).collect::<String>().replace(['[', ']', ' '], "")
    };
    let mut before = vec![vectors(frames[0]).replace('1', "0")];
    for (frame, step) in frames.iter().zip(trace.lines()) {
        assert!(frame.lines().next().unwrap().replace(',', " ").contains(step));
        if step.starts_with("place") {
            before.push(vectors(frame));
        } else {
            before.pop();
        }
        assert_eq!(before.last(), Some(&vectors(frame)));
        assert_eq!(vectors(frame).matches('1').count(), 3 * (before.len() - 1));
    }
    assert!(!text.contains('\x1b') && frames.len() == trace.lines().count());
    run.success().stdout(stdout("6 -a"));
    let largest = stderr("16 --watch --one-based --block 16,16 --timeout 0.05");
    assert!(largest.split("\n\n").all(|frame| frame.lines().count() < 24));
    assert!(largest.lines().all(|line| line.len() <= 80));
}
