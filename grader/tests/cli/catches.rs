//! Students' own tests, marked by the mistakes that they catch.

use predicates::str::contains;
use rstest::rstest;

use crate::support::Workdir;

const STEPS: &str = "#[test] fn steps() { assert_eq!(postage(250), Some(150)); }";
const EDGES: &str =
    "#[test] fn edges() { assert_eq!([postage(100), postage(2000)], [Some(90), Some(660)]); }";

fn submit(dir: &Workdir, id: &str, tests: &str) {
    dir.write(&format!("class/{id}/mine.rs"), format!("use postage::postage;\n{tests}\n"));
}

#[test]
fn tests_must_pass_with_the_model_and_fail_with_each_mistake() {
    let dir = Workdir::recipe("catches");
    let pries = "let own = std::fs::read(std::env::current_exe().unwrap()).unwrap();";
    for (id, tests) in [
        ("all", EDGES.to_string()),
        ("some", STEPS.into()),
        ("none", "#[test] fn calls() { postage(1); }".into()),
        ("always_fails", "#[test] fn no() { panic!(\"{:?}\", postage(1234)) }".into()),
        ("one_wrong", format!("{EDGES}\n#[test] fn no() {{ assert_eq!(postage(0), Some(0)) }}")),
        ("one_ignored", format!("{EDGES} #[test] #[ignore] fn no() {{ todo!() }}")),
        ("no_tests", "fn helper() {}".into()),
        ("broken", format!("{EDGES} #[test] fn no() {{ postage() }}")),
        ("includes", "#[test] fn t() { assert!(!include_str!(\"../src/lib.rs\").contains(\"right_\")) }".into()),
        ("reads", "#[test] fn t() { assert!(!std::fs::read_to_string(\"src/lib.rs\").unwrap().contains(\"right_\")) }".into()),
        ("pries", format!("{EDGES} #[test] fn t() {{ {pries} assert!(own.len() > 1); }}")),
        ("by_chance", "#[test] fn t() { let one = *std::collections::HashSet::from([1, 250]).iter().next().unwrap();
            assert_eq!(postage(one), Some(if one == 1 { 90 } else { 150 })) }".into()),
    ] {
        submit(&dir, id, &tests);
    }
    let results = dir.grade_assignment();
    results.assert_failed(&[("all", ""), ("one_ignored", ""), ("some", "2")]);
    for id in ["none", "always_fails", "one_wrong", "no_tests", "broken", "includes", "reads"] {
        results.assert_failed(&[(id, "12")]);
    }
    assert!(results.holds("pries").contains("`current_exe`"));
    assert!(results.holds("by_chance").contains("on some tries"));
    results.assert_told("some", 2, &["Missed: The heaviest parcel that may be sent is refused."]);
    results.assert_told("one_wrong", 1, &["`no` fails at tests/mine.rs:3"]);
    results.assert_told("broken", 1, &["E0061", "tests/mine.rs:2"]);
    assert!(!dir.sent_to("always_fails").contains("Some(450)"));
    assert!(!dir.sent_to("broken").contains("checked_sub"));
}

#[test]
fn where_students_write_the_code_too_their_tests_never_meet_it() {
    let dir = Workdir::recipe("catches");
    let settings = "format = 1\nsubmit = ['src/lib.rs', 'tests/mine.rs']\n[[test]]\ncases = ['light']\n\
                    [[test]]\ncatches = ['hangs']";
    dir.write("assignment/assignment.toml", settings);
    dir.write(
        "assignment/tests/public.rs",
        "#[test] fn light() { assert_eq!(postage::postage(1), Some(90)) }",
    );
    std::fs::remove_dir_all(dir.path("assignment/mistakes")).unwrap();
    let hangs = "pub fn postage(grams: u32) -> Option<u32> {
        if grams == 250 { std::thread::sleep(std::time::Duration::from_secs(60)) } right_postage(grams) }";
    dir.write("assignment/mistakes/hangs.rs", hangs);
    submit(&dir, "wrong_code", STEPS);
    dir.write("class/wrong_code/lib.rs", "pub fn postage(_: u32) -> Option<u32> { 7 }");
    dir.submit_edits("src/lib.rs", &[("no_file", "90", "90")]);
    let results = dir.grade_assignment();
    results.assert_failed(&[("wrong_code", "1"), ("no_file", "2")]);
    assert_eq!(results.each("no_file", "tests", "title"), ["light", "Your tests, part 1"]);

    dir.grader().args(["handout", "handout", "--assignment", "assignment"]).assert().success();
    let given: String =
        dir.tree("handout").iter().map(|(_, own)| String::from_utf8_lossy(own)).collect();
    assert!(dir.read("handout/tests/mine.rs").starts_with("use postage::postage;\n\n// Write"));
    assert!(!given.contains("each_step_costs_more") && !given.contains("30 * steps"));
}

#[rstest]
#[case("assignment.toml", "edge-*", "egde-*", "\"egde-*\" matches no file of mistakes/")]
#[case("assignment.toml", "tests/mine.rs", "src/lib.rs", "needs a file for students' tests")]
#[case(
    "mistakes/edge-of-a-step.rs",
    "90 +",
    "\"\" +",
    "mistakes/edge-of-a-step.rs does not compile"
)]
fn a_slip_of_the_instructors_is_named(
    #[case] file: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] said: &str,
) {
    let dir = Workdir::recipe("catches");
    dir.edit(&format!("assignment/{file}"), old, new);
    dir.grader().args(["verify", "assignment"]).assert().code(1).stderr(contains(said));
}

#[test]
fn tests_that_pass_under_cargo_and_are_not_all_marked_hold_the_mark() {
    let dir = Workdir::recipe("catches");
    dir.edit("assignment/assignment.toml", "submit = [", "submit = ['src/lib.rs', ");
    dir.write("assignment/tests/given/mod.rs", "pub const MOST: u32 = 2000;");
    dir.write(
        "assignment/tests/public.rs",
        "mod given; #[test] fn t() { assert!(given::MOST > 0) }",
    );
    let library = dir.read("assignment/src/lib.rs");
    for (id, tests, more) in [
        ("uses_ours", format!("mod given; {EDGES}"), ""),
        ("own_module", format!("mod common; {EDGES}"), ""),
        ("adds_to_ours", format!("mod given; {EDGES} #[test] fn t() {{ given::light() }}"), ""),
        ("in_the_library", String::new(), STEPS),
        ("both", EDGES.into(), STEPS),
    ] {
        dir.write(&format!("class/{id}/tests/mine.rs"), format!("use postage::postage;\n{tests}"));
        dir.write(&format!("class/{id}/src/lib.rs"), format!("{library}\n{more}"));
    }
    dir.write("class/adds_to_ours/tests/given/mod.rs", "pub fn light() {}");
    let results = dir.grade_assignment();
    assert!(results.holds("own_module").contains("needs the module `common`"));
    assert!(results.holds("adds_to_ours").contains("`light` from tests/given/mod.rs"));
    assert!(results.holds("in_the_library").contains("only tests are in src/lib.rs"));
    results.assert_told("in_the_library", 1, &["no #[test] in tests/mine.rs"]);
    for id in ["uses_ours", "both"] {
        results.assert_failed(&[(id, "")]);
        assert_eq!(results.holds(id), "");
    }
}
