//! What each kind of change does to one student's marks, and how that is put in words.

use rust_decimal::Decimal;

use super::marked::{Comment, Concern, Deduction, Marked, OverrideMark};
use crate::common::text;
use crate::overrides::{Change, Override, Overrides, Subject};

/// A change in words, whatever it does to any one student.
pub fn describe(change: &Change, file: &Overrides) -> String {
    let comment = |text: &str, deduct: Decimal, at: &Option<(String, usize)>| {
        let place = at.as_ref().map(|(file, line)| format!(" on {file}, line {line}"));
        let cost = (!deduct.is_zero()).then(|| format!(", which costs {deduct}"));
        format!("A comment{}{}: {text}", place.unwrap_or_default(), cost.unwrap_or_default())
    };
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
        Change::Comment { comment: text, deduct, at } => comment(text, *deduct, at),
        Change::SavedComment { saved_comment: name, at } => match file.wordings(name).first() {
            Some(saved) => comment(&saved.text, saved.deduct, at),
            None => "A comment.".to_string(),
        },
        Change::Close { .. } => "An item is closed.".to_string(),
    }
}

/// What a student has of `subject` under `changes`, or with none. `None` where no number says.
pub fn worth(marked: &Marked, subject: &Subject, changes: &[&Change]) -> Option<Decimal> {
    let (earned, mut worth) = (marked.within_bounds(), None);
    for change in changes {
        worth = Some(match change {
            Change::Test { marks, .. }
            | Change::Style { style: marks }
            | Change::Total { total: marks } => *marks,
            Change::Cap { cap } => earned.min(*cap),
            Change::Deduct { deduct } => worth.unwrap_or(Decimal::ZERO) - deduct,
            _ => return None,
        });
    }
    worth.or(match subject {
        Subject::Test(number) => Some(marked.tests[number - 1].marks),
        Subject::Style => Some(marked.style.marks),
        Subject::Cap | Subject::Total => Some(earned),
        Subject::Deduction(_) => Some(Decimal::ZERO),
        _ => None,
    })
}

/// Makes the change. Returns whether there was anything for it to change.
pub fn apply(marked: &mut Marked, entry: &Override, stale: bool, file: &Overrides) -> bool {
    let said = describe(&entry.change, file);
    let from = |old: Decimal| format!("{}, from {}.", said.trim_end_matches('.'), old.normalize());
    let text = match &entry.change {
        Change::Test { test, marks } => {
            from(std::mem::replace(&mut marked.tests[test - 1].marks, *marks))
        }
        Change::Style { style } => from(std::mem::replace(&mut marked.style.marks, *style)),
        Change::Waive { waive } => {
            let taken = marked.penalties.iter().position(|penalty| penalty.rule == *waive);
            let Some(place) = taken else { return false };
            marked.waived.push(marked.penalties.remove(place));
            said
        }
        Change::Deduct { deduct } => {
            let deduction = Deduction { marks: *deduct, reason: entry.reason.clone() };
            marked.deductions.extend((!deduct.is_zero()).then_some(deduction));
            said
        }
        Change::Cap { cap } => {
            marked.cap = Some(*cap);
            said
        }
        Change::Total { total } => {
            marked.set_total = Some(*total);
            said
        }
        Change::Criterion { criterion: name, marks } => {
            let found = marked.criteria.iter_mut().find(|criterion| criterion.name == *name);
            let Some(criterion) = found else { return false };
            (criterion.marks, criterion.reason) = (Some(*marks), entry.reason.clone());
            return true;
        }
        Change::Comment { comment, deduct, at } => {
            add_comment(marked, comment, *deduct, at);
            return true;
        }
        Change::SavedComment { saved_comment: name, at } => {
            return add_saved_comment(marked, name, at, file);
        }
        Change::Close { .. } => return true,
    };
    let (change, reason) = (entry.change.clone(), entry.reason.clone());
    marked.overrides.push(OverrideMark { change, text, reason, stale });
    true
}

/// Where markers have changed it in different ways, the mildest holds until they agree.
fn add_saved_comment(
    marked: &mut Marked,
    name: &str,
    at: &Option<(String, usize)>,
    file: &Overrides,
) -> bool {
    let wordings = file.wordings(name);
    let Some(saved) = wordings.first() else { return false };
    add_comment(marked, &saved.text, saved.deduct, at);
    let message = format!(
        "The saved comment \"{}\" was changed in different ways. Keep one of them.",
        text::shorten(&saved.text, 60)
    );
    if wordings.len() > 1 && marked.review.iter().all(|item| item.message != message) {
        marked.flag(Concern::Conflict, message);
    }
    true
}

/// A comment that is put on several lines is charged once.
fn add_comment(marked: &mut Marked, text: &str, deduct: Decimal, at: &Option<(String, usize)>) {
    let is_charged =
        marked.comments.iter().any(|other| other.text == text && !other.deduct.is_zero());
    let deduct = if is_charged { Decimal::ZERO } else { deduct };
    let deduction = Deduction { marks: deduct, reason: text.to_string() };
    marked.deductions.extend((!deduct.is_zero()).then_some(deduction));
    let (file, line) = at.clone().unzip();
    marked.comments.push(Comment { text: text.to_string(), file, line, deduct });
}
