//! Each platform's download, zipped and unpacked. Everyone here is invented.

use rstest::rstest;

use crate::support::{Results, Solution, Workdir, zip};

pub const DUE: &str = "[late]\ndue = '2027-06-03 21:00'\ntime_zone = 'America/Toronto'\n";

type Files = Vec<(String, String)>;

fn right(prefix: &str) -> Files {
    Solution::model().files(prefix)
}

fn flawed(prefix: &str) -> Files {
    Solution::flawed().files(prefix)
}

fn one(name: &str, text: &str) -> Files {
    vec![(name.to_string(), text.to_string())]
}

fn gradescope() -> Files {
    let entry = |id, people, time| {
        format!(
            "submission_{id}:\n  :submitters:\n{people}  :created_at: {time}\n  :history:\n  - :created_at: 2027-07-01 00:00:00 Z\n...\n"
        )
    };
    let metadata = entry(
        1,
        "  - :name: Zoë Ash\n    :sid: '0042'\n  - :name: Bo Elm\n",
        "2027-06-04 01:00:00.400000000 Z",
    ) + &entry(2, "  - :name: Cy Oak\n", "2027-06-04 01:00:01.000000000 Z");
    [
        right("assignment_7_export/submission_1/"),
        flawed("assignment_7_export/submission_2/"),
        one("assignment_7_export/submission_metadata.yml", &metadata),
    ]
    .concat()
}

pub fn canvas() -> Files {
    let model = Solution::model();
    let named = [
        one("ashzoë_4411_90001_tile-2.rs", &model.tile),
        one("ashzoë_4411_90002_scrabble.rs", &model.scrabble),
        one("ashzoë_4411_text.html", "Hello"),
    ];
    [named.concat(), flawed("lab_2_LATE_4412_90003_")].concat()
}

pub fn moodle() -> Files {
    let typed = one("Cy Oak_7301_assignsubmission_onlinetext/onlinetext.html", "Hello");
    [
        right("Cy Oak_7301_assignsubmission_file/src/"),
        typed,
        flawed("Cy Oak_7302_assignsubmission_file_"),
    ]
    .concat()
}

pub fn brightspace() -> Files {
    let model = Solution::model();
    [
        one("index.html", ""),
        one("52011-88 - Zoe\u{308} Ash - Jun 3, 2027 105 PM/tile.rs", &model.tile),
        one("52011-88 - Zoe\u{308} Ash - Jun 3, 2027 900 PM/scrabble.rs", &model.scrabble),
        right("52012-88 - Bo Elm - Fir - Jun 3, 2027 1100 AM - "),
        flawed("52012-88 - Bo Elm - Fir - Jun 4, 2027 1205 AM - "),
    ]
    .concat()
}

pub fn blackboard() -> Files {
    let receipt = |name, user| {
        format!("Name: {name} ({user})\nAssignment: Lab_1\n\nComments:\nName: Nobody (nobody)\n")
    };
    [
        one("Lab_1_z_ash_attempt_2027-06-03-21-00-00.txt", &receipt("Zoë Ash", "z_ash")),
        right("Lab_1_z_ash_attempt_2027-06-03-21-00-00_"),
        right("Lab_1_belm_attempt_2027-06-02-10-00-00_"),
        flawed("Lab_1_belm_attempt_2027-06-04-21-00-01_"),
    ]
    .concat()
}

fn repositories() -> Files {
    let git = |name| {
        [
            one(&format!("a1-submissions/{name}/.git/HEAD"), ""),
            one(&format!("a1-submissions/{name}/README.md"), ""),
        ]
        .concat()
    };
    [
        right("a1-submissions/a1-zash/src/"),
        git("a1-zash"),
        flawed("a1-submissions/a1-belm/src/"),
        git("a1-belm"),
    ]
    .concat()
}

fn totals(results: &Results) -> Vec<(&str, f64)> {
    results.ids().into_iter().map(|id| (id, results.total(id))).collect()
}

