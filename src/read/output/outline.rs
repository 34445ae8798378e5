//! Outlines and labels, by which lines and runs are told to be alike.

use super::tokens::{Kind, Token};

/// An outline is cut after this many bytes. That is enough to tell lines apart.
const LONGEST_OUTLINE: usize = 80;

/// Adds to an outline, which is the same for texts that differ only in their numbers and spacing.
fn push_outline(outline: &mut String, token: &Token) {
    if outline.len() >= LONGEST_OUTLINE {
        return;
    }
    match token.kind {
        Kind::Number => outline.push('0'),
        Kind::Word => {
            for symbol in token.text.chars().take(LONGEST_OUTLINE) {
                let is_figure = symbol.is_ascii_digit() || symbol == '.';
                if !is_figure {
                    outline.push(symbol);
                } else if !outline.ends_with('0') {
                    outline.push('0');
                }
            }
        }
        _ => outline.push_str(&token.text[..token.text.floor_char_boundary(LONGEST_OUTLINE)]),
    }
}

pub fn outline(tokens: &[Token]) -> String {
    let mut outline = String::new();
    for token in tokens {
        push_outline(&mut outline, token);
    }
    outline
}

/// Adds to a label, which is an outline without the punctuation of lists. That differs between the
/// first board of a list and the others.
pub fn push_label(label: &mut String, token: &Token) {
    if !matches!(token.kind, Kind::Open | Kind::Close | Kind::Wall | Kind::Quote) {
        push_outline(label, token);
    }
}

pub fn label(tokens: &[Token]) -> String {
    let mut label = String::new();
    for token in tokens {
        push_label(&mut label, token);
    }
    label
}
