//! Which of the old files becomes which. None is removed until all the new ones are written, so
//! an upgrade that is killed is simply made again.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::{rows, work};
use crate::common::files;
use crate::common::json_file::{self, Unreadable};
use crate::marking::Seen;
use crate::reports::history::MarkHistory;
use crate::store::class_file;
use crate::store::folder::{Converted, Folder};
use crate::store::inputs::Inputs;
use crate::store::kept::Kept;
use crate::store::layout::{
    CLASS, HISTORY, KEY, KNOWN_IDS, PUBLISHED, RESULTS, SEEN, SPARE, VERSION, VERSION_FILE,
};
use crate::store::outputs::Hashes;
use crate::store::snapshot::Snapshot;
use crate::store::stored_marks::Unpublished;

/// It is there from the first step of an upgrade to the last.
const UNDER_WAY: &str = "store/upgrading";

const INPUTS: &str = "inputs.json";
const MARKED: &str = "marked.json";
/// It was gathered by another engine, and so is of no use.
const EVIDENCE: &str = "evidence";
/// The files that only move.
const MOVED: [(&str, &str); 5] = [
    ("mark-history.json", HISTORY),
    ("overrides-seen.json", SEEN),
    (".overrides-copy.toml", SPARE),
    (".overrides-known", KNOWN_IDS),
    (".check-key", KEY),
];
/// That of every old JSON file.
const FORMAT: u32 = 1;

fn is_needed(path: &Path) -> bool {
    let has = |name: &str| path.join(name).exists();
    let is_upgraded = has(VERSION_FILE) || (has(CLASS) && !has(UNDER_WAY));
    !is_upgraded && [INPUTS, MARKED, RESULTS].into_iter().any(has)
}

/// The store of an old folder. `None` for any other.
pub fn in_memory(path: &Path) -> Result<Option<Converted>> {
    let files = is_needed(path).then(|| convert(path, false));
    // Another run may have upgraded it meanwhile, and taken the old files away.
    files.filter(|_| is_needed(path)).transpose()
}

/// The caller holds the folder's lock. With `is_fresh`, work that cannot be read is kept aside.
pub fn on_disk(path: &Path, is_fresh: bool) -> Result<()> {
    if is_needed(path) {
        let new = convert(path, is_fresh)?;
        files::replace(&path.join(UNDER_WAY), "")?;
        new.iter().try_for_each(|(name, bytes)| files::replace(&path.join(name), bytes))?;
        files::replace(&path.join(VERSION_FILE), format!("{VERSION}\n"))?;
    }
    if path.join(UNDER_WAY).exists() {
        let old = MOVED.map(|(old, _)| old);
        files::remove_where(path, |name| old.contains(&name) || [INPUTS, MARKED].contains(&name));
        files::remove_where(&path.join(EVIDENCE), |name| name.ends_with(".json"));
        let _ = (fs::remove_dir(path.join(EVIDENCE)), fs::remove_file(path.join(UNDER_WAY)));
    }
    Ok(())
}

fn convert(path: &Path, is_fresh: bool) -> Result<Converted> {
    let folder = Folder { path: path.to_path_buf(), upgraded: None };
    for name in [INPUTS, MARKED, RESULTS, MOVED[0].0, MOVED[1].0] {
        let parsed = folder
            .read(name)?
            .map(|bytes| json_file::parse::<serde::de::IgnoredAny>(&bytes, FORMAT));
        if let Some(Err(Unreadable::Newer)) = parsed {
            bail!("{} was written by a newer grader", folder.shown(name));
        }
    }
    let mut new = Converted::new();
    for (old, name) in MOVED {
        new.extend(folder.read(old)?.map(|bytes| (name, bytes)));
    }

    let source = if path.join(INPUTS).exists() { INPUTS } else { RESULTS };
    let bytes = folder.read(source)?.unwrap_or_default();
    let inputs =
        if source == INPUTS { work::from_inputs(&bytes) } else { work::from_results(&bytes) };
    let inputs = match inputs {
        Err(_) if is_fresh => {
            Kept::new(path).tell(source, &bytes, "is damaged").map(|()| Inputs::default())?
        }
        read => read.with_context(|| {
            format!(
                "cannot read {}. To do without it, mark the whole class with --fresh",
                folder.shown(source)
            )
        })?,
    };
    // Marks that cannot be read are made again by `grade`, which every other command then asks for.
    let snapshot = folder.read(MARKED)?.and_then(|bytes| snapshot(&bytes).ok());
    new.insert(CLASS, class_file::encode(inputs, snapshot.as_ref())?);

    let marks = rows::all_in(&folder.read(RESULTS)?.unwrap_or_default()).unwrap_or_default();
    if !marks.is_empty() {
        if !new.contains_key(HISTORY) {
            new.insert(HISTORY, serde_json::to_vec(&MarkHistory::starting_from(&marks))?);
        }
        if let Some(decisions) = rows::as_overrides(&marks)?.filter(|_| !new.contains_key(SPARE)) {
            new.insert(SPARE, decisions.into_bytes());
        }
        // Nothing says whether these have been edited.
        let pages = marks.iter().flat_map(crate::reports::folder::page_names);
        let hashes: Hashes = pages.map(|name| (name, String::new())).collect();
        new.insert(PUBLISHED, serde_json::to_vec(&hashes)?);
    }
    // Damage is left for whoever needs the file to tell of.
    if let Ok(mut seen) =
        new.get(SEEN).map_or_else(|| Ok(Seen::default()), |bytes| serde_json::from_slice(bytes))
    {
        match snapshot {
            Some(snapshot) => bind_decisions(
                snapshot,
                Folder { upgraded: Some(new.clone().into()), ..folder },
                &mut seen,
            ),
            None => seen.note_marks(&marks),
        }
        new.insert(SEEN, serde_json::to_vec(&seen)?);
    }
    Ok(new)
}

/// Notes which tests and which faults the decisions mean, while the marks that they were made
/// for are still there. A mistake in the overrides is for the next command to tell of.
fn bind_decisions(snapshot: Snapshot, folder: Folder, seen: &mut Seen) {
    let Snapshot { location, scheme, mut results, .. } = snapshot;
    let file = location.overrides_file(&folder.path).path;
    let overrides = folder.overrides(&file, &results.title, &scheme).unwrap_or_default();
    if results.clone().apply(&overrides, &scheme, seen).is_err() {
        let _ = results.apply(&Default::default(), &scheme, seen);
    }
}

fn snapshot(bytes: &[u8]) -> Result<Snapshot> {
    let file: Value = serde_json::from_slice(bytes)?;
    let mut snapshot = Snapshot::deserialize(&file)?;
    Unpublished::deserialize(&file["unpublished"])?
        .add_to(&mut snapshot.results, |sources| Ok(sources.clone()))?;
    // Only the finished marks that 20cf5ea took over from 75e44eb have a page here.
    let finished =
        snapshot.results.submissions.iter_mut().filter(|one| !one.feedback_page.is_empty());
    finished.for_each(rows::undo_decisions);
    for item in snapshot.results.submissions.iter_mut().flat_map(|marked| &mut marked.review) {
        item.holds |= item.kind.always_holds();
    }
    Ok(snapshot)
}
