//! What a force-push, or a push that came after a run, leaves in doubt.

use super::commits::{NAME_IT, Terms, short};
use crate::platforms::intake::{CommitLog, Former, Submission};

/// All that a clone has been, now that `new` takes the place of `old`.
pub fn formers(old: &CommitLog, new: &CommitLog) -> Vec<Former> {
    let is_intact =
        new.has(&old.head) && old.others.heads.iter().all(|(_, head)| new.has_anywhere(head));
    let former = (!is_intact || old.head != new.head).then(|| {
        let mut commits = old.commits.clone();
        commits.0.extend(&old.others.commits.0);
        let attempts = old.choice.attempts.clone();
        Former { seen: old.last_seen, was_rewritten: !is_intact, commits, attempts }
    });
    old.formers.iter().cloned().chain(former).collect()
}

/// A rewriting is a doubt if it changes what counts, unless that may have been in time.
pub fn doubt(history: &CommitLog, terms: &Terms) -> Option<String> {
    let now = &history.choice.attempts;
    let matters = |former: &&Former| {
        let is_lost = |old: &Submission| {
            !old.hash().is_some_and(|hash| history.has_anywhere(hash)) && !is_among(old, now, terms)
        };
        let was_in_time =
            terms.day(former.seen) == 0 && now.iter().any(|new| terms.day_of(new) == 0);
        now.iter().any(|new| came_late(new, former, terms))
            || (!was_in_time && former.attempts.iter().any(is_lost))
    };
    let mut rewritten = history.formers.iter().filter(|former| former.was_rewritten);
    let former = rewritten.find(matters).filter(|_| terms.given.is_empty())?;
    Some(format!(
        "The history has been rewritten since the commit {} was marked, and now has other work or \
         another date. It was marked as it now is. {NAME_IT}",
        former.attempts.last().map_or("", short)
    ))
}

/// After a plain pull this holds nothing, since the earlier run may have had a stale clone.
pub fn note_late_arrivals(history: &mut CommitLog, terms: &Terms) {
    for attempt in &mut history.choice.attempts {
        let is_missed =
            |former: &&Former| !former.was_rewritten && came_late(attempt, former, terms);
        let former = history.formers.iter().rfind(is_missed).filter(|_| terms.given.is_empty());
        let news = former.map(|former| {
            format!(
                "The commit {} was not in the clone at {}, though it is dated earlier. If you had \
                 pulled just before then, it was pushed late. {NAME_IT}",
                short(attempt),
                terms.late.show(former.seen)
            )
        });
        attempt.commit.iter_mut().for_each(|commit| commit.came_late = news.clone());
    }
}

/// Whether it is dated on a day that was over when a run saw the clone without it.
fn came_late(new: &Submission, former: &Former, terms: &Terms) -> bool {
    terms.day_of(new) < terms.day(former.seen)
        && !new.hash().is_some_and(|hash| former.commits.has(hash))
        && !is_among(new, &former.attempts, terms)
}

fn is_among(one: &Submission, all: &[Submission], terms: &Terms) -> bool {
    all.iter().any(|it| it.sources == one.sources && terms.day_of(it) == terms.day_of(one))
}
