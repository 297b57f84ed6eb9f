use grader::Random;
use scrabble::{Scrabble, Tile, TileCountError};

pub fn inputs(_: &mut Random) -> Vec<usize> {
    vec![0, 6, 7, 8]
}

pub fn observe(count: usize) -> Result<(), TileCountError> {
    let _: Scrabble = Scrabble::new();
    let tiles: Vec<Tile> = (0..count).map(|_| Tile::new()).collect();
    Scrabble::with_tiles(&tiles).map(drop)
}
