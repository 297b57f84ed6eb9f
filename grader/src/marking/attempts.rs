//! Which of a student's attempts counts.

use jiff::Timestamp;

use super::lateness::{self, Lateness};
use super::marked::Marked;
use super::review::Concern;
use crate::course::{Attempt, Course};
use crate::platforms::intake::{FromCommit, Student};

/// The attempts that have to be marked to find out, by their places.
pub fn candidates(course: &Course, student: &Student, due: Option<Timestamp>) -> Vec<usize> {
    let is_late = |&index: &usize| is_late(course, student, due, index);
    let all = 0..student.attempts.len();
    match course.submissions.attempt {
        Attempt::First => vec![0],
        Attempt::Last => vec![all.end - 1],
        Attempt::LastOnTime => vec![all.rev().find(|index| !is_late(index)).unwrap_or(0)],
        Attempt::Best => all.collect(),
    }
}

/// Of many commits that may be the best, the one to try first. If it has full marks, that is that.
pub fn likeliest(course: &Course, student: &Student, due: Option<Timestamp>) -> Option<usize> {
    let has_many =
        student.attempts.len() > 1 && student.attempts.iter().all(|it| it.commit.is_some());
    let on_time = (0..student.attempts.len()).rfind(|&index| !is_late(course, student, due, index));
    on_time.filter(|_| has_many && course.submissions.attempt == Attempt::Best)
}

fn is_late(course: &Course, student: &Student, due: Option<Timestamp>, index: usize) -> bool {
    let stamp = student.attempts[index].stamp;
    matches!(lateness::judge(&course.late, due, stamp), Lateness::Late { .. })
}

/// The best of the candidates, or the latest of the best. One that could not be marked might be it,
/// and so might one whose mark is held.
pub fn counting(
    course: &Course,
    student: &Student,
    due: Option<Timestamp>,
    candidates: Vec<(usize, Marked)>,
) -> Marked {
    let holds = |(index, marked): &(usize, Marked)| {
        let held = marked.review.iter().filter(|item| item.holds);
        held.map(|item| (*index, item.message.clone())).collect::<Vec<_>>()
    };
    let mut holds: Vec<(usize, String)> = candidates.iter().flat_map(holds).collect();
    let best =
        candidates.into_iter().max_by_key(|(_, marked)| (marked.total.is_none(), marked.total));
    let (index, mut marked) = best.expect("every student has an attempt");
    holds.retain(|(other, _)| *other != index && marked.total < Some(marked.max));
    for (other, why) in holds {
        let name = match student.attempts[other].hash() {
            Some(hash) => format!("The commit {hash}"),
            None => format!("Attempt {}", other + 1),
        };
        marked.flag(Concern::Held, format!("{name} may be worth more. {why}"));
    }
    let minds_lateness = matches!(course.submissions.attempt, Attempt::LastOnTime | Attempt::Best);
    let mut others = (0..student.attempts.len()).filter(|&other| other != index);
    marked.has_a_late_attempt =
        minds_lateness && others.any(|other| is_late(course, student, due, other));
    if let Some(commit) = &student.attempts[index].commit {
        tell_of_other_commits(commit, &mut marked);
    } else if student.attempts.len() > 1 {
        marked.notes.push(format!(
            "Attempt {} of {} is the one that counts.",
            index + 1,
            student.attempts.len()
        ));
    }
    marked
}

fn tell_of_other_commits(commit: &FromCommit, marked: &mut Marked) {
    if commit.has_later_work {
        marked.has_a_late_attempt = true;
        marked
            .notes
            .push("Later commits change the work, but are late, and were not marked.".into());
        if marked.tests.iter().all(|test| !test.passed) {
            let news = "The commit that counts passes no test, and late ones change the work.";
            marked.flag(Concern::Files, news);
        }
    }
    if let Some(news) = &commit.came_late {
        marked.flag(Concern::Files, news.clone());
    }
    // No later work could earn more than full marks.
    let is_perfect = has_full_marks(marked) && marked.criteria.is_empty();
    if let Some(doubt) = commit.may_be_a_template.as_ref().filter(|_| !is_perfect) {
        marked.flag(Concern::Held, doubt.clone());
    }
    if commit.has_untried && !has_full_marks(marked) {
        let doubt = "There are too many commits to try them all, and an old one may be the best.";
        marked.flag(Concern::Held, doubt);
    }
}

/// Of all that the grader gives: criteria are a person's to mark.
pub fn has_full_marks(marked: &Marked) -> bool {
    marked.tests.iter().all(|test| test.passed)
        && marked.style.marks == marked.style.max
        && marked.penalties.is_empty()
}
