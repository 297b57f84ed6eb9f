//! Tables as platforms and spreadsheets write them, applied to small classes. Everyone is invented.

mod gradebooks;
mod ids;
mod moodle;

use std::fs;

use anyhow::Result;
use jiff::civil::DateTime;
use rstest::rstest;
use rust_decimal::Decimal;

use super::gradebook::ImportFile;
use super::{ClassRecords, Doubt, Records};
use crate::common::moment::Stamp;
use crate::course::Course;
use crate::platforms::intake::{Person, Student, Submission};

const DUE: &str = "[late]\ndue = '2027-01-15 17:00'\ntime_zone = 'UTC'\n";
const COMMENT: &str = "=7\nVec<u8> & \"x\"";

/// A class after its records have been applied.
struct Applied {
    course: Course,
    students: Vec<Student>,
    records: ClassRecords,
    import: Option<ImportFile>,
    /// About the import file.
    notices: Vec<String>,
}

impl Applied {
    /// The first student's due date, without its seconds and zone.
    fn due(&self) -> Option<String> {
        let due = self.records.due(&self.course, &self.students[0])?;
        Some(self.course.late.show(due)[..16].to_string())
    }

    fn doubts(&self) -> Vec<Doubt> {
        self.records.doubts.values().flatten().map(|(doubt, _)| *doubt).collect()
    }

    /// The ids of those whose marks are held.
    fn held(&self) -> Vec<&str> {
        let ids = self.students.iter().map(|student| student.id.as_str());
        ids.filter(|id| self.records.doubts.contains_key(*id)).collect()
    }

    /// For each submission, its people's names.
    fn names(&self) -> Vec<String> {
        let names = |student: &Student| {
            student.people.iter().map(|person| &*person.name).collect::<Vec<_>>().join("+")
        };
        self.students.iter().map(names).collect()
    }

    /// How many seconds after its due date a submission came.
    fn seconds_late(&self, index: usize) -> i64 {
        let (late, student) = (&self.course.late, &self.students[index]);
        let moment = student.attempts[0].stamp.resolve(late.zone.as_ref()).unwrap();
        late.seconds_over(self.records.due(&self.course, student).unwrap(), moment)
    }

    fn import(&self) -> (&str, &str) {
        let import = self.import.as_ref().unwrap();
        (&import.file_name, str::from_utf8(&import.bytes).unwrap())
    }
}

/// `tables` are each a key of `[submissions]` and the text of its file. Everyone gets 7 out of 9.
fn apply(settings: &str, tables: &[(&str, &str)], mut students: Vec<Student>) -> Result<Applied> {
    let folder = tempfile::tempdir()?;
    let mut course = Course::with(settings)?;
    for (key, text) in tables {
        let path = folder.path().join(format!("{key}.csv"));
        fs::write(&path, text)?;
        match *key {
            "roster" => course.submissions.roster = Some(path),
            "times" => course.submissions.times = Some(path),
            _ => course.submissions.gradebook = Some(path),
        }
    }
    let loaded = Records::load(&course)?;
    let records = loaded.apply(&course, &mut students)?;
    let (totals, out_of) = (vec![Some(Decimal::from(7)); students.len()], Decimal::from(9));
    let notices = loaded.gradebook.iter().flat_map(|gradebook| gradebook.notices(out_of)).collect();
    let import = loaded
        .gradebook
        .map(|gradebook| gradebook.fill(&students, &totals, out_of, |_| COMMENT.into()));
    Ok(Applied { course, students, records, import, notices })
}

fn folder(id: &str) -> Student {
    let mut attempt = Submission::default();
    attempt.sources.set("src/lib.rs", "fn work() {}".into());
    Student { id: id.to_string(), people: Vec::new(), attempts: vec![attempt] }
}

fn from_moodle() -> Vec<Student> {
    let person = Person { participant: "61".into(), ..Person::default() };
    vec![Student { people: vec![person], ..folder("Participant_61") }]
}

