//! Whether draws can be random over A to Z.
//!
//! Every check counts how often something happened in independent trials, and refuses
//! the count only if Chernoff's bound puts its chance below [`ALPHA`]. There are fewer
//! than 200 such tails, so a right solution is refused less than twice in 10^10 runs.
//! The order of the tiles within a rack is never looked at: a rack may be kept sorted.

use std::collections::HashSet;
use std::fmt;

pub const TILES: usize = 13_000;
pub const RACKS: usize = 2_000;

const ALPHA: f64 = 1e-12;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flaw {
    NotLetters,
    NotSeven,
    AlwaysTheSame,
    NeverDrawn(char),
    Uneven,
    FollowsAPattern,
    OneTileCopied,
    NeverRepeats,
    Dependent,
    FewRacks,
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::NotLetters => "some tiles are not capital letters from A to Z",
            Self::NotSeven => "some racks do not have seven tiles",
            Self::AlwaysTheSame => "the result is the same every time",
            Self::NeverDrawn(letter) => return write!(formatter, "{letter} is never drawn"),
            Self::Uneven => "some letters come up far more often than others",
            Self::FollowsAPattern => "each letter depends on the one drawn before it",
            Self::OneTileCopied => "every rack is one letter seven times",
            Self::NeverRepeats => "no rack ever has a letter twice",
            Self::Dependent => {
                "letters repeat within a rack far more or far less often than by chance"
            }
            Self::FewRacks => "the same racks come up again and again",
        })
    }
}

pub fn flaw_in_tiles(tiles: &[String]) -> Option<Flaw> {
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

pub fn flaw_in_racks(racks: &[String]) -> Option<Flaw> {
    if racks.len() != RACKS || racks.iter().any(|rack| rack.chars().count() != 7) {
        return Some(Flaw::NotSeven);
    }
    let different: HashSet<&String> = racks.iter().collect();
    let variety = |rack: &String| rack.chars().collect::<HashSet<_>>().len();
    let varieties: Vec<usize> = racks.iter().map(variety).collect();
    let with = |letters: usize| varieties.iter().filter(|&&found| found == letters).count();

    if different.len() == 1 {
        return Some(Flaw::AlwaysTheSame);
    } else if with(1) == RACKS {
        return Some(Flaw::OneTileCopied);
    } else if let Some(flaw) = flaw_in_letters(racks.concat().as_bytes()) {
        return Some(flaw);
    } else if with(7) == RACKS {
        return Some(Flaw::NeverRepeats);
    } else if (1..=7)
        .any(|letters| is_unbelievable(with(letters), RACKS, chance_of_variety(letters)))
    {
        return Some(Flaw::Dependent);
    }
    // Even if racks are sorted, one matches any of those before it with at most this chance.
    let chance_of_a_repeat = RACKS as f64 * 5040.0 / 26_f64.powi(7);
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

/// The chance that seven random tiles show exactly `letters` different letters.
fn chance_of_variety(letters: usize) -> f64 {
    // The ways to part seven tiles into 1 to 7 groups (Stirling numbers of the second kind).
    const PARTITIONS: [f64; 7] = [1.0, 63.0, 301.0, 350.0, 140.0, 21.0, 1.0];
    let choices: f64 = (0..letters).map(|taken| (26 - taken) as f64).product();
    PARTITIONS[letters - 1] * choices / 26_f64.powi(7)
}

/// A count at least this far from its mean has a chance of at most `exp(-trials * divergence)`.
fn is_unbelievable(count: usize, trials: usize, chance: f64) -> bool {
    let seen = count as f64 / trials as f64;
    let term = |seen: f64, chance: f64| if seen == 0.0 { 0.0 } else { seen * (seen / chance).ln() };
    let divergence = term(seen, chance) + term(1.0 - seen, 1.0 - chance);
    trials as f64 * divergence > -ALPHA.ln()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::super::exam::Dice;
    use super::*;

    /// The exact binomial chance of all the counts that would be refused.
    fn chance_of_refusal(trials: usize, chance: f64) -> f64 {
        let mut log_mass = trials as f64 * (-chance).ln_1p();
        let mut refused = 0.0;
        for count in 0..=trials {
            if is_unbelievable(count, trials, chance) {
                refused += log_mass.exp();
            }
            log_mass +=
                ((trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance)).ln();
        }
        refused
    }

    #[test]
    fn a_right_solution_is_refused_less_than_once_in_a_billion_runs() {
        let letters =
            [TILES, TILES - 1, 7 * RACKS].map(|draws| 26.0 * chance_of_refusal(draws, 1.0 / 26.0));
        let varieties = (1..=7).map(|letters| chance_of_refusal(RACKS, chance_of_variety(letters)));
        let total = letters.into_iter().chain(varieties).sum::<f64>() + ALPHA;
        assert!(0.0 < total && total < 2e-10, "{total}");
        assert!(((1..=7).map(chance_of_variety).sum::<f64>() - 1.0).abs() < 1e-12);
    }

    fn text(letters: &[u8]) -> String {
        String::from_utf8(letters.to_vec()).unwrap()
    }

    #[rstest]
    #[case(|dice: &mut Dice, _| dice.letter(), None)]
    #[case(|_: &mut Dice, _| b'A', Some(Flaw::AlwaysTheSame))]
    #[case(|dice: &mut Dice, _| dice.letter().min(b'Y'), Some(Flaw::NeverDrawn('Z')))]
    #[case(|dice: &mut Dice, _| dice.letter() + 1, Some(Flaw::NotLetters))]
    #[case(|dice: &mut Dice, _| b'A' + dice.below(27) as u8 % 26, Some(Flaw::Uneven))]
    #[case(|_: &mut Dice, draw| b'A' + (draw % 26) as u8, Some(Flaw::FollowsAPattern))]
    fn tiles(#[case] draw: fn(&mut Dice, usize) -> u8, #[case] flaw: Option<Flaw>) {
        let mut dice = Dice::new("secret", "tiles");
        let tiles: Vec<String> = (0..TILES).map(|index| text(&[draw(&mut dice, index)])).collect();
        assert_eq!(flaw_in_tiles(&tiles), flaw);
    }

    #[rstest]
    #[case(|dice: &mut Dice| dice.fill(b"").0, None)]
    #[case(|dice: &mut Dice| dice.fill(b"").sorted().0, None)]
    #[case(|dice: &mut Dice| [dice.letter(); 7], Some(Flaw::OneTileCopied))]
    #[case(|dice: &mut Dice| dice.fill_distinct(b"").0, Some(Flaw::NeverRepeats))]
    #[case(|dice: &mut Dice| dice.fill(b"A").0, Some(Flaw::Uneven))]
    #[case(|dice: &mut Dice| { let twin = dice.letter(); dice.fill(&[twin; 2]).0 }, Some(Flaw::Dependent))]
    fn racks(#[case] draw: fn(&mut Dice) -> [u8; 7], #[case] flaw: Option<Flaw>) {
        let mut dice = Dice::new("secret", "racks");
        let racks: Vec<String> = (0..RACKS).map(|_| text(&draw(&mut dice))).collect();
        assert_eq!(flaw_in_racks(&racks), flaw);
    }
}
