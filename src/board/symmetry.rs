//! The eight symmetries of the board: mirror the rows, mirror the columns and transpose, in any
//! combination.

use super::{Packed, Row};
use crate::limits;

/// Whether no rotation or reflection of the solution comes before it in lexicographic order.
pub fn is_least(columns: &[Packed]) -> bool {
    images(columns, &transposed(columns)).all(|image| columns.iter().copied().le(image))
}

/// The one of its eight images that is.
pub fn least(columns: &[Packed]) -> Vec<Packed> {
    let transposed = transposed(columns);
    let least = images(columns, &transposed).min_by(|one, other| one.clone().cmp(other.clone()));
    least.into_iter().flatten().collect()
}

/// 2 if a quarter turn leaves the solution unchanged, 1 if only a half turn does, and otherwise 0.
pub fn turns_survived(columns: &[Packed]) -> usize {
    let last = columns.len() - 1;
    let half = (0..=last).all(|row| (columns[row] + columns[last - row]) as usize == last);
    let quarter = (0..=last).all(|row| columns[columns[row] as usize] as usize == last - row);
    usize::from(half) + usize::from(quarter)
}

fn transposed(columns: &[Packed]) -> [Packed; limits::BRANCH] {
    let mut transposed = [0; limits::BRANCH];
    for (row, &column) in columns.iter().enumerate() {
        transposed[column as usize] = row as Packed;
    }
    transposed
}

fn images<'a>(
    columns: &'a [Packed],
    transposed: &'a [Packed],
) -> impl Iterator<Item = impl Iterator<Item = Packed> + Clone> {
    let size = columns.len();
    [columns, &transposed[..size]].into_iter().flat_map(move |source| {
        [(false, false), (false, true), (true, false), (true, true)].map(|(up, across)| {
            (0..size).map(move |row: Row| {
                let column = source[if up { size - 1 - row } else { row }];
                if across { size as Packed - 1 - column } else { column }
            })
        })
    })
}
