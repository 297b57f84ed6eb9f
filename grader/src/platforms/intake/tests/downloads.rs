//! Whose each upload of a platform's download is.

use std::cmp::Ordering;

use rstest::rstest;

use super::archives::zip;
use super::*;

/// A class in which each name is a zip or a file of the work.
fn download(names: &[(&str, &str)]) -> Class {
    let file = |(name, code): &(&str, &str)| {
        let bytes = if name.ends_with(".zip") {
            zip(&files(&[("lib.rs", code)]))
        } else {
            Vec::from(*code)
        };
        (format!("class/{name}"), bytes)
    };
    Lab::at("/c/model").read("class", names.iter().map(file).collect()).unwrap()
}

#[rstest]
#[case::short_user(&["ash_7_90001_work.zip", "elm_42_90002_work.zip"], "ash_7 elm_42")]
#[case::short_attachment(&["ash_7_12_work.zip", "elm_LATE_8_13_lib.rs"], "ash_7 elm_8")]
#[case::numbers_in_the_file(&["ash_7_90001_lab_2027_101_x.zip", "team_2_44_90002_lib.rs"], "ash_7 team_2_44")]
#[case::a_year(&["team_1_2027_x.zip", "team_2_2027_x.zip"], "team_1_2027_x team_2_2027_x")]
#[case::small_numbers(&["team_1_2_x.zip", "team_3_4_x.zip"], "team_1_2_x team_3_4_x")]
#[case::anonymous_and_named(&["a/anon_x7K_901_lib.rs", "b/ash_441_901_lib.rs"], "ash_441")]
#[case::renamed(
    &["51-8 - Ada Oak - Jan 15, 2027 905 PM/lib.rs", "51-8 - Ada Quill - Jan 14, 2027 905 PM/lib.rs"],
    "Ada Oak_51"
)]
fn a_student_is_known_by_the_platforms_numbers(#[case] names: &[&str], #[case] ids: &str) {
    let class = download(&Vec::from_iter(names.iter().map(|name| (*name, WORK))));
    assert_eq!(Vec::from_iter(class.students.iter().map(|student| &*student.id)).join(" "), ids);
}

#[test]
fn a_later_upload_to_canvas_has_a_higher_number() {
    let class = download(&[("new/ash_441_1010_lib-1.rs", WORK), ("old/ash_441_901_lib.rs", DRAFT)]);
    let [first, last] = &class.students[0].attempts[..] else { panic!("two attempts") };
    assert_eq!(
        (first.order(last), last.sources.get("src/lib.rs")),
        (Some(Ordering::Less), Some(WORK))
    );
    assert_eq!(last.return_address.account().as_deref(), Some("canvas 441"));
}

#[rstest]
#[case::only_typed(&[("ash_441_link.html", "x"), ("elm_442_902_lib.rs", WORK)], &[true, false])]
#[case::typed_too(&[("ash_441_text.html", "x"), ("ash_441_901_lib.rs", WORK)], &[false])]
#[case::twins(&[("ash/lib.rs", WORK), ("ash.zip", DRAFT), ("elm.zip", WORK)], &[true, true, false])]
#[case::unpacked(&[("ash/lib.rs", WORK), ("ash.zip", WORK)], &[false, false])]
#[case::sent_again(
    &[("5-8 - Ada - Jan 14, 2027 905 PM/a.rar", "x"), ("5-8 - Ada - Jan 15, 2027 905 PM/lib.rs", WORK)],
    &[false]
)]
fn work_that_may_be_elsewhere_is_held(#[case] names: &[(&str, &str)], #[case] held: &[bool]) {
    let class = download(names);
    let last = class.students.iter().map(|student| is_held(student.attempts.last().unwrap()));
    assert_eq!(Vec::from_iter(last), held);
}
