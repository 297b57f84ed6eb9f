use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scrabble_game::engine::*;
use scrabble_game::players::leaves::Leaves;

use crate::LEXICON;

type Plays = BTreeMap<Vec<Placed>, i32>;

/// Tries every word at every square, and lets the rules judge. It shares nothing with the generator.
fn by_brute_force(words: &BTreeSet<String>, layout: &Layout, board: &Board, rack: &Rack) -> Plays {
    let mut plays = Plays::new();
    let size = layout.size();
    for (word, direction) in
        words.iter().flat_map(|word| Direction::BOTH.map(|direction| (word, direction)))
    {
        for (lane, start) in (0..size * size)
            .map(|index| (index / size, index % size))
            .filter(|(_, start)| start + word.len() <= size)
        {
            let mut ways = vec![Vec::new()];
            for (square, letter) in
                (start..).map(|place| direction.square(lane, place)).zip(word.chars())
            {
                if let Some(tile) = board.get(square) {
                    ways.retain(|_| tile.to_char().eq_ignore_ascii_case(&letter));
                    continue;
                }
                let with = |way: &Vec<Placed>, written| {
                    [&way[..], &[Placed { square, tile: Tile::from_char(written).unwrap() }]]
                        .concat()
                };
                ways = ways
                    .iter()
                    .flat_map(|way| [with(way, letter), with(way, letter.to_ascii_lowercase())])
                    .collect();
                ways.retain(|way| rack.without(way.iter().map(|placed| placed.tile)).is_ok());
            }
            for way in ways {
                let scored = rules::score(layout, board, &way).ok();
                let scored = scored.filter(|scored| {
                    scored.words.iter().all(|word| words.contains(&word.text.to_uppercase()))
                });
                plays.extend(scored.map(|scored| (way, scored.score)));
            }
        }
    }
    plays
}

fn scattered(size: usize, random: &mut Random) -> Layout {
    let mut layout = Layout::plain("scattered", size).unwrap();
    for _ in 0..size * size / 3 {
        let premium = [
            Premium::DoubleLetter,
            Premium::TripleLetter,
            Premium::DoubleWord,
            Premium::TripleWord,
        ][random.below(4)];
        layout.set_premium(Square { row: random.below(size), column: random.below(size) }, premium);
    }
    layout
}

