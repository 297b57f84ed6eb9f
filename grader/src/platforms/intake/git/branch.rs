//! The commits that lead to one commit, and the work in each.

use std::cell::RefCell;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::rc::Rc;

use anyhow::{Context, Result};
use gix_object::{CommitRefIter, Kind};
use jiff::Timestamp;

use super::objects::{self, GitFiles, ObjectId, Objects};
use super::tree::Trees;
use crate::common::moment::Stamp;
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::submission::{FromCommit, Submission};

/// Older commits than these are as if the clone lacked them.
const MOST_COMMITS: usize = 100_000;
/// So many commits with the same work are followed back, to find when it was done.
const MOST_ALIKE: usize = 200;
/// A template and its corrections are looked for in so many commits.
const MOST_EARLY: usize = 4;

pub struct Branch {
    /// The last comes first, and each comes before its parents. There is at least one.
    pub commits: Vec<Commit>,
    folder: String,
    trees: Rc<Trees>,
    /// By tree, so that commits with the same files are read once.
    read: Rc<RefCell<HashMap<ObjectId, Submission>>>,
}

#[derive(Clone)]
pub struct Commit {
    pub id: ObjectId,
    tree: ObjectId,
    /// The committer's.
    pub time: Timestamp,
    /// The author's, which a rebase or an amendment leaves alone.
    pub written: Timestamp,
    /// Their places in the branch.
    pub parents: Vec<usize>,
    /// Whether it has a parent that cannot be read, as in a shallow clone.
    pub is_cut: bool,
}

impl Branch {
    /// The one that ends at `head`, in the clone whose place in the upload is `folder`.
    pub(super) fn open(
        files: GitFiles,
        head: ObjectId,
        folder: &str,
        expected: &Expected,
    ) -> Result<Self> {
        let trees = Trees::of(Objects::open(files, head.kind(), expected.limits));
        let commits = in_order(walk(&trees.objects, head)?);
        Ok(Self { commits, folder: folder.to_string(), trees, read: Rc::default() })
    }

    /// Attempts of any origin as one line of commits, each at its time. The last comes first.
    pub fn of_attempts(
        attempts: Vec<(Submission, Timestamp)>,
        expected: &Expected,
    ) -> Option<Self> {
        let (count, mut commits, mut read) = (attempts.len(), Vec::new(), HashMap::new());
        for (next, (attempt, time)) in (1..).zip(attempts) {
            let id = ObjectId::from_hex(attempt.hash()?.as_bytes()).ok()?;
            let parents = Vec::from_iter((next < count).then_some(next));
            commits.push(Commit { id, tree: id, time, written: time, parents, is_cut: false });
            read.insert(id, attempt);
        }
        let none = Objects::open(GitFiles::new(), commits.first()?.id.kind(), expected.limits);
        let (trees, read) = (Trees::of(none), Rc::new(read.into()));
        Some(Self { commits, folder: String::new(), trees, read })
    }

    /// Another branch of the same clone.
    pub fn ending_at(&self, hash: &str) -> Option<Self> {
        let head = ObjectId::from_hex(hash.as_bytes()).ok()?;
        Some(self.with(in_order(walk(&self.trees.objects, head).ok()?)))
    }

    /// The one commit whose hash begins so, on any branch of the clone or on none.
    pub fn find(&self, start: &str, expected: &Expected) -> Option<Submission> {
        let objects = &self.trees.objects;
        let ids = objects.beginning(start).into_iter();
        let found = self.with(ids.filter_map(|id| Some(read(objects, id).ok()?.0)).collect());
        (found.commits.len() == 1).then(|| found.attempt(0, expected))
    }

    /// The same, with the authors' dates in place of the committers'.
    pub fn as_written(&self) -> Self {
        self.with(self.commits.iter().map(|it| Commit { time: it.written, ..it.clone() }).collect())
    }

    fn with(&self, commits: Vec<Commit>) -> Self {
        let (trees, read) = (self.trees.clone(), self.read.clone());
        Self { commits, folder: self.folder.clone(), trees, read }
    }

    /// The gists of the oldest few commits that have any of the assignment, the oldest first.
    /// Earlier weeks may come before them. A shallow clone may not say.
    pub fn early_work(&self, expected: &Expected) -> Vec<String> {
        let has_none = |&index: &usize| self.attempt(index, expected).sources.is_empty();
        let places: Vec<usize> = (0..self.commits.len()).rev().collect();
        let first = if has_none(&places[0]) { places.partition_point(has_none) } else { 0 };
        let early = places[first..].iter().take_while(|&&index| !self.commits[index].is_cut);
        early.take(MOST_EARLY).map(|&index| self.attempt(index, expected).gist()).collect()
    }

