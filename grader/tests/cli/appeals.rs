//! When a mark is questioned. The assignment is tiny: two marks, of which `HALF` earns one.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Workdir;

const TESTS: &str = "
#[test] fn at_zero() { assert_eq!(sample::double(0), 0) }
#[test] fn beyond() { assert_eq!(sample::double(31_337), 62_674) }
";
const RIGHT: &str = "pub fn double(n: i32) -> i32 { n + n }\n";
const HALF: &str = "// By Ada Ash\npub fn double(n: i32) -> i32 { n }\n";
const COURSE: &str = "assignment = 'assignment'
[late]
due = '2027-01-15 17:00'
time_zone = 'Europe/London'
extensions = { ash = '2027-01-18 17:00', elm = '2027-02-28 17:00' }
[submissions]
roster = 'roster.csv'
";
const DECISION: &str = "format = 1
[[override]]
student = 'ash'
test = 2
marks = 0.5
reason = 'Nearly.'
by = 'Ann'
";

fn run(dir: &Workdir, command: &str) -> Assert {
    dir.grader().args(command.split(' ')).assert()
}

/// One test, since each command needs the same marked class.
#[test]
fn a_mark_is_traced_written_up_and_marked_again() {
    let dir = Workdir::with(COURSE);
    let settings = "format = 1\nhidden = ['tests/all.rs']";
    let files = [("src/lib.rs", RIGHT), ("tests/all.rs", TESTS), ("assignment.toml", settings)];
    dir.assign("edition = '2021'", &files);
    dir.write("class/ash/lib.rs", HALF);
    dir.write("class/elm/lib.rs", RIGHT);
    dir.write("roster.csv", "Username,Name\nash,Ada Ash\nelm,Bo Elm\noak,Cy Oak\n");
    dir.write("times.csv", "Username,Time\nash,2027-01-19 10:00\nelm,2027-01-15 10:00\n");
    run(&dir, "history out").code(1).stderr(contains("out has no marks"));
    run(&dir, "grade class --out out --times times.csv").stdout(contains("the last run").not());

    dir.write("overrides.toml", DECISION);
    run(&dir, "appeal out ash").success().stderr(contains("goes from 0.8/2 to 1.3/2"));
    let change = "0.8/2 to 1.3/2: the decision \"Test 2 is set to 0.5\" by Ann took effect.";
    assert!(dir.grade().printed.contains(change));
    run(&dir, "history out ash").success().stdout(contains(change));
    run(&dir, "appeal out yew").code(1).stderr(contains("\"yew\" matches no submission in out"));
    run(&dir, "appeal out oak").code(1).stderr(contains("Cy Oak handed in nothing"));
    run(&dir, "appeal out ash --out course.toml").code(1).stderr(contains("ends in .html"));

    run(&dir, "appeal out Ash,Ada").success().stderr("");
    let page = dir.read("out/appeals/ash.html");
    for wanted in ["2027-01-19 10:00:00 GMT, late", "until 2027-01-18", "By Ada Ash", "Nearly."] {
        assert!(page.contains(wanted), "{wanted}");
    }
    let class: serde_json::Value = serde_json::from_str(&dir.read("out/store/class.json")).unwrap();
    let inputs = &class["inputs"];
    let plain_hashes = [&inputs["course"]["secret_hash"], &inputs["assignment"]["fingerprint"]];
    let key = dir.read("out/store/key");
    let private = ["a-secret-for-tests", "31_337", "62674", "Elm", "02-28", &key];
    for private in private.into_iter().chain(plain_hashes.map(|hash| hash.as_str().unwrap())) {
        assert!(!page.contains(private), "{private}");
    }

    let before = dir.tree("out");
    run(&dir, "recheck out out/appeals/ash.html").success().stdout(contains("has the same result"));
    dir.edit("course.toml", "a-secret-for-tests", "another");
    dir.edit("course.toml", "2027-01-18", "2027-01-20");
    run(&dir, "recheck out out/appeals/ash.html")
        .code(1)
        .stdout(
            contains("DIFFERS  Check of the secret").and(contains("same     SHA-256 of lib.rs")),
        )
        .stderr(contains("in 3 lines. The result is not the same."));
    run(&dir, "recheck out out/report.html").code(1).stderr(contains("not a file that"));
    assert!(dir.tree("out") == before);

    run(&dir, "pair out ash elm --out pair.html").success();
    assert!(dir.read("pair.html").contains("Ada Ash (ash) and Bo Elm (elm)"));
    run(&dir, "pair out ash Ash,Ada").code(1).stderr(contains("both of those are ash"));
    run(&dir, "sample out").success().stdout(contains("Sample 1      1.3  Ada Ash (ash)"));
    let page = dir.read("out/sample.html");
    assert!(page.contains("// By *** ***") && !page.contains("Ash") && !page.contains("Elm"));
    run(&dir, "sample out --names").success();
    assert!(dir.read("out/sample.html").contains("Bo Elm (elm)"));
}
