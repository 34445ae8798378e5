//! Reading and writing boards.

pub mod read;
pub mod svg;
pub mod write;

use std::fmt::Display;

use thousands::Separable;

use crate::board::{Base, Size};

/// The formats that can be written a solution at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Board,
    Vec,
    Json,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub text: Text,
    pub base: Base,
    pub size: Size,
}

/// `1234567` as `1,234,567`, for messages.
pub fn grouped(number: impl Display) -> String {
    number.separate_with_commas()
}
