//! The date's own month is counted in full
//!
//! Add up only the months that come before the date. `1..=month` includes `month` itself.

pub fn day_of_year(year: u32, month: u32, day: u32) -> Option<u32> {
    // `right_day_of_year` is the model's own function.
    Some(right_day_of_year(year, month, day)? + days_in_month(year, month)?)
}
