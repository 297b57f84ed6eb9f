//! The racks of the checks. Those of checks 5 to 8 each have their right answer.

pub const TEST_1: &str = "AQCDEXG";

pub const TEST_2: &str = "ZWXTQOO";

pub const TEST_3: (&str, &str) = ("ZWXTQOO", "ZWTXQOO");

pub const TEST_4: &str = "ZWXTQOO";

pub const TEST_5: (&str, &str) = (
    "ZWXTQOO",
    "OO OOT OW OWT OX OXO TO TOO TOW TWO WO WOO WOOT WOOTZ WOT WOX ZO ZOO ZOOT",
);

pub const TEST_6: (&str, &str) = (
    "CRRLZOZ",
    "COL COR COZ LO LOR OR ORC ROC ZO ZOL",
);

pub const TEST_7: (&str, &str) = (
    "ZWXTQOO",
    "2 2 3 3 5 5 6 6 6 6 6 7 9 10 11 12 13 13 17",
);

pub const TEST_8: (&str, &str) = (
    "AQCDEXG",
    "2 2 3 3 3 3 3 4 4 4 5 5 5 5 5 6 6 6 6 6 6 7 7 7 7 7 9 9 9 9 10 11 11 12",
);

/// A check that has not ended after this long is stopped. It gets longer if your code is slow.
pub const SECONDS_FOR_A_CHECK: u64 = 30;
