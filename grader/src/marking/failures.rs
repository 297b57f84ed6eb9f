//! Whether a test was passed or failed when marks were set for it. Marks for a failure end once it
//! is passed, and marks that were taken from a pass stay.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::marked::Marked;
use super::work::Work;
use crate::overrides::Override;

/// An output folder stores it, so its fields keep their names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Failures {
    /// By fingerprint: the title of each test that the work has failed, and whether it last did.
    of_work: BTreeMap<String, BTreeMap<String, bool>>,
    /// What [`Self::was_passed`] first said of each entry.
    of_entries: BTreeMap<String, Option<bool>>,
}

impl Failures {
    /// Notes verdicts that have been shown to the instructor.
    pub fn note(&mut self, marked: &Marked) {
        let failed = self.of_work.entry(marked.fingerprint.clone()).or_default();
        failed.values_mut().for_each(|still| *still = false);
        let now = marked.tests.iter().filter(|test| !test.passed);
        failed.extend(now.map(|test| (test.title.clone(), true)));
    }

    pub fn learn_from(&mut self, copy: &Self) {
        for (key, theirs) in &copy.of_entries {
            self.of_entries.entry(key.clone()).or_insert(*theirs);
        }
    }

    /// Whether the author of `entry` saw `work` pass its test, which had this `title` then. `None`
    /// if they may have seen either. `passes` is today's verdict, if the work is today's.
    pub fn was_passed(
        &mut self,
        entry: &Override,
        work: Work,
        title: &str,
        passes: Option<bool>,
    ) -> Option<bool> {
        // The same decision, made again, is about the verdict of that later day.
        let day = entry.signature.at.as_deref().unwrap_or_default();
        let key = format!("{} {day} {title}", entry.key);
        *self.of_entries.entry(key).or_insert_with(|| {
            let mut known = self.of_work.range(work.files.to_string()..);
            let known = known.next().filter(|(files, _)| files.starts_with(work.files));
            match known.and_then(|(_, failed)| failed.get(title)) {
                Some(true) => Some(false),
                // A merged entry may be of any age.
                Some(false) if entry.from.is_some() => None,
                _ => Some(passes.unwrap_or(known.is_some())),
            }
        })
    }
}
