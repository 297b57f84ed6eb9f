//! Invented marks for the tests of this layer: two tests of two marks each.

use std::path::Path;

use rust_decimal::Decimal;
use serde_json::{from_value, json};

use super::results::Results;
use crate::common::sources::Sources;
use crate::course::Marks;
use crate::marking::Marked;
use crate::overrides::Overrides;
use crate::platforms::intake::{Person, Platform};
use crate::sandbox::Sandbox;

/// Marks before any override. `passed` is such as "+.", and different ones have different code.
pub fn marked(id: &str, passed: &str) -> Marked {
    let test = |(number, sign): (usize, char)| {
        let reason = if sign == '+' { "" } else { "A sum is wrong." };
        json!({
            "number": number, "title": "Sums", "passed": sign == '+',
            "marks": if sign == '+' { 2 } else { 0 }, "max": 2, "feedback": reason, "reason": reason,
            "example": null, "mistakes": [], "follows_from": [],
        })
    };
    let sources = Sources::from_iter([("src/sum.rs", format!("fn sum() {{}} // {passed}\n"))]);
    let marked = json!({
        "id": id, "name": "", "people": [], "status": "graded", "total": null, "max": 4,
        "tests": (1..).zip(passed.chars()).map(test).collect::<Vec<_>>(),
        "style": {"marks": 0, "max": 0, "areas": []}, "findings": [], "penalties": [], "waived": [],
        "overrides": [], "compile_errors": [], "notes": [], "review": [], "handed_in": null,
        "fingerprint": sources.fingerprint(), "feedback_page": "",
    });
    Marked { sources, ..from_value(marked).unwrap() }
}

/// The same work, by a person whose address is made from their first name.
pub fn by(name: &str, marked: Marked) -> Marked {
    let email = format!("{}@example.edu", name.split(' ').next().unwrap().to_lowercase());
    let person = Person { name: name.into(), email, ..Person::default() };
    Marked { name: name.into(), people: vec![person], ..marked }
}

/// The class under the overrides whose `entries` are given.
pub fn decided(submissions: Vec<Marked>, entries: &str) -> (Results, Overrides) {
    let scheme = Marks {
        tests: vec![Decimal::TWO; 2],
        tests_by_position: false,
        style: Default::default(),
        criteria: Vec::new(),
        salvage: true,
        follow_through: false,
        shortcuts: true,
        decimals: 2,
    };
    let text = format!("format = 1\n{entries}");
    let overrides = Overrides::parse(Path::new("overrides.toml"), &text, "Lab", &scheme).unwrap();
    let mut results = Results {
        format: Results::FORMAT,
        title: "Lab".into(),
        max: 4.into(),
        platform: Platform::Folders,
        toolchain: String::new(),
        sandbox: Sandbox::off(),
        notices: Vec::new(),
        absent: Vec::new(),
        submissions,
        similar: Vec::new(),
        tests: vec!["Sums".into(); 2],
        newly_run: 0,
    };
    results.apply(&overrides, &scheme, &mut crate::marking::Seen::default()).unwrap();
    (results, overrides)
}
