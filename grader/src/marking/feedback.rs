//! The marks for each test, and what a student is told about it, as plain text.

use rust_decimal::Decimal;

use super::marked::TestMark;
use crate::assignment::{MarkedTest, Plan};
use crate::common::{fences, text};
use crate::course::Course;
use crate::evidence::{Evidence, Failure, Lesson};

pub fn test_marks(
    course: &Course,
    plan: &Plan,
    evidence: Option<&Evidence>,
    is_our_fault: bool,
) -> Vec<TestMark> {
    let verdicts = evidence.and_then(|evidence| evidence.tests.as_ref()).map(|run| &run.verdicts);
    let mut blamed = String::new();
    let mark = |(index, (test, &max)): (usize, (&MarkedTest, &Decimal))| {
        let verdict = verdicts.and_then(|verdicts| verdicts.get(index));
        let failure = verdict.and_then(|verdict| verdict.failure.as_deref());
        // It has passed with the model's functions in place of these.
        let excused = failure.map(|failure| &failure.lesson.follows_from[..]);
        let excused = excused.filter(|_| course.marks.follow_through).unwrap_or_default();
        let failure = failure.filter(|_| excused.is_empty());
        // Only a recorded pass earns marks: no result is never a good result.
        let passed = verdict.is_some() && failure.is_none();
        let broken = verdict.map_or(&[][..], |verdict| &verdict.stand_ins);
        let lesson = failure.map(|failure| failure.lesson.clone()).unwrap_or_default();
        let reason = match (verdict, failure) {
            (_, Some(_)) if !lesson.follows_from.is_empty() => {
                let blame = blame(test, &lesson.follows_from);
                let is_said = std::mem::replace(&mut blamed, blame.clone()) == blame;
                if is_said { "This has the same cause as the test before.".into() } else { blame }
            }
            (_, Some(failure)) => reason(failure),
            (Some(_), None) => String::new(),
            (None, _) if is_our_fault => "Not run, through a fault of the grader's.".into(),
            (None, _) if evidence.is_some() => "Not run: the code does not compile.".into(),
            (None, _) => "Not run: no source file was found.".into(),
        };
        let is_unfit = |label: &String| evidence.is_some_and(|own| own.build.unfit.contains(label));
        let (unfit, uncompiled): (Vec<_>, Vec<_>) = broken.iter().cloned().partition(is_unfit);
        let remarks = [
            about_stand_ins(
                &uncompiled,
                ["is missing or does not compile", "are missing or do not compile"],
            ),
            about_stand_ins(
                &unfit,
                ["is missing or does not fit the tests", "are missing or do not fit the tests"],
            ),
            about_stand_ins(
                excused,
                ["has cost marks in another test", "have cost marks in other tests"],
            ),
        ];
        let sentences = [reason].into_iter().chain(remarks).filter(|sentence| !sentence.is_empty());
        let reason = sentences.collect::<Vec<_>>().join(" ");
        TestMark {
            number: index + 1,
            title: text::printable(&test.title),
            content: test.content.clone(),
            passed,
            marks: if passed { max } else { Decimal::ZERO },
            max,
            feedback: in_full(&reason, &lesson),
            reason,
            stand_ins: [broken, excused].concat(),
            lesson,
            time: verdict.and_then(|verdict| verdict.time),
            hidden: failure.and_then(|failure| failure.detail.clone()),
            signature: failure.and_then(|failure| failure.signature.clone()),
        }
    };
    plan.tests.iter().zip(&course.marks.tests).enumerate().map(mark).collect()
}

fn reason(failure: &Failure) -> String {
    match failure.topic.as_ref().filter(|_| failure.lesson.example.is_none()) {
        Some(topic) => format!(
            "{} No practice question shows it; the hidden one was about {topic}.",
            failure.reason
        ),
        None => failure.reason.clone(),
    }
}

fn blame(test: &MarkedTest, causes: &[String]) -> String {
    let name = |path: &String| format!("`{}`", path.rsplit("::").next().unwrap_or_default());
    let effect = if let [only] = &test.about[..] { name(only) } else { "This test".to_string() };
    let verb = if causes.len() == 1 { "does" } else { "do" };
    let causes = text::list(&causes.iter().map(name).collect::<Vec<_>>());
    format!("{effect} fails only because {causes} {verb}. Mend {causes} first.")
}

/// `fault` is said of one function, and of several.
fn about_stand_ins(paths: &[String], fault: [&str; 2]) -> String {
    let names: Vec<String> = paths.iter().map(|path| format!("`{path}`")).collect();
    let fault = match names.len() {
        0 => return String::new(),
        count => fault[usize::from(count > 1)],
    };
    format!(
        "This test was run with your instructor's {}, because yours {fault}.",
        text::list(&names)
    )
}

fn in_full(reason: &str, lesson: &Lesson) -> String {
    let mut parts = vec![fences::plain(reason)];
    parts.extend(
        lesson
            .mistakes
            .iter()
            .map(|mistake| format!("The mistake: {}.\nHint: {}", mistake.name, mistake.hint)),
    );
    if let Some(example) = &lesson.example {
        parts.push(format!("For example, {}", example.detail));
    }
    // An input that is too long to paste has no test.
    if let Some(example) = lesson.example.as_ref().filter(|example| !example.test.is_empty()) {
        parts.push(format!(
            "To see it yourself, put this in a new file tests/mine.rs, and run `cargo test --test mine`:\n\n{}",
            example.test
        ));
    }
    parts.join("\n\n")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::evidence::{Detail, Example};

    #[rstest]
    fn plain_feedback_has_no_fence_and_offers_no_empty_test(#[values("", "fn t() {}")] test: &str) {
        let [call, expected, got] = ["f(1)", "2", "3"].map(String::from);
        let detail = Detail { call, expected, got, differences: Vec::new() };
        let lesson =
            Lesson { example: Some(Example { detail, test: test.into() }), ..Lesson::default() };
        let feedback = in_full("It differs:\n```\n  - a\n```", &lesson);
        assert!(feedback.starts_with("It differs:\n  - a\n\nFor example, f(1)"), "{feedback}");
        assert_eq!(feedback.contains("new file"), !test.is_empty());
    }
}
