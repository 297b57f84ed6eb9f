//! Which crate of a repository is marked, and whether a folder is one repository or a class.

use rstest::rstest;

use super::archives::{tar_gz, zip};
use super::*;

type Crates<'a> = &'a [(&'a str, &'a str, &'a str)];

const WEEKS: Crates =
    &[("week1/", "hello", OTHER), ("week2/", "lab", WORK), ("week3/", "later", OTHER)];
const NAMESAKES: Crates =
    &[("week1/", "lab", DRAFT), ("week2/", "lab", WORK), ("week3/", "lab", MODEL)];
const OWN_STARTER: &str = "pub fn double(_: u32) -> u32 { unimplemented!() }";

#[rstest]
#[case::by_name("/c/model", WEEKS)]
#[case::by_path("/c/week2", NAMESAKES)]
#[case::by_longer_path("/c/b/lab", &[("a/lab/", "lab", DRAFT), ("x/b/lab/", "lab", WORK)])]
#[case::renamed("/c/week2", &[("week1/", "lab", DRAFT), ("week2/", "mine", WORK)])]
#[case::renamed_and_moved("/c/model", &[("a/", "hello", OTHER), ("b/", "mine", WORK)])]
#[case::renamed_and_alone("/c/model", &[("", "mine", WORK)])]
#[case::one_name_for_all_weeks("/c/model", &[("a/", "lab", OTHER), ("b/", "lab", WORK)])]
#[case::a_neighbour_like_it("/c/model", &[("a/", "next", DRAFT), ("b/", "lab", WORK)])]
#[case::an_untouched_copy("/c/week2", &[("week2/", "lab", STARTER), ("mine/", "lab", WORK)])]
#[case::the_course_s_starter("/c/model", &[("starter/", "lab", OWN_STARTER), ("x/", "lab", WORK)])]
#[case::an_identical_copy("/c/model", &[("a/", "lab", WORK), ("b/", "lab", WORK)])]
#[case::an_old_copy("/c/week2", &[("old/week2/", "lab", DRAFT), ("week2/", "lab", WORK)])]
#[case::an_old_copy_inside("/c/model", &[("", "lab", WORK), ("old/", "lab", DRAFT)])]
#[case::the_answers("/c/solutions/lab", &[("solutions/lab/", "lab", MODEL), ("lab/", "lab", WORK)])]
#[case::called_a_starter("/c/lab-starter", &[("lab/", "lab", MODEL), ("lab-starter/", "lab", WORK)])]
#[case::vendored("/c/model", &[("vendor/lab/", "lab", DRAFT), ("x/", "lab", WORK)])]
#[case::a_fixture("/c/model", &[("x/tests/a/", "lab", DRAFT), ("x/", "lab", WORK)])]
fn the_assignment_s_crate_is_found(
    #[case] path: &'static str,
    #[case] all: Crates,
    #[values(false, true)] has_submit: bool,
) {
    let elsewhere = files(&[("z/notes.pdf", ""), ("z/bad.zip", "PK")]);
    let has_room = all.iter().all(|(folder, name, _)| !folder.is_empty() && *name != "mine");
    let upload = [crates(all), if has_room { elsewhere } else { Vec::new() }].concat();
    let found = Lab { has_submit, ..Lab::at(path) }.submission(upload);
    assert_eq!(found.sources, Sources::from_iter([("src/lib.rs", WORK)]), "{}", notes(&found));
    assert!(!is_held(&found), "{}", notes(&found));
    assert_eq!(found.breaches, []);
}

#[rstest]
#[case::two_alike("/c/model", &[("a/", "lab", WORK), ("b/", "lab", DRAFT)])]
#[case::only_a_word_tells("/c/model", &[("lab-old/", "lab", DRAFT), ("new/", "lab", WORK)])]
#[case::name_against_path("/c/x", &[("x/", "mine", WORK), ("y/", "lab", DRAFT)])]
#[case::only_the_answers_are_done("/c/lab", &[("lab/", "lab", STARTER), ("solutions/lab/", "lab", MODEL)])]
#[case::a_copy_is_further_on("/c/x", &[("x/", "lab", OWN_STARTER), ("y/", "lab", WORK)])]
#[case::a_fork_of_the_answer("/c/x", &[("x/", "lab", MODEL), ("y/", "lab", WORK)])]
#[case::neither_has_its_name("/c/model", &[("a/", "one", WORK), ("b/", "two", DRAFT)])]
fn an_unclear_choice_holds_the_mark(#[case] path: &'static str, #[case] all: Crates) {
    let found = Lab::at(path).submission(crates(all));
    assert!(is_held(&found) && paths(&found) == ["src/lib.rs"], "{}", notes(&found));
    assert!(all.iter().all(|(folder, ..)| notes(&found).contains(folder)), "{}", notes(&found));
}

#[rstest]
#[case::others("/c/model", &[("week1/", "hello", OTHER), ("week3/", "later", OTHER)], false)]
#[case::another_alone("/c/model", &[("", "hello", OTHER)], false)]
#[case::namesakes("/c/model", &[("a/", "lab", OTHER), ("b/", "lab", OTHER)], false)]
#[case::another_week_like_it("/c/week2", &[("week1/", "lab", DRAFT)], true)]
fn other_work_is_not_marked(#[case] path: &'static str, #[case] all: Crates, #[case] held: bool) {
    let found = Lab::at(path).submission(crates(all));
    assert!(found.sources.is_empty() && notes(&found).contains("lab, was not found"));
    assert_eq!(is_held(&found), held);
}

#[rstest]
fn files_of_two_crates_are_never_joined(#[values(false, true)] has_submit: bool) {
    let mut lab = Lab { has_submit, ..Lab::at("/c/week2") };
    lab.starter.set("src/util.rs", String::new());
    let found = lab.submission([crates(WEEKS), files(&[("week1/src/util.rs", OTHER)])].concat());
    assert_eq!(paths(&found), ["src/lib.rs"]);
}

#[rstest]
fn a_clone_is_one_student(
    #[values(
        WEEKS,
        NAMESAKES,
        &[("week1/a/", "a", OTHER), ("week1/b/", "b", OTHER), ("week2/x/", "lab", WORK), ("week3/y/", "y", DRAFT)],
        &[("cat/", "cat", OTHER), ("lab/", "lab", WORK), ("wc/", "wc", DRAFT)],
        &[("cat/", "cat", OTHER), ("mine/", "lab", WORK), ("wc/", "wc", OTHER)]
    )]
    all: Crates,
    #[values("README.md", ".git/HEAD", "Cargo.toml")] beside: &str,
) {
    let (lab, clone) =
        (Lab::at("/c/model"), [crates(all), files(&[(beside, "[workspace]")])].concat());
    let class = |ids: &[&str]| -> Files {
        ids.iter().flat_map(|id| within(&format!("class/{id}/"), clone.clone())).collect()
    };
    assert_eq!(lab.ids("class", class(&["ada", "ben", "cy"])), ["ada", "ben", "cy"]);
    assert_eq!(lab.ids("class", class(&["ada"])), ["ada"]);
    assert_eq!(lab.ids("class/ada", class(&["ada"])), ["ada"]);

    let wrapped = within("course-main/", clone.clone());
    assert_eq!(lab.ids("ada.zip", vec![("ada.zip".into(), zip(&wrapped))]), ["ada"]);
    let packed = vec![("c/ada.tar.gz".into(), tar_gz(&clone)), ("c/ben.zip".into(), zip(&wrapped))];
    assert_eq!(lab.ids("c", packed), ["ada", "ben"]);
    let moodle = within("c/Ada_71_assignsubmission_file/", wrapped);
    assert_eq!(lab.ids("c", moodle), ["Ada_71"]);
    let again = Lab { known_ids: BTreeSet::from(["ada".into()]), ..Lab::at("/c/model") };
    assert_eq!(again.ids("class/ada", class(&["ada"])), ["ada"]);
}

