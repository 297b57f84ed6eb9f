//! Folders of earlier releases, opened for reading and for writing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rstest::rstest;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Folder, Snapshot, Store};
use crate::common::files;
use crate::evidence::Timing;

type Tree = BTreeMap<PathBuf, Vec<u8>>;

fn tree(folder: &Path) -> Tree {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| (path.strip_prefix(folder).unwrap().into(), fs::read(path).unwrap());
    paths.filter(|path| path.is_file()).map(read).collect()
}

fn released(release: &str) -> Tree {
    tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/release-{release}/out")))
}

fn folder_with(tree: &Tree) -> TempDir {
    let folder = TempDir::new().unwrap();
    tree.iter().for_each(|(name, bytes)| files::write(&folder.path().join(name), bytes).unwrap());
    folder
}

#[rstest]
#[case("20cf5ea", "elm", "the work changed")]
#[case("75e44eb", "compares-sets", "16.23/20.25: the mark when this history began.")]
fn reading_an_old_folder_writes_nothing(
    #[case] release: &str,
    #[case] id: &str,
    #[case] line: &str,
) {
    let old = released(release);
    let out = folder_with(&old);
    let folder = Folder::open(out.path()).unwrap();
    assert!(folder.inputs().unwrap().received.has(id));
    let history = folder.mark_history().unwrap().student_lines(id).unwrap().unwrap().join("\n");
    assert!(history.contains(line), "{history}");
    if let Some(snapshot) = folder.snapshot().unwrap() {
        let results = snapshot.decide(&snapshot.overrides().unwrap()).unwrap();
        assert_eq!(results.submissions[1].total.unwrap().to_string(), "7.5");
    }
    assert!(tree(out.path()) == old);
}

/// A kill leaves the marker and some of the new files, or all of those and some of the old.
#[rstest]
fn an_upgrade_that_is_killed_at_any_step_ends_the_same(
    #[values("20cf5ea", "75e44eb")] release: &str,
) {
    let mut state = released(release);
    let upgraded = |state: &Tree| {
        let out = folder_with(state);
        assert!(!Folder::open(out.path()).unwrap().inputs().unwrap().received.people().is_empty());
        drop(Store::open(out.path()).unwrap());
        let mut tree = tree(out.path());
        // A folder that had no key draws one.
        tree.retain(|name, _| release == "20cf5ea" || !name.ends_with("key"));
        tree
    };
    let whole = upgraded(&state);
    assert!(
        whole.keys().all(|name| !name.ends_with("inputs.json") && !name.starts_with("evidence"))
    );

    let mut new = Vec::from_iter(whole.iter().filter(|(name, _)| name.starts_with("store")));
    new.sort_by_key(|(name, _)| name.ends_with("version"));
    let gone = Vec::from_iter(state.keys().filter(|name| !whole.contains_key(*name)).cloned());
    state.insert("store/upgrading".into(), Vec::new());
    for (name, bytes) in new {
        state.insert(name.clone(), bytes.clone());
        assert!(upgraded(&state) == whole, "after {}", name.display());
    }
    for name in gone {
        state.remove(&name);
        assert!(upgraded(&state) == whole, "without {}", name.display());
    }
}

#[test]
fn finished_marks_become_those_before_any_decision_and_the_decisions_a_spare_copy() {
    let out = folder_with(&released("75e44eb"));
    let folder = Folder::open(out.path()).unwrap();
    let marks = folder.inputs().unwrap().without_work.marks;
    assert!(marks["misses-long-words"].tests[5].marks.is_zero());
    assert!(marks.values().all(|marked| marked.overrides.is_empty() && marked.waived.is_empty()));
    assert_eq!(marks["right-by-sorting"].penalties.len(), 1);
    let spare = String::from_utf8(folder.read(super::layout::SPARE).unwrap().unwrap()).unwrap();
    assert_eq!(spare.matches("[[override]]").count(), 3, "{spare}");
    let error = Snapshot::load(out.path()).err().unwrap();
    assert!(error.to_string().contains("Run `grader grade`"), "{error}");
}

#[test]
fn a_tests_time_is_stored_and_published() {
    let out = folder_with(&released("20cf5ea"));
    let store = Store::open(out.path()).unwrap();
    let mut snapshot = Snapshot::load(out.path()).unwrap();
    let time = Some(Timing { seconds: 0.375, model_seconds: 0.25, within: 3.0, stopped: true });
    snapshot.results.submissions[0].tests[0].time = time;
    store.save_and_publish(store.folder.inputs().unwrap(), &snapshot).unwrap();
    assert_eq!(Snapshot::load(out.path()).unwrap().results.submissions[0].tests[0].time, time);
    let published = |name| fs::read_to_string(out.path().join(name)).unwrap();
    assert!(published("results.json").contains("\"model_seconds\": 0.25"));
    assert!(published("report.html").contains("stopped at 1.5×"));
}
