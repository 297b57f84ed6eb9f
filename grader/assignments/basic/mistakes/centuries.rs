//! Every fourth year is taken for a leap year
//!
//! Read the rule about years that end in 00. Will 2100 be a leap year?

pub fn is_leap_year(year: u32) -> bool {
    year.is_multiple_of(4)
}
