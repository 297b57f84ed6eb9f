//! A course's template that differs from the assignment's starter.

use rstest::rstest;

use super::*;

/// It earns 5 marks.
const TEMPLATE: &str = "pub fn double(n: u32) -> u32 { n + 2 }\n";

#[rstest]
#[case::a_first_commit_of_their_own(&[TEMPLATE], false)]
#[case::the_same_commits(&[WRONG, TEMPLATE], true)]
fn what_most_of_the_class_begins_with_is_no_attempt(
    #[case] given: &[&str],
    #[case] is_forked: bool,
) {
    let dir = course();
    let begin = |id: &str, minute: u8| {
        let when = format!("01 09:0{}", if is_forked { 0 } else { minute });
        student(&dir, id, &Vec::from_iter(given.iter().map(|&code| (&*when, code))))
    };
    let ada = begin("ada", 1).0.commit("09 09:00", RIGHT);
    let (repo, _) = begin("ben", 2);
    repo.commit("09 09:00", &format!("// Ben\n{TEMPLATE}"));
    let ben = repo.commit("11 09:00", &format!("// Ben\n{RIGHT}"));
    let cy = begin("cy", 3).0.commit("11 09:00", HALF);
    let (_, di) = begin("di", 4);

    let results = dir.grade();
    assert_marked(&results, "ada", &ada, 10.0);
    assert_marked(&results, "ben", &ben, 9.0);
    assert_marked(&results, "cy", &cy, 4.0);
    assert_marked(&results, "di", di.last().unwrap(), 5.0);
}

#[rstest]
#[case::alone(&["ada"])]
#[case::shared_by_two(&["ada", "ben"])]
fn a_first_commit_that_may_be_a_template_is_held_if_late_work_follows(#[case] ids: &[&str]) {
    let dir = course();
    let with_late_work = |id: &&str| {
        student(&dir, id, &[("09 09:00", HALF), ("11 09:00", &format!("// {id}\n{RIGHT}"))]).1
    };
    let ada = Vec::from_iter(ids.iter().map(with_late_work)).remove(0);
    let (_, only) = student(&dir, "only", &[("09 09:00", HALF)]);
    let (_, perfect) = student(&dir, "perfect", &[("09 09:00", RIGHT), ("11 09:00", HALF)]);

    let results = dir.grade();
    ids.iter().for_each(|id| assert_held(&results, id, "may be only a template"));
    assert_marked(&results, "only", &only[0], 5.0);
    assert_marked(&results, "perfect", &perfect[0], 10.0);
    assert_marked(&name(&dir, "ada", "11 09:00", &ada[1]), "ada", &ada[1], 9.0);
}

#[test]
fn a_correction_that_most_have_copied_in_is_held_if_only_late_work_follows() {
    let dir = course();
    for (minute, (id, day)) in [("ada", "09"), ("ben", "09"), ("cy", "11")].into_iter().enumerate()
    {
        let [first, second, last] = ["01", "02", day].map(|day| format!("{day} 09:0{minute}"));
        let own = format!("{RIGHT}pub fn {id}() {{}}\n");
        student(&dir, id, &[(&first, STARTER), (&second, TEMPLATE), (&last, &own)]);
    }
    let results = dir.grade();
    assert_held(&results, "cy", "may be only a template");
    assert_eq!(results.of("ada")["provisional"], false);
}
