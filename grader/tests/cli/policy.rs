//! Lateness, arithmetic and overrides.

use predicates::str::contains;
use rstest::rstest;

use crate::platforms::DUE;
use crate::support::{Solution, Workdir};

#[test]
fn times_come_from_a_table_and_extensions_from_the_course() {
    let dir = Workdir::with_evidence(&format!(
        "{DUE}[late.extensions]\n'B@example.edu' = 2027-06-05 21:00:00\nnobody = '2027-06-05 21:00'\n[submissions]\ntimes = 't.csv'\nroster = 'r.csv'"
    ));
    ["a", "b", "c", "d"].iter().for_each(|id| dir.submit(id, &Solution::model()));
    dir.write(
        "r.csv",
        "Username,Email\na,a@example.edu\nb,b@example.edu\nc,c@example.edu\nd,d@example.edu\n",
    );
    dir.write("t.csv", "Hand-ins\n\nEMAIL;Submitted\na@example.edu;2027-06-05 21:00\nb@example.edu;2027-06-05 21:00\nc@example.edu;2027-06-07T01:00:01Z\n");
    let results = dir.grade();
    assert_eq!(["a", "b", "c", "d"].map(|id| results.total(id)), [16.0, 20.0, 0.0, 20.0]);
    assert_eq!(["a", "b", "c"].map(|id| results.concerns(id).join(" ")), ["", "", "late-to-zero"]);
    assert_eq!(["c", "d"].map(|id| results.of(id)["provisional"] == true), [false, true]);
    assert!(
        results.printed.contains("not applied to d:")
            && results.printed.contains("\"nobody\" matches no submission")
    );

    dir.write("t.csv", "id,time\na,03/06/2027 10:00\n");
    dir.grader()
        .args(["grade", "class", "--out", "out"])
        .assert()
        .code(1)
        .stderr(contains("t.csv, line 2"));
}

#[test]
fn arithmetic_is_exact_and_rounded_once() {
    let dir = Workdir::with_evidence(
        "[marks]\ntests = [0.1, 0.2, 0.105, 1, 1, 1, 1, 1]\n[penalties]\nsubmission-files = 10\ninterface = 100",
    );
    dir.submit("plain", &Solution::model());
    dir.submit("extra", &Solution::model());
    dir.write("class/extra/notes.txt", "");
    dir.submit(
        "floor",
        &Solution::flawed().edit("    fn sorted_letters", "    pub fn sorted_letters"),
    );
    let results = dir.grade();
    assert_eq!(["plain", "extra", "floor"].map(|id| results.total(id)), [8.41, 7.56, 0.0]);
    assert!(
        dir.read("out/feedback/extra.txt")
            .contains("- 0.8405 in penalties = 7.5645, rounded to 7.56")
    );
}

#[test]
fn an_override_outlives_a_regrade_and_holds_the_mark_when_the_work_changes() {
    let dir = Workdir::with_evidence("");
    dir.submit("s", &Solution::flawed());
    dir.write("class/s/notes.txt", "");
    assert_eq!(dir.grade().total("s"), 17.25);

    let entry = |change: &str| {
        format!("[[override]]\nstudent = 's'\n{change}\nreason = 'Agreed in <b>person'\n")
    };
    let overrides =
        ["test = 3\nmarks = 1", "style = 2.5", "waive = 'submission-files'"].map(entry).concat();
    dir.write("overrides.toml", format!("format = 1\n{overrides}"));
    for _ in 0..2 {
        let results = dir.grade();
        assert_eq!((results.total("s"), results.concerns("s")), (18.75, vec![]));
    }
    assert!(
        dir.read("out/feedback/s.txt").contains("Test 3 is set to 1, from 0. Agreed in <b>person")
    );
    assert!(dir.read("out/feedback/s.html").contains("Agreed in &lt;b&gt;person"));

    dir.submit("s", &Solution::flawed().plus("// changed"));
    for _ in 0..2 {
        let results = dir.grade();
        assert_eq!((results.total("s"), results.concerns("s")), (17.25, vec!["stale-override"; 3]));
        assert!(results.printed.contains("1 mark is held"), "{}", results.printed);
    }
    assert!(dir.read("out/report.html").contains("It would lower the total from 17.25 to 16.75"));
    assert!(
        !dir.read("out/feedback/s.txt").contains("is set to")
            && !dir.path("out/mail-merge.csv").exists()
    );
    let confirmation =
        format!("submission = {}\nreason", dir.results("out").of("s")["fingerprint"]);
    dir.write(
        "overrides.toml",
        format!("format = 1\n{}", overrides.replace("reason", &confirmation)),
    );
    let results = dir.grade();
    assert_eq!((results.total("s"), results.concerns("s")), (18.75, vec![]));
}

#[rstest]
#[case("test = 9\nmarks = 1\nreason = 'x'", "line 2: there is no test 9")]
#[case("test = 1\nmarks = 2\nreason = 'x'", "line 2: 2 is more than the 1.25")]
#[case("style = 1\nreason = ' '", "line 2: an override needs a reason")]
#[case("waive = 'lateness'\nreason = 'x'", "line 4: unknown variant")]
#[case(
    "style = 1\nreason = 'x'\n[[override]]\nstudent = 'S'\nstyle = 2\nreason = 'y'",
    "line 6: this sets the same marks"
)]
fn a_bad_override_is_refused_with_its_line(#[case] entry: &str, #[case] message: &str) {
    let dir = Workdir::with_evidence("");
    dir.submit("s", &Solution::model());
    dir.write("overrides.toml", format!("format = 1\n[[override]]\nstudent = 's'\n{entry}"));
    dir.grader()
        .args(["grade", "class", "--out", "out"])
        .assert()
        .code(1)
        .stderr(contains(format!("overrides.toml, {message}")));
}
