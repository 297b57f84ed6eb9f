//! The list of slurs, and keeping words out of a bot's plays. Ordinary words stand in where they can.

use rstest::rstest;
use scrabble_game::classroom::{is_a_slur, slurs};
use scrabble_game::engine::*;
use scrabble_game::players::Bot;
use scrabble_game::players::Level::{self, *};
use scrabble_game::players::leaves::Leaves;

use crate::{LEXICON, laid};

fn has_an_e(word: &str) -> bool {
    word.contains('E')
}

fn forms_an_e(scored: &rules::Scored) -> bool {
    scored.words.iter().any(|word| has_an_e(&word.text.to_uppercase()))
}

#[test]
fn every_slur_is_in_the_word_list_and_is_known_in_either_case() {
    assert!(slurs().count() > 700);
    for slur in slurs() {
        assert!(LEXICON.contains(slur), "{slur} is not in the word list");
        assert!(is_a_slur(slur) && is_a_slur(&slur.to_lowercase()), "{slur}");
    }
}

#[test]
fn no_slur_comes_back_with_an_s() {
    let plurals = slurs().filter(|slur| !slur.ends_with('S')).map(|slur| format!("{slur}S"));
    let missed: Vec<String> =
        plurals.filter(|plural| LEXICON.contains(plural) && !is_a_slur(plural)).collect();
    assert_eq!(missed, [""; 0]);
}

#[rstest]
fn ordinary_words_stay(
    #[values("RACCOON", "SPICE", "LESS", "GAY", "LESBIAN", "BLACK", "MONGOOSE", "")] word: &str,
) {
    assert!(!is_a_slur(word));
}

#[test]
fn a_generator_leaves_out_just_the_plays_that_form_an_avoided_word() {
    let (layout, rack) = (Layout::standard(), Rack::parse("AEHST?").unwrap());
    let mut board = Board::new(&layout);
    board.lay(laid("G8", Direction::Across, "BeAR"));
    let mut generator = Generator::new(&LEXICON, &layout);
    let scored = |play: &Play| rules::score(&layout, &board, &play.placed(&board)).unwrap();
    let (unwanted, wanted): (Vec<Play>, Vec<Play>) =
        generator.all(&board, &rack).into_iter().partition(|play| forms_an_e(&scored(play)));
    let is_only_across = |play: &Play| !has_an_e(&scored(play).words[0].text.to_uppercase());
    assert!(unwanted.iter().any(is_only_across));

    generator.avoid(has_an_e);
    assert_eq!(generator.all(&board, &rack), wanted);
    let mut scores: Vec<i32> = wanted.iter().map(|play| play.score).collect();
    scores.sort_by_key(|score| -score);
    let best = generator.best(&board, &rack, &LeaveValues::NOTHING, 20);
    assert!(best.iter().all(|play| !forms_an_e(&scored(play))));
    assert_eq!(best.iter().map(|play| play.score).collect::<Vec<_>>(), scores[..20]);
}

#[rstest]
fn a_bot_avoids_words_to_the_end_of_a_game(#[values(Easy, Greedy, Strong, Expert)] level: Level) {
    // Common, yet rare enough that the bag runs out and the endgame is searched.
    let is_unwanted: fn(&str) -> bool = |word| word.len() == 3;
    let layout = Layout::standard();
    let mut bot = Bot::new(&LEXICON, &layout, Leaves::trained());
    bot.budget = 60;
    bot.avoid(is_unwanted);
    let mut game = Game::new(layout.clone(), 2, 4).unwrap();
    while let Some(seat) = game.on_turn() {
        let action = bot.choose(level, &game.view(seat), &mut Random::new(1));
        if let Action::Play(tiles) = &action {
            let scored = game.try_out(tiles).unwrap();
            assert!(!scored.words.iter().any(|word| is_unwanted(&word.text)), "{scored}");
        }
        game.act(&LEXICON, &action).unwrap();
    }
    assert_eq!(game.in_bag(), 0);
}
