//! Leap years, and counting days.

/// Tells whether `year` has a 29th of February.
pub fn is_leap_year(year: u32) -> bool {
    // Most centuries skip their leap day, but every fourth one keeps it.
    if year.is_multiple_of(100) {
        year.is_multiple_of(400)
    } else {
        year.is_multiple_of(4)
    }
}

/// Returns the length of a month, where January is 1, or `None` if there is no such month.
pub fn days_in_month(year: u32, month: u32) -> Option<u32> {
    // Only February depends on the year.
    match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => Some(31),
        4 | 6 | 9 | 11 => Some(30),
        2 if is_leap_year(year) => Some(29),
        2 => Some(28),
        _ => None,
    }
}

/// Numbers a date within its year, from 1, or returns `None` if there is no such date.
pub fn day_of_year(year: u32, month: u32, day: u32) -> Option<u32> {
    if day == 0 || day > days_in_month(year, month)? {
        return None;
    }

    // Add the whole months that have gone by.
    let mut total = day;
    for earlier_month in 1..month {
        total += days_in_month(year, earlier_month)?;
    }
    Some(total)
}
