//! Boards as a picture. One unit is one square. Queens and numbers are paths, so the picture
//! looks the same whatever fonts there are.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use nqueens::{Board, Column, Packed, Size, Square};

/// The widest board that is drawn.
pub const LARGEST: Size = 1_000;
/// The most boards on a sheet.
pub const SHEET: usize = 1_000;

const CROWN: &str = "M.24 .7L.14 .3L.35 .5L.5 .16L.65 .5L.86 .3L.76 .7ZM.24 .76H.76V.85H.24Z";
/// Strokes on a grid 2 wide and 4 high.
const DIGITS: [&str; 10] = [
    "M0 0H2V4H0Z",
    "M.2 .7L1 0V4",
    "M0 0H2V2H0V4H2",
    "M0 0H2V4H0M.5 2H2",
    "M0 0V2H2M2 0V4",
    "M2 0H0V2H2V4H0",
    "M2 0H0V4H2V2H0",
    "M0 0H2L.8 4",
    "M0 0H2V4H0ZM0 2H2",
    "M2 2H0V0H2V4H0",
];

pub fn write_one<W: Write>(
    out: &mut W,
    puzzle: &Board,
    columns: impl Iterator<Item = Column>,
) -> io::Result<()> {
    single(out, puzzle, |out| solution(out, puzzle, columns))
}

/// Boards in rows, each under its number.
pub fn write_sheet<W: Write>(out: &mut W, puzzle: &Board, solutions: &[Packed]) -> io::Result<()> {
    let size = puzzle.size();
    sheet(out, std::slice::from_ref(puzzle), solutions.len() / size, "Solution", |out, at| {
        solution(out, puzzle, solutions[at * size..][..size].iter().map(|&column| column as Column))
    })
}

/// Any boards, at least one. Queens that attack each other are joined by a line.
pub fn write_boards<W: Write>(out: &mut W, boards: &[Board], are_given: bool) -> io::Result<()> {
    let draw = |out: &mut W, board: &Board| {
        stamp(out, &format!("board{}", board.size()), Square::new(0, 0))?;
        stamp_blocks(out, board)?;
        attacks(out, board)?;
        let mut queens = queens_in_order(board).into_iter();
        queens.try_for_each(|queen| stamp(out, if are_given { "given" } else { "queen" }, queen))
    };
    let sizes: BTreeSet<Size> = boards.iter().map(Board::size).collect();
    let grounds: Vec<_> = sizes.into_iter().rev().flat_map(Board::new).collect();
    match boards {
        [board] => single(out, &grounds[0], |out| draw(out, board)),
        _ => sheet(out, &grounds, boards.len(), "Board", |out, at| draw(out, &boards[at])),
    }
}

fn single<W: Write>(
    out: &mut W,
    ground: &Board,
    draw: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    let side = ground.size() as f64;
    begin(out, std::slice::from_ref(ground), [side, side], (48.0 * side).min(960.0))?;
    draw(out)?;
    writeln!(out, "</svg>")
}

