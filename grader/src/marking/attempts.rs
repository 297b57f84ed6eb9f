//! Which of a student's attempts counts.

use jiff::Timestamp;

use super::lateness::{self, Lateness};
use super::marked::Marked;
use super::review::Concern;
use crate::course::{Attempt, Course};
use crate::platforms::intake::Student;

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
        marked.flag(Concern::Held, format!("Attempt {} may be worth more. {why}", other + 1));
    }
    let minds_lateness = matches!(course.submissions.attempt, Attempt::LastOnTime | Attempt::Best);
    let mut others = (0..student.attempts.len()).filter(|&other| other != index);
    marked.has_a_late_attempt =
        minds_lateness && others.any(|other| is_late(course, student, due, other));
    if student.attempts.len() > 1 {
        marked.notes.push(format!(
            "Attempt {} of {} is the one that counts.",
            index + 1,
            student.attempts.len()
        ));
    }
    marked
}
