//! Whether draws can be random over A to Z.
//!
//! Every check counts how often something happened in independent trials, and refuses the count
//! only if Chernoff's bound puts its chance below [`ALPHA`]. There are fewer than 500 such tails,
//! so a right solution is refused less than once in 10^9 runs. The order of the tiles within a
//! rack is never looked at, because a rack may be kept sorted.

use std::collections::HashSet;
use std::fmt;

use crate::draws::{RACKS, TILES};
use crate::racks::{letter_set, rack_size, size_in_words};

/// The chance, at most, that one check refuses random draws.
const ALPHA: f64 = 1e-12;

/// How many draws the test to paste makes.
const EXAMPLE_DRAWS: f64 = 26_000.0;

/// Why draws cannot be random.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    NotLetters,
    WrongSize,
    AlwaysTheSame,
    NeverDrawn(char),
    Uneven,
    SlightlyUneven,
    FollowsAPattern,
    OneTileCopied,
    NeverRepeats,
    NeverThrice,
    Dependent,
    FewRacks,
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let size = size_in_words();
        formatter.write_str(match self {
            Self::NotLetters => "some tiles are not capital letters from A to Z",
            Self::WrongSize => return write!(formatter, "some racks do not have {size} tiles"),
            Self::AlwaysTheSame => "the result is the same every time",
            Self::NeverDrawn(letter) => return write!(formatter, "{letter} is never drawn"),
            Self::Uneven => "some letters come up far more often than others",
            Self::SlightlyUneven => "not every letter has the same chance",
            Self::FollowsAPattern => "each letter depends on the one drawn before it",
            Self::OneTileCopied => {
                return write!(formatter, "every rack is one letter {size} times");
            }
            Self::NeverRepeats => "no rack ever has a letter twice",
            Self::NeverThrice => "no rack ever has a letter three times",
            Self::Dependent => {
                "letters repeat within a rack far more or far less often than by chance"
            }
            Self::FewRacks => "the same racks come up again and again",
        })
    }
}

/// What is wrong with the draws that `draws::observe` made, or else that nothing is.
pub fn summary(observed: &str) -> String {
    let of_racks = observed.starts_with("(true");
    let flaw_in = |reading: &str| {
        let draws: Vec<&str> = reading.split_terminator('/').collect();
        if of_racks { flaw_in_racks(&draws) } else { flaw_in_tiles(&draws) }
    };
    let readings = observed.trim_end_matches("\")").split_once('"');
    let flaw = match readings.and_then(|(_, rest)| rest.split_once("\", \"")).unwrap_or_default() {
        ("", counts) => flaw_in_counts(counts),
        (printed, read) => match (flaw_in(printed), flaw_in(read)) {
            (None, _) | (_, None) => None,
            // A `Debug` of the student's own need not show the letters at all.
            (Some(Flaw::NotLetters | Flaw::WrongSize), flaw) | (flaw, _) => flaw,
        },
    };
    let Some(flaw) = flaw else {
        return "letters from A to Z, each drawn afresh with equal chance".to_string();
    };
    format!("{} that are not random over A to Z: {flaw}", if of_racks { "racks" } else { "tiles" })
}

