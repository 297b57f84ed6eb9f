//! The inputs of comparisons, as the author's program describes them.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use crate::assignment::InputSet;
use crate::rust::build::{Reach, Shortcut};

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
