//! Chances, inference and the endgame, each held to what really happens.

use std::collections::HashMap;

use scrabble_game::engine::*;
use scrabble_game::players::leaves::Leaves;
use scrabble_game::players::{Bot, Choice, Ending, Inference, LEVELS, Level, Solver, chance};

use crate::{LEXICON, laid};

/// Each position of a game of `strong` against itself, and then its end.
fn positions(layout: &Layout, seed: u64) -> Vec<Game> {
    let mut bot = Bot::new(&LEXICON, layout, Leaves::trained());
    let next = |game: &Game| {
        let (mut game, view) = (game.clone(), game.view(game.on_turn()?));
        game.act(&LEXICON, &bot.choose(Level::Strong, &view, &mut Random::new(0))).unwrap();
        Some(game)
    };
    std::iter::successors(Game::new(layout.clone(), 2, seed), next).collect()
}

type Gains = HashMap<(u64, Rack, Rack, usize), i32>;

/// What the player on turn gains, by trying every turn under the game's own rules, with all six passes.
fn by_brute_force(generator: &mut Generator, game: &Game, known: &mut Gains) -> i32 {
    let Some(seat) = game.on_turn() else { return 0 };
    let view = game.view(seat);
    let key = (view.board.fingerprint(), view.rack, game.rack(1 - seat), view.scoreless_left);
    if let Some(&gain) = known.get(&key) {
        return gain;
    }
    let plays = generator.all(&view.board, &view.rack);
    let actions = plays.iter().map(|play| play.action(&view.board)).chain([Action::Pass]);
    let gains = actions.map(|action| {
        let mut next = game.clone();
        next.repeat(&action).unwrap();
        next.view(seat).lead - view.lead - by_brute_force(generator, &next, known)
    });
    let best = gains.max().unwrap();
    known.insert(key, best);
    best
}

#[test]
fn a_solved_endgame_agrees_with_brute_force_and_its_line_can_be_played() {
    // A short list keeps the brute force quick, and leaves players stuck, which is where passes matter.
    let words =
        "AT TA AE EA ET TE AN NA EN NE ATE EAT TEA ETA ANT TAN NET TEN NEAT ANTE QAT ZA ZEA";
    let (lexicon, layout) = (Lexicon::new(words.split(' ')), Layout::classic(5).unwrap());
    let (mut bot, mut generator) =
        (Bot::new(&lexicon, &layout, Leaves::trained()), Generator::new(&lexicon, &layout));
    bot.budget = usize::MAX;
    let (mut beats_the_plain_choice, mut passes) = (0, 0);
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let mut bag: Vec<Tile> = "AAEETTNNQZ".chars().flat_map(Tile::from_char).collect();
        random.shuffle(&mut bag);
        // The first seat is dealt seven, and opens with some of them. The other has two.
        let mut game = Game::with_bag(layout.clone(), 2, bag.split_off(1), random).unwrap();
        let opening =
            generator.all(game.board(), &game.rack(0)).into_iter().max_by_key(Play::tile_count);
        let Some(opening) = opening.filter(|play| play.tile_count() >= 3) else { continue };
        game.act(&lexicon, &opening.action(game.board())).unwrap();

        let (view, mut solver) = (game.view(1), Solver::default());
        let ending = Ending::of(&view).unwrap();
        let lines: Vec<_> =
            (0..LEVELS).map(|level| solver.line(&mut bot, &ending, level, None).unwrap()).collect();
        let line = &lines[LEVELS - 1];
        assert!(line.is_exact && !lines[LEVELS - 2].is_exact);
        assert_eq!(
            line.gain,
            by_brute_force(&mut generator, &game, &mut Gains::new()),
            "seed {seed}"
        );
        beats_the_plain_choice += usize::from(line.gain != lines[0].gain);
        passes += usize::from(line.choices.contains(&Choice::Pass));

        let mut choices = line.choices.iter().copied();
        while let Some(seat) = game.on_turn() {
            game.act(&lexicon, &choices.next().unwrap_or(Choice::Pass).action(&game.view(seat)))
                .unwrap();
        }
        assert_eq!(game.scores()[1] - game.scores()[0], view.lead + line.gain, "seed {seed}");
    }
    assert!(beats_the_plain_choice > 0 && passes > 5, "{beats_the_plain_choice} {passes}");
}

#[test]
fn positions_are_won_about_as_often_as_they_are_rated() {
    let layout = Layout::standard();
    let mut bot = Bot::new(&LEXICON, &layout, Leaves::trained());
    // From 50% to 60%, and so on, for whoever is ahead.
    let mut bins = [(0.0, 0.0); 5];
    for games in (1000..1600).map(|seed| positions(&layout, seed)) {
        let scores = games[games.len() - 1].scores();
        for (game, seat) in games.iter().filter_map(|game| Some((game, game.on_turn()?))) {
            let view = game.view(seat);
            let best = bot.candidates(&view, 1)[0];
            let (rated, won) =
                (bot.chance(&view, best.choice), chance::decided(scores[seat] - scores[1 - seat]));
            let (rated, won) = if rated < 0.5 { (1.0 - rated, 1.0 - won) } else { (rated, won) };
            let (count, error) = &mut bins[((10.0 * rated) as usize).min(9) - 5];
            (*count, *error) = (*count + 1.0, *error + won - rated);
        }
    }
    assert!(
        bins.iter().all(|(count, error): &(f64, f64)| (error / count).abs() < 0.04),
        "{bins:?}"
    );
}

#[test]
fn whoever_plays_jumble_has_not_kept_the_s_of_jumbles() {
    let layout = Layout::standard();
    let (mut bot, mut random) = (Bot::new(&LEXICON, &layout, Leaves::trained()), Random::new(1));
    let seat = |known| Seated { score: 0, holds: RACK_SIZE, known: Rack::parse(known).unwrap() };
    let seats = [seat("JUMBLE"), seat("EEIIOOU")];
    let mut game = Game::resume(layout.clone(), Board::new(&layout), &seats, 0, 0, 1).unwrap();
    game.act(&LEXICON, &Action::Play(laid("D8", Direction::Across, "JUMBLE"))).unwrap();
    let view = game.view(1);
    let inferences = [Inference::default(), Inference::of(&mut bot, &view, 1000, &mut random)];
    let [by_chance, inferred] = inferences.map(|inference| {
        let racks =
            (0..20_000).map(|_| inference.deal(&mut view.unseen.clone(), &mut random).to_string());
        let letters: String = racks.collect();
        letters.matches('S').count()
    });
    // The other six tiles are drawn by chance.
    assert!((82..90).contains(&(100 * inferred / by_chance)), "{by_chance} {inferred}");
}

#[test]
fn expert_chooses_the_same_on_any_number_of_threads() {
    let layout = Layout::standard();
    let mut bot = Bot::new(&LEXICON, &layout, Leaves::trained());
    bot.budget = 400;
    for view in positions(&layout, 8).iter().filter_map(|game| Some(game.view(game.on_turn()?))) {
        let [alone, shared] = [1, 3].map(|threads| {
            bot.threads = threads;
            bot.choose(Level::Expert, &view, &mut Random::new(2))
        });
        assert_eq!(alone, shared);
    }
}
