//! The entries of an overrides file as they are written, and the checks that each must pass.

use rust_decimal::Decimal;
use serde::{Deserialize, Deserializer, Serialize};

use super::change::{Change, test_in_fault};
use crate::common::sources::short_name;
use crate::common::{digest, number, text};
use crate::course::{Marks, Penalty};

/// Who did something, and when.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    pub by: Option<String>,
    #[serde(default, deserialize_with = "time_as_text")]
    pub at: Option<String>,
}

/// An `[[override]]`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub student: String,
    /// With `student = "*"`, only those who have this fault.
    pub fault: Option<String>,
    pub test: Option<usize>,
    pub criterion: Option<String>,
    #[serde(default, deserialize_with = "number::optional_marks")]
    pub marks: Option<Decimal>,
    #[serde(default, deserialize_with = "number::optional_marks")]
    pub style: Option<Decimal>,
    pub waive: Option<Penalty>,
    #[serde(default, deserialize_with = "number::optional_marks")]
    pub total: Option<Decimal>,
    #[serde(default, deserialize_with = "number::optional_marks")]
    pub cap: Option<Decimal>,
    pub comment: Option<String>,
    pub saved_comment: Option<String>,
    pub file: Option<String>,
    pub line: Option<usize>,
    #[serde(default, deserialize_with = "number::optional_marks")]
    pub deduct: Option<Decimal>,
    pub close: Option<String>,
    /// The title of the test that `test` or `fault` numbers. It beats the number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub reason: Option<String>,
    /// The fingerprint of the work that it was meant for, or the start of it. `@` and the time of
    /// handing in may follow.
    pub submission: Option<String>,
    pub by: Option<String>,
    #[serde(default, deserialize_with = "time_as_text")]
    pub at: Option<String>,
    /// The file that it was merged from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Who brought it back after it was withdrawn. It is still its author's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restored: Option<Signature>,
    pub withdrawn: Option<Signature>,
}

/// A `[[comment]]`: words, and perhaps a deduction, that any number of students can be given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommentEntry {
    pub name: String,
    pub text: String,
    #[serde(default, deserialize_with = "number::optional_marks")]
    pub deduct: Option<Decimal>,
    pub by: Option<String>,
    #[serde(default, deserialize_with = "time_as_text")]
    pub at: Option<String>,
    /// Who brought it back after it was withdrawn. It is still its author's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restored: Option<Signature>,
    pub withdrawn: Option<Signature>,
}

/// What is done to both kinds of entry when a file is edited or merged.
pub(super) trait Signed: Clone + Serialize {
    /// The name of its array of tables.
    const TABLE: &str;

    fn signature(&self) -> Signature;

    fn withdrawn(&self) -> Option<&Signature>;

    fn withdraw(&mut self, signature: &Signature);

    /// A copy that stands, with another signature.
    fn signed(&self, signature: &Signature) -> Self;

    fn restored(&self) -> Option<&Signature>;

    /// A copy that stands, and keeps its own signature.
    fn restored_by(&self, signature: &Signature) -> Self;

    /// A copy that stands, for a file that it is merged into. `source` signs one that nobody has.
    fn merged_from(&self, source: &str) -> Self;

    /// When it was put into the file.
    fn entered(&self) -> Option<String> {
        self.restored().map_or_else(|| self.signature().at, |restored| restored.at.clone())
    }

    /// The same for entries that say the same, whoever wrote them.
    fn content(&self) -> String {
        let json = serde_json::to_vec(&self.signed(&Signature::default())).unwrap_or_default();
        digest::name(&[Self::TABLE.as_bytes(), &json])
    }

    /// The same in every copy of the file. A merge signs what was typed by hand, but gives no time.
    fn id(&self) -> String {
        let text = |Signature { by, at }| at.map(|at| format!("{at} {}", by.unwrap_or_default()));
        let signatures = [Some(self.signature()), self.restored().cloned()];
        let signatures: String = signatures.into_iter().flatten().filter_map(text).collect();
        digest::name(&[self.content().as_bytes(), signatures.as_bytes()])
    }
}

