//! A short way to write tiles and their squares, for tests. (Provided.)

use crate::{Placement, Square, Tile};

/// Reads text such as `"7,5 across HORN; 5,7 down FA.M"`.
///
/// Each part has a row and a column to start at, a direction, and the tiles. A dot skips a
/// square, and a small letter is a blank. A single tile needs no direction: `"7,9 S"`.
///
/// # Panics
///
/// Panics if the text is not in that form.
pub fn tiles(text: &str) -> Vec<Placement> {
    let mut placements = Vec::new();
    for part in text.split(';') {
        let (start, is_down, symbols) = match part.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            [start, symbols] | [start, "across", symbols] => (start, false, symbols),
            [start, "down", symbols] => (start, true, symbols),
            _ => panic!("{part:?} should look like \"7,5 across HORN\""),
        };

        let mut square = read_square(start).expect("a square should look like 7,5");
        for symbol in symbols.chars() {
            if let Some(tile) = read_tile(symbol) {
                placements.push(Placement { square, tile });
            }
            if is_down {
                square.row += 1;
            } else {
                square.column += 1;
            }
        }
    }
    placements
}

fn read_square(text: &str) -> Option<Square> {
    let (row, column) = text.split_once(',')?;
    Some(Square::new(row.parse().ok()?, column.parse().ok()?))
}

fn read_tile(symbol: char) -> Option<Tile> {
    match symbol {
        '.' => None,
        'A'..='Z' => Some(Tile::Letter(symbol)),
        'a'..='z' => Some(Tile::Blank(symbol.to_ascii_uppercase())),
        _ => panic!("{symbol:?} should be a letter or a dot"),
    }
}
