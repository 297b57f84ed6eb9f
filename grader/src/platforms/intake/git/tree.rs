//! The files of one commit, as entries that are read only when they are asked for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use anyhow::{Result, ensure};
use gix_object::{Kind, TreeRefIter};

use super::objects::{self, LARGEST, ObjectId, Objects};
use crate::common::hand_in;
use crate::platforms::intake::choose::choose;
use crate::platforms::intake::entry::{Content, Entry, MOST_LEVELS};
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::kinds;
use crate::platforms::intake::listing::{self, Listing};
use crate::platforms::intake::submission::{Note, Submission};

/// Intake looks at the first few bytes of every file, to tell a program.
const OPENING_BYTES: u64 = 8;
const LONGEST_PATH: usize = 4096;

pub struct Trees {
    pub objects: Objects,
    openings: RefCell<HashMap<ObjectId, Vec<u8>>>,
    /// Intake passes over some files that it cannot read, so the failure is noted here.
    failure: RefCell<Option<String>>,
}

impl Trees {
    pub fn of(objects: Objects) -> Rc<Self> {
        Rc::new(Self { objects, openings: RefCell::default(), failure: RefCell::default() })
    }

    /// What would be marked if `tree` were checked out in `folder`.
    pub fn work(self: &Rc<Self>, tree: ObjectId, folder: &str, expected: &Expected) -> Submission {
        let mut listing = Listing::new(expected.limits.archive_files as usize, false);
        let listed = self.list(tree, folder, &mut listing);
        let entries = if listed.is_ok() { listing.into_entries() } else { Vec::new() };
        let is_a_link =
            |entry: &&Entry| matches!(entry.content, Content::Special) && !kinds::is_junk(entry);
        let link = entries.iter().find(is_a_link).map(|entry| entry.path.clone());

        let mut work = choose(entries, expected);
        if let Some(why) = listed.err().map(|error| error.to_string()).or(self.failure.take()) {
            work.notes.push(Note::holding(format!("The commit cannot be read: {why}.")));
        } else if let Some(path) = link.filter(|_| !work.is_begun(expected)) {
            let doubt = format!("{path} is a submodule or a link, and the work may be there.");
            work.notes.push(Note::holding(doubt));
        }
        work.finish(expected);
        work
    }

    fn list(self: &Rc<Self>, tree: ObjectId, folder: &str, listing: &mut Listing) -> Result<()> {
        for child in TreeRefIter::from_bytes(&self.objects.read(tree, Kind::Tree)?, tree.kind()) {
            let child = child.map_err(|_| objects::damaged(tree))?;
            let (path, id) = (format!("{folder}{}", child.filename), child.oid.to_owned());
            ensure!(path.len() <= LONGEST_PATH, "it has a path that no system allows");
            let (size, content) = match child.mode {
                mode if mode.is_tree() => (0, Content::Folder),
                mode if mode.is_blob() => (self.objects.size(id)?, self.content(id)),
                _ => (0, Content::Special),
            };
            // Folders count too, so that one with nothing but folders meets the limit.
            let is_entered = child.mode.is_tree() && is_worth_entering(&path);
            if is_entered {
                listing.count()?;
                self.list(id, &format!("{path}/"), listing)?;
            } else {
                listing.add(Entry { path, size, content })?;
            }
        }
        Ok(())
    }

    fn content(self: &Rc<Self>, id: ObjectId) -> Content {
        let trees = self.clone();
        Content::Committed(Rc::new(move |most| trees.read(id, most).map_err(io::Error::other)))
    }

    /// At least the first `most` bytes of a file.
    fn read(&self, id: ObjectId, most: u64) -> Result<Vec<u8>> {
        if let Some(opening) = self.openings.borrow().get(&id).filter(|_| most <= OPENING_BYTES) {
            return Ok(opening.clone());
        }
        let bytes = self.objects.read(id, Kind::Blob).inspect_err(|error| {
            // A film is no damage. If it was needed, the reader says so.
            if self.objects.size(id).is_ok_and(|size| size < LARGEST / 4) {
                self.failure.replace(Some(error.to_string()));
            }
        })?;
        let opening = bytes.iter().take(OPENING_BYTES as usize).copied().collect();
        self.openings.borrow_mut().insert(id, opening);
        Ok(bytes)
    }
}

fn is_worth_entering(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    parts.len() <= MOST_LEVELS
        && listing::bulk_folder(&parts).is_none()
        && !path.ends_with(hand_in::FOLDER)
}