impl Entry {
    /// Whether at most one differs of whom it is for, what it is about, and its words.
    pub(super) fn may_be_an_edit_of(&self, old: &Self) -> bool {
        let about = |one: &Self| {
            let numbers = [one.style, one.total, one.cap, one.deduct].map(|it| it.is_some());
            let names = [&one.fault, &one.criterion, &one.close].map(Option::clone);
            (one.test, one.waive, numbers, names)
        };
        let words = |one: &Self| [&one.reason, &one.comment, &one.saved_comment].map(Option::clone);
        let same =
            [self.student == old.student, about(self) == about(old), words(self) == words(old)];
        same.into_iter().filter(|&is_same| is_same).count() >= 2
    }
}

impl Signed for Entry {
    const TABLE: &str = "override";

    fn signature(&self) -> Signature {
        Signature { by: self.by.clone(), at: self.at.clone() }
    }

    fn withdrawn(&self) -> Option<&Signature> {
        self.withdrawn.as_ref()
    }

    fn withdraw(&mut self, signature: &Signature) {
        self.withdrawn = Some(signature.clone());
    }

    fn signed(&self, Signature { by, at }: &Signature) -> Self {
        Self {
            by: by.clone(),
            at: at.clone(),
            from: None,
            restored: None,
            withdrawn: None,
            ..self.clone()
        }
    }

    fn restored(&self) -> Option<&Signature> {
        self.restored.as_ref()
    }

    fn restored_by(&self, signature: &Signature) -> Self {
        Self { restored: Some(signature.clone()), withdrawn: None, ..self.clone() }
    }

    fn merged_from(&self, source: &str) -> Self {
        let by = self.by.clone().or_else(|| Some(source.to_string()));
        Self { by, from: Some(source.to_string()), withdrawn: None, ..self.clone() }
    }
}

impl Signed for CommentEntry {
    const TABLE: &str = "comment";

    fn signature(&self) -> Signature {
        Signature { by: self.by.clone(), at: self.at.clone() }
    }

    fn withdrawn(&self) -> Option<&Signature> {
        self.withdrawn.as_ref()
    }

    fn withdraw(&mut self, signature: &Signature) {
        self.withdrawn = Some(signature.clone());
    }

    fn signed(&self, Signature { by, at }: &Signature) -> Self {
        Self { by: by.clone(), at: at.clone(), restored: None, withdrawn: None, ..self.clone() }
    }

    fn restored(&self) -> Option<&Signature> {
        self.restored.as_ref()
    }

    fn restored_by(&self, signature: &Signature) -> Self {
        Self { restored: Some(signature.clone()), withdrawn: None, ..self.clone() }
    }

    fn merged_from(&self, source: &str) -> Self {
        let by = self.by.clone().or_else(|| Some(source.to_string()));
        Self { by, withdrawn: None, ..self.clone() }
    }
}

/// A time may be typed with or without quotes.
fn time_as_text<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(Some(match toml::Value::deserialize(input)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    }))
}

impl CommentEntry {
    pub fn check(&self, scheme: &Marks) -> Result<(), String> {
        if self.text.trim().is_empty() {
            return Err("the comment is empty".to_string());
        }
        within(self.deduct.unwrap_or_default(), scheme.full())
    }
}

impl Entry {
    /// Its change, if that fits what the work is worth.
    pub fn check(&self, scheme: &Marks) -> Result<Change, String> {
        let change = self.check_but_for_its_test(scheme)?;
        check_test(&change, scheme).map(|()| change)
    }

    /// The tests may have been numbered anew since an entry in a file was written.
    pub(super) fn check_but_for_its_test(&self, scheme: &Marks) -> Result<Change, String> {
        let mut change = self.change()?;
        check(&mut change, self.reason.as_deref().unwrap_or_default().trim(), scheme)?;
        Ok(change)
    }

