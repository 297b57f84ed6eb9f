//! What a spreadsheet makes of an id that it takes for a number.

use std::sync::LazyLock;

use regex::Regex;

static SCIENTIFIC: LazyLock<Regex> = LazyLock::new(|| {
    // With neither a fraction nor a sign, `1e5` is as likely to be a name.
    Regex::new(r"(?i)^([1-9])(?:[.,]([0-9]+)e\+?|e\+)([0-9]{1,2})$").expect("a valid pattern")
});

/// What may part the thousands.
const SEPARATORS: [char; 7] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];

/// What a cell says of an id.
enum Reading {
    Sure(String),
    /// `1.04E+3`: the digits that are left, and how many were lost after them.
    Rounded(String, u32),
    /// `12.000` is twelve, or twelve thousand.
    Either([String; 2]),
}

/// The id that a cell stands for, or `None` if it could be several.
pub fn read(cell: &str) -> Option<String> {
    if let Reading::Sure(id) = reading(cell) { Some(id) } else { None }
}

/// Whether a cell that could be several ids could be this one.
pub fn may_be(cell: &str, id: &str) -> bool {
    let Ok(id) = id.parse::<u128>() else { return false };
    match reading(cell) {
        Reading::Sure(_) => false,
        Reading::Either(both) => both.iter().any(|digits| digits.parse() == Ok(id)),
        Reading::Rounded(digits, lost) => {
            let step = 10_u128.saturating_pow(lost);
            digits.parse().is_ok_and(|kept: u128| kept.saturating_mul(step).abs_diff(id) < step)
        }
    }
}

fn reading(cell: &str) -> Reading {
    // People write ="0042" or '0042 to keep the zeros.
    let cell = cell.trim();
    let cell = cell.strip_prefix("=\"").map_or(cell, |rest| rest.trim_end_matches('"'));
    let cell = cell.strip_prefix('\'').filter(|rest| is_digits(rest)).unwrap_or(cell);
    if !cell.starts_with(|first: char| first.is_ascii_digit()) || is_digits(cell) {
        return Reading::Sure(cell.to_string());
    } else if let Some(found) = scientific(cell) {
        return found;
    }
    let is_zeros = |(_, part): &(&str, &str)| is_digits(part) && part.trim_matches('0').is_empty();
    let whole = cell.rsplit_once(['.', ',']).filter(is_zeros).map(|(whole, _)| whole);
    match (ungrouped(cell), whole) {
        (Some(many), Some(few)) if is_digits(few) => Reading::Either([many, few.to_string()]),
        (Some(digits), _) => Reading::Sure(digits),
        (None, Some(whole)) if is_digits(whole) => Reading::Sure(whole.to_string()),
        (None, whole) => Reading::Sure(whole.and_then(ungrouped).unwrap_or(cell.to_string())),
    }
}

fn scientific(cell: &str) -> Option<Reading> {
    let found = SCIENTIFIC.captures(cell)?;
    let digits = format!("{}{}", &found[1], found.get(2).map_or("", |part| part.as_str()));
    let length = found[3].parse::<usize>().ok()? + 1;
    match digits.split_at_checked(length) {
        Some((id, rest)) => rest.trim_matches('0').is_empty().then(|| Reading::Sure(id.into())),
        None => Some(Reading::Rounded(digits.clone(), (length - digits.len()) as u32)),
    }
}

/// `1041` for `1,041`.
fn ungrouped(text: &str) -> Option<String> {
    let separator = text.chars().find(|mark| SEPARATORS.contains(mark))?;
    let groups: Vec<&str> = text.split(separator).collect();
    let is_grouped = groups.iter().all(|group| is_digits(group))
        && groups[0].len() <= 3
        && !text.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    is_grouped.then(|| groups.concat())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_whole_number_is_read_however_it_was_saved(
        #[values(
            "1041.0",
            "1041,00",
            "1041.000",
            "1.041E+3",
            "1,041e+03",
            "1.041000E3",
            "1,041",
            "1.041,00",
            "1\u{a0}041",
            "'1041",
            "=\"1041\""
        )]
        cell: &str,
    ) {
        assert_eq!(read(cell).as_deref(), Some("1041"));
    }

    #[rstest]
    fn other_text_stays(
        #[values("0042", "1041.5", "1.10", "1e5", "1.0415E+3", "10.0.1", "12,34", "a.0", "")]
        cell: &str,
    ) {
        assert_eq!(read(cell).as_deref(), Some(cell));
    }

    #[rstest]
    #[case("1.04E+3", ["1036", "1041"], "1051")]
    #[case("2.02701E+11", ["202701234567", "202700999999"], "20270123456")]
    #[case("12.000", ["12", "12000"], "120")]
    fn lost_digits_are_not_guessed(
        #[case] cell: &str,
        #[case] possible: [&str; 2],
        #[case] other: &str,
    ) {
        assert_eq!(read(cell), None);
        assert!(possible.iter().all(|id| may_be(cell, id)) && !may_be(cell, other));
    }
}
