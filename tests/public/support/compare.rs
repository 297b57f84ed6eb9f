//! Says in words how one list differs from another.

use super::guard::Verdict;

/// A wrong answer can be the whole dictionary, so only its start is shown.
const MOST_SHOWN: usize = 40;

/// Passes if `found` is just the items of `expected`, which are parted by spaces.
pub fn same_items(call: &str, expected: &str, found: &[String]) -> Verdict {
    let expected: Vec<String> = expected.split_whitespace().map(String::from).collect();
    if found == expected {
        return Ok(());
    }

    let missing = left_over(&expected, found);
    let extra = left_over(found, &expected);
    let mut problem = format!("{call} is not right");
    if !missing.is_empty() {
        problem += &format!("\n    missing:  {}", show(&missing));
    }
    if !extra.is_empty() {
        problem += &format!("\n    extra:    {}", show(&extra));
    }
    if missing.is_empty() && extra.is_empty() {
        problem += "\n    nothing is missing or extra, but the order is wrong";
    }
    problem += &format!("\n    expected: {}", show(&expected));
    problem += &format!("\n    yours:    {}", show(found));
    Err(problem)
}

/// What remains of `items` when each of `others` has crossed off one match.
fn left_over(items: &[String], others: &[String]) -> Vec<String> {
    let mut remaining = items.to_vec();
    for other in others {
        if let Some(place) = remaining.iter().position(|item| item == other) {
            remaining.remove(place);
        }
    }
    remaining
}

fn show(items: &[String]) -> String {
    if items.is_empty() {
        return "(nothing)".to_string();
    }
    let mut shown = Vec::new();
    for item in items.iter().take(MOST_SHOWN) {
        // Quotes reveal what is hard to see, such as an empty word or a stray "\r".
        let is_plain = !item.is_empty() && item.chars().all(char::is_alphanumeric);
        shown.push(if is_plain {
            item.clone()
        } else {
            format!("{item:?}")
        });
    }
    if items.len() > MOST_SHOWN {
        shown.push(format!("... and {} more", items.len() - MOST_SHOWN));
    }
    shown.join(" ")
}
