//! Runs every `console` block of the manual, and compares what it prints.

use std::path::Path;

use assert_cmd::Command;

use crate::support::BINARY;

fn run_examples(page: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks = page.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(&folder)
            .env("PATH", &path);
        assert_eq!(
            String::from_utf8(shell.output().unwrap().stdout).unwrap().trim_end(),
            expected.trim_end(),
            "$ {command}"
        );
    }
}

#[test]
fn the_readmes_examples_are_true() {
    run_examples(include_str!("../../README.md"));
}

#[test]
fn the_usage_pages_examples_are_true() {
    run_examples(include_str!("../../docs/usage.md"));
}
