//! Moodle writes a worksheet's times in the zone of whoever downloads it, and does not name the
//! zone. Its due date shows how far that is from the course's.

use std::ops::RangeInclusive;

use jiff::Timestamp;

/// Zones differ by whole quarters of an hour, and by less than a day.
const STEP: i64 = 15;
const DAY: i64 = 24 * 60;

/// How the units of "2 days 3 hours late" begin in Moodle's languages, with their seconds.
const UNITS: [(&[&str], i64); 4] = [
    (&["day", "tag", "jour", "día", "dia", "giorn", "dag"], 86_400),
    (&["hour", "stund", "heure", "hora", "ora", "ore", "uur", "uren"], 3600),
    (&["min"], 60),
    (&["sec", "sek", "seg"], 1),
];

/// How late Moodle says that work is. It gives only the two largest units.
#[derive(Clone, Copy)]
pub struct Overrun(i64);

impl Overrun {
    /// From one remark of a status.
    pub fn read(remark: &str) -> Option<Self> {
        let remark = remark.to_lowercase().replace('\'', " ");
        let words: Vec<&str> = remark.split_whitespace().collect();
        let seconds = |pair: &[&str]| {
            let is_it = |starts: &[&str]| starts.iter().any(|start| pair[1].starts_with(start));
            let (_, unit) = UNITS.iter().find(|(starts, _)| is_it(starts))?;
            Some(i64::from(pair[0].parse::<u16>().ok()?) * unit)
        };
        let total: i64 = words.windows(2).filter_map(seconds).sum();
        (total > 0 && !remark.contains("overdue") && !remark.contains("early"))
            .then_some(Self(total))
    }

    /// A worksheet's times leave out the seconds, which decide in the deadline's own minute.
    pub fn seconds_past_the_minute(self) -> i64 {
        self.0 % 60
    }

    /// The minutes in which the due date may lie, for work that came at `moment`.
    pub fn due(self, moment: Timestamp) -> RangeInclusive<i64> {
        let latest = minute(moment) - self.0 / 60;
        latest - if self.0 >= 86_400 { 59 } else { 0 }..=latest
    }
}

/// How many minutes the worksheet's clocks are ahead of the course's, if it shows that.
/// `stated` are its rows' due dates. Without those, `implied` are what its statuses make them.
pub fn minutes_ahead(
    due: Timestamp,
    stated: &[Timestamp],
    implied: &[RangeInclusive<i64>],
) -> Option<i64> {
    let fits = |ahead: &i64| match stated {
        [] => !implied.is_empty() && implied.iter().all(|one| one.contains(&(minute(due) + ahead))),
        _ => stated.iter().any(|&own| minute(own) == minute(due) + ahead),
    };
    // Other students' own dates are mostly later than the class's.
    let all = (1 - DAY / STEP..DAY / STEP).map(|steps| steps * STEP);
    all.filter(fits).min_by_key(|&ahead| (ahead != 0, stated.is_empty() && ahead % 60 != 0))
}

/// Whether no time zone explains its due dates, which are as for [`minutes_ahead`]. Any number of
/// students may have a later date of their own, but most cannot have an earlier.
pub fn has_another_deadline(
    due: Timestamp,
    stated: &[Timestamp],
    implied: &[RangeInclusive<i64>],
) -> bool {
    let dates: Vec<i64> = match stated {
        [] => implied.iter().map(|range| *range.end()).collect(),
        _ => stated.iter().copied().map(minute).collect(),
    };
    let earlier = dates.iter().filter(|&date| minute(due) - date >= DAY).count();
    let is_far = |date: &i64| (date - minute(due)).abs() >= DAY;
    2 * earlier > dates.len() || (!dates.is_empty() && dates.iter().all(is_far))
}

fn minute(moment: Timestamp) -> i64 {
    moment.as_second().div_euclid(60)
}
