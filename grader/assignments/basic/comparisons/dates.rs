//! A comparison has inputs and a call, and no expected values. The grader makes the call with
//! your solution and with the student's, and the two must agree.

use calendar::day_of_year;
use grader::Random;

/// These are drawn from the course's secret, so no student can know them.
pub fn inputs(random: &mut Random) -> Vec<(u32, u32, u32)> {
    let mut dates = Vec::new();
    // Months 0 and 13, and days 0 and 32, do not exist.
    for month in 0..=13 {
        for day in 0..=32 {
            dates.push((random.range(1901..=2099), month, day));
        }
    }
    dates
}

pub fn observe(year: u32, month: u32, day: u32) -> Option<u32> {
    day_of_year(year, month, day)
}
