//! Which pairs are scored. In a large class, all of them would take too long. There, each
//! submission is scored against those that share most of what is rare in it, and a sample of the
//! class shows how close others usually are. So the work grows with the class, and not its square.

use super::census::Census;
use super::hash;

/// How much comparing is done for each submission.
#[derive(Clone, Copy)]
pub struct Effort {
    /// In a class of up to this many, every pair is scored.
    pub all_pairs_up_to: usize,
    /// In a larger one: the size of the sample, and how many neighbours each submission chooses.
    pub sampled: usize,
    pub chosen: usize,
    /// How many holders of its features a submission goes through to choose, rarest first.
    pub visits: usize,
}

impl Effort {
    /// In a large class, a submission then costs about as much as it does in a class of 500.
    pub const USUAL: Self =
        Self { all_pairs_up_to: 1000, sampled: 256, chosen: 32, visits: 30_000 };
}

/// So much weight is added to a submission's own, so that a nearly empty one is not close to all.
const DAMPING: f32 = 20.0;

/// Whom each submission is compared with.
pub struct Neighbours {
    /// For each submission, in order, the others that it is scored against. Each is mutual.
    of: Vec<Vec<u32>>,
    /// In order. In a small class it is everyone.
    sample: Vec<u32>,
    /// For each feature, the places in `sample` of those who have it.
    sampled_holders: Vec<Vec<u16>>,
}

/// What one submission has in common with the sample, and with its neighbours.
pub struct Shared {
    pub others: Vec<Other>,
    /// For each category, the weight that it shares with each of `others`.
    pub weights: Vec<Vec<f32>>,
}

/// A submission that another is compared with.
pub struct Other {
    pub place: usize,
    pub is_a_neighbour: bool,
    /// How many of the class it counts as. A neighbour is only itself.
    pub stands_for: f32,
}

impl Neighbours {
    pub fn find(census: &Census, effort: Effort) -> Self {
        let mut sample: Vec<u32> = (0..census.population() as u32).collect();
        let of = if sample.len() <= effort.all_pairs_up_to {
            let others = |one: &u32| sample.iter().copied().filter(|other| other != one).collect();
            sample.iter().map(others).collect()
        } else {
            sample.sort_by_cached_key(|&place| hash(place));
            sample.truncate(effort.sampled);
            sample.sort_unstable();
            made_mutual(choose(census, effort))
        };
        let mut sampled_holders = vec![Vec::new(); census.holders.len()];
        for (slot, &place) in (0..).zip(&sample) {
            for &feature in census.features[place as usize].iter().flatten() {
                sampled_holders[feature as usize].push(slot);
            }
        }
        Self { of, sample, sampled_holders }
    }

    /// `zeros` has one for each feature.
    pub fn shared(&self, census: &Census, one: usize, zeros: &mut [f32]) -> Shared {
        let unsampled =
            self.of[one].iter().filter(|other| self.sample.binary_search(other).is_err());
        let unsampled: Vec<u32> = unsampled.copied().collect();
        let of_category = |(category, own): (usize, &Vec<u32>)| {
            let mut shared = vec![0.0; self.sample.len()];
            for &feature in own {
                let weight = census.weights[feature as usize];
                zeros[feature as usize] = weight;
                for &slot in &self.sampled_holders[feature as usize] {
                    shared[usize::from(slot)] += weight;
                }
            }
            shared.extend(unsampled.iter().map(|&other| {
                let theirs = &census.features[other as usize][category];
                theirs.iter().map(|&feature| zeros[feature as usize]).sum::<f32>()
            }));
            own.iter().for_each(|&feature| zeros[feature as usize] = 0.0);
            shared
        };
        let weights = census.features[one].iter().enumerate().map(of_category).collect();
        Shared { others: self.others(one, &unsampled), weights }
    }

    fn others(&self, one: usize, unsampled: &[u32]) -> Vec<Other> {
        let is_a_neighbour = |place: &u32| self.of[one].binary_search(place).is_ok();
        let is_a_stranger = |place: &&u32| **place as usize != one && !is_a_neighbour(place);
        let strangers = self.of.len() - 1 - self.of[one].len();
        let each =
            strangers as f32 / self.sample.iter().filter(is_a_stranger).count().max(1) as f32;
        let other = |place: &u32| {
            let (is_a_neighbour, place) = (is_a_neighbour(place), *place as usize);
            let stands_for = match () {
                _ if is_a_neighbour => 1.0,
                _ if place == one => 0.0,
                _ => each,
            };
            Other { place, is_a_neighbour, stands_for }
        };
        self.sample.iter().chain(unsampled).map(other).collect()
    }
}

/// For each submission, those that have the greatest share of its rarest features.
fn choose(census: &Census, effort: Effort) -> Vec<Vec<u32>> {
    let holders = |feature: u32| &census.holders[feature as usize];
    let weights: Vec<f32> = census
        .holders
        .iter()
        .map(|holders| census.rarity(holders.len() as f32 - 1.0).powi(2))
        .collect();
    let total = |own: &Vec<Vec<u32>>| own.iter().flatten().map(|&at| weights[at as usize]).sum();
    let totals: Vec<f32> = census.features.iter().map(total).collect();
    census.for_each(census.population(), |one, shared| {
        let mut own: Vec<u32> = census.features[one].concat();
        own.retain(|&feature| weights[feature as usize] > 0.0);
        own.sort_by_cached_key(|&feature| holders(feature).len());
        let visits = own.iter().flat_map(|&at| holders(at).iter().map(move |other| (at, *other)));
        let mut met = Vec::new();
        for (feature, other) in
            visits.take(effort.visits).filter(|&(_, other)| other as usize != one)
        {
            met.extend((shared[other as usize] == 0.0).then_some(other));
            shared[other as usize] += weights[feature as usize];
        }
        let share = |other: u32| {
            let smaller = totals[one].min(totals[other as usize]);
            (std::mem::take(&mut shared[other as usize]) / (smaller + DAMPING), other)
        };
        let mut met: Vec<(f32, u32)> = met.into_iter().map(share).collect();
        if met.len() > effort.chosen {
            met.select_nth_unstable_by(effort.chosen, |a, b| {
                b.0.total_cmp(&a.0).then(a.1.cmp(&b.1))
            });
        }
        met.iter().take(effort.chosen).map(|&(_, other)| other).collect()
    })
}

/// The first submission is everyone's neighbour, so that there are always pairs enough to list.
fn made_mutual(mut chosen: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    chosen[0] = (1..chosen.len() as u32).collect();
    let mut mutual = chosen.clone();
    for (one, others) in (0..).zip(&chosen) {
        others.iter().for_each(|&other| mutual[other as usize].push(one));
    }
    for others in &mut mutual {
        others.sort_unstable();
        others.dedup();
    }
    mutual
}