    /// Whether the commit at `index` has changed the work since its line parted from `other`'s.
    pub fn has_work_of_its_own(&self, index: usize, other: usize, expected: &Expected) -> bool {
        let mut before_other = HashSet::from([self.commits[other].id]);
        for commit in &self.commits[other..] {
            if before_other.contains(&commit.id) {
                before_other.extend(commit.parents.iter().map(|&it| self.commits[it].id));
            }
        }
        let alike = self.alike(&self.attempt(index, expected), expected);
        !alike.iter().any(|commit| before_other.contains(&commit.id))
    }

    /// The commit of `attempt`, and those before it that already had its work.
    pub fn alike(&self, attempt: &Submission, expected: &Expected) -> Vec<&Commit> {
        let id = attempt.hash().and_then(|hash| ObjectId::from_hex(hash.as_bytes()).ok());
        let own = self.commits.iter().position(|commit| Some(commit.id) == id);
        let (mut places, mut next) = (Vec::from_iter(own), 0);
        while next < places.len().min(MOST_ALIKE) {
            for &parent in &self.commits[places[next]].parents {
                let is_alike = !places.contains(&parent)
                    && self.attempt(parent, expected).sources == attempt.sources;
                places.extend(is_alike.then_some(parent));
            }
            next += 1;
        }
        places.into_iter().map(|index| &self.commits[index]).collect()
    }

    /// When the work of `attempt` was done. A commit that changes none of it makes it no newer.
    pub fn done(&self, attempt: &Submission, expected: &Expected) -> Option<Timestamp> {
        self.alike(attempt, expected).iter().map(|commit| commit.time).min()
    }

    /// The attempt that the commit at this place makes.
    pub fn attempt(&self, index: usize, expected: &Expected) -> Submission {
        let Commit { id, tree, time, .. } = self.commits[index];
        let mut read = self.read.borrow_mut();
        let work =
            read.entry(tree).or_insert_with(|| self.trees.work(tree, &self.folder, expected));
        let commit = FromCommit { hash: id.to_string(), ..FromCommit::default() };
        Submission { stamp: Stamp::At(time), commit: Some(commit), ..work.clone() }
    }
}

/// `head` and all that it descends from, as they are met.
fn walk(objects: &Objects, head: ObjectId) -> Result<Vec<Commit>> {
    let mut found = vec![read(objects, head)?];
    let mut places = HashMap::from([(head, Some(0))]);
    let mut next = 0;
    while next < found.len() {
        for parent in std::mem::take(&mut found[next].1) {
            let has_room = places.len() < MOST_COMMITS;
            let place = *places.entry(parent).or_insert_with(|| {
                found.push(has_room.then(|| read(objects, parent).ok())??);
                Some(found.len() - 1)
            });
            found[next].0.parents.extend(place);
            found[next].0.is_cut |= place.is_none();
        }
        next += 1;
    }
    Ok(found.into_iter().map(|(commit, _)| commit).collect())
}

/// A commit, and the hashes of its parents.
fn read(objects: &Objects, id: ObjectId) -> Result<(Commit, Vec<ObjectId>)> {
    let bytes = objects.read(id, Kind::Commit)?;
    let fields = || CommitRefIter::from_bytes(&bytes, id.kind());
    let tree = fields().tree_id().map_err(|_| objects::damaged(id))?;
    let [time, written] = [fields().committer(), fields().author()]
        .map(|who| Timestamp::from_second(who.ok()?.time().ok()?.seconds).ok());
    let time = time.with_context(|| format!("its commit {id} has no date"))?;
    let written = written.unwrap_or(time);
    let commit = Commit { id, tree, time, written, parents: Vec::new(), is_cut: false };
    Ok((commit, fields().parent_ids().take(MOST_COMMITS).collect()))
}

/// Each before its parents, and otherwise the newest first. The hashes allow no circle.
fn in_order(commits: Vec<Commit>) -> Vec<Commit> {
    let mut children = vec![0; commits.len()];
    commits.iter().flat_map(|commit| &commit.parents).for_each(|&parent| children[parent] += 1);
    let (mut ready, mut order) = (BinaryHeap::from([(commits[0].time, 0)]), Vec::new());
    let mut places = vec![0; commits.len()];
    while let Some((_, next)) = ready.pop() {
        places[next] = order.len();
        order.push(next);
        for &parent in &commits[next].parents {
            children[parent] -= 1;
            ready.extend((children[parent] == 0).then(|| (commits[parent].time, parent)));
        }
    }
    let moved = |old: usize| {
        let parents = commits[old].parents.iter().map(|&parent| places[parent]).collect();
        Commit { parents, ..commits[old] }
    };
    order.into_iter().map(moved).collect()
}
