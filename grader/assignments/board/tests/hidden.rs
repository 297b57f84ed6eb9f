//! The hidden tests that have their answers written down. The others are in comparisons/.

use scrabble_board::{Board, Direction, PlayError, Square, Tile, tiles};

fn board(text: &str) -> Board {
    Board::with_tiles(&tiles(text))
}

mod tile {
    use super::*;

    #[test]
    fn every_tile_spells_its_letter() {
        for letter in 'A'..='Z' {
            assert_eq!(Tile::Letter(letter).letter(), letter);
            assert_eq!(Tile::Blank(letter).letter(), letter);
        }
    }

    #[test]
    fn letters_have_their_values() {
        let values: Vec<u32> = ('A'..='Z')
            .map(|letter| Tile::Letter(letter).value())
            .collect();
        assert_eq!(values[..13], [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3]);
        assert_eq!(values[13..], [1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10]);
    }

    #[test]
    fn blanks_are_worth_nothing() {
        for letter in 'A'..='Z' {
            assert_eq!(Tile::Blank(letter).value(), 0, "a blank {letter}");
        }
    }
}

mod square {
    use super::*;

    #[test]
    fn the_board_ends_at_14() {
        for row in 0..20 {
            for column in 0..20 {
                let square = Square::new(row, column);
                assert_eq!(
                    square.is_on_board(),
                    row <= 14 && column <= 14,
                    "{square:?}"
                );
            }
        }
    }

    #[test]
    fn steps_go_both_ways() {
        for line in 0..15 {
            for place in 0..14 {
                let (left, right) = (Square::new(line, place), Square::new(line, place + 1));
                assert_eq!(left.next(Direction::Across), Some(right));
                assert_eq!(right.previous(Direction::Across), Some(left));

                let (upper, lower) = (Square::new(place, line), Square::new(place + 1, line));
                assert_eq!(upper.next(Direction::Down), Some(lower));
                assert_eq!(lower.previous(Direction::Down), Some(upper));
            }
        }
    }

    #[test]
    fn steps_stop_at_the_edges() {
        for line in 0..15 {
            assert_eq!(Square::new(line, 0).previous(Direction::Across), None);
            assert_eq!(Square::new(0, line).previous(Direction::Down), None);
            assert_eq!(Square::new(line, 14).next(Direction::Across), None);
            assert_eq!(Square::new(14, line).next(Direction::Down), None);
        }
    }

    #[test]
    fn tile_at_finds_each_tile() {
        let board = board("7,7 across QuIZZING");
        assert_eq!(board.tile_at(Square::new(7, 8)), Some(Tile::Blank('U')));
        assert_eq!(board.tile_at(Square::new(7, 14)), Some(Tile::Letter('G')));
        assert_eq!(board.tile_at(Square::new(8, 7)), None);
    }

    #[test]
    fn tile_at_finds_nothing_off_the_board() {
        let board = board("7,0 across ABSOLUTE");
        for (row, column) in [(6, 15), (15, 7), (15, 15), (7, 100)] {
            assert_eq!(board.tile_at(Square::new(row, column)), None);
        }
    }
}

mod words {
    use super::*;

    #[test]
    fn one_tile_can_make_two_words() -> Result<(), PlayError> {
        let board = board("7,7 across AT; 8,7 X");
        assert_eq!(board.words(&tiles("8,8 I"))?, ["TI", "XI"]);
        Ok(())
    }

    #[test]
    fn a_word_made_twice_is_listed_twice() -> Result<(), PlayError> {
        let board = board("7,7 across AA");
        assert_eq!(board.words(&tiles("8,7 across HH"))?, ["AH", "AH", "HH"]);
        Ok(())
    }

    #[test]
    fn a_word_can_grow_at_both_ends() -> Result<(), PlayError> {
        let board = board("7,6 across RAIN");
        assert_eq!(board.words(&tiles("7,5 across t....EE"))?, ["TRAINEE"]);
        Ok(())
    }
}

mod games {
    use super::*;

    /// Each line of the file is a play and its score. An empty line starts a new game.
    #[test]
    fn recorded_games_score_as_recorded() -> Result<(), Box<dyn std::error::Error>> {
        let mut game = board("");
        for line in std::fs::read_to_string("tests/games.txt")?.lines() {
            match line.split_once(" = ") {
                Some((play, score)) => assert_eq!(game.make_play(&tiles(play))?, score.parse()?),
                None => game = board(""),
            }
        }
        Ok(())
    }

    #[test]
    fn a_play_puts_its_tiles_down() -> Result<(), PlayError> {
        let mut game = board("7,7 across OX");
        game.make_play(&tiles("7,6 across f..Y"))?;
        assert!(game == board("7,6 across fOXY"), "the board is wrong");
        Ok(())
    }

    #[test]
    fn a_refused_play_changes_nothing() {
        let mut game = board("7,7 across OX");
        for play in [
            "5,8 down FIX",
            "7,9 across E.S",
            "2,2 down OX",
            "7,9 E; 8,10 N",
        ] {
            assert!(game.make_play(&tiles(play)).is_err(), "{play} was allowed");
            assert!(game == board("7,7 across OX"), "{play} changed the board");
        }
    }

    #[test]
    fn words_and_score_pass_on_the_error() {
        let (game, play) = (board("7,7 across OX"), tiles("2,2 down OX"));
        assert_eq!(game.words(&play).err(), game.check(&play).err());
        assert_eq!(game.score(&play).err(), game.check(&play).err());
    }
}
