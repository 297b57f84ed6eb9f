//! The due date, and what lateness costs.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use rust_decimal::Decimal;
use serde::Deserialize;
use toml::Spanned;

use crate::common::dates::DateOrder;
use crate::common::moment::{self, Stamp};
use crate::common::number;
use crate::common::toml_file::BadValue;

/// What to do about a date that reads two ways.
pub const DATE_ORDER_ADVICE: &str =
    "Set date_order = \"day-first\" or \"month-first\" under [late] in the course file";

/// The course's policy on late work.
#[derive(Debug, Clone, PartialEq)]
pub struct Late {
    pub due: Option<Timestamp>,
    pub zone: Option<TimeZone>,
    /// How to read 03/06/2027, here and in tables of times.
    pub date_order: Option<DateOrder>,
    /// Other due dates, by any name that a student goes by.
    pub extensions: Vec<(String, Timestamp)>,
    pub grace_minutes: u32,
    pub percent_per_day: Decimal,
    pub hours_per_day: u32,
    pub max_days: u32,
    pub percent_after_max_days: Decimal,
}

impl Late {
    /// How long after `due` and the grace a moment is. It counts whole seconds, so that all of the
    /// deadline's own second is on time.
    pub fn seconds_over(&self, due: Timestamp, moment: Timestamp) -> i64 {
        moment.as_second() - due.as_second() - 60 * i64::from(self.grace_minutes)
    }

    /// Whether no lateness costs anything.
    pub fn is_free(&self) -> bool {
        self.percent_per_day.is_zero() && self.percent_after_max_days.is_zero()
    }

    /// A moment as the course's own clocks show it.
    pub fn show(&self, moment: Timestamp) -> String {
        let zone = self.zone.clone().unwrap_or(TimeZone::UTC);
        moment.to_zoned_datetime(zone).strftime("%Y-%m-%d %H:%M:%S %Z").to_string()
    }
}

/// `[late]` as it is written.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LateSection {
    due: Option<Spanned<toml::Value>>,
    time_zone: Option<Spanned<String>>,
    date_order: Option<DateOrder>,
    extensions: BTreeMap<String, Spanned<toml::Value>>,
    #[serde(deserialize_with = "number::whole::<_, 0, 1_000_000>")]
    grace_minutes: u32,
    #[serde(deserialize_with = "number::percent")]
    percent_per_day: Decimal,
    #[serde(deserialize_with = "number::whole::<_, 1, 10_000>")]
    hours_per_day: u32,
    #[serde(deserialize_with = "number::whole::<_, 0, 10_000>")]
    max_days: u32,
    #[serde(deserialize_with = "number::percent")]
    percent_after_max_days: Decimal,
}

impl Default for LateSection {
    fn default() -> Self {
        Self {
            due: None,
            time_zone: None,
            date_order: None,
            extensions: BTreeMap::new(),
            grace_minutes: 0,
            percent_per_day: Decimal::TEN,
            hours_per_day: 24,
            max_days: 3,
            percent_after_max_days: Decimal::ONE_HUNDRED,
        }
    }
}

impl LateSection {
    pub fn check(self) -> Result<Late, BadValue> {
        let zone = self.time_zone.as_ref().map(named_zone).transpose()?;
        let extension = |(student, due): (&String, &Spanned<toml::Value>)| match due.get_ref() {
            toml::Value::Table(_) => {
                Err(BadValue::of(due, "put quotes round a name that has a dot in it"))
            }
            _ if self.due.is_none() => {
                Err(BadValue::of(due, "an extension needs a `due` under [late]"))
            }
            _ => Ok((student.clone(), deadline(due, zone.as_ref(), self.date_order)?)),
        };
        Ok(Late {
            extensions: self.extensions.iter().map(extension).collect::<Result<_, _>>()?,
            due: self.due.map(|due| deadline(&due, zone.as_ref(), self.date_order)).transpose()?,
            zone,
            date_order: self.date_order,
            grace_minutes: self.grace_minutes,
            percent_per_day: self.percent_per_day,
            hours_per_day: self.hours_per_day,
            max_days: self.max_days,
            percent_after_max_days: self.percent_after_max_days,
        })
    }
}

fn named_zone(name: &Spanned<String>) -> Result<TimeZone, BadValue> {
    TimeZone::get(name.get_ref().trim()).map_err(|_| {
        let problem = format!("\"{name}\" is not a time zone's name, such as \"America/New_York\"");
        BadValue::of(name, problem)
    })
}

/// A date and a time, quoted or in TOML's own form.
fn deadline(
    value: &Spanned<toml::Value>,
    zone: Option<&TimeZone>,
    order: Option<DateOrder>,
) -> Result<Timestamp, BadValue> {
    let text = match value.get_ref() {
        toml::Value::String(text) => text.trim().to_string(),
        other => other.to_string(),
    };
    let refuse = |problem: &str| BadValue::of(value, format!("\"{text}\" {problem}"));
    let zone = zone.ok_or_else(|| refuse("needs a time_zone under [late]"))?;
    if let Ok(moment) = text.parse::<Timestamp>() {
        return Ok(moment);
    }
    let local: DateTime = match moment::parse_with(&text, order) {
        Some(Stamp::At(moment)) => return Ok(moment),
        Some(Stamp::Local(local)) => local,
        _ if moment::reads_two_ways(&text) => {
            return Err(refuse(&format!("reads two ways. {DATE_ORDER_ADVICE}")));
        }
        _ => {
            text.parse().map_err(|_| refuse("is not a date and time like \"2027-01-15 17:00\""))?
        }
    };
    if !text.contains(':') {
        return Err(refuse("needs a time of day, such as 23:59:59"));
    }
    zone.to_ambiguous_timestamp(local).unambiguous().map_err(|_| {
        refuse("is skipped or repeated when the clocks change; add its offset, such as +01:00")
    })
}
