//! What a force-push leaves in doubt.

use super::commits::{NAME_IT, Terms, short};
use crate::platforms::intake::{Former, History, Submission};

/// All that a clone has been before a rewriting, now that `new` takes the place of `old`.
pub fn formers(old: &History, new: &History) -> Vec<Former> {
    let is_intact =
        new.has(&old.head) && old.others.heads.iter().all(|(_, head)| new.has_anywhere(head));
    let former = (!is_intact).then(|| {
        let mut commits = old.commits.clone();
        commits.0.extend(&old.others.commits.0);
        Former { seen: old.last_seen, commits, attempts: old.choice.attempts.clone() }
    });
    old.rewritten.iter().cloned().chain(former).collect()
}

/// A rewriting is a doubt if it changes what counts, unless that may have been in time.
pub fn doubt(history: &History, terms: &Terms) -> Option<String> {
    let now = &history.choice.attempts;
    let is_among = |one: &Submission, all: &[Submission]| {
        all.iter().any(|it| it.sources == one.sources && terms.day_of(it) == terms.day_of(one))
    };
    let matters = |former: &&Former| {
        let seen = terms.day(former.seen);
        // It is dated on a day that was over when a run saw the clone without it.
        let has_appeared = |new: &Submission| {
            terms.day_of(new) < seen
                && !new.hash().is_some_and(|hash| former.commits.has(hash))
                && !is_among(new, &former.attempts)
        };
        let is_lost = |old: &Submission| {
            !old.hash().is_some_and(|hash| history.has_anywhere(hash)) && !is_among(old, now)
        };
        let was_in_time = seen == 0 && now.iter().any(|new| terms.day_of(new) == 0);
        now.iter().any(has_appeared) || (!was_in_time && former.attempts.iter().any(is_lost))
    };
    let former = history.rewritten.iter().find(matters).filter(|_| terms.given.is_empty())?;
    Some(format!(
        "The history has been rewritten since the commit {} was marked, and now has other work or \
         another date. It was marked as it now is. {NAME_IT}",
        former.attempts.last().map_or("", short)
    ))
}
