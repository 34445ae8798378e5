//! Which units are finished, and what they add up to.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use crate::board::Count;
use crate::count::units::{Job, Number, Shard, Unit, WINDOW};

/// A ledger for each series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub ledgers: Vec<Ledger>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    pub units: Range<Number>,
    /// The first unfinished unit.
    pub next: Number,
    /// Whether each unit from `next` on is finished, up to the last that is.
    pub window: VecDeque<bool>,
    /// The value of everything before `next` or marked in the window.
    pub sum: Count,
    /// Finished units that the window has yet to reach.
    early: BTreeMap<Number, Count>,
}

impl Tally {
    /// With nothing done.
    pub fn new(job: &Job, shard: Shard) -> Self {
        let ledger = |units: Range<Number>| Ledger {
            next: units.start,
            units,
            window: VecDeque::new(),
            sum: 0,
            early: BTreeMap::new(),
        };
        Self { ledgers: job.slices(shard).map(ledger).collect() }
    }

    pub fn record(&mut self, unit: Unit, value: Count) {
        self.ledgers[unit.series].record(unit.number, value);
    }

    pub fn units_left(&self) -> u64 {
        self.ledgers.iter().map(|ledger| ledger.units_left() as u64).sum()
    }

    pub fn sums(&self) -> Vec<Count> {
        self.ledgers.iter().map(|ledger| ledger.sum).collect()
    }
}

impl Ledger {
    /// Takes up from a saved state. Returns false, and changes nothing, if no count could reach it.
    pub fn restore(&mut self, next: Number, mut window: VecDeque<bool>, sum: Count) -> bool {
        while window.pop_back_if(|finished| !*finished).is_some() {}
        let possible = (self.units.start..=self.units.end).contains(&next)
            && window.len() <= WINDOW.min((next..self.units.end).len())
            && window.front() != Some(&true)
            // 28! is less. This leaves room to add up a million shards.
            && sum < 1 << 100;
        if possible {
            (self.next, self.window, self.sum) = (next, window, sum);
        }
        possible
    }

    pub(super) fn needs(&self, number: Number) -> bool {
        (self.next..self.units.end).contains(&number)
            && self.window.get((number - self.next) as usize) != Some(&true)
            && !self.early.contains_key(&number)
    }

    pub fn units_left(&self) -> usize {
        let marked = self.window.iter().filter(|&&finished| finished).count();
        (self.next..self.units.end).len() - marked - self.early.len()
    }

    fn record(&mut self, number: Number, value: Count) {
        assert!(self.needs(number), "unit {number} would be counted twice");
        let mut finished = Some((number, value));
        while let Some((number, value)) = finished {
            let offset = (number - self.next) as usize;
            if offset >= WINDOW {
                self.early.insert(number, value);
                return;
            }
            self.window.resize(self.window.len().max(offset + 1), false);
            self.window[offset] = true;
            self.sum += value;
            while self.window.pop_front_if(|finished| *finished).is_some() {
                self.next += 1;
            }
            finished = self.early.pop_first();
        }
    }
}
