//! Moodle's groups, due dates and clocks.

use super::*;

/// Each is a folder's name and its number.
fn download(folders: &[(&str, &str)]) -> Vec<Student> {
    let student = |(name, number): &(&str, &str)| {
        let (name, participant) = (name.to_string(), number.to_string());
        let id = format!("{name}_{number}");
        Student { people: vec![Person { name, participant, ..Person::default() }], ..folder(&id) }
    };
    folders.iter().map(student).collect()
}

/// The numbers of the participants who get a mark.
fn filled(class: &Applied) -> Vec<&str> {
    let rows = class.import().1.lines().filter(|row| row.ends_with(",7"));
    rows.map(|row| &row["Participant ".len()..row.find(',').unwrap()]).collect()
}

#[rstest]
#[case::named("Full name,Group", ["Ada Quill,Owls", "Bo Fir,Red Foxes", "Cy Elm,Hares"])]
#[case::blind("Group", ["Owls", "Red Foxes", "Hares"])]
fn a_groups_number_is_never_a_participants(#[case] heading: &str, #[case] rows: [&str; 3]) {
    let [ada, bo, cy] = rows;
    let sheet = format!(
        "Identifier,{heading},Grade\nParticipant 40,{ada},\nParticipant 41,{bo},\nParticipant 13,{cy},"
    );
    let class = apply("", &[("gradebook", &sheet)], download(&[("Owls", "12"), ("Foxes", "13")]));
    let class = class.unwrap();
    assert_eq!((filled(&class), class.held()), (vec!["40"], vec!["Foxes_13"]));
}

#[rstest]
#[case::no_column_of_groups("Identifier,Full name\nParticipant 13,Cy Elm", "Foxes", "Foxes")]
#[case::a_student_number("ID,Name\n13,Cy Elm", "Foxes", "Foxes")]
#[case::a_new_surname("Identifier,Full name\nParticipant 13,Cy Elm", "Cy Oak", "Cy Elm")]
#[case::blind("Identifier,Full name,Group\nParticipant 13,Cy Elm,A", "Participant", "Cy Elm")]
#[case::with_a_username(
    "Identifier,Full name,Group\nParticipant 13,Cy Elm,A",
    "ce Cy Elm",
    "Cy Elm"
)]
fn a_number_counts_only_beside_a_name_that_fits(
    #[case] roster: &str,
    #[case] name: &str,
    #[case] owner: &str,
) {
    let class = apply("", &[("roster", roster)], download(&[(name, "13")])).unwrap();
    assert_eq!((class.names(), class.held().is_empty()), (vec![owner.to_string()], name != owner));
}

#[rstest]
#[case("Lab 1-11", ["Lab 1-11", "Lab 11-1"], &["1"])]
#[case("C#", ["C++", "C#"], &["2"])]
#[case("Team A", ["Team-A", "team a"], &[])]
#[case("Ramp;D 2", ["R&D_2", "RD"], &["1"])]
#[case::one_spelling_for_two("Lab 111", ["Lab 1/11", "Lab 11/1"], &[])]
fn a_group_is_known_by_its_whole_name(
    #[case] name: &str,
    #[case] groups: [&str; 2],
    #[case] marked: &[&str],
) {
    let [one, two] = groups;
    let sheet = format!(
        "Identifier,Full name,Group,Grade\nParticipant 1,Ash,{one},\nParticipant 2,Elm,{two},"
    );
    let class = apply("", &[("gradebook", &sheet)], download(&[(name, "2")])).unwrap();
    assert_eq!((&filled(&class)[..], class.held().len()), (marked, 1 - marked.len()));
}

/// Each row is a status, a due date and a time. Both are a day of January 2027 and a time of it.
fn timed(settings: &str, rows: &[(&str, &str, &str)]) -> Applied {
    let date = |text: &str| if text.is_empty() { "-".into() } else { format!("2027-01-{text}") };
    let row = |(number, (status, due, time)): (u8, &(&str, &str, &str))| {
        format!(
            "Participant {number},Submitted for grading{status},{},,{}\n",
            date(due),
            date(time)
        )
    };
    let rows: String = (1..).zip(rows).map(row).collect();
    let sheet = format!("Identifier,Status,Due date,Grade,Last modified (submission)\n{rows}");
    let folders = [("Ash", "1"), ("Elm", "2"), ("Oak", "3")];
    let students = download(&folders[..rows.lines().count()]);
    apply(&format!("{DUE}{settings}"), &[("gradebook", &sheet)], students).unwrap()
}