fn worksheet(status: &str) -> String {
    format!(
        "Identifier,Status,Grade,Last modified (submission)\n\
         Participant 61,\"{status}\",,\"Wednesday, 20 January 2027, 9:00 AM\"\n"
    )
}

#[rstest]
fn an_extension_is_read_in_any_language_and_beside_any_remark(
    #[values(
        "Submitted for grading - Extension granted until: Friday, 22 January 2027, 5:00 PM",
        "Submitted for grading - 2 days 3 hours late - Graded - Extension granted until: Friday, January 22, 2027, 5:00 PM - ",
        "Submitted for grading\nExtension granted until: 22/01/27, 17:00\nGraded",
        "Extension granted until: 22 Jan 2027 - 17:00 - Assignment is overdue by: 2 days",
        "Zur Bewertung abgegeben - Verlängerung bis: Freitag, 22. Januar 2027, 17:00",
        "Enviado para calificar - Plazo ampliado hasta: viernes, 22 de enero de 2027, 17:00",
        "Remis pour évaluation - Prolongation accordée jusqu’au vendredi 22 janvier 2027, 17:00",
        "提出済み - 延長: 2027年 01月 22日(金曜日) 17:00"
    )]
    status: &str,
    #[values("gradebook", "times")] given_as: &str,
) {
    let class = apply(DUE, &[(given_as, &worksheet(status))], from_moodle()).unwrap();
    assert_eq!((class.due().as_deref(), class.doubts()), (Some("2027-01-22 17:00"), vec![]));
}

#[rstest]
#[case::unread("Predano - Produženo do: petak, 22. siječnja 2027., 17:00", None, &[Doubt::When])]
#[case::undated("Submitted for grading - Extension granted", None, &[Doubt::When])]
#[case::draft("Draft (not submitted)", Some("2027-01-15 17:00"), &[Doubt::Which])]
#[case::late("Submitted for grading - 4 days 16 hours late", Some("2027-01-15 17:00"), &[])]
#[case::earlier("Extension granted until: 14 January 2027, 5:00 PM", Some("2027-01-15 17:00"), &[])]
fn other_statuses(#[case] status: &str, #[case] due: Option<&str>, #[case] doubts: &[Doubt]) {
    let class = apply(DUE, &[("gradebook", &worksheet(status))], from_moodle()).unwrap();
    assert_eq!((class.due().as_deref(), &class.doubts()[..]), (due, doubts));
}

#[rstest]
#[case("2027-01-18 17:00", "2027-01-22 17:00", "Moodle's, which is later")]
#[case("2027-01-25 17:00", "2027-01-25 17:00", "The course file's, which is later")]
fn the_later_of_two_extensions_applies(#[case] own: &str, #[case] due: &str, #[case] said: &str) {
    let settings = format!("{DUE}[late.extensions]\n61 = '{own}'");
    let sheet = worksheet("Extension granted until: 22 January 2027, 5:00 PM");
    let class = apply(&settings, &[("gradebook", &sheet)], from_moodle()).unwrap();
    assert_eq!(class.due().as_deref(), Some(due));
    assert!(class.records.notices[0].contains(said), "{:?}", class.records.notices);
}

#[test]
fn a_due_date_of_ones_own_in_moodle_is_an_extension() {
    let sheet = "Identifier,Grade,Due date,Status\nParticipant 61,,19 January 2027 17:00\n\
                 Participant 62,,16 January 2027 17:00\nParticipant 63,,16 January 2027 17:00";
    let class = apply(DUE, &[("gradebook", sheet)], from_moodle()).unwrap();
    assert_eq!(class.due().as_deref(), Some("2027-01-19 17:00"));
}

#[rstest]
#[case("Identifier,Grade\nTeilnehmer/in61,")]
#[case("ID,Vollständiger Name,Status,Bestwertung,Bewertung\nTeilnehmer/in61,Zoë Ash,,\"9,00\",")]
#[case("Identifiant,Nom complet,Statut,Note\nParticipant61,Zoë Ash,,")]
#[case("Identificador,Calificación máxima,Calificación\nPartaidea61,9,")]
fn a_worksheet_is_matched_on_the_number_in_any_language(#[case] sheet: &str) {
    let class = apply("", &[("gradebook", sheet)], from_moodle()).unwrap();
    assert_eq!(class.import(), ("moodle-import.csv", &*format!("{sheet}7")));
}

