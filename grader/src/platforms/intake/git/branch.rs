//! The commits that lead to one commit, and the work in each.

use std::cell::RefCell;
use std::collections::{BinaryHeap, HashMap};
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

pub struct Branch {
    /// The last comes first, and each comes before its parents. There is at least one.
    pub commits: Vec<Commit>,
    folder: String,
    trees: Rc<Trees>,
    /// By tree, so that commits with the same files are read once.
    read: RefCell<HashMap<ObjectId, Submission>>,
}

#[derive(Clone)]
pub struct Commit {
    pub id: ObjectId,
    tree: ObjectId,
    /// The committer's.
    pub time: Timestamp,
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
        Ok(Self { commits, folder: folder.to_string(), trees, read: RefCell::default() })
    }

    /// The attempt that the commit at this place makes.
    pub fn attempt(&self, place: usize, expected: &Expected) -> Submission {
        let Commit { id, tree, time, .. } = self.commits[place];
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
    let seconds = fields().committer().ok().and_then(|who| Some(who.time().ok()?.seconds));
    let time = seconds.and_then(|seconds| Timestamp::from_second(seconds).ok());
    let time = time.with_context(|| format!("its commit {id} has no date"))?;
    let commit = Commit { id, tree, time, parents: Vec::new(), is_cut: false };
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
