use rstest::rstest;
use scrabble_game::engine::Direction::{Across, Down};
use scrabble_game::engine::{Action, Game, Layout, Placed, Premium, Rack, Random, Square, Tile};

use crate::{LEXICON, laid};

/// The tiles are drawn in the order given.
fn game(players: usize, tiles: &str) -> Game {
    let bag = tiles.chars().rev().filter_map(Tile::from_char).collect();
    Game::with_bag(Layout::standard(), players, bag, Random::new(1)).unwrap()
}

fn play(game: &mut Game, tiles: Vec<Placed>) -> Result<i32, String> {
    let turns = game.history().len();
    game.act(&LEXICON, &Action::Play(tiles)).map_err(|refusal| refusal.to_string())?;
    Ok(game.history()[turns].points)
}

#[test]
fn the_set_and_the_board_are_the_standard_ones() {
    let tiles = Tile::full_set();
    assert_eq!((tiles.len(), tiles.iter().map(|tile| tile.value()).sum::<i32>()), (100, 187));
    let count = |premium| {
        (0..225)
            .filter(|index| {
                Layout::standard().premium(Square { row: index / 15, column: index % 15 })
                    == Some(premium)
            })
            .count()
    };
    assert_eq!(
        [Premium::DoubleLetter, Premium::TripleLetter, Premium::DoubleWord, Premium::TripleWord]
            .map(count),
        [24, 12, 17, 8]
    );
}

#[test]
fn premiums_count_once_and_every_word_scores() {
    let mut game = game(2, "QUARTZ? SEATING EEEEEEE EEEEEEE EEEEEEE");
    // Q on a double letter, all doubled by the centre, with a blank for nothing; and the bonus.
    assert_eq!(
        play(&mut game, laid("D8", Across, "QUARTZy")),
        Ok((20 + 1 + 1 + 1 + 1 + 10) * 2 + 50)
    );
    // Through the T on the centre, which doubles no more.
    assert_eq!(play(&mut game, laid("H6", Down, "EA.S")), Ok(4));
    // AE across is a word, but what it makes downwards is not.
    assert_eq!(play(&mut game, laid("I7", Across, "E")), Err("EZ is not in the word list.".into()));
    // ES across and RE down, with the E on a double letter in both.
    assert_eq!(play(&mut game, laid("G9", Across, "E")), Ok(3 + 3));
}

#[rstest]
#[case(laid("A1", Across, "CAT"), "must cover the centre")]
#[case(laid("H8", Across, "A"), "at least two letters")]
#[case(laid("H8", Across, "CA.T"), "gap at J8")]
#[case([laid("H8", Across, "CA"), laid("I9", Across, "T")].concat(), "one row or one column")]
#[case([laid("H8", Across, "C"), laid("H8", Across, "A")].concat(), "tile on H8 already")]
#[case(laid("N8", Across, "CAT"), "off the board")]
#[case(laid("H8", Across, "TAT"), "no T to spare")]
#[case(laid("H8", Across, "C?T"), "letter for the blank")]
#[case(laid("H8", Across, "CTa"), "CTA is not in the word list")]
#[case(vec![], "at least one tile")]
fn a_refused_play_says_why_and_changes_nothing(#[case] tiles: Vec<Placed>, #[case] reason: &str) {
    let mut game = game(2, "CATS?XY DOGSEEE");
    let before = game.view(0);
    let refusal = play(&mut game, tiles).unwrap_err();
    assert!(refusal.contains(reason), "{refusal}");
    assert_eq!((game.view(0), game.on_turn()), (before, Some(0)));
}

#[test]
fn a_later_play_must_touch() {
    let mut game = game(2, "CATSXYZ DOGSEEE");
    play(&mut game, laid("H8", Across, "CAT")).unwrap();
    assert!(play(&mut game, laid("A1", Across, "DOG")).unwrap_err().contains("must touch"));
}

#[test]
fn an_exchange_needs_seven_in_the_bag_and_draws_before_it_returns() {
    let exchange = Action::Exchange(Rack::parse("QQ").unwrap());
    assert!(
        game(2, "QQAAAAA BBBBBBB EEEEEE")
            .act(&LEXICON, &exchange)
            .unwrap_err()
            .to_string()
            .contains("it has 6")
    );
    let mut game = game(2, "QQAAAAA BBBBBBB EEEEEEE");
    game.act(&LEXICON, &exchange).unwrap();
    assert_eq!((game.rack(0).to_string(), game.in_bag()), ("AAAAAEE".into(), 7));
}

#[test]
fn going_out_takes_what_the_others_are_left_with() {
    let mut game = game(3, "RETAINS QAAAAAA ?ZEEEEE");
    assert_eq!(play(&mut game, laid("H8", Across, "RETAINS")), Ok(66));
    assert_eq!((game.on_turn(), game.scores()), (None, &[66 + 16 + 15, -16, -15][..]));
    assert!(game.act(&LEXICON, &Action::Pass).is_err());
}

#[rstest]
fn three_scoreless_turns_each_end_the_game(#[values(2, 3, 4)] players: usize) {
    let mut game = Game::new(Layout::standard(), players, 7).unwrap();
    for _ in 0..3 * players {
        game.act(&LEXICON, &Action::Pass).unwrap();
    }
    assert_eq!(game.on_turn(), None);
    assert!((0..players).all(|seat| game.scores()[seat] == -game.rack(seat).value()));
}

/// Saved games depend on this.
#[test]
fn a_seed_deals_the_same_tiles_for_ever() {
    let mut game = Game::new(Layout::standard(), 2, 1).unwrap();
    for _ in 0..2 {
        game.act(&LEXICON, &Action::Exchange(game.rack(game.on_turn().unwrap()))).unwrap();
    }
    assert_eq!([game.rack(0).to_string(), game.rack(1).to_string()], ["ADINNPR", "DEGILRW"]);
}
