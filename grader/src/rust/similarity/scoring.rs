//! How alike each two submissions are, given what is usual.
//!
//! Part by part, it asks how alike two are, and how few others are as alike. Honest pairs often
//! match in some parts, but a copy matches in all. Rare shared comments, names and wrong answers
//! then raise the score, and the amount of code that the two share sets a ceiling on it.
//! Where a constant gives no other reason, it was tuned on `tests/data/class/` and public answers to Exercism.

use super::census::{Census, Profile};
use super::features::{Feature, FeatureKind};
use super::neighbours::{Effort, Neighbours, Shared};
use crate::assignment::Interface;

/// A pair is listed for review from this score. It is above what honest pairs were seen to reach.
pub const REVIEW_FROM: f32 = 0.77;

/// A way of seeing the code of one part.
struct View {
    kind: FeatureKind,
    /// How much it counts. The shares add up to 1.
    share: f32,
    /// How strongly a part that differs in this view speaks against copying.
    strictness: f32,
}

/// A disguise changes the tokens far more than the flow.
const VIEWS: [View; 2] = [
    View { kind: FeatureKind::ShortRun, share: 0.2, strictness: 1.5 },
    View { kind: FeatureKind::Flow, share: 0.8, strictness: 15.0 },
];

/// The share of a pair's closeness that is kept only if no part differs.
const FOR_NO_DIFFERENCE: f32 = 1.0 / 3.0;
/// So much weight counts as shared by any two parts, which keeps a trifle from deciding.
const TRIFLE: f32 = 0.5;

/// Someone who writes like many others is close to all of them. Their crowd is their third to
/// eighth nearest, since the first two may be copies.
const CROWD: std::ops::Range<usize> = 2..8;
/// How close a crowd usually is. A pair's closeness is lowered by half of any excess.
const USUAL_CROWD: f32 = 0.35;
/// A crowd that is further off raises it, but counts as no further than this below the usual.
const MOST_BELOW_USUAL: f32 = 0.05;

/// Evidence that is weighed over the whole submission, and can only raise a score.
struct Clue {
    kind: FeatureKind,
    /// The higher, the less is made of anything but the very rare.
    power: i32,
    /// So much weight must be shared before an overlap counts for half.
    damping: f32,
    /// The overlap that honest work can reach.
    floor: f32,
    /// How much of the remaining doubt a whole overlap removes.
    strength: f32,
}

const CLUES: [Clue; 4] = [
    Clue { kind: FeatureKind::LongRun, power: 2, damping: 25.0, floor: 0.55, strength: 0.8 },
    Clue { kind: FeatureKind::Comment, power: 4, damping: 12.0, floor: 0.12, strength: 0.8 },
    Clue { kind: FeatureKind::Name, power: 4, damping: 4.0, floor: 0.3, strength: 0.6 },
    Clue { kind: FeatureKind::WrongAnswer, power: 1, damping: 0.5, floor: 0.0, strength: 0.15 },
];

/// A small class cannot show what is usual, and a short program can be the same by chance. So a
/// pair reaches review only if it shares this many runs of [`FeatureKind::Skeleton`], which is
/// about six lines that do not repeat each other. Independent answers to one-function exercises
/// were seen to be identical up to 36.
const FEWEST_SHARED: f32 = 40.0;
/// It must also share this much of the shorter of the two.
const LEAST_SHARED: f32 = 1.0 / 3.0;
/// The ceiling for a pair that shares no run. It is high, so that a rewritten copy ranks well.
const LOWEST_CEILING: f32 = 0.55;

/// Overlaps are ranked in so many steps, so that the same code ties whatever order its weights
/// were added in.
const LEVELS: usize = 4096;

/// Features are weighed in categories: the skeleton, each clue, and then each view of each part.
const SKELETON: usize = 0;
const FIRST_CLUE: usize = 1;
const FIRST_VIEW: usize = FIRST_CLUE + CLUES.len();

fn category_of_view(part: usize, view: usize) -> usize {
    FIRST_VIEW + part * VIEWS.len() + view
}

/// For each category, the power of its rarity that a feature weighs. To the power of 0, each run
/// of the skeleton weighs 1.
fn powers(interface: &Interface) -> Vec<i32> {
    let views = vec![1; interface.parts.len().max(1) * VIEWS.len()];
    [&[0], &CLUES.map(|clue| clue.power)[..], &views].concat()
}

