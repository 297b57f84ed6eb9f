//! One student's versions arrive in every order. A version is written `path:work`, and then
//! `#attachment` on Canvas, `@hour` on Gradescope, or `~day` for a download that was saved then.

use std::time::{Duration, UNIX_EPOCH};

use rstest::rstest;
use serde_json::{from_value, json};

use super::versions::{Version, Work};
use crate::common::moment::Stamp;
use crate::platforms::intake::{Platform, Student, Submission};

fn version(text: &str) -> Version {
    let (path, rest) = text.split_once(':').unwrap();
    let (work, detail) = rest.split_at(rest.find(['#', '@', '~']).unwrap_or(rest.len()));
    let number = || detail[1..].parse::<u64>().unwrap();
    let (mut attempt, mut saved) = (Submission::default(), None);
    attempt.sources = [("src/lib.rs", work)].into_iter().filter(|_| !work.is_empty()).collect();
    let platform = match detail.chars().next() {
        None => Platform::Folders,
        Some('#') => {
            let prefix = format!("ada_4411_{}", number());
            let file = json!({"prefix": prefix, "file": "lib.rs", "is_zip": false, "sources": []});
            attempt.return_address = from_value(json!({"canvas": [file]})).unwrap();
            Platform::Canvas
        }
        Some('@') => {
            attempt.stamp =
                Stamp::At(jiff::Timestamp::from_second(3600 * number() as i64).unwrap());
            Platform::Gradescope
        }
        _ => {
            saved = Some(UNIX_EPOCH + Duration::from_secs(86_400 * number()));
            Platform::Moodle
        }
    };
    let student = Student { id: "ada".into(), people: Vec::new(), attempts: vec![attempt] };
    Version { from: format!("/{path}").into(), saved, ..Version::of(student, platform) }
}

/// A `!` before a version is the instructor asking for it.
#[rstest]
#[case::a_resubmission("class:a late:b", "b", false)]
#[case::the_class_again("class:a late:b class:a", "b", false)]
#[case::a_copy_of_the_class("class:a late:b copy:a", "b", false)]
#[case::the_class_changes("class:a late:b class:c", "c", false)]
#[case::an_earlier_resubmission("class:a late:b later:c late:b", "c", false)]
#[case::asked_for("class:a late:b !class:a late:b", "a", false)]
#[case::a_folder_goes_back("class:a class:b class:a class:a", "a", true)]
#[case::and_goes_on("class:a class:b class:a class:c", "c", false)]
#[case::emptied("class:a class: class:", "", true)]
#[case::filled_again("class:a class: class:a", "a", false)]
#[case::canvas_new_old_new("new:b#9 old:a#1 new:b#9", "b", false)]
#[case::canvas_old_saved_over_new("dl:b#9 dl:a#1", "b", false)]
#[case::canvas_the_first_text_again("dl:a#1 dl:b#5 dl:a#9", "a", false)]
#[case::canvas_and_mail("new:b#9 mail:c old:a#1 new:b#9", "c", false)]
#[case::canvas_asked_for("old:a#1 new:b#9 !old:a#1 new:b#9 old:a#1", "a", false)]
#[case::gradescope_in_order("one:a@1 two:b@2 one:a@1", "b", false)]
#[case::gradescope_made_active_again("one:a@1 two:b@2 three:a@1 three:a@1", "b", true)]
#[case::gradescope_newest_again("two:b@2 one:a@1 two:b@2", "b", false)]
#[case::moodle_in_order("one:a~1 two:b~2 one:a~1", "b", false)]
#[case::moodle_older_marked_later("two:b~2 one:a~1 one:a~1", "b", true)]
#[case::moodle_newest_again("two:b~2 one:a~1 two:b~2", "b", false)]
#[case::moodle_old_saved_over_new("dl:a~1 dl:b~2 dl:a~3", "b", true)]
fn what_counts(#[case] arrivals: &str, #[case] expected: &str, #[case] is_in_doubt: bool) {
    let mut work = Work::default();
    for arrival in arrivals.split(' ') {
        work.add(version(arrival.trim_start_matches('!')), arrival.starts_with('!'));
    }
    let last = &work.versions.last().unwrap().attempts[0].sources;
    assert_eq!(
        (last.get("src/lib.rs").unwrap_or_default(), work.doubt.is_some()),
        (expected, is_in_doubt)
    );
}

#[test]
fn marking_the_same_paths_again_stores_nothing_more() {
    let mut work = Work::default();
    for arrival in ["new:b#9", "old:a#1", "copy:b#9", "mail:c"].repeat(5) {
        work.add(version(arrival), false);
    }
    assert_eq!(work.versions.len(), 4);
}