/// The body of a test that fails for draws with this summary. Its bounds are more than six standard
/// deviations from what a right solution gives.
pub fn example(summary: &str) -> String {
    let says = |flaws: &[Flaw]| flaws.iter().any(|flaw| summary.ends_with(&flaw.to_string()));
    let check = if says(&[Flaw::WrongSize]) {
        format!("assert!(draws.iter().all(|rack| rack.chars().count() == {}));", rack_size())
    } else if says(&[Flaw::NotLetters]) {
        "assert!(draws.concat().chars().all(|letter| letter.is_ascii_uppercase()));".to_string()
    } else if says(&[Flaw::OneTileCopied, Flaw::NeverRepeats, Flaw::Dependent]) {
        let chance = 1.0 - chances_of_variety()[rack_size()];
        let (percent, usual) = (100.0 * chance, EXAMPLE_DRAWS * chance);
        format!(
            "// By chance, {percent:.0} racks in 100 have some letter more than once.\n\
             let repeats = |rack: &&String| rack.chars().any(|letter| rack.matches(letter).count() > 1);\n\
             let count = draws.iter().filter(repeats).count();\n\
             assert!(({:.0}..{:.0}).contains(&count), \"{{count}} of the racks repeat a letter\");",
            usual - 575.0,
            usual + 575.0,
        )
    } else if says(&[Flaw::NeverThrice]) {
        "assert!(draws.iter().any(|rack| rack.chars().any(|letter| rack.matches(letter).count() > 2)));"
            .to_string()
    } else if says(&[Flaw::FewRacks]) {
        let most_repeats = (EXAMPLE_DRAWS.powi(2) * chance_of_a_match()).max(1000.0);
        format!(
            "let different: std::collections::HashSet<_> = draws.iter().collect();\n\
             assert!(different.len() > {:.0});",
            EXAMPLE_DRAWS - most_repeats
        )
    } else if says(&[Flaw::FollowsAPattern]) {
        "let letters = draws.concat().into_bytes();\nfor step in 0..26 {\n    \
         let count = letters.windows(2).filter(|pair| (26 + pair[1] - pair[0]) % 26 == step).count();\n    \
         assert!((790..1210).contains(&count), \"a step of {step} letters came {count} times\");\n}"
            .to_string()
    } else {
        format!(
            "let letters = draws.concat();\nfor letter in 'A'..='Z' {{\n    \
             let share = 26.0 * letters.matches(letter).count() as f64 / letters.len() as f64;\n    \
             assert!((share - 1.0).abs() < {}, \"{{letter}} comes {{share}} times as often as it should\");\n}}",
            if says(&[Flaw::SlightlyUneven]) { 0.035 } else { 0.21 }
        )
    };
    let of_racks = summary.starts_with("racks");
    let count = match says(&[Flaw::SlightlyUneven]) {
        true => 1_000_000 / if of_racks { rack_size() } else { 1 },
        false => EXAMPLE_DRAWS as usize,
    };
    let draw =
        if of_racks { "Scrabble::new().letters()" } else { "Tile::new().letter().to_string()" };
    format!("let draws: Vec<String> = (0..{count}).map(|_| scrabble::{draw}).collect();\n{check}")
}

/// `counts` is a list of numbers, which is empty if the draws could not be read.
fn flaw_in_counts(counts: &str) -> Option<Flaw> {
    let counts: Vec<usize> = counts.split('/').flat_map(str::parse).collect();
    let is_uneven = |&count: &usize| is_unbelievable(count, counts.iter().sum(), 1.0 / 26.0);
    counts.iter().any(is_uneven).then_some(Flaw::SlightlyUneven)
}

fn flaw_in_tiles(tiles: &[&str]) -> Option<Flaw> {
    if tiles.len() != TILES || tiles.iter().any(|tile| tile.len() != 1) {
        return Some(Flaw::NotLetters);
    }
    let letters = tiles.concat().into_bytes();
    flaw_in_letters(&letters).or_else(|| {
        // The steps between independent letters are themselves independent and even.
        let steps: Vec<u8> =
            letters.windows(2).map(|pair| b'A' + (26 + pair[1] - pair[0]) % 26).collect();
        flaw_in_letters(&steps).map(|_| Flaw::FollowsAPattern)
    })
}

