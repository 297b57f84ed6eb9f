//! Known mistakes, each told by its behaviour and never by its source text.
//!
//! A mistake says what a solution that makes it would answer. It is named only if that is what
//! came back for every one of the practice questions, several of which it gets wrong.

mod comparing;
mod making;
mod scores;
mod words;

use serde::{Deserialize, Serialize};

use super::WordList;
use super::exam::{Case, Subject};
use super::question::{Answer, Question};

/// Wrong answers that a mistake must explain before it is believed.
const SEVERAL: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub id: String,
    pub name: String,
    /// It points the way, but is not the solution.
    pub hint: String,
}

impl Mistake {
    fn new(id: &str, name: &str, hint: &str) -> Self {
        Self { id: id.to_string(), name: name.to_string(), hint: hint.to_string() }
    }

    /// No one run shows it, so it is not among those that `diagnose` finds.
    pub fn fixed_seed() -> Self {
        let hint = "A generator that starts from the same seed gives the same numbers every time. \
                    The provided `generate_letter` needs no seed.";
        Self::new("fixed-seed", "The random letters are the same in every run", hint)
    }
}

pub struct Observed<'a> {
    pub case: &'a Case,
    pub answer: &'a Answer,
    /// For a question about scores, the words that the submission itself gives for that rack.
    pub own_words: Option<&'a [String]>,
}

/// A mistake, and the questions that it is about.
pub struct Diagnosis {
    pub mistake: Mistake,
    pub covers: fn(&Question) -> bool,
}

/// `list` is the one that the questions were asked over.
pub fn diagnose(subject: Subject, observed: &[Observed], list: &WordList) -> Vec<Diagnosis> {
    let everything = |mistake| vec![Diagnosis { mistake, covers: |_| true }];
    if let Some(mistake) = always_panics(observed) {
        return everything(mistake);
    }
    match subject {
        Subject::Letters => making::in_letters(observed),
        Subject::Making => making::in_counts_and_draws(observed),
        Subject::Comparing => {
            comparing::diagnose(observed, list).map(everything).unwrap_or_default()
        }
        Subject::Words => words::diagnose(observed, list).map(everything).unwrap_or_default(),
        Subject::Scores => scores::diagnose(observed).map(everything).unwrap_or_default(),
    }
}

/// Whether `scores` is right about the words that the submission's own `words` gives.
pub fn scores_follow_words(observed: &[Observed]) -> bool {
    observed.iter().all(scores::follows_words)
}

/// Whether `predicts` holds of all that was observed, and several of those answers are wrong.
fn explains<'a>(
    observed: impl IntoIterator<Item = &'a Observed<'a>>,
    predicts: impl Fn(&Observed) -> bool,
) -> bool {
    let mut wrong = 0;
    let all_fit = observed.into_iter().all(|seen| {
        wrong += usize::from(!seen.case.is_right(seen.answer));
        predicts(seen)
    });
    all_fit && wrong >= SEVERAL
}

fn always_panics(observed: &[Observed]) -> Option<Mistake> {
    let says = |text: &str| {
        let wrong = observed.iter().filter(|seen| !seen.case.is_right(seen.answer));
        explains(
            wrong,
            |seen| matches!(seen.answer, Answer::Panic { message, .. } if message.contains(text)),
        )
    };
    if says("not yet implemented") {
        Some(Mistake::new(
            "unfinished",
            "A function is still a `todo!`",
            "Write the function that the panic points to. `cargo test` names the next one.",
        ))
    } else if ["NotFound", "PermissionDenied", "(os error 2)", "(os error 13)"]
        .into_iter()
        .any(says)
    {
        Some(Mistake::new(
            "list-not-found",
            "The word list is looked for in a place that only your computer has",
            "A path that starts from a drive or a home folder leads nowhere on another machine. The handout offers a way to the words that needs no path.",
        ))
    } else {
        None
    }
}
