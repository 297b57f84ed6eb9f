//! Tests of speed. Each slow answer here is hundreds of times too slow, so no clock can change a verdict.

use crate::support::Workdir;

const SORTS: &str = "visitors.sort_unstable();\n    visitors.dedup();";
const SEARCHES: &str = "visitors.clear();
    for visit in visits.iter().take(200_000) { if !visitors.contains(visit) { visitors.push(*visit) } }";

#[test]
fn a_slow_answer_is_called_slow_and_its_time_is_recorded() {
    let dir = Workdir::recipe("speed");
    dir.submit_edits(
        "src/lib.rs",
        &[
            ("quick", "visitors.dedup();", "visitors.dedup_by_key(|visit| *visit);"),
            ("slow", SORTS, SEARCHES),
            ("wrong", "visitors.len()", "visitors.len().min(9)"),
        ],
    );
    let results = dir.grade_assignment();
    results.assert_failed(&[("quick", ""), ("slow", "2"), ("wrong", "2")]);
    let time = |id: &str| &results.of(id)["tests"][1]["time"];
    assert_eq!([&time("quick")["stopped"], &time("slow")["stopped"]], [false, true]);
    assert!(time("quick")["model_seconds"].as_f64() > Some(0.0) && time("wrong").is_null());
    results.assert_told("slow", 2, &["too slow"]);
    assert!(!dir.sent_to("slow").contains("never ends"));
    assert!(dir.read("out/report.html").contains("<svg"));
}

#[test]
fn an_input_may_be_given_less_time_and_a_long_one_is_cut_short() {
    let dir = Workdir::recipe("speed");
    dir.set("[limits]\ncpu_seconds = 0.5");
    dir.write(
        "assignment/assignment.toml",
        "format = 1\nopt_level = 1\n[[test]]\ncompare = ['many']",
    );
    let comparison = "pub fn inputs(_: &mut grader::Random) -> Vec<grader::Case> {
            vec![grader::Case::new((0..200_000).collect::<Vec<u64>>()).time(0.6)] }
        pub fn observe(visits: &[u64]) -> usize { visitors::different(visits) }";
    dir.write("assignment/comparisons/many.rs", comparison);
    dir.submit_edits("src/lib.rs", &[("slow", SORTS, SEARCHES), ("wrong", "visitors.len()", "9")]);
    let results = dir.grade_assignment();
    results.assert_failed(&[("slow", "1"), ("wrong", "1")]);
    results.assert_told("slow", 1, &["too slow", "0.3 seconds"]);
    assert!(!dir.sent_to("slow").contains("never ends"));
    assert!(["slow", "wrong"].iter().all(|id| results.feedback(id, 1).len() < 3000));
}