    /// The one change that its keys describe.
    pub(super) fn change(&self) -> Result<Change, String> {
        let entry = self.clone();
        let is_a_comment = entry.comment.is_some() || entry.saved_comment.is_some();
        let at = match (entry.file, entry.line) {
            (None, None) => None,
            (Some(file), Some(line)) if is_a_comment && line > 0 => {
                Some((text::printable(short_name(&file)), line))
            }
            _ => return Err("a comment on a line has both `file` and `line`, from 1".to_string()),
        };
        let has_a_number =
            entry.test.is_some() || entry.fault.as_deref().and_then(test_in_fault).is_some();
        if entry.test == Some(0) {
            return Err("there is no test 0: they are numbered from 1".to_string());
        } else if entry.title.is_some() && !has_a_number {
            return Err(
                "`title` goes with `test`, or with a `fault` that has a test's number".into()
            );
        }
        let (mut marks, mut deduct) = (entry.marks, entry.deduct);
        let takes_marks = entry.test.is_some() || entry.criterion.is_some();
        if takes_marks != marks.is_some() {
            return Err("`marks` goes with `test` or `criterion`, and they with it".to_string());
        }
        let mut marks = || marks.take().unwrap_or_default();
        let changes = [
            entry.test.map(|test| Change::Test { test, marks: marks() }),
            entry.criterion.map(|criterion| Change::Criterion { criterion, marks: marks() }),
            entry.style.map(|style| Change::Style { style }),
            entry.waive.map(|waive| Change::Waive { waive }),
            entry.total.map(|total| Change::Total { total }),
            entry.cap.map(|cap| Change::Cap { cap }),
            entry.comment.map(|comment| Change::Comment {
                comment: text::printable_lines(comment.trim()),
                deduct: deduct.take().unwrap_or_default(),
                at: at.clone(),
            }),
            entry.saved_comment.map(|saved_comment| Change::SavedComment { saved_comment, at }),
            deduct.map(|deduct| Change::Deduct { deduct }),
            entry.close.map(|close| Change::Close { close }),
        ];
        let changes: Vec<Change> = changes.into_iter().flatten().collect();
        <[Change; 1]>::try_from(changes).map(|[change]| change).map_err(|_| {
            "an override has just one of `test` with `marks`, `style`, `waive`, `total`, `cap`, \
             `deduct`, `criterion` with `marks`, `comment` and `saved_comment`"
                .to_string()
        })
    }
}

/// Checks a change against what the work is worth, and spells a criterion as the course does.
fn check(change: &mut Change, reason: &str, scheme: &Marks) -> Result<(), String> {
    let explains_itself = matches!(
        change,
        Change::Criterion { .. }
            | Change::Comment { .. }
            | Change::SavedComment { .. }
            | Change::Close { .. }
    );
    if reason.is_empty() && !explains_itself {
        return Err("an override needs a reason, which the student will see".to_string());
    }
    match change {
        Change::Criterion { criterion, marks } => {
            let known = scheme.criteria.iter().find(|known| known.is_called(criterion));
            let known = known.ok_or(format!("there is no criterion called \"{criterion}\""))?;
            criterion.clone_from(&known.name);
            within(*marks, known.marks)
        }
        Change::Style { style } => within(*style, scheme.for_style()),
        Change::Comment { comment, .. } if comment.is_empty() => Err("the comment is empty".into()),
        Change::Total { total: marks }
        | Change::Cap { cap: marks }
        | Change::Deduct { deduct: marks }
        | Change::Comment { deduct: marks, .. } => within(*marks, scheme.full()),
        Change::Test { .. }
        | Change::Waive { .. }
        | Change::SavedComment { .. }
        | Change::Close { .. } => Ok(()),
    }
}

/// Checks marks for a test against what the test with that number is worth.
pub(super) fn check_test(change: &Change, scheme: &Marks) -> Result<(), String> {
    let Change::Test { test, marks } = change else { return Ok(()) };
    let (most, tests) = (scheme.tests.get(test - 1), scheme.tests.len());
    within(*marks, *most.ok_or(format!("there is no test {test}: they are 1 to {tests}"))?)
}

fn within(marks: Decimal, most: Decimal) -> Result<(), String> {
    let most = most.normalize();
    (marks <= most)
        .then_some(())
        .ok_or(format!("{marks} is more than the {most} that this is worth"))
}
