//! Knows the course's template by what the class's clones have in common, since it may differ from
//! the assignment's starter.
//!
//! A first piece of work, or any commit, is the template's if most clones have it and several go
//! on from it to different work. Fewer may be students who share their work.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::versions::Version;
use crate::platforms::intake::{Branch, CommitHashes, CommitLog, Expected};

const SEVERAL: usize = 3;
/// Of a template with a long history, so many of the newest commits are read.
const MOST_READ: usize = 20;

/// What the clones of a class have in common.
pub struct Shared {
    /// The gist of the template, if it is the first work of most.
    first_work: Option<String>,
    /// Gists that most have early on: corrections that students copied in, or a common first step.
    early_work: BTreeSet<String>,
    commits: HashMap<u64, Holders>,
    class: usize,
}

/// The clones that have something.
#[derive(Default)]
struct Holders {
    count: usize,
    /// The different work that they go on to.
    ends: HashSet<String>,
}

/// What one clone has of that.
pub struct Template {
    first_work: Option<String>,
    commits: CommitHashes,
    /// Commits that other clones have, but too few to tell.
    pub possible: CommitHashes,
    /// The gists of what may be a correction to it.
    pub possible_work: BTreeSet<String>,
}

impl Shared {
    pub fn of<'a>(clones: impl Iterator<Item = &'a Version>) -> Self {
        let [mut firsts, mut early]: [HashMap<&String, Holders>; 2] = Default::default();
        let (mut commits, mut class) = (HashMap::<u64, Holders>::new(), 0);
        for version in clones {
            let Some((history, last)) = version.history.as_ref().zip(version.attempts.last())
            else {
                continue;
            };
            if last.sources.is_empty() {
                continue;
            }
            let first = history.early_work.first();
            let end = (Some(&last.gist()) != first).then(|| last.sources.fingerprint());
            class += 1;
            first.into_iter().for_each(|gist| firsts.entry(gist).or_default().add(&end));
            for gist in BTreeSet::from_iter(&history.early_work) {
                early.entry(gist).or_default().add(&end);
            }
            history.commits.0.iter().for_each(|&it| commits.entry(it).or_default().add(&end));
        }
        let of_most = |works: HashMap<&String, Holders>| -> BTreeSet<String> {
            let common = works.into_iter().filter(|(_, holders)| holders.are_most_of(class));
            common.map(|(gist, _)| gist.clone()).collect()
        };
        Self { first_work: of_most(firsts).pop_first(), early_work: of_most(early), commits, class }
    }

    pub fn template(&self, history: &CommitLog) -> Template {
        let those = |is_it: &dyn Fn(&Holders) -> bool| {
            let all = history.commits.0.iter().copied();
            CommitHashes(all.filter(|commit| self.commits.get(commit).is_some_and(is_it)).collect())
        };
        Template {
            first_work: self.first_work.clone(),
            commits: those(&|holders| holders.are_most_of(self.class)),
            possible: those(&|holders| holders.ends.len() > 1),
            possible_work: self.early_work.clone(),
        }
    }
}

impl Holders {
    fn add(&mut self, end: &Option<String>) {
        self.count += 1;
        self.ends.extend(end.clone());
    }

    fn are_most_of(&self, class: usize) -> bool {
        2 * self.count > class && self.ends.len() >= SEVERAL
    }
}

impl Template {
    /// Equal templates give the same choice.
    pub fn key(&self) -> String {
        let Self { first_work, commits, possible, possible_work } = self;
        format!("{first_work:?} {} {} {possible_work:?}", commits.0.len(), possible.0.len())
    }

    /// Those of each version of it.
    pub fn gists(&self, branch: &Branch, expected: &Expected) -> HashSet<String> {
        let is_its = |&index: &usize| self.commits.has(&branch.commits[index].id.to_string());
        let places = (0..branch.commits.len()).filter(is_its).take(MOST_READ);
        let gists = places.map(|index| branch.attempt(index, expected).gist());
        gists.chain(self.first_work.clone()).collect()
    }
}