#[rstest]
#[case("Student", "", "\"Ash, Zoë\"", "\"Student, Test\",9,")]
#[case("LastName,FirstName", ",", "Ash,Zoë", "Student,Test,9,")]
#[case("Student", "", "\"Ash, Zoë\"", "Testperson,9,0123456789abcdef0123456789abcdef01234567")]
fn canvas_is_known_and_its_test_student_is_not_absent(
    #[case] names: &str,
    #[case] gap: &str,
    #[case] student: &str,
    #[case] test_student: &str,
) {
    let start = format!(
        "{names},ID,SIS Login ID,Section,Final Score (Autumn),Lab (88)\n    Points Possible{gap},,,,,9\n\
         {test_student},A,,\n{student},4411,zash,A,,"
    );
    let class = apply("", &[("gradebook", &start)], vec![folder("4411")]).unwrap();
    let (name, text) = class.import();
    assert!(name == "canvas-import.csv" && text.ends_with(",4411,zash,A,7"), "{text}");
    assert!(text.starts_with(&format!("{names},ID,SIS Login ID,Section,Lab (88)\n")), "{text}");
    let import = class.import.as_ref().unwrap();
    assert_eq!((class.records.absent.len(), import.filled, import.listed), (0, 1, 1));
}

#[rstest]
fn a_total_is_not_offered_for_the_marks(
    #[values("Overall Grade", "Overall Grade [Total Pts: up to 100 Percentage] |1")] total: &str,
    #[values("Lab [Total Pts: 9 Score] |2", "Lab")] column: &str,
) {
    let export = format!("Username,{total},{column}\nzash,,");
    let class = apply("", &[("gradebook", &export)], vec![folder("zash")]).unwrap();
    assert_eq!(class.import().1, format!("Username,{column}\nzash,7"));
}

#[rstest]
fn a_classroom_identifier_is_matched_as_what_it_is(
    #[values("identifier", "roster_identifier")] heading: &str,
    #[values("ZA@example.edu", "Zoë Ash", "\"Ash, Zoë\"", "0042")] identifier: &str,
) {
    let roster = format!("{heading},github_username,name\n{identifier},octo,Z the Great");
    let export =
        "First name,Last name,ID number,Email address,Lab (Real)\nZoë,Ash,0042,za@example.edu,";
    let tables = [("roster", &*roster), ("gradebook", export)];
    let class = apply("", &tables, vec![folder("a1-octo")]).unwrap();
    assert_eq!(class.import().1, format!("{export}7"));
    assert_eq!(class.students[0].people[0].student_id, "0042");
}

#[test]
fn one_person_twice_is_one_person() {
    let roster = "Name,Email,Student ID\nZoë Ash,za@example.edu,\nZOË ASH,ZA@Example.edu,42\n\
                  Bo Elm,be@example.edu,043\n\"Elm, Bo\",BE@example.edu,43\nBo Elm,bo@example.edu,44";
    let class = apply("", &[("roster", roster)], vec![folder("za")]).unwrap();
    let numbers =
        |people: &[Person]| people.iter().map(|one| one.student_id.clone()).collect::<Vec<_>>();
    assert_eq!(numbers(&class.students[0].people), ["42"]);
    assert_eq!(numbers(&class.records.absent), ["043", "44"]);
}

