//! What each kind of change does to one student's marks, and how that is put in words.

use rust_decimal::Decimal;

use super::marked::{Comment, Deduction, Marked, Outcome, OverrideMark};
use super::review::Concern;
use crate::common::text;
use crate::overrides::{Change, Override, Overrides};

/// A change in words, whatever it does to any one student.
pub fn describe(change: &Change, file: &Overrides) -> String {
    match change {
        Change::Test { test, marks } => format!("Test {test} is set to {marks}."),
        Change::Style { style } => format!("Style is set to {style}."),
        Change::Criterion { criterion, marks } => format!("{criterion} is marked {marks}."),
        Change::Waive { waive } => {
            format!("The penalty for {} is waived.", waive.title().to_lowercase())
        }
        Change::Deduct { deduct } if deduct.is_zero() => "Nothing is deducted.".to_string(),
        Change::Deduct { deduct } => format!("{deduct} is deducted."),
        Change::Cap { cap } => format!("The total is capped at {cap}."),
        Change::Total { total } => format!("The total is set to {total}."),
        Change::Comment { .. } | Change::SavedComment { .. } => {
            comment(change, file).map_or("A comment.".to_string(), |comment| in_words(&comment))
        }
        Change::Close { .. } => "An item is closed.".to_string(),
    }
}

fn in_words(comment: &Comment) -> String {
    let place = comment.place().map(|place| format!(" on {place}"));
    let cost = (!comment.deduct.is_zero()).then(|| format!(", which costs {}", comment.deduct));
    format!("A comment{}{}: {}", place.unwrap_or_default(), cost.unwrap_or_default(), comment.text)
}

/// The comment that a change gives, if it gives one. Where markers have changed a saved comment in
/// different ways, the mildest holds until they agree.
pub fn comment(change: &Change, file: &Overrides) -> Option<Comment> {
    let (text, deduct, at) = match change {
        Change::Comment { comment, deduct, at } => (comment, *deduct, at),
        Change::SavedComment { saved_comment: name, at } => {
            let saved = *file.wordings(name).first()?;
            (&saved.text, saved.deduct, at)
        }
        _ => return None,
    };
    let (file, line) = at.clone().unzip();
    Some(Comment { text: text.clone(), file, line, deduct })
}

/// Makes the change. `said` is the change in words, which is corrected if it does less than that.
pub fn apply(
    marked: &mut Marked,
    entry: &Override,
    said: &mut String,
    file: &Overrides,
) -> Outcome {
    let (mut text, change) = (said.clone(), entry.change.clone());
    let from = |old: Decimal| format!("{}, from {}.", said.trim_end_matches('.'), old.normalize());
    match &change {
        Change::Test { test, marks } => {
            text = from(std::mem::replace(&mut marked.tests[test - 1].marks, *marks));
        }
        Change::Style { style } => text = from(std::mem::replace(&mut marked.style.marks, *style)),
        Change::Waive { waive } => {
            let taken = marked.penalties.iter().position(|penalty| penalty.rule == *waive);
            let Some(place) = taken else { return Outcome::NoEffect };
            marked.waived.push(marked.penalties.remove(place));
        }
        Change::Deduct { deduct } => {
            let deduction = Deduction { marks: *deduct, reason: entry.reason.clone() };
            marked.deductions.extend((!deduct.is_zero()).then_some(deduction));
        }
        Change::Cap { cap } => marked.cap = Some(*cap),
        Change::Total { total } => marked.set_total = Some(*total),
        Change::Criterion { criterion: name, marks } => {
            let found = marked.criteria.iter_mut().find(|criterion| criterion.name == *name);
            let Some(criterion) = found else { return Outcome::NoEffect };
            (criterion.marks, criterion.reason) = (Some(*marks), entry.reason.clone());
            return Outcome::Applied;
        }
        Change::Comment { .. } | Change::SavedComment { .. } => {
            let Some(comment) = comment(&change, file) else { return Outcome::NoEffect };
            flag_wordings(marked, &change, file);
            *said = add_comment(marked, comment);
            return Outcome::Applied;
        }
        Change::Close { .. } => return Outcome::Applied,
    }
    marked.overrides.push(OverrideMark {
        change,
        text,
        reason: entry.reason.clone(),
        stale: false,
    });
    Outcome::Applied
}

fn flag_wordings(marked: &mut Marked, change: &Change, file: &Overrides) {
    let Change::SavedComment { saved_comment: name, .. } = change else { return };
    let [mildest, _, ..] = file.wordings(name)[..] else { return };
    let message = format!(
        "The saved comment \"{}\" was changed in different ways. Keep one of them.",
        text::shorten(&mildest.text, 60)
    );
    if marked.review.iter().all(|item| item.message != message) {
        marked.flag(Concern::Conflict, message);
    }
}

/// A comment that is put on several lines is charged once. Returns this use of it in words.
fn add_comment(marked: &mut Marked, mut comment: Comment) -> String {
    if marked.comments.iter().any(|other| other.text == comment.text && !other.deduct.is_zero()) {
        comment.deduct = Decimal::ZERO;
    }
    let deduction = Deduction { marks: comment.deduct, reason: comment.text.clone() };
    marked.deductions.extend((!comment.deduct.is_zero()).then_some(deduction));
    let words = in_words(&comment);
    marked.comments.push(comment);
    words
}
