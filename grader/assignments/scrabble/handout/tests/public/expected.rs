//! The racks of the checks. Those of checks 5 to 8 each have their right answer.

pub const TEST_1: &str = "{{ facts.rack_1 }}";

pub const TEST_2: &str = "{{ facts.rack_2 }}";

pub const TEST_3: (&str, &str) = ("{{ facts.rack_3 }}", "{{ facts.other_rack_3 }}");

pub const TEST_4: &str = "{{ facts.rack_4 }}";

pub const TEST_5: (&str, &str) = (
    "{{ facts.rack_5 }}",
    "{{ facts.answer_5 }}",
);

pub const TEST_6: (&str, &str) = (
    "{{ facts.rack_6 }}",
    "{{ facts.answer_6 }}",
);

pub const TEST_7: (&str, &str) = (
    "{{ facts.rack_7 }}",
    "{{ facts.answer_7 }}",
);

pub const TEST_8: (&str, &str) = (
    "{{ facts.rack_8 }}",
    "{{ facts.answer_8 }}",
);

/// A check that has not ended after this long is stopped. It gets longer if your code is slow.
pub const SECONDS_FOR_A_CHECK: u64 = {{ [30, 3 * limits.cpu_seconds] | max | int }};
