//! No input makes the output reader panic or hang, and each of its refusals names a line.
//!
//! From the project's root, with the samples as seeds, and likewise for `puzzle`:
//!
//! ```console
//! $ mkdir -p .ci/fuzz/corpus/output && cp tests/samples/{outputs,reading}/* .ci/fuzz/corpus/output
//! $ cargo +nightly fuzz run --fuzz-dir .ci/fuzz -s none -a output -- -max_total_time=600 -timeout=5
//! ```

#![no_main]

use libfuzzer_sys::fuzz_target;
use nqueens::Base;
use nqueens::read::{Expected, Form, Purpose, Reader};

fuzz_target!(|input: &[u8]| {
    let mut reader = Reader::new(input, expected(input));
    for entry in reader.by_ref() {
        if let Err(error) = entry {
            assert!(error.to_string().starts_with("line "), "{error}");
        }
    }
    let _ = (reader.stated_count(), reader.vouch_for_none(), reader.notes());
});

/// The options come from the sum of the bytes, so that any sample is an input as it stands.
fn expected(input: &[u8]) -> Expected {
    let mut sum: usize = input.iter().map(|&byte| usize::from(byte)).sum();
    let mut pick = |choices: usize| {
        let choice = sum % choices;
        sum /= choices;
        choice
    };
    let mut expected = Expected::default();
    expected.purpose = [Purpose::Check, Purpose::Show][pick(2)];
    expected.size = [None, None, Some(1), Some(4), Some(8)][pick(5)];
    expected.states_count = pick(3) == 1;
    expected.base = [None, Some(Base::One)][pick(2)];
    expected.last_only = pick(3) == 1;
    expected.unique = pick(3) == 1;
    expected.form = [None, Some(Form::Vector), Some(Form::Grid), Some(Form::Squares)][pick(4)];
    expected
}
