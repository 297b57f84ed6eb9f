//! Where a test went wrong.

use super::comparing::Mismatch;
use super::inputs::Input;
use super::protocol::{Reply, Stop};
use super::results::CaseResults;
use crate::assignment::MarkedTest;

#[derive(Clone)]
pub enum Miss {
    /// The case at this place ended so.
    Case(usize, Reply),
    Input(Box<Mismatch>),
    /// What should be random is the same in every run.
    Repeats(Box<Input>),
    /// In no one place, as when it is too slow.
    Whole(Reply),
}

impl Miss {
    pub(super) fn reply(&self) -> Option<&Reply> {
        match self {
            Self::Case(_, reply) | Self::Whole(reply) => Some(reply),
            Self::Input(mismatch) => Some(&mismatch.reply),
            Self::Repeats(_) => None,
        }
    }

    /// The name of the stub that it reached, if it is for want of code that compiles.
    pub fn stub(&self) -> Option<&str> {
        if let Some(Reply::Stub(name)) = self.reply() { Some(name) } else { None }
    }
}

/// Only a recorded pass is a pass. A case that was left out follows one that failed.
pub fn first_among(test: &MarkedTest, results: &CaseResults) -> Option<Miss> {
    let replies = || test.cases.iter().map(|index| (*index, results.replies.get(index)));
    let failed = replies().find(|(_, reply)| reply.is_some_and(|reply| *reply != Reply::Passed));
    let (index, reply) = failed.or_else(|| replies().find(|(_, reply)| reply.is_none()))?;
    Some(Miss::Case(index, reply.cloned().unwrap_or(Reply::Stopped(Stop::Budget))))
}