fn flaw_in_racks(racks: &[&str]) -> Option<Flaw> {
    let size = rack_size();
    if racks.len() != RACKS || racks.iter().any(|rack| rack.chars().count() != size) {
        return Some(Flaw::WrongSize);
    }
    let different: HashSet<&&str> = racks.iter().collect();
    let mut with_variety = vec![0; size + 1];
    for rack in racks {
        with_variety[letter_set(rack.as_bytes()).count_ones() as usize] += 1;
    }
    let chances = chances_of_variety();
    let has_a_letter_thrice =
        |rack: &&str| rack.chars().any(|letter| rack.matches(letter).count() > 2);

    if different.len() == 1 {
        return Some(Flaw::AlwaysTheSame);
    } else if with_variety[1] == RACKS {
        return Some(Flaw::OneTileCopied);
    } else if let Some(flaw) = flaw_in_letters(racks.concat().as_bytes()) {
        return Some(flaw);
    } else if with_variety[size] == RACKS {
        return Some(Flaw::NeverRepeats);
    } else if !racks.iter().any(has_a_letter_thrice)
        && is_unbelievable(0, RACKS, chance_of_thrice())
    {
        return Some(Flaw::NeverThrice);
    } else if (1..=size)
        .any(|letters| is_unbelievable(with_variety[letters], RACKS, chances[letters]))
    {
        return Some(Flaw::Dependent);
    }
    let chance_of_a_repeat = RACKS as f64 * chance_of_a_match();
    let repeats = RACKS - different.len();
    let too_many = repeats as f64 > RACKS as f64 * chance_of_a_repeat;
    (too_many && is_unbelievable(repeats, RACKS, chance_of_a_repeat)).then_some(Flaw::FewRacks)
}

fn flaw_in_letters(letters: &[u8]) -> Option<Flaw> {
    let mut counts = [0; 26];
    for letter in letters {
        if !letter.is_ascii_uppercase() {
            return Some(Flaw::NotLetters);
        }
        counts[usize::from(letter - b'A')] += 1;
    }
    if counts.contains(&letters.len()) {
        return Some(Flaw::AlwaysTheSame);
    }
    if let Some((letter, _)) = ('A'..='Z').zip(counts).find(|&(_, count)| count == 0) {
        return Some(Flaw::NeverDrawn(letter));
    }
    let uneven = counts.iter().any(|&count| is_unbelievable(count, letters.len(), 1.0 / 26.0));
    uneven.then_some(Flaw::Uneven)
}

/// The chance, at most, that a random rack is the same as a given one, even if both are sorted.
fn chance_of_a_match() -> f64 {
    (1..=rack_size()).map(|tile| tile as f64 / 26.0).product()
}

/// The chance that a random rack has some letter three times or more.
fn chance_of_thrice() -> f64 {
    let arrangements = |from: usize, count: usize| {
        (from + 1 - count..=from).map(|factor| factor as f64).product::<f64>()
    };
    // With so many pairs: the ways to part the places into pairs and singles, and to give each a letter.
    let with_pairs = |pairs: usize| {
        let partings = arrangements(rack_size(), 2 * pairs)
            / arrangements(pairs, pairs)
            / 2f64.powi(pairs as i32);
        partings * arrangements(26, rack_size() - pairs)
    };
    1.0 - (0..=rack_size() / 2).map(with_pairs).sum::<f64>() / 26f64.powi(rack_size() as i32)
}

/// For each number, the chance that a random rack has exactly so many different letters.
fn chances_of_variety() -> Vec<f64> {
    let mut chances = vec![0.0; rack_size() + 1];
    chances[1] = 1.0;
    // Each further tile either repeats a letter or brings a new one.
    for _ in 1..rack_size() {
        for letters in (1..=rack_size()).rev() {
            let (repeats, is_new) = (letters as f64 / 26.0, (27 - letters) as f64 / 26.0);
            chances[letters] = chances[letters] * repeats + chances[letters - 1] * is_new;
        }
    }
    chances
}

/// A count at least this far from its mean has a chance of at most `exp(-trials * divergence)`.
fn is_unbelievable(count: usize, trials: usize, chance: f64) -> bool {
    let seen = count as f64 / trials as f64;
    let term = |seen: f64, chance: f64| if seen == 0.0 { 0.0 } else { seen * (seen / chance).ln() };
    let divergence = term(seen, chance) + term(1.0 - seen, 1.0 - chance);
    trials as f64 * divergence > -ALPHA.ln()
}
