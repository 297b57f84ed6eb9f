//! The branches of a clone that are not checked out.

use jiff::Timestamp;

use super::branch::Branch;
use super::history::CommitLog;
use super::refs::Refs;
use crate::common::text;
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::submission::Submission;

impl CommitLog {
    /// `last` is the work at the end of the checked-out `branch`.
    pub(super) fn add_others(
        &mut self,
        refs: &Refs,
        branch: &Branch,
        last: &Submission,
        expected: &Expected,
    ) {
        for (name, id) in &refs.branches {
            let (name, head) = (text::printable(&text::shorten(name, 100)), id.to_string());
            if self.has(&head) || self.others.heads.iter().any(|(_, known)| *known == head) {
                continue;
            }
            let Some(other) = branch.ending_at(&head) else {
                let doubt = "cannot be read, and may have the work. Clone it again.";
                return self.doubts.push(format!("The branch {name} {doubt}"));
            };
            let rival = other.attempt(0, expected);
            let is_newer =
                |done| !last.is_begun(expected) || Some(done) >= branch.done(last, expected);
            if rival.is_begun(expected)
                && rival.sources != last.sources
                && self.lacks_since(&other, &rival, expected).is_some_and(is_newer)
            {
                self.others.doubt = Some(format!(
                    "The branch {name} has newer work, which was not marked. If that should count, \
                     check it out and mark again."
                ));
            }
            self.add_dates(&other);
            self.others.commits.add(&other);
            self.others.heads.push((name, head));
        }
    }

    /// When the work of an attempt on an `other` branch was done, unless it came from this one.
    pub fn lacks_since(
        &self,
        other: &Branch,
        attempt: &Submission,
        expected: &Expected,
    ) -> Option<Timestamp> {
        let alike = other.alike(attempt, expected);
        let is_its_own = !alike.iter().any(|commit| self.has(&commit.id.to_string()));
        alike.iter().map(|commit| commit.time).min().filter(|_| is_its_own)
    }
}