#[rstest]
#[case::named_by_classroom(&[("lab1-ada/", "lab", WORK), ("lab1-ben/", "lab", WORK)], "lab1-ada lab1-ben")]
#[case::renamed(&[("ada/", "a", WORK), ("ben/", "b", WORK), ("cy/", "c", WORK)], "ada ben cy")]
#[case::one_lacks_it(&[("ada/week2/", "lab", WORK), ("ben/week1/", "hello", OTHER)], "ada ben")]
#[case::all_lack_it(&[("ada/week1/", "hello", OTHER), ("ben/week1/", "hello", OTHER)], "ada ben")]
#[case::beside_the_starter(&[("lab/", "lab", STARTER), ("ada/", "lab", WORK)], "ada lab")]
#[case::sections_with_numbers(
    &[("lab1/a/", "lab", WORK), ("lab1/b/", "lab", WORK), ("lab1/c/", "lab", WORK),
      ("lab2/d/", "lab", WORK), ("lab2/e/", "lab", WORK), ("lab2/f/", "lab", WORK)],
    "a b c d e f"
)]
fn a_class_is_no_repository(#[case] all: Crates, #[case] ids: &str) {
    let class = within("class/", [crates(all), files(&[("README.md", "")])].concat());
    assert_eq!(Lab::at("/c/model").ids("class", class).join(" "), ids);
}

#[test]
fn nor_is_a_class_that_the_instructor_keeps_in_git() {
    let class =
        [within("ada/", crates(WEEKS)), within("ben/", crates(WEEKS)), files(&[(".git/HEAD", "")])];
    assert_eq!(Lab::at("/c/model").ids("class", within("class/", class.concat())), ["ada", "ben"]);
}

#[rstest]
#[case::beside_a_library(&[("common/", "common", DRAFT), ("week1/", "a", OTHER), ("week2/", "lab", STARTER)])]
#[case::one_week(&[("week2/", "lab", WORK)])]
#[case::before_this_week(&[("hw1/", "a", DRAFT), ("hw2/", "b", OTHER), ("notes/", "c", DRAFT)])]
#[case::numbered(&[("01-hello/", "hello", OTHER), ("02-lab/", "lab", WORK)])]
fn a_repository_with_nothing_but_its_weeks_is_one_student(#[case] all: Crates) {
    assert_eq!(Lab::at("/c/model").ids("ada", within("ada/", crates(all))), ["ada"]);
}

#[rstest]
fn and_so_is_one_without_manifests(#[values("src/lib.rs", "lib.rs")] file: &str) {
    let weeks = [("ada/week1/", OTHER), ("ada/week2/", WORK)];
    let upload = weeks.iter().flat_map(|(week, code)| within(week, files(&[(file, code)])));
    let class = Lab::at("/c/week2").read("ada", upload.collect()).unwrap();
    assert_eq!(Vec::from_iter(class.students.iter().map(|student| &student.id)), ["ada"]);
    let found = &class.students[0].attempts[0];
    assert!(found.sources.get("src/lib.rs") == Some(WORK) || is_held(found), "{}", notes(found));
}
