//! No input makes the puzzle reader panic or hang, and each of its refusals names a line.
//! `output.rs` has the command.

#![no_main]

use libfuzzer_sys::fuzz_target;
use nqueens::{Base, read};

fuzz_target!(|input: &[u8]| {
    // The options come from the length, so that any sample is an input as it stands.
    let base = Base::from_one(input.len() % 2 == 1);
    let size = [None, Some(1), Some(8)][input.len() % 3];
    if let Err(error) = read::puzzle(input, base, size) {
        assert!(error.to_string().starts_with("line "), "{error}");
    }
});
