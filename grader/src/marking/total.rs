//! The total: tests, plus style, less penalties, and never below 0.

use rust_decimal::{Decimal, RoundingStrategy};

use super::marked::{Marked, Status};
use crate::course::Course;

/// The only place where a mark is rounded.
pub fn add_up(course: &Course, marked: &mut Marked) {
    let exact =
        (marked.for_tests() + marked.style.marks - marked.for_penalties()).max(Decimal::ZERO);
    marked.total =
        (marked.status != Status::GraderError).then(|| rounded(exact, course.marks.decimals));
}

/// A half goes up.
pub fn rounded(number: Decimal, decimals: u32) -> Decimal {
    number.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero).normalize()
}
