//! Which commit is checked out, and where the other branches are.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::objects::{GitFiles, ObjectId};

const OWN: &str = "refs/heads/";
const FETCHED: &str = "refs/remotes/";
const MOST_BYTES: u64 = 4 << 20;
const LONGEST_NAME: u64 = 1 << 10;

pub struct Refs {
    pub head: ObjectId,
    /// By names such as `main` and `origin/main`.
    pub branches: BTreeMap<String, ObjectId>,
}

impl Refs {
    pub fn read(files: &GitFiles) -> Result<Self> {
        let text = |path: &str, most: u64| {
            let bytes = files.get(path).and_then(|file| file.read(most).ok());
            String::from_utf8_lossy(&bytes.unwrap_or_default()).trim().to_string()
        };
        let id = |text: &str| ObjectId::from_hex(text.as_bytes()).ok();
        let packed = text("packed-refs", MOST_BYTES);
        let packed = packed.lines().filter_map(|line| line.split_once(' '));
        let mut all: BTreeMap<&str, Option<ObjectId>> =
            packed.map(|(hash, name)| (name, id(hash))).collect();
        // A branch's own file is the newer, so the packed one is no use if that is damaged.
        let loose = files.keys().filter(|path| short(path).is_some());
        all.extend(loose.map(|path| (path.as_str(), id(&text(path, LONGEST_NAME)))));

        let head = text("HEAD", LONGEST_NAME);
        let name = head.strip_prefix("ref:").map(str::trim);
        let head = name.map_or_else(|| id(&head), |name| *all.get(name)?);
        let branches = all.iter().filter_map(|(name, id)| Some((short(name)?.to_string(), (*id)?)));
        Ok(Self { head: head.context("no commit is checked out")?, branches: branches.collect() })
    }
}

fn short(name: &str) -> Option<&str> {
    name.strip_prefix(OWN).or(name.strip_prefix(FETCHED))
}
