//! Ids that a spreadsheet has saved, names of groups, and times that are nobody's.

use super::*;

fn folders(ids: &[&str]) -> Vec<Student> {
    ids.iter().map(|id| folder(id)).collect()
}

#[rstest]
fn an_id_matches_in_every_file_however_it_was_saved(
    #[values("1041.0", "\"1041,0\"", "1.041E+3", "\"1,041\"", "1041")] saved: &str,
    #[values("1041", "001041")] id: &str,
) {
    let settings =
        format!("{DUE}[late.extensions]\n'{}' = '2027-01-20 17:00'", saved.trim_matches('"'));
    let (roster, times) =
        (format!("ID,Name\n{saved},Ash"), format!("ID,Time\n{saved},2027-01-20 17:01"));
    let export = format!("ID number,Lab (Real)\n{saved},");
    let tables = [("roster", &*roster), ("times", &times), ("gradebook", &export)];
    let class = apply(&settings, &tables, folders(&[id])).unwrap();
    assert_eq!((class.seconds_late(0), class.held()), (60, vec![]));
    assert_eq!(class.students[0].people[0].student_id, "1041");
    assert_eq!(class.import.unwrap().filled, 1);
}

#[rstest]
#[case::roster("roster", "ID,Name\n1.04E+3,Ash\n2000,Elm", "")]
#[case::two_with_one_number("roster", "ID,Name\n01041,Ash\n001041,Oak\n2000,Elm", "")]
#[case::gradebook("gradebook", "ID number,Lab (Real)\n1.04E+3,\n2000,", "")]
#[case::times("times", "ID,Time\n1.04E+3,2027-01-16 09:00\n2000,2027-01-16 09:00", "")]
#[case::mistyped("times", "ID,Time\n1014,2027-01-16 09:00\n2000,2027-01-16 09:00", "")]
#[case::rounded_extension(
    "times",
    "ID,Time\n1041,2027-01-16 09:00\n2000,2027-01-16 09:00",
    "'1.04E+3'"
)]
#[case::mistyped_extension(
    "times",
    "ID,Time\n1041,2027-01-16 09:00\n2000,2027-01-16 09:00",
    "1014"
)]
fn an_id_that_could_be_anothers_holds_the_mark(
    #[case] key: &str,
    #[case] table: &str,
    #[case] extended: &str,
) {
    let extension = format!("[late.extensions]\n{extended} = '2027-01-20 17:00'");
    let settings = format!("{DUE}{}", if extended.is_empty() { "" } else { &extension });
    let class = apply(&settings, &[(key, table)], folders(&["1041", "2000"])).unwrap();
    assert_eq!(class.held(), ["1041"]);
    assert!(class.students[0].people.is_empty());
}

#[test]
fn a_row_with_a_rounded_id_is_still_found_by_its_others() {
    let roster = "Student ID,Username,Name\n2.02701E+11,ash,Ash\n2.02701E+11,elm,Elm";
    let class = apply("", &[("roster", roster)], folders(&["elm", "ash"])).unwrap();
    assert_eq!((class.names(), class.held()), (vec!["Elm".into(), "Ash".into()], vec![]));
}

#[test]
fn an_id_that_two_people_have_makes_no_group_of_them() {
    let person = Person { student_id: "42".into(), ..Person::default() };
    let students = vec![Student { people: vec![person], ..folder("work") }];
    let export = "Last name,ID number,Lab (Real)\nAsh,42,\nElm,042,";
    let class = apply("", &[("gradebook", export)], students).unwrap();
    assert_eq!((class.import().1, class.held()), (export, vec!["work"]));
}

#[test]
fn an_extension_never_makes_a_deadline_earlier() {
    let settings = format!("{DUE}[late.extensions]\nash = '2027-01-10 17:00'");
    let class = apply(&settings, &[], folders(&["ash"])).unwrap();
    assert_eq!(class.due().as_deref(), Some("2027-01-15 17:00"));
}

#[rstest]
#[case::all_but_one("a,2027-01-15 09:00\nb,2027-01-16 09:00", &["c"])]
#[case::only_the_late("a,2027-01-16 09:00\nb,2027-01-16 09:00", &[])]
#[case::twice_on_time("a,2027-01-14 09:00\na,2027-01-15 09:00", &[])]
fn a_missing_time_holds_the_mark_if_it_should_be_there(#[case] rows: &str, #[case] held: &[&str]) {
    let times = format!("ID,Time\n{rows}");
    assert_eq!(apply(DUE, &[("times", &times)], folders(&["a", "b", "c"])).unwrap().held(), held);
}

#[test]
fn canvas_and_the_course_must_agree_on_who_is_late() {
    let mut students = folders(&["ash", "elm", "oak"]);
    let stamps = [Stamp::FlaggedLate, Stamp::FlaggedOnTime, Stamp::FlaggedOnTime];
    students.iter_mut().zip(stamps).for_each(|(student, stamp)| student.attempts[0].stamp = stamp);
    let settings = format!("{DUE}[late.extensions]\nash = '2027-01-20 17:00'");
    let times = "ID,Time\nash,2027-01-16 09:00\nelm,2027-01-16 09:00";
    assert_eq!(apply(&settings, &[("times", times)], students).unwrap().held(), ["elm"]);
}

#[rstest]
#[case::numbers("Ash,Lab 1-11\nElm,Lab 11-1\nOak,lab 1 11", "Ash+Oak", false)]
#[case::in_two_groups("Ash,Lab 1-11\nAsh,Lab 2", "Ash", true)]
#[case::only_the_other("Elm,Lab 11-1", "", true)]
fn a_folder_is_the_work_of_its_own_group(
    #[case] rows: &str,
    #[case] names: &str,
    #[case] held: bool,
) {
    let class =
        apply("", &[("roster", &format!("Name,Group\n{rows}"))], folders(&["lab_1-11"])).unwrap();
    assert_eq!((class.names(), !class.held().is_empty()), (vec![names.to_string()], held));
}

#[test]
fn a_member_with_a_mark_of_their_own_keeps_their_row() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("export.csv");
    fs::write(&path, "Name,Submission,Lab (Real)\nAsh,team,\nElm,team,").unwrap();
    let row = |id: &str, name: &str| Student {
        people: vec![Person { name: name.into(), ..Person::default() }],
        ..super::folder(id)
    };
    let (students, totals) =
        ([row("team", "Ash"), row("team/Elm", "Elm")], [7, 5].map(|it| Some(it.into())));
    let gradebook = crate::platforms::records::Gradebook::load(&path, None, "").unwrap();
    let bytes = gradebook.fill(&students, &totals, 9.into(), |_| String::new()).bytes;
    assert!(bytes.ends_with(b"Ash,team,7\nElm,team,5"));
}