fn assert_best_are_best(generator: &mut Generator, board: &Board, rack: &Rack) {
    for (leave_values, wanted) in [
        (LeaveValues::NOTHING, 1),
        (Leaves::trained().leave_values(rack), 1),
        (Leaves::trained().leave_values(rack), 9),
        (LeaveValues::NOTHING, 300),
    ] {
        let all = generator.all(board, rack);
        let mut equities: Vec<i64> = all.iter().map(|play| leave_values.equity(play)).collect();
        equities.sort_by_key(|equity| -equity);
        equities.truncate(wanted);
        let best = generator.best(board, rack, &leave_values, wanted);
        assert_eq!(best.iter().map(|play| leave_values.equity(play)).collect::<Vec<_>>(), equities);
        assert!(best.iter().all(|play| all.contains(play)));
        assert_eq!(BTreeSet::from_iter(&best).len(), best.len());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_agrees_with_brute_force_on_any_board(
        words in prop::collection::btree_set("[AEZ]{2,3}|[AETZ]{2,9}", 20..90),
        racks in prop::collection::vec("[AETZ]{1,6}\\??|[AETZ]{3}\\?\\?|[AETZ]{7}|[AETZ]\\?{3}", 7),
        size in prop::sample::select(vec![5, 7, 9, 15, 25]),
        seed: u64,
    ) {
        let mut random = Random::new(seed);
        let (layout, lexicon) = (scattered(size, &mut random), Lexicon::new(words.iter().map(String::as_str)));
        let (mut board, mut generator) = (Board::new(&layout), Generator::new(&lexicon, &layout));
        for rack in racks.iter().take(if size > 9 { 3 } else { 7 }).map(|rack| Rack::parse(rack).unwrap()) {
            let found = generator.all(&board, &rack);
            let plays: Plays = found.iter().map(|play| (play.placed(&board), play.score)).collect();
            prop_assert_eq!(plays.len(), found.len());
            prop_assert_eq!(&plays, &by_brute_force(&words, &layout, &board, &rack));
            assert_best_are_best(&mut generator, &board, &rack);
            if let Some(play) = found.get(random.below(found.len())) {
                prop_assert_eq!(rack.select(play.leave), rack.without(play.placed(&board).iter().map(|placed| placed.tile)).unwrap());
                board.lay(play.placed(&board));
            }
        }
    }

    #[test]
    fn opening_plays_spell_the_kits_words(letters in "[A-Z]{7}|[AEINRST]{7}") {
        let (layout, rack) = (Layout::standard(), Rack::parse(&letters).unwrap());
        let board = Board::new(&layout);
        let spelt = |play: &Play| play.placed(&board).iter().map(|placed| placed.tile.to_char()).collect::<String>();
        let words: BTreeSet<String> = Generator::new(&LEXICON, &layout).all(&board, &rack).iter().map(spelt).collect();
        let tiles: Vec<_> = letters.chars().map(scrabble::Tile::with_letter).collect();
        prop_assert_eq!(Vec::from_iter(words), scrabble::Scrabble::with_tiles(&tiles).unwrap().words());
    }

    #[test]
    fn no_bound_cuts_off_a_better_play_in_a_real_game(seed: u64, is_standard: bool) {
        let layout = if is_standard { Layout::standard() } else { scattered(13, &mut Random::new(seed)) };
        let (mut game, mut generator) = (Game::new(layout.clone(), 2, seed).unwrap(), Generator::new(&LEXICON, &layout));
        while let Some(seat) = game.on_turn() {
            assert_best_are_best(&mut generator, game.board(), &game.rack(seat));
            let best = generator.best(game.board(), &game.rack(seat), &LeaveValues::NOTHING, 1).pop();
            let turn = game.history().len();
            game.act(&LEXICON, &best.map_or(Action::Pass, |play| play.action(game.board()))).unwrap();
            prop_assert_eq!(game.history()[turn].points, best.map_or(0, |play| play.score));
        }
    }
}

#[test]
fn a_generator_finds_the_same_whatever_board_it_saw_before() {
    let (layout, rack) = (Layout::standard(), Rack::parse("AEIRST?").unwrap());
    let (mut used, mut boards) = (Generator::new(&LEXICON, &layout), vec![Board::new(&layout)]);
    for seed in 0..2 {
        let mut game = Game::new(layout.clone(), 2, seed).unwrap();
        while let Some(seat) = game.on_turn() {
            let best = used.best(game.board(), &game.rack(seat), &LeaveValues::NOTHING, 1).pop();
            game.act(&LEXICON, &best.map_or(Action::Pass, |play| play.action(game.board())))
                .unwrap();
            boards.push(game.board().clone());
        }
    }
    Random::new(1).shuffle(&mut boards);
    for board in &boards {
        assert_eq!(used.all(board, &rack), Generator::new(&LEXICON, &layout).all(board, &rack));
    }
}

#[test]
fn a_damaged_graph_is_not_loaded() {
    let longest = "ABCDEFGHIJKLMNOPQRSTUVWXY";
    let mut bytes = Lexicon::new(["cat", longest, "A", "it's"]).to_bytes();
    let loaded = Lexicon::read(&bytes[..]).unwrap();
    assert_eq!(
        ["CAT", longest, "CA", "A", "IT'S", ""].map(|word| loaded.contains(word)),
        [true, true, false, false, false, false]
    );
    assert!(
        Lexicon::read(&bytes[..bytes.len() - 8]).is_none()
            && Lexicon::read(std::io::empty()).is_none()
    );
    let middle = bytes.len() - 20;
    bytes[middle] ^= 1;
    assert!(Lexicon::read(&bytes[..]).is_none());
}