/// The work is due on the 15th at 17:00.
#[rstest]
#[case::most_have_an_override(
    &[("", "18 17:00", "18 09:00"), ("", "18 17:00", "18 17:30"), ("", "15 17:00", "15 16:00")],
    &[-480, 30, -60], &[]
)]
#[case::east(&[("", "15 18:00", "15 17:30"), ("", "18 18:00", "18 18:30")], &[-30, 30], &[])]
#[case::west(&[("", "15 12:00", "15 11:00"), ("", "15 12:00", "15 12:30")], &[-60, 30], &["Elm_2"])]
#[case::east_by_a_status(&[("", "", "15 22:00"), (" - 2 hours 5 mins late", "", "16 00:35")], &[-30, 125], &[])]
#[case::east_by_days(&[("", "", "15 17:30"), (" - 1 day 2 hours late", "", "16 20:40")], &[-30, 1600], &[])]
#[case::the_same_zone(&[("", "", "15 16:30"), (" - 10 Minuten später", "", "15 17:10")], &[-30, 10], &[])]
#[case::nothing_shows_the_zone(&[("", "", "15 16:30"), ("", "", "15 17:30")], &[-30, 30], &["Elm_2"])]
fn lateness_goes_by_the_worksheets_own_dates(
    #[case] rows: &[(&str, &str, &str)],
    #[case] minutes_late: &[i64],
    #[case] held: &[&str],
) {
    let class = timed("", rows);
    let found: Vec<i64> = (0..rows.len()).map(|place| class.seconds_late(place) / 60).collect();
    assert_eq!((&found[..], &class.held()[..]), (minutes_late, held));
}

#[rstest]
#[case::last_weeks("", &[("", "08 17:00", "08 13:00"), ("", "08 17:00", "08 18:00")], 2)]
#[case::one_had_a_week_more("", &[("", "08 17:00", "08 13:00"), ("", "08 17:00", "08 13:00"), ("", "15 17:00", "08 13:00")], 3)]
#[case::next_weeks("", &[("", "22 17:00", "22 13:00"), ("", "22 17:00", "22 13:00")], 2)]
#[case::by_a_status("", &[("", "", "08 13:00"), (" - 1 hour late", "", "08 18:00")], 2)]
#[case::the_course_file_agrees("[late.extensions]\n1 = '2027-01-22 17:00'", &[("", "22 17:00", "22 13:00"), ("", "22 17:00", "22 13:00")], 1)]
#[case::one_has_an_earlier_date("", &[("", "08 17:00", "08 13:00"), ("", "15 17:00", "15 13:00")], 0)]
fn another_weeks_worksheet_holds_the_marks_and_leaves_no_time_behind(
    #[case] settings: &str,
    #[case] rows: &[(&str, &str, &str)],
    #[case] held: usize,
) {
    let class = timed(settings, rows);
    assert_eq!((class.held().len(), class.records.timed.len()), (held, rows.len() - held));
}

#[test]
fn the_status_has_the_seconds_that_the_time_lacks() {
    assert_eq!(timed("", &[(" - 42 secs late", "", "15 17:00")]).seconds_late(0), 42);
}

#[test]
fn work_that_came_after_the_worksheet_is_held() {
    assert_eq!(
        timed("", &[("", "", "15 16:00"), ("", "", ""), ("", "", "")]).held(),
        ["Elm_2", "Oak_3"]
    );
}

#[test]
fn the_course_file_settles_an_extension_that_cannot_be_read() {
    let class = timed(
        "[late.extensions]\n1 = '2027-01-20 17:00'",
        &[(" - Extension granted", "", "19 10:00")],
    );
    assert_eq!((class.due().as_deref(), class.held()), (Some("2027-01-20 17:00"), vec![]));
}
