use std::fs;

use predicates::str::contains;

use crate::support::*;

/// One of each format version that was ever released, with the arguments that wrote it.
const SAMPLES: [(&str, &str, u64); 6] = [
    (include_str!("../samples/v1-finished.json"), "12 -c -u", UNIQUE[11]),
    (include_str!("../samples/v1-half-done-even.json"), "18 -c -u", UNIQUE[17]),
    (include_str!("../samples/v1-half-done-odd.json"), "17 -c", TOTAL[16]),
    (include_str!("../samples/v2-half-done-even.json"), "18 -c -u", UNIQUE[17]),
    (include_str!("../samples/v2-half-done-odd.json"), "17 -c", TOTAL[16]),
    (
        include_str!("../samples/v2-half-done-board.json"),
        "17 -c --queen 8,3 --block 0,0",
        5_557_968,
    ),
];

/// Gives an edited checkpoint the checksum that the format defines.
fn resealed(json: &str) -> String {
    let (body, _) = json.split_once(",\n  \"checksum\"").unwrap();
    let compact: String = body.lines().map(|line| line.trim().replace("\": ", "\":")).collect();
    format!("{body},\"checksum\":\"{:08x}\"}}", crc32fast::hash(format!("{compact}}}").as_bytes()))
}

#[test]
fn every_released_format_resumes_to_the_exact_total() {
    for (json, arguments, total) in SAMPLES {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("c"), json).unwrap();
        let resumed = answer(&mut nqueens_in(&folder, &format!("{arguments} --checkpoint c")));
        assert_eq!(resumed, format!("{total}\n"));
        assert_eq!(merged(&folder, "c"), resumed);
        let saved = fs::read_to_string(folder.path().join("c")).unwrap();
        assert_eq!(saved.lines().nth(2), json.lines().nth(2), "it keeps its version");
    }
}

#[test]
fn a_shard_is_written_exactly_as_its_sample() {
    let samples = [
        ("15 -u --shard 2/5 --checkpoint-version 1", include_str!("../samples/v1-shard-odd.json")),
        ("16 --shard 3/7 --checkpoint-version 1", include_str!("../samples/v1-shard-even.json")),
        ("15 -u --shard 2/5", include_str!("../samples/v2-shard-odd.json")),
        ("16 --shard 3/7", include_str!("../samples/v2-shard-even.json")),
        ("14 --queen 5,2 --block 0,0 --shard 2/3", include_str!("../samples/v2-shard-board.json")),
        (
            "12 --queen 0,1 --queen 3,6 --queen 7,9 --queen 9,5 --shard 2/3",
            include_str!("../samples/v2-shard-search.json"),
        ),
    ];
    for (arguments, json) in samples {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(answer(&mut nqueens_in(&folder, &format!("{arguments} -c --checkpoint c"))), "");
        assert_eq!(fs::read_to_string(folder.path().join("c")).unwrap(), json);
    }
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_left_alone() {
    let good = SAMPLES[0].0;
    let cases = [
        (good[..good.len() / 2].into(), "12 -u", "cut short"),
        (String::new(), "12 -u", "it is empty"),
        (good.replacen("\"sum\": \"", "\"sum\": \"1", 1), "12 -u", "edited or damaged"),
        (good.replace("\"unique\"", "\"note\": 1, \"unique\""), "12 -u", "damaged"),
        (good.replace("\"version\": 1", "\"version\": 3"), "12 -u", "newer nqueens"),
        (
            resealed(&good.replacen("\"next\": ", "\"next\": 9", 1)),
            "12 -u",
            "its units are not those",
        ),
        (resealed(&good.replace("\"size\": 12", "\"size\": 99")), "12 -u", "damaged"),
        (good.into(), "13 -u", "belongs to `nqueens 12 --count --unique`"),
        (good.into(), "12", "not to `nqueens 12 --count`"),
        (good.into(), "12 -u --shard 1/2", "--shard 1/2"),
        (good.into(), "12 -u --checkpoint-version 2", "it has version 1"),
        (SAMPLES[5].0.into(), "17", "on the board x..."),
        (SAMPLES[5].0.into(), "17 --queen 8,3 --block 0,1", "on the board .x.."),
        (resealed(&SAMPLES[5].0.replace("\"x..", "\"QQ.")), "17", "damaged"),
        ("{\"name\": \"thesis\"}".into(), "12", "not an nqueens checkpoint"),
        ("Dear diary".into(), "12", "not an nqueens checkpoint"),
    ];
    for (text, arguments, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("c"), &text).unwrap();
        nqueens_in(&folder, &format!("{arguments} -c --checkpoint c"))
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(cause));
        assert_eq!(fs::read_to_string(folder.path().join("c")).unwrap(), text);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_count_that_contradicts_the_literature_is_an_error_with_both_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let wrong = SAMPLES[0].0.replacen("\"sum\": \"0\"", "\"sum\": \"8\"", 1);
    fs::write(folder.path().join("c"), resealed(&wrong)).unwrap();
    for command in ["12 -c -u --checkpoint c", "merge c"] {
        nqueens_in(&folder, command)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains("came to 1788, but OEIS A002562 has 1787"));
    }
}

#[test]
fn a_bad_path_fails_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    nqueens_in(&folder, "28 -c --checkpoint missing/c")
        .assert()
        .code(2)
        .stderr(contains("cannot write the checkpoint"));
    nqueens_in(&folder, "28 -c --checkpoint .")
        .assert()
        .code(2)
        .stderr(contains("not a regular file"));
}

#[test]
fn a_timeout_saves_a_small_file() {
    let folder = tempfile::tempdir().unwrap();
    nqueens_in(&folder, "22 -c --checkpoint c --timeout 0.7")
        .assert()
        .code(3)
        .stderr(contains("resumes"));
    assert!(fs::metadata(folder.path().join("c")).unwrap().len() < 64 << 10);
    nqueens_in(&folder, "merge c").assert().code(3);
}

#[cfg(unix)]
#[test]
fn a_save_follows_links_and_keeps_the_files_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("store")).unwrap();
    for (target, link) in [("store/next", "c"), ("real", "store/next"), ("loop", "loop")] {
        symlink(target, at(link)).unwrap();
    }
    nqueens_in(&folder, "17 -c --checkpoint c --timeout 1e-9").assert().code(3);
    fs::set_permissions(at("store/real"), fs::Permissions::from_mode(0o640)).unwrap();
    assert_eq!(
        answer(&mut nqueens_in(&folder, "17 -c --checkpoint c")),
        format!("{}\n", TOTAL[16])
    );
    assert!(at("c").is_symlink() && at("store/next").is_symlink());
    assert_eq!(fs::metadata(at("store/real")).unwrap().permissions().mode() & 0o777, 0o640);
    nqueens_in(&folder, "merge store/real").assert().success();
    nqueens_in(&folder, "17 -c --checkpoint loop")
        .assert()
        .code(2)
        .stderr(contains("symbolic links"));
}

#[test]
fn each_run_has_its_own_temporary_file_and_clears_the_last_ones_away() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        nqueens_in(&folder, "26 -c --checkpoint c --timeout 1e-9").assert().code(3);
        let tag = fs::read_to_string(folder.path().join("c.lock")).unwrap();
        folder.path().join(format!("c.{tag}.saving.tmp"))
    };
    let killed = run();
    fs::write(&killed, "{").unwrap();
    assert_ne!(run(), killed);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
