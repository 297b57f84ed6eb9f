//! What a person marks, such as design. An assignment or a course file lists it as `[[criterion]]`.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::common::toml_file::BadValue;
use crate::common::{number, text};

/// One thing that a person marks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub name: String,
    /// What it is out of.
    #[serde(deserialize_with = "number::marks")]
    pub marks: Decimal,
    #[serde(default)]
    pub description: String,
    /// The marks that are usually given. A marker may give any other.
    #[serde(default)]
    pub levels: Vec<Level>,
}

/// A mark for a criterion, and the work that earns it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    #[serde(deserialize_with = "number::marks")]
    pub marks: Decimal,
    pub text: String,
}

impl Criterion {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }

    /// Checks the criteria of one file.
    pub fn check_all(written: &[Spanned<Self>]) -> Result<Vec<Self>, BadValue> {
        let mut checked: Vec<Self> = Vec::new();
        for entry in written {
            let criterion = entry.get_ref();
            let (name, most) = (text::printable(criterion.name.trim()), criterion.marks);
            let problem = if name.is_empty() {
                "a criterion needs a name".to_string()
            } else if checked.iter().any(|other| other.is_called(&name)) {
                format!("there is already a criterion called \"{name}\"")
            } else if let Some(level) =
                criterion.levels.iter().find(|level| level.marks > most && !most.is_zero())
            {
                format!("a level of {} is more than the {most} that {name} is worth", level.marks)
            } else {
                checked.push(Self { name, ..criterion.clone() });
                continue;
            };
            return Err(BadValue::of(entry, problem));
        }
        Ok(checked)
    }
}

/// A course's criterion replaces the assignment's of that name. One of no marks is left out.
pub(super) fn in_force(assignment: &[Criterion], course: Vec<Criterion>) -> Vec<Criterion> {
    let mut all = assignment.to_vec();
    for criterion in course {
        match all.iter_mut().find(|usual| usual.is_called(&criterion.name)) {
            Some(usual) => *usual = criterion,
            None => all.push(criterion),
        }
    }
    all.retain(|criterion| !criterion.marks.is_zero());
    all
}
