//! What a test needs in order to pass `--container`.

use std::process::Command;
use std::sync::Once;

use assert_cmd::assert::OutputAssertExt;

const BASE: &str = "localhost/scrabble-grader-test-base";

/// The variables that choose Podman and the tests' base image, which is made if need be.
pub fn variables() -> [(&'static str, &'static str); 2] {
    static MADE: Once = Once::new();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/container-base");
    MADE.call_once(|| drop(Command::new(script).arg(BASE).assert().success()));
    [("SCRABBLE_GRADER_BASE_IMAGE", BASE), ("SCRABBLE_GRADER_ENGINE", "podman")]
}

/// Those variables if `flag` is `--container`, and otherwise none.
pub fn variables_for(flag: &str) -> Vec<(&'static str, &'static str)> {
    (flag == "--container").then(variables).into_iter().flatten().collect()
}