#[rstest]
#[case("last", "2027-01-16 09:00")]
#[case("first", "2027-01-14 09:00")]
#[case("last-on-time", "2027-01-15 09:00")]
#[case("best", "2027-01-15 09:00")]
fn of_several_times_the_course_says_which_counts(#[case] rule: &str, #[case] time: DateTime) {
    let times = "ID,Time\na,2027-01-15 09:00\na,2027-01-16 09:00\nA,2027-01-14 09:00";
    let settings = format!("{DUE}[submissions]\nattempt = '{rule}'");
    let class = apply(&settings, &[("times", times)], vec![folder("a")]).unwrap();
    assert_eq!(class.students[0].attempts[0].stamp, Stamp::Local(time));
    assert_eq!(class.doubts(), [Doubt::When]);
}

#[rstest]
#[case("", "ID,Time\na,03/11/2027 10:30\nb,19/11/2027 10:30", Ok("2027-11-03 10:30"))]
#[case("", "ID,Time\na,3/11/27 10:30\nb,11/19/27 10:30", Ok("2027-03-11 10:30"))]
#[case("date_order = 'month-first'", "ID,Time\na,03/11/2027 10:30", Ok("2027-03-11 10:30"))]
#[case("", "ID,Time\na,46699\nb,46699.375", Ok("2027-11-08 00:00"))]
#[case("", "ID;Date;Time\na;46699;0,375", Ok("2027-11-08 09:00"))]
#[case("", "ID,Time\na,46699", Err("line 2: \"46699\" is not a date and time"))]
#[case("", "ID,Time\na,03/11/2027 10:30", Err("Set date_order"))]
#[case("", "ID,Time\na,19/11/2027 10:30\nb,11/19/2027 10:30", Err("round from line 2"))]
#[case("date_order = 'month-first'", "ID,Time\na,19/11/2027 10:30", Err("round from date_order"))]
fn dates_as_a_spreadsheet_saves_them(
    #[case] setting: &str,
    #[case] times: &str,
    #[case] expected: Result<&str, &str>,
) {
    match (apply(&format!("{DUE}{setting}"), &[("times", times)], vec![folder("a")]), expected) {
        (Ok(class), Ok(time)) => {
            assert_eq!(class.students[0].attempts[0].stamp, Stamp::Local(time.parse().unwrap()));
        }
        (Err(error), Err(cause)) => assert!(error.to_string().contains(cause), "{error}"),
        (found, _) => panic!("expected {expected:?}, and got the error {:?}", found.err()),
    }
}

#[rstest]
#[case("times", "gradebook")]
#[case("gradebook", "times")]
fn the_latest_extension_of_any_worksheet_applies(
    #[case] old: &str,
    #[case] new: &str,
    #[values("", " - Extension granted until: 18 January 2027, 5:00 PM")] earlier: &str,
) {
    let earlier = worksheet(&format!("Submitted for grading{earlier}"));
    let later =
        worksheet("Submitted for grading - Extension granted until: 22 January 2027, 5:00 PM");
    let applied = apply(DUE, &[(old, &earlier), (new, &later)], from_moodle()).unwrap();
    assert_eq!(applied.due().as_deref(), Some("2027-01-22 17:00"));
    assert_eq!(applied.doubts(), []);
}

#[test]
fn a_later_time_in_another_worksheet_holds_the_mark() {
    let new = worksheet("Submitted for grading");
    let old = new.replace("Wednesday, 20", "Thursday, 14");
    let applied = apply(DUE, &[("times", &old), ("gradebook", &new)], from_moodle()).unwrap();
    assert_eq!(applied.doubts(), [Doubt::When]);
}

#[rstest]
#[case("2027-01-15 10:00", &[Doubt::When])]
#[case("2027-01-16 10:00", &[])]
fn a_time_that_canvas_contradicts_holds_the_mark(#[case] time: &str, #[case] doubts: &[Doubt]) {
    let mut student = folder("ash");
    student.attempts[0].stamp = Stamp::FlaggedLate;
    let times = format!("Username,Time\nash,{time}\n");
    assert_eq!(apply(DUE, &[("times", &times)], vec![student]).unwrap().doubts(), doubts);
}

/// `COMMENT`, as it is in a cell.
const IN_HTML: &str = "[Marks and feedback]<pre style='white-space:pre-wrap'>\
    =7<br>Vec&lt;u8&gt; &amp; &quot;x&quot;</pre>[End of marks and feedback]";
