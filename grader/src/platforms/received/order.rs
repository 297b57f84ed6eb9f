//! Where a version goes among a student's others. The platform's word decides. Without that, work
//! that was seen before keeps its place, and any other is the newest.

use std::cmp::Ordering;

use super::versions::{Version, Work};
use crate::common::sources::Sources;
use crate::platforms::intake::{Person, Platform, without_archive_ending};

const WENT_BACK: &str = "The work has gone back to what it was before its last change.";
pub const MAY_BE_NEWER: &str = "A download that was marked later has other work, which seems to be the older. \
                            If that should count, mark that download again with --student.";
const NO_SOURCES: &str =
    "What was handed in last has no source file, so the earlier work was marked.";

/// Which assignment some sources are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    ThisWeek,
    AnotherWeek,
    Unknown,
}

impl Version {
    /// Whether only the files round the sources may differ.
    pub fn has_the_sources_of(&self, new: &Self) -> bool {
        if let (Some(known), Some(last)) = (&self.known_only_as, new.attempts.last()) {
            return *known == last.sources.fingerprint();
        }
        let mut pairs = self.attempts.iter().zip(&new.attempts);
        self.attempts.len() == new.attempts.len()
            && pairs.all(|(one, other)| one.stamp == other.stamp && one.sources == other.sources)
    }

    /// Whether it would get the same mark.
    pub fn has_the_work_of(&self, new: &Self) -> bool {
        let mut pairs = self.attempts.iter().zip(&new.attempts);
        self.has_the_sources_of(new)
            && (self.known_only_as.is_some()
                || pairs.all(|(one, other)| one.faults() == other.faults()))
    }

    /// Whether it was handed in before `old` or after it, if the platform says.
    pub fn order(&self, old: &Self) -> Option<Ordering> {
        self.attempts.last()?.order(old.attempts.last().filter(|_| old.known_only_as.is_none())?)
    }

    /// Whether it is a folder in a plain class, which is marked as it now is.
    fn is_a_folder(&self) -> bool {
        let path = self.from.to_string_lossy();
        self.platform == Platform::Folders && without_archive_ending(&path) == path
    }

    /// Whether it was saved before `old`. A folder that has changed where it stands is not.
    fn seems_older_than(&self, old: &Self) -> bool {
        let is_in_place = self.is_a_folder() && self.location() == old.location();
        self.saved.is_some() && self.saved < old.saved && !is_in_place
    }

    fn is_read_again_as(&self, new: &Self) -> bool {
        self.location() == new.location() && self.has_the_sources_of(new)
    }

    /// A corrected assignment may ask for more or fewer files of the same upload.
    fn has_the_upload_of(&self, new: &Self) -> bool {
        let (Some(old), Some(last)) = (self.attempts.last(), new.attempts.last()) else {
            return false;
        };
        let same: Vec<bool> = old
            .sources
            .iter()
            .filter_map(|(path, text)| Some(last.sources.get(path)? == text))
            .collect();
        self.location() == new.location() && !same.is_empty() && !same.contains(&false)
    }

    fn replaces_a_file_of(&self, other: &Self) -> bool {
        self.attempts.last().zip(other.attempts.last()).is_some_and(|(own, other)| {
            own.sources.rust().any(|(path, _)| other.sources.get(path).is_some())
        })
    }

    fn has_sources(&self) -> bool {
        self.known_only_as.is_some()
            || self
                .attempts
                .iter()
                .any(|attempt| !attempt.sources.is_empty() || attempt.unreadable.is_some())
    }
}

impl Work {
    /// Forgets what was for another assignment, so that it never beats `new` work for this one.
    pub fn make_way_for(&mut self, new: &Version, topic: &dyn Fn(&Sources) -> Topic) {
        let has = |version: &Version, wanted| {
            version.attempts.iter().any(|attempt| topic(&attempt.sources) == wanted)
        };
        // A helper that came alone has none of the functions either, and adds to the work before it.
        let is_another = |old: &Version| {
            (old.is_whole || old.replaces_a_file_of(new))
                && !old.has_the_sources_of(new)
                && has(old, Topic::AnotherWeek)
                && !has(old, Topic::ThisWeek)
        };
        // Work by mail that counts anyway takes its time and its address from what it replaces.
        let is_needed = new.is_whole || self.place_of(new) != (self.versions.len(), None);
        if is_needed && self.versions.iter().any(is_another) && has(new, Topic::ThisWeek) {
            self.versions.retain(|old| !is_another(old));
        }
    }

