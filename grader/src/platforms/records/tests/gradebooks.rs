//! What each platform takes from an import file. Ada has 7 out of 9.

use super::*;

fn filled(export: &str) -> Result<Applied> {
    let ada = Person { username: "ada".into(), participant: "61".into(), ..Person::default() };
    let students = vec![Student { people: vec![ada], ..folder("work") }];
    apply("[submissions]\ngradebook_column = 'Lab'", &[("gradebook", export)], students)
}

fn worksheet_filled(sheet: &str) -> Result<Applied> {
    apply("", &[("gradebook", sheet)], from_moodle())
}

#[rstest]
#[case::canvas(
    "Student,ID,SIS Login ID,Section,Notes,Quiz (1),Lab (2),Override Score\r\nAda,5,ada,A,Hi,3,,90\r\n",
    "Student,ID,SIS Login ID,Section,Lab (2)\r\nAda,5,ada,A,7\r\n"
)]
#[case::brightspace(
    "Username,Quiz Text Grade,Lab Points Grade,Exam Points Grade,End-of-Line Indicator\n#ada,B,,3,#",
    "Username,Lab Points Grade,End-of-Line Indicator\n#ada,7,#"
)]
#[case::blackboard(
    "Username,Zugriff,Quiz |1,Feedback to Learner,Feedback Format,Lab |2\nada,Ja,3,Good,HTML,",
    "Username,Zugriff,Lab |2\nada,Ja,7"
)]
#[case::moodle(
    "Username,Email address,Quiz (Real),Feedback,Lab (Real),Course total (Real)\nada,a@x.edu,3,Good,,3",
    "Username,Email address,Lab (Real)\nada,a@x.edu,7"
)]
#[case::below_a_title("Marks\n\nUsername,Quiz,Lab\n\nada,3,\n", "Username,Lab\nada,7\n")]
fn no_other_column_of_marks_is_sent(#[case] export: &str, #[case] import: &str) {
    assert_eq!(filled(export).unwrap().import().1, import);
}

#[rstest]
#[case("Username,Lab [Total Pts: 9 Percentage] |1\nada,", "77.78")]
#[case("Username,\"Lab [Total Pts: 1,000 Score] |1\"\nada,", "777.78")]
#[case("Username,Lab Points Grade <Numeric MaxPoints:4.5 Weight:10>\nada,", "3.5")]
#[case(
    "Student;ID;SIS Login ID;Section;Lab (1)\n Points Possible;;;;100,00\nAda;5;ada;A;",
    "77,78"
)]
#[case("Student,ID,SIS Login ID,Section,Lab (1)\n Points Possible,,,,0.00\nAda,5,ada,A,", "7")]
fn marks_are_scaled_to_the_column(#[case] export: &str, #[case] cell: &str) {
    let class = filled(export).unwrap();
    assert_eq!(class.import().1, format!("{export}{cell}"));
    assert!(class.notices[0].contains("these marks are out of 9"), "{:?}", class.notices);
}

#[rstest]
#[case("1.80E+01")]
#[case("１８")]
#[case("\"18,00\"")]
fn a_maximum_is_read_however_it_was_saved(#[case] most: &str) {
    let sheet =
        format!("Identifier,Maximum Grade,Grade\nParticipant 60,n/a,\nParticipant 61,{most},");
    assert_eq!(worksheet_filled(&sheet).unwrap().import().1, format!("{sheet}14"));
    let export = format!(
        "ID,Student,SIS Login ID,Section,Lab (1)\n,Points\u{a0}Possible,,,{most}\n5,Ada,ada,A,"
    );
    assert_eq!(filled(&export).unwrap().import().1, format!("{export}14"));
}

#[test]
fn one_that_is_no_number_stops_the_run() {
    let error = worksheet_filled("Identifier,Maximum Grade,Grade\nParticipant 61,#REF!,").err();
    assert!(error.unwrap().to_string().contains("\"#REF!\", which is not a number"));
}

#[rstest]
#[case::excused(filled, "Student,ID,SIS Login ID,Section,Lab (1)\nAda,5,ada,A,EX", "excused")]
#[case::not_assigned(filled, "Student,ID,SIS Login ID,Section,Lab (1)\nAda,5,ada,A,N/A", "N/A")]
#[case::locked(
    worksheet_filled,
    "Identifier,Grade,Grade can be changed,Feedback comments\nParticipant 61,1,No,",
    "locked"
)]
#[case::in_dutch(
    worksheet_filled,
    "Identifier,Cijfer,Maximumcijfer,Wijzigbaar\nDeelnemer61,1,9,Nee",
    "locked"
)]
fn a_row_that_takes_no_mark_is_left_alone(
    #[case] fill: fn(&str) -> Result<Applied>,
    #[case] export: &str,
    #[case] why: &str,
) {
    let class = fill(export).unwrap();
    let import = class.import.as_ref().unwrap();
    assert_eq!((class.import().1, import.filled, class.held()), (export, 0, vec![]));
    assert!(import.left_out[0].is_exempt && import.left_out[0].why.contains(why));
}

#[test]
fn a_scale_is_refused() {
    let error = worksheet_filled("Identifier,Grade,Scale\nParticipant 61,,\"Fail\nPass\"").err();
    assert!(error.unwrap().to_string().contains("marked on a scale"));
}

#[test]
fn a_title_that_canvas_would_drop_is_respelt() {
    let export = "Student,ID,Section,Lab Final Grade (88)\nAda,5,A,";
    let class = apply("", &[("gradebook", export)], vec![folder("5")]).unwrap();
    assert_eq!(class.import().1, "Student,ID,Section,\"Lab Final grade (88)\"\nAda,5,A,7");
    assert!(class.notices[0].contains("Lab Final Grade (88)"));
}
