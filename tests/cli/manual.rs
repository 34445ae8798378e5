//! Runs every `console` block of the manual, and compares what it prints.

use std::path::Path;

use assert_cmd::Command;
use tempfile::tempdir;

use crate::support::BINARY;

fn run_examples(page: &str, folder: &Path) {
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
        shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(folder).env("PATH", &path);
        assert_eq!(
            String::from_utf8(shell.output().unwrap().stdout).unwrap().trim_end(),
            expected.trim_end(),
            "$ {command}"
        );
    }
}

#[test]
fn the_readmes_examples_are_true() {
    run_examples(include_str!("../../README.md"), tempdir().unwrap().path());
}

#[test]
fn the_usage_pages_examples_are_true() {
    run_examples(include_str!("../../docs/usage.md"), tempdir().unwrap().path());
}

#[test]
#[ignore = "needs Python, so the gate runs it"]
fn the_recipes_are_true() {
    let (page, folder) = (include_str!("../../docs/recipes.md"), tempdir().unwrap());
    let students = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/students");
    std::os::unix::fs::symlink(&students, folder.path().join("class")).unwrap();
    // Each listing starts with its file's name.
    for listing in page.split("```python\n# ").skip(1) {
        let (name, code) = listing.split_once("\n```").unwrap().0.split_once('\n').unwrap();
        std::fs::write(folder.path().join(name), code).unwrap();
    }
    run_examples(page, folder.path());
    // The outputs that the other tests use are what the programs print.
    for output in std::fs::read_dir(folder.path().join("out")).unwrap() {
        let output = output.unwrap();
        let kept = students.join(output.file_name()).with_extension("txt");
        assert_eq!(std::fs::read(output.path()).unwrap(), std::fs::read(kept).unwrap());
    }
}
