//! Where earlier runs found students, so that a class keeps its layout as they come and go.

use std::collections::BTreeSet;
use std::ops::Bound;

use super::entry::Entry;
use super::file_name::without_archive_ending;

/// A place is the way to a submission within a class, less any `.zip`: `monday/ada`.
#[derive(Default)]
pub struct Places {
    /// Those in the path that is being read.
    pub own: BTreeSet<String>,
    /// Those in other paths, of which this one may be a newer copy.
    pub others: BTreeSet<String>,
}

impl Places {
    /// Takes for its own the places in other paths' sections that `entries` have too.
    pub(super) fn adopt(&mut self, entries: &[Entry]) {
        for Entry { path, .. } in entries {
            let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            for place in
                folders.chain([without_archive_ending(path)]).filter(|place| place.contains('/'))
            {
                self.own.extend(self.others.take(place));
            }
        }
    }

    pub(super) fn is_a_student(&self, place: &str) -> bool {
        self.own.contains(place)
    }

    pub(super) fn is_a_section(&self, place: &str) -> bool {
        let start = format!("{place}/");
        let mut after = self.own.range::<str, _>((Bound::Included(&*start), Bound::Unbounded));
        after.next().is_some_and(|first| first.starts_with(&start))
    }
}
