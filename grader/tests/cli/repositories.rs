//! A class of whole repositories, and the marks that are held among them.

use crate::support::Workdir;

const RIGHT: &str = "pub fn double(n: u32) -> u32 { n + n }\n";
const WRONG: &str = "pub fn double(n: u32) -> u32 { n }\n";
const OTHER: &str = "pub fn greet() {}\n";

fn lab() -> Workdir {
    let dir = Workdir::new();
    let test = "#[test] fn doubles() { assert_eq!(sample::double(2), 4); }";
    let model = "pub fn double(n: u32) -> u32 { n * 2 }\n";
    dir.assign("edition = '2021'", &[("src/lib.rs", model), ("tests/check.rs", test)]);
    dir
}

fn put_crate(dir: &Workdir, folder: &str, name: &str, code: &str) {
    let manifest = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    dir.write(&format!("class/{folder}/Cargo.toml"), manifest);
    dir.write(&format!("class/{folder}/src/lib.rs"), code);
}

#[test]
fn a_clone_gets_one_mark_which_goes_nowhere_while_it_is_held() {
    let dir = lab();
    for id in ["ada", "ben", "cy", "di"] {
        put_crate(&dir, &format!("{id}/week1"), "hello", OTHER);
        put_crate(&dir, &format!("{id}/week3"), "later", OTHER);
    }
    for id in ["ada", "ben", "cy"] {
        put_crate(&dir, &format!("{id}/week2"), "sample", RIGHT);
    }
    put_crate(&dir, "ben/week2b", "sample", WRONG);
    put_crate(&dir, "cy/week2b", "sample", WRONG);
    let rows = ["ada", "ben", "cy", "di"].map(|id| format!("#{id},,#\n")).concat();
    dir.write("export.csv", format!("Username,Lab Points Grade,End-of-Line Indicator\n{rows}"));
    let gradebook = || dir.read("out/brightspace-import.csv").replace('\r', "");

    let results =
        dir.grade_with(&["class", "--assignment", "assignment", "--gradebook", "export.csv"]);
    assert_eq!(results.ids(), ["ada", "ben", "cy", "di"]);
    assert_eq!(results.of("di")["status"], "no-files");
    assert_eq!((results.total("ben"), results.concerns("ben")), (1.0, vec!["held"]));
    assert!(results.printed.contains("2 marks are held\n  ben, cy: It is unclear which crate"));
    assert!(gradebook().ends_with("#ada,1,#\n#ben,,#\n#cy,,#\n#di,0,#\n"), "{}", gradebook());
    assert!(!dir.read("out/mail-merge.csv").contains("feedback/ben"));
    assert!(
        dir.read("out/grades.csv")
            .lines()
            .any(|row| row.starts_with("ben,") && row.contains(",graded,,"))
    );

    let key = results.each("ben", "review", "key")[0];
    let entry = |id: &str, change: &str| {
        format!("[[override]]\nstudent = '{id}'\n{change}\nreason = 'Seen.'\n")
    };
    let settled = [entry("ben", &format!("close = '{key}'")), entry("cy", "total = 0.5")].concat();
    dir.write("decided.toml", format!("format = 1\n{settled}"));
    let results =
        dir.grade_with(&["class", "--assignment", "assignment", "--overrides", "decided.toml"]);
    assert!(results.all().iter().all(|marked| marked["provisional"] == false));
    assert!(gradebook().ends_with("#ben,1,#\n#cy,0.5,#\n#di,0,#\n"), "{}", gradebook());
    assert!(dir.read("out/mail-merge.csv").contains("feedback/ben"));
}
