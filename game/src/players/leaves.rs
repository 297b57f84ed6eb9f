//! The value of a leave, which is the tiles kept after a turn, in points to come.
//!
//! A leave's value is a sum of weights: one for each tile, one for each pair of tiles, and one for
//! its balance of vowels and consonants. To that, each leave adds a correction of its own.
//! `scrabble-game train` finds the weights by self-play, and `scrabble-game refine` the corrections.

use std::sync::LazyLock;

use crate::engine::{LeaveValues, POINT, RACK_SIZE, Rack, Tile};

const KINDS: usize = 27;
const PAIRS_FROM: usize = KINDS;
const BALANCES_FROM: usize = PAIRS_FROM + KINDS * (KINDS + 1) / 2;
pub const FEATURES: usize = BALANCES_FROM + (RACK_SIZE + 1) * (RACK_SIZE + 1);

/// The ways to have up to six tiles of 27 kinds, some of which the set has too few tiles for.
pub const LEAVES: usize = 1_107_568;
/// A correction is stored in a byte, as so many hundredths of a point.
pub const CORRECTION_STEP: i32 = 25;

/// What a tile of each kind adds to a leave's place, by how many tiles come before it. The leaves
/// are in order of size, and then in the order of the combinatorial number system.
const PLACE_STEPS: [[u32; KINDS]; RACK_SIZE] = {
    let mut steps = [[0; KINDS]; RACK_SIZE];
    let (mut before, mut of_that_size) = (0, 1);
    while before < RACK_SIZE {
        let (mut kind, mut ways) = (0, 0);
        while kind < KINDS {
            steps[before][kind] = of_that_size + ways;
            ways = if kind == 0 { 1 } else { ways * (kind + before + 1) as u32 / kind as u32 };
            kind += 1;
        }
        (before, of_that_size) = (before + 1, ways);
    }
    steps
};

/// The place among all leaves of each part of a rack. That of seven tiles is beyond them.
pub(crate) fn places(rack: &Rack) -> [u32; 1 << RACK_SIZE] {
    let (mut places, mut sizes) = ([0; 1 << RACK_SIZE], [0_u8; 1 << RACK_SIZE]);
    for (place, tile) in rack.tiles().iter().enumerate() {
        // Blanks are last on a rack.
        let kind = (usize::from(tile.letter()) + KINDS - 1) % KINDS;
        for without in 0..1 << place {
            places[without | 1 << place] =
                places[without] + PLACE_STEPS[usize::from(sizes[without])][kind];
            sizes[without | 1 << place] = sizes[without] + 1;
        }
    }
    places
}

/// Hundredths of a point for each feature. A correction for each leave may follow.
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
            let corrections: &[u8; LEAVES] = include_bytes!("../../data/leaves.bin");
            let corrections =
                corrections.iter().map(|&byte| i32::from(byte as i8) * CORRECTION_STEP);
            Leaves(weights.into_iter().chain(corrections).collect())
        });
        &TRAINED
    }

    pub fn value(&self, leave: &Rack) -> i32 {
        let weights: i32 = features(leave).into_iter().map(|feature| self.0[feature]).sum();
        weights + self.correction(places(leave)[(1 << leave.len()) - 1])
    }

    fn correction(&self, place: u32) -> i32 {
        self.0.get(FEATURES + place as usize).copied().unwrap_or(0)
    }

    /// [`Self::value`] for every part of a rack, each built on a smaller one.
    pub fn leave_values(&self, rack: &Rack) -> LeaveValues {
        let (mut leave_values, mut balances) = (LeaveValues::NOTHING, [0; 1 << RACK_SIZE]);
        for (place, &tile) in rack.tiles().iter().enumerate() {
            let mut added = [self.0[usize::from(tile.letter())]; 1 << (RACK_SIZE - 1)];
            for (earlier, &other) in rack.tiles()[..place].iter().enumerate() {
                let weight = self.0[pair(tile, other)];
                (0..1 << earlier)
                    .for_each(|without| added[without | 1 << earlier] = added[without] + weight);
            }
            let step = balance_step(tile);
            for without in 0..1 << place {
                leave_values.0[without | 1 << place] = leave_values.0[without] + added[without];
                balances[without | 1 << place] = balances[without] + step;
            }
        }
        leave_values
            .0
            .iter_mut()
            .zip(balances)
            .filter(|(_, balance)| *balance > 0)
            .for_each(|(value, balance)| *value += self.0[BALANCES_FROM + balance]);
        leave_values
            .0
            .iter_mut()
            .zip(places(rack))
            .for_each(|(value, place)| *value += self.correction(place));
        leave_values
    }

    /// As `data/leaves.bin` has them.
    pub fn corrections(&self) -> Vec<u8> {
        (0..LEAVES as u32).map(|place| (self.correction(place) / CORRECTION_STEP) as u8).collect()
    }

    /// The weights, as `data/leaves.tsv` has them.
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
