//! What the sheet says about the game. It is worked out by the model, so the two cannot differ.

use scrabble_board::{BONUS, CENTRE, Premium, RACK_SIZE, SIZE, Square, Tile};

pub fn facts() -> Vec<(&'static str, String)> {
    vec![
        ("size", SIZE.to_string()),
        ("last", (SIZE - 1).to_string()),
        ("centre", format!("{},{}", CENTRE.row, CENTRE.column)),
        ("rack", RACK_SIZE.to_string()),
        ("bonus", BONUS.to_string()),
        ("values", values()),
        ("premiums", premiums()),
    ]
}

/// The rows of a Markdown table: each value, and the letters that have it.
fn values() -> String {
    let mut letters: Vec<char> = ('A'..='Z').collect();
    let value = |letter: &char| Tile::Letter(*letter).value();
    letters.sort_by_key(value);
    let row = |same: &[char]| {
        let listed: Vec<String> = same.iter().map(char::to_string).collect();
        format!("| {} | {} |", value(&same[0]), listed.join(" "))
    };
    let rows = letters.chunk_by(|one, next| value(one) == value(next));
    rows.map(row).collect::<Vec<_>>().join("\n")
}

/// A picture of the empty board, with its rows and columns numbered.
fn premiums() -> String {
    let mut picture = String::from("  ");
    picture.extend((0..SIZE).map(|column| format!("{column:>3}")));
    for row in 0..SIZE {
        picture += &format!("\n{row:>2}");
        for column in 0..SIZE {
            picture += match Premium::at(Square::new(row, column)) {
                Some(Premium::DoubleLetter) => " DL",
                Some(Premium::TripleLetter) => " TL",
                Some(Premium::DoubleWord) => " DW",
                Some(Premium::TripleWord) => " TW",
                None => "  .",
            };
        }
    }
    picture
}
