//! What `check` found in one file, and the sentences that sum it up.

use std::collections::BTreeMap;

use nqueens::Count;
use serde::Serialize;

use super::fault::{Fault, FaultKind};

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
    pub stated: Count,
    pub count: Count,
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
        (boards == self.invalid).then_some(kind)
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
    /// boards is named first, even where more solutions are missing.
    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        let of_boards =
            self.first_of_kind.values().filter(|fault| fault.kind != FaultKind::Missing);
        if let Some(fault) = of_boards.max_by_key(|fault| self.number_of(fault.kind)) {
            parts.push(format!(
                "{} in {} of {} boards (line {}: {})",
                fault.kind.words(),
                self.number_of(fault.kind),
                self.boards(),
                fault.line.unwrap_or_default(),
                fault.detail
            ));
        }
        if let Some(fault) = self.first_of_kind.get(&FaultKind::Missing) {
            let missing = self.number_of(FaultKind::Missing);
            let solutions = missing + self.valid - self.number_of(FaultKind::Repeated);
            parts.push(format!(
                "{missing} of {solutions} solutions missing (first: {})",
                fault.detail
            ));
        }
        if self.passes() {
            parts.extend(self.totals());
        }
        parts.extend(self.claim.map(CountClaim::words));
        let verdict = if self.passes() { "passed" } else { "failed" };
        format!("{verdict}: {}", parts.join("; "))
    }
}
