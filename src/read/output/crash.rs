//! Tells the report of a program that died from other text. Only the common reports can be known.

/// What shells, runtimes and online judges print, in lower case.
const PHRASES: [&str; 28] = [
    "segmentation fault",
    "segfault",
    "sigsegv",
    "core dumped",
    "bus error",
    "illegal instruction",
    "floating point exception",
    "free():",
    "malloc():",
    "double free",
    "stack smashing",
    "stack overflow",
    "overflowed its stack",
    "out of memory",
    "sanitizer:",
    "terminate called",
    "fatal error",
    "traceback (most",
    "panicked at",
    "panic:",
    "exception in thread",
    "unhandled exception",
    "uncaught",
    "prelude.",
    "keyboardinterrupt",
    "time limit exceeded",
    "can't open file",
    // Node cuts a long list short with `... 252 more items`.
    " more item",
];

/// Whether the line is the report of a crash, or stands in place of output that was left out.
pub fn is_report(line: &str) -> bool {
    let lower = line.trim().to_ascii_lowercase();
    let is_failed_assertion = lower.contains("assertion") && lower.contains("failed");
    PHRASES.iter().any(|phrase| lower.contains(phrase))
        || is_failed_assertion
        || line.starts_with("ERROR:")
        || names_an_exception(line)
        || is_verdict_of_a_shell(&lower)
}

/// As in `IndexError: list index out of range` or `java.lang.StackOverflowError`.
fn names_an_exception(line: &str) -> bool {
    let first = line.trim().split([' ', ':']).next().unwrap_or_default();
    ["Error", "Exception"]
        .iter()
        .any(|end| first.strip_suffix(end).is_some_and(|name| !name.is_empty()))
}

/// As in `Killed` or `line 3: 4711 Aborted ./queens`, but not `Killed 3 branches`.
fn is_verdict_of_a_shell(lower: &str) -> bool {
    let is_verdict = |word: &str| matches!(word, "killed" | "aborted" | "terminated");
    let mut words = lower.split([' ', ':']).filter(|word| !word.is_empty()).peekable();
    while let Some(word) = words.next() {
        let is_process = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
        if is_process && words.peek().is_some_and(|next| is_verdict(next)) {
            return true;
        }
    }
    is_verdict(lower.split(':').next().unwrap_or_default())
}
