//! One of the equal parts into which a count can be split.

use std::fmt;
use std::ops::Range;

use super::order::Number;
use crate::limits;

/// Part `index` of `of`, counting from 1: that slice of every series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    /// `None` unless there is such a shard.
    pub fn parse(text: &str) -> Option<Self> {
        let (index, of) = text.split_once('/')?;
        let (index, of) = (index.parse().ok()?, of.parse().ok()?);
        ((1..=of).contains(&index) && of <= limits::SHARDS).then_some(Self { index, of })
    }

    pub(super) fn slice(self, units: usize) -> Range<Number> {
        let edge = |index: u32| (units as u64 * u64::from(index) / u64::from(self.of)) as Number;
        edge(self.index - 1)..edge(self.index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}
