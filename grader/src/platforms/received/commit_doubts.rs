//! Why another commit than the one that was chosen may be the one that counts.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};

use super::commits::{Chooser, NAME_IT, SHORT, Terms, is_the_same, short};
use super::template::Template;
use crate::course::Attempt;
use crate::platforms::intake::{Branch, Commit, CommitLog, Submission};

/// Clocks differ by less than this.
const DRIFT: SignedDuration = SignedDuration::from_mins(10);
/// Before the deadline a run is only a trial, whose dates may be made up.
const TRIAL: SignedDuration = SignedDuration::from_hours(90 * 24);

impl Chooser<'_, '_> {
    /// A time without a commit is the last commit's, but may have been meant for an earlier one.
    pub fn doubt_given(&self, last: &Submission, given: Timestamp) -> Option<String> {
        let earlier = self.at_the_end_of(self.terms.day(given))?;
        (earlier.sources != last.sources).then(|| {
            format!(
                "The last commit was marked at the time that was given, but is dated later. That \
                 time may be meant for {}. {NAME_IT}",
                short(&earlier)
            )
        })
    }

    /// Work that the branch begins with, or that another clone has, may be a template that the
    /// class did not give away. That matters if it kept later work from counting.
    pub fn doubt_the_start(&self, one: &mut Submission, history: &CommitLog, template: &Template) {
        if !matches!(self.terms.attempt, Attempt::LastOnTime | Attempt::First) {
            return;
        }
        let (gist, last) = (one.gist(), self.attempt(0));
        let is_passed_over = !last.sources.is_empty() && last.gist() != gist;
        if !is_passed_over || !self.may_be_work(one) {
            return;
        }
        let is_shared = |commit: &&Commit| template.possible.has(&commit.id.to_string());
        if history.early_work.first() == Some(&gist)
            || template.possible_work.contains(&gist)
            || one.has_all_its_stubs(self.expected)
            || self.branch.alike(one, self.expected).iter().any(is_shared)
        {
            let doubt = format!(
                "The commit {} was marked, but may be only a template, and later ones change the \
                 work. If it is the student's own, accept the mark. {NAME_IT}",
                short(one)
            );
            one.commit.iter_mut().for_each(|commit| commit.may_be_a_template = Some(doubt.clone()));
        }
    }

    pub fn doubts(&self, chosen: &[Submission], history: &CommitLog) -> Vec<String> {
        let seen = history.seen;
        let Terms { attempt: rule, due, late, .. } = *self.terms;
        let (commits, last) = (&self.branch.commits, self.attempt(0));
        let is_late = |commit: &Commit| self.terms.day(commit.time) > 0;
        // If the last commit's work was there on time, no date could have made the mark higher.
        let is_all_on_time = chosen.iter().any(|one| {
            is_the_same(one, &last) && one.time().is_some_and(|time| self.terms.day(time) == 0)
        });
        let needs_them_all = matches!(rule, Attempt::First | Attempt::Best);
        let is_missed = |commit: &Commit| needs_them_all || (is_late(commit) && !is_all_on_time);
        let cut = commits.iter().any(|commit| commit.is_cut && is_missed(commit)).then(|| {
            "The clone is shallow or damaged, and a commit that it lacks may be the one that \
             counts. Clone it again in full."
                .to_string()
        });

        let horizon = match due {
            Some(due) if seen < due => due.checked_add(TRIAL).unwrap_or(due),
            _ => seen + DRIFT,
        };
        let is_ahead = |commit: &&Commit| commit.time > horizon && is_late(commit);
        let future = commits.iter().find(is_ahead).filter(|_| !is_all_on_time).map(|commit| {
            let (hash, date) = (commit.id.to_hex_with_len(SHORT), late.show(commit.time));
            format!("The commit {hash} is dated in the future, {date}. {NAME_IT}")
        });

        let work: Vec<Submission> =
            chosen.iter().filter(|it| self.may_be_work(it)).cloned().collect();
        let others = [self.backdated(chosen), self.redated(&work), self.elsewhere(&work, history)];
        [cut, future].into_iter().chain(others).flatten().collect()
    }

