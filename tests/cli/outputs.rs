//! What other programs print, from `tests/samples/outputs/`.

use crate::support::*;

#[test]
fn every_sample_gets_its_verdict_or_a_refusal_that_is_allowed() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/outputs");
    let samples: Vec<_> = include_str!("../samples/outputs/index.tsv").lines().skip(1).collect();
    assert!(samples.len() > 40);
    for sample in samples {
        let [file, command, exit, may_refuse, boards, ..] =
            sample.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{sample}")
        };
        let output = nqueens_in(folder, &format!("{command} {file}")).output().unwrap();
        let (code, message) =
            (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap());
        if code == 2 {
            assert!(may_refuse == "yes" || exit == "2", "{file}: {message}");
            assert!(output.stdout.is_empty() && message.contains("line "), "{file}: {message}");
            continue;
        }
        assert_eq!(code.to_string(), exit, "{file}: {message}");
        let option = if command == "--board" { command } else { "" };
        let shown = nqueens_in(folder, &format!("show -f vec {option} {file}")).assert().success();
        shown.stdout(boards.replace('|', "\n") + "\n");
    }
}

#[test]
fn excluded_diagonals_block_the_right_squares() {
    let file = include_str!("../samples/outputs/csplib-diags.param");
    let with_letting: String = file.lines().map(|line| format!("letting {line}\n")).collect();
    for text in [file, &with_letting, &file.replace("[1, 1]]", "[1, 1], [3, 1], [99, 7]]")] {
        assert_eq!(answer(nqueens("--board - -a -f vec").write_stdin(text)), "3 1 6 4 0 7 5 2\n");
    }
}
