//! How late work is, in time that really passed: a clock change alters nothing.

use jiff::Timestamp;
use rust_decimal::Decimal;

use super::marked::Times;
use crate::common::moment::Stamp;
use crate::common::text;
use crate::course::Late;

#[derive(Debug, PartialEq)]
pub enum Lateness {
    OnTime,
    Late {
        percent: Decimal,
        reason: String,
    },
    /// There is a due date, but no record of when the work came.
    Unknown,
}

/// `due` is this student's own.
pub fn judge(policy: &Late, due: Option<Timestamp>, stamp: Stamp) -> Lateness {
    let Some(due) = due else { return Lateness::OnTime };
    let Some(moment) = stamp.resolve(policy.zone.as_ref()) else { return Lateness::Unknown };
    let over = policy.seconds_over(due, moment);
    if over <= 0 {
        return Lateness::OnTime;
    }
    let days = over.unsigned_abs().div_ceil(3600 * u64::from(policy.hours_per_day));
    let (percent, span) = if days > u64::from(policy.max_days) {
        (
            policy.percent_after_max_days,
            format!("more than {}", text::count(policy.max_days as usize, "day")),
        )
    } else {
        (policy.percent_per_day * Decimal::from(days), text::count(days as usize, "day"))
    };
    let reason = format!(
        "Handed in at {}, and due at {}: {span} late.",
        policy.show(moment),
        policy.show(due)
    );
    Lateness::Late { percent: percent.min(Decimal::ONE_HUNDRED), reason }
}

/// What [`judge`] takes off, in percent.
pub fn late_percent(policy: &Late, due: Option<Timestamp>, stamp: Stamp) -> Decimal {
    match judge(policy, due, stamp) {
        Lateness::Late { percent, .. } => percent,
        Lateness::OnTime | Lateness::Unknown => Decimal::ZERO,
    }
}

/// The times that [`judge`] goes by, for the student to see.
pub fn times(policy: &Late, due: Option<Timestamp>, stamp: Stamp) -> Times {
    let moment = stamp.resolve(policy.zone.as_ref());
    let both = due.zip(moment);
    let on_time = both.map(|(due, moment)| policy.seconds_over(due, moment) <= 0);
    let is_after = both.is_some_and(|(due, moment)| moment.as_second() > due.as_second());
    let show = |moment| policy.show(moment);
    Times {
        handed_in: moment.map(show),
        due: due.map(show),
        usual_due: policy.due.filter(|&usual| due != Some(usual)).map(show),
        grace_minutes: (is_after && on_time == Some(true)).then_some(policy.grace_minutes),
        on_time,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::common::moment;
    use crate::course::Course;

    #[rstest]
    #[case("2027-01-15 17:00", 0, "2027-01-15 17:00:00", 0)]
    #[case("2027-01-15 17:00", 0, "2027-01-15 22:00:00.999 Z", 0)]
    #[case("2027-01-15 17:00", 0, "2027-01-15 17:00:01", 10)]
    #[case("2027-01-15 17:00", 0, "2027-01-16 17:00:00", 10)]
    #[case("2027-01-15 17:00", 0, "2027-01-16 17:00:01", 20)]
    #[case("2027-01-15 17:00", 0, "2027-01-18 17:00:00", 30)]
    #[case("2027-01-15 17:00", 0, "2027-01-18 17:00:01", 100)]
    #[case("2027-01-15 17:00", 15, "2027-01-15 17:15:00", 0)]
    #[case("2027-01-15 17:00", 15, "2027-01-15 17:15:01", 10)]
    #[case::a_day_of_25_hours("2027-11-06 20:00", 0, "2027-11-07 19:30", 20)]
    #[case::a_day_of_23_hours("2027-03-13 20:00", 0, "2027-03-14 20:30", 10)]
    #[case::the_repeated_hour("2027-11-07 01:45-04:00", 0, "2027-11-07 01:30", 0)]
    fn the_penalty(
        #[case] due: &str,
        #[case] grace: u32,
        #[case] handed_in: &str,
        #[case] expected: u32,
    ) {
        let settings = format!(
            "[late]\ndue = '{due}'\ntime_zone = 'America/New_York'\ngrace_minutes = {grace}"
        );
        let policy = Course::with(&settings).unwrap().late;
        let percent = match judge(&policy, policy.due, moment::parse(handed_in).unwrap()) {
            Lateness::Late { percent, .. } => percent,
            other => {
                assert_eq!(other, Lateness::OnTime);
                Decimal::ZERO
            }
        };
        assert_eq!(percent, expected.into());
    }

    #[rstest]
    #[case::early("15", "15 16:00", true, None)]
    #[case::in_the_grace("15", "15 17:10", true, Some(15))]
    #[case::late("15", "15 17:16", false, None)]
    #[case::extended("18", "17 09:00", true, None)]
    fn the_times_are_those_of_the_course_s_clocks(
        #[case] due_day: &str,
        #[case] handed_in: &str,
        #[case] on_time: bool,
        #[case] grace_minutes: Option<u32>,
    ) {
        let settings =
            "[late]\ndue = '2027-01-15 17:00'\ntime_zone = 'America/New_York'\ngrace_minutes = 15";
        let policy = Course::with(settings).unwrap().late;
        let due = format!("2027-01-{due_day}T22:00:00Z").parse().ok();
        let stamp = moment::parse(&format!("2027-01-{handed_in}")).unwrap();
        let expected = Times {
            handed_in: Some(format!("2027-01-{handed_in}:00 EST")),
            due: Some(format!("2027-01-{due_day} 17:00:00 EST")),
            usual_due: (due_day != "15").then(|| "2027-01-15 17:00:00 EST".to_string()),
            grace_minutes,
            on_time: Some(on_time),
        };
        assert_eq!(times(&policy, due, stamp), expected);
    }
}
