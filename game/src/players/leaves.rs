//! What the tiles kept after a turn are worth, in points to come.
//!
//! A leave's worth is a sum of weights: one for each tile, one for each pair of tiles, and one for
//! its balance of vowels and consonants. `scrabble-game train` finds them by self-play.

use std::sync::LazyLock;

use crate::engine::{Keeps, POINT, RACK_SIZE, Rack, Tile};

const KINDS: usize = 27;
const PAIRS_FROM: usize = KINDS;
const BALANCES_FROM: usize = PAIRS_FROM + KINDS * (KINDS + 1) / 2;
pub const FEATURES: usize = BALANCES_FROM + (RACK_SIZE + 1) * (RACK_SIZE + 1);

/// Hundredths of a point for each feature.
#[derive(Debug, Clone, PartialEq)]
pub struct Leaves(pub Vec<i32>);

fn pair(one: Tile, other: Tile) -> usize {
    let (low, high) = (
        usize::from(one.letter().min(other.letter())),
        usize::from(one.letter().max(other.letter())),
    );
    PAIRS_FROM + high * (high + 1) / 2 + low
}

/// What a tile adds to the place of a leave's balance.
fn balance_step(tile: Tile) -> usize {
    if tile.is_blank() {
        0
    } else if tile.is_vowel() {
        RACK_SIZE + 1
    } else {
        1
    }
}

/// The features of a leave, each as often as it has it. Keeping nothing has none, and is worth 0.
pub fn features(leave: &Rack) -> Vec<usize> {
    let tiles = leave.tiles();
    let singles = tiles.iter().map(|tile| usize::from(tile.letter()));
    let pairs = (0..tiles.len())
        .flat_map(|last| tiles[..last].iter().map(move |&earlier| pair(earlier, tiles[last])));
    let balance = Some(tiles.iter().map(|&tile| balance_step(tile)).sum::<usize>())
        .filter(|&balance| balance > 0);
    singles.chain(pairs).chain(balance.map(|balance| BALANCES_FROM + balance)).collect()
}

impl Leaves {
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Leaves> = LazyLock::new(|| {
            let text = include_str!("../../data/leaves.tsv");
            let weights =
                text.lines().filter_map(|line| line.split_once('\t')?.1.trim().parse::<f64>().ok());
            let weights: Vec<i32> =
                weights.map(|points| (points * f64::from(POINT)).round() as i32).collect();
            assert_eq!(weights.len(), FEATURES, "data/leaves.tsv is not as `train` writes it");
            Leaves(weights)
        });
        &TRAINED
    }

    pub fn worth(&self, leave: &Rack) -> i32 {
        features(leave).into_iter().map(|feature| self.0[feature]).sum()
    }

    /// [`Self::worth`] for every part of a rack, each built on a smaller one.
    pub fn keeps(&self, rack: &Rack) -> Keeps {
        let (mut keeps, mut balances) = (Keeps::NOTHING, [0; 1 << RACK_SIZE]);
        for (place, &tile) in rack.tiles().iter().enumerate() {
            let mut added = [self.0[usize::from(tile.letter())]; 1 << (RACK_SIZE - 1)];
            for (earlier, &other) in rack.tiles()[..place].iter().enumerate() {
                let weight = self.0[pair(tile, other)];
                (0..1 << earlier)
                    .for_each(|without| added[without | 1 << earlier] = added[without] + weight);
            }
            let step = balance_step(tile);
            for without in 0..1 << place {
                keeps.0[without | 1 << place] = keeps.0[without] + added[without];
                balances[without | 1 << place] = balances[without] + step;
            }
        }
        keeps
            .0
            .iter_mut()
            .zip(balances)
            .filter(|(_, balance)| *balance > 0)
            .for_each(|(worth, balance)| *worth += self.0[BALANCES_FROM + balance]);
        keeps
    }

    /// As `data/leaves.tsv` has them.
    pub fn table(&self) -> String {
        let kind = |letter: usize| if letter == 0 { '?' } else { char::from(b'@' + letter as u8) };
        let singles = (0..KINDS).map(|letter| kind(letter).to_string());
        let pairs = (0..KINDS)
            .flat_map(|high| (0..=high).map(move |low| format!("{}{}", kind(low), kind(high))));
        let balances = (0..=RACK_SIZE).flat_map(|vowels| {
            (0..=RACK_SIZE).map(move |consonants| format!("{vowels}v{consonants}c"))
        });
        let rows = singles.chain(pairs).chain(balances).zip(&self.0);
        let rows: String = rows
            .map(|(name, &weight)| format!("{name}\t{:.2}\n", f64::from(weight) / f64::from(POINT)))
            .collect();
        format!("kept\tpoints\n{rows}")
    }
}
