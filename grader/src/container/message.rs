//! What the grader in a container writes. Each message is a line of JSON.

use serde::{Deserialize, Serialize};

use crate::common::terminal::Output;

#[derive(Serialize, Deserialize)]
pub enum FromContainer<T> {
    Output(Output),
    /// One of the answers to the last request.
    Answer(T),
    /// That request has no more.
    Done,
    Failed(String),
}
