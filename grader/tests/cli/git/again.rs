//! Marking clones a second time.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use super::*;

#[test]
fn a_new_date_chooses_again_and_holds_if_the_clone_is_gone() {
    let dir = course();
    let history =
        [("01 09:00", STARTER), ("09 09:00", HALF), ("11 09:00", RIGHT), ("20 09:00", WRONG)];
    let ada = student(&dir, "ada", &history).1.split_off(1);
    let (_, ben) = student(&dir, "ben", &[("09 09:00", RIGHT)]);
    assert_marked(&dir.grade(), "ada", &ada[0], 5.0);
    Repo::new(&dir, "cy").commit("09 09:00", RIGHT);
    let another = || dir.grade_with(&["cy"]);
    set(&dir, "", "ada = '2024-03-12 12:00'");
    assert_marked(&another(), "ada", &ada[1], 10.0);

    std::fs::remove_dir_all(dir.path("class")).unwrap();
    assert_marked(&another(), "ada", &ada[1], 10.0);
    set(&dir, "", "ben = '2024-03-12 12:00'");
    let results = another();
    assert_held(&results, "ada", "no longer where it was");
    assert_marked(&results, "ben", &ben[0], 10.0);
}

#[test]
fn a_pull_is_newer_and_an_old_copy_is_not() {
    let dir = course();
    let (repo, first) = student(&dir, "ada", &[("01 09:00", STARTER), ("08 09:00", HALF)]);
    let (other, _) = student(&dir, "ben", &[("08 09:00", RIGHT)]);
    repo.copy(&dir, "old/ada", &[]);
    other.copy(&dir, "old/ben", &[]);
    dir.grade();
    let second = repo.commit("09 09:00", RIGHT);
    let results = dir.grade();
    assert_marked(&results, "ada", &second, 10.0);
    assert_eq!([results.concerns("ada"), results.concerns("ben")], [vec!["files"], vec![]]);
    assert!(dir.read("out/results.json").contains("it was pushed late"));

    let results = dir.grade_with(&["old"]);
    assert_marked(&results, "ada", &second, 10.0);
    assert!(results.printed.contains("has only earlier work"));
    assert_marked(&dir.grade_with(&["old", "--student", "ada"]), "ada", &first[1], 5.0);

    // Work that comes back to an earlier version is new all the same.
    let third = repo.commit("09 10:00", HALF);
    assert_marked(&dir.grade(), "ada", &third, 5.0);
    repo.git(&["rm", "-rq", "."]);
    repo.commit_all("20 09:00");
    assert_marked(&dir.grade(), "ada", &third, 5.0);
}

#[test]
fn a_force_push_holds_the_mark_if_it_changes_what_counts() {
    let dir = course();
    let history = [("01 09:00", STARTER), ("09 09:00", HALF)];
    let [ada, ben, cy] = ["ada", "ben", "cy"].map(|id| student(&dir, id, &history).0);
    dir.grade();
    [&ada, &ben, &cy].iter().for_each(|repo| drop(repo.git(&["reset", "-q", "--hard", "HEAD~"])));
    ada.commit("09 09:00", RIGHT);
    ben.commit("11 09:00", HALF);
    let reworded = cy.commit("09 10:00", HALF);

    for _ in 0..2 {
        let results = dir.grade();
        assert_held(&results, "ada", "has been rewritten");
        assert_held(&results, "ben", "has been rewritten");
        assert_marked(&results, "cy", &reworded, 5.0);
        // A later commit does not wash the doubt away.
        ada.commit("12 09:00", WRONG);
    }
}

const ONE_LATE: [(&str, &str); 3] =
    [("01 09:00", STARTER), ("09 09:00", HALF), ("11 09:00", RIGHT)];

#[rstest]
#[case::at_once(false)]
#[case::with_a_run_between(true)]
fn a_late_commit_that_comes_back_with_an_earlier_date_is_held(#[case] runs_between: bool) {
    let dir = course();
    let (ada, before) = student(&dir, "ada", &ONE_LATE);
    // Each on a day of their own, so that they share no commit.
    let [(ben, bens), (cy, cys)] = [("ben", "02 09:00"), ("cy", "03 09:00")]
        .map(|(id, when)| student(&dir, id, &[(when, STARTER), ONE_LATE[1], ONE_LATE[2]]));
    dir.grade();
    ada.git(&["reset", "-q", "--hard", "HEAD~"]);
    if runs_between {
        assert_marked(&dir.grade(), "ada", &before[1], 5.0);
    }
    ada.commit("10 09:00", RIGHT);
    ben.amend("11 10:00");
    cy.commit("20 09:00", WRONG);
    cy.amend("20 10:00");

    let results = dir.grade();
    assert_held(&results, "ada", "has been rewritten");
    assert!(results.printed.contains("Updated: ada, ben and cy."), "{}", results.printed);
    assert_marked(&results, "ben", &bens[1], 5.0);
    assert_marked(&results, "cy", &cys[1], 5.0);
    assert_marked(&name(&dir, "ada", "09 09:00", &before[1]), "ada", &before[1], 5.0);
}

#[rstest]
#[case::still_in_the_clone("clone")]
#[case::only_in_the_store("store")]
#[case::with_no_clone_at_all("nowhere")]
fn a_commit_that_a_force_push_took_away_can_be_named(#[case] kept: &str) {
    let dir = course();
    let (repo, hashes) = student(&dir, "ada", &[("01 09:00", STARTER), ("09 09:00", RIGHT)]);
    student(&dir, "ben", &[("09 09:00", RIGHT)]);
    dir.grade();
    repo.git(&["reset", "-q", "--hard", "HEAD~"]);
    repo.commit("11 09:00", HALF);
    assert_held(&dir.grade(), "ada", "use --times");
    if kept == "store" {
        repo.git(&["reflog", "expire", "--expire=all", "--all"]);
        repo.git(&["gc", "-q", "--prune=now"]);
    } else if kept == "nowhere" {
        std::fs::remove_dir_all(&repo.folder).unwrap();
    }
    assert_marked(&name(&dir, "ada", "09 09:00", &hashes[1]), "ada", &hashes[1], 10.0);
}

#[test]
fn the_history_says_why_another_commit_counts() {
    let dir = course();
    let [_, (_, ben)] = ["ada", "ben"].map(|id| student(&dir, id, &ONE_LATE));
    dir.grade();
    set(&dir, "", "ada = '2024-03-12 12:00'");
    name(&dir, "ben", "10 09:00", &ben[2]);
    for (id, why) in [("ada", "the due date changed"), ("ben", "a time of handing in was given")] {
        let says_why = contains(format!("another commit counts, because {why}"));
        let history = dir.grader().args(["history", "out", id]).assert();
        history.success().stdout(says_why.and(contains("the work changed").not()));
    }
}
