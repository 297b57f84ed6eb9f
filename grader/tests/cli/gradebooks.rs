//! Rosters in, and gradebooks out. Everyone here is invented.

use predicates::str::contains;
use rstest::rstest;

use crate::platforms::{self, DUE};
use crate::support::{Solution, Workdir, utf16, zip};

/// In each export, `<20>` is a cell that is empty before and holds 20 after. What is between
/// `«` and `»` is of another column of marks, and is not in the import file.
#[rstest]
// Canvas calls Bo late, and gives no time, so his mark is held.
#[case::canvas(
    platforms::canvas(),
    "canvas",
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (88)«,Lab 10 (89),Final Score»\n    Points Possible,,,,,20.00«,5.00,(read only)»\n\
    \"Ash, Zoë\",4411,0042,zash,\"Lab, 2\",<20>«,3.00,»\n\"Elm, Bo\",4412,0043,belm,A,«,,»\n\"Oak, Cy\",4413,0044,coak,A,«,EX,»\n"
)]
#[case::moodle(
    platforms::moodle(),
    "moodle",
    "\u{feff}Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Last modified (submission)\",\"Online text\"\r\n\
    \"Participant 7302\",\"Cy Oak\",<16.25>,20.00,\"Thursday, 3 June 2027, 9:01 PM\",\"two\nlines\"\r\n\"Participant 7301\",\"Cy Oak\",<20>,20.00,\"Thursday, 3 June 2027, 9:00 PM\",\r\n\"Participant 7303\",\"Bo Elm\",,20.00,-,\r\n"
)]
#[case::brightspace(
    platforms::brightspace(),
    "brightspace",
    "OrgDefinedId,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r\n\
    #0042,Ash,Zoë,<20>,#\r\n#0043,Elm - Fir,Bo,<16.25>,#\r\n#0044,Oak,Cy,,#"
)]
#[case::blackboard(
    platforms::blackboard(),
    "blackboard",
    "\"Last Name\",\"First Name\",\"Username\",«\"Total [Total Pts: up to 20 Score] |1\",»\"Lab 1 [Total Pts: 20 Score] |2\"\n\
    \"Ash\",\"Zoë\",\"z_ash\",«\"\",»\"<20>\"\n\"Elm\",\"Bo\",\"belm\",«\"\",»\"<14.25>\"\n\"Oak\",\"Cy\",\"coak\",«\"\",»\"\"\n"
)]
fn our_column_is_filled_and_what_says_who_is_who_stays(
    #[case] download: Vec<(String, String)>,
    #[case] platform: &str,
    #[case] template: &str,
) {
    let mark = regex::Regex::new(r"<([\d.]+)>").unwrap();
    let before = mark.replace_all(template, "").replace(['«', '»'], "");
    let ours = regex::Regex::new("«.*?»").unwrap().replace_all(template, "");
    let after = mark.replace_all(&ours, "$1");
    let dir = Workdir::with_evidence(DUE);
    dir.write("download.zip", zip(download));
    let column = if platform == "moodle" { "Grade" } else { "lab 1" };
    for encode in [
        |text: &str| text.as_bytes().to_vec(),
        |text: &str| utf16(text.trim_start_matches('\u{feff}')),
    ] {
        dir.write("export.csv", encode(&before));
        let results =
            dir.grade_with(&["download.zip", "--gradebook", "export.csv", "--column", column]);
        let filled = std::fs::read(dir.path(&format!("out/{platform}-import.csv"))).unwrap();
        assert!(filled == encode(&after), "{}", String::from_utf8_lossy(&filled));
        assert_eq!(results.json["absent"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn with_several_columns_the_instructor_is_asked_which() {
    let dir = Workdir::with_evidence("");
    dir.submit("s", &Solution::model());
    dir.write("export.csv", "Student,ID,Section,Lab 1 (88),Lab 2 (89)\n");
    let mut grader = dir.grader();
    grader
        .args(["grade", "class", "--out", "out", "--gradebook", "export.csv"])
        .assert()
        .code(1)
        .stderr(contains("--column"))
        .stderr(contains("Lab 2 (89)"));
}

#[test]
fn two_of_one_name_are_never_guessed_between() {
    let dir = Workdir::with_evidence("");
    dir.put("class/1-88 - Cy Oak - Jun 3, 2027 900 PM/", &Solution::model());
    dir.put("class/2-88 - Cy Oak - Jun 3, 2027 900 PM/", &Solution::flawed());
    let export = "OrgDefinedId,Last Name,First Name,A Points Grade,End-of-Line Indicator\n#07,Oak,Cy,,#\n#08,Oak,Cy,,#\n";
    dir.write("export.csv", export);
    let results = dir.grade_with(&["class", "--gradebook", "export.csv"]);
    assert_eq!(dir.read("out/brightspace-import.csv"), export);
    assert!(results.each("Cy Oak_1", "review", "kind").contains(&"identity"));
    assert!(
        results.printed.contains("out/brightspace-import.csv is not complete: 0 of 2 rows filled")
    );

    dir.write("roster.csv", "Student ID,Name,Submission\n07,Cy Oak,Cy Oak_2\n08,Cy Oak,Cy Oak_1\n");
    dir.grade_with(&["class", "--gradebook", "export.csv", "--roster", "roster.csv"]);
    assert!(
        dir.read("out/brightspace-import.csv").ends_with("#07,Oak,Cy,18.25,#\n#08,Oak,Cy,20,#\n")
    );
}

#[test]
fn the_sheet_lists_everyone_and_keeps_text_as_text() {
    let dir = Workdir::with_evidence("");
    ["0042", "a1-team-red", "stranger"].iter().for_each(|id| dir.submit(id, &Solution::model()));
    dir.write("roster.csv", b"Class list\r\n\r\nID;Name;Group\r\n0042;\"M\xfcller, Zo\xeb \"\"Z\"\"\";\r\n51;=1+1;team-red\r\n52;Bo Elm;team-red\r\n53;Cy Oak;\r\n;;\r\n");
    let results = dir.grade_with(&["class", "--roster", "roster.csv"]);
    assert!(results.each("stranger", "review", "message")[0].contains("matches nobody"));

    let sheet = dir.read("out/grades.csv");
    let mut reader = csv::Reader::from_reader(sheet.strip_prefix('\u{feff}').unwrap().as_bytes());
    let rows: Vec<String> = reader
        .records()
        .flatten()
        .map(|row| [0, 1, 3, 5, 6].map(|column| &row[column]).join("|"))
        .collect();
    let expected = [
        "0042\t|Müller, Zoë \"Z\"|0042\t|graded|20",
        "a1-team-red|'=1+1|51|graded|20",
        "a1-team-red|Bo Elm|52|graded|20",
        "stranger|||graded|",
        "|Cy Oak|53|not-submitted|",
    ];
    assert_eq!(rows, expected);
}

/// Each case is some submissions, a roster, and who should then have each submission.
#[test]
fn a_coincidence_never_gives_one_student_anothers_mark() {
    let cases: [(&[&str], &str, &[&str]); 5] = [
        (&["1/", "2/"], "ID,Name,Group\n1,Ash,2\n2,Elm,1\n3,Oak,1", &["Ash", "Elm"]),
        (
            &["a1-bo-ng/", "a1-ash/"],
            "Name,Email\nNg,ng@example.edu\nAsh,ash@example.edu",
            &["Ash", ""],
        ),
        (&["zoeash_4411_90001_"], "Name,SIS User ID\nZoë Ash,0042\nBo Elm,4411", &["Zoë Ash"]),
        (
            &["Team A_12_assignsubmission_file/", "Team B_13_assignsubmission_file/"],
            "Identifier,Full name,Group\nParticipant 11,Ash,Team A\nParticipant 12,Elm,Team B\nParticipant 14,Oak,Team B",
            &["Ash", "Elm and Oak"],
        ),
        (
            &["1-8 - Elm Ash - Jun 3, 2027 900 PM/", "2-8 - Ash Elm - Jun 3, 2027 900 PM/"],
            "First name,Last name\nElm,Ash\nAsh,Elm",
            &["Ash Elm", "Elm Ash"],
        ),
    ];
    let dir = Workdir::with_evidence("");
    for (index, (prefixes, roster, names)) in cases.into_iter().enumerate() {
        prefixes
            .iter()
            .for_each(|prefix| dir.put(&format!("{index}/{prefix}"), &Solution::model()));
        dir.write("roster.csv", roster);
        let results = dir.grade_with(&[&index.to_string(), "--roster", "roster.csv", "--fresh"]);
        assert_eq!(
            results.all().iter().map(|marked| marked["name"].as_str().unwrap()).collect::<Vec<_>>(),
            names
        );
    }
}

#[test]
fn times_and_extensions_find_a_student_by_any_id_in_any_file() {
    let dir =
        Workdir::with_evidence(&format!("{DUE}[late.extensions]\nzash = '4 June 2027 21:00'"));
    dir.put("class/ashzoe_LATE_4411_90001_20270603_123456_a1/", &Solution::model());
    dir.write("roster.csv", "Name,Email\nZoë Ash,za@example.edu");
    dir.write(
        "export.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,A (1)\n\"Ash, Zoë\",4411,0042,zash,A,",
    );
    dir.write("times.csv", "ID,Date,Time\n4411,2027-06-05,10:00\n4412,2027-06-05,10:00");
    let results = dir.grade_with(&[
        "class",
        "--roster",
        "roster.csv",
        "--gradebook",
        "export.csv",
        "--times",
        "times.csv",
    ]);
    assert!(dir.read("out/canvas-import.csv").ends_with(",18"));
    assert!(results.printed.contains("times.csv, line 3: this time matches no one"));
}

#[test]
fn an_old_export_undoes_no_mark_that_was_typed_on_the_platform() {
    let dir = Workdir::new();
    let model = "pub fn one() -> u8 { 1 }\n#[test]\nfn is_one() { assert_eq!(one(), 1); }";
    dir.assign("", &[("src/lib.rs", model)]);
    dir.write("class/ada/lib.rs", model);
    let export = "Student,ID,SIS User ID,SIS Login ID,Section,sample (8830)\nPoints Possible,,,,,1\n\
                  \"Quill, Ada\",1,,ada,A,\n\"Fir, Bo\",2,,bo,A,\n";
    let import = |export: &str| {
        dir.write("export.csv", export);
        dir.grade_with(&["class", "--assignment", "assignment", "--gradebook", "export.csv"]);
        dir.read("out/canvas-import.csv")
    };
    assert!(import(export).ends_with("ada,A,1\n\"Fir, Bo\",2,,bo,A,\n"));
    dir.edit("out/store/class.json", "\"first_read\":\"20", "\"first_read\":\"19");
    assert!(import(export).ends_with("Points Possible,,,,,1\n\"Quill, Ada\",1,,ada,A,1\n"));
    assert!(import(&export.replace("bo,A,", "bo,A,0.5")).ends_with("bo,A,0.5\n"));
}