pub fn profile(interface: &Interface, features: &[Feature]) -> Profile {
    let mut part_of = vec![0; interface.functions.len().max(1)];
    for (index, part) in interface.parts.iter().enumerate() {
        part.functions.iter().for_each(|&function| part_of[function] = index);
    }
    let mut profile = vec![Vec::new(); powers(interface).len()];
    for feature in features {
        let view = VIEWS.iter().position(|view| view.kind == feature.kind);
        let clue = CLUES.iter().position(|clue| clue.kind == feature.kind);
        let category = match (view, clue) {
            (Some(view), _) => category_of_view(part_of[feature.function], view),
            (_, Some(clue)) => FIRST_CLUE + clue,
            _ => SKELETON,
        };
        profile[category].push(feature.hash);
    }
    for hashes in &mut profile {
        hashes.sort_unstable();
        hashes.dedup();
    }
    // A copy has no spare room, and leaves none of the gaps in the heap that shrinking does.
    profile.clone()
}

/// What one submission has in common with one of its neighbours.
struct Likeness {
    other: u32,
    /// How unusually close their code is. It is first found as each of the two sees it.
    closeness: f32,
    /// What is left of the doubt about the pair after the clues.
    doubt: f32,
    /// The most that the pair can score, for the amount of code that it shares.
    ceiling: f32,
}

/// The score of each pair of neighbours in a class.
pub struct Scores {
    census: Census,
    /// For each submission, in the order of its neighbours.
    likenesses: Vec<Vec<Likeness>>,
    /// How close each submission's crowd is to it.
    crowds: Vec<f32>,
}

impl Scores {
    pub fn new(interface: &Interface, profiles: Vec<Profile>, effort: Effort) -> Self {
        let census = Census::of(profiles, &powers(interface));
        let neighbours = Neighbours::find(&census, effort);
        let parts = written_parts(interface, &census);
        let mut likenesses = census.for_each(census.holders.len(), |one, zeros| {
            let shared = neighbours.shared(&census, one, zeros);
            Comparison { census: &census, one, shared }.likenesses(&parts)
        });
        average_closeness(&mut likenesses);
        let crowds = likenesses.iter().map(|own| crowd(own)).collect();
        Self { census, likenesses, crowds }
    }

    /// The score of each pair, from 0 to 1, with its members' places in order.
    pub fn pairs(&self) -> impl Iterator<Item = (f32, [u32; 2])> {
        (0..).zip(&self.likenesses).flat_map(move |(one, own)| {
            let later = own.iter().filter(move |likeness| likeness.other > one);
            later.map(move |likeness| (self.score(one, likeness), [one, likeness.other]))
        })
    }

    fn score(&self, one: u32, likeness: &Likeness) -> f32 {
        let crowd = (self.crowds[one as usize] + self.crowds[likeness.other as usize]) / 2.0;
        let excess = (crowd - USUAL_CROWD).max(-MOST_BELOW_USUAL);
        let closeness = (likeness.closeness - excess / 2.0).clamp(0.0, 1.0);
        (1.0 - (1.0 - closeness) * likeness.doubt).min(likeness.ceiling)
    }

    /// 1 for a feature that at most two have, falling to 0 for one that all have.
    pub fn rarity(&self, hash: u64) -> f32 {
        self.census.rarity_of(hash)
    }
}

/// The first view is of tokens, which any code has.
fn has_written(census: &Census, one: usize, part: usize) -> bool {
    !census.features[one][category_of_view(part, 0)].is_empty()
}

/// Each part that anyone has written, with its share of those. With no parts, all the code is one.
fn written_parts(interface: &Interface, census: &Census) -> Vec<(usize, f32)> {
    let mut parts: Vec<(usize, f32)> =
        interface.parts.iter().map(|part| part.share).enumerate().collect();
    parts.extend(parts.is_empty().then_some((0, 1.0)));
    let is_written = |part| (0..census.population()).any(|one| has_written(census, one, part));
    parts.retain(|&(part, share)| share > 0.0 && is_written(part));
    let total: f32 = parts.iter().map(|(_, share)| share).sum();
    parts.into_iter().map(|(part, share)| (part, share / total)).collect()
}

/// Gives both members of each pair the mean of what the two see.
fn average_closeness(likenesses: &mut [Vec<Likeness>]) {
    for one in 0..likenesses.len() {
        let (earlier, rest) = likenesses.split_at_mut(one);
        for own in rest[0].iter_mut().take_while(|own| (own.other as usize) < one) {
            let theirs = &mut earlier[own.other as usize];
            let index = theirs.partition_point(|likeness| (likeness.other as usize) < one);
            own.closeness = (own.closeness + theirs[index].closeness) / 2.0;
            theirs[index].closeness = own.closeness;
        }
    }
}