    /// What would count on `branch`. It is empty if that has no work.
    fn work_on(&self, branch: &Branch) -> Vec<Submission> {
        let mut chosen = Chooser { branch, ..*self }.by_the_rule();
        chosen.retain(|attempt| self.may_be_work(attempt));
        chosen
    }

    /// A rebase keeps the date of writing, and so does an amendment that adds work.
    fn redated(&self, work: &[Submission]) -> Option<String> {
        let Self { branch, terms, .. } = self;
        let has_two_days = |commit: &&Commit| terms.day(commit.written) != terms.day(commit.time);
        let newest = branch.commits.iter().find(has_two_days)?;
        let written = self.work_on(&branch.as_written());
        let lacks = |all: &[Submission], one: &Submission| {
            !all.iter().any(|it| is_the_same(it, one) && terms.day_of(it) == terms.day_of(one))
        };
        let differing = written.iter().rfind(|one| lacks(work, one));
        let differing = differing.or_else(|| work.iter().rfind(|one| lacks(&written, one)))?;
        let own = branch.alike(differing, self.expected).into_iter().find(has_two_days);
        let commit = own.unwrap_or(newest);
        Some(format!(
            "The commit {} was written at {}, but committed at {}, as after a rebase or an \
             amendment. It was taken to be of the second date. {NAME_IT}",
            commit.id.to_hex_with_len(SHORT),
            terms.late.show(commit.written),
            terms.late.show(commit.time)
        ))
    }

    /// Another branch may have the work.
    fn elsewhere(&self, work: &[Submission], history: &CommitLog) -> Option<String> {
        history.others.heads.iter().find_map(|(name, head)| {
            let Some(other) = self.branch.ending_at(head) else {
                return Some(format!("The branch {name} cannot be read. Clone it again."));
            };
            let rival = self.work_on(&other).into_iter().rfind(|rival| {
                let done = history.lacks_since(&other, rival, self.expected);
                done.is_some_and(|done| self.would_count(rival, done, work))
            })?;
            Some(format!(
                "The branch {name} has work that could count, in the commit {}, but is not checked \
                 out. If it is only a draft, accept the mark. {NAME_IT}",
                short(&rival)
            ))
        })
    }

    /// Whether a `rival` that was `done` then could take the place of the branch's own `work`.
    fn would_count(&self, rival: &Submission, done: Timestamp, work: &[Submission]) -> bool {
        let (rule, day) = (self.terms.attempt, self.terms.day_of(rival));
        let Some(own) = work.iter().rfind(|own| self.terms.day_of(own) <= day) else {
            // It is less late than any. Where the last counts, that helps only the same work.
            return rule != Attempt::Last || work.iter().all(|own| is_the_same(own, rival));
        };
        let may_follow = match rule {
            Attempt::First => false,
            Attempt::LastOnTime => self.terms.day_of(own) == day,
            Attempt::Last | Attempt::Best => true,
        };
        may_follow && !is_the_same(own, rival) && Some(done) >= self.branch.done(own, self.expected)
    }

    /// A commit cannot have been made before one that it follows.
    fn backdated(&self, chosen: &[Submission]) -> Option<String> {
        let commits = &self.branch.commits;
        let mut days = vec![0; commits.len()];
        for (index, commit) in commits.iter().enumerate().rev() {
            days[index] = commit.parents.iter().map(|&it| days[it]).fold(self.day(index), u64::max);
        }
        let hashes: HashSet<&str> = chosen.iter().filter_map(Submission::hash).collect();
        let is_odd = |&index: &usize| {
            days[index] > self.day(index) && hashes.contains(&*commits[index].id.to_string())
        };
        let hash = commits[(0..commits.len()).find(is_odd)?].id.to_hex_with_len(SHORT);
        Some(format!(
            "The commit {hash} follows one with a later date, so it may be later than it says. \
             {NAME_IT}"
        ))
    }
}