#[rstest]
#[case(gradescope(), "gradescope", [("submission_1", 20.0), ("submission_2", 16.25)])]
#[case(canvas(), "canvas", [("ashzoë_4411", 20.0), ("lab_2_4412", 18.25)])]
#[case(moodle(), "moodle", [("Cy Oak_7301", 20.0), ("Cy Oak_7302", 18.25)])]
#[case(brightspace(), "brightspace", [("Bo Elm - Fir_52012", 16.25), ("Zoë Ash_52011", 20.0)])]
#[case(blackboard(), "blackboard", [("belm", 14.25), ("z_ash", 20.0)])]
#[case(repositories(), "folders", [("a1-belm", 18.25), ("a1-zash", 20.0)])]
fn a_download_is_recognised(
    #[case] files: Files,
    #[case] platform: &str,
    #[case] expected: [(&str, f64); 2],
) {
    let dir = Workdir::with_evidence(DUE);
    dir.write("download.zip", zip(files.clone()));
    files.iter().for_each(|(name, text)| dir.write(&format!("class/{name}"), text));
    for path in ["download.zip", "class"] {
        let results = dir.grade_with(&[path]);
        assert_eq!(results.json["platform"], platform);
        assert_eq!(totals(&results), expected);
        let has_no_times = ["canvas", "moodle", "folders"].contains(&platform);
        assert_eq!(results.printed.contains("Lateness was not applied"), has_no_times);
    }
}

#[test]
fn a_listed_submission_with_no_files_is_named_and_gets_no_zero() {
    let dir = Workdir::with_evidence("");
    let files = gradescope().into_iter().filter(|(name, _)| !name.contains("submission_2/"));
    dir.write("download.zip", zip(files));
    let results = dir.grade_with(&["download.zip"]);
    assert_eq!(results.ids(), ["submission_1"]);
    assert!(results.printed.contains("submission_2 (Cy Oak) is listed"), "{}", results.printed);
}

#[test]
fn sections_are_one_class_but_a_students_drafts_are_not() {
    let dir = Workdir::with_evidence("");
    for id in ["ash", "elm", "fir"] {
        dir.submit(&format!("monday/{id}"), &Solution::model());
    }
    dir.write("class/friday.zip", zip([flawed("ash/"), right("oak/"), right("yew/")].concat()));
    let results = dir.grade();
    assert_eq!(results.ids(), ["elm", "fir", "friday/ash", "monday/ash", "oak", "yew"]);
    assert_eq!((results.total("friday/ash"), results.total("monday/ash")), (18.25, 20.0));

    for folder in ["ash/v1", "ash/v2", "ash/v3", "elm"] {
        dir.put(&format!("drafts/{folder}/"), &Solution::model());
    }
    assert_eq!(dir.grade_with(&["drafts", "--fresh"]).ids(), ["ash", "elm"]);
}

#[test]
fn an_instructors_own_numbering_is_not_taken_for_canvas() {
    let dir = Workdir::with_evidence("");
    for id in ["cs_2027_1001_ash", "cs_2027_1002_elm"] {
        dir.submit(id, &Solution::model());
    }
    assert_eq!(dir.grade().ids(), ["cs_2027_1001_ash", "cs_2027_1002_elm"]);
}

#[test]
fn the_course_says_which_attempt_counts() {
    let dir = Workdir::with_evidence("");
    let attempt = |day| format!("class/A_belm_attempt_2027-06-0{day}-12-00-00_");
    dir.put(&attempt(1), &Solution::flawed().edit("scores.sort();", ""));
    dir.put(&attempt(2), &Solution::model());
    dir.put(&attempt(3), &Solution::flawed());
    dir.put(&attempt(4), &Solution::model());
    for (rule, total) in [("first", 12.5), ("best", 20.0), ("last-on-time", 18.25), ("last", 18.0)]
    {
        dir.set(&format!("{DUE}[submissions]\nattempt = '{rule}'"));
        assert_eq!(dir.grade().total("belm"), total, "{rule}");
    }
}

