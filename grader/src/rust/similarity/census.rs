//! Who has each feature, and so how much it weighs.

use std::collections::HashMap;

use crate::common::parallel;

/// Rarity is reckoned as if there were at least so many solutions. Otherwise what three students
/// in a class of five share would look usual.
const SMALLEST_POPULATION: usize = 30;

/// The hashes of a submission's features, each once, in the categories that are weighed apart.
pub type Profile = Vec<Vec<u64>>;

/// A class's features, each of which is known by a number.
pub struct Census {
    numbers: HashMap<u64, u32>,
    /// For each feature, the places of those who have it.
    pub holders: Vec<Vec<u32>>,
    /// For each feature, its rarity to the power of its category.
    pub weights: Vec<f32>,
    /// For each submission and category, its features and their total weight.
    pub features: Vec<Vec<Vec<u32>>>,
    pub totals: Vec<Vec<f32>>,
}

impl Census {
    /// There is one of `powers` for each category.
    pub fn of(profiles: Vec<Profile>, powers: &[i32]) -> Self {
        let (mut numbers, mut holders) = (HashMap::new(), Vec::<Vec<u32>>::new());
        let (mut features, mut power_of) = (Vec::new(), Vec::new());
        for (place, profile) in (0..).zip(profiles) {
            let mut number = |hash: &u64, power: i32| {
                let number = *numbers.entry(*hash).or_insert_with(|| {
                    holders.push(Vec::new());
                    power_of.push(power);
                    holders.len() as u32 - 1
                });
                holders[number as usize].push(place);
                number
            };
            let numbered = |(hashes, &power): (&Vec<u64>, &i32)| {
                hashes.iter().map(|hash| number(hash, power)).collect()
            };
            features.push(profile.iter().zip(powers).map(numbered).collect());
        }
        let mut census =
            Self { numbers, holders, features, weights: Vec::new(), totals: Vec::new() };
        let weight = |(holders, power): (&Vec<u32>, i32)| {
            census.rarity(holders.len() as f32 - 1.0).powi(power)
        };
        census.weights = census.holders.iter().zip(power_of).map(weight).collect();
        let total =
            |own: &Vec<u32>| own.iter().map(|&number| census.weights[number as usize]).sum();
        census.totals = census.features.iter().map(|own| own.iter().map(total).collect()).collect();
        census
    }

    pub fn population(&self) -> usize {
        self.features.len()
    }

    /// How rare it is to share something with so many others: 1 for one other, and 0 for all.
    pub fn rarity(&self, others: f32) -> f32 {
        let everyone = self.population().max(SMALLEST_POPULATION) - 1;
        1.0 - others.max(1.0).ln() / (everyone as f32).ln()
    }

    pub fn rarity_of(&self, hash: u64) -> f32 {
        let holders =
            self.numbers.get(&hash).map_or(0, |&number| self.holders[number as usize].len());
        self.rarity(holders as f32 - 1.0)
    }

    /// `work` for the place of each submission, on every core. It is lent `room` zeros, which it
    /// must leave as it found them: clearing them all each time would cost too much.
    pub fn for_each<R: Send>(
        &self,
        room: usize,
        work: impl Fn(usize, &mut [f32]) -> R + Sync,
    ) -> Vec<R> {
        let places: Vec<usize> = (0..self.population()).collect();
        let batches: Vec<_> = places.chunks(places.len() / (4 * parallel::cores()) + 1).collect();
        let done = parallel::map(&batches, |batch| {
            let mut zeros = vec![0.0; room];
            batch.iter().map(|&one| work(one, &mut zeros)).collect::<Vec<R>>()
        });
        done.into_iter().flatten().collect()
    }
}
