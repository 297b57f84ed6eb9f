//! Branches that are not checked out.

use rstest::rstest;

use super::*;

/// A clone with `own` on its branch, and a commit on another that leaves it there.
fn fork(dir: &Workdir, id: &str, own: &str, (when, code): (&str, &str)) -> (Repo, [String; 2]) {
    let (repo, mut hashes) = student(dir, id, &[("01 09:00", STARTER), ("05 09:00", own)]);
    repo.git(&["checkout", "-qb", "side"]);
    repo.write("README.md", "News.");
    let side = repo.commit(when, code);
    repo.git(&["checkout", "-q", "main"]);
    (repo, [hashes.remove(1), side])
}

#[rstest]
#[case::never_merged(HALF, None)]
#[case::before_a_commit_that_changes_no_work(HALF, Some(("10 09:00", HALF)))]
#[case::squashed_late(HALF, Some(("11 09:00", RIGHT)))]
#[case::squashed_late_as_the_only_work(STARTER, Some(("11 09:00", RIGHT)))]
fn newer_work_that_could_count_is_held(#[case] own: &str, #[case] then: Option<(&str, &str)>) {
    let dir = course();
    let (repo, [_, side]) = fork(&dir, "ada", own, ("09 09:00", RIGHT));
    then.map(|(when, code)| repo.commit(when, code));
    repo.git(&["gc", "-q"]);
    let (other, [_, checked_out]) = fork(&dir, "ben", own, ("09 09:00", RIGHT));
    then.map(|(when, code)| other.commit(when, code));
    assert_held(
        &dir.grade(),
        "ada",
        &format!("side has work that could count, in the commit {}", &side[..7]),
    );

    other.git(&["checkout", "-q", "side"]);
    let results = name(&dir, "ada", "09 09:00", &side);
    assert_marked(&results, "ada", &side, 10.0);
    assert_marked(&results, "ben", &checked_out, 10.0);
}

#[test]
fn other_branches_hold_nothing() {
    let dir = course();
    let then = |id, side| fork(&dir, id, HALF, side).0.commit("08 09:00", RIGHT);
    let marked = [
        ("abandoned", then("abandoned", ("06 09:00", WRONG))),
        ("feedback", then("feedback", ("09 09:00", HALF))),
        ("squashed", then("squashed", ("07 09:00", RIGHT))),
        ("late", then("late", ("11 09:00", WRONG))),
    ];
    let results = dir.grade();
    marked.iter().for_each(|(id, commit)| assert_marked(&results, id, commit, 10.0));
}

#[rstest]
#[case::the_work_is_newer("08 09:00")]
#[case::the_readme_is_newer("10 09:00")]
fn a_late_merge_with_a_line_that_changes_no_work_holds_nothing(#[case] when: &str) {
    let dir = course();
    let (repo, _) = fork(&dir, "ada", HALF, (when, HALF));
    let own = repo.commit("09 09:00", RIGHT);
    repo.run("11 09:00", &["merge", "-q", "--no-edit", "side"], "");
    assert_marked(&dir.grade(), "ada", &own, 10.0);
}
