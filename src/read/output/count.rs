//! The number of solutions that the output states: the number that is called a total, or else the
//! only number that is nothing else. Two that differ are refused.

use std::collections::BTreeMap;

use super::Stated;
use super::figures::{Figure, Role};
use crate::board::Count;
use crate::read::{LineNumber, Result, refusal};

/// With more names than this the count is in doubt anyway, unless one of them is a total.
const MOST_NAMES: usize = 1000;

/// The numbers that one name has come with.
struct Named {
    role: Role,
    last: Stated,
    /// The last that differs from that one.
    other: Option<Stated>,
}

#[derive(Default)]
pub struct Counts {
    names: BTreeMap<String, Named>,
    lone_size: Option<Stated>,
    maybe_size: Option<Stated>,
}

impl Counts {
    pub fn take(&mut self, Figure { name, role, stated }: Figure) {
        if role == Role::LoneSize {
            self.lone_size = Some(stated);
        } else if role == Role::MaybeSize {
            self.maybe_size = Some(stated);
        } else if let Some(named) = self.names.get_mut(&name) {
            if named.last.count != stated.count {
                named.other = Some(named.last);
            }
            named.last = stated;
        } else if self.names.len() < MOST_NAMES * if role == Role::Unknown { 1 } else { 2 } {
            self.names.insert(name, Named { role, last: stated, other: None });
        }
    }

    /// `boards_end` is the last line of the last board.
    pub fn stated(&self, wants_classes: bool, boards_end: LineNumber) -> Result<Option<Stated>> {
        let totals =
            if wants_classes { [Role::Classes, Role::Total] } else { [Role::Total, Role::Classes] };
        for role in [totals[0], totals[1], Role::Unknown] {
            let mut numbers = Vec::new();
            for (name, named) in self.names.iter().filter(|(_, named)| named.role == role) {
                match named.other {
                    None => numbers.push(named.last),
                    // Words that come with several numbers are a numbering, but only among the
                    // boards. Below them, the numbers contradict each other.
                    Some(other) if other.line > boards_end => numbers.extend([other, named.last]),
                    Some(_)
                        if named.last.line > boards_end
                            && (name.is_empty() || role != Role::Unknown) =>
                    {
                        numbers.push(named.last);
                    }
                    Some(_) => {}
                }
            }
            numbers.sort_by_key(|stated| stated.line);
            let Some(&first) = numbers.first() else { continue };
            if let Some(other) = numbers.iter().find(|other| other.count != first.count) {
                let (one, advice) = (first.count, "print one total, as in `Solutions: 92`");
                let cause = format!(
                    "the count could be {one} (line {}) or {}; {advice}",
                    first.line, other.count
                );
                return Err(refusal(other.line, cause));
            }
            if first.count == Count::MAX {
                return Err(refusal(first.line, "this number is too large for a count"));
            }
            return Ok(Some(first));
        }
        if let (None, Some(Stated { line, count })) = (self.lone_size, self.maybe_size) {
            let advice = "print one total, as in `Solutions: 92`";
            return Err(refusal(
                line,
                format_args!("{count} could be the size or the count; {advice}"),
            ));
        }
        Ok(self.lone_size.filter(|stated| stated.line >= boards_end))
    }
}
