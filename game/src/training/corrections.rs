//! Finds what each leave is worth beyond the sum of its weights.
//!
//! On the boards of self-play, racks are drawn from the tiles that are not on the board, and `strong`
//! finds the best equity of each. Any part of such a rack is a leave that was filled up by chance. So a leave
//! is worth the mean of the racks that hold it, less the mean of all racks on the same boards.

use crate::engine::{Board, Event, Game, Layout, Lexicon, RACK_SIZE, Rack, Random, Tile};
use crate::players::leaves::{self, CORRECTION_STEP, FEATURES, LEAVES, Leaves};
use crate::players::{Bot, Level};
use crate::selfplay::Match;

const RACKS_FOR_A_BOARD: usize = 16;

/// A leave starts as if so many racks had borne out what its smaller parts suggest.
const PRIOR_RACKS: f64 = 80.0;
/// A leave's parts that are one tile smaller show most, but not all, of what its tiles do together.
const GROWTH: f64 = 1.2;

/// For each leave: by how much the racks that held it beat their boards' means in all, and their number.
type Tally = Vec<(i64, i64)>;

/// `weights` with a correction for each leave. Each round plays with the corrections of the last.
pub fn refine(
    lexicon: &Lexicon,
    weights: &Leaves,
    rounds: u64,
    games: u64,
    seed: u64,
    threads: usize,
    each_game: impl Fn() + Sync,
) -> Leaves {
    let (layout, weights) = (&Layout::standard(), Leaves(weights.0[..FEATURES].to_vec()));
    let (mut leaves, mut tally): (Leaves, Tally) = (weights.clone(), vec![(0, 0); LEAVES]);
    for seed in (0..rounds).map(|round| seed.wrapping_add(round)) {
        let contest = Match {
            lexicon,
            layout,
            leaves: &leaves,
            players: &[Level::Strong; 2],
            budget: 0,
            seed,
        };
        let start = || vec![(0, 0); LEAVES];
        let parts = contest.fold(games, threads, start, |tally, number, game| {
            observe(
                &game,
                &mut Bot::new(lexicon, layout, &leaves),
                &mut Random::stream(!seed, number),
                tally,
            );
            each_game();
        });
        // Earlier rounds played with worse values, so they count for less.
        for (place, (sum, count)) in tally.iter_mut().enumerate() {
            let earlier = (*sum, *count);
            (*sum, *count) = parts
                .iter()
                .fold((0, 0), |all, part| (all.0 + part[place].0, all.1 + part[place].1));
            if earlier.1 > 0 {
                let kept = (earlier.1 + 1) / 2;
                (*sum, *count) = (*sum + earlier.0 * kept / earlier.1, *count + kept);
            }
        }
        leaves = corrected(&weights, &tally);
    }
    leaves
}

fn observe(game: &Game, bot: &mut Bot, random: &mut Random, tally: &mut Tally) {
    let (mut board, mut unplayed) = (Board::new(game.layout()), Tile::full_set());
    for turn in game.history() {
        let Event::Played { tiles, .. } = &turn.event else { continue };
        for placed in tiles {
            let place = unplayed.iter().position(|&tile| tile == placed.tile.unplayed());
            unplayed.swap_remove(place.expect("a game is played with one set"));
        }
        board.lay(tiles.iter().copied());
        // Near the end of the bag, tiles are judged in another way.
        let Some(in_bag) =
            unplayed.len().checked_sub(2 * RACK_SIZE).filter(|&left| left >= RACK_SIZE)
        else {
            return;
        };
        let racks: [(Rack, i64); RACKS_FOR_A_BOARD] = std::array::from_fn(|_| {
            random.shuffle(&mut unplayed);
            let rack = Rack::of(unplayed[..RACK_SIZE].iter().copied()).expect("seven tiles");
            (rack, bot.plain_best(&board, &rack, in_bag).equity)
        });
        let sum: i64 = racks.iter().map(|(_, equity)| equity).sum();
        for (rack, equity) in racks {
            let gain = equity - (sum - equity) / (RACKS_FOR_A_BOARD as i64 - 1);
            for &place in &leaves::places(&rack)[1..(1 << RACK_SIZE) - 1] {
                let (sum, count) = &mut tally[place as usize];
                (*sum, *count) = (*sum + gain, *count + 1);
            }
        }
    }
}

/// Smaller leaves come first, because the rarer, larger ones lean on them.
fn corrected(weights: &Leaves, tally: &Tally) -> Leaves {
    let set = Tile::full_set();
    let (mut corrections, mut smaller) = (vec![0.0; LEAVES], vec![Rack::EMPTY]);
    for size in 1..RACK_SIZE {
        smaller = smaller.iter().flat_map(|leave| grown(leave, &set)).collect();
        for leave in &smaller {
            let (places, all) = (leaves::places(leave), (1 << size) - 1);
            let parts = (0..size).map(|without| corrections[places[all ^ 1 << without] as usize]);
            let prior = GROWTH * parts.sum::<f64>() / size as f64;
            let (sum, count) = tally[places[all] as usize];
            let beyond = (sum - count * i64::from(weights.value(leave))) as f64;
            corrections[places[all] as usize] =
                (beyond + PRIOR_RACKS * prior) / (count as f64 + PRIOR_RACKS);
        }
    }
    let stored = |correction: f64| {
        i32::from((correction / f64::from(CORRECTION_STEP)).round() as i8) * CORRECTION_STEP
    };
    Leaves(weights.0.iter().copied().chain(corrections.into_iter().map(stored)).collect())
}

/// The leaves that have one tile more, which comes last in the order of `set`.
fn grown(leave: &Rack, set: &[Tile]) -> Vec<Rack> {
    let has = |kind: Tile| leave.tiles().iter().filter(|&&tile| tile == kind).count();
    let kinds = set.chunk_by(|one, other| one == other);
    let further =
        kinds.filter(|kind| Some(&kind[0]) >= leave.tiles().last() && has(kind[0]) < kind.len());
    further.filter_map(|kind| Rack::of(leave.tiles().iter().copied().chain([kind[0]]))).collect()
}
