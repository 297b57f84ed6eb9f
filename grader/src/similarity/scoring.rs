//! How alike each two submissions are, given what is usual.
//!
//! Function by function, it asks how alike two are, and how few others are as alike. Honest pairs
//! often match in some functions, but a copy matches in all. Rare shared comments, names and wrong
//! answers then raise the score.

use std::collections::HashMap;

use super::features::{Feature, Kind};
use crate::assignment::interface::FUNCTIONS;
use crate::parallel;

/// What each part counts for: `Tile`, and then the functions of `Scrabble`. `words` and `==`
/// leave the most to choose.
const PART_SHARES: [f32; PARTS] = [0.065, 0.135, 0.135, 0.095, 0.27, 0.095, 0.205];
const PARTS: usize = FUNCTIONS.len() - 2;

/// A way of seeing the code.
struct View {
    kind: Kind,
    share: f32,
    /// How strongly a function that differs in this view speaks against copying.
    strictness: f32,
}

/// A disguise changes the wording far more than the flow.
const VIEWS: [View; 2] = [
    View { kind: Kind::Wording, share: 0.2, strictness: 1.5 },
    View { kind: Kind::Flow, share: 0.8, strictness: 15.0 },
];

/// The share of a pair's closeness that is kept only if no function differs.
const FOR_NO_DIFFERENCE: f32 = 1.0 / 3.0;
/// So much weight counts as shared by any two functions, which keeps a trifle from deciding.
const TRIFLE: f32 = 0.5;

/// Someone who writes like many others is close to all of them. So a pair's closeness is lowered by
/// half of how much closer than usual their third to eighth nearest are. The first two may be copies.
const CROWD: std::ops::Range<usize> = 2..8;
const USUAL_CROWD: f32 = 0.35;

/// Evidence that is weighed over the whole submission.
struct Extra {
    kind: Kind,
    /// The higher, the less is made of anything but the very rare.
    power: i32,
    /// So much weight must be shared before an overlap counts for half.
    damping: f32,
    /// The overlap that honest work can reach.
    floor: f32,
    /// How much of the remaining doubt a whole overlap removes.
    strength: f32,
}

const EXTRAS: [Extra; 4] = [
    Extra { kind: Kind::Phrase, power: 2, damping: 25.0, floor: 0.55, strength: 0.8 },
    Extra { kind: Kind::Comment, power: 4, damping: 12.0, floor: 0.12, strength: 0.8 },
    Extra { kind: Kind::Name, power: 4, damping: 4.0, floor: 0.3, strength: 0.6 },
    Extra { kind: Kind::WrongAnswer, power: 1, damping: 0.5, floor: 0.0, strength: 0.15 },
];

/// A submission's features, without their places.
pub struct Profile(Vec<(Kind, u8, u64)>);

impl Profile {
    pub fn of(features: &[Feature]) -> Self {
        let part =
            |feature: &Feature| feature.function.saturating_sub(FUNCTIONS.len() - PARTS) as u8;
        let mut all: Vec<_> =
            features.iter().map(|feature| (feature.kind, part(feature), feature.hash)).collect();
        all.sort_unstable();
        all.dedup();
        all.shrink_to_fit();
        Self(all)
    }

    /// Those of one kind, in one part or in all.
    fn within(&self, kind: Kind, part: Option<u8>) -> &[(Kind, u8, u64)] {
        let (first, last) = ((kind, part.unwrap_or(0)), (kind, part.unwrap_or(u8::MAX)));
        let start = self.0.partition_point(|&(kind, part, _)| (kind, part) < first);
        &self.0[start..self.0.partition_point(|&(kind, part, _)| (kind, part) <= last)]
    }
}

pub struct Scores {
    /// How unusual each pair's closeness in code is.
    closeness: Vec<Vec<f32>>,
    crowds: Vec<f32>,
    /// What is left of the doubt after the extras.
    doubt: Vec<Vec<f32>>,
    holders: HashMap<u64, Vec<u32>>,
    population: usize,
}

impl Scores {
    pub fn new(profiles: &[&Profile]) -> Self {
        let mut holders: HashMap<u64, Vec<u32>> = HashMap::new();
        for (index, profile) in (0..).zip(profiles) {
            profile.0.iter().for_each(|&(.., hash)| holders.entry(hash).or_default().push(index));
        }
        let mut scores = Self {
            closeness: Vec::new(),
            crowds: Vec::new(),
            doubt: Vec::new(),
            holders,
            population: profiles.len(),
        };
        let count = profiles.len();
        let everyone: Vec<usize> = (0..count).collect();
        let closeness = scores.closeness_in_code(profiles);
        let mut doubt = vec![vec![1.0; count]; count];
        for extra in EXTRAS {
            let channel = scores.channel(profiles, extra.kind, None, extra.power);
            for (row, overlaps) in doubt
                .iter_mut()
                .zip(parallel::map(&everyone, |&one| channel.overlaps(one, extra.damping)))
            {
                let beyond =
                    |overlap: f32| ((overlap - extra.floor) / (1.0 - extra.floor)).max(0.0);
                row.iter_mut()
                    .zip(overlaps)
                    .for_each(|(doubt, overlap)| *doubt *= 1.0 - extra.strength * beyond(overlap));
            }
        }
        scores.crowds = parallel::map(&everyone, |&one| {
            let mut nearest = closeness[one].clone();
            nearest.swap_remove(one);
            nearest.sort_unstable_by(|one, other| other.total_cmp(one));
            nearest[CROWD].iter().sum::<f32>() / CROWD.len() as f32
        });
        (scores.closeness, scores.doubt) = (closeness, doubt);
        scores
    }

