use grader::Random;
use scrabble::{Scrabble, Tile, TileCountError};

pub fn inputs(_: &mut Random) -> Vec<String> {
    vec!["ACAABAH".into()]
}

pub fn observe(text: &str) -> (char, String) {
    (Tile::with_letter('q').letter(), rack(text).letters())
}

fn rack(text: &str) -> Scrabble {
    let tiles: Vec<Tile> = text.chars().map(Tile::with_letter).collect();
    let made: Result<Scrabble, TileCountError> = Scrabble::with_tiles(&tiles);
    made.expect("a full rack")
}