#[rstest]
#[case("5-88 - N01_Cy_Oak_Jun 3, 2027 900 PM_", "6-88 - N02_Cy_Oak_Jun 3, 2027 901 PM_")]
#[case("5-88 - N01 - Cy Oak- Jun 3, 2027 900 PM - ", "6-88 - N02 - Cy Oak- Jun 3, 2027 901 PM - ")]
#[case("5-88 - N01 Cy Oak - Jun 3, 2027 900 PM/", "6-88 - N02 Cy Oak - Jun 3, 2027 901 PM/")]
fn brightspace_names_with_an_id_are_matched_on_it(#[case] on_time: &str, #[case] late: &str) {
    let dir = Workdir::with_evidence(DUE);
    dir.write("download.zip", zip([right(on_time), right(late)].concat()));
    let heading = "OrgDefinedId,Last Name,First Name,A Points Grade,End-of-Line Indicator\n";
    dir.write("export.csv", format!("{heading}#N02,Oak,Cy,,#\n#N01,Oak,Cy,,#\n#N03,Elm,Bo,,#\n"));
    let results = dir.grade_with(&["download.zip", "--gradebook", "export.csv"]);
    assert_eq!(
        dir.read("out/brightspace-import.csv"),
        format!("{heading}#N02,Oak,Cy,18,#\n#N01,Oak,Cy,20,#\n#N03,Elm,Bo,,#\n")
    );
    assert!(results.printed.contains("2 of 3 rows filled"), "{}", results.printed);
}

#[test]
fn a_blackboard_receipt_says_which_files_are_whose() {
    let dir = Workdir::with_evidence("");
    let listed =
        |original, stored| format!("\tOriginal filename: {original}\n\tFilename: {stored}\n\n");
    let (tile, scrabble) = (listed("tile.rs", "f1.rs"), listed("scrabble.rs", "A_zash_2.rs"));
    dir.write(
        "class/A_zash_attempt_2027-06-03-21-00-00.txt",
        format!("Name: Zoë Ash (zash)\n\nFiles:\n{tile}{scrabble}"),
    );
    dir.write(
        "class/A_belm_attempt_2027-06-03-21-00-00.txt",
        format!(
            "Name: Bo Elm (belm)\nComments:\nFiles:\n{tile}Files:\n{}",
            listed("tile.rs", "lost.rs")
        ),
    );
    dir.write("class/f1.rs", Solution::model().tile);
    dir.write("class/A_zash_2.rs", Solution::model().scrabble);
    let results = dir.grade();
    assert_eq!(totals(&results), [("belm", 0.0), ("zash", 20.0)]);
    assert!(results.each("belm", "review", "message")[0].contains("lost.rs, which is not in"));
}

#[test]
fn moodles_extensions_drafts_and_default_group() {
    let dir = Workdir::with_evidence(DUE);
    for name in ["Zoë Ash_61", "Bo Elm_62", "Cy Oak_63", "Default group"] {
        dir.put(&format!("class/{name}_assignsubmission_file/"), &Solution::model());
    }
    dir.write(
        "sheet.csv",
        "Identifier,Status,Grade,Last modified (submission)\n\
         Participant 61,Submitted for grading - Extension granted until: 9 June 2027 5:00 PM,,9 June 2027 4:00 PM\n\
         Participant 62,Draft (not submitted),,3 June 2027 4:00 PM\n\
         Participant 63,Submitted for grading - Extension granted until: 9 lipnja 2027 17:00,,9 June 2027 4:00 PM\n",
    );
    let results = dir.grade_with(&["class", "--gradebook", "sheet.csv"]);
    let outcome = |id| (results.total(id), results.concerns(id));
    assert_eq!(outcome("Zoë Ash_61"), (20.0, vec![]));
    assert_eq!(outcome("Bo Elm_62"), (20.0, vec!["files"]));
    assert_eq!(outcome("Cy Oak_63"), (20.0, vec!["lateness"]));
    let doubts = results.each("Default group_assignsubmission_file", "review", "message");
    assert!(doubts.iter().any(|doubt| doubt.contains("in no group")), "{doubts:?}");
}
