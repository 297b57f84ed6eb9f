//! Checks to work through, from the top. Your work is marked with other tests, which try more.

use scrabble_board::{Board, Direction, PlayError, Square, Tile, tiles};

fn board(text: &str) -> Board {
    Board::with_tiles(&tiles(text))
}

#[test]
fn step_1_tiles() {
    assert_eq!(Tile::Letter('H').letter(), 'H');
    assert_eq!(Tile::Letter('H').value(), 4);
    assert_eq!(Tile::Blank('H').letter(), 'H');
}

#[test]
fn step_2_squares() {
    let square = Square::new(3, 5);
    assert!(square.is_on_board());
    assert!(!Square::new(3, 20).is_on_board());
    assert_eq!(square.next(Direction::Across), Some(Square::new(3, 6)));
    assert_eq!(square.previous(Direction::Down), Some(Square::new(2, 5)));
}

#[test]
fn step_3_tile_at() {
    let board = board("7,5 across HORN");
    assert_eq!(board.tile_at(Square::new(7, 6)), Some(Tile::Letter('O')));
    assert_eq!(board.tile_at(Square::new(6, 7)), None);
}

#[test]
fn step_4_check_a_first_play() {
    let check = |play| board("").check(&tiles(play));
    assert_eq!(check("7,5 across HORN"), Ok(()));
    assert_eq!(check(""), Err(PlayError::NoTiles));
    assert_eq!(check("7,7 A; 8,8 T"), Err(PlayError::NotInLine));
    assert_eq!(check("0,0 across HORN"), Err(PlayError::MissesCentre));
}

#[test]
fn step_5_check_a_later_play() {
    let check = |play| board("7,5 across HORN").check(&tiles(play));
    let (the_r, below_it) = (Square::new(7, 7), Square::new(8, 7));
    assert_eq!(check("5,7 down FA.M"), Ok(()));
    assert_eq!(check("5,7 down FARM"), Err(PlayError::Overlap(the_r)));
    assert_eq!(check("5,7 down FA..S"), Err(PlayError::Gap(below_it)));
    assert_eq!(check("1,1 down FARM"), Err(PlayError::NotConnected));
}

#[test]
fn step_6_words() -> Result<(), PlayError> {
    let board = board("7,5 across HORN; 5,7 down FA.M");
    assert_eq!(board.words(&tiles("9,5 across PASTE"))?, ["FARMS", "PASTE"]);
    Ok(())
}

#[test]
fn step_7_score() {
    assert_eq!(board("").score(&tiles("7,5 across HORN")), Ok(14));

    let board = board("7,5 across HORN; 5,7 down FA.M");
    assert_eq!(board.score(&tiles("9,5 across PASTE")), Ok(25));
}

#[test]
fn step_8_make_play() {
    let mut board = board("");
    assert_eq!(board.make_play(&tiles("7,5 across HORN")), Ok(14));
    assert_eq!(board.make_play(&tiles("5,7 down FA.M")), Ok(9));
    assert_eq!(board.make_play(&tiles("9,5 across PASTE")), Ok(25));
}
