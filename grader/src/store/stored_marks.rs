//! The parts of the results that are stored, but that `results.json` leaves out.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::texts::Numbering;
use crate::common::sources::Sources;
use crate::evidence::{Detail, Pair, Side};
use crate::marking::Marked;
use crate::platforms::intake::ReturnAddress;
use crate::reports::Results;

/// Its lists are in step with those of the results.
#[derive(Default, Serialize, Deserialize)]
pub struct Unpublished {
    tests: Vec<String>,
    submissions: Vec<OfSubmission>,
    pairs: Vec<OfPair>,
}

#[derive(Serialize, Deserialize)]
struct OfSubmission {
    sources: Sources,
    return_address: ReturnAddress,
    /// For each test, the hidden input that was missed and the signature of the answer.
    tests: Vec<(Option<Detail>, Option<String>)>,
}

#[derive(Serialize, Deserialize)]
struct OfPair {
    evidence: Vec<String>,
    sides: Option<[Side; 2]>,
}

impl Unpublished {
    pub fn of(results: &Results, numbering: &mut Numbering) -> Self {
        let submission = |marked: &Marked| OfSubmission {
            sources: numbering.of(&marked.sources),
            return_address: marked.return_address.clone(),
            tests: marked
                .tests
                .iter()
                .map(|test| (test.hidden.clone(), test.signature.clone()))
                .collect(),
        };
        let submissions = results.submissions.iter().map(submission).collect();
        let mut side = |side: &Side| Side {
            sources: numbering.of(&side.sources),
            matches: side.matches.clone(),
        };
        let pair = |pair: &Pair| OfPair {
            evidence: pair.evidence.clone(),
            sides: pair.sides.as_ref().map(|sides| sides.each_ref().map(&mut side)),
        };
        Self {
            tests: results.tests.clone(),
            submissions,
            pairs: results.similar.iter().map(pair).collect(),
        }
    }

    /// Completes `results`. `look_up` gives the files that stored ones stand for.
    pub fn add_to(
        self,
        results: &mut Results,
        look_up: impl Fn(&Sources) -> Result<Sources>,
    ) -> Result<()> {
        ensure!(
            self.submissions.len() == results.submissions.len(),
            "some submissions are missing"
        );
        results.tests = self.tests;
        for (own, marked) in self.submissions.into_iter().zip(&mut results.submissions) {
            (marked.sources, marked.return_address) = (look_up(&own.sources)?, own.return_address);
            for (own, test) in own.tests.into_iter().zip(&mut marked.tests) {
                (test.hidden, test.signature) = own;
            }
        }
        for (own, pair) in self.pairs.into_iter().zip(&mut results.similar) {
            (pair.evidence, pair.sides) = (own.evidence, own.sides);
            for side in pair.sides.iter_mut().flatten() {
                side.sources = look_up(&side.sources)?;
            }
        }
        Ok(())
    }
}
