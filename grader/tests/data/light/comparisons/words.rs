use grader::Random;
use scrabble::{Scrabble, Tile, TileCountError};

pub fn ordinary(_: &mut Random) -> Vec<String> {
    vec!["ZWXTQOO".into(), "CAGEXTB".into()]
}

pub fn edges(_: &mut Random) -> Vec<String> {
    vec!["STEKCAJ".into(), "AAAAAAA".into(), "VVVVVVV".into()]
}

pub fn observe(text: &str) -> Vec<String> {
    rack(text).words()
}

fn rack(text: &str) -> Scrabble {
    let tiles: Vec<Tile> = text.chars().map(Tile::with_letter).collect();
    let made: Result<Scrabble, TileCountError> = Scrabble::with_tiles(&tiles);
    made.expect("a full rack")
}
