//! Gives a course file that an earlier release accepted today's form, in memory.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// `follow_through` may stand at the top. It belongs under `[marks]`, where another beats it.
pub fn apply(file: &mut DeTable) {
    let Some((key, value)) = file.remove_entry("follow_through") else { return };
    let empty = Spanned::new(value.span(), DeValue::Table(DeTable::new()));
    let marks = file.entry(Spanned::new(key.span(), "marks".into())).or_insert(empty);
    if let DeValue::Table(marks) = marks.get_mut() {
        marks.entry(key).or_insert(value);
    }
}
