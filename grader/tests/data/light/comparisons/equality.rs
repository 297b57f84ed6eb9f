use grader::Random;
use scrabble::{Scrabble, Tile, TileCountError};

pub fn equal(_: &mut Random) -> Vec<String> {
    vec!["AAAAABC".into(), "CAABAAA".into()]
}

/// The last is equal, so that to answer no every time is not enough.
pub fn unequal(_: &mut Random) -> Vec<String> {
    vec!["AAAABBC".into(), "ZOOTWAX".into(), "AAAAABC".into()]
}

pub fn observe(text: &str) -> bool {
    rack(text) == rack("AAAAABC")
}

fn rack(text: &str) -> Scrabble {
    let tiles: Vec<Tile> = text.chars().map(Tile::with_letter).collect();
    let made: Result<Scrabble, TileCountError> = Scrabble::with_tiles(&tiles);
    made.expect("a full rack")
}
