//! Reading, editing and merging overrides files.

use std::fs;
use std::path::{Path, PathBuf};

use rstest::rstest;
use rust_decimal::Decimal;
use tempfile::TempDir;

use super::*;
use crate::course::Course;

const TYPED: &str = "# Mine.\nformat = 1\n\n[[override]]  # after the meeting\nstudent = 'Zoë'\n\
                     total   = 2   # generous\nreason = 'Agreed'\n\n# The end.\n";

fn read(path: &Path) -> anyhow::Result<Overrides> {
    let course = Course::with("[[criterion]]\nname = 'Design'\nmarks = 4").unwrap();
    Overrides::load(Some(path), "Work", &course.marks)
}

fn file(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    path
}

fn by(name: &str, second: u32) -> Signature {
    Signature { by: Some(name.into()), at: Some(format!("2027-01-20T09:00:{second:02}Z")) }
}

fn cap(student: &str, marks: i64) -> Entry {
    let reason = Some("Why \"so\"?\nBecause.".into());
    Entry { student: student.into(), cap: Some(Decimal::from(marks)), reason, ..Entry::default() }
}

fn edit(path: &Path, change: impl FnOnce(&mut Document) -> anyhow::Result<()>) -> Document {
    let mut document = Document::open(path, "Work").unwrap();
    change(&mut document).unwrap();
    document.save().unwrap();
    document
}

fn standing(path: &Path) -> Vec<String> {
    let entries = read(path).unwrap().entries.into_iter().filter(Override::stands);
    let show = |entry: Override| serde_json::to_string(&entry.change).unwrap();
    let mut shown: Vec<String> = entries.map(show).collect();
    shown.sort();
    shown
}

#[rstest]
#[case("total = 8\nreason = 'x'", "8 is more than the 7")]
#[case("cap = -1\nreason = 'x'", "should be from 0")]
#[case("deduct = 1", "needs a reason")]
#[case("total = 1\ncap = 1\nreason = 'x'", "just one of")]
#[case("total = 1\ndeduct = 1\nreason = 'x'", "just one of")]
#[case("criterion = 'design'\nmarks = 5", "5 is more than the 4")]
#[case("criterion = 'Speed'\nmarks = 1", "no criterion called \"Speed\"")]
#[case("criterion = 'Design'", "`marks` goes with")]
#[case("test = 0\nmarks = 1\nreason = 'x'", "there is no test 0")]
#[case("comment = 'x'\nline = 3", "both `file` and `line`")]
#[case("total = 1.23456789\nreason = 'x'", "1.23456789 has more than 6 decimal places")]
#[case("cap = 1\nreason = 'x'\ntitle = 'Sums'", "`title` goes with")]
#[case("cap = 1\nreason = 'x'\nsubmission = 'ff@noon'", "is not a time")]
#[case("comment = ' '", "the comment is empty")]
#[case("saved_comment = 'clones'", "no [[comment]] has the name")]
#[case("fault = 'test-1'\ncap = 1\nreason = 'x'", "`fault` goes with")]
fn a_bad_entry_is_refused(#[case] entry: &str, #[case] message: &str) {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "o.toml", format!("format = 1\n[[override]]\nstudent = 's'\n{entry}"));
    let error = read(&path).unwrap_err().to_string();
    assert!(error.contains("o.toml, line ") && error.contains(message), "{error}");
}

