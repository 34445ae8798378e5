//! The eight symmetries of the board: mirror the rows, mirror the columns and transpose, in any
//! combination.

use super::{Column, Packed, Row};
use crate::limits;

/// Whether no rotation or reflection of the solution comes before it in lexicographic order.
/// It is asked of every solution in a list, so it takes nothing from the heap.
pub fn is_least(columns: &[Packed]) -> bool {
    let mut transposed = [0; limits::BRANCH];
    transpose(columns, &mut transposed);
    images(columns, &transposed).all(|image| columns.iter().copied().le(image))
}

/// The rotation or reflection of the solution that comes first in lexicographic order.
pub fn least(columns: &[Packed]) -> Vec<Column> {
    let mut transposed = vec![0; columns.len()];
    transpose(columns, &mut transposed);
    let least = images(columns, &transposed).min_by(|one, other| one.clone().cmp(other.clone()));
    least.into_iter().flatten().map(|column| column as Column).collect()
}

/// Whether a half turn of the board leaves the solution unchanged.
pub fn survives_half_turn(columns: &[Packed]) -> bool {
    let last = columns.len() - 1;
    (0..=last).all(|row| (columns[row] + columns[last - row]) as usize == last)
}

/// Whether a quarter turn of the board leaves the solution unchanged.
pub fn survives_quarter_turn(columns: &[Packed]) -> bool {
    let last = columns.len() - 1;
    (0..=last).all(|row| columns[columns[row] as usize] as usize == last - row)
}

/// Swaps rows and columns.
fn transpose(columns: &[Packed], transposed: &mut [Packed]) {
    for (row, &column) in columns.iter().enumerate() {
        transposed[column as usize] = row as Packed;
    }
}

/// The eight images: the solution and its transpose, each mirrored in neither, either or both ways.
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
