//! Which of a student's attempts counts. Gradescope keeps the score of the last, and gives the
//! autograder the times and scores of earlier ones, but not their files.

use jiff::Timestamp;
use rust_decimal::Decimal;

use crate::course::{Attempt, Late};
use crate::marking::{Marked, Seen};

/// What Gradescope says of the attempts before this one.
#[derive(Default)]
pub struct Previous {
    /// Oldest first.
    pub attempts: Vec<Earlier>,
    /// Whether the newest has no mark. Each run passes a hold on, so this speaks for all of them.
    pub is_held: bool,
    /// The `terms` that the newest one's score was given under, if it says.
    pub terms: Option<String>,
    /// Which attempt each override was first applied to.
    pub seen: Seen,
}

pub struct Earlier {
    pub time: Option<Timestamp>,
    /// `None` if the autograder failed.
    pub score: Option<Decimal>,
}

/// What follows from `attempt` in the course file.
#[derive(Default)]
pub struct Choice {
    /// The earlier attempt that counts, if this one does not.
    pub earlier: Option<Counted>,
    /// Why the score may be wrong.
    pub doubt: Option<&'static str>,
}

pub struct Counted {
    pub score: Decimal,
    /// For the student.
    pub explanation: String,
    /// Whether that gives nothing away about the hidden tests.
    pub may_be_shown_at_once: bool,
}

const UNMARKED: &str = "An earlier attempt has no mark, and may be the one that counts. Make it the \
                        active one, and run the autograder on it.";
const OUTDATED: &str = "An earlier attempt counts, but it was marked before the assignment, its due \
                        date or an override changed. Make it the active one, and run the \
                        autograder on it again.";

impl Previous {
    /// `marked` is this attempt, with its overrides. `due` is the student's own, and `terms` stands
    /// for all that a score depends on besides the work.
    pub fn choose(
        &self,
        rule: Attempt,
        marked: &Marked,
        (late, due): (&Late, Option<Timestamp>),
        terms: &str,
    ) -> Choice {
        let is_on_time = |earlier: &Earlier| {
            due.zip(earlier.time).is_none_or(|(due, time)| late.seconds_over(due, time) <= 0)
        };
        let best = (0..self.attempts.len()).rev().max_by_key(|&place| self.attempts[place].score);
        let (place, which) = match rule {
            _ if self.attempts.is_empty() || marked.set_total.is_some() => {
                return Choice::default();
            }
            Attempt::Last => return Choice::default(),
            Attempt::LastOnTime if marked.times.on_time != Some(false) => return Choice::default(),
            Attempt::First => (Some(0), "the first"),
            Attempt::LastOnTime => match self.attempts.iter().rposition(is_on_time) {
                Some(place) => (Some(place), "the last that was on time"),
                None => (Some(0), "the first, as none was on time"),
            },
            Attempt::Best => {
                (best.filter(|&place| self.attempts[place].score > marked.total), "the best")
            }
        };

        let counted = place.map(|place| &self.attempts[place]);
        let score = counted.map_or(marked.total, |earlier| earlier.score);
        let is_unmarked = match rule {
            Attempt::Best => {
                let has_a_gap = self.attempts.iter().any(|earlier| earlier.score.is_none());
                (self.is_held || has_a_gap) && score < Some(marked.max)
            }
            _ => score.is_none_or(|score| score.is_zero() && self.is_held),
        };
        // An autograder that did not record its terms may not have had the overrides.
        let is_outdated = counted.is_some()
            && self.terms.as_ref().map_or(!marked.overrides.is_empty(), |own| own != terms);
        let explain = |(place, earlier): (usize, &Earlier)| {
            let when = earlier.time.map(|time| format!(", handed in at {}", late.show(time)));
            Counted {
                score: score.unwrap_or_default(),
                explanation: format!(
                    "The score is that of attempt {} of {}{}: the course counts {which}. Its \
                     feedback is in your submission history.",
                    place + 1,
                    self.attempts.len() + 1,
                    when.unwrap_or_default()
                ),
                may_be_shown_at_once: rule != Attempt::Best,
            }
        };
        Choice {
            earlier: place.zip(counted).map(explain),
            doubt: is_unmarked.then_some(UNMARKED).or(is_outdated.then_some(OUTDATED)),
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::{Value, json};

    use super::*;
    use crate::course::Course;
    use crate::gradescope::metadata;
    use crate::reports::tests::flawed;

    /// The earlier score that counts and the doubt, for late work that earns 5. It was due on the 15th.
    fn choose(
        rule: &str,
        earlier: &[(u8, Value)],
        newest: Value,
    ) -> (Option<String>, Option<&'static str>) {
        let settings =
            "[late]\ndue = '2027-01-15 17:00'\ntime_zone = 'UTC'\n[submissions]\nattempt";
        let course = Course::with(&format!("{settings} = '{rule}'")).unwrap();
        let entry = |(day, score): &(u8, Value)| json!({"submission_time": format!("2027-01-{day}T10:00:00.000000-08:00"), "score": score});
        let mut entries: Vec<Value> = earlier.iter().map(entry).collect();
        entries
            .last_mut()
            .into_iter()
            .for_each(|last| last["results"] = json!({"extra_data": newest}));
        entries.reverse();
        let all = json!({"created_at": "2027-01-25T10:00:00Z", "previous_submissions": entries});
        let mut marked = Marked { total: Some(5.into()), max: 9.into(), ..flawed("graded") };
        marked.times.on_time = Some(false);
        let (rule, dates) = (course.submissions.attempt, (&course.late, course.late.due));
        let choice = metadata::read(&all).previous.choose(rule, &marked, dates, "now");
        (choice.earlier.map(|counted| counted.score.normalize().to_string()), choice.doubt)
    }

    #[rstest]
    #[case("last", None)]
    #[case("first", Some("2"))]
    #[case("last-on-time", Some("3.5"))]
    #[case("best", Some("7"))]
    fn the_course_says_which_attempt_counts(#[case] rule: &str, #[case] score: Option<&str>) {
        // The last is an attempt that came after this one, as when this is run again.
        let earlier =
            [(12, json!(2)), (13, json!("7.0")), (14, json!(3.5)), (16, json!(1)), (26, json!(9))];
        assert_eq!(choose(rule, &earlier, json!({})), (score.map(String::from), None));
        assert_eq!(choose(rule, &[], json!({})), (None, None));
    }

    #[rstest]
    #[case::all_late("last-on-time", json!(4), json!({"terms": "now"}), None)]
    #[case::an_earned_zero("first", json!(0), json!({"provisional": false}), None)]
    #[case::a_held_zero("first", json!(0), json!({"provisional": true}), Some(UNMARKED))]
    #[case::a_failed_run("first", json!(0), json!({"status": "grader-error"}), Some(UNMARKED))]
    #[case::no_score("first", json!(null), json!({}), Some(UNMARKED))]
    #[case::may_be_better("best", json!(0), json!({"provisional": true}), Some(UNMARKED))]
    #[case::cannot_be_bettered("best", json!(9), json!({"provisional": true}), None)]
    #[case::other_terms("first", json!(4), json!({"terms": "then"}), Some(OUTDATED))]
    fn a_score_that_is_no_mark_is_never_passed_on(
        #[case] rule: &str,
        #[case] score: Value,
        #[case] newest: Value,
        #[case] doubt: Option<&str>,
    ) {
        assert_eq!(choose(rule, &[(17, score), (18, json!(0))], newest).1, doubt);
    }
}