    fn closeness_in_code(&self, profiles: &[&Profile]) -> Vec<Vec<f32>> {
        let everyone: Vec<usize> = (0..profiles.len()).collect();
        // For each pair, what speaks for copying and what against.
        let mut sums = vec![vec![(0.0_f32, 0.0_f32); profiles.len()]; profiles.len()];
        for (part, part_share) in (0..).zip(PART_SHARES) {
            let has_written =
                |&one: &usize| !profiles[one].within(Kind::Wording, Some(part)).is_empty();
            let writers: Vec<usize> = everyone.iter().copied().filter(has_written).collect();
            for View { kind, share, strictness } in VIEWS {
                let channel = self.channel(profiles, kind, Some(part), 1);
                let overlaps = parallel::map(&everyone, |&one| channel.overlaps(one, TRIFLE));
                let surprise = parallel::map(&everyone, |&one| self.surprise(one, &overlaps[one]));
                for &one in &writers {
                    for &other in &writers {
                        let smaller = channel.totals[one].min(channel.totals[other]);
                        let matched = overlaps[one][other] + TRIFLE / (smaller + TRIFLE);
                        let unusual = (surprise[one][other] + surprise[other][one]) / 2.0;
                        let counted = if kind == Kind::Flow { matched } else { 1.0 };
                        let (alike, unlike) = &mut sums[one][other];
                        *alike += share * part_share * counted * (1.0 + unusual) / 2.0;
                        *unlike += strictness * (1.0 - matched) / PARTS as f32;
                    }
                }
            }
        }
        let settle = |(alike, unlike): (f32, f32)| {
            alike * (1.0 - FOR_NO_DIFFERENCE * (1.0 - (-unlike).exp()))
        };
        sums.into_iter().map(|row| row.into_iter().map(settle).collect()).collect()
    }

    /// From 0 to 1.
    pub fn of(&self, one: usize, other: usize) -> f32 {
        let crowd = ((self.crowds[one] + self.crowds[other]) / 2.0 - USUAL_CROWD).max(-0.05);
        let closeness = (self.closeness[one][other] - crowd / 2.0).clamp(0.0, 1.0);
        1.0 - (1.0 - closeness) * self.doubt[one][other]
    }

    /// 1 for what at most two have, falling to 0 for what all have.
    pub fn rarity(&self, hash: u64) -> f32 {
        self.rarity_among(self.holders.get(&hash).map_or(0, Vec::len).saturating_sub(1))
    }

    fn rarity_among(&self, others: usize) -> f32 {
        1.0 - (others.max(1) as f32).ln() / (self.population as f32 - 1.0).ln()
    }

    fn channel<'a>(
        &'a self,
        profiles: &[&Profile],
        kind: Kind,
        part: Option<u8>,
        power: i32,
    ) -> Channel<'a> {
        let weighed = |profile: &&Profile| {
            let own = profile.within(kind, part).iter();
            own.map(|(.., hash)| &self.holders[hash][..])
                .map(|holders| (self.rarity_among(holders.len() - 1).powi(power), holders))
                .collect::<Vec<_>>()
        };
        let features: Vec<_> = profiles.iter().map(weighed).collect();
        let totals =
            features.iter().map(|own| own.iter().map(|(weight, _)| weight).sum()).collect();
        Channel { features, totals }
    }

    /// For each submission: how few are at least as close to `one`.
    fn surprise(&self, one: usize, overlaps: &[f32]) -> Vec<f32> {
        // Rounded, so that the same code ties whatever order its weights were added in.
        let rounded = |overlap: f32| (overlap * 4096.0).round() as usize;
        let mut as_close = vec![0_u32; 4098];
        overlaps
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != one)
            .for_each(|(_, &overlap)| as_close[rounded(overlap)] += 1);
        (0..as_close.len() - 1).rev().for_each(|level| as_close[level] += as_close[level + 1]);
        overlaps
            .iter()
            .map(|&overlap| self.rarity_among(as_close[rounded(overlap)] as usize))
            .collect()
    }
}

/// One kind of feature: for each submission, the weight of each that it has and who else has it.
struct Channel<'a> {
    features: Vec<Vec<(f32, &'a [u32])>>,
    totals: Vec<f32>,
}

impl Channel<'_> {
    /// With everyone, as a share of the smaller of the two: padding a copy does not dilute it.
    fn overlaps(&self, one: usize, damping: f32) -> Vec<f32> {
        let mut shared = vec![0.0; self.totals.len()];
        for (weight, holders) in &self.features[one] {
            holders.iter().for_each(|&holder| shared[holder as usize] += weight);
        }
        shared
            .iter()
            .zip(&self.totals)
            .map(|(shared, total)| shared / (total.min(self.totals[one]) + damping))
            .collect()
    }
}
