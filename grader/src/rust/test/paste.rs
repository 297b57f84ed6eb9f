//! A practice input as a `#[test]` that a student can paste into their own crate.

use super::inputs::Input;
use crate::assignment::Comparison;

/// The call of `observe`, as Rust.
pub fn call(comparison: &Comparison, input: &Input) -> String {
    let literals = if comparison.borrows.len() == 1 {
        std::slice::from_ref(&input.literal)
    } else {
        &input.members
    };
    let argument =
        |(literal, &borrows): (&String, &bool)| match literal.strip_prefix("String::from(") {
            _ if !borrows => literal.clone(),
            Some(text) => text[..text.len() - 1].to_string(),
            None => format!("&{literal}"),
        };
    format!(
        "observe({})",
        literals.iter().zip(&comparison.borrows).map(argument).collect::<Vec<_>>().join(", ")
    )
}

/// The body of a test that compares what is observed with what the model gives. It first makes
/// any `earlier` call that the fault depends on.
pub fn comparing(
    comparison: &Comparison,
    earlier: Option<&Input>,
    input: &Input,
    expected: &str,
) -> String {
    let first = earlier
        .map(|earlier| format!("let _ = {};\n", call(comparison, earlier)))
        .unwrap_or_default();
    let observed = format!("format!(\"{{:?}}\", {})", call(comparison, input));
    let (code, observed) = match comparison.has_summary {
        true => (&comparison.observer_and_summary, format!("summary(&{observed})")),
        false => (&comparison.observer, observed),
    };
    format!(
        "{code}\n\n{first}let observed = {observed};\nassert_eq!(observed, {});",
        string_literal(expected)
    )
}

/// The body of a test for what should differ from run to run.
pub fn two_runs(comparison: &Comparison, input: &Input, number: usize) -> String {
    format!(
        r#"{}

// This test starts itself twice more, and compares what those two runs observe.
if std::env::var("JUST_OBSERVE").is_ok() {{
    return eprintln!("{{:?}}", {});
}}
let mut again = std::process::Command::new(std::env::current_exe().unwrap());
again.args(["{}", "--nocapture"]).env("JUST_OBSERVE", "yes");
let mut observed = || again.output().unwrap().stderr;
assert!(observed() != observed(), "both runs gave the same");"#,
        comparison.observer,
        call(comparison, input),
        name(number)
    )
}

pub fn test(number: usize, body: &str) -> String {
    let indented =
        |line: &str| if line.is_empty() { "\n".to_string() } else { format!("    {line}\n") };
    format!(
        "#[test]\nfn {}() {{\n{}}}",
        name(number),
        body.lines().map(indented).collect::<String>()
    )
}

fn name(number: usize) -> String {
    format!("like_hidden_test_{number}")
}

/// A raw string is easier to read where there are quotes inside.
fn string_literal(text: &str) -> String {
    let is_plain = !text.contains("\"#") && !text.contains(char::is_control);
    if text.contains('"') && is_plain { format!("r#\"{text}\"#") } else { format!("{text:?}") }
}
