//! What `check` found in one file, and the sentences that sum it up.

use std::collections::BTreeMap;

use nqueens::Count;
use nqueens::read::LineNumber;
use serde::Serialize;

use super::fault::{Fault, FaultKind};
use crate::cli::output::total::json_count;

/// How many faults JSON lists, and how many repeated or missing solutions a report names.
pub const NAMED: usize = 10;

/// As JSON has them. A field that is `None` was not asked for.
#[derive(Default, Serialize)]
pub struct Findings {
    /// A repeat is valid too.
    pub valid: u64,
    pub invalid: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeated: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<u64>,
    #[serde(flatten)]
    pub claim: Option<CountClaim>,
    pub tally: BTreeMap<FaultKind, u64>,
    pub faults: Vec<Fault>,
    #[serde(skip)]
    first_of_kind: BTreeMap<FaultKind, Fault>,
}

/// The number of solutions that a file states, and the true one.
#[derive(Clone, Copy, Serialize)]
pub struct CountClaim {
    #[serde(serialize_with = "json_count")]
    pub stated: Count,
    #[serde(serialize_with = "json_count")]
    pub count: Count,
    /// `None` for a file that says 0 by having no board and no number.
    #[serde(skip)]
    pub line: Option<LineNumber>,
}

impl CountClaim {
    pub fn is_right(self) -> bool {
        self.stated == self.count
    }

    pub fn words(self) -> String {
        if self.is_right() {
            format!("says {}, which is right", self.stated)
        } else {
            format!("says {}, not {}", self.stated, self.count)
        }
    }
}

impl Findings {
    pub fn add(&mut self, fault: &Fault) {
        *self.tally.entry(fault.kind).or_default() += 1;
        self.first_of_kind.entry(fault.kind).or_insert_with(|| fault.clone());
        if self.faults.len() < NAMED {
            self.faults.push(fault.clone());
        }
    }

    pub fn boards(&self) -> u64 {
        self.valid + self.invalid
    }

    pub fn number_of(&self, kind: FaultKind) -> u64 {
        self.tally.get(&kind).copied().unwrap_or(0)
    }

    pub fn passes(&self) -> bool {
        self.tally.is_empty() && self.claim.is_none_or(CountClaim::is_right)
    }

    /// The kind of fault that every invalid board has, if there is one such.
    pub fn only_kind(&self) -> Option<FaultKind> {
        let (&kind, &boards) = self.tally.first_key_value()?;
        (kind.makes_invalid() && boards == self.invalid).then_some(kind)
    }

    /// The totals of the boards. `None` for a file that was only asked for a count, and has no more.
    pub fn totals(&self) -> Option<String> {
        let judged = format!("{} valid, {} invalid", self.valid, self.invalid);
        match (self.repeated, self.missing) {
            (Some(repeated), Some(missing)) => {
                Some(format!("{judged}, {repeated} repeated, {missing} missing"))
            }
            _ if self.claim.is_some() && self.boards() == 0 => None,
            _ => Some(judged),
        }
    }

    /// The line of `--summary`. A bad board leaves a solution missing, so the commonest fault of the
    /// invalid boards comes first, even where more solutions are missing.
    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        if self.passes()
            && let Some(totals) = self.totals()
        {
            parts.push(totals);
        }
        let of_invalid = self.tally.keys().copied().filter(|kind| kind.makes_invalid());
        let commonest = of_invalid.max_by_key(|&kind| self.number_of(kind));
        for kind in commonest.into_iter().chain([FaultKind::Repeated, FaultKind::Missing]) {
            if let Some(fault) = self.first_of_kind.get(&kind) {
                parts.push(self.describe(fault));
            }
        }
        match self.claim {
            Some(claim @ CountClaim { line: Some(line), .. }) if !claim.is_right() => {
                parts.push(format!("{} (line {line})", claim.words()));
            }
            Some(claim) => parts.push(claim.words()),
            None => {}
        }
        let verdict = if self.passes() { "passed" } else { "failed" };
        format!("{verdict}: {}", parts.join("; "))
    }

    /// How common the fault's kind is, and the fault as an example of it.
    fn describe(&self, Fault { kind, line, detail, .. }: &Fault) -> String {
        let number = self.number_of(*kind);
        match line {
            Some(line) => {
                let boards = self.boards();
                format!("{} in {number} of {boards} boards (line {line}: {detail})", kind.words())
            }
            None => {
                let solutions = number + self.valid - self.number_of(FaultKind::Repeated);
                format!("{number} of {solutions} solutions missing (first: {detail})")
            }
        }
    }
}
