//! The eight symmetries of the board: mirror the rows, mirror the columns and transpose, in any
//! combination.

use super::{Packed, Row};
use crate::limits;

/// Whether no rotation or reflection of the solution comes before it in lexicographic order.
pub fn is_least(columns: &[Packed]) -> bool {
    let size = columns.len();
    let last = size as Packed - 1;
    let mut transposed = [0; limits::LIST];
    for (row, &column) in columns.iter().enumerate() {
        transposed[column as usize] = row as Packed;
    }
    [columns, &transposed[..size]].into_iter().all(|source| {
        [(false, false), (false, true), (true, false), (true, true)].into_iter().all(
            |(up, across)| {
                let image = |row: Row| {
                    let column = source[if up { size - 1 - row } else { row }];
                    if across { last - column } else { column }
                };
                columns.iter().copied().le((0..size).map(image))
            },
        )
    })
}
