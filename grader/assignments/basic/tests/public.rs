//! A few checks to start from. Your work is marked with other tests, which try more.

use calendar::{day_of_year, days_in_month, is_leap_year};

#[test]
fn every_fourth_year_is_a_leap_year() {
    assert!(is_leap_year(2024));
    assert!(!is_leap_year(2025));
}

#[test]
fn april_has_thirty_days() {
    assert_eq!(days_in_month(2025, 4), Some(30));
}

#[test]
fn february_begins_on_day_32() {
    assert_eq!(day_of_year(2025, 2, 1), Some(32));
}