#[test]
fn decisions_about_another_assignment_are_refused() {
    let folder = TempDir::new().unwrap();
    let error = read(&file(&folder, "o.toml", "format = 1\nassignment = 'Other'")).unwrap_err();
    assert!(error.to_string().contains("line 2: these decisions are about \"Other\""), "{error}");
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[rstest]
#[case::plain(|text: &str| text.as_bytes().to_vec())]
#[case::windows(|text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes())]
#[case::utf16(utf16)]
fn what_was_typed_is_kept_as_it_was_saved(#[case] save: fn(&str) -> Vec<u8>) {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "o.toml", save(TYPED));
    let typed = read(&path).unwrap().entries.remove(0);
    edit(&path, |document| {
        document.withdraw(&[typed.id], &by("Ann", 1))?;
        document.add(&Entry { reason: Some("Why".into()), ..cap("s", 3) }, &by("Ann", 1))
    });
    let stamp = "by = \"Ann\", at = \"2027-01-20T09:00:01Z\"";
    let added = format!(
        "'Agreed'\nwithdrawn = {{ {stamp} }}\n\n[[override]]\nstudent = \"s\"\ncap = 3.0\n\
         reason = \"Why\"\n{}\n",
        stamp.replace(", ", "\n")
    );
    let expected =
        TYPED.replace("'Agreed'\n", &added).replace("= 1\n", "= 1\nassignment = \"Work\"\n");
    assert_eq!(fs::read(&path).unwrap(), save(&expected));
}

#[rstest]
#[case::inline(
    "format = 1\noverride = [{ student = 'a', cap = 1, reason = 'x', at = 2027-01-02 }]"
)]
#[case::no_last_line_end("format = 1\n[[override]]\nstudent = 'a'\ncap = 1\nreason = 'x'")]
fn any_way_of_writing_toml_can_be_added_to(#[case] typed: &str) {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "o.toml", typed);
    let old = read(&path).unwrap().entries.remove(0).id;
    edit(&path, |document| document.add(&cap("b", 2), &by("Ann", 1)));
    edit(&path, |document| document.withdraw(&[old], &by("Ann", 2)));
    assert_eq!(standing(&path), [r#"{"cap":2.0}"#]);
}

#[test]
fn a_file_that_an_editor_saved_meanwhile_is_not_overwritten() {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "o.toml", "format = 1");
    let mut document = Document::open(&path, "Work").unwrap();
    document.add(&cap("s", 1), &by("Ann", 1)).unwrap();
    fs::write(&path, TYPED).unwrap();
    assert!(document.save().is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), TYPED);
}

