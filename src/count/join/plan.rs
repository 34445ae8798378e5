//! What is worked out once for a layer: which units need a join, and what one costs.

use super::bound::Bound;
use super::placements::typical_cell;
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Colour, Layer, Lines, Parity, Weight};

/// A guess at the time that some work takes. Only ratios mean anything.
pub type Effort = f64;

pub struct Plan<'a> {
    pub layer: &'a Layer,
    bound: Bound,
    effort_per_entry: Effort,
}

impl<'a> Plan<'a> {
    pub fn new(layer: &'a Layer) -> Self {
        let pairs = |colour: Colour| cell(layer, colour, Even) * cell(layer, colour, Odd);
        // Cuts make a join grow more slowly than its pairs; the power is fitted to N = 21.
        let effort_per_entry = Colour::BOTH.map(pairs).iter().sum::<f64>().powf(0.6);
        Self { layer, bound: Bound::new(layer), effort_per_entry }
    }

    /// The unit's weight, or 0 if it is provably empty.
    pub fn weight(&self, a: Lines, c: Lines) -> Weight {
        if self.bound.has_room(self.layer, a, c) { self.layer.symmetry.row_weight(a, c) } else { 0 }
    }

    /// For a unit of `a` that has a weight.
    pub fn effort(&self, a: Lines) -> Effort {
        self.effort_per_entry * (self.layer.visited(a, Even) * self.layer.visited(a, Odd)) as f64
    }

    /// The mean over all units, from a sample.
    pub fn mean_effort(&self) -> Effort {
        // The first sets of a shuffled list are a fair sample, and effort depends mostly on `a`.
        let [evens, odds] = [(Even, 256), (Odd, 32)].map(|(parity, most)| {
            let sets = &self.layer.rows[parity];
            &sets[..sets.len().min(most)]
        });
        let joined = |a: Lines| odds.iter().filter(|&&c| self.weight(a, c) > 0).count() as f64;
        let sum: Effort = evens.iter().map(|&a| joined(a) * self.effort(a)).sum();
        sum / (evens.len() * odds.len()) as f64
    }

    /// Roughly how many placements the two quarters on odd rows have, for one `c`.
    pub fn typical_queries(&self) -> f64 {
        let cells = |colour: Colour| self.layer.cells(colour, Odd).len() as f64;
        Colour::BOTH.map(|colour| cell(self.layer, colour, Odd) * cells(colour)).iter().sum()
    }
}

fn cell(layer: &Layer, colour: Colour, rows: Parity) -> f64 {
    typical_cell(colour.columns(rows).width(layer.size), layer.queens(colour, rows))
}
