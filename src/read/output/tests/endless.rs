//! Input with no end is read as it comes, or refused before it fills the memory.

use std::io::Read;

use super::queens;
use crate::read::{Entry, Expected, Reader, Result};

/// The same bytes over and over. It fails at a length that a reader that streams has no need of.
struct Endless {
    unit: &'static [u8],
    given: usize,
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        assert!(self.given < 1 << 20, "{:?} is being kept", str::from_utf8(self.unit));
        for byte in buffer.iter_mut() {
            *byte = self.unit[self.given % self.unit.len()];
            self.given += 1;
        }
        Ok(buffer.len())
    }
}

fn first(unit: &'static str) -> Result<Option<Entry>> {
    Reader::new(Endless { unit: unit.as_bytes(), given: 0 }, Expected::default()).next().transpose()
}

#[test]
fn endless_boards_stream() {
    for unit in [
        "2413 ",
        "2413,",
        "[1,3,0,2],",
        "'1 3 0 2' ",
        "1 3 0 2; ",
        "Solution 1: 1 3 0 2 ",
        "0100 0001 1000 0010 ",
        ".Q..\n...Q\nQ...\n..Q.\n",
        "[(0,1),(1,3),(2,0),(3,2)],",
    ] {
        assert_eq!(first(unit).unwrap().unwrap().board.ok(), queens(&[1, 3, 0, 2]), "{unit}");
    }
}

#[test]
fn endless_input_that_can_be_no_board_is_refused() {
    for unit in [" ", ".", "Q", "1", "a", "[", "[\n", "]", "\"", "\0", "word ", ".Q..\n"] {
        assert!(first(unit).is_err(), "{unit:?}");
    }
}
