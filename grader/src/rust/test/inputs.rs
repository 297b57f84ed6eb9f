//! The inputs of comparisons, as the author's program describes them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use crate::assignment::InputSet;
use crate::rust::build::{Reach, Shortcut};

/// The topic of an input that [`with_repeats`] adds.
const ASKED_AGAIN: &str = "a call that was made before, in the same run of the program";

/// The model answers one batch of a reserve at a time, so a fault that shows early costs little.
const RESERVE_IN_A_BATCH: usize = 25;

/// One input. The harness's `Case` says what each setting means.
#[derive(Debug, Clone, Deserialize)]
pub struct Input {
    /// The set that drew it.
    #[serde(skip)]
    pub set: InputSet,
    /// As the observer reads it.
    #[serde(rename = "input")]
    pub encoded: String,
    /// As Rust: the whole, and each member if it is a tuple.
    pub literal: String,
    pub members: Vec<String>,
    pub topic: String,
    pub shown_as: String,
    pub calling: String,
    pub size: usize,
    pub time: f64,
    pub is_random: bool,
    pub is_in_reserve: bool,
}

impl Input {
    /// The same for the same call, whichever set drew it.
    pub fn key(&self) -> (usize, String) {
        (self.set.comparison, self.encoded.clone())
    }
}

/// Inputs that are asked in one run of a program.
#[derive(Clone, Deserialize)]
pub struct Batch {
    #[serde(rename = "cases")]
    pub inputs: Vec<Input>,
    pub shortcut: Option<Arc<Shortcut>>,
    /// The model's answers, once somebody has needed them.
    #[serde(skip)]
    pub expected: OnceLock<Result<Vec<String>, String>>,
}

impl Batch {
    /// With the real data files.
    pub fn of(inputs: Vec<Input>) -> Self {
        Self { inputs, shortcut: None, expected: OnceLock::new() }
    }

    pub fn reach(&self) -> Reach<'_> {
        self.shortcut.as_deref().map_or(Reach::Handout, Reach::Shortcut)
    }
}

/// Takes out the inputs that are kept in reserve. They are asked with the real data files.
pub fn take_reserve(batches: &mut Vec<Batch>) -> Vec<Batch> {
    let mut reserve = Vec::new();
    for batch in batches.iter_mut() {
        reserve.extend(batch.inputs.extract_if(.., |input| input.is_in_reserve));
    }
    batches.retain(|batch| !batch.inputs.is_empty());
    reserve.chunks(RESERVE_IN_A_BATCH).map(|inputs| Batch::of(inputs.to_vec())).collect()
}

/// Neighbours with the same shortcut become one, since each batch costs a process.
pub fn joined(batches: impl IntoIterator<Item = Batch>) -> Vec<Batch> {
    let mut joined: Vec<Batch> = Vec::new();
    for batch in batches {
        match joined.last_mut() {
            Some(last) if last.shortcut == batch.shortcut => last.inputs.extend(batch.inputs),
            _ => joined.push(batch),
        }
    }
    joined
}

/// Asks one input of each comparison twice more in the same process: after all the others, and then
/// straight away. So every test notices a solution whose answer depends on what it has kept.
pub fn with_repeats(mut batches: Vec<Batch>) -> Vec<Batch> {
    let all = batches.iter().flat_map(|batch| &batch.inputs);
    let comparisons: BTreeSet<usize> = all.map(|input| input.set.comparison).collect();
    for comparison in comparisons {
        let own = |batch: &Batch| -> Vec<Input> {
            let is_own = |input: &&Input| input.set.comparison == comparison && !input.is_random;
            batch.inputs.iter().filter(is_own).cloned().collect()
        };
        let longest = batches.iter_mut().max_by_key(|batch| own(batch).len());
        let Some(batch) = longest else { continue };
        // A fault in what is kept is easily missed where there is nothing to keep.
        let mut inputs = own(batch);
        inputs.sort_by_key(|input| input.size);
        let middling = inputs.get(inputs.len() / 2).cloned();
        let again = middling.map(|input| Input { topic: ASKED_AGAIN.to_string(), ..input });
        batch.inputs.extend([again.clone(), again].into_iter().flatten());
    }
    batches
}