fn sheet<W: Write>(
    out: &mut W,
    grounds: &[Board],
    boards: usize,
    name: &str,
    draw: impl Fn(&mut W, usize) -> io::Result<()>,
) -> io::Result<()> {
    let side = grounds[0].size() as f64;
    let across = (1..).find(|across| across * across >= boards).unwrap_or(1);
    let gap = side / 8.0;
    let pitch = [side + gap, side + 2.0 * gap];
    let extent = [across as f64 * pitch[0] + gap, boards.div_ceil(across) as f64 * pitch[1] + gap];
    begin(out, grounds, extent, extent[0] * (176.0 / side).max(6.0))?;
    writeln!(out, r##"<rect width="{}" height="{}" fill="#fff"/>"##, extent[0], extent[1])?;
    for at in 0..boards {
        let (x, y) =
            ((at % across) as f64 * pitch[0] + gap, (at / across) as f64 * pitch[1] + 2.0 * gap);
        writeln!(out, r#"<g transform="translate({x} {y})"><title>{name} {}</title>"#, at + 1)?;
        for (place, digit) in (at + 1).to_string().bytes().enumerate() {
            let (strokes, scale, x) =
                (DIGITS[usize::from(digit - b'0')], gap / 5.0, 0.4 + 3.2 * place as f64);
            let transform = format!("scale({scale:.4}) translate({x:.1} -5.6)");
            writeln!(
                out,
                r##"<path d="{strokes}" transform="{transform}" fill="none" stroke="#333" stroke-width=".5"/>"##
            )?;
        }
        draw(out, at)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// Opens the picture, and defines what its boards share: a ground for each size, the largest first.
fn begin(
    out: &mut impl Write,
    grounds: &[Board],
    [width, height]: [f64; 2],
    pixels: f64,
) -> io::Result<()> {
    let (size, pixels_down) = (grounds[0].size(), pixels * height / width);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {width} {height}" width="{pixels:.0}" height="{pixels_down:.0}">
<title>{size} queens</title>
<defs>
<path id="queen" d="{CROWN}" fill="#1b1b1b"/>
<g id="given"><circle cx=".5" cy=".5" r=".49" fill="#1f5fbf"/><path d="{CROWN}" fill="#fff" transform="translate(.09 .07) scale(.82)"/></g>
<g id="blocked"><rect width="1" height="1" fill="#8a8f98"/><path d="M.3 .3L.7 .7M.7 .3L.3 .7" stroke="#e8eaed" stroke-width=".08"/></g>"##
    )?;
    for ground in grounds {
        let size = ground.size();
        writeln!(
            out,
            r##"<g id="board{size}"><rect width="{size}" height="{size}" fill="#f0d9b5"/>"##
        )?;
        // The dark squares of a row are the dashes of one thick line.
        let lines: String =
            (0..size).map(|row| format!("M{} {row}.5H{size}", 1 - row % 2)).collect();
        writeln!(out, r##"<path d="{lines}" stroke="#c39a6b" stroke-dasharray="1"/>"##)?;
        stamp_blocks(out, ground)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</defs>")
}

fn solution(
    out: &mut impl Write,
    puzzle: &Board,
    columns: impl Iterator<Item = Column>,
) -> io::Result<()> {
    stamp(out, &format!("board{}", puzzle.size()), Square::new(0, 0))?;
    for (row, column) in columns.enumerate() {
        let kind = if puzzle.queen_in(row).is_some() { "given" } else { "queen" };
        stamp(out, kind, Square::new(row, column))?;
    }
    Ok(())
}

fn stamp_blocks(out: &mut impl Write, puzzle: &Board) -> io::Result<()> {
    puzzle.blocked().try_for_each(|square| stamp(out, "blocked", square))
}

fn queens_in_order(board: &Board) -> Vec<Square> {
    let mut queens = Vec::from_iter(board.queens());
    queens.sort();
    queens
}

/// Joins each queen to the one before her on each of her four lines.
fn attacks(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let mut last = BTreeMap::new();
    for queen in queens_in_order(board) {
        for line in [queen.row, queen.column, queen.falling(board.size()), queen.rising()]
            .into_iter()
            .enumerate()
        {
            if let Some(Square { row, column }) = last.insert(line, queen) {
                let ends = format!(
                    r#"x1="{column}.5" y1="{row}.5" x2="{}.5" y2="{}.5""#,
                    queen.column, queen.row
                );
                writeln!(out, r##"<line {ends} stroke="#d1242f" stroke-width=".09"/>"##)?;
            }
        }
    }
    Ok(())
}

/// SVG 2 knows the first link, and SVG 1.1 only the second.
fn stamp(out: &mut impl Write, kind: &str, Square { row, column }: Square) -> io::Result<()> {
    writeln!(out, r##"<use href="#{kind}" xlink:href="#{kind}" x="{column}" y="{row}"/>"##)
}