const WORKSHEET: &str = "Identifier,Grade,Feedback comments";
const BLACKBOARD: &str =
    "Username,Lab [Total Pts: 9 Score] |1,Grading Notes,Feedback to Learner,Feedback Format";

/// In each row, `{}` stands for the grader's comment.
#[rstest]
#[case::empty(WORKSHEET, "Participant 61,,", "Participant 61,7,\"{}\"")]
#[case::short_row(WORKSHEET, "Participant 61", "Participant 61,7,\"{}\"")]
#[case::typed(
    WORKSHEET,
    "Participant 61,,\"<p>See \"\"me\"\",\nplease</p>\"",
    "Participant 61,7,\"<p>See \"\"me\"\",\nplease</p><br>{}\""
)]
#[case::exported_after_an_upload(
    WORKSHEET,
    "Participant 61,3,Hi [Marks and feedback]3 of 9[End of marks and feedback] Bye",
    "Participant 61,7,\"Hi {} Bye\""
)]
#[case::not_marked(
    WORKSHEET,
    "Participant 61,,\nParticipant 62,,Absent",
    "Participant 61,7,\"{}\"\nParticipant 62,,Absent"
)]
#[case::german(
    "ID;Bewertung;Feedback als Kommentar",
    "Teilnehmer/in61;;",
    "Teilnehmer/in61;7;\"{}\""
)]
#[case::grader_report(
    "Email address,Lab (Real),Lab (Feedback)",
    "ada@example.edu,,",
    "ada@example.edu,7,\"{}\""
)]
#[case::blackboard(BLACKBOARD, "ada,,Staff only,,", "ada,7,Staff only,\"{}\",HTML")]
#[case::plain_text(BLACKBOARD, "ada,,,a<b,PLAIN_TEXT", "ada,7,,\"a&lt;b<br>{}\",HTML")]
#[case::smart_text(BLACKBOARD, "ada,,,\"a\nb\",SMART_TEXT", "ada,7,,\"a<br>b<br>{}\",HTML")]
#[case::no_column("Student,ID,Section,Lab (1)", "Ada,5,A,", "Ada,5,A,7")]
fn a_comment_joins_what_the_instructor_typed(
    #[case] heading: &str,
    #[case] before: &str,
    #[case] after: &str,
) {
    let person = Person {
        participant: "61".into(),
        platform_id: "5".into(),
        username: "ada".into(),
        email: "ada@example.edu".into(),
        ..Person::default()
    };
    let filled = |export: &str| {
        let students = vec![Student { people: vec![person.clone()], ..folder("work") }];
        apply("", &[("gradebook", export)], students).unwrap().import().1.to_string()
    };
    let once = filled(&format!("{heading}\n{before}\n"));
    assert_eq!(once, format!("{heading}\n{}\n", after.replace("{}", IN_HTML)));
    assert_eq!(filled(&once), once);
}

/// Each run is the work, and the day that the worksheet gives for it.
#[rstest]
#[case::both_move_on("a14 b16", "--")]
#[case::an_older_worksheet("b16 b14 b16", "-H-")]
#[case::an_older_download("a14 a16 b16 b14", "-H-H")]
#[case::new_work_with_the_old_time("a14 b14 b16", "-H-")]
fn work_and_a_worksheets_time_change_together(#[case] runs: &str, #[case] held: &str) {
    let mut timings = super::Timings::default();
    let run = |run: &str| {
        let mut students = from_moodle();
        students[0].attempts[0].sources.set("src/lib.rs", run[..1].into());
        let sheet = worksheet("Submitted").replace("Wednesday, 20", &run[1..]);
        let mut applied = apply(DUE, &[("gradebook", &sheet)], students).unwrap();
        timings.check(&applied.course, &applied.students, &mut applied.records);
        if applied.held().is_empty() { '-' } else { 'H' }
    };
    assert_eq!(runs.split(' ').map(run).collect::<String>(), held);
}
