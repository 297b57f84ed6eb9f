//! Marking clones a second time.

use super::*;

#[test]
fn a_new_date_chooses_again_and_holds_if_the_clone_is_gone() {
    let dir = course();
    let (_, ada) =
        student(&dir, "ada", &[("09 09:00", HALF), ("11 09:00", RIGHT), ("20 09:00", WRONG)]);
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
    let (repo, first) = student(&dir, "ada", &[("08 09:00", HALF)]);
    let (other, _) = student(&dir, "ben", &[("08 09:00", RIGHT)]);
    repo.copy(&dir, "old/ada", &[]);
    other.copy(&dir, "old/ben", &[]);
    dir.grade();
    let second = repo.commit("09 09:00", RIGHT);
    assert_marked(&dir.grade(), "ada", &second, 10.0);

    let results = dir.grade_with(&["old"]);
    assert_marked(&results, "ada", &second, 10.0);
    assert!(results.printed.contains("has only earlier work"));
    assert_marked(&dir.grade_with(&["old", "--student", "ada"]), "ada", &first[0], 5.0);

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
