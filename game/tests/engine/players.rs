use rstest::rstest;
use scrabble_game::engine::*;
use scrabble_game::players::Bot;
use scrabble_game::players::Level::{self, *};
use scrabble_game::players::leaves::{FEATURES, LEAVES, Leaves};
use scrabble_game::selfplay::Match;
use scrabble_game::training;

use crate::LEXICON;

fn contest<'a>(layout: &'a Layout, players: &'a [Level]) -> Match<'a> {
    Match { lexicon: &LEXICON, layout, leaves: Leaves::trained(), players, budget: 120, seed: 5 }
}

#[rstest]
fn nobody_can_see_another_rack_or_the_order_of_the_bag(
    #[values(Easy, Greedy, Strong, Expert)] level: Level,
) {
    let layout = Layout::standard();
    let mut bot = Bot::new(&LEXICON, &layout, Leaves::trained());
    bot.budget = 200;
    let mut bag = Tile::full_set();
    Random::new(3).shuffle(&mut bag);
    let games = [1, 2, 3].map(|seed| {
        // All but the first rack.
        Random::new(seed).shuffle(&mut bag[..93]);
        Game::with_bag(layout.clone(), 2, bag.clone(), Random::new(seed)).unwrap()
    });
    assert_ne!(games[0].rack(1), games[1].rack(1));
    assert!(games.iter().all(|game| game.view(0) == games[0].view(0)));
    let actions = games.map(|game| bot.choose(level, &game.view(0), &mut Random::new(9)));
    assert!(actions.iter().all(|action| *action == actions[0]));
}

#[test]
fn the_levels_are_in_order() {
    let layout = Layout::standard();
    let greedy = contest(&layout, &[Greedy, Greedy]).run(400, 2, |_, _| {});
    assert!(
        greedy.players.iter().all(|player| (419.0..439.0).contains(&player.mean_score)),
        "{greedy:?}"
    );
    assert!(
        contest(&layout, &[Strong, Greedy]).run(800, 2, |_, _| {}).players[0].wins > 0.58 * 800.0
    );

    let players = [Easy, Greedy];
    let game = contest(&layout, &players).play(0);
    let own = game.history().iter().filter(|turn| turn.seat == 0);
    assert!(own.clone().all(|turn| !matches!(&turn.event, Event::Played { scored, .. } if scored.words[0].text.len() > 5)));
    assert!((60..200).contains(&game.scores()[0]), "{:?}", game.scores());
}

#[test]
fn searching_the_endgame_gains_points() {
    let layout = Layout::standard();
    let mut bot = Bot::new(&LEXICON, &layout, Leaves::trained());
    bot.budget = 600;
    let margin = |level, bot: &mut Bot, seed| {
        let mut game = Game::new(layout.clone(), 2, seed).unwrap();
        while let Some(seat) = game.on_turn() {
            let level = if seat == 0 && game.in_bag() == 0 { level } else { Strong };
            game.act(&LEXICON, &bot.choose(level, &game.view(seat), &mut Random::new(0))).unwrap();
        }
        game.scores()[0] - game.scores()[1]
    };
    let gained: i32 =
        (0..60).map(|seed| margin(Expert, &mut bot, seed) - margin(Strong, &mut bot, seed)).sum();
    assert!(gained > 40, "{gained}");
}

#[rstest]
#[case(15, &[Expert, Strong])]
#[case(5, &[Expert, Easy])]
#[case(25, &[Easy, Greedy, Strong, Expert])]
#[case(9, &[Expert, Expert, Strong])]
fn games_end_with_every_tile_accounted_for_on_any_number_of_threads(
    #[case] size: usize,
    #[case] players: &[Level],
) {
    let layout = Layout::classic(size).unwrap();
    let run = |threads| {
        contest(&layout, players).run(4, threads, |_, game| {
            let view = game.view(0);
            let mut tiles: Vec<Tile> = view
                .board
                .tiles()
                .map(Tile::unplayed)
                .chain(view.unseen)
                .chain(view.rack.tiles().to_vec())
                .collect();
            tiles.sort();
            assert_eq!(tiles, Tile::full_set());
        })
    };
    let standings = run(1);
    assert_eq!(standings, run(3));
    assert!((standings.players.iter().map(|player| player.wins).sum::<f64>() - 4.0).abs() < 1e-9);
}

#[test]
fn training_from_nothing_learns_what_every_player_knows() {
    let leaves = training::train(&LEXICON, 2, 600, 1, 2, || {});
    let worth = |tiles| leaves.value(&Rack::parse(tiles).unwrap());
    assert!(worth("?") > worth("S") && worth("S") > worth("V") && worth("ERS") > worth("IUU"));

    let rack = Rack::parse("AEEQRS?").unwrap();
    assert!(
        (0..128).all(|kept| leaves.leave_values(&rack).0[usize::from(kept)]
            == leaves.value(&rack.select(kept)))
    );
    assert_eq!(Leaves::trained().table(), include_str!("../../data/leaves.tsv").replace('\r', ""));
}

#[test]
fn strong_ends_a_game_better_than_its_own_first_choice() {
    let layout = Layout::standard();
    let mut bot = Bot::new(&LEXICON, &layout, Leaves::trained());
    let mut margin = |looks_ahead: bool, seed| {
        let mut game = Game::new(layout.clone(), 2, seed).unwrap();
        while let Some(seat) = game.on_turn() {
            let view = game.view(seat);
            let action = match looks_ahead && seat == 0 {
                true => bot.choose(Strong, &view, &mut Random::new(0)),
                false => bot.candidates(&view, 1)[0].choice.action(&view),
            };
            game.act(&LEXICON, &action).unwrap();
        }
        game.scores()[0] - game.scores()[1]
    };
    let gained: i32 = (0..500).map(|seed| margin(true, seed) - margin(false, seed)).sum();
    assert!(gained > 200, "{gained}");
}

#[test]
fn vowels_are_worth_less_to_keep_when_the_bag_is_full_of_them() {
    let layout = Layout::standard();
    let bot = Bot::new(&LEXICON, &layout, Leaves::trained());
    let liking = |unseen: &str| {
        let unseen = unseen.repeat(5).chars().filter_map(Tile::from_char).collect();
        let view = View { unseen, in_bag: 23, ..Game::new(layout.clone(), 2, 1).unwrap().view(0) };
        let worth = |kept| bot.equity(&view, 0, &Rack::parse(kept).unwrap());
        worth("AE") - worth("NT")
    };
    assert!(liking("AEIOAT") < liking("AEINRT") && liking("AEINRT") < liking("ELNRTD"));
}

#[test]
fn refining_corrects_each_leave_by_itself_on_any_number_of_threads() {
    let nothing = Leaves(vec![0; FEATURES]);
    let [leaves, again] =
        [1, 3].map(|threads| training::refine(&LEXICON, &nothing, 1, 40, 1, threads, || {}));
    assert!(leaves == again);
    let worth = |tiles| leaves.value(&Rack::parse(tiles).unwrap());
    assert!(worth("?") > worth("S") && worth("S") > worth("V") && worth("ERS") > worth("IUU"));
    assert!(Leaves::trained().corrections() == include_bytes!("../../data/leaves.bin"));

    // With its own place as each leave's worth, the first and the last leave show that none is shared.
    let places = Leaves(nothing.0.into_iter().chain(0..LEAVES as i32).collect());
    let found = ["", "A", "?", "AA", "??", "AAA", "??????"]
        .map(|tiles| places.value(&Rack::parse(tiles).unwrap()));
    assert_eq!(found, [0, 1, 27, 28, 405, 406, LEAVES as i32 - 1]);
}
