//! A comparison has inputs and a call, and no expected values. The grader makes the call with
//! your solution and with the student's, and the two must agree.

use calendar::day_of_year;
use grader::{Case, Random};

/// These are drawn from the course's secret, so no student can know them.
pub fn inputs(random: &mut Random) -> Vec<Case> {
    let mut dates = Vec::new();
    // Months 0 and 13, and days 0 and 32, do not exist.
    for month in 0..=13 {
        for day in 0..=32 {
            let year: u32 = random.range(1901..=2099);
            let call = format!("day_of_year({year}, {month}, {day})");
            dates.push(Case::new((year, month, day)).shown_as(call));
        }
    }
    dates
}

pub fn observe(year: u32, month: u32, day: u32) -> Option<u32> {
    day_of_year(year, month, day)
}
