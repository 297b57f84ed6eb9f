//! When work was handed in, as platforms and spreadsheets write it.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use regex::Regex;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Stamp {
    #[default]
    Unknown,
    /// Canvas says whether work was late by its own due date, but not by how much.
    FlaggedOnTime,
    FlaggedLate,
    /// On the course's clocks.
    Local(DateTime),
    At(Timestamp),
}

impl Stamp {
    /// In the hour that a clock change repeats, the student is given the earlier reading.
    pub fn resolve(self, zone: Option<&TimeZone>) -> Option<Timestamp> {
        match self {
            Self::At(moment) => Some(moment),
            Self::Local(local) => zone?.to_ambiguous_timestamp(local).earlier().ok(),
            Self::Unknown | Self::FlaggedOnTime | Self::FlaggedLate => None,
        }
    }
}

/// The last two digits of `105 PM` are its minutes. A format string would read 10:05.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"(?<hour>\d{1,2})[:_.]?(?<minute>\d{2})(:(?<second>\d{2})(?<fraction>\.\d+)?)?";
    let rest = r"\s*((?<half>[ap])\.?\s?m\.?)?\s*(?<zone>z|utc|gmt|[-+]\d{2}(:?\d{2})?)?";
    Regex::new(&format!(r"(?i)^(?<date>.*?\d{{4}}.*?)(,?\s+(at\s+)?|t){time}{rest}$"))
        .expect("a valid pattern")
});

/// A date and a time of day. Forms such as 03/06/2027 are refused: they read two ways.
pub fn parse(text: &str) -> Option<Stamp> {
    let found = TIME.captures(text.trim())?;
    let number =
        |name| found.name(name).map_or(Some(0), |digits| digits.as_str().parse::<i8>().ok());
    let hour = match (number("hour")?, found.name("half").map(|half| half.as_str().to_lowercase()))
    {
        (hour @ 0..=12, Some(half)) => hour % 12 + if half == "p" { 12 } else { 0 },
        (hour, _) => hour,
    };
    let fraction = found.name("fraction").map_or("", |fraction| fraction.as_str());
    let time: Time =
        format!("{hour:02}:{:02}:{:02}{fraction}", number("minute")?, number("second")?)
            .parse()
            .ok()?;
    let local = date(&found["date"])?.to_datetime(time);
    match found.name("zone").map(|zone| zone.as_str()) {
        None => Some(Stamp::Local(local)),
        Some(offset) if offset.starts_with(['+', '-']) => {
            format!("{local}{offset}").parse().ok().map(Stamp::At)
        }
        Some(_) => format!("{local}Z").parse().ok().map(Stamp::At),
    }
}

fn date(text: &str) -> Option<Date> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let text = text.to_lowercase();
    let words: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let month =
        words.iter().find_map(|word| MONTHS.iter().position(|month| word.starts_with(month)));
    let numbers: Vec<i16> = words.iter().flat_map(|word| word.parse()).collect();
    let (year, month, day) = match (month, &numbers[..]) {
        (Some(month), &[day @ ..=31, year] | &[year, day]) => (year, month as i16 + 1, day),
        (None, &[year @ 1000..=9999, month, day]) => (year, month, day),
        // With dots, the day comes first wherever this form is used.
        (None, &[day, month, year]) if text.matches('.').count() == 2 => (year, month, day),
        _ => return None,
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Jun 3, 2027 105 PM", "2027-06-03 13:05")]
    #[case("Jun 3, 2027 1205 AM", "2027-06-03 00:05")]
    #[case("June 3, 2027 1205\u{202f}PM", "2027-06-03 12:05")]
    #[case("Sept. 3, 2027 0905 p.m.", "2027-09-03 21:05")]
    #[case("3 June 2027 2105", "2027-06-03 21:05")]
    #[case("Thursday, 3 June 2027, 9:05 PM", "2027-06-03 21:05")]
    #[case("2027-06-03T21:05:09", "2027-06-03 21:05:09")]
    #[case("2027/06/03 9:05", "2027-06-03 09:05")]
    #[case("03.06.2027 21:05", "2027-06-03 21:05")]
    fn local_times(#[case] text: &str, #[case] expected: DateTime) {
        assert_eq!(parse(text), Some(Stamp::Local(expected)));
    }

    #[rstest]
    fn times_with_a_zone(
        #[values(
            "2027-06-04 04:10:05.000000000 Z",
            "2027-06-03T21:10:05-07:00",
            "2027-06-03 21:10:05 -0700",
            "2027-06-04 04:10:05 UTC"
        )]
        text: &str,
    ) {
        assert_eq!(parse(text), Some(Stamp::At("2027-06-04T04:10:05Z".parse().unwrap())));
    }

    #[rstest]
    fn what_is_unclear_is_refused(
        #[values("03/06/2027 21:05", "2027-06-03", "2027-02-30 10:00", "-", "2027-06-03 25:00")]
        text: &str,
    ) {
        assert_eq!(parse(text), None);
    }
}