/// The mean closeness of a submission's crowd. A class may be too small to show it.
fn crowd(likenesses: &[Likeness]) -> f32 {
    let mut nearest: Vec<f32> = likenesses.iter().map(|likeness| likeness.closeness).collect();
    nearest.sort_unstable_by(|one, other| other.total_cmp(one));
    let member = |index| nearest.get(index).copied().unwrap_or(USUAL_CROWD);
    CROWD.map(member).sum::<f32>() / CROWD.len() as f32
}

/// One submission beside the others that it is compared with. A slot is a place among those.
struct Comparison<'a> {
    census: &'a Census,
    one: usize,
    shared: Shared,
}

impl Comparison<'_> {
    fn likenesses(&self, parts: &[(usize, f32)]) -> Vec<Likeness> {
        let others = &self.shared.others;
        let mut slots: Vec<usize> =
            (0..others.len()).filter(|&slot| others[slot].is_a_neighbour).collect();
        slots.sort_by_key(|&slot| others[slot].place);
        let likeness = |(&slot, closeness): (&usize, f32)| Likeness {
            other: others[slot].place as u32,
            closeness,
            doubt: self.doubt(slot),
            ceiling: self.ceiling(slot),
        };
        slots.iter().zip(self.closeness(parts, &slots)).map(likeness).collect()
    }

    /// The total weight, in one category, of whichever of the two has less.
    fn smaller(&self, category: usize, slot: usize) -> f32 {
        let totals = &self.census.totals;
        totals[self.one][category].min(totals[self.shared.others[slot].place][category])
    }

    /// What the two share, as a share of the smaller, so that padding a copy does not dilute it.
    fn overlap(&self, category: usize, slot: usize, damping: f32) -> f32 {
        self.shared.weights[category][slot] / (self.smaller(category, slot) + damping)
    }

    fn closeness(&self, parts: &[(usize, f32)], slots: &[usize]) -> Vec<f32> {
        // For each pair, what speaks for copying and what against.
        let mut sums = vec![(0.0_f32, 0.0_f32); slots.len()];
        for &(part, part_share) in
            parts.iter().filter(|(part, _)| has_written(self.census, self.one, *part))
        {
            for (view, View { kind, share, strictness }) in VIEWS.into_iter().enumerate() {
                let category = category_of_view(part, view);
                let as_close = self.as_close(category);
                for (&slot, (alike, unlike)) in slots.iter().zip(&mut sums) {
                    if !has_written(self.census, self.shared.others[slot].place, part) {
                        continue;
                    }
                    let overlap = self.overlap(category, slot, TRIFLE);
                    let matched = overlap + TRIFLE / (self.smaller(category, slot) + TRIFLE);
                    let unusual = self.census.rarity(as_close[level(overlap)]);
                    let counted = if kind == FeatureKind::Flow { matched } else { 1.0 };
                    *alike += share * part_share * counted * (1.0 + unusual) / 2.0;
                    *unlike += strictness * (1.0 - matched) / parts.len() as f32;
                }
            }
        }
        let settle = |(alike, unlike): (f32, f32)| {
            alike * (1.0 - FOR_NO_DIFFERENCE * (1.0 - (-unlike).exp()))
        };
        sums.into_iter().map(settle).collect()
    }

    /// For each level of overlap, how many of the class reach it.
    fn as_close(&self, category: usize) -> Vec<f32> {
        let mut counts = vec![0.0; LEVELS + 1];
        for (slot, other) in self.shared.others.iter().enumerate() {
            counts[level(self.overlap(category, slot, TRIFLE))] += other.stands_for;
        }
        (0..LEVELS).rev().for_each(|level| counts[level] += counts[level + 1]);
        counts
    }

    fn doubt(&self, slot: usize) -> f32 {
        let left_by = |(index, clue): (usize, &Clue)| {
            let overlap = self.overlap(FIRST_CLUE + index, slot, clue.damping);
            1.0 - clue.strength * ((overlap - clue.floor) / (1.0 - clue.floor)).max(0.0)
        };
        CLUES.iter().enumerate().map(left_by).product()
    }

    /// It rises with the runs that two share, and is [`REVIEW_FROM`] where they share just enough.
    fn ceiling(&self, slot: usize) -> f32 {
        let enough = FEWEST_SHARED.max(LEAST_SHARED * self.smaller(SKELETON, slot));
        let shared = self.shared.weights[SKELETON][slot];
        REVIEW_FROM + (REVIEW_FROM - LOWEST_CEILING) * (shared / enough - 1.0)
    }
}

fn level(overlap: f32) -> usize {
    ((overlap * LEVELS as f32).round() as usize).min(LEVELS)
}
