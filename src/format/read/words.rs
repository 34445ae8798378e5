//! What one word can mean: an entry of a vector, cells of a grid, or a packed vector.

/// A number of a vector, as written, or `OPEN`.
pub type Entry = i32;
pub const OPEN: Entry = Entry::MIN;

/// No smaller board has a solution to mistake, so less than this under a label is text.
pub const LEAST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Queen,
    Empty,
    /// Can also be part of a ruled line.
    Dash,
    /// These three can also be entries of a vector.
    One,
    Zero,
    Underscore,
    /// The `MARKS`.
    Star,
    Hash,
    Cross,
    CapitalCross,
    Ring,
}

/// Their meaning depends on the rest of the grid.
pub const MARKS: [Cell; 5] = [Cell::Star, Cell::Hash, Cell::Cross, Cell::CapitalCross, Cell::Ring];

pub fn cell(symbol: char) -> Option<Cell> {
    Some(match symbol {
        'Q' | 'q' | '♛' | '♕' | '👑' | '👸' => Cell::Queen,
        '.' | '·' | '□' | '■' | '⬜' | '⬛' => Cell::Empty,
        '-' => Cell::Dash,
        '1' => Cell::One,
        '0' => Cell::Zero,
        '_' => Cell::Underscore,
        '*' => Cell::Star,
        '#' => Cell::Hash,
        'x' => Cell::Cross,
        'X' => Cell::CapitalCross,
        'o' | 'O' => Cell::Ring,
        _ => return None,
    })
}

/// Whether each of its symbols is a cell. A quoted word can have spaces between them.
pub fn is_cells(word: &str) -> bool {
    word.chars().all(|symbol| symbol == ' ' || cell(symbol).is_some())
}

/// The cell that a whole word makes, as one of several in a row.
pub fn whole_cell(word: &str) -> Option<Cell> {
    let mut symbols = word.chars();
    match (word, symbols.next(), symbols.next()) {
        ("" | " ", ..) => Some(Cell::Empty),
        (_, Some(symbol), None) => cell(symbol),
        ("true" | "True", ..) => Some(Cell::One),
        ("false" | "False", ..) => Some(Cell::Zero),
        _ => [Cell::Zero, Cell::One].get(usize::try_from(whole_float(word)?).ok()?).copied(),
    }
}

#[inline]
pub fn entry(word: &str) -> Option<Entry> {
    match word.parse() {
        Ok(number) => (number != OPEN).then_some(number),
        Err(_) if matches!(word, "_" | "?" | "null" | "None" | "nil") => Some(OPEN),
        Err(_) => whole_float(word),
    }
}

/// As in `3.`, `3.0` and `3.000e+00`.
fn whole_float(word: &str) -> Option<Entry> {
    let (whole, _) = Some(word).filter(|word| word.len() < 40)?.split_once('.')?;
    let number: f64 = whole.parse::<Entry>().ok().and_then(|_| word.parse().ok())?;
    (number.fract() == 0.0 && number.abs() < 1e9).then_some(number as Entry)
}

/// The entries of a word like `15863724`.
pub fn packed(word: &str) -> Option<Vec<Entry>> {
    let fits = (LEAST..=10).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit());
    fits.then(|| word.bytes().map(|digit| Entry::from(digit - b'0')).collect())
}

/// Whether they use each column once, counting from 0 or from 1.
pub fn is_permutation(entries: &[Entry]) -> bool {
    let mut sorted = entries.to_vec();
    sorted.sort_unstable();
    counts_up(&sorted)
}

/// Whether they are 0, 1, 2, … or 1, 2, 3, …
pub fn counts_up(entries: &[Entry]) -> bool {
    let Some(&first @ (0 | 1)) = entries.first() else { return false };
    entries.iter().zip(first..).all(|(&entry, expected)| entry == expected)
}
