//! When work was handed in, as platforms and spreadsheets write it.

use std::sync::LazyLock;

use jiff::civil::{DateTime, Time, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::dates::{self, DateOrder};

/// What is known of when work was handed in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    pub fn is_a_time(self) -> bool {
        matches!(self, Self::Local(_) | Self::At(_))
    }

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
    let time =
        r"(?<hour>\d{1,2})([:_.]|\s?h\s?)?(?<minute>\d{2})(:(?<second>\d{2})(?<fraction>\.\d+)?)?";
    let half = r"\s*((?<half>[ap])\.?\s?m\.?|uhr|uur|h)?";
    let zone = r"\s*(?<zone>z|utc|gmt|[-+]\d{2}(:?\d{2})?)?";
    Regex::new(&format!(r"(?i)^(?<date>.*?\d.*?)(,?\s+|t|日){time}{half}{zone}$"))
        .expect("a valid pattern")
});

/// Chinese, Japanese and Korean put the half of the day before the time.
const HALVES: [(&str, &str); 6] = [
    ("上午", "am"),
    ("午前", "am"),
    ("오전", "am"),
    ("下午", "pm"),
    ("午後", "pm"),
    ("오후", "pm"),
];

/// A date and a time of day. One such as 03/06/2027 is refused, because it reads two ways.
pub fn parse(text: &str) -> Option<Stamp> {
    match (parse_in(text, DateOrder::DayFirst), parse_in(text, DateOrder::MonthFirst)) {
        (Some(one), Some(other)) if one != other => None,
        (one, other) => one.or(other),
    }
}

/// The same, with the order of day and month if that is known.
pub fn parse_with(text: &str, order: Option<DateOrder>) -> Option<Stamp> {
    order.map_or_else(|| parse(text), |order| parse_in(text, order))
}

/// The order that `text` must be in, if only one makes a date of it.
pub fn order_shown_by(text: &str) -> Option<DateOrder> {
    match (parse_in(text, DateOrder::DayFirst), parse_in(text, DateOrder::MonthFirst)) {
        (Some(_), None) => Some(DateOrder::DayFirst),
        (None, Some(_)) => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

/// Whether only the order of day and month keeps `text` from being read.
pub fn reads_two_ways(text: &str) -> bool {
    parse(text).is_none() && parse_in(text, DateOrder::DayFirst).is_some()
}

/// A spreadsheet's count of days, such as `46699.375`, in this century.
pub fn parse_serial(text: &str) -> Option<Stamp> {
    let (days, digits) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let days = days.parse::<i64>().ok().filter(|days| (36_526..73_051).contains(days))?;
    let is_a_number = digits.bytes().all(|digit| digit.is_ascii_digit());
    let seconds = 86_400.0 * format!("0.{digits}").parse::<f64>().ok().filter(|_| is_a_number)?;
    // 16:00 saved as .6667 is not three seconds past: a whole minute that fits the digits is meant.
    let (minute, rounding) =
        ((seconds / 60.0).round() * 60.0, 43_200.0 / 10_f64.powf(digits.len() as f64));
    let seconds = if (minute - seconds).abs() <= rounding { minute } else { seconds.round() };
    let since = SignedDuration::from_secs(days * 86_400 + seconds as i64);
    date(1899, 12, 30).at(0, 0, 0, 0).checked_add(since).ok().map(Stamp::Local)
}

fn parse_in(text: &str, order: DateOrder) -> Option<Stamp> {
    let text = match HALVES.iter().find(|(word, _)| text.contains(word)) {
        Some((word, half)) => format!("{} {half}", text.replace(word, " ")),
        None => text.to_string(),
    };
    let found = TIME.captures(text.trim())?;
    // An unknown word before 5:00 may mean "in the afternoon".
    let is_clear = found["hour"].len() == 2 || found.name("half").is_some();
    if !is_clear && dates::ends_in_a_word(&found["date"]) {
        return None;
    }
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
    let local = dates::parse(&found["date"], order)?.to_datetime(time);
    match found.name("zone").map(|zone| zone.as_str()) {
        None => Some(Stamp::Local(local)),
        Some(offset) if offset.starts_with(['+', '-']) => {
            format!("{local}{offset}").parse().ok().map(Stamp::At)
        }
        Some(_) => format!("{local}Z").parse().ok().map(Stamp::At),
    }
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
    #[case("June 3rd, 2027 at 9:05", "2027-06-03 09:05")]
    #[case("3-Jun-27 21:05", "2027-06-03 21:05")]
    #[case("19/11/2027 10:30", "2027-11-19 10:30")]
    #[case("11/19/27 1:30 PM", "2027-11-19 13:30")]
    #[case("martes, 9 de noviembre de 2027, 17:00", "2027-11-09 17:00")]
    #[case("mar., 9 nov. 2027, 5:00 p. m.", "2027-11-09 17:00")]
    #[case("mardi 1er juin 2027 à 17h05", "2027-06-01 17:05")]
    #[case("martedì, 13 luglio 2027, 17:00", "2027-07-13 17:00")]
    #[case("Dienstag, 9. März 2027, 17:00 Uhr", "2027-03-09 17:00")]
    #[case("terça-feira, 12 out. 2027, 17:00", "2027-10-12 17:00")]
    #[case("tiistai, 9. marraskuuta 2027, 17.00", "2027-11-09 17:00")]
    #[case("wtorek, 9 listopada 2027, 17:00", "2027-11-09 17:00")]
    #[case("9 Kasım 2027, Salı, 17:00", "2027-11-09 17:00")]
    #[case("2027. január 22., péntek, 17:00", "2027-01-22 17:00")]
    #[case("2027年 01月 22日(金曜日) 17:00", "2027-01-22 17:00")]
    #[case("2027年1月22日 下午5:00", "2027-01-22 17:00")]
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
    #[case("46699.375", "2027-11-08 09:00")]
    #[case("46699,7083333333", "2027-11-08 17:00")]
    #[case("46699.6667", "2027-11-08 16:00")]
    #[case("46699.708344907", "2027-11-08 17:00:01")]
    fn a_spreadsheets_count_of_days(#[case] text: &str, #[case] expected: DateTime) {
        assert_eq!(parse_serial(text), Some(Stamp::Local(expected)));
    }

    #[rstest]
    fn what_is_unclear_is_refused(
        #[values(
            "03/06/2027 21:05",
            "2027-06-03",
            "2027-02-30 10:00",
            "-",
            "2027-06-03 25:00",
            "9 November 2027",
            "mar 9 studenoga 2027 17:00",
            "9. listopada 2027., 17:00",
            "9 jui 2027 17:00",
            "2027. 01. 22. du. 5:00"
        )]
        text: &str,
    ) {
        assert_eq!(parse(text), None);
    }
}