#[test]
fn steps_are_undone_in_turn() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new.toml");
    let first = edit(&path, |document| document.add(&cap("s", 1), &by("Ann", 1)));
    let second = edit(&path, |document| {
        document.withdraw(&first.added, &by("Ann", 2))?;
        document.add(&cap("s", 2), &by("Ann", 2))
    });
    for (step, left) in [(second, &[r#"{"cap":1.0}"#][..]), (first, &[])] {
        edit(&path, |document| {
            document.withdraw(&step.added, &by("Ann", 3))?;
            document.restore(&step.withdrawn, &by("Ann", 3))
        });
        assert_eq!(standing(&path), left);
    }
    assert_eq!(read(&path).unwrap().entries.len(), 3);
}

#[rstest]
fn a_merge_keeps_all_decisions_in_any_order_and_only_once(
    #[values(["ann", "bob", "ann"], ["bob", "ann", "bob"])] order: [&str; 3],
) {
    let folder = TempDir::new().unwrap();
    let [main, ann, bob] = ["main", "ann", "bob"].map(|name| file(&folder, name, TYPED));
    let typed = read(&main).unwrap().entries.remove(0).id;
    edit(&ann, |document| {
        document.withdraw(&[typed], &by("Ann", 1))?;
        document.add(&cap("s", 1), &by("Ann", 1))
    });
    let deduction = "[[override]]\nstudent = 't'\ndeduct = 1\nreason = 'x'\n";
    fs::write(&bob, format!("{TYPED}{deduction}{deduction}")).unwrap();
    edit(&bob, |document| document.add(&cap("s", 2), &by("Bob", 1)));
    for name in order {
        edit(&main, |document| {
            document.merge(Document::open(&folder.path().join(name), "Work")?, &[].into()).map(drop)
        });
    }
    let deduct = r#"{"deduct":1.0}"#;
    assert_eq!(standing(&main), [r#"{"cap":1.0}"#, r#"{"cap":2.0}"#, deduct, deduct]);
}

/// Returns the ids of its two sides.
fn add_a_conflict(path: &Path) -> Vec<String> {
    let document = edit(path, |document| {
        document.add(&cap("s", 1), &by("Ann", 1))?;
        document.add(&cap("s", 2), &by("Bo", 1))
    });
    document.added
}

#[rstest]
#[case::different_sides(1, [r#"{"cap":1.0}"#, r#"{"cap":2.0}"#])]
#[case::the_same_side(0, [r#"{"cap":1.0}"#; 2])]
fn a_conflict_that_is_settled_in_two_copies_loses_neither_choice(
    #[case] side: usize,
    #[case] left: [&str; 2],
) {
    let folder = TempDir::new().unwrap();
    let [main, copy] = ["main", "copy"].map(|name| folder.path().join(name));
    let ids = add_a_conflict(&main);
    fs::copy(&main, &copy).unwrap();
    edit(&main, |document| document.keep(&ids[0], &ids[1..], &by("Ann", 2)));
    assert_eq!(standing(&main), [r#"{"cap":1.0}"#]);
    edit(&copy, |document| document.keep(&ids[side], &[ids[1 - side].clone()], &by("Bo", 2)));
    edit(&main, |document| document.merge(Document::open(&copy, "Work")?, &[].into()).map(drop));
    assert_eq!(standing(&main), left);
}

#[test]
fn a_conflict_that_two_tabs_settle_differently_stays_a_conflict() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new.toml");
    let ids = add_a_conflict(&path);
    edit(&path, |document| document.keep(&ids[0], &ids[1..], &by("Ann", 2)));
    edit(&path, |document| document.keep(&ids[1], &ids[..1], &by("Bo", 3)));
    assert_eq!(standing(&path), [r#"{"cap":1.0}"#, r#"{"cap":2.0}"#]);
}

#[test]
fn a_merge_does_not_bring_back_what_was_changed_by_hand() {
    let folder = TempDir::new().unwrap();
    let (main, copy) =
        (file(&folder, "main", TYPED.replace("= 2", "= 1")), file(&folder, "copy", TYPED));
    let known = [read(&copy).unwrap().entries.remove(0).id].into();
    let mut document = Document::open(&main, "Work").unwrap();
    assert_eq!(document.merge(Document::open(&copy, "Work").unwrap(), &known).unwrap(), 1);
    assert!(!document.is_changed());
}

#[test]
fn undoing_leaves_another_marker_s_equal_decision_and_confirming_twice_is_once() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new.toml");
    let [ann, bo] = [("Ann", 1), ("Bo", 2)].map(|(name, second)| {
        edit(&path, |document| document.add(&cap("s", 1), &by(name, second)))
    });
    for second in [3, 4] {
        edit(&path, |document| document.withdraw(&ann.added, &by("Ann", second)));
        assert_eq!(standing(&path).len(), 1);
    }
    for second in [5, 6] {
        edit(&path, |document| document.confirm(&bo.added[0], "ff", &by("Bo", second)));
        assert_eq!(standing(&path).len(), 1);
    }
}

#[test]
fn an_undo_brings_back_another_marker_s_decision_in_their_name_and_a_merge_carries_that() {
    let folder = TempDir::new().unwrap();
    let [main, copy] = ["main", "copy"].map(|name| folder.path().join(name));
    let first = edit(&copy, |document| document.add(&cap("s", 1), &by("Ann", 1)));
    edit(&copy, |document| document.withdraw(&first.added, &by("Bo", 2)));
    fs::copy(&copy, &main).unwrap();
    edit(&copy, |document| document.restore(&first.added, &by("Bo", 3)));
    for _ in 0..2 {
        edit(&main, |document| {
            document.merge(Document::open(&copy, "Work")?, &[].into()).map(drop)
        });
    }
    let entries = read(&main).unwrap().entries;
    assert_eq!(entries.iter().map(Override::stands).collect::<Vec<_>>(), [false, true]);
    assert_eq!((&entries[1].signature, &entries[1].restored), (&by("Ann", 1), &Some(by("Bo", 3))));
    assert!(entries[1].from.as_ref().is_some_and(|from| from.ends_with("/copy")));
    edit(&main, |document| document.withdraw(&first.added, &by("Ann", 4)));
    assert_eq!(standing(&main), [""; 0]);
}