    /// Returns whether it is now the one that counts. With `is_asked_for`, it always is.
    pub fn add(&mut self, mut new: Version, is_asked_for: bool) -> bool {
        let end = self.versions.len();
        let (mut place, mut doubt) = self.place_of(&new);
        if is_asked_for {
            (new.was_chosen, place, doubt) = (place < end, end, None);
        }
        // A folder that was changed where it stands in a plain class is all of the work.
        let is_in_place = |old: &Version| {
            old.is_whole
                && old.from.is_absolute()
                && old.platform == Platform::Folders
                && new.location().starts_with(old.location())
        };
        new.is_whole |= end == 0 || self.versions.iter().any(is_in_place);
        if place == end
            && !new.has_sources()
            && !new.is_timed()
            && new.history.is_none()
            && !is_asked_for
            && self.versions.iter().any(Version::has_sources)
        {
            (new.is_whole, doubt) = (false, Some(NO_SOURCES));
        }
        let is_read_again = self.versions.last().is_some_and(|last| last.is_read_again_as(&new));
        let is_settled = place == end
            && (is_asked_for || !is_read_again || self.doubt.as_deref() == Some(MAY_BE_NEWER));
        if doubt.is_some() || is_settled {
            self.doubt = doubt.map(String::from);
        }

        if place == end {
            self.hand_on(&mut new, is_asked_for);
        }
        if let Some(twin) =
            self.versions[..place].iter().rposition(|old| old.is_read_again_as(&new))
        {
            let old = self.versions.remove(twin);
            new.was_chosen |= old.was_chosen;
            new.saved = if place == end { new.saved.max(old.saved) } else { old.saved };
            place -= 1;
        }
        self.versions.insert(place, new);
        let counts = place + 1 == self.versions.len();
        self.drop_pulled();
        counts
    }

    /// Also gives the reason why that may be wrong, if there is one.
    fn place_of(&self, new: &Version) -> (usize, Option<&'static str>) {
        let (all, end) = (&self.versions, self.versions.len());
        let Some(last) = all.last() else { return (0, None) };
        if let Some(place) = self.place_of_clone(new) {
            return (place, None);
        }
        let order = |old: &Version| new.order(old);
        if let Some(later) = all.iter().position(|old| order(old) == Some(Ordering::Less)) {
            // On Gradescope, a student can make an earlier attempt the active one again.
            let is_news = last.from == new.from || !all.iter().any(|old| old.is_read_again_as(new));
            let may_be_active = [last.platform, new.platform] == [Platform::Gradescope; 2]
                && !last.has_the_sources_of(new);
            return (later, (is_news && may_be_active).then_some(MAY_BE_NEWER));
        } else if let Some(same) = all.iter().rposition(|old| order(old) == Some(Ordering::Equal)) {
            // Once the names are known, feedback goes back under them.
            let is_anonymous = |version: &Version| version.people.iter().any(Person::is_anonymous);
            return (same + usize::from(!is_anonymous(new) || is_anonymous(&all[same])), None);
        } else if all.iter().any(|old| order(old).is_some())
            || last.is_read_again_as(new)
            || last.has_the_work_of(new)
        {
            return (end, None);
        }

        // Work that was only tidied is new, but running cargo in the old folder makes nothing new.
        let is_tidied = last.has_the_sources_of(new);
        let seen = all[..end - 1].iter().rposition(|old| {
            old.has_the_work_of(new)
                || old.has_the_upload_of(new)
                || (!is_tidied && old.has_the_sources_of(new))
        });
        match seen {
            Some(seen) if last.location() != new.location() => (seen + 1, None),
            Some(seen) if !all[seen].has_the_sources_of(new) || !last.has_sources() => (end, None),
            // A download may be an old one under the same name.
            Some(_) if new.is_a_folder() => (end, Some(WENT_BACK)),
            Some(seen) => (seen + 1, Some(MAY_BE_NEWER)),
            None => match all.iter().position(|old| new.seems_older_than(old)) {
                Some(later) => (later, Some(MAY_BE_NEWER)),
                None => (end, None),
            },
        }
    }
}
